"""What the built-ins of tiles mean. Edges are read as fields, so hidden tiles stay secrets."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from tablerules.language.board_searches import BoardCall
from tablerules.model.boards import Places
from tablerules.model.ir import terms as ir
from tablerules.model.ir.operations import Operation
from tablerules.model.ir.terms import Local, Term, read_local
from tablerules.model.rules import Rules
from tablerules.model.tiles import COMPASS, UPRIGHT, Edges
from tablerules.model.types import (
    BOOLEAN,
    FACE,
    NONE,
    NUMBER,
    CardType,
    ListOf,
    Maybe,
    TupleOf,
    ZoneOf,
)


class _Tiles:
    """Builds the terms for the tiles of one call."""

    def __init__(self, on: BoardCall) -> None:
        assert isinstance(on.place, ZoneOf) and on.place.card.edges
        self.on, self.span = on, on.span
        self.type: CardType = on.place.card
        self.edges: Edges = on.place.card.edges

    def edge(self, tile: Term, number: int) -> Term:
        return self.field(tile, self.edges.fields[number % self.edges.ways])

    def field(self, tile: Term, name: str) -> Term:
        return ir.Field(self.type.fields[name], self.span, tile, self.type.slot(name))

    def beside(self, place: Term) -> list[Term]:
        """Gives the place across each edge, or none."""
        found = self.on.by_place(lambda board, at: board.beside[at])
        ways = range(self.edges.ways)
        cells = ([near[n] if len(near) == len(ways) else None for near in found] for n in ways)
        return [ir.Column(Maybe(self.on.place), self.span, place, tuple(one)) for one in cells]

    def contents(self, place: Term) -> Term:
        return ir.Contents(ListOf(self.type), self.span, place)

    def top(self, place: Term) -> Term:
        return ir.Last(self.type, self.span, self.contents(place))

    def fit(self, one: Term, other: Term) -> Term:
        if self.edges.fitting is None:
            return ir.Compare(BOOLEAN, self.span, "==", one, other)
        pair = ir.Listing(ListOf(one.type), self.span, (one, other))
        pairs = ir.Constant(ListOf(pair.type), self.span, self.edges.fitting)
        return ir.Contains(BOOLEAN, self.span, pair, pairs)


def turns_of(tile: Term) -> Term:
    """Gives the steps by which a card lies turned clockwise, or by which a face would lay it."""
    span = tile.span
    face, upright = Local("face", NUMBER, span), ir.Constant(NUMBER, span, UPRIGHT)
    steps = read_local(face, span)
    is_turned = ir.Compare(BOOLEAN, span, ">", steps, upright)
    body = ir.Conditional(NUMBER, span, is_turned, steps, upright)
    return ir.Let(NUMBER, span, (face,), (ir.Field(NUMBER, span, tile, FACE),), body)


def fits(on: BoardCall, way: Term, place: Term) -> Term:
    tiles, span = _Tiles(on), on.span
    named = Local("way", way.type, span), Local("place", place.type, span)
    laid, here = (read_local(local, span) for local in named)
    tests: list[Term] = []
    for number, near in enumerate(tiles.beside(here)):
        local = Local("near", near.type, span)
        is_off = ir.Compare(
            BOOLEAN, span, "==", read_local(local, span), ir.Constant(NONE, span, None)
        )
        there = read_local(local, span).but(type=on.place)
        is_empty = ir.Not(BOOLEAN, span, ir.Exists(BOOLEAN, span, tiles.contents(there)))
        facing = tiles.edge(tiles.top(there), number + tiles.edges.ways // 2)
        reasons = is_off, is_empty, tiles.fit(tiles.edge(laid, number), facing)
        tests.append(ir.Let(BOOLEAN, span, (local,), (near,), ir.AnyOf(BOOLEAN, span, reasons)))
    return ir.Let(BOOLEAN, span, named, (way, place), ir.AllOf(BOOLEAN, span, tuple(tests)))


def joined(on: BoardCall, places: Term, values: Term, *start: Term) -> Term:
    return _search("joined at" if start else "joined", on, places, values, *start)


def closed(on: BoardCall, places: Term, values: Term) -> Term:
    return _search("closed", on, places, values)


def _search(usage: str, on: BoardCall, places: Term, values: Term, *start: Term) -> Term:
    """Hands the search a `_Laid` for each of the places that has a tile."""
    tiles, span = _Tiles(on), on.span
    place, tile = Local("place", on.place, span), Local("tile", tiles.type, span)
    wanted = Local("wanted", values.type, span)
    here, top, sought = (read_local(local, span) for local in (place, tile, wanted))
    edges = (tiles.edge(top, number) for number in range(tiles.edges.ways))
    counts = tuple(ir.Contains(BOOLEAN, span, edge, sought) for edge in edges)
    no_paths = ir.Constant(ListOf(NUMBER), span, ())
    parts = (
        here,
        ir.Listing(ListOf(Maybe(on.place)), span, tuple(tiles.beside(here))),
        ir.Listing(ListOf(BOOLEAN), span, counts),
        tiles.field(top, tiles.edges.paths) if tiles.edges.paths else no_paths,
    )
    laid = ir.Bundle(TupleOf(tuple(part.type for part in parts)), span, parts)
    element = ir.Let(laid.type, span, (tile,), (tiles.top(here),), laid)
    has_tile = ir.Exists(BOOLEAN, span, tiles.contents(here))
    each = ir.Query(ListOf(laid.type), span, place, places, has_tile, element)
    search = ir.Apply(on.type, span, usage, TILE_SEARCHES[usage], (each, *start))
    return ir.Let(on.type, span, (wanted,), (values,), search)


_Laid = tuple[int, Sequence[int | None], Sequence[bool], Sequence[int] | None]
"""A tile's place, and for each edge: the place across it, whether it counts, and its path."""


