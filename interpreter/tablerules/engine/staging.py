"""Builds a move one pick at a time, offering only picks that lead to a whole move."""

from collections.abc import Sequence
from itertools import combinations
from typing import Any, Final

from tablerules.engine.faults import overworked
from tablerules.engine.program import Action, Bound, Offers, Stage
from tablerules.engine.table import Table
from tablerules.engine.types import CardType

DONE = object()  # what the move picks that ends a choice of several
_ONLY_DONE = {"done": DONE}
_WORK_PER_SELECTION = 5

Picked = tuple[Any, ...]
# The parts of a draft.
OFFERS: Final = 0
ACTION: Final = 1
EARLIER: Final = 4


def current_stage(action: Action, bound: Bound) -> Stage:
    return action.stages[len(bound) - 1 - action.arguments]


def take(
    table: Table, action: Action, bound: Bound, picked: Picked, item: Any
) -> tuple[Offers | None, Bound, Picked]:
    """Add a pick and all that it forces. The offers are None once the move is whole."""
    stages = action.stages
    place = len(bound) - 1 - action.arguments
    stage = stages[place]
    while True:
        if stage.size is None:
            bound += (item,)
            place += 1
        else:
            if item is not DONE:
                picked += (item,)
            if item is DONE or len(picked) == stage.size(table, bound)[1]:
                bound, picked = (*bound, picked), ()
                place += 1
        if place == len(stages):
            return None, bound, picked
        stage = stages[place]
        if stage.size is None:
            items = stage.allowed(table, bound)
            if len(items) == 1 and type(stage.type) is not CardType:  # a card may be a blind choice
                item = items[0]
                continue
            offers = stage.namer(table, bound[0], stage, items, stage.texts)
        else:
            offers = offer_several(table, stage, bound, picked, False)
        if len(offers) != 1:
            return offers, bound, picked
        (item,) = offers.values()


def unpicked(items: Sequence[Any], picked: Picked) -> Sequence[Any]:
    rest = [*items]
    for item in picked:
        rest.remove(item)
    return rest


def offer_several(
    table: Table, stage: Stage, bound: Bound, picked: Picked, opening: bool
) -> Offers:
    assert stage.size is not None
    fewest, most = stage.size(table, bound)
    accepts = stage.accepts
    if fewest == most == 0 and accepts is None and not opening:
        return _ONLY_DONE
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
        items = [
            item
            for item in items
            if _search(table, stage, bound, (*picked, item), unpicked(rest, (item,)))
        ]
    texts = stage.opening if opening else stage.texts
    offers = stage.namer(table, bound[0], stage, items, texts) if items else {}
    if may_stop:
        return {**offers, f"{texts.prefix} (nothing)" if opening else "done": DONE}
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
