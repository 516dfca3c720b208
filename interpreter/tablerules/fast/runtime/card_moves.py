"""Moves, turns, swaps and reverses cards."""

from tablerules.fast.runtime.base import FAULT, Items, card_of, index_of, pay, stop
from tablerules.fast.runtime.growing_grids import check_growth
from tablerules.fast.runtime.lists import copy_items, new_list, place_of
from tablerules.fast.runtime.rules import NOBODY, Zone, rules
from tablerules.fast.runtime.table import (
    FACE_DOWN,
    FACE_UP,
    FACED,
    PLAIN,
    card_at,
    kind_of,
    note_change,
    piles,
    record_at,
    table,
    zone_of,
)
from tablerules.fast.runtime.watchers import (
    MOVED,
    REVERSED,
    ROLLED,
    SHOWN,
    SWAPPED,
    TURNED,
    seat_bits,
    tell,
)
from tablerules.fast.subset import address_of, inline, specialised
from tablerules.model.rules import NO_FACE
from tablerules.model.tiles import UPRIGHT
from tablerules.model.types import FACE

_LIFTED = -1  # A card that is on its way has this for its zone.


@inline
def _room_of(cards: Items) -> Items:
    """Returns the word before a zone's cards, which says how many would fit."""
    return Items.at(address_of(cards) - 8, 1)


@inline
def _extended(zone: int, more: int) -> Items:
    """Returns the zone's cards, with so many places more at the top."""
    cards = piles()[zone]
    count = len(cards) + more
    if count > _room_of(cards)[0]:
        cards = _rehoused(cards, count)
    cards = Items.at(address_of(cards), count)
    piles()[zone] = cards
    return cards


def _rehoused(cards: Items, count: int) -> Items:
    home = new_list(2 * count + 3)
    home[0] = len(home) - 1
    copy_items(home[1:], cards)
    return home[1:]


@inline
def _like(zone: int, like: Zone | None) -> Zone:
    return rules.zones[zone] if like is None else like


@specialised
def move_card(token: int, target: int, like: Zone | None, facing: int, face: int) -> None:
    """Moves one card to the top. This commonest move is spared the general one's overhead.

    The target is of the same kind as `like`, where the compiler can tell that.
    """
    card = card_at(token)
    source = card.zone
    cards = piles()[source]
    place = len(cards) - 1
    piles()[source] = cards[:place]
    carried = cards[place]
    while carried != token:  # The cards above it sink.
        place -= 1
        cards[place], carried = carried, cards[place]
    card.came_from, card.zone = source, target
    note_change(source, target)
    if (card.facing - PLAIN) | (facing - PLAIN) | (face - NO_FACE):
        lay(token, facing, face)
    cards = _extended(target, 1)
    place = len(cards) - 1
    if not _like(target, like).ordered:
        while place and card_at(cards[place - 1]).kind > card.kind:
            cards[place] = cards[place - 1]
            place -= 1
    cards[place] = token
    _check(cards[place : place + 1], target, like)
    tell(MOVED, cards[place : place + 1], target)


@inline
def move_cards(
    listed: Items, target: int, facing: int, face: int, to_bottom: bool, how: int
) -> None:
    """Moves the cards, and tells the watchers `how`."""
    move_cards_to(listed, target, None, facing, face, to_bottom, how)


@specialised
def move_cards_to(
    listed: Items, target: int, like: Zone | None, facing: int, face: int, to_bottom: bool, how: int
) -> None:
    if len(listed) < 2 and not (listed and to_bottom):
        if listed:
            move_card(listed[0], target, like, facing, face)
        return
    moved = _lifted(listed)
    for token in moved:
        card = card_at(token)
        card.zone = target
        note_change(card.came_from, target)
        if (card.facing - PLAIN) | (facing - PLAIN) | (face - NO_FACE):
            lay(token, facing, face)
    cards = _extended(target, len(moved))
    if to_bottom:
        for place in range(len(cards) - 1, len(moved) - 1, -1):
            cards[place] = cards[place - len(moved)]
    copy_items(cards if to_bottom else cards[len(cards) - len(moved) :], moved)
    _admit(moved, target, like)
    pay(len(listed))
    tell(how, moved, target)


def _lifted(listed: Items) -> Items:
    """Takes the cards out of wherever they lie. Returns them without repeats."""
    moved, count = new_list(len(listed)), 0
    for token in listed:
        card = card_at(token)
        if card.zone != _LIFTED:
            card.came_from, card.zone = card.zone, _LIFTED
            moved[count] = token
            count += 1
    source = card_at(moved[0]).came_from
    cards = piles()[source]
    if len(cards) >= len(listed) and listed == cards[len(cards) - len(listed) :]:
        piles()[source] = cards[: len(cards) - len(listed)]  # It is the very top of that zone.
        return moved
    for token in moved[:count]:
        if card_at(token).zone == _LIFTED:
            _close_gaps(card_at(token).came_from)
    return moved[:count]


