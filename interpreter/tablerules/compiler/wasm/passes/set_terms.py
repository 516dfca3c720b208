"""Finds the set that a list of places stands for, and the places that pass a test."""

from collections.abc import Callable
from functools import cache, partial, reduce
from itertools import product
from typing import Any, NamedTuple

from tablerules.compiler.wasm.passes.boards import MOST_PLACES, BoardLayout, is_free
from tablerules.compiler.wasm.passes.bounds import BoundsAnalysis, zones_of
from tablerules.compiler.wasm.passes.copies import all_of, conjuncts, is_filter
from tablerules.compiler.wasm.passes.nodes import (
    FAULTY,
    Lookup,
    RunTimeCall,
    arguments,
    cannot_fail,
    lookup,
    operator,
    recoded,
    work_spared,
)
from tablerules.compiler.wasm.passes.tables import Tables
from tablerules.fast.image import Image
from tablerules.fast.runtime import looks
from tablerules.fast.runtime import place_sets as sets
from tablerules.model.ir import terms as ir
from tablerules.model.ir.terms import Local, Term, read_local
from tablerules.model.types import NUMBER, ListOf, ZoneKind, ZoneOf, certain


class SetCall(NamedTuple):
    board: BoardLayout
    function: Callable[..., Any]
    args: list[Term]

    @property
    def inner(self) -> Term:
        return self.args[0]

    def around(self, inner: Term) -> Term:
        return self.board.call(self.function, inner)


class _Test(NamedTuple):
    """Has the places that pass a test, and what the referee may pay for trying one place."""

    passing: Term
    work: tuple[Term, ...] = ()


class Meeting(NamedTuple):
    """Is a test of whether two sets have a place in common."""

    board: BoardLayout
    own: Term
    others: Term
    works: list[Term]  # The referee pays these for each place of the first set.
    is_negated: bool


