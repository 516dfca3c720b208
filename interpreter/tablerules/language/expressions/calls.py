"""Checks calls of functions and formulas, and a body once for each set of argument types."""

from dataclasses import replace
from typing import NamedTuple

from tablerules.diagnostics.catalogue import MISPLACED, RECURSIVE_FUNCTION, TOO_BIG, WRONG_ARGUMENTS
from tablerules.diagnostics.diagnostic import Diagnostic, has_errors
from tablerules.diagnostics.frozen import frozen
from tablerules.diagnostics.limits import ROUTINE_FORMS
from tablerules.diagnostics.span import Span
from tablerules.diagnostics.wording import counted, joined
from tablerules.language.context import Context, DeclaredColumn, Definition, OpenWord, Scope
from tablerules.language.declarations.type_names import read_type
from tablerules.language.expressions.operands import as_word, expression, is_open
from tablerules.language.expressions.queries import QUERY_KINDS, Clauses
from tablerules.language.syntax.parser import Syntax
from tablerules.model.ir import terms as ir
from tablerules.model.ir.terms import Constant, Function, Local, Term, mistake, read_local
from tablerules.model.types import ANYTHING, MISTAKE, NUMBER, ListOf, Type
from tablerules.source.tree import Mapping, Node, Scalar

_MOST_TRIES = 6
_Checkpoint = tuple[int, int, int]  # how many forms, findings and unknown names the context had


class Arguments(NamedTuple):
    """What a call passes: first `me` and `this` where there are any, then its own arguments."""

    implied: dict[str, Term]
    given: list[Term | OpenWord]
    span: Span

    @property
    def terms(self) -> tuple[Term, ...]:
        typed = (one for one in self.given if not isinstance(one, OpenWord))
        return *self.implied.values(), *typed

    def form(self, definition: Definition) -> object:
        implied = [(name, term.type) for name, term in self.implied.items()]
        given = [one if isinstance(one, OpenWord) else one.type for one in self.given]
        return definition, *implied, *given

    def enter(self, outer: Scope, definition: Definition) -> tuple[Scope, list[Local]]:
        """The scope of the definition's body, and its parameters."""
        context = outer.context
        if len(context.forms) >= ROUTINE_FORMS:
            message = f"there are more than {ROUTINE_FORMS:,} functions, procedures and actions"
            raise TOO_BIG.error(self.span, message)
        caller = f"as called from {self.span}" if self.span != definition.span else None
        scope = Scope(context, {}, caller=caller, callers=(self.span, *outer.callers))
        parameters = [Local(name, t.type, definition.span) for name, t in self.implied.items()]
        open_words: dict[str, OpenWord] = {}
        for key, given in zip(definition.parameters, self.given, strict=True):
            if isinstance(given, OpenWord):
                open_words[key.text] = given
            else:
                parameters.append(scope.new_local(key, given.type))
        scope = scope.bind(*parameters)
        return replace(scope, locals={**scope.locals, **open_words}), parameters


@frozen
class ScriptCell:
    """A formula or steps column of a row that is known only in play."""

    column: DeclaredColumn
    row: Term
    this: Term | None  # the card through which the row was reached


def implied_me(scope: Scope, span: Span) -> dict[str, Term]:
    me = scope.locals.get("me")
    return {"me": read_local(me, span)} if isinstance(me, Local) else {}


def arguments(
    scope: Scope, name: str, parameters: list[Scalar], parts: tuple[Syntax, ...], span: Span
) -> Arguments:
    given: list[Term | OpenWord] = [
        as_word(scope, part) if is_open(scope, part) else scope.check(part) for part in parts
    ]
    if len(given) != len(parameters):
        names = f" ({joined(key.text for key in parameters)})" if parameters else ""
        message = f'"{name}" takes {counted(len(parameters), "argument")}{names}, not {len(given)}'
        scope.report(WRONG_ARGUMENTS, span, message)
        given = [mistake(span) for _ in parameters]
    return Arguments(implied_me(scope, span), given, span)


def cell_arguments(
    scope: Scope, cell: ScriptCell, parts: tuple[Syntax, ...], span: Span
) -> Arguments:
    found = arguments(scope, cell.column.name, cell.column.parameters, parts, span)
    return found._replace(implied=found.implied | ({"this": cell.this} if cell.this else {}))


def callee(syntax: Syntax) -> tuple[Syntax, tuple[Syntax, ...]]:
    """What is called, and the arguments. Without arguments the brackets may be left out."""
    return (syntax.parts[0], syntax.parts[1:]) if syntax.kind == "call" else (syntax, ())


