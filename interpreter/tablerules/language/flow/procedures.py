"""Checks steps that run other steps: procedures, a row's steps, events and the zones' triggers."""

from tablerules.diagnostics.catalogue import IS_NONE, MISPLACED
from tablerules.diagnostics.diagnostic import has_errors
from tablerules.diagnostics.hints import Edit, Hint, ReplaceText, Wrap
from tablerules.diagnostics.span import Span
from tablerules.diagnostics.wording import closest
from tablerules.language.builtins import BY_NAME
from tablerules.language.context import Definition, Expiry, Scope, Trigger
from tablerules.language.declarations.definitions import TURN_EVENTS
from tablerules.language.expressions import calls
from tablerules.language.expressions.calls import Arguments
from tablerules.language.expressions.conversions import distinct, mapped
from tablerules.language.expressions.names import member
from tablerules.language.expressions.queries import bundle
from tablerules.language.syntax import common_mistakes
from tablerules.language.syntax.parser import Syntax
from tablerules.language.syntax.syntax_errors import VERBS
from tablerules.model.faults import Lack
from tablerules.model.ir import terms as ir
from tablerules.model.ir.steps import (
    Call,
    For,
    If,
    Move,
    MoveFace,
    Procedure,
    SetLocal,
    SetVariable,
    Step,
    Swap,
)
from tablerules.model.ir.term_analysis import source_zone, taken_from, zone_kind
from tablerules.model.ir.terms import Local, Term, read_local
from tablerules.model.types import (
    BOOLEAN,
    MISTAKE,
    NONE,
    NUMBER,
    PLAYER,
    CardType,
    ListOf,
    Maybe,
    ZoneKind,
    ZoneOf,
    item_of,
)


def procedure_form(scope: Scope, definition: Definition, passed: Arguments) -> Procedure:
    forms, form = scope.context.forms, passed.form(definition)
    if form not in forms:
        inner, parameters = passed.enter(scope, definition)
        forms[form] = Procedure(definition.name, definition.span, parameters)
        if isinstance(definition, Expiry):
            forms[form].body.append(_expiring(inner, definition))
        else:
            forms[form].body += inner.steps(definition.body)
    procedure: Procedure = forms[form]
    return procedure


def _expiring(scope: Scope, expiry: Expiry) -> Step:
    span, variable = expiry.span, expiry.variable
    owner = scope.locals.get("card") or (scope.locals["me"] if expiry.is_own else None)
    whose = read_local(owner, span) if isinstance(owner, Local) else None
    start = ir.Constant(variable.type, span, variable.start)
    return SetVariable(span, variable, start, whose, expires=True)


def call(scope: Scope, definition: Definition, passed: Arguments) -> Call:
    procedure = procedure_form(scope, definition, passed)
    return Call(passed.span, definition.name, (procedure,), None, passed.terms)


def run(scope: Scope, syntax: Syntax) -> list[Step]:
    context, span = scope.context, scope.span(syntax)
    target, parts = calls.callee(syntax)
    definition = context.callables.get(target.text) if target.kind == "name" else None
    found = member(scope, target) if target.kind == "member" else None
    if definition:
        context.use(definition.name, definition.kind)
    if definition and definition.kind == "procedure":
        passed = calls.arguments(scope, definition.name, definition.parameters, parts, span)
        return [call(scope, definition, passed)]
    if isinstance(found, calls.ScriptCell) and found.column.kind == "steps":
        passed = calls.cell_arguments(scope, found, parts, span)
        cells = tuple(cell and _cell_form(scope, cell, passed) for cell in found.column.cells)
        return [Call(span, found.column.name, cells, found.row, passed.terms)]
    if target.kind == "name" and not definition:
        _unknown(scope, target)
    elif found is None or isinstance(found, calls.ScriptCell) or found.type is not MISTAKE:
        scope.report(MISPLACED, span, "this gives a value, but a step must do something")
    calls.check_loosely(scope, parts)
    return []


def _as_a_decision(scope: Scope) -> list[Edit]:
    """Straight after a key, the new step needs braces. A sheet's cell cannot hold it."""
    assert scope.scalar is not None
    span = scope.scalar.span
    before = span.file.lines[span.line - 1][: span.column - 1].rstrip()
    if before.endswith(":") and "," not in span.text:
        return [ReplaceText(span.text, f"{{choose: {span.text}}}")]
    return [Wrap("choose: ")] if before.strip() in ("", "-") or before.endswith("[") else []


def _cell_form(scope: Scope, cell: Definition, passed: Arguments) -> Procedure:
    """A call may pass `none` for the cells that need no value. Any other fails if it runs."""
    context, before = scope.context, calls.checkpoint(scope.context)
    procedure = procedure_form(scope, cell, passed)
    lacking = [one.name for one in procedure.parameters if one.type is NONE]
    is_wrong = context.unknown[before[2] :] or has_errors(context.diagnostics[before[1] :])
    if not (lacking and is_wrong):
        return procedure
    calls.forget(context, *before)  # Its own mistakes are found with the other calls, or uncalled.
    span, lack = cell.span, Lack(IS_NONE, f'this needs "{lacking[0]}", but is given none')
    needed = ir.Present(NUMBER, span, ir.Constant(Maybe(NUMBER), span, None), lack)
    failing = SetLocal(span, Local(lacking[0], NUMBER, span), needed, is_new=True)
    return Procedure(cell.name, span, procedure.parameters, [failing])


