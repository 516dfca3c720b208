"""Who can see what, right now. Every view, event and move text asks here."""

from tablerules.engine.table import Table
from tablerules.model.rules import BACK, NO_FACE
from tablerules.model.types import FACE, PLAYER, TEAM, CardType, SeenBy, Type, Variable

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


def number_in_view(table: Table, viewer: int, card: int) -> int:
    """The card's place in its zone, from 1. An unordered one shows its hidden cards last."""
    zone = table.where[card]
    cards = list(table.zones[zone])
    if not table.rules.zones[zone].kind.ordered:
        cards.sort(key=lambda other: not sees(table, viewer, other))
    return cards.index(card) + 1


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
        return owns(table, viewer, variable.per, owner)
    return variable.seen_by is _EVERYONE
