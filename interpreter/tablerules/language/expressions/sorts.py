"""Builds the terms that mix values of several sorts, test their sort, and take them apart."""

from dataclasses import replace

from tablerules.diagnostics.catalogue import WRONG_SORT
from tablerules.diagnostics.span import Span
from tablerules.diagnostics.wording import joined, with_article
from tablerules.language.context import Scope
from tablerules.model.faults import Lack
from tablerules.model.ir import terms as ir
from tablerules.model.ir.nodes import node
from tablerules.model.ir.terms import Constant, Local, Term, read_local
from tablerules.model.sorts import either, packed, sorts_of, span_of
from tablerules.model.types import (
    BOOLEAN,
    MISTAKE,
    NONE,
    NUMBER,
    CardType,
    Either,
    ListOf,
    Maybe,
    Type,
    certain,
    maybe,
)


@node
class SortTest(ir.Let):
    """Says whether its one value is of one of these sorts."""

    sorts: tuple[Type, ...]


@node
class Packed(ir.Arithmetic):
    """Makes its right part a mixed value."""


def mixed(one: Type, other: Type) -> Type | None:
    """Returns the type that holds values of both, or lists of them, once they are converted."""
    if isinstance(one, Maybe) or isinstance(other, Maybe):
        inner = mixed(certain(one), certain(other))
        return inner and maybe(inner)
    if isinstance(one, ListOf) and isinstance(other, ListOf):
        item = mixed(one.item, other.item)
        return item and ListOf(item)
    return either(one, other)


def comparable(one: Type, other: Type) -> Type | None:
    """Returns the type in which to compare two values that have a sort in common."""
    return mixed(one, other) if _differs(one, other) or _differs(other, one) else None


def converted(term: Term, wanted: Type) -> Term:
    """Mixes a value or a list's items, or takes them as fewer sorts, which may fail in play.

    The term is returned as it is if it fits already, or is sure not to.
    """
    type_, span = certain(wanted), term.span
    if not _differs(term.type, type_) or _has_other_sort(term, type_):
        return term
    if isinstance(term.type, Maybe):
        local = Local("value", term.type, span)
        value = ir.Present(term.type.inner, span, read_local(local, span))
        inner = _or_none(ir.not_none(read_local(local, span), span), converted(value, type_))
        return ir.Let(inner.type, span, (local,), (term,), inner)
    if isinstance(term.type, ListOf) and isinstance(type_, ListOf):
        return _converted_items(term, term.type.item, type_.item)
    if isinstance(term.type, Either):
        return _narrowed(term, type_)
    if isinstance(term, Constant):
        return Constant(type_, span, packed(term.type, term.value))
    return Packed(type_, span, "-", Constant(NUMBER, span, packed(term.type, 0)), term)


def as_one_of(term: Term, *kinds: type) -> Term:
    """Takes a mixed value, or a list's items, as the only sort that is of one of these classes."""
    is_list = isinstance(term.type, ListOf)
    type_ = term.type.item if isinstance(term.type, ListOf) else term.type
    fitting = [sort for sort in sorts_of(type_) if isinstance(sort, kinds)]
    if len(fitting) != 1:
        return term
    return converted(term, ListOf(fitting[0]) if is_list else fitting[0])


def sort_test(term: Term, sorts: tuple[Type, ...], span: Span) -> Term:
    local = Local("value", term.type, span)
    value, own = read_local(local, span), sorts_of(term.type)
    tests = tuple(_lies_in(value, sort, own) for sort in own if sort in sorts and len(own) > 1)
    test: Term = Constant(BOOLEAN, span, own[0] in sorts)
    if tests:
        test = ir.AnyOf(BOOLEAN, span, tests) if len(tests) > 1 else tests[0]
    if isinstance(term.type, Maybe):
        test = ir.AllOf(BOOLEAN, span, (ir.not_none(value, span), test))
    return SortTest(BOOLEAN, span, (local,), (term,), test, sorts)


def supposing(scope: Scope, test: Term, holds: bool = True) -> Scope:
    """Returns the scope for what is worked out only if the test holds, or only if it does not.

    There a name has the sorts that are left. One with none left reads as a mistake, which fits
    everywhere, so that a procedure can have a branch for a sort that this call does not pass.
    """
    match test:
        case ir.Not():
            return supposing(scope, test.test, not holds)
        case ir.AllOf() | ir.AnyOf() if isinstance(test, ir.AllOf) == holds:
            for part in test.tests:
                scope = supposing(scope, part, holds)
        case SortTest(values=[ir.LocalValue(local=local)]):
            before = scope.sorts.get((local.name, local.span), _possible(local.type))
            left = tuple(sort for sort in before if (sort in test.sorts) == holds)
            if not (left and local.assignable):  # Such a name may be given another sort.
                return replace(scope, sorts={**scope.sorts, (local.name, local.span): left})
    return scope


