"""Hands each form of expression to its check."""

from collections.abc import Callable

from tablerules.diagnostics.catalogue import MISPLACED, TOO_BIG
from tablerules.diagnostics.limits import EXPRESSION_SIZE
from tablerules.language.builtins import BY_NAME
from tablerules.language.context import Scope
from tablerules.language.expressions import builtin_calls, calls, members
from tablerules.language.expressions.board_calls import check_cell
from tablerules.language.expressions.open_words import WORD_KINDS
from tablerules.language.expressions.operators import OPERATORS
from tablerules.language.expressions.queries import QUERY_KINDS, check_query
from tablerules.language.expressions.words import check_word
from tablerules.language.syntax import habits
from tablerules.language.syntax.parser import Syntax
from tablerules.model.ir.terms import Term, mistake
from tablerules.model.types import MISTAKE, Type


def check_term(scope: Scope, syntax: Syntax, hint: Type | None) -> Term:
    if syntax.kind in WORD_KINDS:
        return check_word(scope, syntax, hint)
    term = _CHECKS[syntax.kind](scope, syntax, hint)
    if term.size > EXPRESSION_SIZE:
        message = f"with its functions written out, this has over {EXPRESSION_SIZE:,} parts"
        return scope.report(TOO_BIG, term.span, message)
    return term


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
        habit = habits.FUNCTIONS.get(target.text)
        context.report_unknown(target.text, scope.span(target), message, known, habit)
    else:
        found = members.member(scope, target) if target.kind == "member" else None
        if isinstance(found, calls.Cell) and found.column.kind == "formula":
            return calls.call_formula(scope, found, parts, span)
        if found is None or isinstance(found, calls.Cell) or found.type is not MISTAKE:
            scope.report(
                MISPLACED, scope.span(target), "only a function or a formula gives a value"
            )
    calls.check_loosely(scope, parts)
    return mistake(span)


_CHECKS: dict[str, Callable[[Scope, Syntax, Type | None], Term]] = {
    **OPERATORS,
    **dict.fromkeys(QUERY_KINDS, check_query),
    "bracketed": lambda scope, syntax, hint: scope.check(syntax.parts[0], hint),
    "member": lambda scope, syntax, hint: members.check_member(scope, syntax),
    "cell": check_cell,
    "call": _call,
}
