"""Positions in which one move is plainly the best."""

from functools import cache
from itertools import islice

import pytest

from playing import bundled, game_from, play, random_steps, zone
from tablerules.bots import Seat, make_bot

THINKERS = ["greedy", "normal", "hard"]


def choices(name, state, seeds=3):
    seat = Seat(state, state.to_move[0])
    return [make_bot(name, state.game, seed).choose(seat).text for seed in range(seeds)]


TAKING = """
variables: {points: {per: player, start: 0}}
play: [{choose: take, who: seat(1)}]
actions: {take: {with: {n: 1..5}, do: me.points += n}}
scoring: {points: me.points}
"""


@pytest.mark.parametrize("name", THINKERS)
@pytest.mark.parametrize(("winner", "best"), [("highest", "take 5"), ("lowest", "take 1")])
def test_a_bot_knows_which_score_wins(name, winner, best):
    game = game_from(TAKING.replace("me.points}\n", f"me.points}}\nwinner: {winner}\n"), 2)
    assert set(choices(name, game.start())) == {best}


@pytest.mark.parametrize("name", THINKERS)
def test_a_bot_scores_in_a_game_for_one(name):
    assert set(choices(name, game_from(TAKING + "players: 1").start())) == {"take 5"}


@pytest.mark.parametrize("name", THINKERS)
def test_a_bot_helps_its_partner(name):
    game = game_from("""
        players: 4
        teams: 2
        variables: {points: {per: player, start: 0}}
        play: [{choose: give, who: seat(1)}]
        actions:
          give: {with: {other: "players - list(me)"}, do: other.points += 1}
        scoring: {points: sum(p.points for p in players where p.team == me.team)}
    """)
    assert set(choices(name, game.start())) == {"give seat 3"}


@pytest.mark.parametrize("name", THINKERS)
def test_a_bot_finds_points_behind_a_later_stage(name):
    text = TAKING.replace("{n: 1..5}", "{n: 1..3, m: 1..4}")
    state = game_from(text.replace("+= n", "+= 9 if n == 1 and m == 3 else n")).start()
    while not state.over:
        play(state, choices(name, state, 1)[0])
    assert state.scores == [9, 0]


@pytest.mark.parametrize("name", THINKERS)
def test_a_fault_in_a_sample_does_not_stop_the_bot(name):
    state = game_from(TAKING.replace("+= n", "+= 12 / (n - 1)")).start()
    assert set(choices(name, state)) == {"take 2"}


def test_the_search_gives_up_a_point_now_for_more_later_and_greedy_does_not():
    state = game_from("""
        variables: {points: {per: player, start: 0}}
        play:
          - {choose: take, who: seat(1)}
          - {choose: rest, who: seat(2)}
          - seat(1).points = 10 - 2 * seat(1).points
        actions:
          take: {with: {n: 1..5}, do: me.points += n}
          rest: {do: say Resting}
        scoring: {points: me.points}
    """).start()
    assert (set(choices("hard", state)), set(choices("greedy", state))) == ({"take 1"}, {"take 5"})


def test_forgetting_keeps_what_the_rules_say_about_unseen_cards():
    state = bundled("forest-shuffle").start(seed=13)
    for _ in islice(random_steps(state, 2), 150):
        pass
    for seed in range(20):
        view = state.sample(0, seed, recall=8).view("all")
        assert zone(view, "deck")[:45].count("winter") + len(zone(view, "winters")) == 3


@pytest.mark.parametrize(("stake", "best"), [(0, "roll"), (5, "roll"), (60, "stop")])
def test_hard_weighs_the_risk_in_pig(stake, best):
    state = bundled("pig").start(position={"variables": {"at_stake": stake}})
    assert set(choices("hard", state)) == {best}


def test_greedy_rolls_although_a_roll_scores_nothing():
    assert choices("greedy", bundled("pig").start(), seeds=40).count("roll") > 30


def test_hard_keeps_its_high_bids_for_high_prizes():
    states = (bundled("goofspiel", 2).start(seed) for seed in range(200))
    state = next(one for one in states if zone(one.view(0), "prize") == ["A of diamonds"])
    assert {move.split()[1] for move in choices("hard", state)} <= set("A2345678")


LINES = [{1, 2, 3}, {4, 5, 6}, {7, 8, 9}, {1, 4, 7}, {2, 5, 8}, {3, 6, 9}, {1, 5, 9}, {3, 5, 7}]


@cache
def worth(mine, theirs):
    """Minimax for the player who has just marked `mine`."""
    if any(line <= mine for line in LINES):
        return 1
    free = set(range(1, 10)) - mine - theirs
    return -max((worth(theirs | {square}, mine) for square in free), default=0)


@pytest.mark.parametrize("marks", [[1], [2], [5], [1, 2], [1, 5, 9], [5, 1, 9], [1, 4, 2]])
def test_the_solver_agrees_with_minimax_on_tic_tac_toe(marks):
    state = play(bundled("tic-tac-toe").start(), *(f"place square {mark}" for mark in marks))
    seat = state.to_move[0]
    mine, theirs = frozenset(marks[seat::2]), frozenset(marks[1 - seat :: 2])
    values = {move: worth(mine | {int(move[-1])}, theirs) for move in state.moves(seat)}
    best = [move for move, value in values.items() if value == max(values.values())]
    assert {*choices("hard", state), *choices("mcts:2000", state)} <= {*best}