def is_ruled_out(scope: Scope) -> bool:
    """Says whether play never gets there. What was checked in such a scope must be dropped."""
    return () in scope.sorts.values()


def as_known(scope: Scope, term: Term, local: Local) -> Term:
    """Reads a name as the one sort that the tests around it have left."""
    match scope.sorts.get((local.name, local.span)):
        case ():
            return ir.mistake(term.span)
        case (sort,) if sort not in (NONE, MISTAKE) and isinstance(certain(term.type), Either):
            is_maybe = isinstance(term.type, Maybe)
            there = ir.Present(certain(term.type), term.span, term) if is_maybe else term
            return converted(there, sort)
    return term


def _possible(type_: Type) -> tuple[Type, ...]:
    return (*sorts_of(type_), NONE) if isinstance(type_, Maybe) else sorts_of(type_)


def _differs(have: Type, wanted: Type) -> bool:
    """Says whether a value can be converted, and must be."""
    have, wanted = certain(have), certain(wanted)
    if isinstance(have, ListOf) and isinstance(wanted, ListOf):
        return _differs(have.item, wanted.item)
    if isinstance(have, Either):
        return 0 < len({*have.sorts} & {*sorts_of(wanted)}) < len(have.sorts)
    return isinstance(wanted, Either) and have in wanted.sorts and not isinstance(have, CardType)


def _has_other_sort(term: Term, wanted: Type) -> bool:
    """Says whether the term itself puts in a value of a sort that is not wanted."""
    match term:
        case ir.Conditional():
            return any(_has_other_sort(one, wanted) for one in (term.then, term.otherwise))
        case ir.Join() | ir.Listing():
            return any(_has_other_sort(part, wanted) for part in term.parts)
        case Packed(right=part) | ir.Present(value=part) | ir.Query(where=None, element=part):
            return _has_other_sort(part, wanted)
    have, sorts = _innermost(term.type), sorts_of(_innermost(wanted))
    if isinstance(term, Constant) and isinstance(have, Either):
        values = term.value if isinstance(term.value, tuple) else [term.value]
        numbers = (value for value in values if isinstance(value, int))
        return not all(any(one in span_of(sort) for sort in sorts) for one in numbers)
    return either(have) is not None and not {*sorts_of(have)} & {*sorts}


def _innermost(type_: Type) -> Type:
    type_ = certain(type_)
    return _innermost(type_.item) if isinstance(type_, ListOf) else type_


def _converted_items(items: Term, item: Type, wanted: Type) -> Term:
    span, local = items.span, Local("item", item, items.span)
    element = converted(read_local(local, span), wanted)
    type_ = ListOf(element.type)
    if isinstance(items, ir.Listing):
        return ir.Listing(type_, span, tuple(converted(one, wanted) for one in items.items))
    if isinstance(items, Constant) and isinstance(element, Packed):
        return Constant(type_, span, tuple(packed(item, one) for one in items.value))
    return ir.Query(type_, span, local, items, None, element)


def _narrowed(term: Term, wanted: Type) -> Term:
    span, local = term.span, Local("value", term.type, term.span)
    value = read_local(local, span)
    test = sort_test(value, sorts_of(wanted), span)
    if not isinstance(wanted, CardType | Either):
        value = ir.Arithmetic(wanted, span, "-", Constant(NUMBER, span, packed(wanted, 0)), value)
    found = _or_none(test, value).but(type=maybe(wanted))
    others = (with_article(str(one)) for one in sorts_of(term.type) if one not in sorts_of(wanted))
    message = f"this is {joined(others, 'or')} here, but {with_article(str(wanted))} is needed"
    inner = ir.Let(found.type, span, (local,), (term,), found)
    return ir.Present(wanted, span, inner, Lack(WRONG_SORT, message))


def _lies_in(value: Term, sort: Type, among: tuple[Type, ...]) -> Term:
    """Tests only the ends of the sort's numbers beyond which another sort lies."""
    span, numbers = value.span, span_of(sort)
    others = [span_of(one) for one in among if one != sort]
    tests: list[Term] = []
    if any(one.start < numbers.start for one in others):
        tests.append(
            ir.Compare(BOOLEAN, span, ">", value, Constant(NUMBER, span, numbers.start - 1))
        )
    if any(one.start >= numbers.start for one in others):
        tests.append(ir.Compare(BOOLEAN, span, "<", value, Constant(NUMBER, span, numbers.stop)))
    return ir.AllOf(BOOLEAN, span, tuple(tests)) if len(tests) > 1 else tests[0]


def _or_none(test: Term, value: Term) -> Term:
    type_ = maybe(value.type)
    return ir.Conditional(type_, value.span, test, value, Constant(type_, value.span, None))
