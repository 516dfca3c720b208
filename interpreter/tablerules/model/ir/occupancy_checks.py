"""The operations that check where a card is laid on a board with an `Occupancy`."""

from collections.abc import Mapping, Sequence

from tablerules.diagnostics.catalogue import ZONE_REFUSES
from tablerules.diagnostics.wording import counted
from tablerules.model.faults import Fault
from tablerules.model.ir import terms as ir
from tablerules.model.ir.operations import Operation
from tablerules.model.ir.terms import Term
from tablerules.model.rules import Rules
from tablerules.model.types import NUMBER, ListOf, ZoneKind, item_of

Items = tuple[int, ...]
NO_BOARD = -1


def no_room(kind: ZoneKind) -> Fault:
    return Fault(ZONE_REFUSES, f'"{kind.name}" has room for {counted(kind.capacity or 0, "card")}')


def within_capacity(rules: Rules, zone: int, cards: Items) -> Items:
    kind = rules.zones[zone].kind
    if kind.capacity is not None and len(cards) > kind.capacity:
        raise no_room(kind)
    return cards


def _footprint(_: Rules, boards: Sequence[int], places: Items) -> Items:
    """`boards` has for each zone a number that only the places of one board share."""
    if not places:
        raise Fault(ZONE_REFUSES, "a piece needs a place to lie on, but this list is empty")
    if len(set(places)) < len(places):
        raise Fault(ZONE_REFUSES, "a piece cannot lie on one place twice")
    board = boards[places[0]]
    if board == NO_BOARD or any(boards[place] != board for place in places):
        raise Fault(ZONE_REFUSES, "the places under one piece must all be on one board")
    return places


# By the `usage` of their `Apply` nodes. Each gives its last argument, or fails.
CHECKS: Mapping[str, Operation] = {
    "within capacity": Operation(within_capacity, size=lambda sizes: sizes[1]),
    "footprint": Operation(_footprint, size=lambda sizes: sizes[1]),
}


def checked(usage: str, about: Term, items: Term) -> Term:
    return ir.Apply(items.type, items.span, usage, CHECKS[usage], (about, items))


def first_of_footprint(boards: Items, places: Term) -> Term:
    """Builds the zone of a `move` to several places. Most of the rules need only the first."""
    span = places.span
    footprint = checked("footprint", ir.Constant(ListOf(NUMBER), span, boards), places)
    return ir.Nth(item_of(places.type), span, footprint, ir.Constant(NUMBER, span, 1))


def footprint_of(zone: Term) -> Term | None:
    """Gives all places of a `move` with this zone, if it has several."""
    match zone:
        case ir.Nth(items=ir.Apply(usage="footprint")):
            return zone.items
    return None
