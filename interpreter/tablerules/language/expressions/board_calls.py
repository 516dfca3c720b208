"""Checks the calls of built-ins on boards, and `cell[row, column]`."""

from typing import Any

from tablerules.diagnostics.catalogue import NOT_FIXED, TOO_BIG, WRONG_TYPE
from tablerules.diagnostics.limits import BOARD_PLACES
from tablerules.diagnostics.span import Span
from tablerules.language.board_searches import BoardCall
from tablerules.language.builtins import BY_NAME, Accepts, Builtin
from tablerules.language.context import Context, Scope
from tablerules.language.expressions.conversions import (
    a,
    all_present,
    distinct,
    list_of_one,
    listed,
    mapped,
    present,
    wrong_type,
)
from tablerules.language.expressions.operands import expect, is_open
from tablerules.language.expressions.piece_shapes import are_sound, check_known
from tablerules.language.expressions.queries import bundle
from tablerules.language.expressions.sorts import as_one_of
from tablerules.language.syntax.parser import Syntax
from tablerules.model.boards import GRIDS
from tablerules.model.ir import terms as ir
from tablerules.model.ir.term_analysis import zone_kind
from tablerules.model.ir.terms import Constant, Local, Term, mistake, read_local
from tablerules.model.types import (
    ANYTHING,
    BOOLEAN,
    MISTAKE,
    NONE,
    NUMBER,
    TEXT,
    CardType,
    Enum,
    KeyedZones,
    ListOf,
    Maybe,
    TupleOf,
    Type,
    ZoneKind,
    ZoneOf,
    item_of,
)

ON_BOARDS = (Accepts.PLACE, Accepts.PLACES, Accepts.BOARD, Accepts.GRID)
_PIECES = {
    Accepts.LENGTH: (NUMBER, "the length of a line"),
    Accepts.SHAPE: (TEXT, "the shape of a piece"),
}
_DECLARE = "give a zone a `board`, as in `board: {shape: squares, rows: 3}`"


def check_on_board(scope: Scope, builtin: Builtin, parts: tuple[Syntax, ...], span: Span) -> Term:
    args: list[Term] = []
    place: Type | None = None
    pieces: tuple[Any, ...] = ()
    for parameter, part in zip(builtin.parameters, parts, strict=True):
        if isinstance(parameter, Accepts) and parameter in _PIECES:
            term, pieces = check_known(scope, part, *_PIECES[parameter])
            args.append(term)
            continue
        if parameter is Accepts.FLAG:
            args.append(_flag(scope, part))
            continue
        hint = place or (_only_keys(scope) if is_open(scope, part) else None)
        term = as_one_of(present(scope.check(part, hint)), ZoneOf, Enum)
        if parameter in (Accepts.BOARD, Accepts.GRID) and not isinstance(term.type, KeyedZones):
            term = wrong_type(scope, term, "the name of a board")
        elif parameter in (Accepts.PLACES, Accepts.VIA):
            term = as_places(term)
            if place and term.type == ListOf(ANYTHING):
                term = term.but(type=ListOf(place))
        found = _place_type(term.type, single=parameter is Accepts.PLACE)
        if place and parameter is Accepts.VIA and found != place:
            term = _links(scope, term, place)
        elif not found or found != (place or found):
            is_card = isinstance(term.type, CardType)
            mend = "for where it lies, write zone(...)" if is_card else None
            if isinstance(place, ZoneOf) and isinstance(found, ZoneOf):
                mend = "for the same place on the first one's board, write BOARD[PLACE]"
                term = term.items[0] if isinstance(term, ir.Listing) and term.items else term
            term = wrong_type(scope, term, a(place) if place else "a place on a board", mend)
        args.append(term)
        place = place or (found if term.type is not MISTAKE else MISTAKE)
        if place is MISTAKE:
            return mistake(span)
    assert place is not None
    if any(arg.type is MISTAKE for arg in args):
        return mistake(span)
    by_links = isinstance(item_of(args[-1].type), TupleOf)
    kinds = [] if by_links else boards_of(scope, place, args[0], builtin.name)
    if not kinds and not by_links:
        return mistake(span)
    if builtin.parameters[0] is Accepts.GRID and not _is_grid(scope, builtin, kinds, args[0]):
        return mistake(span)
    if pieces and not are_sound(scope, args[1], pieces, kinds):
        return mistake(span)
    rules = scope.context.rules
    size = len(place.values) if isinstance(place, Enum) else len(rules.zones)
    type_ = builtin.result(place, rules) if callable(builtin.result) else builtin.result
    assert type_ is not None
    site = BoardCall(type_, span, place, kinds, size, pieces)
    term = builtin.applied(type_, span, *args, site=site)
    is_growing = isinstance(args[0].type, KeyedZones) and args[0].type.grows
    return distinct(term) if is_growing and pieces else term


