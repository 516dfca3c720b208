"""Checks a `move` that lays one card over a list of places."""

from tablerules.diagnostics.catalogue import WRONG_TYPE
from tablerules.language.context import Scope
from tablerules.language.expressions.conversions import a, all_present
from tablerules.model.ir.occupancy_checks import NO_BOARD, first_of_footprint
from tablerules.model.ir.terms import Term
from tablerules.model.types import (
    MISTAKE,
    CardType,
    FaceOf,
    SeenBy,
    Type,
    ZoneOf,
    certain,
    item_of,
)


def lists_places(type_: Type) -> bool:
    return isinstance(certain(item_of(type_)), ZoneOf)


def check_footprint(scope: Scope, moved: Term, places: Term) -> Term:
    """Gives the first of the places, as a term from which a pass can tell all of them."""
    rules, places = scope.context.rules, all_present(places)
    place = item_of(places.type)
    assert isinstance(place, ZoneOf)
    if not isinstance(moved.type, CardType | FaceOf) and moved.type is not MISTAKE:
        message = f"only one card can lie on several places, but this is {a(moved.type)}"
        return scope.report(WRONG_TYPE, moved.span, message, "to deal cards out, use `for`")
    boards = [
        kind
        for kind in rules.zone_kinds.values()
        if kind.holds is place.card and kind.board and not isinstance(kind.per, CardType)
        if kind.seen_by is not SeenBy.TOP_ONLY
    ]
    if not boards and all(kind.key is not MISTAKE for kind in rules.zone_kinds.values()):
        message = f"no board lets {a(place.card)} lie on several places"
        hint = "that needs a zone with a `board`, which is neither `top only` nor on a card"
        return scope.report(WRONG_TYPE, places.span, message, hint)
    for kind in boards:
        kind.is_spanned = True
    numbers = tuple(
        zone.kind.zones_of(zone.owner).start if zone.kind in boards else NO_BOARD
        for zone in rules.zones
    )
    return first_of_footprint(numbers, places)
