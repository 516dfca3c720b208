"""Holds the twins of the searches in `language/tile_terms.py`.

An edge goes by its tile's place in the list, times the edges of a tile, plus its own number.
"""

from tablerules.fast.runtime.base import NONE, NOTHING, Items
from tablerules.fast.runtime.lists import copy_items, first_places, grouped, new_list, zeros
from tablerules.fast.subset import inline

_PLACE, _BESIDE, _COUNTS, _PATHS = 0, 1, 2, 3  # These are the parts of a laid tile.
_ALL, _CLOSED = -1, -2  # These networks are wanted, if not just that of one edge.
_UNREACHED, _IGNORED = -1, -2


@inline
def _part(laid: Items, tile: int, part: int) -> Items:
    return Items(Items(laid[tile])[part])


def _facing_edges(laid: Items, ways: int, starts: Items) -> Items:
    """Returns the edge that each one touches, or NONE. Marks in `starts` those that count."""
    count = len(laid)
    named = new_list(count + count * ways)
    for tile in range(count):
        named[tile] = Items(laid[tile])[_PLACE]
        copy_items(named[count + tile * ways :], _part(laid, tile, _BESIDE))
    tiles, facing = first_places(named, None), new_list(count * ways)
    for edge in range(count * ways):
        tile, near = edge // ways, tiles[count + edge]
        counts = tiles[tile] == tile and _part(laid, tile, _COUNTS)[edge % ways] != 0
        starts[edge] = _UNREACHED if counts else _IGNORED
        facing[edge] = near * ways + (edge + ways // 2) % ways if near < count else NONE
    return facing


def _flood(laid: Items, facing: Items, starts: Items, waiting: Items, start: int) -> bool:
    """Gives all edges of one network their start. Says whether it has a loose end."""
    ways, left, is_open = len(facing) // len(laid), 1, False
    waiting[0], starts[start] = start, start
    while left:
        left -= 1
        edge = waiting[left]
        number, paths = edge % ways, _part(laid, edge // ways, _PATHS)
        across = facing[edge]
        if across == NONE or starts[across] == _IGNORED:
            is_open = True
        elif starts[across] == _UNREACHED:
            waiting[left], starts[across] = across, start
            left += 1
        for other in range(ways):
            meets = paths == NONE or len(paths) == 0 or paths[other] == paths[number]
            if meets and starts[edge - number + other] == _UNREACHED:
                waiting[left], starts[edge - number + other] = edge - number + other, start
                left += 1
    return is_open


def _networks(laid: Items, wanted: int) -> Items:
    if not laid:
        return NOTHING
    ways = len(_part(laid, 0, _BESIDE))
    size = len(laid) * ways
    starts, waiting, loose = new_list(size), new_list(size), zeros(size)
    facing = _facing_edges(laid, ways, starts)
    for edge in range(size):
        if starts[edge] == _UNREACHED:
            loose[edge] = int(_flood(laid, facing, starts, waiting, edge))
    places, firsts, first_of, latest = new_list(size), new_list(size), new_list(size), zeros(size)
    count = 0
    for edge, start in enumerate(starts):
        if start == _IGNORED or latest[start] == edge // ways + 1:
            continue
        if (wanted == _CLOSED and loose[start]) or (wanted >= 0 and start != starts[wanted]):
            continue
        if start == edge:
            first_of[start] = count
        latest[start] = edge // ways + 1
        places[count], firsts[count] = Items(laid[edge // ways])[_PLACE], first_of[start]
        count += 1
    return grouped(places[:count], firsts[:count])


def joined(laid: Items) -> Items:
    return _networks(laid, _ALL)


def closed(laid: Items) -> Items:
    return _networks(laid, _CLOSED)


def joined_at(laid: Items, place: int, edge: int) -> Items:
    for tile in range(len(laid)):
        ways = len(_part(laid, tile, _BESIDE))
        if Items(laid[tile])[_PLACE] == place and 1 <= edge <= ways:
            found = _networks(laid, tile * ways + edge - 1)
            return Items(found[0]) if found else NOTHING
    return NOTHING
