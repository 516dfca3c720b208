"""Reads a type as an author writes it."""

from tablerules.diagnostics.catalogue import MISPLACED, WRONG_TYPE
from tablerules.diagnostics.span import Span
from tablerules.language.context import Context, Scope
from tablerules.language.expressions.conversions import list_of
from tablerules.language.syntax.parser import Syntax
from tablerules.model.sorts import either
from tablerules.model.types import (
    BOOLEAN,
    MISTAKE,
    NUMBER,
    PLAYER,
    TEAM,
    TEXT,
    CardType,
    Enum,
    ListOf,
    MapOf,
    Maybe,
    Type,
    ZoneOf,
    maybe,
)
from tablerules.source.tree import Node

_ONLY_CELLS = "only a table's column or a card's field can"
_NO_SORT = (
    "`or` joins only cards, players, teams, enum values and zones",
    "keep anything else in a variable of its own",
)
_SIMPLE = {str(type_): type_ for type_ in (NUMBER, BOOLEAN, TEXT, PLAYER, TEAM)}


def read_type(context: Context, node: Node) -> Type:
    scope, syntax = context.scope().parse(node, "column_type")
    return check_type(scope, syntax) if syntax else MISTAKE


def check_type(scope: Scope, syntax: Syntax) -> Type:
    span = scope.span(syntax)
    if syntax.kind == "name":
        return named_type(scope.context, syntax.text, span)
    inner, *more = (check_type(scope, part) for part in syntax.parts)
    if MISTAKE in (inner, *more):
        return MISTAKE
    match syntax.kind:
        case "optional_type":
            return maybe(inner)
        case "either_type":
            return _with_sort(inner, more[0]) or scope.report(WRONG_TYPE, span, *_NO_SORT).type
        case "map_type":
            return MapOf(more[0], inner)
        case "list_type":
            return list_of(scope, inner, span)
        case "zone_type" if isinstance(inner, CardType):
            return ZoneOf(inner)
        case "zone_type":
            return scope.report(WRONG_TYPE, span, "a zone holds a kind of card").type
    return scope.report(MISPLACED, span, f"{_ONLY_CELLS} be a formula").type


def _with_sort(type_: Type, sort: Type) -> Type | None:
    """Reads `list of card or player` as a list of both."""
    if isinstance(type_, Maybe):
        inner = _with_sort(type_.inner, sort)
        return inner and maybe(inner)
    if isinstance(type_, ListOf):
        item = _with_sort(type_.item, sort)
        return item and ListOf(item)
    return either(type_, sort)


def named_type(context: Context, name: str, span: Span, what: str = "type") -> Type:
    found = context.globals.get(name)
    if isinstance(found, Enum | CardType):
        context.use(name, "type")
        return found
    if name == "team" and not context.rules.teams:
        return context.report(MISPLACED, span, "this game has no `teams`").type
    if name in _SIMPLE:
        return _SIMPLE[name]
    declared = [key for key, one in context.globals.items() if isinstance(one, Enum | CardType)]
    if name == "steps":
        message = f"{_ONLY_CELLS} have the type steps, and only by itself"
        return context.report(MISPLACED, span, message).type
    known = [*declared, *_SIMPLE, "steps"]
    return context.report_unknown(name, span, f'there is no {what} called "{name}"', known).type
