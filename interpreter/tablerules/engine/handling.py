"""What hands do to cards: move, turn, swap and reverse them."""

from typing import NamedTuple

from tablerules.diagnostics.catalogue.playing import ZONE_REFUSES
from tablerules.diagnostics.wording import counted
from tablerules.engine import log
from tablerules.engine.faults import Fault, overworked
from tablerules.engine.rules import BACK, NO_FACE, OUT_OF_PLAY
from tablerules.engine.table import Table
from tablerules.engine.types import FACE, CardType


class Landing(NamedTuple):
    """How moved cards come to lie."""

    bottom: bool = False
    face_up: bool | None = None
    face: int = NO_FACE
    sorted_unseen: bool = False  # their order may depend on what they are


ON_TOP = Landing()


def move_card(table: Table, card: int, target: int) -> None:
    """The commonest move, without the general one's overhead."""
    zones = table.zones
    source = table.where[card]
    cards = zones[source]
    if cards[-1] == card:
        zones[source] = cards[:-1]
    else:
        place = cards.index(card)
        zones[source] = cards[:place] + cards[place + 1 :]
    moved = (card,)
    zones[target] += moved
    table.where[card] = target
    if card in table.turned:
        lay(table, card, None, NO_FACE)
    if not table.rules.zones[target].plain:
        admit(table, moved, target)
    table.log.append((log.MOVE, moved, target, ON_TOP))


def move_face(table: Table, face: tuple[int, int], target: int, landing: Landing) -> None:
    move_cards(table, face[:1], target, landing._replace(face=face[1]))


def move_cards(table: Table, cards: tuple[int, ...], target: int, landing: Landing) -> None:
    if not cards:
        return
    zones, where = table.zones, table.where
    source = where[cards[0]]
    if zones[source][-len(cards) :] == cards:
        zones[source] = zones[source][: -len(cards)]
    else:
        leaving = dict.fromkeys(cards)
        cards = tuple(leaving)
        for source in {where[card] for card in cards}:
            table.fuel -= len(zones[source])
            zones[source] = tuple([card for card in zones[source] if card not in leaving])
    zones[target] = cards + zones[target] if landing.bottom else zones[target] + cards
    for card in cards:
        where[card] = target
    if table.turned or landing is not ON_TOP:
        for card in cards:
            lay(table, card, landing.face_up, landing.face)
    if not table.rules.zones[target].plain:
        admit(table, cards, target)
    table.log.append((log.MOVE, cards, target, landing))
    table.fuel -= len(cards)
    if table.fuel < 0:
        raise overworked()


def lay(table: Table, card: int, face_up: bool | None, face: int) -> None:
    """Put one of a card's faces in play, or none, and turn it up or down, or neither."""
    kind = table.rules.kinds[table.kinds[card]]
    faces = kind.type.faces
    if face_up is False and BACK in faces:
        face = faces.index(BACK)
    elif face != NO_FACE and faces[face] == BACK:
        face_up, face = (True, NO_FACE) if face_up else (False, face)
    table.cards[card] = kind.looks[face].record
    if face_up is None and face == NO_FACE:
        table.turned.pop(card, None)
    else:
        table.turned[card] = face_up


def admit(table: Table, cards: tuple[int, ...], target: int) -> None:
    """Check that the cards that have just arrived may be there, and sort an unordered zone."""
    zone = table.rules.zones[target]
    kind = zone.kind
    if kind.capacity is not None and len(table.zones[target]) > kind.capacity:
        raise Fault(ZONE_REFUSES, f'"{kind.name}" has room for {counted(kind.capacity, "card")}')
    if kind.only is not None:
        for card in cards:
            if table.kinds[card] not in kind.only:
                raise Fault(ZONE_REFUSES, f'the `only` of "{kind.name}" keeps this card out')
    while isinstance(zone.kind.per, CardType):
        if zone.owner in cards:
            raise Fault(ZONE_REFUSES, f'a card cannot lie in its own "{kind.name}"')
        zone = table.rules.zones[table.where[zone.owner]]
    if not kind.ordered:
        sort_zone(table, target)


def sort_zone(table: Table, zone: int) -> None:
    table.fuel -= len(table.zones[zone])
    table.zones[zone] = tuple(sorted(table.zones[zone], key=table.kinds.__getitem__))


def turn_cards(table: Table, cards: tuple[int, ...], face_up: bool) -> None:
    for card in cards:
        lay(table, card, face_up, table.cards[card][FACE])
    table.log.append((log.TURN, cards, face_up))


def swap_cards(table: Table, one: int, other: int) -> None:
    zones, where = table.zones, table.where
    here, there = where[one], where[other]
    if OUT_OF_PLAY in (here, there):
        raise Fault(ZONE_REFUSES, "a card that is out of play has no place to swap")
    exchange = {one: other, other: one}
    for zone in {here, there}:
        zones[zone] = tuple([exchange.get(card, card) for card in zones[zone]])
    where[one], where[other] = there, here
    admit(table, (one,), there)
    admit(table, (other,), here)
    table.log.append((log.SWAP, one, other))


def reverse_zone(table: Table, zone: int) -> None:
    if table.rules.zones[zone].kind.ordered:
        table.zones[zone] = table.zones[zone][::-1]
        table.log.append((log.REVERSE, zone))
