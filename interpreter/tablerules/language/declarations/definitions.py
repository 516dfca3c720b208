"""Declares functions, procedures, actions and triggers. They are checked when they are called."""

import re

from tablerules.diagnostics.catalogue import DUPLICATE_NAME, WRONG_ARGUMENTS
from tablerules.language.context import Context, Definition, Trigger
from tablerules.model.types import Enum
from tablerules.source.tree import Mapping, Node, Scalar, entries_of

TURN_EVENTS = ("turn_started", "turn_ended")


def signature(context: Context, key: Scalar) -> tuple[Scalar, list[Scalar]]:
    """The name and the parameters of `name(a, b)`."""
    if key.text.isidentifier() or "(" not in key.text:
        context.is_name(key)
        return key, []
    scope, syntax = context.scope().parse(key, "signature")
    if syntax is None:
        name, *parameters = (Scalar(key.span, word) for word in re.findall(r"\w+", key.text) or "?")
        return name, parameters
    name, *parameters = map(scope.key, syntax.parts)
    for place, parameter in enumerate(parameters):
        if parameter.text in (other.text for other in parameters[:place]):
            context.report(DUPLICATE_NAME, parameter.span, f'"{parameter.text}" is listed twice')
    return name, parameters


def steps_of(node: Node) -> Node:
    """The steps of a part that is written as steps, or as `{text, do}`."""
    long = isinstance(node, Mapping) and set(node.entries) <= {"text", "sentence", "do"}
    return node["do"] if long else node


def declare_definitions(context: Context, tree: Node) -> None:
    for key, node in tree["functions"].pairs():
        _declare(context, context.callables, "function", key, node)
    for key, node in tree["procedures"].pairs():
        _declare(context, context.callables, "procedure", key, steps_of(node))
    for key, node in tree["actions"].pairs():
        _declare(context, context.actions, "action", key, node)
    context.action_enum = Enum("action", list(context.actions))


def _declare(
    context: Context, into: dict[str, Definition], kind: str, key: Scalar, body: Node
) -> None:
    name, parameters = signature(context, key)
    if name.text in into:
        context.report(DUPLICATE_NAME, name.span, f'the name "{name.text}" is already in use')
        return
    into[name.text] = Definition(kind, name.text, name.span, parameters, body)
    context.note(kind, name.text, name.span)


def declare_triggers(context: Context, tree: Node) -> None:
    zones = context.rules.zone_kinds
    for key, node in tree["triggers"].pairs():
        scope, syntax = context.scope().parse(node["on"], "event")
        if syntax is None:
            continue
        event, *parameters = map(scope.key, syntax.parts)
        zone = None
        if syntax.kind == "crossing":
            parameters, (event, place) = [event], parameters
            zone = zones.get(place.text)
            context.use(place.text, "zone")
            if zone is None:
                message = f'there is no zone called "{place.text}"'
                context.report_unknown(place.text, place.span, message, zones)
                continue
        elif event.text not in TURN_EVENTS:
            context.note("event", event.text, event.span)
        elif parameters:
            context.report(WRONG_ARGUMENTS, node["on"].span, f"{event.text} has no parameters")
            continue
        definition = Definition("trigger", key.text, key.span, parameters, _guarded(node))
        context.triggers.append(Trigger(event.text, zone, definition))


def _guarded(trigger: Node) -> Node:
    """The trigger's steps, within an `if` step if it has a condition."""
    entries = entries_of(trigger)
    if "if" not in entries or "do" not in entries:
        return trigger["do"]
    return Mapping(trigger.span, {"if": entries["if"], "then": entries["do"]})
