"""Says where cards lie, also on the boards for which an `Occupancy` keeps track of that."""

from collections.abc import Sequence

from tablerules.engine.table import Table
from tablerules.model.boards import Places
from tablerules.model.ir.occupancy_checks import within_capacity
from tablerules.model.rules import Rules
from tablerules.model.types import Occupancy


def occupancy_of(table: Table, card: int) -> Occupancy | None:
    return table.rules.kinds[table.kinds[card]].type.occupancy


def cards_on(table: Table, zone: int) -> tuple[int, ...]:
    """Lists the zone's cards as the rules do, bottom first."""
    occupancy = table.rules.zones[zone].kind.holds.occupancy
    if occupancy is None or zone not in occupancy.homes:
        return table.zones[zone]
    cards: tuple[int, ...] = table.values[occupancy.cards.slot(zone)]
    return cards


def is_laid(table: Table, card: int) -> bool:
    """Says whether an `Occupancy` has the card's places."""
    occupancy = occupancy_of(table, card)
    return bool(occupancy and table.values[occupancy.places.slot(card)])


def places_of(table: Table, card: int) -> Places:
    """Lists the zones on which the card lies. Mostly that is just one."""
    occupancy = occupancy_of(table, card)
    return (occupancy and table.values[occupancy.places.slot(card)]) or (table.where[card],)


def home_of(rules: Rules, zone: int) -> int:
    """Gives the zone that holds a card which is laid on this one."""
    occupancy = rules.zones[zone].kind.holds.occupancy
    return occupancy.homes.get(zone, zone) if occupancy else zone


def set_places(table: Table, card: int, places: Sequence[int]) -> None:
    """Lays a card that is in its home on these places, apart from the rules."""
    occupancy, values = occupancy_of(table, card), table.values
    assert occupancy is not None
    for place in values[occupancy.places.slot(card)]:
        slot = occupancy.cards.slot(place)
        values[slot] = tuple([other for other in values[slot] if other != card])
    values[occupancy.places.slot(card)] = tuple(places)
    for place in places:
        values[occupancy.cards.slot(place)] += (card,)


def lay_in_position(table: Table, card: int, places: Places) -> None:
    """Does the same on any zone, and raises a Fault where there is no room."""
    occupancy = occupancy_of(table, card)
    if occupancy and places[0] in occupancy.homes:
        set_places(table, card, places)
        for place in places:
            within_capacity(table.rules, place, cards_on(table, place))
