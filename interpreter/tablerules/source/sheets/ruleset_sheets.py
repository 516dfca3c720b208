"""Reads the sheets of one ruleset. What that takes is imported only once a sheet is named."""

from functools import cached_property
from typing import TYPE_CHECKING

from tablerules.diagnostics.diagnostic import Diagnostic
from tablerules.source.edits import with_each_part, with_value
from tablerules.source.files import Files
from tablerules.source.tree import Mapping, Node, Scalar, Sequence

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
        """After each file, which has made `tree` of `inherited`."""
        if self._tables is None and _names_a_sheet(tree["tables"]):
            from tablerules.source.sheets.table_rows import TableSheets

            self._tables = TableSheets(self._reader, self._found)
        return self._tables.filled(tree, inherited) if self._tables else tree

    def in_cards(self, tree: Mapping) -> Mapping:
        """After the last file. It also makes lists of the cards' filters."""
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