def _is_grid(scope: Scope, builtin: Builtin, kinds: list[ZoneKind], board: Term) -> bool:
    named = zone_kind(board)
    for kind in [named] if named else [kind for kind in kinds if kind.type == board.type]:
        if kind.grows and Accepts.SHAPE not in builtin.parameters:
            hint = "go by the `neighbours` of its places"
            scope.report(WRONG_TYPE, board.span, "a grid that grows has no fixed outline", hint)
            return False
        if kind.board and kind.board.shape not in GRIDS:
            message = f"a {kind.board.shape} has no sides and no corners"
            if Accepts.SHAPE in builtin.parameters:
                message = f"a shape needs squares or hexagons, but this is a {kind.board.shape}"
            scope.report(WRONG_TYPE, board.span, message, "name the places that you mean")
            return False
    return True


def _only_keys(scope: Scope) -> Type | None:
    keys = {kind.key for kind in scope.context.rules.zone_kinds.values() if kind.board}
    return keys.pop() if len(keys) == 1 else None


def as_places(term: Term) -> Term:
    # A zone is one place here, unless it holds links.
    if isinstance(term.type, ZoneOf | Enum):
        return list_of_one(term)
    return all_present(listed(term))


def _place_type(type_: Type, single: bool) -> Type | None:
    if isinstance(type_, KeyedZones) and not single:
        return ZoneOf(type_.card)
    item = type_.item if isinstance(type_, ListOf) and not single else type_
    return item if isinstance(item, ZoneOf | Enum) else None


def boards_of(scope: Scope, place: Type, first: Term, name: str) -> list[ZoneKind]:
    """Finds the boards on which such a place may lie, and reports if that is none or unclear."""
    every = scope.context.rules.zone_kinds.values()
    kinds = [kind for kind in every if kind.board and place in (ZoneOf(kind.holds), kind.key)]
    only = first.items[0] if isinstance(first, ir.Listing) and len(first.items) == 1 else first
    named = zone_kind(only)
    if not kinds or (named and named not in kinds):
        what = f'"{named.name}"' if named else a(place)
        if not any(kind.key is MISTAKE or not kind.holds.name for kind in every):
            scope.report(WRONG_TYPE, first.span, f"{what} is on no board", _DECLARE)
        return []
    if isinstance(place, Enum) and len(kinds) > 1:
        hint = f"name its zone, as in {kinds[0].name}[...]"
        scope.report(WRONG_TYPE, first.span, f"{a(place)} is on several boards", hint)
        return []
    if any(len(kind.keys) > BOARD_PLACES for kind in kinds):
        message = f"{name}(...) needs boards of at most {BOARD_PLACES:,} places"
        scope.report(TOO_BIG, first.span, message)
        return []
    return kinds


def _links(scope: Scope, items: Term, place: Type) -> Term:
    """Turns cards or rows into bundles of their two ends."""
    if isinstance(items, ir.Listing) and len(items.items) == 1:
        items = listed(items.items[0]) if isinstance(items.items[0].type, ZoneOf) else items
    item, span = item_of(items.type), items.span
    link = Local("link", item, span)
    one, ends = read_local(link, span), list[Term]()
    if isinstance(item, CardType):
        ends += (ir.Field(place, span, one, slot) for slot in end_slots(item, place))
    elif isinstance(item, Enum):
        ends += (ir.Column(place, span, one, c) for c in end_columns(scope.context, item, place))
    if not ends:
        hint = f"list places, or links: cards or rows with just two fields of the type {place}"
        if isinstance(place, ZoneOf):
            hint = "list zones; to go by links, name the two places by their keys"
        return wrong_type(scope, items, "the places or links that may be used", hint)
    return mapped(span, bundle(span, *ends), link, items)


