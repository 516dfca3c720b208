"""Copies whole states, and keeps them small by dropping the lists that nothing refers to."""

from tablerules.fast.runtime.base import (
    FIXED,
    NO_ROOM,
    NONE,
    NOTHING,
    SPARE,
    TABLE,
    Items,
    stop,
    work,
)
from tablerules.fast.runtime.lists import copy_items, part_shape
from tablerules.fast.runtime.rules import DONE, ListShape, Procedure, Slots, rules
from tablerules.fast.runtime.table import (
    CALLER,
    PROCEDURE,
    asked,
    draft_of,
    garbage_allowed,
    note_change,
    piles,
    table,
    values,
)
from tablerules.fast.subset import Array, Record, address_of, copy_bytes, inline, size_of


class Saved(Record):
    """Heads a state that is put aside. Its bytes follow."""

    start: int
    size: int


def size_to_save() -> int:
    """Returns how many bytes `save` will take, if it comes next."""
    collect_garbage()
    return size_of(Saved) + table.top - address_of(table.frame)


def save(address: int) -> Saved:
    saved = Saved(address)
    saved.start = address_of(table.frame)
    saved.size = table.top - saved.start
    copy_bytes(address + size_of(Saved), saved.start, saved.size)
    return saved


def restore(saved: Saved) -> None:
    copy_bytes(saved.start, saved + size_of(Saved), saved.size)
    _forget()


def restore_fresh() -> None:
    copy_bytes(TABLE, address_of(rules.fresh), len(rules.fresh))
    _forget()


@inline
def _forget() -> None:
    work.epoch += 1
    work.pinned = 0


@inline
def collect_if_due() -> None:
    if table.top > table.collect_at:
        collect_garbage()


def collect_garbage() -> None:
    """Copies what is alive to spare memory and back. Lists that only a caller holds are lost."""
    table.top = rules.heap
    for zone, cards in enumerate(piles()):
        if cards:
            home = _spare(len(cards) + 4)
            home[0] = len(home) - 1
            copy_items(home[1:], cards)
            piles()[zone] = _settled(home[1 : len(cards) + 1])
        else:
            piles()[zone] = NOTHING
    _keep_all(values(), rules.lists)
    frame = table.frame
    while frame:
        _keep_all(frame, Procedure(frame[PROCEDURE]).lists)
        frame = Items(frame[CALLER])
    for seat in asked():
        _keep_draft(seat)
    size = table.top - rules.heap
    copy_bytes(rules.heap, SPARE, size)
    table.collect_at = table.top + size + garbage_allowed()
    work.pinned = 0
    note_change(0, 0)  # Cached lists are gone.


def _keep_draft(seat: int) -> None:
    draft = draft_of(seat)
    if draft.action is not None:
        draft.bound = Items(_kept(draft.bound, draft.action.bound_shape))
    elif draft.picked:
        stage = draft.groups[0].stage
        shape = (stage.partner if stage.picks == DONE else stage).items_shape
        draft.picked = Items(_kept(draft.picked, shape))
    for group in draft.groups:
        group.bound = Items(_kept(group.bound, group.stage.action.bound_shape))
        group.items = Items(_kept(group.items, group.stage.items_shape))


def _keep_all(words: Items, lists: Array[Slots]) -> None:
    for slots in lists:
        for place in range(slots.first, slots.first + slots.count):
            words[place] = _kept(words[place], slots.shape)


@inline
def _spare(count: int) -> Items:
    address = SPARE + table.top - rules.heap
    if address + 8 * count > FIXED:
        stop(NO_ROOM)
    table.top += 8 * count
    return Items.at(address, count)


@inline
def _settled(items: Items) -> Items:
    """Returns where a list in spare memory will be."""
    return Items(items - (SPARE - rules.heap))


def _kept(value: int, shape: ListShape | None) -> int:
    if shape is None or value == NONE or address_of(value) >= FIXED:
        return value
    items = Items(value)
    copy = _spare(len(items))
    for place, item in enumerate(items):
        copy[place] = item if shape.is_flat else _kept(item, part_shape(shape, place))
    return _settled(copy)
