"""Builds a move one pick at a time, offering only picks that lead to a whole move."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations
from typing import Any

from tablerules.engine.table import Action, Bound, MoveProgress, Offers, SizeRange, Stage, Table
from tablerules.model.faults import overworked
from tablerules.model.ir.terms import SUBSET_WORK

DONE = object()  # what the move picks that ends a choice of several
_FEW = 8  # picks, which are quicker to take out one by one

Picked = tuple[Any, ...]


def current_stage(action: Action, bound: Bound) -> Stage:
    return action.stage_after[len(bound)]


def pick(table: Table, stage: Stage, bound: Bound, picked: Picked, item: Any) -> MoveProgress:
    """Add an item to a choice of several, and all that it forces."""
    if item is DONE:
        return stage.settle(table, bound, picked)
    assert stage.size is not None
    picked += (item,)
    size = stage.size(table, bound)
    if len(picked) == size[1]:
        return stage.settle(table, bound, picked)
    return pick_on(table, stage, bound, size, picked)


def pick_on(
    table: Table, stage: Stage, bound: Bound, size: SizeRange, picked: Picked
) -> MoveProgress:
    """Go on to where a choice of several leaves the player a say."""
    while len(offers := offer_several(table, stage, bound, size, picked, False)) == 1:
        (item,) = offers.values()
        if item is DONE or len(picked := (*picked, item)) == size[1]:
            return stage.settle(table, bound, picked)
    return offers, bound, picked


def unpicked(items: Sequence[Any], picked: Picked) -> Sequence[Any]:
    if len(picked) > _FEW and isinstance(picked[0], int):
        left, rest = Counter(picked), []
        for item in items:
            if left.get(item):
                left[item] -= 1
            else:
                rest.append(item)
        return rest
    rest = [*items]
    for item in picked:
        rest.remove(item)
    return rest


def offer_several(
    table: Table, stage: Stage, bound: Bound, size: SizeRange, picked: Picked, opening: bool
) -> Offers:
    fewest, most = size
    accepts = stage.accepts
    rest = stage.source(table, bound)
    if fewest > most or fewest > len(rest):
        return {}
    if picked:
        rest = unpicked(rest, picked)
    items = rest if len(picked) < most else ()
    may_stop = len(picked) >= fewest
    if accepts is not None and stage.counting_suffices:
        if not accepts(table, (*bound, picked)):
            return {}
    elif accepts is not None:
        may_stop = may_stop and accepts(table, (*bound, picked))
        items = _completable(table, stage, bound, picked, rest) if items else ()
    texts = stage.opening if opening else stage.texts
    offers = stage.namer(table, bound[0], stage, items, texts) if items else {}
    if opening and stage.optional and most == 0:
        return {texts.prefix: DONE} if may_stop else {}
    if may_stop:
        return {**offers, f"{texts.prefix} (nothing)" if opening else "done": DONE}
    return offers


def _completable(
    table: Table, stage: Stage, bound: Bound, picked: Picked, rest: Sequence[Any]
) -> list[Any]:
    """The items that can come next in a selection that will do."""
    found, useful = [], [*rest]
    for item in rest:
        if _search(table, stage, bound, (*picked, item), unpicked(useful, (item,))):
            found.append(item)
        elif stage.orderless:  # then it is in no such selection, and other searches can skip it
            useful.remove(item)
    return found


def _search(table: Table, stage: Stage, bound: Bound, picked: Picked, rest: Sequence[Any]) -> bool:
    assert stage.size is not None and stage.accepts is not None
    fewest, most = stage.size(table, bound)
    for size in range(max(0, fewest - len(picked)), min(most - len(picked), len(rest)) + 1):
        for more in combinations(rest, size):
            table.fuel -= SUBSET_WORK + size
            if table.fuel < 0:
                raise overworked()
            if stage.accepts(table, (*bound, picked + more)):
                return True
    return False
