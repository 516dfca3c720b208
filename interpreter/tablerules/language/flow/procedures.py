"""Checks steps that run other steps: procedures, a row's steps, and triggers."""

from tablerules.diagnostics.catalogue.rule_problems import MISPLACED
from tablerules.diagnostics.span import Span
from tablerules.diagnostics.wording import closest
from tablerules.language.builtins import BY_NAME
from tablerules.language.context import Definition, Scope
from tablerules.language.declarations.definitions import TURN_EVENTS
from tablerules.language.expressions import calls, members
from tablerules.language.expressions.passed_values import Arguments
from tablerules.language.expressions.queries import bundle
from tablerules.language.flow.dice import check_roll
from tablerules.language.syntax import habits
from tablerules.language.syntax.parser import Syntax
from tablerules.language.syntax.syntax_errors import VERBS
from tablerules.model.ir import terms as ir
from tablerules.model.ir.estimates import source_zone, zone_kind
from tablerules.model.ir.steps import (
    Call,
    For,
    If,
    Move,
    MoveFace,
    Procedure,
    SetLocal,
    Step,
)
from tablerules.model.ir.terms import Local, Term, read_local
from tablerules.model.types import BOOLEAN, MISTAKE, PLAYER, ListOf, ZoneOf


def procedure_form(scope: Scope, definition: Definition, passed: Arguments) -> Procedure:
    forms, form = scope.context.forms, passed.form(definition)
    if form not in forms:
        inner, parameters = passed.enter(scope, definition)
        forms[form] = Procedure(definition.name, definition.span, parameters)
        forms[form].body += inner.steps(definition.body)
    procedure: Procedure = forms[form]
    return procedure


def _call(scope: Scope, definition: Definition, passed: Arguments) -> Call:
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
        return [_call(scope, definition, passed)]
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
        _call(scope, one, calls.arguments(scope, target.text, one.parameters, parts, span))
        for one in listeners
    ]


def turn_triggers(scope: Scope, event: str, span: Span) -> list[Step]:
    passed = Arguments(calls.implied_me(scope, span), [], span)
    triggers = scope.context.triggers
    return [_call(scope, one.definition, passed) for one in triggers if one.event == event]


def _named_by_kind(cards: Term) -> bool:
    """Such cards are being gathered up for a deal, which is no event of play."""
    if isinstance(cards, ir.Query) and ir.is_local(cards.element, cards.local):  # a `where`
        return _named_by_kind(cards.source)
    if isinstance(cards, ir.Without):
        return _named_by_kind(cards.items)
    return isinstance(cards, ir.AllCards)


def _taken_from(cards: Term) -> Term:
    """The list from whose end the cards come, or else the cards."""
    if isinstance(cards, ir.Listing) and len(cards.items) == 1:
        [cards] = cards.items
    while isinstance(cards, ir.Present | ir.First | ir.Last) or (
        isinstance(cards, ir.Apply) and cards.operation.takes_an_end
    ):
        cards = cards.parts[0]
    return cards


def _each_once(cards: Term) -> Term:
    """A card that is listed twice moves once."""
    if source_zone(cards) or (isinstance(cards, ir.Listing) and len(cards.items) < 2):
        return cards
    return BY_NAME["distinct"][0].applied(cards.type, cards.span, cards)


def with_triggers(scope: Scope, move: Move | MoveFace, cards: Term, target: Term) -> list[Step]:
    """A move, followed by the triggers for the zones that its cards leave and enter."""
    if not isinstance(target.type, ZoneOf) or cards.type is MISTAKE:
        return [move]
    span, card_type = move.span, target.type.card
    single = _taken_from(cards)
    known = {"enters": zone_kind(target), "leaves": zone_kind(source_zone(single))}
    triggers = [
        one
        for one in scope.context.triggers
        if one.zone and one.zone.holds is card_type and known[one.event] in (None, one.zone)
        if one.event == "enters" or not _named_by_kind(single)
    ]
    if not triggers:
        return [move]
    card = Local("card", card_type, span)
    source = ir.Whereabouts(target.type, span, read_local(card, span))
    each = bundle(span, read_local(card, span), source, target)
    trip, trips = Local("trip", each.type, span), Local("trips", ListOf(each.type), span)

    def part(place: int) -> Term:
        return ir.Part(target.type if place else card_type, span, read_local(trip, span), place)

    body: list[Step] = []
    for one in triggers:
        assert one.zone is not None
        inside, outside = (part(2), part(1)) if one.event == "enters" else (part(1), part(2))
        crossed = ir.Crosses(BOOLEAN, span, inside, outside, one.zone)
        implied = calls.implied_me(scope, span)
        if one.zone.per is PLAYER:
            [owner] = BY_NAME["owner"]
            implied = {"me": owner.applied(PLAYER, span, inside)}
        passed = Arguments(implied, [part(0)], span)
        body.append(If(span, crossed, [_call(scope, one.definition, passed)], []))
    listed = ir.Query(trips.type, span, card, _each_once(cards), None, each)
    noted = SetLocal(span, trips, listed, is_new=True)
    return [noted, move, For(span, trip, read_local(trips, span), body)]