def _unknown(scope: Scope, name: Syntax) -> None:
    context = scope.context
    hint: str | None = None
    known = [one.name for one in context.callables.values() if one.kind == "procedure"]
    if name.text in context.actions:
        context.use(name.text, "action")
        advice = f"it is an action: to ask for it, write `choose: {name.text}`"
        hint = Hint(advice, *_as_a_decision(scope))
    elif name.text in VERBS:
        hint = f"write what to {name.text} after it, with a space and no brackets"
    elif not closest(name.text, known):
        hint = common_mistakes.PROCEDURES.get(name.text)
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
    if target.kind == "name" and all(isinstance(one, Expiry) for one in listeners):
        calls.check_loosely(scope, parts)
    return [
        call(scope, one, calls.arguments(scope, target.text, one.parameters, given, span))
        for one in listeners
        for given in [() if isinstance(one, Expiry) else parts]
    ]


def turn_triggers(scope: Scope, event: str, span: Span) -> list[Step]:
    passed = Arguments(calls.implied_me(scope, span), [], span)
    triggers = scope.context.triggers
    return [call(scope, one.definition, passed) for one in triggers if one.event == event]


def after_move(scope: Scope, move: Move | MoveFace, cards: Term) -> list[Step]:
    """Follows a move with the triggers of the zones that its cards leave and enter."""
    if not isinstance(move.zone.type, ZoneOf) or cards.type is MISTAKE:
        return [move]
    span, card_type = move.span, move.zone.type.card
    triggers = _triggers(scope, card_type, _origin(cards), zone_kind(move.zone))
    entering = [one for one in triggers if one.event == "enters"]
    if triggers != entering and _named_by_kind(cards) and scope.context.runs_as_version_1():
        triggers = entering
    if not triggers:
        return [move]
    card = Local("card", card_type, span)
    source = ir.Whereabouts(move.zone.type, span, read_local(card, span))
    each = bundle(span, read_local(card, span), source, move.zone)
    trips = mapped(span, each, card, _each_once(cards))
    return _around(scope, move, card_type, trips, triggers)


def after_swap(scope: Scope, swap: Swap) -> list[Step]:
    span, card_type, pair = swap.span, swap.one.type, (swap.one, swap.other)
    if not isinstance(card_type, CardType) or swap.other.type is MISTAKE:
        return [swap]
    kinds = [*map(_origin, pair)]
    either_way = _triggers(scope, card_type, *kinds) + _triggers(scope, card_type, *kinds[::-1])
    triggers = [one for one in scope.context.triggers if one in either_way]
    if not triggers or scope.context.runs_as_version_1():
        return [swap]
    here, there = (ir.Whereabouts(ZoneOf(card_type), span, card) for card in pair)
    both = bundle(span, swap.one, here, there), bundle(span, swap.other, there, here)
    return _around(scope, swap, card_type, ir.Listing(ListOf(both[0].type), span, both), triggers)


def _triggers(
    scope: Scope, card_type: CardType, source: ZoneKind | None, target: ZoneKind | None
) -> list[Trigger]:
    """The triggers that may run. A kind of zone is None where only play can tell it."""
    known = {"enters": target, "leaves": source}
    return [
        one
        for one in scope.context.triggers
        if one.zone and one.zone.holds is card_type and known[one.event] in (None, one.zone)
    ]


def _around(
    scope: Scope, step: Step, card_type: CardType, listed: Term, triggers: list[Trigger]
) -> list[Step]:
    """Runs triggers after a step. `listed` has each card with the zones it leaves and enters."""
    span = step.span
    trip, trips = Local("trip", item_of(listed.type), span), Local("trips", listed.type, span)
    card = ir.Part(card_type, span, read_local(trip, span), 0)
    source, target = (ir.Part(ZoneOf(card_type), span, read_local(trip, span), n) for n in (1, 2))
    body: list[Step] = []
    for one in triggers:
        assert one.zone is not None
        inside, outside = (target, source) if one.event == "enters" else (source, target)
        crossed = ir.Crosses(BOOLEAN, span, inside, outside, one.zone)
        implied = calls.implied_me(scope, span)
        if one.zone.per is PLAYER:
            implied = {"me": BY_NAME["owner"][0].applied(PLAYER, span, inside)}
        passed = Arguments(implied, [card], span)
        body.append(If(span, crossed, [call(scope, one.definition, passed)], []))
    noted = SetLocal(span, trips, listed, is_new=True)
    return [noted, step, For(span, trip, read_local(trips, span), body)]


def _origin(cards: Term) -> ZoneKind | None:
    return zone_kind(source_zone(taken_from(cards)))


def _named_by_kind(cards: Term) -> bool:
    # In a saved game of version 1, such cards set off no `leaves`.
    cards = taken_from(cards)
    while isinstance(cards, ir.Without) or (
        isinstance(cards, ir.Query) and ir.is_local(cards.element, cards.local)
    ):
        cards = cards.parts[0]
    return isinstance(cards, ir.AllCards)


def _each_once(cards: Term) -> Term:
    # A card that is listed twice moves once.
    if source_zone(cards) or (isinstance(cards, ir.Listing) and len(cards.items) < 2):
        return cards
    return distinct(cards)
