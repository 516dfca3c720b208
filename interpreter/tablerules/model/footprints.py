"""The ways in which a piece that covers several places fits on a board."""

from collections.abc import Sequence
from functools import lru_cache

from tablerules.model.boards import Board, Places, Shape

Point = tuple[int, int]  # half widths to the right, and rows downwards
GAP, NEXT_ROW = ".", "/"


def read_picture(picture: str, shape: Shape) -> dict[Point, str]:
    """Gives the letter of each cell. Among hexagons, each row begins half a cell further right."""
    lean = shape is Shape.HEXAGONS
    return {
        (2 * column + lean * down, down): letter
        for down, row in enumerate("".join(picture.split()).split(NEXT_ROW))
        for column, letter in enumerate(row)
        if letter != GAP
    }


def placements(board: Board, cells: dict[Point, str], mirrored: bool) -> tuple[Places, ...]:
    """Lists each way to lay the cells. Two ways are one if the same letters lie on each place."""
    place_at = {board.point(place): place for place in range(len(board.cells))}
    found: dict[frozenset[tuple[int, str]], Places] = {}
    turnings = _turnings(board.shape, [*cells], mirrored)
    for across, down in place_at:
        for points in turnings:
            places = [place_at.get((across + x, down + y), -1) for x, y in points]
            if -1 not in places:
                found.setdefault(frozenset(zip(places, cells.values(), strict=True)), (*places,))
    return tuple(found.values())


def congruent(board: Board, places: Places) -> tuple[Places, ...]:
    """Lists the places that a piece which lies on these could cover if it were laid anew."""
    if len(places) == 1:
        return tuple((place,) for place in range(len(board.cells)))
    if board.shape in (Shape.SQUARES, Shape.HEXAGONS):
        left, top = min(map(board.point, places))
        return _all_ways(
            board, tuple(sorted((x - left, y - top) for x, y in map(board.point, places)))
        )
    return board.lines(len(places)) or (places,)


@lru_cache(maxsize=256)
def _all_ways(board: Board, points: tuple[Point, ...]) -> tuple[Places, ...]:
    return placements(board, dict.fromkeys(points, ""), mirrored=True)


def _turnings(shape: Shape, points: Sequence[Point], mirrored: bool) -> list[list[Point]]:
    """Turns the points round the first of them, step by step."""
    left, top = points[0]
    found: list[list[Point]] = []
    for side in (1, -1) if mirrored else (1,):
        turned = [(side * (x - left), y - top) for x, y in points]
        for _ in range(6 if shape is Shape.HEXAGONS else 4):
            found.append(turned)
            if shape is Shape.HEXAGONS:
                turned = [((x - 3 * y) // 2, (x + y) // 2) for x, y in turned]
            else:
                turned = [(-2 * y, x // 2) for x, y in turned]
    return found
