"""Holds the operations that generated code calls, as they can fail or are long."""

from collections.abc import Iterator
from itertools import combinations, product
from typing import Any

from tablerules.diagnostics.catalogue import DIVISION_BY_ZERO, OUT_OF_RANGE, RUNAWAY
from tablerules.diagnostics.limits import CALL_DEPTH, LIST_ITEMS
from tablerules.diagnostics.wording import counted
from tablerules.engine.table import Table
from tablerules.model.faults import Fault, overworked
from tablerules.model.ir.terms import SUBSET_WORK
from tablerules.model.types import ZoneKind

Items = tuple[Any, ...]
FREE_ITEMS = 16  # A list this short takes less time to make than to pay for.
_COUNTING = tuple(range(1, FREE_ITEMS + 1))


def too_large() -> Fault:
    return Fault(OUT_OF_RANGE, "this number is too large for 64 bits")


def by_zero() -> Fault:
    return Fault(DIVISION_BY_ZERO, "this divides by 0")


def no_key(key: int) -> Fault:
    return Fault(OUT_OF_RANGE, f"there is no zone with the key {key}")


def too_deep(what: str = "procedures") -> Fault:
    return Fault(RUNAWAY, f"{what} call each other more than {CALL_DEPTH} deep")


def too_long() -> Fault:
    return Fault(RUNAWAY, f"this list has more than {LIST_ITEMS:,} items")


def spend(table: Table, size: int) -> None:
    if size > LIST_ITEMS:
        raise too_long()
    table.fuel -= size
    if table.fuel < 0:
        raise overworked()


def numbers(table: Table, low: int, high: int) -> Items:
    if low == 1 and 0 <= high <= FREE_ITEMS:
        return _COUNTING[:high]
    if high - low > FREE_ITEMS:
        spend(table, high - low + 1)
    return (*range(low, high + 1),)


def without(table: Table, items: Items, unwanted: Items) -> Items:
    if len(items) > FREE_ITEMS:
        spend(table, len(items))
    elif items == unwanted:
        return ()
    if len(unwanted) == 1:
        rest, [one] = [*items], unwanted
        if one in rest:
            rest.remove(one)
        if one not in rest:
            return tuple(rest)
    table.fuel -= len(items) * len(unwanted) // 8
    return tuple([item for item in items if item not in unwanted])


def subsets(table: Table, items: Items, fewest: int, most: int) -> Iterator[Items]:
    for size in range(max(0, fewest), min(most, len(items)) + 1):
        for subset in combinations(items, size):
            table.fuel -= SUBSET_WORK + size
            if table.fuel < 0:
                raise overworked()
            yield subset


class ZoneLists(dict[int, Items]):
    """Keeps each list of so many keyed zones, by the first of them."""

    def __init__(self, size: int) -> None:
        self.size = size

    def __missing__(self, first: int) -> Items:
        if self.size > LIST_ITEMS:
            raise too_long()
        zones = self[first] = tuple(range(first, first + self.size))
        return zones


def nth(items: Items, place: int) -> Any:
    if not 1 <= place <= len(items):
        raise Fault(OUT_OF_RANGE, f"there is no item {place} among {counted(len(items), 'item')}")
    return items[place - 1]


def entry(entries: dict[Any, Any], key: Any) -> Any:
    if key not in entries:
        raise Fault(OUT_OF_RANGE, "the map has no entry for this key")
    return entries[key]


def with_entry(table: Table, entries: dict[Any, Any], key: Any, value: Any) -> dict[Any, Any]:
    spend(table, len(entries) + 1)
    return {**entries, key: value}


def faces(table: Table, card: int) -> Items:
    return (*product((card,), table.rules.kinds[table.kinds[card]].faces),)


def crosses(table: Table, inside: int, outside: int, kind: ZoneKind) -> bool:
    return inside != outside and table.rules.zones[inside].kind is kind
