"""Where a board's places are drawn, in cells from the top left, and which are joined by a line."""

from collections import deque
from itertools import pairwise
from math import ceil, cos, hypot, sin, sqrt, tau
from typing import NamedTuple

from tablerules.model.boards import Board, Shape, name_from_middle

Point = tuple[float, float]
_TRACK_WIDTH = 10
_LINK = 1.8  # cells, so that a line shows between two places
_MOST_SPREAD, _ROUNDS = 80, 60  # places; a larger map is set out in rows


class BoardPlan(NamedTuple):
    points: list[Point]
    links: tuple[tuple[int, int], ...] = ()


def plan(board: Board) -> BoardPlan:
    count = len(board.cells)
    in_turn = tuple(pairwise(range(count)))
    if board.shape is Shape.TRACK:
        rows = (divmod(place, _TRACK_WIDTH) for place in range(count))
        return BoardPlan([(_TRACK_WIDTH - 1 - x if y % 2 else x, y) for y, x in rows], in_turn)
    if board.shape is Shape.RING:
        return BoardPlan(_from_the_corner(_circle(count)), (*in_turn, (count - 1, 0)))
    if board.shape is Shape.MAP:
        return BoardPlan(_from_the_corner(_spread(board)), board.links)
    return BoardPlan(_from_the_corner([(x / 2, y) for x, y in map(board.point, range(count))]))


def by_name(grid: Board) -> dict[str, Point]:
    """The places of a grid that grows."""
    return {name_from_middle(cell): (cell.across / 2, cell.row) for cell in grid.cells}


def part_of(grid: dict[str, Point], names: list[str]) -> list[Point]:
    return _from_the_corner([grid[name] for name in names])


def _from_the_corner(points: list[Point]) -> list[Point]:
    left, top = (min(axis, default=0) for axis in ([x for x, _ in points], [y for _, y in points]))
    return [(round(x - left, 2), round(y - top, 2)) for x, y in points]


def _circle(count: int) -> list[Point]:
    radius = max(1.0, 1.3 * count / tau)
    return [(radius * sin(tau * n / count), -radius * cos(tau * n / count)) for n in range(count)]


def _spread(board: Board) -> list[Point]:
    """Stress majorisation: places come to lie as far apart as there are links between them."""
    count = len(board.cells)
    if count > _MOST_SPREAD:
        width = ceil(sqrt(count))
        return [(_LINK * (place % width), _LINK * (place // width)) for place in range(count)]
    if count < 2:
        return _circle(count)
    hops = [_hops(board, place) for place in range(count)]
    apart = 1 + max((far for known in hops for far in known.values()), default=0)
    points = _circle(count)
    for _ in range(_ROUNDS):
        for place, (x, y) in enumerate(points):
            across = down = weights = 0.0
            for other, (u, v) in enumerate(points):
                if other != place:
                    wanted = _LINK * hops[place].get(other, apart)
                    stretch, weight = wanted / (hypot(x - u, y - v) or 1), wanted**-2
                    across += weight * (u + stretch * (x - u))
                    down += weight * (v + stretch * (y - v))
                    weights += weight
            points[place] = across / weights, down / weights
    return points


def _hops(board: Board, start: int) -> dict[int, int]:
    hops, waiting = {start: 0}, deque([start])
    while waiting:
        place = waiting.popleft()
        for other in board.neighbours[place]:
            if other not in hops:
                hops[other] = hops[place] + 1
                waiting.append(other)
    return hops
