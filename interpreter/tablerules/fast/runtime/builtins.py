"""Holds the twins of the built-in operations in `language/builtins.py`, by their usage.

A twin takes the operation's arguments. If it takes one more, that is the shape of the items of the
last argument.
"""

from collections.abc import Callable

from tablerules.fast.runtime import (
    board_searches,
    growing_grids,
    occupancy_checks,
    repetitions,
    spares,
    tile_searches,
)
from tablerules.fast.runtime.arithmetic import multiply
from tablerules.fast.runtime.base import FAULT, NONE, NOTHING, Items, stop
from tablerules.fast.runtime.lists import (
    first_places,
    grouped,
    join,
    new_list,
    pair,
    part_shape,
    place_of,
    sort_by,
)
from tablerules.fast.runtime.rules import NOBODY, ListShape, Zone, rules
from tablerules.fast.runtime.sight import holding_zone
from tablerules.fast.runtime.table import card_at, table, values, zone_of
from tablerules.fast.subset import inline, specialised, unsigned_less, wrapping_add

_TIME, _TIE = 2, 4  # These are places in a reaction.


@inline
def _min(numbers: Items) -> int:
    best = numbers[0]
    for number in numbers[1:]:
        best = min(best, number)
    return best


@inline
def _max(numbers: Items) -> int:
    best = numbers[0]
    for number in numbers[1:]:
        best = max(best, number)
    return best


@inline
def _parts(pairs: Items, part: int) -> Items:
    found = new_list(len(pairs))
    for place, one in enumerate(pairs):
        found[place] = Items(one)[part]
    return found


@specialised
def _sort(pairs: Items, shape: ListShape) -> Items:
    if part_shape(shape, 0) is None or not pairs:
        items = _parts(pairs, 1)
        sort_by(_parts(pairs, 0), items)
        return items
    pairs = join(pairs, NOTHING)
    for key in range(len(Items(Items(pairs[0])[0])) - 1, -1, -1):  # The first key counts most.
        sort_by(_parts(_parts(pairs, 0), key), pairs)
    return _parts(pairs, 1)


@specialised
def _group(pairs: Items, shape: ListShape) -> Items:
    firsts = first_places(_parts(pairs, 0), part_shape(shape, 0))
    return grouped(_parts(pairs, 1), firsts)


@specialised
def distinct(items: Items, shape: ListShape | None) -> Items:
    found, count = first_places(items, shape), 0
    for place, first in enumerate(found):
        found[count] = items[place]
        count += first == place
    return found[:count]


def _reversed(items: Items) -> Items:
    turned = new_list(len(items))
    for place, item in enumerate(items):
        turned[len(items) - 1 - place] = item
    return turned


@inline
def _first(items: Items, count: int) -> Items:
    if unsigned_less(len(items), count):
        stop(FAULT)
    return items[:count]


@inline
def _top(items: Items, count: int) -> Items:
    if unsigned_less(len(items), count):
        stop(FAULT)
    return items[len(items) - count :]


@inline
def _position(item: int, items: Items, shape: ListShape | None) -> int:
    return place_of(item, items, shape) + 1 or NONE


@specialised
def _map(pairs: Items, shape: ListShape) -> Items:
    """Makes a map, in which a key stands where it first does, with its last value."""
    firsts = first_places(_parts(pairs, 0), part_shape(shape, 0))
    entries, count = new_list(len(pairs)), 0
    for place, first in enumerate(firsts):
        entries[first] = pair(Items(pairs[first])[0], Items(pairs[place])[1])
    for place, first in enumerate(firsts):
        entries[count] = entries[place]
        count += first == place
    return entries[:count]


@inline
def _lookup(number: int, choices: Items) -> int:
    if number < 0 or not choices:
        stop(FAULT)
    return choices[min(number, len(choices) - 1)]


@inline
def _abs(number: int) -> int:
    return abs(number)


def _power(base: int, exponent: int) -> int:
    if exponent < 0:
        stop(FAULT)
    if abs(base) <= 1:
        exponent = min(exponent, 2 + exponent % 2)
    result = 1
    for _ in range(exponent):
        result = multiply(result, base)
    return result


@inline
def _seat(number: int) -> int:
    if not 1 <= number <= rules.players:
        stop(FAULT)
    return number - 1


@inline
def _left(seat: int) -> int:
    return 0 if seat + 1 == rules.players else seat + 1


@inline
def _left_by(seat: int, steps: int) -> int:
    return (seat + steps % rules.players) % rules.players


def _next(player: int) -> int:
    turns = table.turns
    direction = 1 if turns is None else turns.direction
    for step in range(1, rules.players):
        seat = (player + step * direction) % rules.players
        if not values()[seat]:
            return seat
    return player


def _clockwise(first: int) -> Items:
    seats = new_list(rules.players)
    for step in range(rules.players):
        seats[step] = (first + step) % rules.players
    return seats


@inline
def _zone(card: int) -> int:
    zone = card_at(card).zone
    return zone if rules.zones[zone].kind else NONE


def _places(card: int) -> int:
    found = new_list(1)
    found[0] = _zone(card)
    return NOTHING if found[0] == NONE else found


@inline
def _or_none(found: int) -> int:
    return NONE if found == NOBODY else found


@inline
def _owner(zone: int) -> int:
    return _or_none(holding_zone(rules.zones[zone]).seat)


@inline
def _host(card: int) -> int:
    return _or_none(zone_of(card).host)


@inline
def _key(zone: int) -> int:
    return rules.zones[zone].key


@inline
def _on_board(zone: int) -> Zone:
    if not rules.zones[zone].on_board:
        stop(FAULT)
    return rules.zones[zone]


@inline
def _row(zone: int) -> int:
    return _on_board(zone).row


@inline
def _column(zone: int) -> int:
    return _on_board(zone).column


def _fastest(reactions: Items) -> Items:
    if not reactions:
        return reactions
    quickest = _min(_parts(reactions, _TIME))
    found, count = new_list(len(reactions)), 0
    for one in reactions:
        found[count] = one
        count += wrapping_add(Items(one)[_TIME], -quickest) <= Items(one)[_TIE]
    return found[:count]


TWINS: dict[str, Callable[..., int]] = {
    "min(a, b, ...)": _min,
    "max(a, b, ...)": _max,
    "sort(list by key)": _sort,
    "group(list by key)": _group,
    "distinct(list)": distinct,
    "reversed(list)": _reversed,
    "first(list, n)": _first,
    "top(list, n)": _top,
    "position(item, list)": _position,
    "map(value for x in list)": _map,
    "lookup(n, a, b, ...)": _lookup,
    "abs(n)": _abs,
    "power(a, n)": _power,
    "seat(n)": _seat,
    "left(player)": _left,
    "left(player, n)": _left_by,
    "next(player)": _next,
    "clockwise(player)": _clockwise,
    "zone(card)": _zone,
    "places(card)": _places,
    "owner(zone)": _owner,
    "host(card)": _host,
    "key(zone)": _key,
    "row(zone)": _row,
    "column(zone)": _column,
    "fastest(reactions)": _fastest,
    "by places": board_searches.by_places,
    "by links": board_searches.by_links,
    "resting place": spares.resting_place,
    "is a card of the game": spares.is_a_card_of_the_game,
    "in use": growing_grids.places_in_use,
    "may cover": growing_grids.may_cover,
    "joined": tile_searches.joined,
    "joined at": tile_searches.joined_at,
    "closed": tile_searches.closed,
    "regions": board_searches.regions,
    **repetitions.TWINS,
    "within capacity": occupancy_checks.within_capacity,
    "footprint": occupancy_checks.footprint,
}
