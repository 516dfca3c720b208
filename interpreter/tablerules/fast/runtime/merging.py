"""Makes one move of items that a player cannot tell apart.

The referee gives such items one text. The move stands where the first of them does, and picks
the last.
"""

from tablerules.diagnostics.limits import MOVES_PER_DECISION
from tablerules.fast.runtime.base import FAULT, NONE, Items, card_of, index_of, stop
from tablerules.fast.runtime.builtins import distinct
from tablerules.fast.runtime.lists import (
    copy_items,
    equal,
    first_places,
    new_list,
    part_shape,
    place_of,
    sort_by,
)
from tablerules.fast.runtime.rules import (
    CARD,
    FACE,
    MIXED,
    NOBODY,
    SET,
    VALUE,
    CardType,
    Stage,
    Zone,
    rules,
)
from tablerules.fast.runtime.sight import HIDDEN, label, looks_into, sees, sees_card_variable
from tablerules.fast.runtime.table import (
    card_at,
    kind_of,
    piles,
    record_at,
    table,
    values,
    zone_of,
)
from tablerules.fast.subset import inline, specialised, unrolled
from tablerules.model.types import LABEL


@inline
def merged(stage: Stage, seat: int, items: Items) -> Items:
    if len(items) > MOVES_PER_DECISION:
        stop(FAULT)
    if stage.picks == CARD:
        if not stage.one_place:
            return _by_name(seat, items, False)
        if stage.zone is None:
            return _cards_of_a_zone(seat, items, zone_of(items[0]), False)
        return _cards_of_a_zone(seat, items, stage.zone, stage.is_in_sight)
    if stage.picks == FACE:
        is_plain = stage.one_place and sees(seat, card_of(items[0]))
        return items if is_plain else _by_name(seat, items, True)
    if stage.picks == SET:
        return _sets(stage, seat, items)
    if stage.picks == MIXED:
        return _by_name(seat, items, False)
    return items if stage.distinct or len(items) == 1 else distinct(items, stage.item_shape)


@inline
def _cards_of_a_zone(seat: int, cards: Items, like: Zone, is_in_sight: bool) -> Items:
    if like.ordered:
        return cards
    if table.laid_in_hand or not (is_in_sight or looks_into(seat, zone_of(cards[0]))):
        return _by_name(seat, cards, False)
    return _without_copies(seat, cards, like.holds) if like.holds.has_copies else cards


@specialised
def _without_copies(seat: int, cards: Items, type_: CardType) -> Items:
    """The cards are sorted, so copies are neighbours."""
    found, last, kind = new_list(len(cards)), -1, -1
    for card in cards:
        earlier, kind = kind, card_at(card).kind
        if (
            (type_.variables or type_.zones)
            and kind == earlier
            and not _carry_the_same(seat, card, found[last], type_)
        ):
            return _by_name(seat, cards, False)
        last += kind != earlier
        found[last] = card
    return found[: last + 1]


def _by_name(seat: int, items: Items, are_faces: bool) -> Items:
    names_cards = not are_faces
    if are_faces:
        for face in items:
            names_cards |= card_of(face) != card_of(items[0])
    found, names, count = new_list(len(items)), new_list(len(items)), 0
    for item in items:
        card = card_of(item) if are_faces else item
        name = _card_name(seat, card) if names_cards else HIDDEN
        place = 0
        while place < count and not (
            names[place] == name and _are_alike(seat, found[place], item, are_faces)
        ):
            place += 1
        found[place], names[place] = item, name
        count += place == count
    return found[:count]


def _sets(stage: Stage, seat: int, sets: Items) -> Items:
    """Keeps the first of all sets whose members would give the same moves one by one."""
    total = 0
    for one in sets:
        total += len(Items(one))
    members, sorted_sets, total = new_list(total), new_list(len(sets)), 0
    for one in sets:
        copy_items(members[total:], Items(one))
        total += len(Items(one))
    assert stage.item_shape is not None
    classes = first_places(members, part_shape(stage.item_shape, 0))
    if stage.members != VALUE:
        _join_classes(seat, members, classes, stage.members == FACE)
    for place, one in enumerate(sets):
        own, classes = classes[: len(Items(one))], classes[len(Items(one)) :]
        sort_by(own, members[: len(own)])
        sorted_sets[place] = own
    found, count = first_places(sorted_sets, rules.flat), 0
    for place, first in enumerate(found):
        found[count] = sets[place]
        count += first == place
    return found[:count]


def _join_classes(seat: int, members: Items, classes: Items, are_faces: bool) -> None:
    """Joins the classes of equal cards. Each class is the place of its first member."""
    by_place = not are_faces and place_of(NONE, members, None) < 0
    known, count = new_list(len(members)), 0
    for place, member in enumerate(members):
        if classes[place] != place:
            classes[place] = classes[classes[place]]
        elif member >= 0:
            card = card_of(member) if are_faces else member
            name = _card_name(seat, card) if by_place else label(seat, card)
            for earlier in known[:count]:
                other = members[earlier]
                if are_faces:
                    is_alike = _face_name(seat, other) == _face_name(seat, member)
                    other = card_of(other)
                else:
                    is_alike = label(seat, other) == name
                    is_alike = is_alike and (not by_place or _lie_alike(other, card))
                if is_alike and (
                    other == card or _carry_the_same(seat, other, card, kind_of(card).type)
                ):
                    classes[place] = earlier
                    break
            known[count] = place
            count += classes[place] == place


def _card_name(seat: int, card: int) -> int:
    if card < 0:  # Among mixed items, this is no card, and is like nothing else.
        return card
    zone = card_at(card).zone
    if not rules.zones[zone].ordered and len(piles()[zone]) > 1 and not sees(seat, card):
        stop(FAULT)  # The choice would be blind.
    return label(seat, card)


def _are_alike(seat: int, one: int, other: int, are_faces: bool) -> bool:
    if are_faces:
        if _face_name(seat, one) != _face_name(seat, other):
            return False
        one, other = card_of(one), card_of(other)
    return one == other or (
        _lie_alike(one, other) and _carry_the_same(seat, one, other, kind_of(one).type)
    )


def _face_name(seat: int, face: int) -> int:
    if not sees(seat, card_of(face)):
        return HIDDEN
    look = kind_of(card_of(face)).looks[index_of(face) + 1]
    return record_at(look)[LABEL] << 16 | index_of(face)


def _lie_alike(one: int, other: int) -> bool:
    """Says whether their places have one name. A zone on a card is named after its place."""
    here, there = zone_of(one), zone_of(other)
    if here != there:
        if here.host == NOBODY or here.kind != there.kind or here.key != there.key:
            return False
        if not _lie_alike(here.host, there.host):
            return False
    return not here.ordered or here.single or _height(one) == _height(other)


def _height(card: int) -> int:
    cards, place = piles()[card_at(card).zone], 0
    while cards[place] != card:
        place += 1
    return place


@specialised
def _carry_the_same(seat: int, one: int, other: int, type_: CardType) -> bool:
    """Says whether the seat sees the same variables on both, and no card lies on either."""
    for number in unrolled(len(type_.variables)):
        variable = type_.variables[number]
        own, others = values()[variable.offset + one], values()[variable.offset + other]
        differs = not equal(own, others, variable.shape)
        if differs and sees_card_variable(seat, variable.seen_by, one):
            return False
    carried = 0
    for number in unrolled(len(type_.zones)):
        zones = type_.zones[number]
        for first in range(zones.offset, zones.offset + zones.count):
            carried |= piles()[first + one * zones.count] | piles()[first + other * zones.count]
    return not Items(carried)
