"""Replaces terms by others that make fewer jumps or lists.

A jump that goes either way costs as much as some dozen loads, so cheap tests are all worked out.
"""

from functools import reduce
from itertools import groupby, takewhile
from math import prod

from tablerules.compiler.wasm.passes.bounds import BoundsAnalysis
from tablerules.compiler.wasm.passes.copies import all_of, conjuncts
from tablerules.compiler.wasm.passes.nodes import after, call, operator
from tablerules.diagnostics.limits import INTEGER, LIST_ITEMS
from tablerules.fast.image import part_types
from tablerules.fast.runtime import base
from tablerules.model.ir import terms as ir
from tablerules.model.ir.term_analysis import is_plain, most_items
from tablerules.model.ir.terms import Local, Term, read_local
from tablerules.model.types import BOOLEAN, NUMBER, ListOf, TupleOf

_CHEAP = 14  # A plain term with so many parts is worked out where it may not be needed.


class Shortcuts:
    def __init__(self, bounds: BoundsAnalysis) -> None:
        self._bounds = bounds

    def term(self, term: Term) -> Term:
        term = _unswitched(term) if isinstance(term, ir.Query) else term
        return self._shorter(term.rebuilt(self.term)) if term.parts else term

    def _shorter(self, term: Term) -> Term:
        match term:
            case ir.AllOf() | ir.AnyOf():
                return self._with_fewer_jumps(term)
            case ir.Conditional() if self._is_cheap(term.then) and self._is_cheap(term.otherwise):
                return operator("select({}, {}, {})", term.type, *term.parts)
            case ir.Count() if ir.streams(term.items) and (ones := _as_ones(term.items)):
                return ir.Sum(NUMBER, term.span, ones)
            case ir.Count() | ir.Exists() if (lists := _joined(term.items))[1:]:
                if all(map(is_plain, lists)) and sum(map(most_items, lists)) <= LIST_ITEMS:
                    return _without_joining(term, lists)
            case ir.Best():
                return term.but(items=self._with_one_key(term.items))
            case ir.FormulaCall():
                return _with_fixed_results(term)
        return term

    def _is_cheap(self, term: Term) -> bool:
        if term.size > _CHEAP or not is_plain(term):
            return False
        # A test before it may be all that keeps a number within its column.
        rows = (
            (one, self._bounds.of(one.row))
            for one in ir.subterms(term)
            if isinstance(one, ir.Column)
        )
        return all(0 <= row.low <= row.high < len(one.cells) for one, row in rows)

    def _with_fewer_jumps(self, term: ir.AllOf | ir.AnyOf) -> Term:
        template = "({} & {})" if isinstance(term, ir.AllOf) else "({} | {})"
        tests: list[Term] = []
        for is_cheap, run in groupby(term.tests, self._is_cheap):
            if is_cheap:
                tests.append(reduce(lambda *two: operator(template, BOOLEAN, *two), run))
            else:
                tests += run
        return term.but(tests=(*tests,)) if tests[1:] else tests[0]

    def _with_one_key(self, pairs: Term) -> Term:
        """Packs several keys into one number, where their bounds allow it."""
        match pairs:
            case ir.Query(flat=True):
                inner = self._with_one_key(pairs.element)
                return pairs.but(type=inner.type, element=inner)
            case ir.Let() | ir.Keeping():
                inner = self._with_one_key(pairs.body)
                return pairs.but(type=inner.type, body=inner)
            case ir.Query(element=ir.Bundle(items=[ir.Bundle(items=keys), item]) as pair):
                bounds = [*map(self._bounds.of, keys)]
                sizes = [max(high, 0) - min(low, 0) + 1 for low, high, _ in bounds]
                if 2 * prod(sizes) < INTEGER and not any(one.may_be_none for one in bounds):
                    steps = (f"{{}} * {prod(sizes[n + 1 :])}" for n in range(len(sizes)))
                    key = operator(f"({' + '.join(steps)})", NUMBER, *keys)
                    pair = pair.but(type=TupleOf((NUMBER, item.type)), items=(key, item))
                    return pairs.but(type=ListOf(pair.type), element=pair)
        return pairs


def _unswitched(query: ir.Query) -> Term:
    """Skips the whole loop where a first test that ignores the item is false."""
    tests, source, span = conjuncts(query.where), query.source, query.span
    guards = (*takewhile(lambda test: query.local not in test.uses and _is_paid_once(test), tests),)
    if not guards or ir.streams(source):
        return query
    local = Local("", source.type, span, longest=most_items(source))
    items, nothing = read_local(local, span), ir.Constant(source.type, span, ())
    test = ir.AllOf(BOOLEAN, span, (ir.Exists(BOOLEAN, span, items), *guards))
    either = ir.Conditional(source.type, span, test, items, nothing)
    source = ir.Let(source.type, span, (local,), (source,), either)
    return query.but(source=source, where=all_of(tests[len(guards) :]))


def _is_paid_once(test: Term) -> bool:
    return isinstance(test, ir.Once) or is_plain(test)


def _as_ones(items: Term) -> Term | None:
    """Lists whether each item passes, in place of those that do."""
    match items:
        case ir.Query(flat=True) if inner := _as_ones(items.element):
            return items.but(type=inner.type, element=inner)
        case ir.Let() | ir.Keeping() if inner := _as_ones(items.body):
            return items.but(type=inner.type, body=inner)
        case ir.Query(flat=False) if items.where and is_plain(items.element):
            return items.but(type=ListOf(BOOLEAN), where=None, element=items.where)
    return None


def _joined(items: Term) -> list[Term]:
    return [*_joined(items.left), items.right] if isinstance(items, ir.Join) else [items]


def _without_joining(term: ir.Count | ir.Exists, lists: list[Term]) -> Term:
    span, local = term.span, Local("", NUMBER, term.span)
    counts = [ir.Count(NUMBER, span, one) for one in lists]
    added, total = (
        operator(f"({' + '.join(['{}'] * len(lists))})", NUMBER, *counts),
        read_local(local, span),
    )
    paid = call(base.spare, NUMBER, span, operator(f"({{}} * {len(lists) - 1})", NUMBER, total))
    result = total if isinstance(term, ir.Count) else operator("({} != 0)", BOOLEAN, total)
    return ir.Let(term.type, span, (local,), (added,), after(paid, result))


def _with_fixed_results(call: ir.FormulaCall) -> Term:
    """Makes no call for a row whose formula is a plain number, as most are."""
    bodies = [function.body for function in call.functions]
    fixed = [body if isinstance(body, ir.Constant) else None for body in bodies]
    if not any(fixed) or part_types(call.type) or not all(map(is_plain, call.args)):
        return call
    span, local = call.span, Local("", call.row.type, call.span)
    row = read_local(local, span)
    is_fixed = ir.Column(BOOLEAN, span, row, [*map(bool, fixed)])
    result = ir.Column(call.type, span, row, [one and one.value for one in fixed])
    either = ir.Conditional(call.type, span, is_fixed, result, call.but(row=row))
    return ir.Let(call.type, span, (local,), (call.row,), either)
