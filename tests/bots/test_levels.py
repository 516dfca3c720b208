"""The levels forget as people do, rank in their order, and play inside `simulate`."""

import json
from pathlib import Path

import pytest

from commands import run
from playing import bundled, completed, game_from, play, zone
from tablerules.bots import Seat
from tablerules.bots.factory import named_bot

TRAINING = 0.1
TOGETHER = Path(__file__).parents[1] / "benchmarks" / "games" / "maulwurf-coop.yaml"


def choices(name, state, seeds):
    bots = (named_bot(name, state.game, seed, training=TRAINING) for seed in range(seeds))
    return [bot.choose(Seat(state, state.to_move[0])).text for bot in bots]


def after_seeing_the_owl(turns_ago):
    hills = ["bee", "fox", "owl", "duck", "frog", "deer", "stork", "robin"]
    zones = {"stack": ["owl", "bee"], "hills": hills}
    state = bundled("maulwurf").start(position={"zones": zones})
    play(state, "search hills 3", *["search hills 2"] * turns_ago, "search hills 1")
    assert zone(state.view(0), "sought") == ["owl"]
    return state


@pytest.mark.parametrize(
    ("name", "turns_ago", "remembers"),
    [
        ("greedy", 30, True),
        ("hard", 30, True),
        ("normal", 30, False),
        ("normal", 10, True),
        ("easy", 10, False),
        ("easy", 4, True),
    ],
)
def test_an_easier_bot_forgets_sooner(name, turns_ago, remembers):
    chosen = choices(name, after_seeing_the_owl(turns_ago), seeds=12)
    assert (chosen.count("search hills 3") > 6) is remembers


GUESSES = """
variables: {code: {start: 0, seen_by: nobody}, winner: {type: player or none}}
setup: pick code from 1..5
play: [{turns: clockwise, until: winner != none, do: {choose: guess}}]
actions: {guess: {with: {n: 1..5}, do: {if: n == code, then: winner = me}}}
endings: {found: {if: winner == me, result: win}}
"""


@pytest.mark.parametrize("ruleset", ["maulwurf", GUESSES], ids=["a card", "a variable"])
def test_easy_never_repeats_what_has_just_failed(ruleset):
    game, tried = bundled(ruleset, 2) if ruleset == "maulwurf" else game_from(ruleset), 0
    for seed in range(12):
        state, failed = game.start(seed), []
        while not state.over and len(state.history) < 25:
            seat, before = state.to_move[0], state.scores
            move = named_bot("easy", game, seed, training=0.002).choose(Seat(state, seat)).text
            assert move not in failed[-4:]
            state.apply(seat, move)
            is_in_vain = state.scores == before and move.split()[0] in ("search", "guess")
            failed, tried = [*failed, move] if is_in_vain else [], tried + is_in_vain
    assert tried > 15


def summary(ruleset, seats, *more):
    more = "--seats", seats, "--jobs=1", "--format=json", f"--training={TRAINING}", *more
    done = run("simulate", ruleset, *more)
    assert done.status == 0, done.err
    return json.loads(done.out)


def test_the_levels_of_one_team_rank_in_their_order():
    found = [
        summary(TOGETHER, bot, "--games=300", "--set=daylight=70")["seats"][0]["mean_score"]
        for bot in ("random", "easy", "normal")
    ]
    assert found[0] + 0.5 < found[1] < found[1] + 0.5 < found[2]


RACE_TO_20 = """
variables: {total: {start: 0}, last: {type: player or none}}
play: [{turns: clockwise, until: total >= 20, do: [pick n from 0..1, total += n, {choose: add}]}]
actions: {add: {with: {n: 1..3}, do: [total += n, last = me]}}
endings: {reached: {if: total >= 20 and last == me, result: win}}
"""
SNAP = """
variables: {shown: {start: 1}, points: {per: player, start: 0}}
play:
  - repeat: 9
    do:
      - pick shown from 1..3
      - race: call
        tie: 0
        limit: 3000
        do: {for: r in fastest(r in reactions where r.right), do: r.player.points += 1}
actions: {call: {with: {n: 1..3}, right: n == shown}}
scoring: {points: me.points}
"""


@pytest.mark.parametrize("seats", ["random,easy", "easy,normal", "normal,hard"])
def test_the_levels_rank_in_their_order_in_a_race(folder, seats):
    (folder / "snap.yaml").write_text(completed(SNAP))
    assert summary("snap.yaml", seats, "--games=60")["seats"][1]["win_rate"] > 0.65


@pytest.mark.parametrize("ruleset", ["maulwurf", "race.yaml", "snap.yaml"])
def test_both_engines_play_the_same_games_with_the_levels(folder, ruleset):
    (folder / "race.yaml").write_text(completed(RACE_TO_20))
    (folder / "snap.yaml").write_text(completed(SNAP))
    fast, refereed = (
        summary(ruleset, "easy,normal", "--games=12", f"--engine={engine}")
        for engine in ("fast", "python")
    )
    assert fast["seats"] == refereed["seats"] and not fast["fallbacks"]
    assert fast["seats"][0]["win_rate"] < fast["seats"][1]["win_rate"]


@pytest.mark.parametrize("players", [1, 2])
def test_a_playtest_does_not_take_quicker_hands_for_skill(folder, players):
    (folder / "snap.yaml").write_text(completed(f"players: {players}{SNAP}"))
    done = run("playtest", "snap.yaml", "--games=3000", "--jobs=1")
    assert "nothing to learn" in done.out
