"""Turns an ending's condition into a number that says how far a position is from meeting it."""

from tablerules.bots.learning.expressions import replaced
from tablerules.model.ir import terms as ir
from tablerules.model.ir.terms import Term
from tablerules.model.types import BOOLEAN, NUMBER, ListOf, TupleOf, maybe

_OPPOSITES = {"<": ">=", "<=": ">", ">": "<=", ">=": "<", "==": "!=", "!=": "=="}
_DEEPEST_CALL = 4
_LARGEST = 400  # nodes of a function that is written out


def distance(condition: Term, is_wanted: bool = True, depth: int = 0) -> Term:
    """Gives 0 where the condition is as wanted. Where no more can be said, it gives 1 elsewhere."""
    span, term = condition.span, condition
    match term:
        case ir.Not():
            return distance(term.test, not is_wanted, depth)
        case ir.AllOf() | ir.AnyOf():
            parts = tuple(distance(one, is_wanted, depth) for one in term.tests)
            each = ir.Listing(ListOf(NUMBER), span, parts)
            needs_all = isinstance(term, ir.AllOf) == is_wanted
            return ir.Sum(NUMBER, span, each) if needs_all else least(each)
        case ir.Compare() if term.left.type is NUMBER and term.right.type is NUMBER:
            sign = term.sign if is_wanted else _OPPOSITES[term.sign]
            if sign != "!=":
                return _gap(sign, term.left, term.right)
        case ir.Exists() if not is_wanted:
            return ir.Count(NUMBER, span, term.items)
        case ir.Exists(items=ir.Query(flat=False) as query) if query.where:
            nearest = distance(query.where, True, depth)
            return least(ir.Query(ListOf(NUMBER), span, query.local, query.source, None, nearest))
        case ir.FunctionCall() if term.function.body and depth < _DEEPEST_CALL:
            if term.size <= _LARGEST:
                given = dict(zip(term.function.parameters, term.args, strict=True))
                return distance(replaced(term.function.body, given), is_wanted, depth + 1)
    met, unmet = _number(0, term), _number(1, term)
    return ir.Conditional(NUMBER, span, term, *((met, unmet) if is_wanted else (unmet, met)))


def least(numbers: Term) -> Term:
    """Gives the smallest number of a list, or 1 if it is empty."""
    span, local = numbers.span, ir.Local("", NUMBER, numbers.span)
    one = ir.read_local(local, span)
    pair = ir.Bundle(TupleOf((NUMBER, NUMBER)), span, (one, one))
    pairs = ir.Query(ListOf(pair.type), span, local, numbers, None, pair)
    best = ir.Best(maybe(NUMBER), span, pairs, False)
    is_none = ir.Compare(BOOLEAN, span, "==", one, ir.Constant(best.type, span, None))
    return _with(local, best, ir.Conditional(NUMBER, span, is_none, _number(1, best), one))


def _with(local: ir.Local, value: Term, body: Term) -> Term:
    return ir.Let(body.type, body.span, (local,), (value,), body)


def _number(number: int, beside: Term) -> Term:
    return ir.Constant(NUMBER, beside.span, number)


def _gap(sign: str, left: Term, right: Term) -> Term:
    span, local = left.span, ir.Local("", NUMBER, left.span)
    low, high = (right, left) if sign[0] == "<" else (left, right)
    short: Term = ir.Arithmetic(NUMBER, span, "-", high, low)
    if sign in ("<", ">"):
        short = ir.Arithmetic(NUMBER, span, "+", short, _number(1, left))
    gap, zero = ir.read_local(local, span), _number(0, left)
    beyond = ir.Arithmetic(NUMBER, span, "-", zero, gap) if sign == "==" else zero
    is_short = ir.Compare(BOOLEAN, span, ">", gap, zero)
    return _with(local, short, ir.Conditional(NUMBER, span, is_short, gap, beyond))