def _flag(scope: Scope, part: Syntax) -> Term:
    term, _ = check_known(scope, part, BOOLEAN, "this")
    if isinstance(term, Constant):
        return term
    return scope.report(NOT_FIXED, term.span, "this must be the same for every piece")


def check_cell(scope: Scope, syntax: Syntax, hint: Type | None) -> Term:
    """Checks `board[row, column]`, which is none where the board has no such place."""
    span, zones = scope.span(syntax), present(scope.check(syntax.parts[0]))
    given = tuple(expect(scope, part, NUMBER) for part in syntax.parts[1:])
    return _cell(scope, zones, given, span)


def same_place(scope: Scope, zones: Term, place: Term, span: Span) -> Term:
    """Checks `board[place]`, which is the place in the row and column of one on another board."""
    if not boards_of(scope, place.type, place, "row"):
        return mistake(span)
    local = Local("place", place.type, span)
    ways = (BY_NAME[name][0] for name in ("row", "column"))
    given = tuple(way.applied(NUMBER, span, read_local(local, span)) for way in ways)
    found = _cell(scope, zones, given, span)
    return ir.Let(found.type, span, (local,), (place,), found)


def _cell(scope: Scope, zones: Term, given: tuple[Term, ...], span: Span) -> Term:
    type_ = zones.type
    kinds = zone_kind(zones), *scope.context.rules.zone_kinds.values()
    alike = [kind for kind in kinds if kind and kind.type == type_]
    if not alike or not alike[0].board or not isinstance(type_, KeyedZones):
        return wrong_type(scope, zones, "a board", _DECLARE)
    cells = alike[0].board.cells
    rows, columns = alike[0].board.spanned(range(len(cells)))
    keys: list[int | None] = [None] * (len(rows) * len(columns))
    for cell, key in zip(cells, type_.keys, strict=True):
        keys[rows.index(cell.row) * len(columns) + columns.index(cell.column)] = key
    names = Local("row", NUMBER, span), Local("column", NUMBER, span)
    row, column = (read_local(name, span) for name in names)
    ends = rows[0], rows[-1], columns[0], columns[-1]
    top, bottom, left, right, width, corner = (
        Constant(NUMBER, span, one)
        for one in (*ends, len(columns), rows[0] * len(columns) + columns[0])
    )
    bounds = (top, row), (row, bottom), (left, column), (column, right)
    spot = ir.Arithmetic(NUMBER, span, "+", ir.Arithmetic(NUMBER, span, "*", row, width), column)
    spot = ir.Arithmetic(NUMBER, span, "-", spot, corner)
    key_there, nothing = ir.Column(Maybe(type_.key), span, spot, keys), Constant(NONE, span, None)
    tests = [ir.Compare(BOOLEAN, span, "<=", *pair) for pair in bounds]
    tests.append(ir.Compare(BOOLEAN, span, "!=", key_there, nothing))
    zone = ir.KeyedZone(ZoneOf(type_.card), span, zones, present(key_there))
    exists = ir.AllOf(BOOLEAN, span, tuple(tests))
    found = ir.Conditional(Maybe(zone.type), span, exists, zone, nothing)
    return ir.Let(found.type, span, names, given, found)


def end_slots(card: CardType, place: Type) -> list[int]:
    """The slots of a card's two places. It is a link only if just two of its fields hold one."""
    slots = [card.slot(name) for name, type_ in card.fields.items() if type_ == place]
    return slots if len(slots) == 2 else []


def end_columns(context: Context, table: Enum, place: Type) -> list[list[Any]]:
    columns = context.columns.get(table, {}).values()
    ends = [one.cells for one in columns if one.kind == "data" and one.type == place]
    return ends if len(ends) == 2 else []
