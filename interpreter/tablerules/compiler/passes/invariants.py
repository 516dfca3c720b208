"""Works out only once what a query's rounds do not change.

A plain look goes before the loop. Anything else may fail, so it stays where it is, and its value
is kept from its first use on.
"""

from collections.abc import Callable
from dataclasses import dataclass, field

from tablerules.model.ir import terms as ir
from tablerules.model.ir.term_analysis import is_plain, most_items
from tablerules.model.ir.terms import Local, Term

_SLOW = (
    *(ir.FunctionCall, ir.FormulaCall, ir.Apply, ir.Inlined, ir.Let),
    *(ir.Query, ir.Join, ir.Without, ir.Count, ir.Exists, ir.First, ir.Last, ir.Sum, ir.Best),
)


def _is_slow(term: Term) -> bool:
    return isinstance(term, _SLOW)


def with_invariants_hoisted(
    term: Term, is_worth_keeping: Callable[[Term], bool] = _is_slow
) -> Term:
    has_loops = any(isinstance(part, ir.Query) for part in ir.subterms(term))
    return _Hoister(is_worth_keeping).term(term) if has_loops else term


@dataclass
class _Preamble:
    """Collects what goes before one loop."""

    named: dict[Local, Term] = field(default_factory=dict)
    kept: list[Local] = field(default_factory=list)


class _Hoister:
    def __init__(self, is_worth_keeping: Callable[[Term], bool]) -> None:
        self._is_worth_keeping = is_worth_keeping
        self._open: list[_Preamble] = []
        self._levels: dict[Local, int] = {}  # Each changes within so many of the open loops.

    def term(self, term: Term) -> Term:
        if not term.parts:
            return term
        level = max([self._levels.get(local, 0) for local in term.uses], default=0)
        if level >= len(self._open) or not (is_plain(term) or self._is_worth_keeping(term)):
            return self._in_place(term)
        local = Local("", term.type, term.span, longest=most_items(term))
        self._levels[local] = level
        loops, self._open = self._open, self._open[:level]
        value = self._in_place(term)
        self._open = loops
        if is_plain(term):
            loops[level].named[local] = value
            return ir.read_local(local, term.span)
        loops[level].kept.append(local)
        return ir.Once(term.type, term.span, local, value)

    def _in_place(self, term: Term) -> Term:
        match term:
            case ir.Query():
                return self._query(term)
            case ir.Count() | ir.Exists() | ir.First() | ir.Sum() | ir.Best():
                return term.rebuilt(self._gone_through)
            case ir.Let():
                return self._let(term)
            case ir.Inlined():
                return term.rebuilt(self._gone_through)
        return term.rebuilt(self.term)

    def _gone_through(self, items: Term) -> Term:
        """Leaves a query in its place, as keeping it would build all that a search never needs."""
        return self._query(items) if isinstance(items, ir.Query) else self.term(items)

    def _let(self, term: ir.Let) -> Term:
        values = []
        for local, value in zip(term.locals, term.values, strict=True):
            values.append(self.term(value))
            self._levels[local] = len(self._open)
        return term.but(values=tuple(values), body=self._gone_through(term.body))

    def _query(self, query: ir.Query) -> Term:
        source = self._gone_through(query.source)
        self._open.append(preamble := _Preamble())
        self._levels[query.local] = len(self._open)
        where = query.where and self.term(query.where)
        element = (self._gone_through if query.flat else self.term)(query.element)
        self._open.pop()
        term: Term = query.but(source=source, where=where, element=element)
        if named := preamble.named:
            term = ir.Let(query.type, query.span, tuple(named), tuple(named.values()), term)
        if preamble.kept:
            term = ir.Keeping(query.type, query.span, tuple(preamble.kept), term)
        return term
