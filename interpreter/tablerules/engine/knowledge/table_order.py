"""Goes through cards in an order that depends only on where they lie."""

from collections.abc import Iterable, Iterator, Sequence

from tablerules.engine.table import Table
from tablerules.model.types import CardType


def table_order(table: Table, keys: Sequence[int]) -> Iterator[int]:
    """Every card, zone by zone. `keys` gives the order within an unordered zone."""
    for index, zone in enumerate(table.rules.zones):
        if not isinstance(zone.kind.per, CardType):
            yield from _zone_order(table, index, keys)


def with_loads(table: Table, cards: Iterable[int]) -> Iterator[int]:
    """The cards, each followed by those that lie on it."""
    return _each_with_load(table, cards, table.kinds)


def _zone_order(table: Table, zone: int, keys: Sequence[int]) -> Iterator[int]:
    cards: Iterable[int] = table.zones[zone]
    if not table.rules.zones[zone].kind.ordered:
        cards = sorted(cards, key=lambda card: (keys[card], _load(table, card)))
    return _each_with_load(table, cards, keys)


def _load(table: Table, card: int) -> list[int]:
    """Cards that lie on a hidden one tell it from its neighbours, for all to see."""
    kinds = table.rules.kinds[table.kinds[card]].type.zones
    return [len(table.zones[zone]) for kind in kinds for zone in kind.zones_of(card)]


def _each_with_load(table: Table, cards: Iterable[int], keys: Sequence[int]) -> Iterator[int]:
    for card in cards:
        yield card
        for kind in table.rules.kinds[table.kinds[card]].type.zones:
            for zone in kind.zones_of(card):
                if table.zones[zone]:
                    yield from _zone_order(table, zone, keys)
