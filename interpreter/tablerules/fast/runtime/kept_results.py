"""Keeps results outside the state, each with the version of what it was worked out from."""

from tablerules.fast.runtime.base import Items, spare, work
from tablerules.fast.runtime.place_sets import (
    Board,
    around,
    both,
    but_not,
    either,
    loaded,
    regions,
    regions_at,
    store,
)
from tablerules.fast.runtime.table import table
from tablerules.fast.subset import Record, inline, size_of


class Kept(Record):
    version: int  # It counts from 1, so that a new entry has none.
    value: int
    cost: int


@inline
def holds(kept: Kept, version: int) -> bool:
    return kept.version == version + 1


@inline
def recalled(kept: Kept) -> int:
    spare(kept.cost)
    return kept.value


@inline
def left() -> int:
    return work.fuel - work.spared


@inline
def keep(kept: Kept, version: int, left_before: int, value: int) -> int:
    kept.version, kept.value, kept.cost = version + 1, value, left_before - left()
    return value


@inline
def epoch() -> int:
    return work.epoch


@inline
def keep_list(kept: Kept, version: int, left_before: int, value: int) -> int:
    work.pinned = table.top
    return keep(kept, version, left_before, value)


class Searched(Record):
    """Heads the words of a set in which no region has passed a test."""

    survey: int  # It holds only after this one of the board's, which count from 1.
    cost: int  # Testing all those regions has cost at most so much.
    most_cost: int  # The cost that is carried on only grows, so beyond this it is found anew.


@inline
def _tried(board: Board, searched: Searched) -> Items:
    return Items.at(searched + size_of(Searched), board.words)


@inline
def changed_regions(board: Board, searched: Searched, places: int) -> Items:
    """Leaves out the regions that were tried, as they are the same if nothing near them differs."""
    survey, searched.survey = searched.survey, 0  # The search may be stopped.
    if survey != board.surveys[0] or searched.cost > searched.most_cost:
        searched.most_cost = 0
        return regions(board, places)
    spare(searched.cost)
    tried = loaded(board, _tried(board, searched))
    changed = either(board, but_not(board, places, tried), but_not(board, tried, places))
    return regions_at(
        board, both(board, places, either(board, changed, around(board, changed))), places
    )


@inline
def note_search(
    board: Board, searched: Searched, places: int, left_before: int, found: bool
) -> bool:
    searched.survey, searched.cost = 0 if found else board.surveys[0], left_before - left()
    searched.most_cost = searched.most_cost or 3 * searched.cost + 1_000
    store(board, places, _tried(board, searched))
    return found
