"""Reads a zone's `board`: squares and hexagons make their places, the others link given ones."""

from collections.abc import Iterator
from typing import Any

from tablerules.diagnostics.catalogue import (
    BAD_SETTING,
    MISPLACED,
    MISSING_VALUE,
    TOO_BIG,
    WRONG_TYPE,
)
from tablerules.diagnostics.limits import BOARD_PLACES, GRID_REACH
from tablerules.diagnostics.wording import joined
from tablerules.language.context import Context
from tablerules.language.declarations.fixed_values import data, fixed, fixed_number
from tablerules.language.expressions.board_calls import end_columns, end_slots
from tablerules.model.boards import (
    GRIDS,
    Board,
    BoardCell,
    Growth,
    Shape,
    cell_name,
    in_rows,
    name_from_middle,
)
from tablerules.model.ir.terms import Local
from tablerules.model.rules import NO_FACE
from tablerules.model.types import BOOLEAN, MISTAKE, NUMBER, CardType, Enum, ListOf, Type, ZoneKind
from tablerules.source.tree import Node, Scalar, Sequence

_GRID = ("rows", "columns", "grows", "first_row", "without")
_KEYS = {
    Shape.SQUARES: (*_GRID, "diagonals"),
    Shape.HEXAGONS: (*_GRID, "outline"),
    Shape.TRACK: (),
    Shape.RING: (),
    Shape.MAP: ("links",),
}


def read_board(context: Context, kind: ZoneKind, zone: Node) -> None:
    """Gives the kind its board, and for squares and hexagons its keys."""
    node = zone["board"]
    if not node:
        if kind.key and kind.columns:
            kind.board = in_rows(Shape.SQUARES, len(kind.keys), kind.columns)
        return
    shape = next((one for one in Shape if one == node["shape"].word()), None)
    errors = context.reported
    for key in node.keys:
        if shape and key.text not in ("shape", *_KEYS[shape]):
            takers = joined((one for one in Shape if key.text in _KEYS[one]), "or")
            context.report(MISPLACED, key.span, f"`{key.text}` is only for the shape {takers}")
    if shape in GRIDS:
        _grid(context, kind, zone, shape)
    elif shape and not kind.key:
        hint = "add `one_per: 1..20`, or `one_per` with an enum or a table"
        context.report(MISSING_VALUE, node.head, f"a {shape} needs places", hint)
    elif shape and kind.key is not MISTAKE:
        _within_limit(len(kind.keys), zone["one_per"])
        kind.board = in_rows(shape, len(kind.keys), len(kind.keys))
        if shape is Shape.MAP:
            kind.board.links = _links(context, kind, node)
    if not kind.board or context.reported > errors:
        kind.key, kind.keys, kind.board = MISTAKE, range(0), None


def _within_limit(places: int, node: Node) -> None:
    if places > BOARD_PLACES:
        message = f"a board can have at most {BOARD_PLACES:,} places"
        raise TOO_BIG.error(node.span, message)


def _grid(context: Context, kind: ZoneKind, zone: Node, shape: Shape) -> None:
    node = zone["board"]
    for key in zone.keys:
        if key.text in ("one_per", "columns"):
            message = f"a board of {shape} makes its own places, a1, b1 and so on"
            context.report(MISPLACED, key.span, message, f"remove this `{key.text}`")
    if node["grows"].truth:
        _growing_grid(context, kind, node, shape)
        return
    if not node["rows"]:
        hint = "say how many, or `grows: true` for a grid that grows as cards are laid"
        context.report(MISSING_VALUE, node.head, f"a board of {shape} needs `rows`", hint)
    rows = fixed_number(context, node["rows"], least=1)
    columns = fixed_number(context, node["columns"], least=1) if node["columns"] else rows
    if not rows or not columns:
        return
    _within_limit(rows * columns, node["rows"])
    outline = node["outline"].word("rectangle") if shape is Shape.HEXAGONS else None
    if outline == "hexagon" and (rows != columns or rows % 2 == 0):
        message = "a hexagon has an odd number of rows, and as many columns"
        context.report(BAD_SETTING, node["rows"].span, message)
        return
    cells = [*_cells(rows, columns, outline)]
    if node["without"]:
        names = (Local(name, NUMBER, node["without"].span) for name in ("row", "column"))
        is_gap = fixed(context.scope().bind(*names), node["without"], BOOLEAN)
        cells = [cell for cell in cells if not is_gap(cell.row, cell.column)]
        if not cells:
            context.report(BAD_SETTING, node["without"].span, "this leaves no place on the board")
    kind.board = Board(shape, tuple(cells), bool(node["diagonals"].truth))
    kind.board.upwards = node["first_row"].word() == "bottom"
    kind.board.slanted = outline in ("rhombus", "hexagon")
    kind.key = Enum(f"place of {kind.name}", [*map(cell_name, cells)])
    kind.keys, kind.columns = range(len(cells)), columns


