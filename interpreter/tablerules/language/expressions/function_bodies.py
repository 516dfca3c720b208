"""Checks a function's body, once for each set of argument types. It may call itself."""

from tablerules.diagnostics.catalogue import RECURSIVE_FUNCTION
from tablerules.diagnostics.diagnostic import has_errors
from tablerules.language.context import Context, Definition, Scope
from tablerules.language.declarations.type_names import read_type
from tablerules.language.expressions.operands import expression
from tablerules.language.expressions.passed_values import Arguments
from tablerules.model.ir import terms as ir
from tablerules.model.ir.terms import Constant, Function, Local, Term, mistake
from tablerules.model.types import ANYTHING, MISTAKE, NUMBER, ListOf, Type
from tablerules.source.tree import Mapping, Node

_MOST_TRIES = 6
_Mark = tuple[int, int, int]  # how many forms, findings and unknown names the context had


def function_form(
    scope: Scope, definition: Definition, passed: Arguments, wanted: Type | None = None
) -> Function:
    context, form = scope.context, passed.form(definition)
    if form in context.forms:
        function: Function = context.forms[form]
        if function.body is None or isinstance(function.body, _StandIn):
            function.recursive = True
            function.body = function.body or _stand_in(function, wanted or ANYTHING, definition)
        return function
    inner, parameters = passed.enter(scope, definition)
    function = context.forms[form] = Function(definition.name, parameters)
    if isinstance(definition.body, Mapping) and definition.body["type"]:
        wanted = read_type(context, definition.body["type"])
    before = len(context.forms), len(context.diagnostics), len(context.unknown)
    if wanted:
        function.body = _stand_in(function, wanted, definition)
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
    before: _Mark,
) -> Term:
    """Its own calls were checked with a guess at its type and its reads. Try until that fits."""
    context = scope.context
    # Those of the first try that do not come of the guess are the author's own.
    mistakes = [one for one in context.diagnostics[before[1] :] if str(ANYTHING) not in one.message]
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
        _forget(context, *before)
        function.body = _stand_in(function, type_, definition, body)
        body = _body(scope, definition.body, wanted)
    if wanted:
        return body
    context.diagnostics[before[1] :] = mistakes
    if context.has_errors() or any(local.type is MISTAKE for local in function.parameters):
        return mistake(body.span)
    message = f'"{definition.name}" calls itself, and nothing tells the type of its value'
    hint = "give it a case that needs no further call, or write {is: ..., type: number}"
    return context.report(RECURSIVE_FUNCTION, definition.span, message, hint)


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
    return (
        ir.Let(body.type, body.span, tuple(named), tuple(named.values()), body) if named else body
    )


class _StandIn(Constant):
    """For a function's body, while that is being checked."""


def _stand_in(
    function: Function, type_: Type, definition: Definition, earlier: Term | None = None
) -> Term:
    body = _StandIn(type_, definition.span, None)
    body.uses = frozenset(function.parameters)
    body.reads = earlier.reads if earlier else body.reads
    return body


def _forget(context: Context, forms: int, diagnostics: int, unknown: int) -> None:
    for form in list(context.forms)[forms:]:
        del context.forms[form]
    del context.diagnostics[diagnostics:], context.unknown[unknown:]
