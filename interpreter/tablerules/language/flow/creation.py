"""Checks `create` and `destroy`."""

from tablerules.diagnostics.catalogue import NO_SPARE, UNCLEAR, WRONG_ARGUMENTS, WRONG_TYPE
from tablerules.diagnostics.span import Span
from tablerules.diagnostics.wording import joined
from tablerules.language.context import NamedCard, Scope
from tablerules.language.expressions import calls, card_names
from tablerules.language.expressions.conversions import as_cards, distinct, list_of_one
from tablerules.language.expressions.operands import as_word, expect, is_declared
from tablerules.language.flow import procedures
from tablerules.language.spares import resting_place
from tablerules.language.syntax.parser import Syntax
from tablerules.model.faults import Lack
from tablerules.model.ir import terms as ir
from tablerules.model.ir.secrecy import is_secret
from tablerules.model.ir.steps import Call, For, Move, Procedure, SetLocal, SetVariable, Show, Step
from tablerules.model.ir.term_analysis import zone_kind
from tablerules.model.ir.terms import Constant, Local, Term, read_local
from tablerules.model.rules import ON_TOP, OUT_OF_PLAY, Rules, Supply
from tablerules.model.types import (
    BOOLEAN,
    MISTAKE,
    PLAYER,
    TEXT,
    CardType,
    ListOf,
    Maybe,
    ZoneOf,
)
from tablerules.model.vocabulary import normal


def take_a_spare(scope: Scope, what: Syntax, made: Local, may_hide: bool) -> list[Step]:
    """Returns the steps that name the spare which has waited longest, and make it as new.

    `may_hide` says that it may come to lie where not everyone sees it.
    """
    context, span, card_type = scope.context, scope.span(what), made.type
    assert isinstance(card_type, CardType)
    cards, values = _described(scope, what, card_type)
    if not cards:
        return []
    is_named = all(isinstance(value, Constant) for value in values)
    context.created.cards.update((card_type.name, card.row) for card in cards)
    if may_hide and not is_named:
        context.created.unseen.add(card_type.name)
    supply = context.rules.supplies.get(card_type, Supply(OUT_OF_PLAY, OUT_OF_PLAY))
    waiting, destroyed = (_first_with(values, card_type, zone, span) for zone in supply)
    local = Local("spare", waiting.type, span)
    found = read_local(local, span)
    either = ir.Conditional(found.type, span, ir.not_none(found, span), found, destroyed)
    name = cards[0].label if len(cards) == 1 else f"such {card_type}"
    lack = Lack(NO_SPARE, f"no {name} is left to create")
    spare = ir.Let(found.type, span, (local,), (waiting,), either)
    steps: list[Step] = [SetLocal(span, made, ir.Present(card_type, span, spare, lack), True)]
    for variable in card_type.variables:
        start = Constant(variable.type, span, variable.start)
        steps.append(SetVariable(span, variable, start, read_local(made, span), expires=True))
    if is_named and may_hide:  # The rules say which card it is, wherever it was taken from.
        steps.append(telling := Show(span, list_of_one(read_local(made, span)), None))
        context.created.tellings[telling] = card_type
    return steps


def _first_with(values: list[Term], card_type: CardType, zone: int, span: Span) -> Term:
    local = Local("spare", card_type, span)
    card = read_local(local, span)
    pairs = zip(card_names.own_fields(card, card_type), values, strict=False)
    tests = tuple(ir.Compare(BOOLEAN, span, "==", *pair) for pair in pairs)
    cards = ir.Contents(ListOf(card_type), span, Constant(ZoneOf(card_type), span, zone))
    is_alike = ir.AllOf(BOOLEAN, span, tests) if tests else None
    alike = ir.Query(cards.type, span, local, cards, is_alike, card)
    return ir.First(Maybe(card_type), span, alike)


def may_hide(rules: Rules, zone: Term) -> bool:
    assert isinstance(zone.type, ZoneOf)
    holding = [kind for kind in rules.zone_kinds.values() if kind.holds is zone.type.card]
    return any(map(is_secret, [kind] if (kind := zone_kind(zone)) else holding))


def _described(
    scope: Scope, what: Syntax, card_type: CardType
) -> tuple[list[NamedCard], list[Term]]:
    """Finds the cards that may be meant, and the values that their first fields must have."""
    context, span = scope.context, scope.span(what)
    every = card_names.cards_of(context, card_type).all
    callee, parts = calls.callee(what)
    is_kind = callee.kind == "name" and callee.text == card_type.name
    if is_kind and callee.text not in scope.locals and callee.text not in context.callables:
        context.use(callee.text, "type")
        return _by_fields(scope, parts, card_type, span)
    word = as_word(scope, what)
    if word.kind == "quoted" or (word.kind == "name" and not is_declared(scope, word.text)):
        return _by_name(scope, word.text, card_type, span)
    local = scope.locals.get(what.text) if what.kind == "name" else None
    if isinstance(local, Local) and local.type is TEXT:
        card_names.written_name(scope, what)  # It says how to pass a name.
        return [], []
    original = expect(scope, what, card_type)
    return (
        ([], [])
        if original.type is MISTAKE
        else (every, card_names.own_fields(original, card_type))
    )


