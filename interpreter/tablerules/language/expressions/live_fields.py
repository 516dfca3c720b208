"""Checks a kind of card's `live` fields, which the rules read as they are now."""

import re

from tablerules.diagnostics.catalogue import MISPLACED, RECURSIVE_FUNCTION
from tablerules.diagnostics.span import Span
from tablerules.language.builtins import BY_NAME
from tablerules.language.context import Context, Definition, LiveField
from tablerules.language.expressions import calls
from tablerules.language.expressions.conversions import a, present
from tablerules.model.ir import terms as ir
from tablerules.model.ir.parts import terms_from
from tablerules.model.ir.terms import Constant, Function, Local, Term, mistake, read_local
from tablerules.model.types import (
    BOOLEAN,
    MISTAKE,
    PLAYER,
    CardType,
    Maybe,
    ScriptType,
    ZoneKind,
    ZoneOf,
)
from tablerules.source.tree import Mapping, Node, Scalar


def declare_live_fields(
    context: Context, tree: Node, declared: dict[CardType, dict[str, Local]]
) -> None:
    """`declared` has each kind's fields as its other expressions name them."""
    for name, card_type in context.rules.card_types.items():
        fields = [one for one, held in card_type.fields.items() if not isinstance(held, ScriptType)]
        for key, node in tree["cards"][name]["live"].pairs():
            if key.text not in fields:
                message = f'{a(card_type)} has no field "{key.text}" that holds a value'
                context.report_unknown(key.text, key.span, message, fields)
                continue
            formula = node["is"] if isinstance(node, Mapping) else node
            words = set(re.findall(r"(?<![.\w])\w+", formula.word()))
            printed = [Scalar(declared[card_type][one].span, one) for one in fields if one in words]
            definition = Definition("function", key.text, key.span, printed, formula)
            zones = _zones(context, card_type, node["in"])
            context.live_fields[card_type, key.text] = LiveField(definition, zones)


def _zones(context: Context, card_type: CardType, node: Node) -> list[ZoneKind]:
    holding = {n: one for n, one in context.rules.zone_kinds.items() if one.holds is card_type}
    for item in node.each():
        context.use(name := item.word(), "zone")
        if name not in holding:
            message = f'there is no zone called "{name}" that holds {a(card_type)}'
            context.report_unknown(name, item.span, message, holding)
    named = [item.word() for item in node.each()]
    return [kind for name, kind in holding.items() if name in named or not node]


def check_live_fields(context: Context) -> dict[CardType, dict[str, Function]]:
    """Checks each formula, and gives the functions from a card to its value, for the views."""
    found: dict[CardType, dict[str, Function]] = {}
    for card_type, name in context.live_fields:
        function = found.setdefault(card_type, {})[name] = _function(context, card_type, name)
        assert function.body is not None
        reads = (one for one in terms_from([function.body]) if isinstance(one, LiveRead))
        own = (one for one in reads if one.function.name == name and one.args[0].type is card_type)
        if again := next(own, None):
            message = f'"{name}" as it is now is worked out from this, and so from itself'
            hint = f"for the value on the card, write printed({again.span.text})"
            context.report(RECURSIVE_FUNCTION, again.span, message, hint)
    return found


class LiveRead(ir.FunctionCall):
    """Calls the function of a live field, which has that field's name."""


def read_field(context: Context, card: Term, card_type: CardType, name: str, span: Span) -> Term:
    """Reads a field of a card as it is now, or of a face as it is printed."""
    if card.type is not card_type or (card_type, name) not in context.live_fields:
        return _printed(card, card_type, name, span)
    return LiveRead(card_type.fields[name], span, _function(context, card_type, name), (card,))


def as_printed(context: Context, read: Term) -> Term:
    """Turns the reading of a field into that of its printed value."""
    if isinstance(read, LiveRead):
        [card] = read.args
        assert isinstance(card.type, CardType)
        return _printed(card, card.type, read.function.name, read.span)
    if isinstance(read, ir.Field) or read.type is MISTAKE:
        return read
    message = "only a card's field has a printed value"
    return context.report(MISPLACED, read.span, message, "write it as in printed(c.attack)")


def _printed(card: Term, card_type: CardType, name: str, span: Span) -> Term:
    return ir.Field(card_type.fields[name], span, card, card_type.slot(name))


def _function(context: Context, card_type: CardType, name: str) -> Function:
    form = ("live", card_type, name)
    if form not in context.forms:
        card = Local("this", card_type, context.live_fields[card_type, name].formula.span)
        context.forms[form] = Function(name, [card], _value(context, card, name))
    function: Function = context.forms[form]
    return function


def _value(context: Context, local: Local, name: str) -> Term:
    """The formula holds in its zones and, if it needs `me`, only where the card is somebody's."""
    card_type, span = local.type, local.span
    assert isinstance(card_type, CardType)
    definition, kinds = context.live_fields[card_type, name]
    card, type_ = read_local(local, span), card_type.fields[name]
    zone = ir.Whereabouts(ZoneOf(card_type), span, card)
    holder = BY_NAME["owner"][0].applied(Maybe(PLAYER), span, zone)
    given = [_printed(card, card_type, key.text, span) for key in definition.parameters]
    passed = calls.Arguments({"me": present(holder), "this": card}, [*given], span)
    formula = calls.function_form(context.scope(), definition, passed, type_)
    if formula.body is None:
        return mistake(span)
    holds_in = [one.kind in kinds for one in context.rules.zones]
    tests: list[Term] = [ir.Column(BOOLEAN, span, zone, holds_in)]
    me, *others = passed.terms
    if formula.parameters[0] in formula.body.uses:
        tests.append(ir.not_none(holder, span))
    else:
        me = Constant(PLAYER, span, 0)
    value = ir.FunctionCall(type_, span, formula, (me, *others))
    applies = ir.AllOf(BOOLEAN, span, tuple(tests))
    return ir.Conditional(type_, span, applies, value, _printed(card, card_type, name, span))
