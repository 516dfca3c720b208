"""Builds a move one pick at a time, offering only picks that lead to a whole move."""

from collections.abc import Sequence
from itertools import combinations
from typing import Any, Final

from tablerules.engine.faults import overworked
from tablerules.engine.offers import Offers, name_items
from tablerules.engine.program import Action, Bound, Stage
from tablerules.engine.table import Table

DONE = object()  # what the move picks that ends a choice of several
_WORK_PER_SELECTION = 5

Picked = tuple[Any, ...]
# What a seat may do next. Once a move has begun: also its action, its bound values, the items of
# an unfinished choice of several, and the latest move with the draft before it. A tuple, as one is
# made for every move.
Draft = tuple[Offers, Action | None, Bound, Picked, Any]
OFFERS: Final = 0
ACTION: Final = 1
EARLIER: Final = 4


def opening_offers(table: Table, action: Action, bound: Bound) -> Offers:
    if action.guard is not None and not action.guard(table, bound):
        return {}
    if not action.stages:
        return {action.name: None}
    stage = action.stages[0]
    if stage.offers is not None:
        return stage.offers
    if stage.size is not None:
        return _offer_several(table, stage, bound, (), opening=True)
    offers = name_items(table, bound[0], stage, stage.allowed(table, bound), stage.opening)
    if stage.fixed:
        stage.offers = offers
    return offers


def current_stage(action: Action, bound: Bound) -> Stage:
    return action.stages[len(bound) - 1 - action.arguments]


def take(
    table: Table, action: Action, bound: Bound, picked: Picked, item: Any
) -> tuple[Offers | None, Bound, Picked]:
    """Add a pick and all that it forces. The offers are None once the move is whole."""
    whole = 1 + action.arguments + len(action.stages)
    stage = current_stage(action, bound)
    while True:
        if stage.size is None:
            bound += (item,)
        else:
            if item is not DONE:
                picked += (item,)
            if item is DONE or len(picked) == stage.size(table, bound)[1]:
                bound, picked = (*bound, picked), ()
        if len(bound) == whole:
            return None, bound, picked
        stage = current_stage(action, bound)
        if stage.size is None:
            offers = name_items(table, bound[0], stage, stage.allowed(table, bound), stage.texts)
        else:
            offers = _offer_several(table, stage, bound, picked, opening=False)
        if len(offers) != 1:
            return offers, bound, picked
        (item,) = offers.values()


def unpicked(items: Sequence[Any], picked: Picked) -> Sequence[Any]:
    if not picked:
        return items
    rest = list(items)
    for item in picked:
        rest.remove(item)
    return rest


def _offer_several(
    table: Table, stage: Stage, bound: Bound, picked: Picked, opening: bool
) -> Offers:
    assert stage.size is not None
    fewest, most = stage.size(table, bound)
    rest = unpicked(stage.source(table, bound), picked)
    accepts = stage.accepts
    if fewest > min(most, len(picked) + len(rest)):
        return {}
    items = rest if len(picked) < most else ()
    may_stop = len(picked) >= fewest
    if accepts is not None and stage.counting_suffices:
        if not accepts(table, (*bound, picked)):
            return {}
    elif accepts is not None:
        may_stop = may_stop and accepts(table, (*bound, picked))
        items = [
            item
            for item in items
            if _search(table, stage, bound, (*picked, item), unpicked(rest, (item,)))
        ]
    offers = name_items(table, bound[0], stage, items, stage.opening if opening else stage.texts)
    if may_stop:
        offers[f"{stage.opening.prefix} (nothing)" if opening else "done"] = DONE
    return offers


def can_select(table: Table, stage: Stage, bound: Bound) -> bool:
    """Whether a choice of several can be made at all."""
    return _search(table, stage, bound, (), stage.source(table, bound))


def _search(table: Table, stage: Stage, bound: Bound, picked: Picked, rest: Sequence[Any]) -> bool:
    assert stage.size is not None
    fewest, most = stage.size(table, bound)
    sizes = range(max(0, fewest - len(picked)), min(most - len(picked), len(rest)) + 1)
    if stage.accepts is None or not sizes:
        return bool(sizes)
    if stage.counting_suffices:
        return stage.accepts(table, (*bound, picked))
    for size in sizes:
        for more in combinations(rest, size):
            table.fuel -= _WORK_PER_SELECTION + size
            if table.fuel < 0:
                raise overworked()
            if stage.accepts(table, (*bound, picked + more)):
                return True
    return False
