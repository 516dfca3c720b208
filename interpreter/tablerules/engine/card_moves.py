"""What hands do to cards: move, turn, swap and reverse them."""

from bisect import insort
from itertools import filterfalse

from tablerules.diagnostics.catalogue import ZONE_REFUSES
from tablerules.engine import log
from tablerules.engine.table import Table
from tablerules.model.faults import Fault, overworked
from tablerules.model.growing_grids import check_growth
from tablerules.model.ir.occupancy_checks import no_room
from tablerules.model.rules import BACK, NO_FACE, ON_TOP, Landing
from tablerules.model.tiles import UPRIGHT
from tablerules.model.types import FACE

_FEW = 4  # cards that are quicker to take out of their zone one by one


def move_card(table: Table, card: int, target: int, landing: Landing = ON_TOP) -> None:
    """Move one card onto a zone. It is the commonest move, so it has a quick way of its own."""
    zones, where = table.zones, table.where
    source = where[card]
    if zones[source][-1] == card:
        zones[source] = zones[source][:-1]
    else:
        cards = [*zones[source]]
        cards.remove(card)
        zones[source] = tuple(cards)
    where[card] = target
    if table.known:
        table.known = {}
    if landing is not ON_TOP or card in table.turned:
        lay(table, card, landing.face_up, landing.face)
    moved = (card,)
    zone = table.rules.zones[target]
    if zone.kind.ordered:
        zones[target] += moved
    else:
        cards = [*zones[target]]
        insort(cards, card, key=table.kinds.__getitem__)
        zones[target] = tuple(cards)
    if zone.checked:
        check(table, moved, target)
    table.log.append((log.MOVE, moved, target, landing))


def move_cards(table: Table, cards: tuple[int, ...], target: int, landing: Landing) -> None:
    count = len(cards)
    if count < 2:
        if not count:
            return
        if not landing.bottom:
            move_card(table, cards[0], target, landing)
            return
    zones, where = table.zones, table.where
    source = where[cards[0]]
    if zones[source][-count:] == cards:
        zones[source] = zones[source][:-count]
    elif zones[source][:count] == cards:
        zones[source] = zones[source][count:]
    elif zones[source] == cards[::-1]:
        zones[source] = ()
    else:
        cards = _take_out(table, cards)
    bottom, face_up, face, _ = landing
    zones[target] = cards + zones[target] if bottom else zones[target] + cards
    for card in cards:
        where[card] = target
    if table.known:
        table.known = {}
    turned = table.turned
    if face_up is not None or face != NO_FACE or (turned and not turned.keys().isdisjoint(cards)):
        for card in cards:
            lay(table, card, face_up, face)
    if not table.rules.zones[target].plain:
        admit(table, cards, target)
    table.log.append((log.MOVE, cards, target, landing))
    table.fuel -= count
    if table.fuel < 0:
        raise overworked()


def move_all(table: Table, source: int, target: int) -> None:
    """Move all of a zone's cards onto another."""
    zones, where = table.zones, table.where
    cards = zones[source]
    if table.turned or len(cards) < 2:
        move_cards(table, cards, target, ON_TOP)
        return
    zones[source] = ()
    zones[target] += cards
    for card in cards:
        where[card] = target
    if table.known:
        table.known = {}
    if not table.rules.zones[target].plain:
        admit(table, cards, target)
    table.log.append((log.MOVE, cards, target, ON_TOP))
    table.fuel -= len(cards)
    if table.fuel < 0:
        raise overworked()


def _take_out(table: Table, cards: tuple[int, ...]) -> tuple[int, ...]:
    """Take the cards out of wherever they lie, and return them without repeats."""
    zones, where = table.zones, table.where
    if len(cards) <= _FEW:
        rest = [*zones[where[cards[0]]]]
        for card in cards:
            if card not in rest:
                break
            rest.remove(card)
        else:
            zones[where[card]] = tuple(rest)
            return cards
    leaving = dict.fromkeys(cards)
    for source in {*map(where.__getitem__, cards)}:
        table.fuel -= len(zones[source])
        zones[source] = tuple(filterfalse(leaving.__contains__, zones[source]))
    return tuple(leaving)


