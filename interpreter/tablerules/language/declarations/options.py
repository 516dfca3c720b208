"""Settles the player count and the options for one game."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from tablerules.diagnostics.catalogue import BAD_SETTING, TOO_BIG, WRONG_TYPE
from tablerules.diagnostics.hints import suggest
from tablerules.diagnostics.limits import PLAYERS
from tablerules.diagnostics.span import whole
from tablerules.diagnostics.wording import counted
from tablerules.language.context import Context
from tablerules.language.declarations.fixed_values import data, fixed, fixed_number, note_text
from tablerules.language.declarations.type_names import read_type
from tablerules.model.ir.terms import Constant
from tablerules.model.rules import Option
from tablerules.model.types import BOOLEAN, MISTAKE, NUMBER, Enum, Type, certain
from tablerules.source.tree import Node, Scalar, boolean


def settle_players(context: Context, tree: Node, wanted: int | None) -> None:
    rules, node = context.rules, tree["players"]

    def number(key: str, otherwise: int) -> int:
        given = node if isinstance(node, Scalar) else node[key]
        value = data(context, given, NUMBER) if given else None
        return otherwise if value is None else int(value)

    fewest = number("min", 2)
    most, default = number("max", fewest), number("default", fewest)
    if most > PLAYERS:
        context.report(TOO_BIG, node.span, f"a game can have at most {PLAYERS} players")
    elif not 1 <= fewest <= default <= most:
        context.report(BAD_SETTING, node.span, "expected 1 <= min <= default <= max")
    else:
        rules.player_range, rules.players = range(fewest, most + 1), default
        if wanted is not None and (type(wanted) is not int or wanted not in rules.player_range):
            allowed = f"{fewest} to {most} players" if most > fewest else counted(most, "player")
            message = f"this game is for {allowed}, not {wanted!r}"
            place = max((node, *node.children), key=lambda one: one.span.file.layer)
            raise BAD_SETTING.error(place.span, message)
        rules.players = wanted or default


def settle_options(context: Context, tree: Node, settings: Mapping[str, object]) -> None:
    declared = tree["options"].names
    for name in settings:
        if name not in declared:
            message = f'there is no option called "{name}"'
            hint = suggest(str(name), declared) or "this ruleset has no options"
            context.report(BAD_SETTING, whole("options", str(name)), message, hint)
    for key, node in tree["options"].pairs():
        _settle(context, key, node, settings)
    for key, node in tree["options"].pairs():
        note_text(context, "options", key.text, node["text"])
    texts = context.rules.texts.get("options", {})
    for name, option in context.rules.options.items():
        context.rules.options[name] = replace(option, text=texts.get(name, ""))


def _default(context: Context, node: Node) -> tuple[Any, Type]:
    wanted = read_type(context, node["type"]) if node["type"] else None
    word = node["default"].word()
    if boolean(word) is not None and (wanted is BOOLEAN or word not in context.enums_of):
        return boolean(word), BOOLEAN
    default = fixed(context.scope(), node["default"], wanted)
    value, type_ = default(), certain(default.type)
    if type_ not in (NUMBER, BOOLEAN, MISTAKE) and not isinstance(type_, Enum):
        message = "an option is a number, true or false, or an enum value"
        context.report(WRONG_TYPE, node["default"].span, message)
        return None, MISTAKE
    return value, MISTAKE if value is None else type_


def _settle(context: Context, key: Scalar, node: Node, settings: Mapping[str, object]) -> None:
    default, type_ = _default(context, node)
    least, most = fixed_number(context, node["min"]), fixed_number(context, node["max"])
    value, place = default, node["default"].span
    if key.text in settings:
        text = str(settings[key.text])
        given = Scalar(whole(f"option {key.text}", text), text)
        setting = data(context, given, type_)
        if setting is not None:
            value, place = setting, given.span
    if type_ is NUMBER and least is not None and value < least:
        context.report(BAD_SETTING, place, f'"{key.text}" must be at least {least}, not {value}')
        value = least
    if type_ is NUMBER and most is not None and value > most:
        context.report(BAD_SETTING, place, f'"{key.text}" must be at most {most}, not {value}')
        value = most
    if context.declare("option", key, Constant(type_, key.span, value)) and type_ is not MISTAKE:
        choices = tuple(type_.values) if isinstance(type_, Enum) else ()
        shown = [choices[one] if choices else one for one in (value, default)]
        context.rules.options[key.text] = Option(key.text, shown[0], shown[1], least, most, choices)
