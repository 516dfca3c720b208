"""Tiles keep their secrets: how a hidden one lies, and whether turning it has changed it."""

import pytest

from enumeration import walk
from knowledge.test_information_sets import examine
from playing import game_from

TILES = """
cards:
  tile:
    fields: {n: number, e: number, s: number, w: number}
    edges: [n, e, s, w]
    columns: [n, e, s, w]
    list: [[1, 1, 1, 1], [1, 2, 1, 2], [1, 1, 2, 2]]
zones:
  bag: {holds: tile, seen_by: nobody}
  hand: {holds: tile, seen_by: owner, per: player}
  town: {holds: tile, seen_by: everyone, board: {shape: squares, grows: true, rows: 1, columns: 2}}
setup: [move tile to bag, shuffle bag, {for: p in players, do: move top(bag) to p.hand}]
play: [{choose: first, who: seat(1)}, {may: second, who: seat(2)}, {may: look, who: seat(1)}]
scoring: {roads: "count(closed(town, 1)) + sum(t.n for t in me.hand)"}
actions:
  look: {do: [{for: z in town, do: turn z face up}, show seat(2).hand]}
"""
LAY = "{with: {way: top(me.hand).faces}, do: move way to first(town)%s}"


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (LAY % "", "{with: {z: 'z in town where fits(top(me.hand), z)'}, do: move me.hand to z}"),
        (LAY % " face down", "{do: 'turn town[middle] clockwise'}"),
        (
            "{do: [move me.hand to first(town), 'turn town[middle] clockwise']}",
            "{do: 'move town[middle] to town[e1] face down'}",
        ),
        ("{do: turn me.hand clockwise}", "{do: [turn me.hand clockwise, turn bag clockwise]}"),
    ],
    ids=["laid to fit", "turned face down", "slid face down", "turned in a hand"],
)
def test_nothing_differs_within_an_information_set(first, second):
    game = game_from(f"{TILES}  first: {first}\n  second: {second}\n")
    counts = examine(0, walk(game, 400))
    assert counts.keys() == {"rulesets", "states", "sets", "samples", "possible"}, counts
