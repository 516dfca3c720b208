"""Encodes a value of any type, with seats and teams counted from the one that is to move."""

from tablerules.bots.compiled import feature_schema as o
from tablerules.bots.compiled.feature_schema import Attribute, Encoding
from tablerules.bots.compiled.features import keys
from tablerules.bots.compiled.network import hashed
from tablerules.bots.compiled.workspace import (
    add_feature,
    add_flag,
    add_number,
    look_of,
    look_with,
    workspace,
)
from tablerules.fast.runtime.base import NONE, Items, card_of, index_of
from tablerules.fast.runtime.rules import NOBODY, Zone, rules
from tablerules.fast.runtime.sight import (
    holding_zone,
    looks_into,
    sees,
    sees_card_variable,
    spots,
    team_of,
)
from tablerules.fast.runtime.table import piles, values
from tablerules.fast.subset import Array, inline

SHARED = -1  # in place of an owner
# How much is told of a value. A variable does not show which hidden card it holds, so there it is
# no help to remember that card: it is encoded only `AS_SEEN`.
AS_SEEN, BRIEFLY, IN_FULL = range(3)
_LONGEST_LIST = 12  # of which the items are read


@inline
def seats_away(seat: int) -> int:
    away = seat - workspace.seat
    return away + rules.players if away < 0 else away


@inline
def teams_away(team: int) -> int:
    return (team - team_of(workspace.seat)) % max(1, rules.teams)


@inline
def away_of(per: int, owner: int) -> int:
    """Gives a variable's owner, counted from the seat or from its team."""
    return seats_away(owner) if per == o.PER_SEAT else teams_away(owner) if per else SHARED


@inline
def owner_of(zone: Zone) -> int:
    """Gives the zone's owner, counted from the seat or from its team."""
    holder = holding_zone(zone)
    if holder.seat != NOBODY:
        return seats_away(holder.seat)
    return SHARED if holder.team == NOBODY else teams_away(holder.team)


@inline
def add_flags(key: int, details: Items) -> None:
    for one in details:
        add_flag(key, one)


def _add_attributes(key: int, attributes: Array[Attribute]) -> None:
    for attribute in attributes:
        add_feature(hashed(key, attribute.key), attribute.weight)


@inline
def _is_known(card: int, detail: int) -> bool:
    return sees(workspace.seat, card) if detail == AS_SEEN else spots(workspace.seat, card)


def encode_card(key: int, card: int, detail: int) -> None:
    look = look_of(card)
    if not _is_known(card, detail):
        add_flag(key, look.label if look.is_back else keys.HIDDEN)
    elif detail == IN_FULL:
        _add_attributes(key, look.attributes)
        for variable in look.variables:
            if sees_card_variable(workspace.seat, variable.seen_by, card):
                value = values()[variable.first + card]
                if variable.encoding.what < o.CARD:  # or cards that name each other would not end
                    encode_value(hashed(key, variable.key), variable.encoding, value, AS_SEEN)
    else:
        add_flags(key, look.names)


def encode_value(key: int, encoding: Encoding, value: int, detail: int) -> None:
    what = encoding.what
    if value == NONE:
        add_flag(key, keys.NO_VALUE)
    elif what == o.MIXED:
        sort = o.sort_of(encoding, value)
        add_flag(key, sort.key)
        encode_value(hashed(key, sort.key), sort.encoding, o.plain_value(sort, value), detail)
    elif what == o.NUMBER:
        add_number(key, value)
    elif what == o.ENUM:
        add_flag(key, encoding.values[value].key)
        if detail == IN_FULL:
            _add_attributes(key, encoding.values[value].attributes)
    elif what == o.PLAYER:
        add_flag(key, seats_away(value))
    elif what == o.TEAM:
        add_flag(key, teams_away(value))
    elif what == o.CARD:
        encode_card(key, value, detail)
    elif what == o.FACE and _is_known(card_of(value), detail):
        _add_attributes(key, look_with(card_of(value), index_of(value)).attributes)
    elif what == o.ZONE:
        _encode_zone_value(key, value, detail == IN_FULL)
    elif what == o.LIST:
        add_flag(hashed(key, keys.COUNT), min(len(Items(value)), _LONGEST_LIST))
        # The first few of many hidden cards would tell of their order.
        if len(Items(value)) <= _LONGEST_LIST or encoding.part.what < o.CARD:
            each = detail if len(Items(value)) < 3 else min(detail, BRIEFLY)
            for item in Items(value)[: min(len(Items(value)), 4 * _LONGEST_LIST)]:
                encode_value(key, encoding.part, item, each)
    elif what == o.MAP:
        for pair in Items(value)[: min(len(Items(value)), 4 * _LONGEST_LIST)]:
            name = Items(pair)[0]
            name = seats_away(name) if encoding.keys.what == o.PLAYER and name != NONE else name
            encode_value(hashed(key, name), encoding.part, Items(pair)[1], min(detail, BRIEFLY))


def cards_seen_on(place: int) -> Items:
    """Gives the cards on a place of an `Occupancy`: of a hidden one, just the top one in sight."""
    zone = rules.zones[place]
    cards = Items(values()[workspace.schema.zones[zone.kind].occupancy + place])
    if looks_into(workspace.seat, zone):
        return cards
    for height in range(len(cards) - 1, -1, -1):
        if sees(workspace.seat, cards[height]):
            return cards[height : height + 1]
    return cards[:0]


def _encode_zone_value(key: int, number: int, in_full: bool) -> None:
    zone = rules.zones[number]
    if zone.host != NOBODY and not in_full:
        return  # it could tell where a hidden card lies
    place = workspace.schema.zones[zone.kind]
    add_flag(hashed(hashed(key, place.key), owner_of(zone)), zone.key)
    if not in_full:
        return
    is_plain = place.occupancy == NONE
    cards = piles()[number] if is_plain else cards_seen_on(number)
    add_flag(hashed(key, keys.COUNT), min(len(cards), _LONGEST_LIST))
    if cards and zone.ordered:
        encode_card(hashed(key, keys.TOP_CARD), cards[len(cards) - 1], BRIEFLY)
    if zone.host != NOBODY:
        encode_card(hashed(key, keys.HOST), zone.host, BRIEFLY)
    if place.neighbours:
        _encode_surroundings(key, number)


def _top_label(number: int) -> int:
    is_plain = workspace.schema.zones[rules.zones[number].kind].occupancy == NONE
    cards = piles()[number] if is_plain else cards_seen_on(number)
    if not cards:
        return keys.COUNT
    top = cards[len(cards) - 1]
    return look_of(top).label if spots(workspace.seat, top) else keys.HIDDEN


def _encode_surroundings(key: int, number: int) -> None:
    """Encodes what lies next to a place, side by side around it, and two in a line from it."""
    zone = rules.zones[number]
    place, owner = workspace.schema.zones[zone.kind], owner_of(zone)
    # On a shared board, whose a piece is shows only in what it is, so that goes with the seat.
    around = hashed(hashed(key, keys.NEXT_TO), workspace.seat if owner == SHARED else -1 - owner)
    others, before = place.neighbours[number - place.first], keys.NO_VALUE
    for way, other in enumerate(others):
        name = _top_label(other)
        if name != keys.COUNT:
            add_flag(around, name)
        if owner == SHARED:  # On a board of one's own, such detail only breeds habits.
            add_flag(hashed(hashed(around, way), name), before)
        if place.beyond:
            next_ = place.beyond[number - place.first][way]
            add_flag(hashed(around, name), _top_label(next_) if next_ else keys.NO_VALUE)
        before = name