class _Network(NamedTuple):
    places: Places
    edges: set[tuple[int, int]]  # each by its place and its number
    is_closed: bool


def _networks(laid: Sequence[_Laid]) -> list[_Network]:
    """The networks, and the places of each, come in the order of the list."""
    tiles = {tile[0]: tile for tile in laid}
    order = {place: number for number, place in enumerate(tiles)}
    free = dict.fromkeys((at, n) for at in tiles for n, counts in enumerate(tiles[at][2]) if counts)
    every, found = set(free), []
    for start in [*free]:
        waiting, edges, is_closed = [start], set[tuple[int, int]](), True
        while waiting:
            if (edge := waiting.pop()) in free:
                del free[edge]
                edges.add(edge)
                place, number = edge
                _, beside, _, paths = tiles[place]
                ways = len(beside)
                waiting += [
                    (place, n) for n in range(ways) if not paths or paths[n] == paths[number]
                ]
                near, facing = beside[number], (number + ways // 2) % ways
                if near is not None and (near, facing) in every:
                    waiting.append((near, facing))
                else:
                    is_closed = False
        if edges:
            places = sorted({place for place, _ in edges}, key=order.__getitem__)
            found.append(_Network(tuple(places), edges, is_closed))
    return found


def _joined(_: Rules, laid: Sequence[_Laid]) -> tuple[Places, ...]:
    return tuple(one.places for one in _networks(laid))


def _closed(_: Rules, laid: Sequence[_Laid]) -> tuple[Places, ...]:
    return tuple(one.places for one in _networks(laid) if one.is_closed)


def _joined_at(_: Rules, laid: Sequence[_Laid], place: int, edge: int) -> Places:
    return next((one.places for one in _networks(laid) if (place, edge - 1) in one.edges), ())


def _one_an_edge(sizes: Sequence[int]) -> int:
    return sizes[0] * max(COMPASS)


# By the `usage` of their `Apply` nodes. Their lists are paid for, which covers the search.
TILE_SEARCHES: Mapping[str, Operation] = {
    "joined": Operation(_joined, can_fail=False, size=_one_an_edge),
    "closed": Operation(_closed, can_fail=False, size=_one_an_edge),
    "joined at": Operation(_joined_at, can_fail=False, size=lambda sizes: sizes[0]),
}
