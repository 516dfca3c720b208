"""Builds a move one pick at a time, offering only picks that lead to a whole move."""

from tablerules.fast.runtime.base import NONE, NOTHING, Items, pay
from tablerules.fast.runtime.lists import (
    appended,
    copy_items,
    new_list,
    place_of,
    release,
    selected,
    selections,
    snapshot,
)
from tablerules.fast.runtime.merging import merged
from tablerules.fast.runtime.rules import DONE, NO_ITEM, Action, Stage, rules
from tablerules.fast.runtime.table import Draft, Group, table
from tablerules.fast.subset import Array, address_of, inline, specialised
from tablerules.model.ir.terms import SUBSET_WORK


@inline
def clear(draft: Draft) -> None:
    draft.count = 0
    draft.groups = draft.groups[:0]


@inline
def _add(draft: Draft, stage: Stage, bound: Items, items: Items) -> None:
    place = len(draft.groups)
    groups = Array[Group].at(address_of(draft.groups), place + 1)
    group = groups[place]
    group.stage, group.bound, group.items = stage, bound, items
    draft.groups = groups
    draft.count += len(items)


@specialised
def offer_common_action(draft: Draft, action: Action, bound: Items) -> None:
    offer_action(draft, action, bound)


@inline
def offer_action(draft: Draft, action: Action, bound: Items) -> None:
    if action.possible is None or action.possible(bound):
        if action.first.picks == NO_ITEM:
            _add(draft, action.first, bound, rules.alone[0])
        else:
            _offer(draft, action.first, bound, NOTHING)


@inline
def _offer(draft: Draft, stage: Stage, bound: Items, picked: Items) -> None:
    if stage.fewest is not None:
        _offer_several(draft, stage, bound, picked, stage.fewest(bound))
    else:
        items = Items(stage.items(bound))
        if not items:
            return
        if stage.left_out is not None and items[0] == NONE:
            _add(draft, stage.left_out, bound, items)
        else:
            _add(draft, stage, bound, merged(stage, bound[0], items))


def resume(draft: Draft, stage: Stage, bound: Items, picked: Items) -> None:
    """Goes on with a move that has come so far in the referee."""
    assert stage.go_on is not None
    stage.go_on(draft, bound, picked)


@specialised
def go_on(stage: Stage, draft: Draft, bound: Items, picked: Items) -> bool:
    """Offers the stage's next pick. It says that the move is not whole."""
    clear(draft)
    _offer(draft, stage, bound, picked)
    draft.picked, draft.begun = picked, True
    return False


@inline
def advance(draft: Draft, group: Group, item: int) -> bool:
    """Takes a pick and all that it forces. If the move is then whole, it is `draft.bound`."""
    stage, bound = group.stage, group.bound
    if stage.picks == NO_ITEM and item != NONE:  # A choice that is left out has the item NONE.
        draft.bound = bound
        return True
    while rules.has_stages and stage.take is not None:
        if stage.take(draft, bound, item):
            return True
        if draft.count != 1:
            return False
        group = draft.groups[0]
        stage, bound, item = group.stage, group.bound, group.items[0]
    draft.bound = appended(bound, item)
    return True


@inline
def take_pick(stage: Stage, draft: Draft, bound: Items, item: int) -> bool:
    """Says whether the move is whole with this pick, and else offers the next."""
    if stage.picks == DONE:
        return _settle(stage.partner, draft, bound, draft.picked)
    if stage.item_shape is not None:
        item = snapshot(item, stage.item_shape)
    if stage.fewest is None:
        return _settle(stage, draft, bound, item)
    picked = appended(draft.picked, item)
    if len(picked) == stage.most(bound):
        return _settle(stage, draft, bound, picked)
    return go_on(stage, draft, bound, picked)


@inline
def _settle(stage: Stage, draft: Draft, bound: Items, value: int) -> bool:
    bound = appended(bound, value)
    if stage.following is None:
        draft.bound = bound
        return True
    return go_on(stage.following, draft, bound, NOTHING)


def _unpicked(stage: Stage, items: Items, picked: Items) -> Items:
    rest = new_list(len(items))
    copy_items(rest, items)
    for item in picked:
        for place in range(place_of(item, rest, stage.item_shape) + 1, len(rest)):
            rest[place - 1] = rest[place]
        rest = rest[: len(rest) - 1]
    return rest


@specialised
def _offer_several(draft: Draft, stage: Stage, bound: Items, picked: Items, fewest: int) -> None:
    most = stage.most(bound)
    rest = Items(stage.items(bound))
    if fewest > most or fewest > len(rest):
        return
    if picked:
        rest = _unpicked(stage, rest, picked)
    items = rest if len(picked) < most else NOTHING
    may_stop = len(picked) >= fewest
    if stage.accepts is not None and stage.counting_suffices:
        if not stage.accepts(appended(bound, picked)):
            return
    elif stage.accepts is not None:
        may_stop = may_stop and stage.accepts(appended(bound, picked)) != 0
        items = _completable(stage, bound, picked, items, fewest)
    if items:
        _add(draft, stage, bound, merged(stage, bound[0], items))
    if may_stop:
        _add(draft, stage.partner, bound, rules.alone[0])


def _completable(stage: Stage, bound: Items, picked: Items, rest: Items, fewest: int) -> Items:
    """Returns the items that can come next in a selection that will do."""
    found, count, useful = new_list(len(rest)), 0, rest
    for place, item in enumerate(rest):
        others = _unpicked(stage, useful, rest[place : place + 1])
        if _can_complete(stage, bound, appended(picked, item), others, fewest):
            found[count] = item
            count += 1
        elif stage.orderless:  # Then it is in no such selection, and other searches can skip it.
            useful = others
    return found[:count]


def _can_complete(stage: Stage, bound: Items, picked: Items, rest: Items, fewest: int) -> bool:
    assert stage.accepts is not None
    taken = len(picked)
    more = selections(rest, max(taken, fewest) - taken, stage.most(bound) - taken)
    while more.go_on():
        pay(SUBSET_WORK + len(more.places))
        top = table.top
        if stage.accepts(appended(bound, selected(picked, rest, more.places))):
            return True
        release(top)
    return False
