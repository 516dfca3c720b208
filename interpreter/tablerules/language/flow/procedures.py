"""Checks steps that run other steps: procedures, a row's steps, and triggers."""

from tablerules.diagnostics.catalogue import MISPLACED
from tablerules.diagnostics.span import Span
from tablerules.diagnostics.wording import closest
from tablerules.language.context import Definition, Scope
from tablerules.language.declarations.definitions import TURN_EVENTS
from tablerules.language.expressions import calls, members
from tablerules.language.expressions.passed_values import Arguments
from tablerules.language.flow.dice import check_roll
from tablerules.language.syntax import habits
from tablerules.language.syntax.parser import Syntax
from tablerules.language.syntax.syntax_errors import VERBS
from tablerules.model.ir.steps import (
    Call,
    Procedure,
    Step,
)
from tablerules.model.types import MISTAKE


def procedure_form(scope: Scope, definition: Definition, passed: Arguments) -> Procedure:
    forms, form = scope.context.forms, passed.form(definition)
    if form not in forms:
        inner, parameters = passed.enter(scope, definition)
        forms[form] = Procedure(definition.name, definition.span, parameters)
        forms[form].body += inner.steps(definition.body)
    procedure: Procedure = forms[form]
    return procedure


def call(scope: Scope, definition: Definition, passed: Arguments) -> Call:
    procedure = procedure_form(scope, definition, passed)
    return Call(passed.span, definition.name, (procedure,), None, passed.terms)


def run(scope: Scope, syntax: Syntax) -> list[Step]:
    context, span = scope.context, scope.span(syntax)
    target, parts = calls.callee(syntax)
    definition = context.callables.get(target.text) if target.kind == "name" else None
    found = members.member(scope, target) if target.kind == "member" else None
    if definition:
        context.use(definition.name, definition.kind)
    if definition and definition.kind == "procedure":
        passed = calls.arguments(scope, definition.name, definition.parameters, parts, span)
        return [call(scope, definition, passed)]
    if isinstance(found, calls.Cell) and found.column.kind == "steps":
        passed = calls.cell_arguments(scope, found, parts, span)
        cells = tuple(cell and procedure_form(scope, cell, passed) for cell in found.column.cells)
        return [Call(span, found.column.name, cells, found.row, passed.terms)]
    if target.kind == "name" and target.text == "roll" and not definition and len(parts) == 1:
        return check_roll(scope, parts[0], span)  # its dice are in brackets
    if target.kind == "name" and not definition:
        _unknown(scope, target)
    elif found is None or isinstance(found, calls.Cell) or found.type is not MISTAKE:
        scope.report(MISPLACED, span, "this gives a value, but a step must do something")
    calls.check_loosely(scope, parts)
    return []


def _unknown(scope: Scope, name: Syntax) -> None:
    context, hint = scope.context, None
    known = [one.name for one in context.callables.values() if one.kind == "procedure"]
    if name.text in context.actions:
        context.use(name.text, "action")
        hint = f"it is an action: to ask for it, write `choose: {name.text}`"
    elif name.text in VERBS:
        hint = f"write what to {name.text} after it, with a space and no brackets"
    elif not closest(name.text, known):
        hint = habits.PROCEDURES.get(name.text)
    message = f'there is no procedure called "{name.text}"'
    context.report_unknown(name.text, scope.span(name), message, known, hint)


def announce(scope: Scope, syntax: Syntax) -> list[Step]:
    context, span = scope.context, scope.span(syntax)
    target, parts = calls.callee(syntax)
    own = [one for one in context.triggers if not one.zone and one.event not in TURN_EVENTS]
    listeners = [one.definition for one in own if one.event == target.text]
    context.use(target.text, "event")
    if target.kind != "name":
        scope.report(MISPLACED, span, "expected the name of an event")
    elif not listeners:
        context.announced.append((scope.key(target), [one.event for one in own]))
        calls.check_loosely(scope, parts)
    return [
        call(scope, one, calls.arguments(scope, target.text, one.parameters, parts, span))
        for one in listeners
    ]


def turn_triggers(scope: Scope, event: str, span: Span) -> list[Step]:
    passed = Arguments(calls.implied_me(scope, span), [], span)
    triggers = scope.context.triggers
    return [call(scope, one.definition, passed) for one in triggers if one.event == event]
