"""Holds the twins of `model/growing_grids.py`."""

from tablerules.fast.runtime.base import FAULT, NOTHING, Items, stop
from tablerules.fast.runtime.lists import new_list, release, zeros
from tablerules.fast.runtime.rules import GrowingGrid, rules
from tablerules.fast.runtime.table import card_at, table, values
from tablerules.fast.subset import Array, address_of, inline, unsigned_less

_TOP, _BOTTOM, _LEFT, _RIGHT = 0, 1, 2, 3


@inline
def _is_on(grid: GrowingGrid, zone: int) -> bool:
    return unsigned_less(zone - grid.first, grid.height * grid.width)


@inline
def _widen(bounds: Items, grid: GrowingGrid, zone: int) -> None:
    row = abs(rules.zones[zone].row - rules.zones[grid.first].row)
    column = zone - grid.first - row * grid.width
    bounds[_TOP], bounds[_BOTTOM] = min(bounds[_TOP], row), max(bounds[_BOTTOM], row)
    bounds[_LEFT], bounds[_RIGHT] = min(bounds[_LEFT], column), max(bounds[_RIGHT], column)


def _bounds(grid: GrowingGrid) -> Items:
    """Returns the outermost rows and columns that hold a card, counting from 0."""
    bounds = zeros(4)
    bounds[_TOP], bounds[_LEFT] = grid.height, grid.width
    for token in range(rules.card_count):
        if _is_on(grid, card_at(token).zone):
            _widen(bounds, grid, card_at(token).zone)
            if grid.is_spanned:
                for zone in Items(values()[grid.places_of + token]):
                    _widen(bounds, grid, zone)
    return bounds


def _keeps_its_span(grid: GrowingGrid, more: Items) -> bool:
    top = table.top
    bounds = _bounds(grid)
    release(top)  # Nothing is made from here on.
    for zone in more:
        _widen(bounds, grid, zone)
    if (
        bounds[_BOTTOM] - bounds[_TOP] >= grid.rows
        or bounds[_RIGHT] - bounds[_LEFT] >= grid.columns
    ):
        return False
    is_on_rim = bounds[_BOTTOM] == grid.height - 1 or bounds[_RIGHT] == grid.width - 1
    if is_on_rim or not (bounds[_TOP] and bounds[_LEFT]):
        stop(FAULT)
    return True


def may_cover(zones: Items) -> bool:
    grid = rules.zones[zones[0]].grid
    assert grid is not None
    return _keeps_its_span(grid, zones)


def check_growth(grid: GrowingGrid) -> None:
    if not _keeps_its_span(grid, NOTHING):
        stop(FAULT)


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
    # Each card marks its places and their neighbours in the rows around those in use.
    corner = first + (top - 1) * grid.width
    size = (bottom - top + 3) * grid.width
    marks = Array[bool].at(address_of(zeros(size // 8 + 1)), size)
    for token in range(rules.card_count):
        if _is_on(grid, card_at(token).zone):
            _mark_around(marks, grid, card_at(token).zone - corner)
            if grid.is_spanned:
                for zone in Items(values()[grid.places_of + token]):
                    _mark_around(marks, grid, zone - corner)
    found, count = new_list((bottom - top + 3) * (right - left + 3)), 0
    for row in range(top - more_rows, bottom + more_rows + 1):
        for column in range(left - more_columns, right + more_columns + 1):
            found[count] = first + row * grid.width + column
            count += marks[found[count] - corner]
    return found[:count]


@inline
def _mark_around(marks: Array[bool], grid: GrowingGrid, place: int) -> None:
    marks[place] = True
    for step in grid.steps:
        marks[place + step] = True
