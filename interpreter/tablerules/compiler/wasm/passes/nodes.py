"""Defines the terms that only the fast engine has, and makes them."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from tablerules.diagnostics.span import Span
from tablerules.fast.runtime import base
from tablerules.model.ir import terms as ir
from tablerules.model.ir.nodes import node
from tablerules.model.ir.operations import Operation, Reads
from tablerules.model.ir.terms import Bounds, Local, Term
from tablerules.model.types import NUMBER, Type

FAULTY = object()  # A lookup has this cell where the term that it stands for would fail.
_SAFE = (
    *(ir.Constant, ir.LocalValue, ir.VariableValue, ir.NamedZone, ir.Contents, ir.Field, ir.Column),
    *(ir.Not, ir.AllOf, ir.AnyOf, ir.Conditional, ir.Compare, ir.Contains, ir.Listing),
    *(ir.Count, ir.Exists, ir.First, ir.Last, ir.Let, ir.Keeping, ir.Once, ir.Paid, ir.Charged),
)


class Axis(NamedTuple):
    """Is one input of a lookup: a number, and the values that it can have."""

    number: Term
    values: range


@node
class Lookup(ir.Apply):
    """Gives a value that was worked out beforehand. The last argument runs fastest in `cells`."""

    ranges: tuple[range, ...]
    cells: Sequence[Any]

    @property
    def axes(self) -> list[Axis]:
        return [*map(Axis, self.args, self.ranges)]


@node
class RunTimeCall(ir.Apply):
    """Calls the function of `fast/runtime/` that is its operation's `run`."""

    bounds: Bounds | None


@node
class Operator(ir.Apply):
    """Puts its arguments into an expression of the subset, which cannot fail."""

    template: str


def operator(template: str, type_: Type, *args: Term) -> Term:
    return Operator(type_, args[0].span, "", Operation(operator, can_fail=False), args, template)


def lookup(type_: Type, span: Span, axes: Sequence[Axis], cells: Sequence[Any]) -> Term:
    first, can_fail = cells[0], any(cell is FAULTY for cell in cells)
    if not can_fail and not isinstance(first, dict) and all(cell == first for cell in cells):
        return ir.Constant(type_, span, first)
    numbers, ranges = tuple(one.number for one in axes), tuple(one.values for one in axes)
    longest = max((len(cell) for cell in cells if isinstance(cell, tuple)), default=0)
    operation = Operation(lookup, can_fail=can_fail, size=(lambda _: longest) if longest else None)
    return Lookup(type_, span, "", operation, numbers, ranges, cells)


def call(
    function: Callable[..., Any],
    type_: Type,
    span: Span,
    *args: Term | int,
    reads: tuple[Reads, ...] = (),
    is_plain: bool = False,
    bounds: Bounds | None = None,
    longest: int | None = None,
) -> Term:
    """Makes a call. A plain one may be worked out early, or where it is not needed."""
    terms = tuple(ir.Constant(NUMBER, span, one) if isinstance(one, int) else one for one in args)
    size = None if longest is None else lambda _: longest
    return RunTimeCall(
        type_, span, "", Operation(function, reads, not is_plain, size), terms, bounds
    )


def arguments(term: Term, function: Callable[..., Any]) -> tuple[Term, ...]:
    """Returns the arguments if the term is a call of that function, and else nothing."""
    return term.args if isinstance(term, RunTimeCall) and term.operation.run is function else ()


def cannot_fail(term: Term) -> bool:
    """Says whether nothing but the limit on work can stop it."""
    if isinstance(term, ir.Apply):
        is_safe = isinstance(term, RunTimeCall) or not term.operation.can_fail
    else:
        is_safe = isinstance(term, _SAFE) or (isinstance(term, ir.Query) and not term.flat)
    return is_safe and all(map(cannot_fail, term.parts))


def recoded(term: Term, type_: Type, change: Callable[[Any], Any]) -> Term | None:
    """Returns a fixed list, or a table of lists, with each one changed. None is for other terms."""
    match term:
        case ir.Constant(value=tuple()):
            return ir.Constant(type_, term.span, change(term.value))
        case ir.Column() | Lookup():
            cells = [change(one or ()) if one is not FAULTY else one for one in term.cells]
            return term.but(type=type_, cells=cells)
        case ir.Paid() if inner := recoded(term.items, type_, change):
            return term.but(type=type_, items=inner)
        case ir.Let() if inner := recoded(term.body, type_, change):
            return term.but(type=type_, body=inner)
    return None


def after(first: Term, body: Term) -> Term:
    """Works out a term for its effect, and then the body."""
    return ir.Let(body.type, body.span, (Local("", first.type, first.span),), (first,), body)


def spared(work: int, body: Term) -> Term:
    """Counts work that the referee would have done for the body's value."""
    return after(call(base.spare_now, NUMBER, body.span, work), body) if work else body


def settled(term: Term) -> Term:
    """Holds all that was spared against the limit, for a term after which nothing else is paid."""
    result = Local("", term.type, term.span)
    paid = ir.Charged(term.type, term.span, 0, ir.read_local(result, term.span))
    return ir.Let(term.type, term.span, (result,), (term,), paid)


def work_spared(term: Term) -> tuple[int, Term]:
    """Takes apart what `spared` has made, also if it is paid for only once."""
    if isinstance(term, ir.Paid) and isinstance(term.items, ir.Constant):
        return len(term.items.value), term.items
    if isinstance(term, ir.Let) and len(term.values) == 1:
        [first] = term.values
        match arguments(first.value if isinstance(first, ir.Once) else first, base.spare_now):
            case [ir.Constant(value=work)]:
                return work, term.body
    return 0, term
