"""A bot's guesses keep up with any game, look as the table does, and cost the same at each step."""

from itertools import islice

import pytest

from knowledge.samples import test_layouts as layouts
from playing import game_from, random_steps
from small_rulesets import small_ruleset
from tablerules.bots.protocol import Seat
from tablerules.game.internals import known_to, with_table
from tablerules.knowledge.samples.step_replay import StepReplay

# A code that no guess will hit decides the points. A hand lands on the pile in a hidden order.
CODED = """
cards: {card: {one_per: {value: 1..12}}}
zones:
  deck: {holds: card, seen_by: nobody}
  pile: {holds: card, seen_by: top only}
  hand: {holds: card, seen_by: owner, per: player}
variables: {code: {start: 0, seen_by: nobody}, points: {start: 0}}
setup: [move card to deck, shuffle deck, pick code from 1..9000]
play:
  - repeat: 100
    do:
      for: me in players
      do:
        - {if: count(deck) < 3, then: [move pile to deck, shuffle deck]}
        - move top(deck, 3) to me.hand
        - choose: play
actions:
  play:
    with: {one: me.hand}
    do:
      - points = (points + code * one.value) % 9001
      - move sort(c in me.hand by -c.value) to pile
"""


def seen_in(state, table, seat):
    view = with_table(state, table).view(seat)
    return view.zones, view.variables, view.asked


def test_guesses_look_as_the_table_does_and_take_few_replays_at_any_step(monkeypatch):
    play, replays, costs = StepReplay.play, [], []
    monkeypatch.setattr(StepReplay, "play", lambda *call: replays.append(play(*call)))
    state = game_from(CODED).start(seed=1)
    for seat, _ in islice(random_steps(state, 1), 40):
        replays.clear()
        known, view = known_to(state, seat), state.view(seat)
        for root in known.determinizations(0, 2, 24):
            assert seen_in(state, root.table, seat) == (view.zones, view.variables, view.asked)
        assert not any(one.has_failed for kept in known._filters.values() for one in kept.particles)
        costs.append(len(replays))
    assert sum(costs[-10:]) <= 1.5 * sum(costs[2:12])


def test_guesses_do_not_depend_on_when_they_were_asked_for_or_on_a_secret():
    game = game_from(CODED)
    state = game.start(seed=1)
    for seat, _ in islice(random_steps(state, 1), 5):
        known_to(state, seat).determinizations(0, 2, 24)
    seat = state.to_move[0]
    sample = Seat(state, seat).quick_sample(1)
    ours, theirs = (
        [(root.table.values, root.table.zones) for root in known.determinizations(0, 2, 24)]
        for known in (known_to(one, seat) for one in (state, sample))
    )
    assert ours == theirs


@pytest.mark.parametrize("number", range(0, 48, 8))
def test_guesses_offer_the_real_moves_in_made_up_rulesets(number):
    state = game_from(small_ruleset(number)).start(seed=1)
    for seat, _ in islice(random_steps(state, 1), 8):
        for root in known_to(state, seat).determinizations(0, 2, 24):
            assert with_table(state, root.table).moves(seat) == state.moves(seat)


def test_guesses_on_a_secret_board_heed_all_shots():
    state, shot = layouts.late_in_the_game(layouts.BY_LINE, layouts.SHOWN)
    for root in known_to(state, 1).determinizations(0, 4, 24):
        assert layouts.taken(with_table(state, root.table)) & shot == layouts.taken(state) & shot
