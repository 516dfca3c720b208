"""Makes and compares lists and maps."""

from tablerules.diagnostics.limits import LIST_ITEMS
from tablerules.fast.runtime.base import (
    FAULT,
    HEAP_END,
    NO_ROOM,
    NONE,
    Items,
    pay,
    stop,
    work,
)
from tablerules.fast.runtime.rules import ListShape
from tablerules.fast.runtime.table import table
from tablerules.fast.subset import (
    Record,
    address_of,
    fill_bytes,
    inline,
    select,
    shift_left,
    shift_right,
    size_of,
    specialised,
    unsigned_less,
    wrapping_add,
    wrapping_mul,
)

_FEW = 12  # So many items are quicker to compare one by one than to hash.
_SCATTER = 0x2545F4914F6CDD1D


@inline
def new_list(count: int) -> Items:
    """Makes a list of whatever lay there. It lasts until the next move, or the next `save`."""
    address = table.top
    end = address + 8 * count
    if end > HEAP_END:
        stop(NO_ROOM)
    table.top = end
    return Items.at(address, count)


@inline
def release(top: int) -> None:
    """Drops the lists that were made since the heap's top was there."""
    table.top = max(top, work.pinned)


def zeros(count: int) -> Items:
    made = new_list(count)
    if count > 2 * _FEW:
        fill_bytes(address_of(made), 0, 8 * count)
    else:  # That call would take longer.
        for place in range(count):
            made[place] = 0
    return made


@inline
def copy_items(target: Items, source: Items) -> None:
    for place, item in enumerate(source):
        target[place] = item


def grown(items: Items) -> Items:
    """Copies a full list that is being built to one with more room."""
    if len(items) >= LIST_ITEMS:
        stop(FAULT)
    more = new_list(min(4 * len(items), LIST_ITEMS))
    copy_items(more, items)
    return more


@inline
def appended(items: Items, item: int) -> Items:
    longer = new_list(len(items) + 1)
    copy_items(longer, items)
    longer[len(items)] = item
    return longer


@inline
def pair(first: int, second: int) -> Items:
    made = new_list(2)
    made[0] = first
    made[1] = second
    return made


@inline
def spend(count: int) -> None:
    """Pays for a list that is about to be made."""
    if count > LIST_ITEMS:
        stop(FAULT)
    pay(count)


@inline
def part_shape(shape: ListShape, place: int) -> ListShape | None:
    found = shape.parts[min(place, len(shape.parts) - 1)]
    return ListShape(found) if found else None


@specialised
def snapshot(value: int, shape: ListShape | None) -> int:
    """Returns a copy that no move of cards changes."""
    if shape is None or value == NONE:
        return value
    items = Items(value)
    copy = new_list(len(items))
    if shape.is_flat:
        copy_items(copy, items)
    else:
        for place, item in enumerate(items):
            copy[place] = snapshot(item, part_shape(shape, place))
    return copy


@inline
def equal(one: int, other: int, shape: ListShape | None) -> bool:
    return one == other or (shape is not None and _equal_lists(one, other, shape))


@specialised
def _equal_lists(one: int, other: int, shape: ListShape) -> bool:
    if one == NONE or other == NONE or len(Items(one)) != len(Items(other)):
        return False
    for place, item in enumerate(Items(one)):
        part = None if shape.is_flat else part_shape(shape, place)
        if not equal(item, Items(other)[place], part) and (
            not shape.is_map or place_of(item, Items(other), part) < 0
        ):
            return False
    return True


@inline
def place_of(wanted: int, items: Items, shape: ListShape | None) -> int:
    """Counts from 0, and gives -1 if it is not there. The shape is the items'."""
    for place, item in enumerate(items):
        if equal(item, wanted, shape):
            return place
    return -1


def precedes(keys: Items, others: Items) -> bool:
    """Compares the keys of a `by` that has several."""
    for place, key in enumerate(keys):
        if key != others[place]:
            return key < others[place]
    return False


@specialised
def _hash(value: int, shape: ListShape | None) -> int:
    if shape is None or value == NONE:
        return wrapping_mul(value, _SCATTER)
    total = 1
    for place, item in enumerate(Items(value)):
        part = _hash(item, part_shape(shape, place))
        total = wrapping_add(total if shape.is_map else wrapping_mul(total, 31), part)
    return wrapping_mul(total ^ shift_right(total, 29), _SCATTER)


@inline
def _are_small(items: Items) -> bool:
    bits = 0
    for item in items:
        bits |= item
    return unsigned_less(bits, 64)


@specialised
def first_places(items: Items, shape: ListShape | None) -> Items:
    """Returns for each item the place of the first one that equals it."""
    firsts = new_list(len(items))
    if shape is None and _are_small(items):
        seen, known = 0, new_list(64)
        for place, item in enumerate(items):
            firsts[place] = known[item] = select(seen >> item & 1 != 0, known[item], place)
            seen |= shift_left(1, item)
        table.top = address_of(known)
        return firsts
    if len(items) <= _FEW:
        for place, item in enumerate(items):
            firsts[place] = place_of(item, items, shape)
        return firsts
    size = 32
    while size < 2 * len(items):
        size *= 2
    known = zeros(size)  # It holds places, counting from 1.
    for place, item in enumerate(items):
        slot = shift_right(_hash(item, shape), 40) & (size - 1)
        while known[slot] and not equal(items[known[slot] - 1], item, shape):
            slot = (slot + 1) & (size - 1)
        known[slot] = known[slot] or place + 1
        firsts[place] = known[slot] - 1
    return firsts


