"""Reads the sheets that a `from` names, as rows that name their fields."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice

from tablerules.diagnostics import limits
from tablerules.diagnostics.catalogue import (
    BAD_VALUE,
    CARD_LIST_ROW,
    DOUBTFUL_SHEET,
    INPUT_TOO_LARGE,
    UNUSED,
)
from tablerules.diagnostics.diagnostic import Diagnostic, RulesetError
from tablerules.diagnostics.hints import did_you_mean
from tablerules.diagnostics.wording import closest, counted, quoted, some
from tablerules.source.files import Files
from tablerules.source.sheets.cells import NUMBERS, column_values, number_in
from tablerules.source.sheets.csv_table import swallower
from tablerules.source.sheets.fields import (
    NOTES,
    ROW_NAMES,
    SheetField,
    SheetFields,
    letters,
    plain,
)
from tablerules.source.sheets.from_entry import entry_with, file_name
from tablerules.source.sheets.grids import GridReader
from tablerules.source.sheets.header import ColumnMap, Header, find_header
from tablerules.source.sheets.headings import NAME, UNWANTED, is_a
from tablerules.source.sheets.odd_rows import ColumnRoles, OddRows, advice, explained, name_column
from tablerules.source.sheets.rows import (
    MOST_NAMED,
    Row,
    cell_at,
    filled,
    row_span,
    spellings,
    title,
)
from tablerules.source.tree import Mapping, Node, Scalar, boolean

_A_SLIP = 0.8
_TICK = 2  # letters, as in x or ja


@dataclass
class Sheet:
    entry: Node  # in `from`
    header: Row
    columns: ColumnMap
    name: int | None  # the column that names the rows
    cells: list[Row]  # as they stand, without the rows that are left out
    rows: list[Mapping]  # the same rows, by field

    def texts(self, place: int) -> list[str]:
        return [cell_at(row, place).text for row in self.cells]


class SheetReader:
    """Reads the sheets of one ruleset, which share one limit."""

    def __init__(self, files: Files) -> None:
        self._files = files
        self._grids = GridReader()
        self._sheets_left = limits.EXTENDED_FILES

    def read(self, entry: Node, fields: SheetFields, found: list[Diagnostic]) -> Sheet | None:
        """Reads a sheet, or reports why it cannot be read and returns None."""
        name = file_name(entry)
        self._sheets_left -= 1
        if self._sheets_left == -1:
            message = f"a ruleset can read at most {limits.EXTENDED_FILES} sheets"
            found.append(INPUT_TOO_LARGE.at(name.span, message))
        if self._sheets_left < 0 or not isinstance(name, Scalar):
            return None
        try:
            grids = self._grids.of(self._files.sheet_beside(name), entry, found)
            for grid in grids:
                grid.file.layer = name.span.file.layer
            return _sheet(find_header(grids, fields, entry, found), fields, entry, found)
        except RulesetError as error:
            found += error.diagnostics
            return None


def _sheet(header: Header, fields: SheetFields, entry: Node, found: list[Diagnostic]) -> Sheet:
    columns = ColumnMap(header.cells, fields, found)
    above = card_above(header)
    roles, under = _roles(header, columns, fields), rows_under(header)
    rows = [*filter(None, [above]), *under]
    rows = _without_skipped(rows, name_column(under, roles), entry["skip"], found)
    if rows and rows[0] is above:
        line = header.cells[0].span.line
        message = f"this row looks like a card, but the header is on line {line}"
        start = quoted(filled(rows[0])[0].text)
        hint = f"if it is a title, write {entry_with(entry, f'skip: {start}')}"
        found.append(CARD_LIST_ROW.at(row_span(rows.pop(0)), message, hint))
    found += _misplaced_cells(rows, header, entry)
    odd = OddRows(rows, roles, entry)
    found += (explained(decision, entry) for decision in odd.decisions)
    # Rows in doubt have been reported, and their cells should not be reported too.
    doubted = {
        id(row) for decision in odd.decisions if not decision.is_sure for row in decision.rows
    }
    if not (rows := [row for row in odd.rows if id(row) not in doubted]):
        if doubted:
            raise RulesetError([])
        message = "this sheet has no cards or rows under its header"
        raise CARD_LIST_ROW.error(row_span(header.cells), message)
    named, before = [Mapping(row_span(row), {}) for row in rows], len(found)
    for name, place in columns.places.items():
        key, cells = columns.key(name), [cell_at(row, place) for row in rows]
        values = column_values(fields.by_name[name], cells, entry, found)
        for row, value in zip(named, values, strict=True):
            row.entries[name] = (key, value)
    # A word above a column of numbers may be its unit.
    for number, one in enumerate(found[before:], before):
        if one.code == BAD_VALUE.code and one.line == rows[0][0].span.line and not one.hints[1:]:
            skip = advice({"skip": [title(rows[0], odd.name).text]}, entry)
            hint = f"if this row only explains the columns, {skip}"
            found[number] = replace(one, hints=(hint, *one.hints))
    return Sheet(entry, header.cells, columns, odd.name, rows, named)


def card_above(header: Header) -> Row | None:
    """The row just above the header, if it is as full."""
    above = header.grid.top(header.place or 0)[-1:]
    is_full = above and len(filled(above[0])) >= max(2, len(filled(header.cells)))
    return above[0] if is_full and above[0][-1].span.line + 1 == header.cells[0].span.line else None


def rows_under(header: Header) -> list[Row]:
    """The rows under the header, less the repeats of it that long sheets have."""
    source = islice(header.grid.rows(), 0 if header.place is None else header.place + 1, None)
    places = [place for place, cell in enumerate(header.cells) if cell.text]
    fold = str.casefold if len(places) > 1 else str  # under `name` alone, "Name" may be a card
    headings = [fold(cell.text) for cell in filled(header.cells)]
    rows: list[Row] = []
    for row in source:
        # Twice the cards, as there may be a section's heading above each.
        if len(rows) >= 2 * limits.CARDS or len(rows) * len(places) > limits.YAML_NODES:
            message = f"a sheet holds at most {limits.CARDS:,} rows and {limits.YAML_NODES:,} cells"
            raise INPUT_TOO_LARGE.error(row_span(row), message)
        texts = [fold(cell.text) for cell in filled(row)]
        if len(texts) != len(headings) or sorted(texts) != sorted(headings):
            rows.append(row)
        elif [fold(cell_at(row, place).text) for place in places] != headings:
            message = "this row repeats the header, with the columns in other places"
            raise CARD_LIST_ROW.error(row_span(row), message)
    return rows


def _without_skipped(
    rows: list[Row], name: int | None, skip: Node, found: list[Diagnostic]
) -> list[Row]:
    if not skip:
        return rows
    unwanted = {plain(word.word()) for word in skip.each()}
    kept = [row for row in rows if not unwanted & spellings(row, name)]
    known = {spelling for row in rows for spelling in spellings(row, name)}
    for word in (word for word in skip.each() if plain(word.word()) not in known):
        message = f'no row starts with "{word.word()}"'
        if slip := closest(word.word(), [title(row, name).text for row in kept], _A_SLIP):
            other = f'if that row counts, take "{word.word()}" out here'
            found.append(
                DOUBTFUL_SHEET.at(word.span, message, did_you_mean(word.word(), slip), other)
            )
        else:
            found.append(UNUSED.at(word.span, message))
    return kept


def _misplaced_cells(rows: list[Row], header: Header, entry: Node) -> Iterator[Diagnostic]:
    """Finds the cells of a CSV that a stray separator or quote has moved."""
    separator, width = header.grid.separator, len(header.cells)
    if not separator:
        return
    if header.place is None and rows:
        width = max(width, Counter(map(len, rows)).most_common(1)[0][0])
    for row in rows:
        if beyond := filled(row[width:]):
            message = f'"{beyond[0].text}" stands in a column that has no heading'
            hint = "a cell that holds the separator needs double quotes around it"
            raise CARD_LIST_ROW.error(beyond[0].span, message, hint)
        if "line_breaks" not in entry and (cell := swallower(row, header.cells, separator)):
            lines = counted(cell.text.count("\n"), "line")
            yield DOUBTFUL_SHEET.at(
                cell.span,
                f"the quote in front of this cell swallows what look like rows: {lines} below",
                f"to read each line as a row, write {entry_with(entry, 'line_breaks: false')}",
                "if it is one cell, write line_breaks: true",
            )


def _roles(header: Header, columns: ColumnMap, fields: SheetFields) -> ColumnRoles:
    by_place = {place: fields.by_name[name] for name, place in columns.places.items()}

    def refuses(place: int, text: str) -> bool:
        field = by_place[place]
        return field.type in NUMBERS and text.casefold() not in {*field.reads, "none"}

    names = [n for n, one in by_place.items() if one.name == ROW_NAMES or is_a(NAME, one.name)]
    name = next(iter(names), None)
    needs_name = name is None or not by_place[name].is_optional
    declared = (one for one in by_place.values() if one.declaration)
    needs_more = any(one.type in NUMBERS and not one.is_optional for one in declared)
    return ColumnRoles(header.cells, by_place.keys(), name, needs_name, needs_more, refuses)


def unfilled_fields(
    fields: SheetFields, sheets: list[Sheet], others: list[Node]
) -> Iterator[Diagnostic]:
    """Finds a field with no column beside one that may be its. `others` are the listed rows."""
    given = {name for sheet in sheets for name in sheet.columns.places}
    given |= {key.text for row in others for key in row.keys}
    for name, field in fields.by_name.items():
        is_open = field.declaration and field.is_optional and field.heading.word() != "none"
        if not is_open or name in given or field.map_name in given:
            continue
        strays = [
            heading.text
            for sheet in sheets
            for place, heading in sheet.columns.left_out.items()
            if _may_fill(field, heading.text, [cell_at(row, place) for row in sheet.cells])
        ]
        if strays:
            titles = some([f'"{heading}"' for heading in strays], MOST_NAMED)
            yield DOUBTFUL_SHEET.at(
                field.declaration.span,
                f'no column fills "{name}", while no field reads {titles}',
                f"if that is its column, give the field heading: {strays[0]}",
                "if it is the same in every row, give it heading: none",
            )


def _may_fill(field: SheetField, heading: str, cells: list[Scalar]) -> bool:
    if NOTES.match(heading) or (is_a(UNWANTED, heading) and not is_a(UNWANTED, field.name)):
        return False
    known = set(map(letters, [*field.reads, *field.words]))

    def fits(cell: Scalar) -> bool:
        if letters(cell.text) in known:
            return True
        if field.type in NUMBERS:
            return number_in(cell) is not None
        if field.type.startswith("boolean"):
            is_tick = len(cell.text) <= _TICK and number_in(cell) in (None, 0, 1)
            return is_tick or boolean(cell.text) is not None
        if field.words:
            return any(word in letters(cell.text) for word in known)
        return field.type.endswith("formula") or number_in(cell) is None

    cells = filled(cells)
    return bool(cells) and 2 * sum(map(fits, cells)) >= len(cells)