@inline
def _close_gaps(zone: int) -> None:
    cards, kept = piles()[zone], 0
    pay(len(cards))
    for token in cards:
        card = card_at(token)
        cards[kept] = token
        kept += card.zone != _LIFTED
        card.zone = zone
    piles()[zone] = cards[:kept]


def lay(token: int, facing: int, face: int) -> None:
    """Puts one of a card's faces in play, or none, and turns it up or down, or neither."""
    card, kind = card_at(token), kind_of(token)
    back = kind.type.back
    if kind.type.is_die and face == NO_FACE:
        face = record_at(card.look)[FACE]
    elif kind.type.has_edges:
        if face == NO_FACE and zone_of(token).on_board:
            face = record_at(card.look)[FACE]
        face = NO_FACE if face == UPRIGHT else face
    elif facing == FACE_DOWN and back != NO_FACE:
        face = back
    elif face != NO_FACE and face == back:
        if facing == FACE_UP:
            face = NO_FACE
        else:
            facing = FACE_DOWN
    card.look = kind.looks[face + 1]
    card.facing = FACED if facing == PLAIN and face != NO_FACE else facing
    if card.facing != PLAIN and not zone_of(token).ordered:
        table.laid_in_hand = True


@specialised
def _admit(arrived: Items, target: int, like: Zone | None) -> None:
    _check(arrived, target, like)
    if not _like(target, like).ordered:
        pay(len(piles()[target]))
        sort_cards(piles()[target])


def sort_cards(cards: Items) -> None:
    for place in range(1, len(cards)):
        token = cards[place]
        kind = card_at(token).kind
        while place and card_at(cards[place - 1]).kind > kind:
            cards[place] = cards[place - 1]
            place -= 1
        cards[place] = token


@inline
def _check(arrived: Items, target: int, like: Zone | None) -> None:
    zone = _like(target, like)
    if not zone.checked:
        return
    if len(piles()[target]) > zone.capacity:
        stop(FAULT)
    if zone.only:
        for token in arrived:
            if not zone.only[card_at(token).kind]:
                stop(FAULT)
    if zone.host != NOBODY or (rules.has_growing_grids and zone.grid is not None):
        _check_place(arrived, rules.zones[target])


def _check_place(arrived: Items, zone: Zone) -> None:
    if rules.has_growing_grids and zone.grid is not None:
        check_growth(zone.grid)
    while zone.host != NOBODY:
        if place_of(zone.host, arrived, None) >= 0:
            stop(FAULT)
        zone = zone_of(zone.host)


def turn_cards(cards: Items, facing: int) -> None:
    for token in cards:
        note_change(card_at(token).zone, 0)
        lay(token, facing, record_at(card_at(token).look)[FACE])
    tell(TURNED, cards, 0)


def show_cards(cards: Items, seats: Items) -> None:
    tell(SHOWN, cards, seat_bits(seats))


def set_sides(sides: Items) -> None:
    dice = new_list(len(sides))
    for place, side in enumerate(sides):
        note_change(card_at(card_of(side)).zone, 0)
        dice[place], facing = card_of(side), card_at(card_of(side)).facing
        lay(card_of(side), PLAIN if facing == FACED else facing, index_of(side))
    tell(TURNED if dice and kind_of(dice[0]).type.has_edges else ROLLED, dice, 0)


def swap_cards(one: int, other: int) -> None:
    first, second = card_at(one), card_at(other)
    here, there = first.zone, second.zone
    if not rules.zones[here].kind or not rules.zones[there].kind:
        stop(FAULT)
    place, other_place = place_of(one, piles()[here], None), place_of(other, piles()[there], None)
    piles()[here][place] = other
    piles()[there][other_place] = one
    first.zone, second.zone, first.came_from, second.came_from = there, here, here, there
    note_change(here, there)
    table.laid_in_hand |= first.facing != PLAIN or second.facing != PLAIN
    both = new_list(2)
    both[0], both[1] = one, other
    _admit(both[:1], there, None)
    _admit(both[1:], here, None)
    tell(SWAPPED, both, 0)


def reverse_zone(zone: int) -> None:
    if rules.zones[zone].ordered:
        cards = piles()[zone]
        for place in range(len(cards) // 2):
            opposite = len(cards) - 1 - place
            cards[place], cards[opposite] = cards[opposite], cards[place]
        note_change(zone, 0)
        tell(REVERSED, cards, zone)
