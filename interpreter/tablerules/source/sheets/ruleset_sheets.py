"""Fills a ruleset's cards and tables with rows. The readers are imported once a sheet is named."""

from functools import cached_property
from typing import TYPE_CHECKING

from tablerules.diagnostics.catalogue import CARD_LIST_HEADER, CARD_LIST_ROW, MISSING_KEY
from tablerules.diagnostics.diagnostic import Diagnostic
from tablerules.diagnostics.wording import counted, joined
from tablerules.source.files import Files
from tablerules.source.tree import (
    Broken,
    Mapping,
    Node,
    Scalar,
    Sequence,
    mapping_of,
    with_each_part,
    with_value,
)

if TYPE_CHECKING:
    from tablerules.source.sheets.sheet import SheetReader
    from tablerules.source.sheets.table_rows import TableSheets


class RulesetSheets:
    def __init__(self, files: Files, found: list[Diagnostic]) -> None:
        self._files, self._found = files, found
        self._tables: TableSheets | None = None

    @cached_property
    def _reader(self) -> "SheetReader":
        from tablerules.source.sheets.sheet import SheetReader

        return SheetReader(self._files)

    def in_tables(self, tree: Mapping, inherited: Node) -> Mapping:
        """Fills the tables after each file, which has made `tree` of `inherited`."""
        if self._tables is None and _names_a_sheet(tree["tables"]):
            from tablerules.source.sheets.table_rows import TableSheets

            self._tables = TableSheets(self._reader, self._found)
        return self._tables.filled(tree, inherited) if self._tables else tree

    def in_cards(self, tree: Mapping) -> Mapping:
        """Fills the card lists after the last file, and makes lists of their filters."""
        tree = with_each_part(tree, "cards", _with_listed_filters)
        if not _names_a_sheet(tree["cards"]):
            return tree
        from tablerules.source.sheets.card_rows import with_card_sheets

        return with_card_sheets(tree, self._reader, self._found)


def _names_a_sheet(parts: Node) -> bool:
    return any("from" in part for _, part in parts.pairs())


def _with_listed_filters(_: Scalar, kind: Mapping) -> Node:
    for key in ("without", "change"):
        if key in kind:
            kind = with_value(kind, key, Sequence(kind[key].span, kind[key].each()))
    return kind


def with_long_rows(tree: Mapping, found: list[Diagnostic]) -> Mapping:
    """Gives rows in square brackets their keys, file by file, as a variant may change `columns`."""

    def lengthened(_: Scalar, kind: Mapping) -> Node:
        if "from" in kind and "columns" in kind:
            sheets = [_with_columns(entry, kind["columns"]) for entry in kind["from"].each()]
            kind = with_value(kind, "from", Sequence(kind["from"].span, sheets))
        rows = kind["list"]
        if not any(isinstance(row, Sequence) for row in rows.each()):
            return kind
        columns = _columns(kind, found)
        long_rows = [_long_row(row, columns, found) for row in rows.each()]
        return with_value(kind, "list", Sequence(rows.span, long_rows))

    return with_each_part(tree, "cards", lengthened)


def _with_columns(entry: Node, columns: Node) -> Node:
    # A sheet without a header keeps the order that held when it was named.
    if isinstance(entry, Scalar):
        entry = with_value(Mapping(entry.span, {}), "file", entry)
    is_open = isinstance(entry, Mapping) and "columns" not in entry
    return with_value(entry, "columns", columns) if is_open else entry


def _columns(kind: Mapping, found: list[Diagnostic]) -> list[Scalar] | None:
    """The names under `columns`, or None after a mistake in them has been reported."""
    if "columns" not in kind:
        message = 'rows in square brackets need "columns", to say which field each value fills'
        hint = "add a line such as columns: [suit, rank]"
        found.append(MISSING_KEY.at(kind.entries["list"][0].span, message, hint))
        return None
    columns: dict[str, Scalar] = {}
    for column in kind["columns"].each():
        if not isinstance(column, Scalar):
            return None
        if column.text in columns:
            message = f'there are two columns for "{column.text}"'
            found.append(CARD_LIST_HEADER.at(column.span, message))
            return None
        columns[column.text] = column
    return list(columns.values())


def _long_row(row: Node, columns: list[Scalar] | None, found: list[Diagnostic]) -> Node:
    if not isinstance(row, Sequence):
        return row
    if columns is None:
        return Broken(row.span)
    if len(row.items) != len(columns):
        message = f"this row has {counted(len(row.items), 'value')}, but needs {len(columns)}"
        hint = f"the columns are {joined(column.text for column in columns[:30])}"
        found.append(CARD_LIST_ROW.at(row.span, message, hint))
        return Broken(row.span)
    return mapping_of(row.span, zip(columns, row.items, strict=True))
