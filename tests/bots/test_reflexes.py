from statistics import mean

import pytest

from playing import game_from
from tablerules.bots import Seat, make_bot

RACE = """
options: {due: {default: 2}, limit: {default: 3000}}
play:
  - {race: call, tie: 0, limit: limit, do: say Called}
actions:
  call: {with: {value: 1..3}, right: value == due}
"""


def reactions(name, **options):
    state = game_from(RACE, **options).start()
    return [make_bot(name, state.game, seed).choose(Seat(state, 0)) for seed in range(1000)]


@pytest.mark.parametrize(
    ("name", "speed", "slips"),
    [
        ("random", 2200, 0.35),
        ("greedy", 1400, 0.1),
        ("mcts", 1400, 0.1),
        ("easy", 2000, 0.25),
        ("normal", 1400, 0.1),
        ("hard", 900, 0.03),
    ],
)
def test_every_bot_has_a_speed_and_a_slip_rate(name, speed, slips):
    moves = reactions(name)
    times = [move.after_ms for move in moves if move.text != "wait"]
    assert mean(times) == pytest.approx(speed, rel=0.03)
    assert 0.6 * speed <= min(times) < max(times) <= 1.8 * speed
    assert mean(move.text != "call 2" for move in moves) == pytest.approx(slips, rel=0.35)
    assert {move.text for move in moves} == {"call 1", "call 2", "call 3", "wait"}


def test_a_bot_seldom_reacts_when_nothing_is_due():
    assert 0.04 < mean(move.text != "wait" for move in reactions("easy", due=0)) < 0.09


def test_bots_hurry_under_a_short_limit():
    assert max(move.after_ms or 0 for move in reactions("normal", limit=500)) <= 500