def check_loosely(scope: Scope, parts: tuple[Syntax, ...]) -> None:
    """Looks for mistakes in the arguments of a call that is itself wrong."""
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


def call_formula(scope: Scope, cell: ScriptCell, parts: tuple[Syntax, ...], span: Span) -> Term:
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


def function_form(
    scope: Scope, definition: Definition, passed: Arguments, wanted: Type | None = None
) -> Function:
    context, form = scope.context, passed.form(definition)
    if form in context.forms:
        function: Function = context.forms[form]
        if is_being_checked(function):
            function.recursive = True
            function.body = function.body or _pending_body(function, wanted or ANYTHING, definition)
        return function
    inner, parameters = passed.enter(scope, definition)
    function = context.forms[form] = Function(definition.name, parameters)
    if isinstance(definition.body, Mapping) and definition.body["type"]:
        wanted = read_type(context, definition.body["type"])
    before = checkpoint(context)
    if wanted:
        function.body = _pending_body(function, wanted, definition)
    body = _body(inner, definition.body, wanted)
    if function.recursive:
        body = _settled(inner, function, definition, body, wanted, before)
    function.body = body
    return function


def _settled(
    scope: Scope,
    function: Function,
    definition: Definition,
    body: Term,
    wanted: Type | None,
    before: _Checkpoint,
) -> Term:
    """Checks a recursive function again until the guess at its type and its reads fits."""
    context = scope.context
    tries = [context.diagnostics[before[1] :]]  # what each has found
    guesses: list[Type] = [] if wanted else [ListOf(ANYTHING), NUMBER]
    for _ in range(_MOST_TRIES):
        guess, type_ = function.body, wanted or body.type
        assert guess is not None
        if has_errors(context.diagnostics[before[1] :]) or body.type is MISTAKE:
            if not guesses:
                break
            type_ = guesses.pop()
        elif (type_, body.reads) == (guess.type, guess.reads):
            if type_ in (ANYTHING, ListOf(ANYTHING)):
                break
            return body
        forget(context, *before)
        function.body = _pending_body(function, type_, definition, body)
        body = _body(scope, definition.body, wanted)
        tries.append(context.diagnostics[before[1] :])
    if wanted:
        return body
    context.diagnostics[before[1] :] = _whatever_the_guess(*tries)
    if context.has_errors() or any(local.type is MISTAKE for local in function.parameters):
        return mistake(body.span)
    message = f'"{definition.name}" calls itself, and nothing tells the type of its value'
    hint = "give it a case that needs no further call, or write {is: ..., type: number}"
    return context.report(RECURSIVE_FUNCTION, definition.span, message, hint)


def _whatever_the_guess(first: list[Diagnostic], *later: list[Diagnostic]) -> list[Diagnostic]:
    """Leaves out the errors of the first try that come of its guess, and not of the author."""
    repeated = set().union(*later) if all(map(has_errors, later)) else set[Diagnostic]()
    return [one for one in first if one.severity == "warning" or one in repeated]


def _body(scope: Scope, node: Node, wanted: Type | None) -> Term:
    if not isinstance(node, Mapping):
        return expression(scope, node, wanted)
    named: dict[Local, Term] = {}
    for key, source in node["let"].pairs():
        scope.context.is_name(key)
        value = expression(scope, source)
        named[local := scope.new_local(key, value.type)] = value
        scope = scope.bind(local)
    body = expression(scope, node["is"], wanted)
    if not named:
        return body
    return ir.Let(body.type, body.span, tuple(named), tuple(named.values()), body)


class _PendingBody(Constant):
    """Stands for a function's body while that is being checked."""


def is_being_checked(function: Function) -> bool:
    return function.body is None or isinstance(function.body, _PendingBody)


def _pending_body(
    function: Function, type_: Type, definition: Definition, earlier: Term | None = None
) -> Term:
    body = _PendingBody(type_, definition.span, None)
    body.uses = frozenset(function.parameters)
    body.reads = earlier.reads if earlier else body.reads
    return body


def checkpoint(context: Context) -> _Checkpoint:
    return len(context.forms), len(context.diagnostics), len(context.unknown)


def forget(context: Context, forms: int, diagnostics: int, unknown: int) -> None:
    for form in list(context.forms)[forms:]:
        del context.forms[form]
    del context.diagnostics[diagnostics:], context.unknown[unknown:]
