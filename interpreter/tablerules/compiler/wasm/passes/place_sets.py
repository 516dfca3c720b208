"""Turns lists of a board's places into sets of bits, and loops over them into arithmetic.

A list that is known as a set becomes a call of `members`, which lists it in ascending order.
Whatever takes such a list looks through that call, so most sets are never listed.
"""

from collections.abc import Callable

from tablerules.compiler.wasm.passes.bounds import BoundsAnalysis
from tablerules.compiler.wasm.passes.copies import (
    all_of,
    conjuncts,
    copied,
    inlined,
    is_filter,
    kept_in,
)
from tablerules.compiler.wasm.passes.nodes import (
    Lookup,
    after,
    arguments,
    call,
    operator,
    recoded,
    spared,
    work_spared,
)
from tablerules.compiler.wasm.passes.set_terms import SetTerms
from tablerules.fast.runtime import base
from tablerules.fast.runtime import place_sets as sets
from tablerules.language.board_searches import SEARCHES
from tablerules.model.ir import terms as ir
from tablerules.model.ir.term_analysis import is_plain
from tablerules.model.ir.terms import Function, Local, Term, read_local
from tablerules.model.types import BOOLEAN, NUMBER


class PlaceSets:
    def __init__(
        self, bounds: BoundsAnalysis, terms: SetTerms, short_body: Callable[[Function], Term | None]
    ) -> None:
        self._bounds, self._sets, self._short_body = bounds, terms, short_body
        self._names: dict[Local, Term] = {}  # These locals have become sets.

    def term(self, term: Term) -> Term:
        match term:
            case ir.LocalValue():
                return self._names.get(term.local, term)
            case ir.Query():
                return self._query(term)
            case ir.Let():
                named = dict(map(self._named, term.locals, term.values))
                body = self.term(term.body)
                term = term.but(locals=(*named,), values=(*named.values(),), body=body)
            case ir.FunctionCall(function=function) if short := self._short_body(function):
                return self.term(copied(inlined(term, term.args, short), {}))
            case _:
                term = term.rebuilt(self.term)
        return self._simpler(term) or term

    def _named(self, local: Local, value: Term) -> tuple[Local, Term]:
        if not (listed := self._sets.listed(value := self.term(value))):
            if isinstance(value, ir.Constant | Lookup) and is_plain(value):
                self._names[local] = value  # Its uses can then take it as a set.
            return local, value
        new = Local(local.name, listed.inner.type, local.span)
        self._names[local] = listed.around(read_local(new, local.span))
        return new, listed.inner

    def _query(self, query: ir.Query) -> Term:
        source, local = self.term(query.source), query.local
        if each := self._sets.call_of(sets.members_of_each, source):
            source, local = each.inner, Local("", each.board.set_type, local.span)
            self._names[query.local] = each.board.call(sets.members, read_local(local, local.span))
        self._bounds.bind(local, source)
        where, element = query.where and self.term(query.where), self.term(query.element)
        query = query.but(local=local, source=source, where=where, element=element)
        query = self._with_regions_chosen(query)
        board = self._sets.board_of(source)
        if not (board and where and (places := self._sets.of(board, source, in_order=True))):
            return query
        passing, rest = self._sets.filtered(board, places, query)
        if passing is places:
            return query
        source = board.call(sets.members, passing)
        return source if not rest and is_filter(query) else query.but(source=source, where=rest)

    def _simpler(self, term: Term) -> Term | None:
        """Rewrites a term whose parts are done."""
        match term:
            case ir.Let(body=body) | ir.Keeping(body=body) if listed := self._sets.listed(body):
                return listed.around(term.but(type=listed.inner.type, body=listed.inner))
            case ir.Keeping() if {*term.locals}.isdisjoint(kept_in(term)):
                return term.body
            case ir.Once(value=value) | ir.Charged(value=value) if listed := self._sets.listed(
                value
            ):
                return listed.around(term.but(type=listed.inner.type, value=listed.inner))
            case ir.Paid() if each := self._sets.call_of(sets.members_of_each, term.items):
                return each.around(term.but(type=each.inner.type, items=each.inner))
            case ir.Count() | ir.Exists():
                each = self._sets.call_of(sets.members_of_each, term.items)
                return term.but(items=each.inner) if each else self._measured(term)
            case ir.First():
                return self._first(term.items)
            case ir.Contains() if board := self._sets.board_of(term.items):
                places = self._sets.of(board, term.items)
                return places and board.call(sets.has, term.item, places)
            case ir.Conditional() if not any(map(self._sets.listed, term.parts)):
                return None
            case ir.Without() | ir.Conditional() if board := self._sets.board_of(term):
                places = self._sets.of(board, term, in_order=True)
                return places and board.call(sets.members, places)
            case ir.Apply() if term.operation in (SEARCHES["regions"], SEARCHES["by places"]):
                return self._searched(term)
            case ir.Compare(sign="!=", right=ir.Constant(value=None)):
                work, left = work_spared(term.left)
                if found := self._sets.call_of(sets.distance, left):
                    return spared(work, found.board.call(sets.are_connected, *found.args))
        return None

    def _measured(self, term: ir.Count | ir.Exists) -> Term | None:
        items = term.items
        if isinstance(items, ir.Let | ir.Keeping):
            inner = self._measured(term.but(items=items.body))
            return inner and items.but(type=term.type, body=inner)
        if isinstance(items, ir.Query) and isinstance(term, ir.Exists):
            if items.flat and self._sets.board_of(items.source):
                inner = term.but(items=items.element)
                tests = *conjuncts(items.where), self._measured(inner) or inner
                element = read_local(items.local, term.span)
                items = items.but(where=all_of(tests), element=element, flat=False)
            elif not items.flat and is_plain(items.element) and (found := self._any_within(items)):
                return found
        if isinstance(items, ir.Query) and not items.flat and is_plain(items.element):
            element = read_local(items.local, term.span)
            items = items.but(type=items.source.type, element=element)
        board = self._sets.board_of(items)
        if not board or not (isinstance(items, ir.Query | ir.Without) or self._sets.listed(items)):
            return None
        places = self._sets.of(board, items)
        measure = sets.size if isinstance(term, ir.Count) else sets.has_any
        return places and board.call(measure, places)

    def _with_regions_chosen(self, query: ir.Query) -> ir.Query:
        """Lists only the regions that meet some set, or do not, if that is tested first."""
        tests, source = conjuncts(query.where), query.source
        work, source = work_spared(source.items if isinstance(source, ir.Paid) else source)
        given = arguments(source, sets.regions)
        meeting = given and tests and self._sets.meeting(tests[0], query.local)
        if not (meeting and ir.is_local(meeting.own, query.local)):
            return query
        board, places = meeting.board, given[1]
        for one in (*meeting.works, ir.Constant(NUMBER, query.span, 1)):
            places = board.counted(places, one)
        function = sets.regions_without if meeting.is_negated else sets.regions_with
        chosen = board.call(function, places, meeting.others)
        source = spared(work, board.call(sets.regions, chosen))
        return self._with_regions_chosen(query.but(source=source, where=all_of(tests[1:])))

    def _any_within(self, query: ir.Query) -> Term | None:
        """Says without a loop whether one of some fixed sets has no place of another set."""
        (work, source), span = work_spared(query.source), query.span
        meeting = query.where and self._sets.meeting(query.where, query.local)
        if not (meeting and meeting.is_negated and isinstance(source, ir.Constant)):
            return None
        board, own = meeting.board, meeting.own
        if not (isinstance(own, ir.Column) and ir.is_local(own.row, query.local)):
            return None
        fixed = [board.zones_in(own.cells[number]) for number in source.value]
        if not (shapes := board.shapes(fixed, span)):
            return None
        found = board.call(sets.has_room_for, board.others(meeting.others), shapes)
        for one in meeting.works:
            total = operator(f"({{}} * {sum(map(len, fixed))})", NUMBER, one)
            found = after(call(base.spare, NUMBER, span, total), found)
        return spared(work + len(fixed), found)

    def _first(self, items: Term) -> Term | None:
        """Finds the first place of a set, or of a fixed line, whose places rise or fall."""
        if isinstance(items, ir.Let | ir.Keeping):
            inner = self._first(items.body)
            return inner and items.but(type=inner.type, body=inner)
        board, span = self._sets.board_of(items), items.span
        if board and (listed := self._sets.listed(items)):
            return board.call(sets.first, listed.inner, ir.Constant(BOOLEAN, span, False))
        if not (board and is_filter(items)):
            return None
        line = items.source.items if isinstance(items.source, ir.Paid) else items.source
        orders: set[bool] = set()

        def is_falling(zones: tuple[int, ...]) -> bool:
            orders.add(sorted(zones) in ([*zones], [*zones[::-1]]))
            return zones[:1] > zones[-1:]

        falls = recoded(line, BOOLEAN, is_falling) if is_plain(line) else None
        places = falls and False not in orders and self._sets.of(board, items)
        return board.call(sets.first, places, falls) if falls and places else None

    def _searched(self, term: ir.Apply) -> Term | None:
        (work, near), (first, *others) = work_spared(term.args[0]), term.args[1:]
        board = self._sets.board_of(first)
        if not (board and isinstance(near, ir.Constant) and board.has_neighbours(near.value)):
            return None
        if others:
            given = [self._sets.of_any(board, one) for one in (first, *others)]
            return spared(work, board.call(sets.distance, *given))
        if not self._sets.is_ascending(board, first):
            return None
        found = spared(work, board.call(sets.regions, self._sets.of_any(board, first)))
        return board.call(sets.members_of_each, found)
