"""Declares enums and tables, and reads the tables' cells."""

import re
from collections.abc import Collection
from typing import Any

from tablerules.diagnostics.catalogue import DUPLICATE_NAME, MISPLACED, MISSING_VALUE
from tablerules.language.context import Context, DeclaredColumn, Definition
from tablerules.language.declarations.definitions import signature
from tablerules.language.declarations.fixed_values import data
from tablerules.language.declarations.type_names import check_type
from tablerules.model.literals import whole_number
from tablerules.model.types import MISTAKE, NUMBER, Enum, Maybe, Type, certain
from tablerules.model.vocabulary import normal
from tablerules.source.schema.steps_and_cells import (
    column_type,
    declarations,
    enum_values,
    with_cells_of,
)
from tablerules.source.sheets.numbers import scale_of, scaled
from tablerules.source.tree import Mapping, Node, Scalar

_RANGE = re.compile(r"([0-9]{1,9}) *\.\.+ *([0-9]{1,9})")


def declare_enums(context: Context, tree: Node) -> None:
    for key, node in tree["enums"].pairs():
        _declare(context, key, enum_values(node))
    for key, node in tree["tables"].pairs():
        enum = _declare(context, key, node["rows"].keys)
        if enum:
            context.columns[enum] = {}


def _declare(context: Context, key: Scalar, values: list[Scalar]) -> Enum | None:
    unique: dict[str, str] = {}
    for value in values:
        if normal(value.text) in unique:
            context.report(DUPLICATE_NAME, value.span, f'"{value.text}" is listed twice')
        if ends := _RANGE.fullmatch(value.text):
            hint = f"list each value: {ends[1]}, {int(ends[1]) + 1}, and so on to {ends[2]}"
            context.report(MISPLACED, value.span, "a range cannot stand among these values", hint)
        unique.setdefault(normal(value.text), value.text)
        context.note("value", value.text, value.span)
    enum = Enum(key.text, list(unique.values()))
    if not context.declare("type", key, enum):
        return None
    context.rules.enums[key.text] = enum
    for word in enum.values:
        context.enums_of.setdefault(word, []).append(enum)
    return enum


def read_tables(context: Context, tree: Node) -> None:
    for key, node in tree["tables"].pairs():
        enum = context.globals.get(key.text)
        if not isinstance(enum, Enum) or enum not in context.columns:
            continue
        node = with_scales(context, node)
        rows = [(row, cells) for row, cells in node["rows"].pairs() if row.text in enum.index]
        declared = [read_column(context, *pair) for pair in node["columns"].pairs()]
        columns = context.columns[enum] = {column.name: column for column, _ in declared}
        enum.data = {n: (one.type, one.cells) for n, one in columns.items() if one.kind == "data"}
        # A row with a misspelt column is not also reported as lacking one.
        doubtful = {row for row, cells in rows if report_strays(context, cells, columns, "column")}
        for column, default in declared:
            fallback = cell_value(context, column, default)
            may_be_none = column.kind == "data" and isinstance(column.type, Maybe)
            is_optional = default or may_be_none or column.kind == "steps"
            for row, cells in rows:
                given = cells[column.name]
                column.cells.append(cell_value(context, column, given) if given else fallback)
                if not (given or is_optional or row in doubtful):
                    report_missing(context, row, column.name, column.type)


def with_scales(context: Context, owner: Node) -> Node:
    """A table or a kind of card, with the numbers of each field times its `scale`."""
    scales: dict[str, int] = {}
    for key, declaration in declarations(owner).pairs():
        if "scale" not in declaration:
            continue
        words = column_type(declaration).split()
        if words and ("number" not in words or "formula" in words):
            context.report(MISPLACED, declaration["scale"].span, "only numbers can have a scale")
            continue
        keys = context.globals.get(words[-1]) if "per" in words else None
        for name in (key.text, *(keys.values if isinstance(keys, Enum) else ())):
            scales[name] = scale_of(declaration)
    return with_cells_of(owner, scales, lambda _, cell, scale: scaled(cell, scale))


def report_strays(context: Context, row: Node, known: Collection[str], what: str) -> bool:
    strays = [key for key in row.keys if key.text not in known]
    for key in strays:
        context.report_unknown(key.text, key.span, f'there is no {what} "{key.text}"', known)
    return bool(strays)


def report_missing(context: Context, row: Node, name: str, type_: Type) -> None:
    if type_ is MISTAKE:
        return
    if row.head.start < row.span.start:  # its keys stand in a header, which all its rows share
        hint = "if the sheet calls it something else, give the field a `heading`"
        context.report(MISSING_VALUE, row.head, f'there is no column for "{name}"', hint)
    else:
        context.report(MISSING_VALUE, row.span, f'this row has no "{name}"')


def read_column(
    context: Context, key: Scalar, node: Node, what: str = "column"
) -> tuple[DeclaredColumn, Node]:
    """A table's column or a card's field, and its default."""
    name, parameters = signature(context, key)
    context.note(what, name.text, name.span)
    written = node["type"] if isinstance(node, Mapping) else node
    scope, syntax = context.scope().parse(written, "column_type")
    kind = "data"
    type_: Type = MISTAKE
    if syntax and syntax.text == "steps":
        kind = "steps"
    elif syntax and syntax.kind == "formula_type":
        kind, type_ = "formula", check_type(scope, syntax.parts[0])
    elif syntax:
        type_ = check_type(scope, syntax)
    if parameters and kind == "data" and type_ is not MISTAKE:
        context.report(MISPLACED, key.span, f"only a formula or steps {what} takes parameters")
    return DeclaredColumn(name.text, kind, type_, parameters), node["default"]


def cell_value(context: Context, column: DeclaredColumn, node: Node) -> Any:
    if not node:
        return None
    if column.kind == "data":
        return data(context, node, column.type)
    if column.kind == "steps" and (node.word("?") in ("", "none") or not node.each()):
        return None
    number = whole_number(node.word())
    if number is not None and certain(column.type) is NUMBER and node.word().strip() != str(number):
        node = Scalar(node.span, str(number))  # A program may have saved 1 as 1.0.
    return Definition("cell", column.name, node.span, column.parameters, node)