def _growing_grid(context: Context, kind: ZoneKind, node: Node, shape: Shape) -> None:
    for key in node.keys:
        if key.text in ("first_row", "outline", "without"):
            message = "a grid that grows has no shape but that of its cards"
            context.report(MISPLACED, key.span, message, f"remove this `{key.text}`")
    if isinstance(kind.per, CardType):
        message = "a grid that grows cannot lie on a card"
        context.report(MISPLACED, node["grows"].span, message, "give it a size with `rows` alone")
    rows = fixed_number(context, node["rows"], least=1)
    growth = Growth(rows, fixed_number(context, node["columns"], least=1) or rows)
    down, across = (min(GRID_REACH, 2 * (most or GRID_REACH)) + 1 for most in growth)
    slanted = shape is Shape.HEXAGONS
    cells = tuple(
        BoardCell(row, column, 2 * column + row * slanted)
        for row in range(-down, down + 1)
        for column in range(-across, across + 1)
    )
    kind.board = Board(shape, cells, bool(node["diagonals"].truth), slanted=slanted, growth=growth)
    kind.key = Enum(f"place of {kind.name}", [*map(name_from_middle, cells)])
    kind.keys = range(len(cells))


def _cells(rows: int, columns: int, outline: str | None) -> Iterator[BoardCell]:
    middle = rows // 2
    for row in range(rows):
        shift = {None: 0, "rectangle": row % 2, "rhombus": row}.get(outline, row - middle)
        for column in range(columns):
            if outline != "hexagon" or abs(row + column - 2 * middle) <= middle:
                yield BoardCell(row + 1, column + 1, 2 * column + shift)


def _links(context: Context, kind: ZoneKind, board: Node) -> tuple[tuple[int, int], ...]:
    node, place = board["links"], kind.key
    assert place is not None
    pairs: list[Any] = []
    if not node:
        context.report(MISSING_VALUE, board.head, "a map needs `links`")
    elif isinstance(node, Scalar):
        pairs = _named_links(context, place, node)
    # The schema has reported whatever is no list.
    for pair in node.children:
        if not isinstance(node, Sequence) or not isinstance(pair, Sequence):
            continue
        ends = [data(context, end, place) for end in pair.each()]
        if len(ends) != 2:
            context.report(WRONG_TYPE, pair.span, "a link is a pair of places, as in [oslo, rome]")
        elif None not in ends:
            pairs.append(ends)
    links: dict[tuple[int, int], None] = {}
    for ends in pairs:
        if not all(end in kind.keys for end in ends):
            context.report(BAD_SETTING, node.span, f'a link leads to no place of "{kind.name}"')
            break
        one, other = sorted(end - kind.keys.start for end in ends)
        if one != other:
            links[one, other] = None
    return tuple(links)


def _named_links(context: Context, place: Type, node: Scalar) -> list[Any]:
    name, columns = node.word(), context.columns.get(place, {}) if isinstance(place, Enum) else {}
    source = context.globals.get(name)
    if name in columns and columns[name].kind == "data" and columns[name].type == ListOf(place):
        context.use(name, "column")
        cells = columns[name].cells
        return [(one, other) for one, near in enumerate(cells) for other in near or ()]
    if isinstance(source, CardType) and (slots := end_slots(source, place)):
        kinds = (kind for kind in context.rules.kinds if kind.type is source)
        return [[kind.looks[NO_FACE].record[slot] for slot in slots] for kind in kinds]
    if isinstance(source, Enum) and (ends := end_columns(context, source, place)):
        return [pair for pair in zip(*ends, strict=True) if None not in pair]
    hint = (
        f"name a table or a kind of card with two fields of the type {place}, "
        f"or a column of the type `list of {place}`"
    )
    if source is None and name not in columns:
        known = [*columns, *(one.name for one in context.columns), *context.rules.card_types]
        is_file = "." in name and name.rpartition(".")[2] not in columns
        mend = f"read a sheet with `from`, and then {hint}" if is_file else None
        context.report_unknown(name, node.span, f'nothing is called "{name}"', known, mend)
    else:
        context.report(WRONG_TYPE, node.span, f'"{name}" does not link two places', hint)
    return []
