"""Checks the calls of built-ins on tiles."""

from tablerules.diagnostics.catalogue import WRONG_TYPE
from tablerules.diagnostics.span import Span
from tablerules.language.board_searches import BoardCall
from tablerules.language.builtins import Accepts, Builtin
from tablerules.language.context import Scope
from tablerules.language.expressions import calls
from tablerules.language.expressions.board_calls import as_places, boards_of
from tablerules.language.expressions.conversions import a, fit, list_of_one, present, wrong_type
from tablerules.language.expressions.operands import WORD_KINDS, expect
from tablerules.language.syntax.parser import Syntax
from tablerules.model.ir.terms import Term, mistake
from tablerules.model.types import (
    MISTAKE,
    NUMBER,
    CardType,
    ListOf,
    Type,
    ZoneOf,
    card_of,
    certain,
    item_of,
)

ON_TILES = (Accepts.TILE, Accepts.TILED)


def check_on_tiles(scope: Scope, builtin: Builtin, parts: tuple[Syntax, ...], span: Span) -> Term:
    first = present(scope.check(parts[0]))
    if builtin.parameters[0] is Accepts.TILE:
        tile, wanted = card_of(first.type), "a tile, or one of its faces"
    else:
        first = as_places(first)
        item, wanted = item_of(first.type), "a board, or zones of one"
        tile = item.card if isinstance(item, ZoneOf) else None
    if tile is None:
        wrong_type(scope, first, wanted)
    elif not (tile.edges and tile.edges.fields) and not scope.context.has_errors():
        hint = "name the fields that are, as in `edges: [north, east, south, west]`"
        scope.report(WRONG_TYPE, first.span, f"{a(tile)} has no edges", hint)
    if not (tile and tile.edges and tile.edges.fields):
        calls.check_loosely(scope, parts[1:])
        return mistake(span)
    place, args = ZoneOf(tile), [first]
    for parameter, part in zip(builtin.parameters[1:], parts[1:], strict=True):
        if parameter is Accepts.EDGES:
            args.append(_values(scope, part, tile.fields[tile.edges.fields[0]]))
        else:
            args.append(expect(scope, part, NUMBER if parameter is NUMBER else place))
    if any(arg.type is MISTAKE for arg in args):
        return mistake(span)
    where = args[builtin.parameters[0] is Accepts.TILE]
    kinds = boards_of(scope, place, where, builtin.name)
    ways = tile.edges.ways
    if kinds and all(kind.board and len(kind.board.beside[0]) != ways for kind in kinds):
        return _wrong_shape(scope, tile, ways, where.span)
    rules = scope.context.rules
    type_ = builtin.result(place, rules) if callable(builtin.result) else builtin.result
    if not kinds or type_ is None:
        return mistake(span)
    site = BoardCall(type_, span, place, kinds, len(rules.zones))
    return builtin.applied(type_, span, *args, site=site)


def _values(scope: Scope, part: Syntax, edge: Type) -> Term:
    """Checks one value of an edge, or a list of them, and gives a list."""
    term = scope.check(part, edge if part.kind in WORD_KINDS else ListOf(edge))
    if isinstance(certain(term.type), ListOf):
        return fit(scope, term, ListOf(edge))
    term = fit(scope, term, edge)
    return term if term.type is MISTAKE else list_of_one(term)


def _wrong_shape(scope: Scope, tile: CardType, ways: int, span: Span) -> Term:
    shape = "squares" if ways == 4 else "hexagons"
    message = f"{a(tile)} has {ways} edges, but this is on no board of {shape}"
    return scope.report(WRONG_TYPE, span, message, f"give its board `shape: {shape}`")
