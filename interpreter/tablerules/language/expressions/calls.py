"""Checks calls of functions and formulas."""

from dataclasses import dataclass

from tablerules.diagnostics.catalogue import MISPLACED, WRONG_ARGUMENTS
from tablerules.diagnostics.span import Span
from tablerules.diagnostics.wording import counted, joined
from tablerules.language.context import Column, Definition, Scope, Word
from tablerules.language.expressions import open_words
from tablerules.language.expressions.function_bodies import function_form
from tablerules.language.expressions.passed_values import Arguments
from tablerules.language.expressions.queries import QUERY_KINDS, Clauses
from tablerules.language.syntax.parser import Syntax
from tablerules.model.ir import terms as ir
from tablerules.model.ir.terms import Constant, Function, Local, Term, mistake, read_local
from tablerules.model.types import MISTAKE
from tablerules.source.tree import Scalar


@dataclass(frozen=True)
class Cell:
    """A formula or steps column of a row that is known only in play."""

    column: Column
    row: Term
    this: Term | None  # the card through which the row was reached


def implied_me(scope: Scope, span: Span) -> dict[str, Term]:
    me = scope.locals.get("me")
    return {"me": read_local(me, span)} if isinstance(me, Local) else {}


def arguments(
    scope: Scope, name: str, parameters: list[Scalar], parts: tuple[Syntax, ...], span: Span
) -> Arguments:
    given: list[Term | Word] = [
        open_words.as_word(scope, part) if open_words.is_open(scope, part) else scope.check(part)
        for part in parts
    ]
    if len(given) != len(parameters):
        names = f" ({joined(key.text for key in parameters)})" if parameters else ""
        message = f'"{name}" takes {counted(len(parameters), "argument")}{names}, not {len(given)}'
        scope.report(WRONG_ARGUMENTS, span, message)
        given = [mistake(span) for _ in parameters]
    return Arguments(implied_me(scope, span), given, span)


def cell_arguments(scope: Scope, cell: Cell, parts: tuple[Syntax, ...], span: Span) -> Arguments:
    found = arguments(scope, cell.column.name, cell.column.parameters, parts, span)
    return found._replace(implied=found.implied | ({"this": cell.this} if cell.this else {}))


def callee(syntax: Syntax) -> tuple[Syntax, tuple[Syntax, ...]]:
    """What is called, and the arguments. Without arguments the brackets may be left out."""
    return (syntax.parts[0], syntax.parts[1:]) if syntax.kind == "call" else (syntax, ())


def check_loosely(scope: Scope, parts: tuple[Syntax, ...]) -> None:
    """Look for mistakes in the arguments of a call that is itself wrong."""
    for part in parts:
        if part.kind in QUERY_KINDS:
            Clauses(scope, part, MISTAKE)
        else:
            scope.check(part, MISTAKE)


def call_function(
    scope: Scope, definition: Definition, parts: tuple[Syntax, ...], span: Span
) -> Term:
    scope.context.use(definition.name, definition.kind)
    if definition.kind != "function":
        message = f'"{definition.name}" is a procedure, which gives no value'
        return scope.report(MISPLACED, span, message, "run it as a step of its own")
    passed = arguments(scope, definition.name, definition.parameters, parts, span)
    function = function_form(scope, definition, passed)
    if function.body is None:
        return mistake(span)
    return ir.FunctionCall(function.body.type, span, function, _handed_on(passed, [function]))


def call_formula(scope: Scope, cell: Cell, parts: tuple[Syntax, ...], span: Span) -> Term:
    passed = cell_arguments(scope, cell, parts, span)
    if not all(cell.column.cells):
        return mistake(span)  # a missing cell has been reported
    forms = [function_form(scope, one, passed, cell.column.type) for one in cell.column.cells]
    if not forms or not all(function.body for function in forms):
        return mistake(span)
    args = _handed_on(passed, forms)
    return ir.FormulaCall(cell.column.type, span, cell.row, tuple(forms), args)


def _handed_on(passed: Arguments, functions: list[Function]) -> tuple[Term, ...]:
    """The arguments. A call does not depend on a `me` that the function ignores."""
    if "me" not in passed.implied:
        return passed.terms
    if any(one.body and one.parameters[0] in one.body.uses for one in functions):
        return passed.terms
    me, *others = passed.terms
    return Constant(me.type, me.span, 0), *others
