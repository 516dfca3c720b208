"""Where no history is found, a sample is still at the decision that the seat faces."""

from dataclasses import replace
from itertools import islice

from playing import game_from, random_steps
from tablerules.knowledge.samples.history_search import HistorySearch
from tablerules.knowledge.samples.sampler import Sampler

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


COPIES = """
cards: {card: {one_per: {value: 1..1}, copies: 2}}
zones: {board: {holds: card, seen_by: everyone, ordered: false}}
variables: {damage: {per: card, start: 0}, code: {start: 0, seen_by: nobody}, healed: {start: 0}}
setup:
  - move card to board
  - first(board).damage = 1
  - move first(board) to board
  - pick code from 1..9
play: [{choose: heal, who: seat(1)}]
actions: {heal: {with: {one: board}, do: healed = one.damage}}
scoring: {healed: healed}
"""


def test_a_move_means_the_same_copy_as_at_the_table(monkeypatch):
    search = HistorySearch.run
    monkeypatch.setattr(HistorySearch, "run", lambda *call: replace(search(*call), found=False))
    monkeypatch.setattr(Sampler, "_new_deal", lambda *_, **__: None)

    def healed(state, move):
        state.apply(0, move)
        return state.scores[0]

    state = game_from(COPIES).start(seed=1)
    sample = state.sample(0, 1)
    assert not sample.exact
    for table in (state, sample):
        assert [healed(table.clone(), move) for move in state.moves(0)] == [0, 1]


OWN_ZONES = """
cards: {card: {}}
zones: {den: {holds: card, seen_by: everyone, per: player, one_per: 1..3}}
variables: {lair: {per: player, type: zone of card or none, seen_by: owner}}
setup: {for: p in players, do: pick p.lair from p.den}
play: {choose: rest, who: seat(1)}
actions: {rest: {}}
"""


def test_a_secret_zone_in_a_position_is_one_that_its_owner_can_have():
    state = game_from(OWN_ZONES).start(position={"variables": {"lair": ["none", "seat 2 den 1"]}})
    found = {state.sample(0, seed).view(1).variables[0].text for seed in range(20)} - {"none"}
    assert found == {"seat 2 den 1", "seat 2 den 2", "seat 2 den 3"}