class SetTerms:
    def __init__(self, image: Image, bounds: BoundsAnalysis, tables: Tables) -> None:
        self._image, self._bounds, self._tables = image, bounds, tables
        self._layout = cache(self._new_layout)
        self._boards: dict[int, BoardLayout] = {}  # These go by their records.

    def _new_layout(self, kind: ZoneKind) -> BoardLayout:
        board = BoardLayout(self._image, kind, self._tables.look_numbers(kind.holds))
        self._boards[board.record] = board
        return board

    def board_of(self, places: Term) -> BoardLayout | None:
        """Returns the board on which all places of the list lie."""
        if not (isinstance(places.type, ListOf) and isinstance(certain(places.type.item), ZoneOf)):
            return None
        low, high, may_be_none = self._bounds.of(places)
        if may_be_none or high < low:
            return None
        kind = self._image.rules.zones[low].kind
        is_board = kind.key and high in zones_of(kind) and len(zones_of(kind)) <= MOST_PLACES
        return self._layout(kind) if is_board and not (kind.is_spanned or kind.grows) else None

    def call_of(self, function: Callable[..., Any], term: Term) -> SetCall | None:
        """Takes the term apart if it is a call of that function of `place_sets`."""
        match arguments(term, function):
            case [ir.Constant(value=record), *others]:
                return SetCall(self._boards[record], function, others)
        return None

    def listed(self, term: Term) -> SetCall | None:
        return self.call_of(sets.members, term) or self.call_of(sets.members_of_each, term)

    # ---- Lists as sets

    def is_ascending(self, board: BoardLayout, places: Term) -> bool:
        match places:
            case ir.Query() if is_filter(places):
                return self.is_ascending(board, places.source)
            case ir.Paid(items=inner) | ir.Let(body=inner) | ir.Keeping(body=inner):
                return self.is_ascending(board, inner)
            case ir.Once(value=inner) | ir.Charged(value=inner):
                return self.is_ascending(board, inner)
        return bool(self.of(board, places, in_order=True))

    def of_any(self, board: BoardLayout, places: Term) -> Term:
        """Returns those of any list's items that are places of the board."""
        return self.of(board, places) or board.call(sets.set_of, places)

    def of(self, board: BoardLayout, places: Term, in_order: bool = False) -> Term | None:
        """Returns a list of different places as a set, if that takes no loop."""
        as_set, type_ = partial(self.of, board, in_order=in_order), board.set_type
        if listed := self.listed(places):
            return listed.inner if listed.board is board else None
        match places:
            case ir.Paid() if inner := as_set(places.items):
                return board.counted(inner, ir.Constant(NUMBER, places.span, 1))
            case ir.Let() | ir.Keeping() if inner := as_set(places.body):
                return places.but(type=type_, body=inner)
            case ir.Conditional() if (then := as_set(places.then)) and (
                otherwise := as_set(places.otherwise)
            ):
                return places.but(type=type_, then=then, otherwise=otherwise)
            case ir.Query() if is_filter(places) and (inner := as_set(places.source)):
                passing, rest = self.filtered(board, inner, places)
                return None if rest else passing
            case ir.Without() if inner := as_set(places.items):
                return self._without(board, inner, places.unwanted)
            case ir.Listing(items=[place]) if self.board_of(places) is board:
                return board.call(sets.only, place)
            case ir.EachZone() if table := self._tables.of(places):
                return as_set(table)
            case ir.Constant() | ir.Column() | Lookup():
                return self._fixed_set(board, places, in_order)
        return None

    def _fixed_set(self, board: BoardLayout, places: Term, in_order: bool) -> Term | None:
        unfit = []

        def bits(zones: tuple[Any, ...]) -> Any:
            usable = [zone for zone in dict.fromkeys(zones) if zone in board.zones]
            if (sorted(usable) if in_order else usable) != [*zones]:
                unfit.append(zones)
            return board.bits(zones)

        found = recoded(places, board.set_type, bits)
        return None if unfit else found

    def _without(self, board: BoardLayout, places: Term, unwanted: Term) -> Term:
        span, as_set = places.span, self.of(board, unwanted)
        values = places, as_set or unwanted
        names = tuple(Local("", one.type, span) for one in values)
        kept, dropped = (read_local(one, span) for one in names)
        if as_set:
            body = board.call(sets.without, kept, dropped, board.call(sets.size, dropped))
        else:
            length = ir.Count(NUMBER, span, dropped)
            body = board.call(sets.without, kept, board.call(sets.set_of, dropped), length)
        return ir.Let(board.set_type, span, names, values, body)

    # ---- Conditions as sets

    def filtered(
        self, board: BoardLayout, places: Term, query: ir.Query
    ) -> tuple[Term, Term | None]:
        """Applies as many of a query's first tests as it can. Returns the rest of them too."""
        tests = conjuncts(query.where)
        while tests and (test := self._test(board, tests[0], query.local)):
            for work in test.work:
                places = board.counted(places, work)
            places, tests = board.both(places, test.passing), tests[1:]
        return places, all_of(tests)

    def _test(self, board: BoardLayout, test: Term, place: Local) -> _Test | None:
        """Tries all places at once, which is possible only for a test that cannot fail."""
        span, work, inner = test.span, *work_spared(test)
        if isinstance(test, ir.Charged):
            work, inner = test.work, test.value
        if work:
            found = self._test(board, inner, place)
            return found and _Test(found.passing, (*found.work, ir.Constant(NUMBER, span, work)))
        every, nothing = board.every(span), board.fixed((), span)
        match test:
            case _ if place not in test.uses:
                either = ir.Conditional(board.set_type, span, test, every, nothing)
                return _Test(either) if _is_apart(test, place) else None
            case ir.Not() if found := self._test(board, test.test, place):
                return _Test(board.others(found.passing), found.work)
            case ir.AllOf() | ir.AnyOf():
                parts = [*filter(None, (self._test(board, one, place) for one in test.tests))]
                if len(parts) == len(test.tests):
                    passing, works = zip(*parts, strict=True)
                    join = board.both if isinstance(test, ir.AllOf) else board.either
                    return _Test(reduce(join, passing), sum(works, ()))
            case ir.Compare(sign="==" | "!="):
                others = [one for one in test.parts if not ir.is_local(one, place)]
                if len(others) == 1 and _is_apart(others[0], place):
                    one = board.call(sets.only, *others)
                    return _Test(one if test.sign == "==" else board.others(one))
            case ir.Contains() if ir.is_local(test.item, place):
                listed = test.items.items if isinstance(test.items, ir.Paid) else test.items
                if _is_apart(listed, place):
                    return _Test(board.call(sets.set_of, listed), (ir.Count(NUMBER, span, listed),))
            case RunTimeCall():
                return self._on_sets(board, test, place)
            case Lookup():
                return self._looked_up(board, test, place)
        table = self._tables.of(test)
        return self._test(board, table, place) if table else None

    def _on_sets(self, board: BoardLayout, test: Term, place: Local) -> _Test | None:
        """Handles whether the place is in a set, and whether one of its neighbours is."""
        if (has := self.call_of(sets.has, test)) and has.board is board:
            item, places = has.args
            places, *works = arguments(places, sets.counted)[1:] or (places,)
            if not (
                ir.is_local(item, place) and all(_is_apart(one, place) for one in (places, *works))
            ):
                return None
            size = board.call(sets.size, places)
            return _Test(places, tuple(operator("({} * {})", NUMBER, size, one) for one in works))
        match self.meeting(test, place):
            case Meeting(own=ir.Column() as near) as meeting if (
                meeting.board is board
                and ir.is_local(near.row, place)
                and board.has_neighbours(near.cells, as_sets=True)
            ):
                template = f"({{}} * {board.most_neighbours})"
                each = tuple(operator(template, NUMBER, one) for one in meeting.works)
                return _Test(board.call(sets.around, meeting.others), each)
        return None

    def _looked_up(self, board: BoardLayout, test: Lookup, place: Local) -> _Test | None:
        """Turns the table around, so that it has a set for each value of the other inputs."""
        axes = test.axes
        (own, *more) = (n for n, axis in enumerate(axes) if place in axis.number.uses)
        number, values = axes.pop(own)
        top = arguments(number, looks.top_look)
        if more or not ir.is_local(top[0] if top else number, place):
            return None
        lines: dict[tuple[int, ...], dict[int, Any]] = {}
        for at, cell in zip(product(*test.ranges), test.cells, strict=True):
            if top or at[own] in board.zones:
                lines.setdefault(at[:own] + at[own + 1 :], {})[at[own]] = cell
        if not lines or any(FAULTY in line.values() for line in lines.values()):
            return None
        if not top:
            cells = [board.bits(filter(line.get, line)) for line in lines.values()]
            return _Test(lookup(board.set_type, test.span, axes, cells))
        numbers = [board.test_number((*line.values(),)) for line in lines.values()]
        if None in numbers:
            return None
        return _Test(board.call(sets.passing, lookup(NUMBER, test.span, axes, numbers)))

    def meeting(self, test: Term, local: Local) -> Meeting | None:
        """Takes apart a test of whether a set that goes by the local meets others that do not."""
        is_negated = isinstance(test, ir.Not)
        test = test.parts[0] if is_negated else test
        if not (found := self.call_of(sets.has_any, test)):
            return None
        board, own = found.board, found.inner
        others, works = list[Term](), list[Term]()
        while given := arguments(own, sets.both) or arguments(own, sets.counted):
            (others if arguments(own, sets.both) else works).append(given[2])
            own = given[1]
        if not all(_is_apart(one, local) for one in (*others, *works)):
            return None
        common = reduce(board.both, others, board.every(test.span))
        return Meeting(board, own, common, works, is_negated)


def _is_apart(term: Term, item: Local) -> bool:
    """Says whether it ignores the item, cannot fail, and costs nothing after the first time."""
    is_kept = isinstance(term, ir.Once) and cannot_fail(term.value)
    return item not in term.uses and (is_kept or is_free(term))
