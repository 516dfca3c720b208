"""`score` tells a seat nothing that the seat does not know, or else `validate` says so."""

import re
from collections import defaultdict

import pytest

from commands import run
from enumeration import walk
from knowledge.test_information_sets import examine, refusals
from match.test_secrecy import leaks
from playing import completed, game_from
from tablerules.bots import Seat, make_bot

# With its two loops, `pairs` keeps its results, and `until` has worked them out in the open.
HELD = "pairs(me)"
BET = "me.bet"
GAME = """
cards: {thing: {one_per: {n: 1..3}}}
zones:
  deck: {holds: thing, seen_by: nobody}
  hand: {holds: thing, seen_by: owner, per: player}
variables:
  bet: {per: player, start: 0, seen_by: owner}
  turn: {start: 0}
functions:
  pairs(p): sum(a.n * b.n for a in p.hand for b in p.hand)
setup:
  - move thing to deck
  - shuffle deck
  - for: p in players
    do: [move top(deck) to p.hand, p.bet = first(p.hand).n]
play:
  - turns: clockwise
    until: turn == 2 or sum(score(p) for p in players) > 99
    do: [turn += 1, {choose: [name, wait]}]
actions:
  name:
    with: {p: players}
    require:
      never: {if: turn == 2, that: false, reason: $p has $(score(p))}
    remarks: {p: "B[ $(score(p))]"}
    sentence: A $(score(p)).
  wait: {do: STEP}
scoring: {all: LINE}
strategies:
  spy: {prefer: [{move: name, if: score(left(me)) > 2}, wait], otherwise: random}
  proud: {prefer: [{move: name, if: score(me) > 2}, wait], otherwise: random}
"""


def game(line, step="turn += 0"):
    return completed(GAME.replace("LINE", line).replace("STEP", step))


@pytest.mark.parametrize("line", [HELD, BET])
def test_nothing_differs_within_an_information_set(line):
    found, compared = leaks(game(line), most=8)
    assert found == {} and compared["own sentences"] and compared["prompt"]
    assert not [key for key in examine(0, walk(game_from(game(line)), 400)) if "differs" in key]


@pytest.mark.filterwarnings('ignore:The bot "spy" made 1 move without one of its rules')
@pytest.mark.parametrize("line", [HELD, BET])
def test_a_reason_and_a_strategy_know_only_their_own_score(line):
    loaded, made = game_from(game(line)), defaultdict(set)
    for seed in range(8):
        state = loaded.start(seed)
        for name in ("spy", "proud"):
            move = make_bot(name, loaded, seed).choose(Seat(state, 0)).text
            made[name].add((move.split()[0], state.scores[0] > 2))
        state.apply(0, "wait")
        assert [*refusals(state, 1, ["name seat 1", "name seat 2"])] == [
            'That is against the rule "never".',
            f"seat 2 has {state.scores[1]}.",
        ]
    assert made["spy"] == {("wait", False), ("wait", True)}
    assert made["proud"] == {("wait", False), ("name", True)}


def warnings(folder, text):
    path = folder / "game.yaml"
    path.write_text(text, encoding="utf-8")
    done = run("validate", path, "--playouts", 8)
    return re.findall(r"(\d+):\d+: \w+\[(?!unused)(.*?)\]", done.out)


@pytest.mark.parametrize("line", [HELD, BET])
@pytest.mark.parametrize(
    ("action", "code"),
    [
        ("{do: say $(score(me))}", "tells-secret"),
        ("{do: openly say $(score(me))}", None),
        ("{require: {behind: turn == 2 or score(left(me)) > 2}}", "gives-away"),
        ("{require: {ahead: turn == 2 or score(me) > 2}}", None),
    ],
)
def test_validate_finds_what_is_said_or_offered_by_a_secret_score(tmp_path, line, action, code):
    text = game(line).replace("{do: turn += 0}", action)
    assert warnings(tmp_path, text) == ([("26", code)] if code else [])
