"""Gives a table the rows of its sheets, file by file, so that a variant can change a row."""

from tablerules.diagnostics import limits
from tablerules.diagnostics.catalogue import (
    CARD_LIST_HEADER,
    CARD_LIST_ROW,
    INPUT_TOO_LARGE,
    MISSING_VALUE,
)
from tablerules.diagnostics.diagnostic import Diagnostic
from tablerules.source.data import to_data
from tablerules.source.sheets.fields import ROW_NAMES, SheetFields, letters, undeclared
from tablerules.source.sheets.rows import cell_at
from tablerules.source.sheets.sheet import Sheet, SheetReader, unfilled_fields
from tablerules.source.tree import (
    VERB,
    Broken,
    Entries,
    Mapping,
    Node,
    Scalar,
    bare,
    entries_of,
    standing_for,
    with_each_part,
    with_value,
    without,
)


class TableSheets:
    def __init__(self, reader: SheetReader, found: list[Diagnostic]) -> None:
        self._reader, self._found = reader, found
        self._sources: dict[str, list[Node]] = {}  # by table: the entries of `from` read so far

    def filled(self, tree: Mapping, inherited: Node) -> Mapping:
        """Fills the tables of `tree`, which one file has made of `inherited`."""

        def table_filled(name: Scalar, table: Mapping) -> Node:
            before = inherited["tables"][name.text]
            keeps_rows = "rows" in before and table["rows"].span == before["rows"].span
            sources = self._sources.get(name.text, []) if keeps_rows else []
            self._sources[name.text] = sources + table["from"].each()
            if sources:
                table = self._with_changed_columns(name, table, before, sources, tree)
            if "from" not in table:
                return table
            read = self._rows(name, table, table["from"].each(), tree)
            rows = _joined(read, table["rows"], sheet_first=not keeps_rows)
            return with_value(without(table, "from"), "rows", rows)

        return with_each_part(tree, "tables", table_filled)

    def _with_changed_columns(
        self, name: Scalar, table: Mapping, before: Node, sources: list[Node], tree: Node
    ) -> Mapping:
        # A variant's new column may have been in the sheet all along.
        old = {bare(key.text): column for key, column in before["columns"].pairs()}
        changed = [
            bare(key.text)
            for key, column in table["columns"].pairs()
            if column is not old.get(bare(key.text))
        ]
        if not changed:
            return table
        read = self._rows(name, table, sources, tree)
        rows: Entries = {}
        for key, row in table["rows"].pairs():
            fresh = read[key.text]
            for column in changed:
                is_from_sheet = column not in row or row[column].span.file is fresh.span.file
                if is_from_sheet and isinstance(fresh, Mapping):
                    row = without(row, column)
                    row = with_value(row, column, fresh[column]) if column in fresh else row
            rows[key.text] = (key, row)
        return with_value(table, "rows", Mapping(table["rows"].span, rows))

    def _rows(self, name: Scalar, table: Node, entries: list[Node], tree: Node) -> Node:
        found = self._found
        rows: Entries = {}
        if not entries:
            return Mapping(table.span, rows)
        sheets = []
        for entry in entries:
            heading = entry["names"] or standing_for(entry.span, name.text)
            fields = SheetFields(
                name, table["columns"], tree, [undeclared(ROW_NAMES, "", table, heading)]
            )
            sheet = self._reader.read(entry, fields, found)
            names = sheet and _names(sheet, entry, len(rows), found)
            if not sheet or not names:
                return Broken(entry.span)
            sheets.append(sheet)
            for key, row in zip(names, sheet.rows, strict=True):
                _add(rows, key, _cells(row, fields), found)
            if len(rows) > limits.CARDS:
                message = f"a table takes at most {limits.CARDS:,} rows from sheets"
                found.append(INPUT_TOO_LARGE.at(entry.span, message))
                return Broken(entry.span)
        own = [row for _, row in table["rows"].pairs()]
        found += unfilled_fields(fields, sheets, own)
        if not own:
            _report_missing(fields, sheets[0], rows, found)
        return Mapping(entries[0].span, rows)