def _by_name(
    scope: Scope, name: str, card_type: CardType, span: Span
) -> tuple[list[NamedCard], list[Term]]:
    cards = card_names.cards_called(scope.context, card_type, name)
    cards = [card for card in cards if normal(card.label) == normal(name)] or cards
    if not cards:
        card_names.report_no_card(scope, card_type, name, span)
        return [], []
    if len(cards) > 1:
        _report_several(scope, cards, span)
        return [], []
    pairs = zip(card_type.fields.values(), cards[0].values, strict=False)
    return cards, [Constant(type_, span, value) for type_, value in pairs]


def _by_fields(
    scope: Scope, parts: tuple[Syntax, ...], card_type: CardType, span: Span
) -> tuple[list[NamedCard], list[Term]]:
    cards = card_names.cards_of(scope.context, card_type).all
    fields = [*card_type.fields.items()][: len(cards[0].values) if cards else 0]
    if cards and len(parts) > len(fields):
        names = joined(name for name, _ in fields) or "it has none"
        message = f"give at most a value for each field of {card_type} ({names})"
        scope.report(WRONG_ARGUMENTS, span, message)
        return [], []
    values = [expect(scope, part, type_) for part, (_, type_) in zip(parts, fields, strict=False)]
    if not cards or any(value.type is MISTAKE for value in values):
        return [], []
    for place, value in enumerate(values):
        if isinstance(value, Constant):
            cards = [card for card in cards if card.values[place] == value.value]
    if not cards:
        scope.report(WRONG_TYPE, span, f"there is no such {card_type} in the card list")
    alike: dict[str, list[NamedCard]] = {}
    for card in cards:
        alike.setdefault(repr(card.values[: len(values)]), []).append(card)
    if several := next((group for group in alike.values() if len(group) > 1), None):
        _report_several(scope, several, span)
        return [], []
    return cards, values


def _report_several(scope: Scope, cards: list[NamedCard], span: Span) -> None:
    message = f'this may mean "{cards[0].label}" or "{cards[1].label}"'
    scope.report(UNCLEAR, span, message, "name one by its label, or give more of its fields")


def check_destroy(scope: Scope, what: Syntax, span: Span) -> list[Step]:
    cards, card_type = as_cards(scope, scope.check(what))
    return _destroying(scope, cards, card_type, span) if isinstance(card_type, CardType) else []


def _destroying(scope: Scope, cards: Term, card_type: CardType, span: Span) -> list[Step]:
    """Takes the cards out of play one by one, as each may have its own way to go."""
    local = Local("card", card_type, span)
    card = read_local(local, span)
    goal = resting_place(scope.context.rules, card)
    one = list_of_one(card)
    body = procedures.after_move(scope, Move(span, one, goal, ON_TOP), one)
    if card_type.zones:
        implied = calls.implied_me(scope, span)
        clearing = _clearing(scope, card_type, bool(implied), span)
        body.append(Call(span, clearing.name, (clearing,), None, (*implied.values(), card)))
    return [For(span, local, distinct(cards), body)]


def _clearing(scope: Scope, card_type: CardType, has_me: bool, span: Span) -> Procedure:
    """Makes the procedure that destroys what still lies on a card, which may be of its own kind."""
    forms, form = scope.context.forms, ("clearing", card_type, has_me)
    if form not in forms:
        me, host = Local("me", PLAYER, span), Local("host", card_type, span)
        given = [me, host] if has_me else [host]
        procedure = forms[form] = Procedure("destroy", span, given)
        inner = scope.context.scope().bind(*given)
        for kind in card_type.zones:
            zones: Term = ir.NamedZone(kind.type, span, kind, read_local(host, span))
            zones = ir.EachZone(ListOf(ZoneOf(kind.holds)), span, zones) if kind.key else zones
            zone = Local("zone", ZoneOf(kind.holds), span)
            cards = ir.Contents(ListOf(kind.holds), span, read_local(zone, span))
            each = zones if kind.key else list_of_one(zones)
            procedure.body.append(
                For(span, zone, each, _destroying(inner, cards, kind.holds, span))
            )
    found: Procedure = forms[form]
    return found
