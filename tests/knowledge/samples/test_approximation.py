"""Where no history is found, a sample is still at the decision that the seat faces."""

from dataclasses import replace
from itertools import islice

from playing import game_from, random_steps
from tablerules.knowledge.samples.history_search import HistorySearch

PHASES = """
variables:
  code: {start: 0, seen_by: nobody}
  total: {start: 0}
setup: pick code from 1..9
play:
  - repeat: 20
    do: [{may_repeat: earn, who: seat(1)}, {may_repeat: spend, who: seat(1)}]
actions:
  earn: {with: {amount: total + 1..total + 2}, do: total = amount * 7 % 1000}
  spend: {with: {amount: total + 1..total + 2}, do: total = amount * 3 % 1000}
"""


def test_a_decision_is_not_taken_for_another_that_can_also_be_declined(monkeypatch):
    search = HistorySearch.run

    def give_up(*arguments):
        history = search(*arguments)
        return replace(history, scenes=history.scenes[:1], found=False)

    monkeypatch.setattr(HistorySearch, "run", give_up)
    state = game_from(PHASES).start(seed=1)
    for number, _ in enumerate(islice(random_steps(state, 1), 30)):
        sample = state.sample(0, number)
        assert not sample.exact
        assert sample.moves(0) == state.moves(0)
