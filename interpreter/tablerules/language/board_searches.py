"""What the built-ins of boards mean. A place is a zone of a board, or one of its keys."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

from tablerules.diagnostics.limits import BOARD_PLACES, ZONES
from tablerules.diagnostics.span import Span
from tablerules.model import footprints
from tablerules.model.boards import Board, Places
from tablerules.model.growing_grids import Lying, may_cover, zones_in_use
from tablerules.model.ir import terms as ir
from tablerules.model.ir.operations import Operation, Reads
from tablerules.model.ir.terms import Term
from tablerules.model.rules import Rules
from tablerules.model.types import (
    BOOLEAN,
    NUMBER,
    KeyedZones,
    ListOf,
    MapOf,
    Maybe,
    TupleOf,
    Type,
    ZoneKind,
    ZoneOf,
    item_of,
)


class BoardCall(NamedTuple):
    """A call's result and place in the file, and the boards on which its places may lie."""

    type: Type
    span: Span
    place: Type
    kinds: list[ZoneKind]
    size: int  # of the values that a place can have
    pieces: tuple[Any, ...] = ()  # the lengths or the shapes that the call may be given

    def by_place(self, find: Callable[[Board, int], tuple[Any, ...]]) -> tuple[Any, ...]:
        """Lists, for each value of the place's type, the places that are found from there."""
        found: dict[int, tuple[Any, ...]] = {}
        for kind in self.kinds:
            assert kind.board is not None
            by_zone = isinstance(self.place, ZoneOf)
            for values in map(kind.zones_of, kind.owners) if by_zone else [kind.keys]:
                for place, value in enumerate(values):
                    found[value] = _shifted(find(kind.board, place), values.start)
        return tuple(found.get(value, ()) for value in range(self.size))

    @property
    def neighbours(self) -> Term:
        table = self.by_place(lambda board, place: board.neighbours[place])
        return ir.Constant(ListOf(ListOf(self.place)), self.span, table)


def _shifted(places: tuple[Any, ...], by: int) -> tuple[Any, ...]:
    return tuple(
        _shifted(one, by) if isinstance(one, tuple) else None if one is None else one + by
        for one in places
    )


def in_use(type_: Type, span: Span, grid: Term) -> Term:
    """Lists the places of a grid that grows."""
    return ir.Apply(type_, span, "in use", SEARCHES["in use"], (grid,))


def neighbours(on: BoardCall, place: Term) -> Term:
    return ir.Column(on.type, on.span, place, on.by_place(lambda board, at: board.neighbours[at]))


def rays(on: BoardCall, place: Term) -> Term:
    return ir.Column(on.type, on.span, place, on.by_place(Board.rays))


def lines(on: BoardCall, board: Term, length: Term) -> Term:
    return _by_piece(on, board, length, Board.lines)


def placements(on: BoardCall, board: Term, shape: Term, flag: ir.Constant | None = None) -> Term:
    def find(one: Board, picture: str) -> tuple[Places, ...]:
        cells = footprints.read_picture(picture, one.shape)
        return footprints.placements(one, cells, mirrored=bool(flag and flag.value))

    return _by_piece(on, board, shape, find)


def _by_piece(
    on: BoardCall, board: Term, piece: Term, find: Callable[[Board, Any], tuple[Places, ...]]
) -> Term:
    if isinstance(board.type, KeyedZones) and board.type.grows:
        return _around_the_cards(on, board, piece, find)
    # Keyed zones stand for the first of them.
    found = on.by_place(lambda one, at: () if at else tuple(find(one, p) for p in on.pieces))
    return _of_piece(on, board, piece, found)


def _around_the_cards(
    on: BoardCall, grid: Term, piece: Term, find: Callable[[Board, Any], tuple[Places, ...]]
) -> Term:
    """Lists the ways to lay a piece that cover a place in use, and keep the grid's span.

    A way is listed once for each such place.
    """

    @cache
    def covering(board: Board, one: Any) -> list[tuple[Places, ...]]:
        found: list[tuple[Places, ...]] = [() for _ in board.cells]
        for places in find(board, one) if board.growth else ():
            for place in places:
                found[place] += (places,)
        return found

    span, found = on.span, on.by_place(lambda b, at: tuple(covering(b, p)[at] for p in on.pieces))
    place, way = ir.Local("place", on.place, span), ir.Local("way", ListOf(on.place), span)
    there = _of_piece(on, ir.read_local(place, span), piece, found)
    every = ir.Query(on.type, span, place, in_use(way.type, span, grid), None, there, flat=True)
    one = ir.read_local(way, span)
    is_allowed = ir.Apply(BOOLEAN, span, "may cover", SEARCHES["may cover"], (one,))
    return ir.Query(on.type, span, way, every, is_allowed, one)