def grouped(items: Items, firsts: Items) -> Items:
    """Returns a list for each group, given for each item the place of its group's first."""
    sizes, ends, members = zeros(len(items)), new_list(len(items)), new_list(len(items))
    for first in firsts:
        sizes[first] += 1
    groups, count, start = new_list(len(items)), 0, 0
    for place, size in enumerate(sizes):
        groups[count], ends[place] = members[start : start + size], start
        count, start = count + (size != 0), start + size
    for place, first in enumerate(firsts):
        members[ends[first]] = items[place]
        ends[first] += 1
    return groups[:count]


@inline
def span(low: int, high: int) -> int:
    """Returns how many numbers a range has, and pays for them."""
    if high < low:
        return 0
    if not unsigned_less(wrapping_add(high, -low), LIST_ITEMS):
        stop(FAULT)
    pay(high - low + 1)
    return high - low + 1


def join(one: Items, other: Items) -> Items:
    spend(len(one) + len(other))
    both = new_list(len(one) + len(other))
    copy_items(both, one)
    copy_items(both[len(one) :], other)
    return both


@specialised
def without(items: Items, unwanted: Items, shape: ListShape | None) -> Items:
    spend(len(items))
    pay(len(items) * len(unwanted) // 8)
    rest, count = new_list(len(items)), 0
    if shape is None and len(unwanted) == 1:
        for item in items:
            rest[count] = item
            count += item != unwanted[0]
    else:
        for item in items:
            rest[count] = item
            count += place_of(item, unwanted, shape) < 0
    return rest[:count]


@inline
def nth(items: Items, place: int) -> int:
    if not unsigned_less(place - 1, len(items)):
        stop(FAULT)
    return items[place - 1]


@inline
def last(items: Items) -> int:
    if not items:
        stop(FAULT)
    return items[len(items) - 1]


@inline
def _place_of_key(entries: Items, key: int, shape: ListShape | None) -> int:
    """Guesses first, as most maps have an entry for each enum value or number, in order."""
    if shape is None and unsigned_less(key, len(entries)) and Items(entries[key])[0] == key:
        return key
    return _search_for_key(entries, key, shape)


def _search_for_key(entries: Items, key: int, shape: ListShape | None) -> int:
    if shape is None and entries:
        guess = wrapping_add(key, wrapping_mul(Items(entries[0])[0], -1))
        if unsigned_less(guess, len(entries)) and Items(entries[guess])[0] == key:
            return guess
    for place, one in enumerate(entries):
        if equal(Items(one)[0], key, shape):
            return place
    return -1


@inline
def entry(entries: Items, key: int, key_shape: ListShape | None) -> int:
    place = _place_of_key(entries, key, key_shape)
    if place < 0:
        stop(FAULT)
    return Items(entries[place])[1]


@specialised
def with_entry(entries: Items, key: int, value: int, key_shape: ListShape | None) -> Items:
    spend(len(entries) + 1)
    place = _place_of_key(entries, key, key_shape)
    changed = appended(entries, pair(key, value))
    if place < 0:
        return changed
    changed[place] = changed[len(entries)]
    return changed[: len(entries)]


class Selections(Record):
    """Goes through the selections from so many items: the smallest first, then by place."""

    places: Items
    among: int
    most: int
    is_begun: bool

    @inline
    def go_on(self) -> bool:
        """Goes to the first selection or the next, and says whether there is one."""
        places, size = self.places, len(self.places)
        last = size - 1
        while self.is_begun and last >= 0 and places[last] == self.among - size + last:
            last -= 1
        if self.is_begun and last >= 0:
            places[last] += 1
            for later in range(last + 1, size):
                places[later] = places[later - 1] + 1
            return True
        size += self.is_begun
        if size > self.most:
            return False
        self.places, self.is_begun = new_list(size), True
        for place in range(size):
            self.places[place] = place
        return True


@inline
def selections(items: Items, fewest: int, most: int) -> Selections:
    made = Selections(address_of(new_list(size_of(Selections) // 8)))
    made.among, made.most, made.is_begun = len(items), min(most, len(items)), False
    made.places = Items.at(0, min(max(0, fewest), len(items) + 1))
    return made


def selected(earlier: Items, items: Items, places: Items) -> Items:
    made = new_list(len(earlier) + len(places))
    copy_items(made, earlier)
    for number, place in enumerate(places):
        made[len(earlier) + number] = items[place]
    return made


def sort_by(keys: Items, items: Items) -> None:
    """Sorts both lists in place. Items with equal keys keep their order."""
    if len(keys) <= 2 * _FEW:
        insertion_sort(keys, items)
        return
    half, top = len(keys) // 2, table.top
    sort_by(keys[:half], items[:half])
    sort_by(keys[half:], items[half:])
    lower_keys, lower_items = new_list(half), new_list(half)
    copy_items(lower_keys, keys[:half])
    copy_items(lower_items, items[:half])
    lower, upper = 0, half
    while lower < half:
        place = lower + upper - half
        if upper < len(keys) and keys[upper] < lower_keys[lower]:
            keys[place], items[place] = keys[upper], items[upper]
            upper += 1
        else:
            keys[place], items[place] = lower_keys[lower], lower_items[lower]
            lower += 1
    table.top = top


def insertion_sort(keys: Items, items: Items) -> None:
    """Does what `sort_by` does, for few items or for those that are nearly in order."""
    for place in range(1, len(keys)):
        key, item = keys[place], items[place]
        while place and keys[place - 1] > key:
            keys[place] = keys[place - 1]
            items[place] = items[place - 1]
            place -= 1
        keys[place] = key
        items[place] = item
