"""The drafts agree with OpenSpiel, and the judges notice when they do not."""

import pytest

from classics.lockstep import Disagreement
from drafts.judges import Battleship, Chess, Havannah, Spades
from playing import DRAFTS, game_from
from tablerules import load


def battleship(size, shots, repeats):
    return {
        "board_width": size,
        "board_height": size,
        "ship_sizes": "[3;2;2]",
        "ship_values": "[1;1;1]",
        "num_shots": shots,
        "allow_repeated_shots": repeats,
    }


def finished(judge, game, games, parameters):
    return list(map(judge(game, **parameters).compare, range(games)))


def test_havannah_agrees_in_each_way_to_win():
    endings = set()
    for size in (3, 4, 5):
        game = load(DRAFTS["havannah"], options={"size": size})
        endings |= {one.ending for one in finished(Havannah, game, 6, {"board_size": size})}
    assert endings >= {"bridge", "fork", "ring"}


def test_chess_agrees_up_to_a_checkmate():
    judge = Chess(load(DRAFTS["chess"]))
    assert {judge.compare(seed).ending for seed in (1, 3)} == {"checkmate"}


@pytest.mark.parametrize(("size", "shots", "repeats"), [(5, 15, False), (6, 40, True)])
def test_battleship_agrees(size, shots, repeats):
    game = load(DRAFTS["battleship"], options={"size": size, "shots": shots, "repeats": repeats})
    states = finished(Battleship, game, 6, battleship(size, shots, repeats))
    assert any(one.scores[0] for one in states)


def test_spades_agrees_also_in_bags_and_a_bid_of_nil():
    states = finished(Spades, load(DRAFTS["spades"]), 30, {})
    lines = [line for one in states for seat in (0, 1) for line in one.score_lines(seat)]
    assert {"nil", "bags"} <= {line.name for line in lines if line.points}


@pytest.mark.parametrize(
    ("judge", "parameters", "rule", "planted", "noticed_in"),
    [
        (
            Havannah,
            {"board_size": 4},
            "corner(c)) >= 2",
            "corner(c)) >= 3",
            "whether the game is over",
        ),
        (Chess, {}, '"safe(start, goal)"', "true", "the legal moves"),
        (
            Battleship,
            battleship(5, 15, False),
            "points: -left(me)",
            "points: left(me)",
            "the result",
        ),
        (Spades, {}, "c.suit == spades then", "c.suit == hearts then", "who moves"),
    ],
)
def test_a_planted_change_of_rule_is_noticed(judge, parameters, rule, planted, noticed_in):
    text = DRAFTS[judge.__name__.lower()].read_text(encoding="utf-8")
    assert text.count(rule) == 1
    with pytest.raises(Disagreement, match=noticed_in):
        finished(judge, game_from(text.replace(rule, planted)), 20, parameters)