def _of_piece(on: BoardCall, place: Term, piece: Term, found: tuple[Any, ...]) -> Term:
    """Looks up what was found at a place for each of the call's pieces."""
    if isinstance(piece, ir.Constant):
        return ir.Column(on.type, on.span, place, [each and each[0] for each in found])
    numbers = {one: number for number, one in enumerate(on.pieces, 1)}
    by_piece = ir.Constant(MapOf(piece.type, NUMBER), on.span, numbers)
    each = ir.Column(ListOf(on.type), on.span, place, found)
    return ir.Nth(on.type, on.span, each, ir.Entry(NUMBER, on.span, by_piece, piece))


def sides(on: BoardCall, board: Term) -> Term:
    return ir.Column(on.type, on.span, board, on.by_place(lambda one, at: () if at else one.sides))


def corners(on: BoardCall, board: Term) -> Term:
    found = on.by_place(lambda one, at: () if at else one.corners)
    return ir.Column(on.type, on.span, board, found)


def regions(on: BoardCall, places: Term) -> Term:
    return ir.Apply(on.type, on.span, "regions", SEARCHES["regions"], (on.neighbours, places))


def distance(on: BoardCall, starts: Term, goals: Term, via: Term | None = None) -> Term:
    """Builds a search for the fewest steps. `via` lists places, or bundles of a link's ends."""
    type_ = Maybe(NUMBER)
    if via and isinstance(item_of(via.type), TupleOf):
        return ir.Apply(type_, on.span, "by links", SEARCHES["by links"], (starts, goals, via))
    via = via or ir.Constant(starts.type, on.span, tuple(range(on.size)))
    args = on.neighbours, starts, goals, via
    return ir.Apply(type_, on.span, "by places", SEARCHES["by places"], args)


def connected(on: BoardCall, starts: Term, goals: Term, via: Term) -> Term:
    return ir.not_none(distance(on, starts, goals, via), on.span)


def _in_use(table: Lying, first: int) -> Places:
    zone = table.rules.zones[first]
    return zones_in_use(table, zone.kind, zone.owner)


def _steps(
    near: Callable[[int], Iterable[int]], starts: Places, goals: Places, via: set[int] | None
) -> int | None:
    wanted, seen, edge, steps = set(goals), set(starts), set(starts), 0
    while edge:
        if not wanted.isdisjoint(edge):
            return steps
        passable = edge if via is None or not steps else edge & via
        edge = {other for place in passable for other in near(place)} - seen
        seen |= edge
        steps += 1
    return None


def _by_places(
    _: Rules, near: Sequence[Places], starts: Places, goals: Places, via: Places
) -> int | None:
    return _steps(near.__getitem__, starts, goals, set(via))


def _by_links(
    _: Rules, starts: Places, goals: Places, links: Sequence[tuple[int, int]]
) -> int | None:
    near: dict[int, list[int]] = {}
    for one, other in links:
        near.setdefault(one, []).append(other)
        near.setdefault(other, []).append(one)
    return _steps(lambda place: near.get(place, ()), starts, goals, None)


def _regions(_: Rules, near: Sequence[Places], places: Places) -> tuple[Places, ...]:
    """The regions, and the places of each, come in the order of the list."""
    first_of: dict[int, int | None] = dict.fromkeys(places)
    found: dict[int | None, list[int]] = {}
    for start in list(first_of):
        waiting = [start]
        while waiting:
            if first_of.get(place := waiting.pop(), start) is None:
                first_of[place] = start
                waiting += near[place]
        found.setdefault(first_of[start], []).append(start)
    return tuple(map(tuple, found.values()))


# By the `usage` of their `Apply` nodes. Their lists are paid for, which covers the search.
SEARCHES: Mapping[str, Operation] = {
    "by places": Operation(_by_places, can_fail=False, size=lambda _: ZONES),
    "by links": Operation(_by_links, can_fail=False, size=lambda _: ZONES),
    "in use": Operation(_in_use, (Reads.PLACES,), can_fail=False, size=lambda _: BOARD_PLACES),
    "may cover": Operation(may_cover, (Reads.PLACES,)),
    "regions": Operation(_regions, can_fail=False, size=lambda sizes: sizes[1]),
}
