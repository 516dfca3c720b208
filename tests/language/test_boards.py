"""A board's first row, its sides and its corners."""

import pytest

from playing import game_from


def said(board, *questions):
    """The values of expressions about the board `field`."""
    steps = "".join(f"  - say $({question})\n" for question in questions)
    game = game_from(
        "cards: {stone: {copies: 3}}\n"
        f"zones: {{field: {{holds: stone, seen_by: everyone, board: {{{board}}}}}}}\n"
        f"play:\n{steps}"
    )
    return [event.parts[0] for event in game.start(0).events(0)]


def names(places):
    return " ".join(place.removeprefix("field ") for place in places)


@pytest.mark.parametrize(
    ("board", "sides", "corners"),
    [
        ("squares, rows: 2, columns: 3", "a1 b1 c1/c1 c2/a2 b2 c2/a1 a2", "a1 c1 c2 a2"),
        ("squares, rows: 2, first_row: bottom", "a2 b2/b1 b2/a1 b1/a1 a2", "a2 b2 b1 a1"),
        ("squares, rows: 3, without: row != 2 and column != 2", "b1/c2/b3/a2", ""),
        ("hexagons, rows: 3, columns: 2", "a1 b1/b1 b2 b3/a3 b3/a1 a2 a3", "a1 b1 b3 a3"),
        ("hexagons, rows: 2, outline: rhombus", "a1 b1/b1 b2/a2 b2/a1 a2", "a1 b1 b2 a2"),
        (
            "hexagons, rows: 3, outline: hexagon",
            "b1 c1/c1 c2/c2 b3/a3 b3/a2 a3/b1 a2",
            "b1 c1 c2 b3 a3 a2",
        ),
        (
            "hexagons, rows: 3, outline: rhombus, without: row + column > 4",
            "a1 b1 c1/c1 b2 a3/a1 a2 a3",
            "a1 c1 a3",
        ),
    ],
)
def test_sides_and_corners_go_clockwise(board, sides, corners):
    found = said(f"shape: {board}", "sides(field)", "corners(field)")
    assert ("/".join(map(names, found[0])), names(found[1])) == (sides, corners)


def test_names_rows_and_rays_agree_where_row_1_is_at_the_bottom():
    board = "shape: squares, rows: 3, first_row: bottom"
    row, cell, upwards = said(board, "row(field[b1])", "field[1, 2]", "rays(field[b1])[1]")
    assert (row, cell, names(upwards)) == (1, "field b1", "b2 b3")
