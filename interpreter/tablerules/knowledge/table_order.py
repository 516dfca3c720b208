"""Goes through cards in an order that depends only on where they lie."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from tablerules.engine.seen_values import zone_name
from tablerules.engine.table import Table
from tablerules.model.types import CardType


def table_order(table: Table, keys: Sequence[Any]) -> Iterator[int]:
    """Yield every card, zone by zone. `keys` gives the order within an unordered zone."""
    for index, zone in enumerate(table.rules.zones):
        if not isinstance(zone.kind.per, CardType):
            yield from _zone_order(table, index, keys)


def with_loads(table: Table, cards: Iterable[int]) -> Iterator[int]:
    """The cards, each followed by those that lie on it."""
    return _each_with_load(table, cards, table.kinds)


def carries(table: Table, card: int) -> bool:
    """Says whether any card lies on this one."""
    return bool(table.rules.kinds[table.kinds[card]].type.zones) and any(_load(table, card))


def by_zone(table: Table, cards: Iterable[int]) -> dict[int, list[int]]:
    """Group cards by zone, in each zone's order, as that of the list may be a secret."""
    wanted = set(cards)
    if len(wanted) == 1:
        return {table.where[card]: [card] for card in wanted}
    zones = sorted({table.where[card] for card in wanted}, key=lambda z: zone_name(table, z))
    return {zone: [card for card in table.zones[zone] if card in wanted] for zone in zones}


def _zone_order(table: Table, zone: int, keys: Sequence[Any]) -> Iterator[int]:
    cards: Iterable[int] = table.zones[zone]
    if not table.rules.zones[zone].kind.ordered:
        cards = sorted(cards, key=lambda card: (keys[card], _load(table, card)))
    return _each_with_load(table, cards, keys)


def _load(table: Table, card: int) -> list[int]:
    """Count the cards that lie on this one, which tell it from its neighbours for all to see."""
    kinds = table.rules.kinds[table.kinds[card]].type.zones
    return [len(table.zones[zone]) for kind in kinds for zone in kind.zones_of(card)]


def _each_with_load(table: Table, cards: Iterable[int], keys: Sequence[Any]) -> Iterator[int]:
    for card in cards:
        yield card
        for kind in table.rules.kinds[table.kinds[card]].type.zones:
            for zone in kind.zones_of(card):
                if table.zones[zone]:
                    yield from _zone_order(table, zone, keys)
