"""Replaces each term that depends on only a few small inputs by a table of its values.

So what a board's shape or a card's fields imply costs one load in play.
"""

from itertools import takewhile
from typing import Any

from tablerules.compiler.wasm.passes.bounds import BoundsAnalysis
from tablerules.compiler.wasm.passes.copies import all_of, conjuncts, copied
from tablerules.compiler.wasm.passes.nodes import after, recoded, work_spared
from tablerules.compiler.wasm.passes.tables import Tables
from tablerules.fast.image import part_types
from tablerules.model.ir import terms as ir
from tablerules.model.ir.term_analysis import is_plain
from tablerules.model.ir.terms import Local, Term, read_local
from tablerules.model.types import NUMBER, ListOf, ZoneOf, certain


class Lookups:
    def __init__(self, bounds: BoundsAnalysis, tables: Tables) -> None:
        self._bounds, self._tables, self._inputs = bounds, tables, tables.inputs

    def term(self, term: Term) -> Term:
        if not term.parts:
            return term
        # What is paid for once, or for each round of a loop, stays so.
        is_whole = not isinstance(term, ir.Once | ir.Paid)
        if is_whole and (table := self._tables.of(term, at_any_gain=False)):
            return table
        match term:
            case ir.Query():
                return self._query(self._with_fixed_tests_done(term))
            case ir.Let():
                values = tuple(map(self._bound, term.locals, map(self._at_hand, term.values)))
                return term.but(values=values, body=self.term(term.body))
            case ir.AllOf() | ir.AnyOf():
                return self._in_runs(term)
        match term := term.rebuilt(self.term):
            case ir.Present() if not self._bounds.of(term.value).may_be_none:
                return term.value.but(type=term.type)
            case ir.Once():
                work, value = work_spared(term.value)
                if is_plain(value) and not isinstance(term.value, ir.Paid):
                    paid = term.but(type=NUMBER, value=term.value.parts[0]) if work else None
                    return after(paid, value) if paid else value
        return term

    def _at_hand(self, value: Term) -> Term:
        """Spares building the list of a board's places."""
        return (isinstance(value, ir.EachZone) and self._tables.of(value)) or value

    def _bound(self, local: Local, value: Term) -> Term:
        self._bounds.bind(local, value := self.term(value))
        if isinstance(certain(local.type), ZoneOf):
            self._inputs.forget()
        return value

    def _query(self, query: ir.Query) -> Term:
        query = _with_lists_numbered(query.but(source=self._bound(query.local, query.source)))
        self._bounds.bind(query.local, query.source)
        where = query.where and self.term(query.where)
        return query.but(where=where, element=self.term(query.element))

    def _with_fixed_tests_done(self, query: ir.Query) -> ir.Query:
        """Starts from a table of the items that pass the first tests, if those are fixed."""
        tests, source, item = conjuncts(query.where), query.source, query.local
        fixed = [*takewhile(lambda one: self._inputs.of(one) is not None, (source, *tests))][1:]
        for count in range(len(fixed), 0, -1):
            where, element = all_of(tests[:count]), read_local(item, query.span)
            if table := self._tables.of(
                ir.Query(source.type, query.span, item, source, where, element)
            ):
                return query.but(source=table, where=all_of(tests[count:]))
        return query

    def _in_runs(self, term: ir.AllOf | ir.AnyOf) -> Term:
        """Makes one table of neighbouring tests that have the same inputs."""
        runs: list[list[Term]] = []
        earlier = None
        for test in term.tests:
            inputs = self._inputs.of(test)
            if inputs and earlier and len(inputs | earlier) == max(len(inputs), len(earlier)):
                runs[-1].append(test)
                earlier = inputs | earlier
            else:
                runs.append([test])
                earlier = inputs
        if len(runs) in (1, len(term.tests)):
            return term.rebuilt(self.term)
        parts = (term.but(tests=(*run,)) if run[1:] else run[0] for run in runs)
        return term.but(tests=tuple(map(self.term, parts)))


def _with_lists_numbered(query: ir.Query) -> ir.Query:
    """Lets the item of a fixed list of lists go by a number, which can be an input."""
    item, span, numbers = query.local.type, query.span, dict[Any, int]()

    def numbered(lists: tuple[Any, ...]) -> tuple[int, ...]:
        return tuple(numbers.setdefault(one, len(numbers)) for one in lists)

    is_nested = isinstance(item, ListOf) and not part_types(item.item)
    if not (is_nested and (source := recoded(query.source, ListOf(NUMBER), numbered)) and numbers):
        return query
    local = Local("", NUMBER, span)
    names: dict[Local, Term] = {
        query.local: ir.Column(item, span, read_local(local, span), [*numbers])
    }
    where, element = query.where and copied(query.where, names), copied(query.element, names)
    return query.but(local=local, source=source, where=where, element=element)
