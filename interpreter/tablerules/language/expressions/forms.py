"""Hands each form of expression to its check, and checks the operators and calls."""

from collections.abc import Callable
from typing import cast

from tablerules.diagnostics.catalogue import MISPLACED, NEVER_EQUAL, TOO_BIG
from tablerules.diagnostics.limits import EXPRESSION_SIZE
from tablerules.language.builtins import BY_NAME
from tablerules.language.context import Scope
from tablerules.language.expressions import builtin_calls, calls
from tablerules.language.expressions.board_calls import check_cell, same_place
from tablerules.language.expressions.conversions import (
    a,
    as_list,
    common,
    fit,
    is_ordered,
    listed,
    present,
    wrong_type,
)
from tablerules.language.expressions.identity import check_is_a
from tablerules.language.expressions.names import check_member, check_word, member
from tablerules.language.expressions.operands import (
    WORD_KINDS,
    check_alike,
    expect,
    field_of,
    item_and_list,
    unified,
)
from tablerules.language.expressions.queries import QUERY_KINDS, check_query
from tablerules.language.expressions.sorts import (
    comparable,
    converted,
    is_ruled_out,
    mixed,
    supposing,
)
from tablerules.language.syntax import common_mistakes
from tablerules.language.syntax.parser import Syntax
from tablerules.model.ir import terms as ir
from tablerules.model.ir.terms import Constant, Local, Term, mistake, read_local
from tablerules.model.types import (
    BOOLEAN,
    MISTAKE,
    NUMBER,
    PLAYER,
    KeyedZones,
    ListOf,
    MapOf,
    Maybe,
    Type,
    ZoneOf,
    certain,
)


def check_term(scope: Scope, syntax: Syntax, hint: Type | None) -> Term:
    if syntax.kind in WORD_KINDS:
        return check_word(scope, syntax, hint)
    term = _CHECKS[syntax.kind](scope, syntax, hint)
    if term.size > EXPRESSION_SIZE:
        message = f"with its functions written out, this has over {EXPRESSION_SIZE:,} parts"
        return scope.report(TOO_BIG, term.span, message)
    return term


def _if_else(scope: Scope, syntax: Syntax, hint: Type | None) -> Term:
    then, condition, otherwise = syntax.parts
    test = expect(scope, condition, BOOLEAN)
    scopes = [supposing(scope, test, holds) for holds in (True, False)]
    checked = check_alike(scope, (then, otherwise), hint, scopes)
    for inner, other in zip(scopes, checked[::-1], strict=True):
        if is_ruled_out(inner):
            return other
    branches, type_ = unified(scope, checked)
    return ir.Conditional(type_, scope.span(syntax), test, *branches)


def _logic(scope: Scope, syntax: Syntax, hint: Type | None) -> Term:
    span, left = scope.span(syntax), expect(scope, syntax.parts[0], BOOLEAN)
    if syntax.kind == "negated":
        return ir.Not(BOOLEAN, span, left)
    inner = supposing(scope, left, holds=syntax.kind == "both")
    right = expect(inner, syntax.parts[1], BOOLEAN)
    joining = ir.AllOf if syntax.kind == "both" else ir.AnyOf
    return left if is_ruled_out(inner) else joining(BOOLEAN, span, (left, right))


def _compare(scope: Scope, syntax: Syntax, hint: Type | None) -> Term:
    span, sign = scope.span(syntax), syntax.parts[1].text
    left, right = check_alike(scope, syntax.parts[::2])
    if sign not in ("==", "!="):
        left, right = present(left), present(right)
        if is_ordered(left.type) or is_ordered(right.type):
            wanted = left.type if is_ordered(left.type) else right.type
            left, right = converted(left, wanted), converted(right, wanted)
        for side in (left, right):
            if not is_ordered(side.type):
                return wrong_type(scope, side, "a number or an enum value")
    elif isinstance(left.type, ListOf) or isinstance(right.type, ListOf):
        left, right = listed(left), listed(right)
    if both := comparable(left.type, right.type):
        left, right = converted(left, both), converted(right, both)
    if common(left.type, right.type) is None:
        message = f"{a(left.type)} cannot be compared with {a(right.type)}"
        advice = _how_to_compare(left.type, right.type) or _how_to_compare(right.type, left.type)
        return scope.report(NEVER_EQUAL, span, message, advice)
    return ir.Compare(BOOLEAN, span, cast(ir.Comparison, sign), left, right)


def _how_to_compare(one: Type, other: Type) -> str | None:
    one, other = certain(one), certain(other)
    if one is PLAYER and other is NUMBER:
        return "write a player as seat(1)"
    field = field_of(one, other)
    return field and f"compare the card's field: write .{field} after it"


def _within(scope: Scope, syntax: Syntax, hint: Type | None) -> Term:
    span = scope.span(syntax)
    item, items = item_and_list(scope, *syntax.parts)
    term = ir.Contains(BOOLEAN, span, item, items)
    return term if syntax.kind == "within" else ir.Not(BOOLEAN, span, term)


