"""Who can see what, right now. Every view, event and move text asks here."""

from collections.abc import Container, Iterable

from tablerules.engine.occupancy import cards_on, places_of
from tablerules.engine.table import Table
from tablerules.model.rules import BACK, NO_FACE
from tablerules.model.types import FACE, PLAYER, TEAM, CardType, SeenBy, Type, Variable, ZoneOf

# Viewers that are no seat.
SPECTATOR = -1
ALL_SEEING = -2
# Looking up a member of an enum is slow.
_EVERYONE, _OWNER = SeenBy.EVERYONE, SeenBy.OWNER
_NOBODY, _TOP_ONLY = SeenBy.NOBODY, SeenBy.TOP_ONLY


def sees(table: Table, viewer: int, card: int) -> bool:
    if viewer == ALL_SEEING:
        return True
    face_up = table.turned.get(card)
    if face_up is not None:
        return face_up
    index = table.where[card]
    zone = table.rules.zones[index]
    seen_by = zone.kind.seen_by
    if seen_by is _EVERYONE:
        return True
    if seen_by is _TOP_ONLY:
        return table.zones[index][-1] == card
    if seen_by is _NOBODY or viewer == SPECTATOR:
        return False
    if zone.kind.per is PLAYER:
        return (zone.owner == viewer) == (seen_by is _OWNER)
    return owns(table, viewer, zone.kind.per, zone.owner) == (seen_by is _OWNER)


def shows_back(table: Table, card: int) -> bool:
    face = table.cards[card][FACE]
    return bool(face != NO_FACE and table.rules.kinds[table.kinds[card]].type.faces[face] == BACK)


def unseen_cards(table: Table, viewer: int) -> set[int]:
    """Find all cards that the viewer does not see.

    Within a zone only the top and the turned cards differ, so this is quicker than asking about
    each.
    """
    turned, found = table.turned, set[int]()
    for index in set(table.where):
        cards = table.zones[index]
        plain = next((card for card in cards if card not in turned), None)
        if plain is not None and not sees(table, viewer, plain):
            found.update(cards)
            if sees(table, viewer, cards[-1]):
                found.remove(cards[-1])
    found.difference_update(turned)
    return found.union(card for card in turned if not sees(table, viewer, card))


def sees_occupancy(table: Table, viewer: int, index: int) -> bool:
    """Says whether the viewer sees how many cards lie in the zone."""
    zone = table.rules.zones[index]
    if zone.kind.store is None or viewer == ALL_SEEING:
        return True
    if zone.kind.seen_by is _NOBODY or viewer == SPECTATOR:
        return False
    return owns(table, viewer, zone.kind.per, zone.owner) == (zone.kind.seen_by is _OWNER)


def places_in_view(table: Table, viewer: int, card: int, revealed: bool = False) -> tuple[int, ...]:
    """Lists the card's places. Where those are a secret, it is in its board's store."""
    places = places_of(table, card)
    is_seen = revealed or sees_occupancy(table, viewer, places[0]) or sees(table, viewer, card)
    return places if is_seen else (table.where[card],)


def cards_in_view(table: Table, viewer: int, zone: int) -> tuple[int, ...]:
    """Lists the cards, hidden or not, of which the viewer sees that they lie in the zone."""
    cards, kind = cards_on(table, zone), table.rules.zones[zone].kind
    if kind.store is None and kind.store_of is None:
        return cards
    return tuple([card for card in cards if zone in places_in_view(table, viewer, card)])


def pieces_in_view(
    table: Table, viewer: int, cards: Iterable[int], revealed: Container[int] = ()
) -> tuple[tuple[int, tuple[int, ...]], ...]:
    """Lists the kind, or -1, and the places of each card that is seen outside its own zone."""
    found = []
    for card in cards:
        places = places_in_view(table, viewer, card, card in revealed)
        if places != (table.where[card],):
            is_seen = card in revealed or sees(table, viewer, card)
            found.append((table.kinds[card] if is_seen else -1, places))
    return tuple(sorted(found))


def numbers_in_view(table: Table, viewer: int, zone: int) -> dict[int, int]:
    """Each card's place in the zone, from 1. An unordered one shows its hidden cards last."""
    cards = list(cards_in_view(table, viewer, zone))
    if not table.rules.zones[zone].kind.ordered:
        cards.sort(key=lambda other: not sees(table, viewer, other))
    return {card: number for number, card in enumerate(cards, 1)}


def holder(table: Table, per: Type | None, owner: int) -> tuple[Type | None, int]:
    """The player or team that something belongs to, through any cards that it lies on."""
    while isinstance(per, CardType):
        zone = table.rules.zones[table.where[owner]]
        per, owner = zone.kind.per, zone.owner
    return per, owner


def owns(table: Table, seat: int, per: Type | None, owner: int) -> bool:
    per, owner = holder(table, per, owner)
    if per is TEAM:
        return seat >= 0 and table.rules.team_of(seat) == owner
    return per is PLAYER and seat == owner


def sees_variable(table: Table, viewer: int, variable: Variable, owner: int) -> bool:
    if viewer == ALL_SEEING:
        return True
    if isinstance(variable.per, CardType) and not sees(table, viewer, owner):
        return False
    if variable.seen_by is _OWNER:
        if isinstance(variable.per, ZoneOf):
            return sees_occupancy(table, viewer, owner)
        return owns(table, viewer, variable.per, owner)
    return variable.seen_by is _EVERYONE
