"""Holds the twins of what `model/boards.py` says about a grid that grows."""

from tablerules.fast.runtime.base import FAULT, Items, stop
from tablerules.fast.runtime.lists import new_list, release, zeros
from tablerules.fast.runtime.rules import GrowingGrid, rules
from tablerules.fast.runtime.table import card_at, piles, table
from tablerules.fast.subset import unsigned_less

_TOP, _BOTTOM, _LEFT, _RIGHT = 0, 1, 2, 3


def _bounds(grid: GrowingGrid) -> Items:
    """Returns the outermost rows and columns that hold a card, counting from 0."""
    found = zeros(4)
    found[_TOP], found[_LEFT] = grid.height, grid.width
    for token in range(rules.card_count):
        place = card_at(token).zone - grid.first
        if unsigned_less(place, grid.height * grid.width):
            row, column = place // grid.width, place % grid.width
            found[_TOP], found[_BOTTOM] = min(found[_TOP], row), max(found[_BOTTOM], row)
            found[_LEFT], found[_RIGHT] = min(found[_LEFT], column), max(found[_RIGHT], column)
    return found


def check_growth(grid: GrowingGrid) -> None:
    top = table.top
    bounds = _bounds(grid)
    release(top)
    rows, columns = bounds[_BOTTOM] - bounds[_TOP], bounds[_RIGHT] - bounds[_LEFT]
    is_on_rim = bounds[_BOTTOM] == grid.height - 1 or bounds[_RIGHT] == grid.width - 1
    if is_on_rim or not (bounds[_TOP] and bounds[_LEFT]):
        stop(FAULT)
    if rows >= grid.rows or columns >= grid.columns:
        stop(FAULT)


def _is_in_use(grid: GrowingGrid, zone: int) -> bool:
    if piles()[zone]:
        return True
    for step in grid.steps:
        is_on_grid = unsigned_less(zone + step - grid.first, grid.height * grid.width)
        if is_on_grid and len(piles()[zone + step]) > 0:
            return True
    return False


def places_in_use(first: int) -> Items:
    grid = rules.zones[first].grid
    assert grid is not None
    bounds = _bounds(grid)
    top, bottom, left, right = bounds[_TOP], bounds[_BOTTOM], bounds[_LEFT], bounds[_RIGHT]
    if top > bottom:
        bounds[0] = first + grid.height * grid.width // 2
        return bounds[:1]
    more_rows, more_columns = (
        int(bottom - top + 1 < grid.rows),
        int(right - left + 1 < grid.columns),
    )
    found, count = new_list((bottom - top + 3) * (right - left + 3)), 0
    for row in range(top - more_rows, bottom + more_rows + 1):
        for column in range(left - more_columns, right + more_columns + 1):
            found[count] = first + row * grid.width + column
            count += _is_in_use(grid, found[count])
    return found[:count]