def _between(scope: Scope, syntax: Syntax, hint: Type | None) -> Term:
    ends = (expect(scope, part, NUMBER) for part in syntax.parts)
    return ir.Range(ListOf(NUMBER), scope.span(syntax), *ends)


def _arithmetic(scope: Scope, syntax: Syntax, hint: Type | None) -> Term:
    left = scope.check(syntax.parts[0], hint if isinstance(hint, ListOf) else None)
    return operate(scope, left, syntax.parts[1].text, syntax.parts[2], syntax)


def operate(scope: Scope, left: Term, sign: str, operand: Syntax, whole: Syntax) -> Term:
    span, left = scope.span(whole), listed(left)
    if left.type is MISTAKE:
        scope.check(operand, MISTAKE)
        return left
    if not isinstance(left.type, ListOf) or sign not in "+-":
        left, right = fit(scope, left, NUMBER), expect(scope, operand, NUMBER)
        return ir.Arithmetic(NUMBER, span, cast(ir.Sign, sign), left, right)
    right = listed(scope.check(operand, left.type))
    own, together = left.type, mixed if sign == "+" else comparable
    type_ = common(own, right.type) or together(own, right.type)
    if not isinstance(type_, ListOf):
        type_ = fit(scope, right, own).type
    left, right = converted(left, type_), converted(right, type_)
    if sign == "-" and type_ is not MISTAKE:
        return converted(ir.Without(left.type, span, left, right), own)
    return ir.Join(type_, span, left, right)


def _minus(scope: Scope, syntax: Syntax, hint: Type | None) -> Term:
    span, number = scope.span(syntax), expect(scope, syntax.parts[1], NUMBER)
    if isinstance(number, Constant) and number.type is NUMBER:
        return Constant(NUMBER, span, -number.value)
    return ir.Arithmetic(NUMBER, span, "-", Constant(NUMBER, span, 0), number)


def _index(scope: Scope, syntax: Syntax, hint: Type | None) -> Term:
    span, target = scope.span(syntax), present(scope.check(syntax.parts[0]))
    key = syntax.parts[1]
    match target.type:
        case KeyedZones(card, key_type):
            given = scope.check(key, key_type)
            if isinstance(certain(given.type), ZoneOf):
                return same_place(scope, target, present(given), span)
            return ir.KeyedZone(ZoneOf(card), span, target, fit(scope, given, key_type))
        case MapOf(key_type, value):
            return ir.Entry(value, span, target, expect(scope, key, key_type))
    items, item = as_list(scope, target)
    return ir.Nth(item, span, items, expect(scope, key, MISTAKE if item is MISTAKE else NUMBER))


def _otherwise(scope: Scope, syntax: Syntax, hint: Type | None) -> Term:
    span = scope.span(syntax)
    value, fallback = check_alike(scope, syntax.parts, hint)
    if not isinstance(value.type, Maybe):  # such as a field that every card of a variant fills
        return fit(scope, value, unified(scope, [value, fallback])[1])
    local = Local("value", value.type, span)
    named = read_local(local, value.span)
    branches, type_ = unified(scope, [present(named), fallback])
    is_there = ir.not_none(named, span)
    return ir.Let(type_, span, (local,), (value,), ir.Conditional(type_, span, is_there, *branches))


def _call(scope: Scope, syntax: Syntax, hint: Type | None) -> Term:
    context, span = scope.context, scope.span(syntax)
    target, parts = calls.callee(syntax)
    if target.kind == "name" and target.text in context.callables:
        return calls.call_function(scope, context.callables[target.text], parts, span)
    if target.kind == "name" and target.text in BY_NAME:
        return builtin_calls.check_builtin(scope, target.text, parts, span, hint)
    if target.kind == "name":
        message = f'there is no function called "{target.text}"'
        known = [*context.callables, *BY_NAME]
        habit = common_mistakes.FUNCTIONS.get(target.text)
        context.report_unknown(target.text, scope.span(target), message, known, habit)
    else:
        found = member(scope, target) if target.kind == "member" else None
        if isinstance(found, calls.ScriptCell) and found.column.kind == "formula":
            return calls.call_formula(scope, found, parts, span)
        if found is None or isinstance(found, calls.ScriptCell) or found.type is not MISTAKE:
            message = "only a function or a formula gives a value"
            scope.report(MISPLACED, scope.span(target), message)
    calls.check_loosely(scope, parts)
    return mistake(span)


_CHECKS: dict[str, Callable[[Scope, Syntax, Type | None], Term]] = {
    **dict.fromkeys(("either", "both", "negated"), _logic),
    **dict.fromkeys(("within", "not_within"), _within),
    "if_else": _if_else,
    "is_a": check_is_a,
    "compare": _compare,
    "otherwise": _otherwise,
    "between": _between,
    "arithmetic": _arithmetic,
    "minus": _minus,
    "index": _index,
    **dict.fromkeys(QUERY_KINDS, check_query),
    "bracketed": lambda scope, syntax, hint: scope.check(syntax.parts[0], hint),
    "member": check_member,
    "cell": check_cell,
    "call": _call,
}