def _report_missing(
    fields: SheetFields, sheet: Sheet, rows: Entries, found: list[Diagnostic]
) -> None:
    """Reports a missing column once, and not for each of its rows."""
    for name, field in fields.by_name.items():
        if field.declaration and not (field.is_optional or field.map_name):
            lacking = [row for _, row in rows.values() if name not in row]
            if lacking and name not in sheet.columns.places:
                message = f'there is no column for "{name}"'
                hint = "if the sheet calls it something else, give the column a `heading`"
                span = sheet.header[0].span
                found.append(MISSING_VALUE.at(span, message, hint))
                for row in lacking:
                    assert isinstance(row, Mapping)
                    row.entries[name] = (standing_for(span, name), Broken(span))


def _names(sheet: Sheet, entry: Node, before: int, found: list[Diagnostic]) -> list[Scalar]:
    """The column that `names` gives, or one that is called so, or an unused first one."""
    headings = [letters(cell.text) for cell in sheet.header]
    wanted = [letters(entry["names"].word())] if entry["names"] else ["name", "id"]
    places = [sheet.columns.places.get(ROW_NAMES)]
    places += [headings.index(word) for word in wanted if word in headings]
    if not entry["names"]:
        first = next(place for place, cell in enumerate(sheet.header) if cell.text)
        if first in sheet.columns.left_out:
            places.append(first)
    place = next((place for place in places if place is not None), None)
    if place is not None:
        sheet.columns.left_out.pop(place, None)
        return [cell_at(row, place) for row in sheet.cells]
    if entry["names"]:
        message = f'the sheet has no column "{entry["names"].word()}"'
        found.append(CARD_LIST_HEADER.at(entry["names"].span, message))
        return []
    return [standing_for(row.span, str(n)) for n, row in enumerate(sheet.rows, before + 1)]


def _cells(row: Mapping, fields: SheetFields) -> Mapping:
    """Leaves each empty cell to its default, and gathers the columns of a map."""
    cells = Mapping(row.span, {})
    for key, cell in without(row, ROW_NAMES).pairs():
        field = fields.by_name[key.text]
        if field.map_name:
            gathered = with_value(cells[field.map_name], key.text, cell)
            cells = with_value(cells, field.map_name, gathered)
        elif cell.word("?") or not (field.is_optional or field.type.endswith("formula")):
            cells.entries[key.text] = (key, cell)
    return cells


def _add(rows: Entries, name: Scalar, row: Mapping, found: list[Diagnostic]) -> None:
    """Adds a row. Equal rows are one, so a table can list the values of a card list's column."""
    key = standing_for(name.span, " ".join(name.text.split()))
    if not key.text:
        message = "this row has no name" if row.entries else None
    elif VERB.match(key.text):
        message = f'a row cannot be called "{key.text}": a variant would read that as a change'
    else:
        first, cells = rows.setdefault(key.text, (key, row))
        is_equal = cells is row or to_data(cells) == to_data(row)
        message = None if is_equal else f'another row is called "{key.text}", at {first.span}'
    if message:
        hint = "to name the rows by another column, write from: {file: ..., names: HEADING}"
        found.append(CARD_LIST_ROW.at(name.span, message, hint))


def _joined(read: Node, own: Node, *, sheet_first: bool) -> Node:
    """Adds the cells of each of the ruleset's rows to the sheet's row of that name."""
    if isinstance(read, Broken) or isinstance(own, Broken):
        return Broken(read.span)
    first, second = (read, own) if sheet_first else (own, read)
    rows = entries_of(first)
    for key, row in second.pairs():
        name, old = rows.get(key.text, (key, row))
        rows[key.text] = (name, Mapping(old.span, entries_of(old) | entries_of(row)))
    return Mapping(first.span, rows)