def lay(table: Table, card: int, face_up: bool | None, face: int) -> None:
    """Put one of a card's faces in play, or none, and turn it up or down, or neither."""
    kind = table.rules.kinds[table.kinds[card]]
    faces = kind.type.faces
    if kind.type.is_die and face == NO_FACE:
        face = table.cards[card][FACE]
    elif kind.type.edges:
        zone = table.rules.zones[table.where[card]].kind
        if face == NO_FACE and (zone.store_of or zone).board:
            face = table.cards[card][FACE]
        face = NO_FACE if face == UPRIGHT else face
    elif face_up is False and BACK in faces:
        face = faces.index(BACK)
    elif face != NO_FACE and faces[face] == BACK:
        face_up, face = (True, NO_FACE) if face_up else (False, face)
    table.cards[card] = kind.looks[face].record
    if face_up is None and face == NO_FACE:
        table.turned.pop(card, None)
    else:
        table.turned[card] = face_up
        if not table.rules.zones[table.where[card]].kind.ordered:
            table.turned_in_hand = True


def admit(table: Table, cards: tuple[int, ...], target: int) -> None:
    """Check that the cards that have just arrived may be there, and sort an unordered zone."""
    zone = table.rules.zones[target]
    if zone.checked:
        check(table, cards, target)
    if not zone.kind.ordered:
        sort_zone(table, target)


def check(table: Table, cards: tuple[int, ...], target: int) -> None:
    zone = table.rules.zones[target]
    kind = zone.kind
    if kind.capacity is not None and len(table.zones[target]) > kind.capacity:
        raise no_room(kind)
    if kind.only is not None:
        for card in cards:
            if table.kinds[card] not in kind.only:
                name = (kind.store_of or kind).name
                raise Fault(ZONE_REFUSES, f'the `only` of "{name}" keeps this card out')
    if kind.board and kind.board.growth:
        check_growth(table, kind, zone.owner)
    while zone.host is not None:
        if zone.host in cards:
            raise Fault(ZONE_REFUSES, f'a card cannot lie in its own "{kind.name}"')
        zone = table.rules.zones[table.where[zone.host]]


def sort_zone(table: Table, zone: int) -> None:
    cards = [*table.zones[zone]]
    cards.sort(key=table.kinds.__getitem__)
    table.zones[zone] = tuple(cards)
    table.fuel -= len(cards)


def turn_cards(table: Table, cards: tuple[int, ...], face_up: bool) -> None:
    table.known = {}
    for card in cards:
        lay(table, card, face_up, table.cards[card][FACE])
    table.log.append((log.TURN, cards, face_up))


def set_sides(table: Table, sides: tuple[tuple[int, int], ...]) -> None:
    table.known = {}
    for die, face in sides:
        lay(table, die, table.turned.get(die), face)
    if sides:
        table.log.append((log.ROLL, sides))


def swap_cards(table: Table, one: int, other: int) -> None:
    zones, where = table.zones, table.where
    here, there = where[one], where[other]
    if not all(table.rules.zones[zone].kind.in_play for zone in (here, there)):
        raise Fault(ZONE_REFUSES, "a card that is out of play has no place to swap")
    exchange = {one: other, other: one}
    for zone in {here, there}:
        zones[zone] = tuple([exchange.get(card, card) for card in zones[zone]])
    where[one], where[other], table.known = there, here, {}
    table.turned_in_hand |= one in table.turned or other in table.turned
    admit(table, (one,), there)
    admit(table, (other,), here)
    table.log.append((log.SWAP, one, other))


def reverse_zone(table: Table, zone: int) -> None:
    if table.rules.zones[zone].kind.ordered:
        table.zones[zone], table.known = table.zones[zone][::-1], {}
        table.log.append((log.REVERSE, zone))
