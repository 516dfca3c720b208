"""Checks calls of functions and formulas, once for each set of argument types."""

from dataclasses import replace
from typing import NamedTuple

from tablerules.diagnostics.catalogue.rule_problems import (
    MISPLACED,
    RECURSIVE_FUNCTION,
    TOO_BIG,
    WRONG_ARGUMENTS,
)
from tablerules.diagnostics.diagnostic import RulesetError
from tablerules.diagnostics.limits import ROUTINE_FORMS
from tablerules.diagnostics.span import Span
from tablerules.diagnostics.wording import counted, joined
from tablerules.language.builtins import BY_NAME
from tablerules.language.context import Definition, Scope, Word
from tablerules.language.expressions import builtin_calls, members, operators, words
from tablerules.language.syntax import habits
from tablerules.language.syntax.parser import Syntax
from tablerules.language.terms import Function, Local, Term, mistake, read_local
from tablerules.model.types import MISTAKE, Type
from tablerules.source.tree import Scalar


class Arguments(NamedTuple):
    """What a call passes: first `me` and `this` where there are any, then its own arguments."""

    implied: dict[str, Term]
    given: list[Term | Word]
    span: Span

    @property
    def terms(self) -> tuple[Term, ...]:
        return tuple(one for one in (*self.implied.values(), *self.given) if isinstance(one, Term))

    def form(self, definition: Definition) -> object:
        implied = [(name, term.type) for name, term in self.implied.items()]
        given = [one.type if isinstance(one, Term) else one for one in self.given]
        return definition, *implied, *given

    def enter(self, outer: Scope, definition: Definition) -> tuple[Scope, list[Local]]:
        """The scope of the definition's body, and its parameters."""
        context = outer.context
        if len(context.forms) >= ROUTINE_FORMS:
            message = f"there are more than {ROUTINE_FORMS:,} functions, procedures and actions"
            raise RulesetError([TOO_BIG.at(self.span, message)])
        caller = f"as called from {self.span}" if self.span != definition.span else None
        scope = Scope(context, {}, caller=caller)
        parameters = [Local(name, t.type, definition.span) for name, t in self.implied.items()]
        open_words: dict[str, Word] = {}
        for key, given in zip(definition.parameters, self.given, strict=True):
            if isinstance(given, Word):
                open_words[key.text] = given
            else:
                parameters.append(scope.new_local(key, given.type))
        scope = scope.bind(*parameters)
        return replace(scope, locals={**scope.locals, **open_words}), parameters


def implied_me(scope: Scope, span: Span) -> dict[str, Term]:
    me = scope.locals.get("me")
    return {"me": read_local(me, span)} if isinstance(me, Local) else {}


def arguments(
    scope: Scope, name: str, parameters: list[Scalar], parts: tuple[Syntax, ...], span: Span
) -> Arguments:
    given: list[Term | Word] = [
        words.as_word(scope, part) if words.is_open(scope, part) else operators.check(scope, part)
        for part in parts
    ]
    if len(given) != len(parameters):
        names = f" ({joined(key.text for key in parameters)})" if parameters else ""
        message = f'"{name}" takes {counted(len(parameters), "argument")}{names}, not {len(given)}'
        scope.report(WRONG_ARGUMENTS, span, message)
        given = [mistake(span) for _ in parameters]
    return Arguments(implied_me(scope, span), given, span)


def cell_arguments(
    scope: Scope, cell: "members.Cell", parts: tuple[Syntax, ...], span: Span
) -> Arguments:
    found = arguments(scope, cell.column.name, cell.column.parameters, parts, span)
    return found._replace(implied=found.implied | ({"this": cell.this} if cell.this else {}))


def callee(syntax: Syntax) -> tuple[Syntax, tuple[Syntax, ...]]:
    """What is called, and the arguments. Without arguments the brackets may be left out."""
    return (syntax.parts[0], syntax.parts[1:]) if syntax.kind == "call" else (syntax, ())


def check_loosely(scope: Scope, parts: tuple[Syntax, ...]) -> None:
    """Look for mistakes in the arguments of a call that is itself wrong."""
    for part in parts:
        if part.kind in operators.QUERY_KINDS:
            operators.Query(scope, part, MISTAKE)
        else:
            operators.check(scope, part, MISTAKE)


def check_call(scope: Scope, syntax: Syntax, hint: Type | None) -> Term:
    context, span = scope.context, scope.span(syntax)
    target, parts = callee(syntax)
    if target.kind == "name" and target.text in context.callables:
        return call_function(scope, context.callables[target.text], parts, span)
    if target.kind == "name" and target.text in BY_NAME:
        return builtin_calls.check_builtin(scope, target.text, parts, span, hint)
    if target.kind == "name":
        message = f'there is no function called "{target.text}"'
        known = [*context.callables, *BY_NAME]
        habit = habits.FUNCTIONS.get(target.text)
        context.report_unknown(target.text, scope.span(target), message, known, habit)
    else:
        found = members.member(scope, target) if target.kind == "member" else None
        if isinstance(found, members.Cell) and found.column.kind == "formula":
            return call_formula(scope, found, parts, span)
        if not isinstance(found, Term) or found.type is not MISTAKE:
            scope.report(
                MISPLACED, scope.span(target), "only a function or a formula gives a value"
            )
    check_loosely(scope, parts)
    return mistake(span)


def call_function(
    scope: Scope, definition: Definition, parts: tuple[Syntax, ...], span: Span
) -> Term:
    scope.context.use(definition.name, definition.kind)
    if definition.kind != "function":
        message = f'"{definition.name}" is a procedure, which gives no value'
        return scope.report(MISPLACED, span, message, "run it as a step of its own")
    passed = arguments(scope, definition.name, definition.parameters, parts, span)
    return _call("call", [function_form(scope, definition, passed)], passed, None)


def call_formula(scope: Scope, cell: "members.Cell", parts: tuple[Syntax, ...], span: Span) -> Term:
    passed = cell_arguments(scope, cell, parts, span)
    if not all(cell.column.cells):
        return mistake(span)  # a missing cell has been reported
    forms = [function_form(scope, one, passed, cell.column.type) for one in cell.column.cells]
    term = _call("formula", forms, passed, cell.row)
    term.type = cell.column.type
    return term


def function_form(
    scope: Scope, definition: Definition, passed: Arguments, wanted: Type | None = None
) -> Function:
    forms, form = scope.context.forms, passed.form(definition)
    if form in forms:
        function: Function = forms[form]
        if function.body is None:
            scope.report(RECURSIVE_FUNCTION, passed.span, f'"{definition.name}" calls itself')
        return function
    inner, parameters = passed.enter(scope, definition)
    function = forms[form] = Function(definition.name, parameters)
    function.body = operators.expression(inner, definition.body, wanted)
    return function


def _call(op: str, functions: list[Function], passed: Arguments, row: Term | None) -> Term:
    bodies = [function.body for function in functions if function.body]
    if len(bodies) < len(functions) or not bodies:
        return mistake(passed.span)
    rows = (row,) if row else ()
    term = Term(op, bodies[0].type, passed.span, *rows, *passed.terms, data=functions)
    term.reads = term.reads.union(*(body.reads for body in bodies))
    term.size += max(body.size for body in bodies)
    if "me" in passed.implied and not any(
        f.body and f.parameters[0] in f.body.uses for f in functions
    ):
        term.uses = frozenset().union(*(arg.uses for arg in (*rows, *passed.terms[1:])))
    return term
