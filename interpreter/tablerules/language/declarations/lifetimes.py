"""Reads a variable's `until`, and adds the triggers that set it back to its start."""

import re

from tablerules.diagnostics.catalogue import MISPLACED, SYNTAX
from tablerules.language.context import Context, Expiry, Trigger
from tablerules.language.declarations.definitions import TURN_EVENTS
from tablerules.model.literals import one_line
from tablerules.model.types import CardType, Lifetime, Variable
from tablerules.source.tree import Absent, Node, Scalar

_UNTIL = re.compile(r"(?:(own)\s+)?(?:(enters|leaves)\s+)?(\w+)")
_FORMS = "write turn_ended, turn_started, own turn_started, leaves ZONE, or an event of your own"
# A trigger on what begins may set the variable, and one on what ends may still read it.
_BEFORE_THE_TRIGGERS = ("turn_started", "enters")


def declare_lifetimes(context: Context, tree: Node) -> None:
    for key, node in tree["variables"].pairs():
        variable = context.rules.variables.get(key.text)
        for item in node["until"].each():
            if variable and isinstance(item, Scalar):
                _declare(context, variable, item)


def _declare(context: Context, variable: Variable, node: Scalar) -> None:
    found = _UNTIL.fullmatch(one_line(node.text))
    if not found or (found[1] and (found[2] or found[3] not in TURN_EVENTS)):
        context.report(SYNTAX, node.span, "this is no event", _FORMS)
        return
    own, crossing, name = found.groups()
    span = node.locate(*found.span(3))
    if own and variable.per is None:
        context.report(MISPLACED, node.span, f'"{variable.name}" has no owner', "leave `own` out")
        return
    zone, parameters = None, []
    if crossing:
        zone, parameters = context.rules.zone_kinds.get(name), [Scalar(span, "card")]
        context.use(name, "zone")
        if zone is None:
            message = f'there is no zone called "{name}"'
            context.report_unknown(name, span, message, context.rules.zone_kinds)
            return
        if not isinstance(variable.per, CardType) or zone.holds is not variable.per:
            message = f"only a card's own variable can last until that card {crossing} a zone"
            context.report(MISPLACED, node.span, message, f"write `per: {zone.holds}`")
            return
    elif name not in TURN_EVENTS:
        context.note("event", name, span)
    variable.until.append(Lifetime(crossing or name, zone, bool(own)))
    expiry = Expiry(
        "trigger", variable.name, node.span, parameters, Absent(span), variable, bool(own)
    )
    trigger = Trigger(crossing or name, zone, expiry)
    is_first = trigger.event in _BEFORE_THE_TRIGGERS
    context.triggers.insert(0 if is_first else len(context.triggers), trigger)
