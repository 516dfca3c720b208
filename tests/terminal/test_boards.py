"""Boards, dice, sets and endings, on the full screen and line by line."""

import re

import pytest

from commands import run
from playing import completed
from terminal.screen.visitor import at_table, match_from

BOARD = """
cards: {stone: {copies: 9, label: stone}}
enums: {town: [oslo, rome, bern]}
zones:
  bag: {holds: stone, seen_by: nobody, quiet: true}
  field: {holds: stone, seen_by: everyone, SHAPE}
setup: move stone to bag
play: {repeat: 2, do: {choose: put, who: seat(1)}}
actions: {put: {with: {cell: c in field where empty(c)}, do: move top(bag) to cell}}
"""
HEXAGONS = BOARD.replace("SHAPE", "board: {shape: hexagons, rows: 3, outline: rhombus}")
MAP = BOARD.replace(
    "SHAPE", "one_per: town, board: {shape: map, links: [[oslo, bern], [bern, rome]]}"
)
DICE = """
cards: {die: {copies: 3, sides: {pips: 1..6}}}
zones: {tray: {holds: die, seen_by: everyone}}
setup: [move die to tray]
play: [roll tray, {choose: reroll, who: seat(1)}]
actions: {reroll: {with: {dice: subsets(tray)}, do: roll dice}}
"""


def played(folder, text, *typed):
    (folder / "game.yaml").write_text(completed(text), encoding="utf-8")
    return run("play", "game.yaml", "--seats", "human,random", "--seed", 1, typed=typed).out


def test_hexagons_have_outlines_and_a_cell_is_picked_by_its_name():
    match = match_from(HEXAGONS, ["human", "random"])

    async def script(visitor):
        (a1, _), (b1, _), (a2, _) = map(visitor.where, ("a1", "b1", "a2"))
        assert "╱" in visitor.text and a2 - a1 == (b1 - a1) / 2
        await visitor.press("B", "2", "enter")
        assert [step.move for step in match.recording.steps] == ["put field b2"]

    at_table(match).visit(script)


def test_plain_hexagons_are_set_off_and_take_a_name_but_no_number(folder):
    out = played(folder, HEXAGONS, "1", "B2")
    assert "    a1  b1  c1\n      a2  b2  c2\n" in out
    assert "No cell that you can pick is called 1." in out and re.search(r"a2 +\[stone\] +c2", out)


def test_row_1_can_be_at_the_bottom(folder):
    text = BOARD.replace("SHAPE", "board: {shape: squares, rows: 2, first_row: bottom}")
    assert "    a2: -   b2: -\n    a1: -   b1: -\n" in played(folder, text)

    async def script(visitor):
        assert visitor.where("a2")[1] < visitor.where("a1")[1]

    at_table(match_from(text, ["human", "random"])).visit(script)


def test_a_map_says_where_each_place_leads(folder):
    assert "bern: stone (to oslo and rome)" in played(folder, MAP, "bern")

    async def script(visitor):
        assert re.search(r"bern.* → oslo, rome", visitor.text)

    at_table(match_from(MAP, ["human", "random"])).visit(script)


def test_dice_show_their_pips_and_are_picked_one_by_one():
    match = match_from(DICE, ["human", "random"])
    pips = [card.fields["pips"] for card in match.state.view(0).zones[0].cards]

    async def script(visitor):
        assert visitor.text.count("●") == sum(pips)
        await visitor.press("enter", "enter", "escape")
        assert "✓" in visitor.text and not match.recording.steps
        await visitor.press("end", "enter")
        assert match.recording.steps[0].move.startswith(f"reroll {pips[0]}")

    at_table(match).visit(script)


@pytest.mark.parametrize(
    ("ending", "told"),
    [
        (
            "{result: lose, text: The fuse burns down}",
            "Blown up: The fuse burns down. Nobody wins.",
        ),
        ("{result: draw}", "Blown up. It is a draw."),
        ("{if: me == seat(2), result: win}", "Blown up. Seat 2 (random bot) wins."),
    ],
)
def test_screens_tell_the_ending_and_its_outcome(folder, ending, told):
    text = f"play: say Boom.\nendings: {{blown_up: {ending}}}"
    assert played(folder, text).endswith(f"{told}\n")

    async def script(visitor):
        assert told in visitor.text

    at_table(match_from(text, ["human", "random"])).visit(script)


def test_plain_play_prints_what_changed_and_the_whole_table_on_request(folder):
    typed = ["decline", "draw", "table"]
    _, _, changed, whole, *_ = run("play", "forest-shuffle", "--seed", 1, typed=typed).out.split(
        "seat 1> "
    )
    assert "deck: 118 cards" in changed and "Seat 2" not in changed and "oak: Cost" not in changed
    assert "Seat 2" in whole and "oak: Cost" in whole


TILES = """
enums: {land: [grass, road]}
cards:
  tile: {one_per: {n: list(road)}, computed: {MORE}, edges: [EDGES], copies: 3, label: End}
zones:
  bag: {holds: tile, seen_by: nobody, quiet: true}
  field: {holds: tile, seen_by: everyone, board: {shape: SHAPE, grows: true}}
setup: [move tile to bag, "move top(bag) to field[middle]", "turn field[middle] clockwise"]
play: {choose: put, who: seat(1)}
actions: {put: {with: {cell: c in field where empty(c)}, do: move top(bag) to cell}}
"""


@pytest.mark.parametrize(
    ("shape", "others", "rows"),
    [
        ("squares", "bcd", ["╭──g───╮", "g End  r", "│middle│", "╰──g───╯"]),
        ("hexagons", "bcdef", ["╭─g──g─╮", "g End  r", "╰─g──g─╯"]),
    ],
)
def test_a_grid_that_grows_shows_its_tiles_as_they_lie(folder, shape, others, rows):
    text = TILES.replace("SHAPE", shape).replace("EDGES", ", ".join("n" + others))
    text = text.replace("MORE", ", ".join(f"{name}: grass" for name in others))
    out = played(folder, text)
    assert all(row in out for row in rows) and "g grass, r road" in out
    assert " e1" in out and "e2" not in out

    async def script(visitor):
        assert rows[1] in visitor.text and "e2" not in visitor.text
        await visitor.press("W", "1", "enter")
        assert [step.move for step in match.recording.steps] == ["put field w1"]

    match = match_from(text, ["human", "random"])
    at_table(match).visit(script)
