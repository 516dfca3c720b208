"""Counts how often positions have come up, with the same fingerprints as the referee."""

from collections.abc import Callable

from tablerules.engine.repetitions import BRANCHES, SCATTER
from tablerules.fast.runtime.base import NONE, Items
from tablerules.fast.runtime.lists import appended, copy_items, new_list, part_shape
from tablerules.fast.runtime.rules import NOBODY, ListShape, rules
from tablerules.fast.runtime.table import Turns, card_at, record_at, table
from tablerules.fast.runtime.turns import following_seat
from tablerules.fast.subset import (
    address_of,
    copy_bytes,
    inline,
    shift_right,
    size_of,
    wrapping_add,
    wrapping_mul,
)
from tablerules.model.types import FACE


@inline
def _mixed(so_far: int, word: int) -> int:
    product = wrapping_mul(so_far ^ word, SCATTER)
    return shift_right(product ^ shift_right(product, 32), 2)


def _word(value: int, shape: ListShape | None) -> int:
    if shape is None or value == NONE:
        return value
    items, total = Items(value), 0
    found = len(items) + 1
    for place, item in enumerate(items):
        word = item if shape.is_flat else _word(item, part_shape(shape, place))
        found, total = _mixed(_mixed(found, 1), word), wrapping_add(total, word)
    return _mixed(len(items), total) if shape.is_map else found


def _fingerprint(items: Items, shape: ListShape | None) -> int:
    found = len(items) + 1
    for item in items:
        found = _mixed(_mixed(found, 1), item if shape is None else _word(item, shape))
    return found


@inline
def _appearance(token: int, place: int) -> int:
    card = card_at(token)
    return _mixed(_mixed(_mixed(1, place), record_at(card.look)[FACE]), card.kind)


def _times_noted(record: Items, key: int) -> int:
    count = 0
    for noted in Items(Items(record[key % BRANCHES])[key // BRANCHES % BRANCHES]):
        count += noted == key
    return count


@inline
def _with_item(items: Items, place: int, item: int) -> Items:
    changed = new_list(len(items))
    copy_items(changed, items)
    changed[place] = item
    return changed


def _with_noted(record: Items, key: int) -> Items:
    outer, inner = key % BRANCHES, key // BRANCHES % BRANCHES
    branch = Items(record[outer])
    return _with_item(record, outer, _with_item(branch, inner, appended(Items(branch[inner]), key)))


def _next_to_move(otherwise: int) -> int:
    turns = table.turns
    if turns is None:
        return otherwise
    size = size_of(Turns) + 8 * rules.players
    copy = Turns(address_of(new_list(size // 8)))
    copy_bytes(copy, turns, size)
    copy.skips = Items.at(copy + size_of(Turns), rules.players)
    seat = following_seat(copy)
    return otherwise if seat == NOBODY else seat


TWINS: dict[str, Callable[..., int]] = {
    "fingerprint": _fingerprint,
    "appearance": _appearance,
    "times noted": _times_noted,
    "with noted": _with_noted,
    "next to move": _next_to_move,
}
