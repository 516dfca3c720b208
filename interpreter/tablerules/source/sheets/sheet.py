"""Reads the sheets that a `from` names, as rows that name their fields."""

import json
import re
from collections import Counter
from dataclasses import dataclass, replace
from itertools import islice

from tablerules.diagnostics import limits
from tablerules.diagnostics.catalogue import file_problems
from tablerules.diagnostics.diagnostic import Diagnostic, RulesetError
from tablerules.diagnostics.wording import counted, joined, suggest
from tablerules.source.files import Files
from tablerules.source.sheets import odd_rows
from tablerules.source.sheets.cells import column_values
from tablerules.source.sheets.fields import NOTES, Fields, plain
from tablerules.source.sheets.header import Columns, Header, find_header
from tablerules.source.sheets.odd_rows import cell_at, filled, row_span
from tablerules.source.sheets.readings import Readings, Row, file_name
from tablerules.source.tree import Mapping, Node, Scalar, boolean

_NAMED_IN_A_MESSAGE = 3


@dataclass
class Sheet:
    header: Row
    columns: Columns
    cells: list[Row]  # as they stand, without the rows that are left out
    rows: list[Mapping]  # the same rows, by field

    def texts(self, place: int) -> list[str]:
        return [cell_at(row, place).text for row in self.cells]


class SheetReader:
    """For one ruleset, whose sheets share one bound."""

    def __init__(self, files: Files) -> None:
        self._files = files
        self._readings = Readings()
        self._sheets_left = limits.EXTENDED_FILES

    def read(self, entry: Node, fields: Fields, found: list[Diagnostic]) -> Sheet | None:
        """None if it cannot be read, which has then been reported."""
        name = file_name(entry)
        self._sheets_left -= 1
        if self._sheets_left == -1:
            message = f"a ruleset can read at most {limits.EXTENDED_FILES} sheets"
            found.append(file_problems.INPUT_TOO_LARGE.at(name.span, message))
        if self._sheets_left < 0 or not isinstance(name, Scalar):
            return None
        before, sheet = len(found), None
        try:
            readings = self._readings.of(self._files.sheet_beside(name), entry, found)
            for reading in readings:
                reading.file.layer = name.span.file.layer
            sheet = _sheet(find_header(readings, fields, entry, found), fields, entry, found)
        except RulesetError as error:
            found += error.diagnostics
        found[before:] = [_with_entry(one, entry) for one in found[before:]]
        return sheet


def _with_entry(found: Diagnostic, entry: Node) -> Diagnostic:
    """Spells out the `{file: ...` of a hint, so that the hint can be pasted."""
    name = file_name(entry).word()
    if re.search(r"[^\w ./-]", name):
        name = json.dumps(name, ensure_ascii=False)
    has_more = any(key.text not in ("file", "columns") for key, _ in entry.pairs())
    start = f"{{file: {name}, ..." if has_more else f"{{file: {name}"
    return replace(found, hints=tuple(hint.replace("{file: ...", start) for hint in found.hints))


def _sheet(header: Header, fields: Fields, entry: Node, found: list[Diagnostic]) -> Sheet:
    columns = Columns(header.cells, fields, found)
    above = card_above(header)
    rows = _without_skipped([*filter(None, [above]), *rows_under(header)], entry["skip"], found)
    if rows and rows[0] is above:
        line = header.cells[0].span.line
        message = f"this row looks like a card, but the header is on line {line}"
        start = json.dumps(filled(rows[0])[0].text, ensure_ascii=False)
        hint = f"if it is a title, write from: {{file: ..., skip: {start}}}"
        found.append(file_problems.CARD_LIST_ROW.at(row_span(rows.pop(0)), message, hint))
    rows = _well_formed(rows, header, entry, found)
    rows = _without_sections(rows, header, columns, entry["sections"], found)
    if not rows:
        message = "this sheet has no cards or rows under its header"
        raise RulesetError([file_problems.CARD_LIST_ROW.at(row_span(header.cells), message)])
    named = [Mapping(row_span(row), {}) for row in rows]
    for name, place in columns.places.items():
        key, cells = columns.key(name), [cell_at(row, place) for row in rows]
        values = column_values(fields.by_name[name], cells, entry["thousands"].word(), found)
        for row, value in zip(named, values, strict=True):
            row.entries[name] = (key, value)
    return Sheet(header.cells, columns, rows, named)


def card_above(header: Header) -> Row | None:
    """The row just above the header, if it is as full."""
    above = header.reading.top(header.place or 0)[-1:]
    is_full = above and len(filled(above[0])) >= max(2, len(filled(header.cells)))
    return above[0] if is_full and above[0][-1].span.line + 1 == header.cells[0].span.line else None


def rows_under(header: Header) -> list[Row]:
    """Without repeats of the header, which long sheets have at the top of each section."""
    source = islice(header.reading.rows(), 0 if header.place is None else header.place + 1, None)
    places = [place for place, cell in enumerate(header.cells) if cell.text]
    fold = str.casefold if len(places) > 1 else str  # under `name` alone, "Name" may be a card
    headings = [fold(cell.text) for cell in filled(header.cells)]
    rows: list[Row] = []
    for row in source:
        # Twice the cards, as there may be a section's heading above each.
        if len(rows) >= 2 * limits.CARDS or len(rows) * len(places) > limits.YAML_NODES:
            message = f"a sheet holds at most {limits.CARDS:,} rows and {limits.YAML_NODES:,} cells"
            raise RulesetError([file_problems.INPUT_TOO_LARGE.at(row_span(row), message)])
        texts = [fold(cell.text) for cell in filled(row)]
        if len(texts) != len(headings) or sorted(texts) != sorted(headings):
            rows.append(row)
        elif [fold(cell_at(row, place).text) for place in places] != headings:
            message = "this row repeats the header, with the columns in other places"
            raise RulesetError([file_problems.CARD_LIST_ROW.at(row_span(row), message)])
    return rows


def _without_skipped(rows: list[Row], skip: Node, found: list[Diagnostic]) -> list[Row]:
    starts = [filled(row)[0].text for row in rows]
    unwanted, known = {plain(word.word()) for word in skip.each()}, set(map(plain, starts))
    for word in skip.each():
        if plain(word.word()) not in known:
            message = f'no row starts with "{word.word()}"'
            hint = suggest(word.word(), starts)
            found.append(file_problems.DOUBTFUL_SHEET.at(word.span, message, hint))
    return [row for row, start in zip(rows, starts, strict=True) if plain(start) not in unwanted]


def _well_formed(
    rows: list[Row], header: Header, entry: Node, found: list[Diagnostic]
) -> list[Row]:
    """In a text, a stray separator or quote moves cells into the wrong place."""
    separator, width = header.reading.separator, len(header.cells)
    if header.place is None and rows:
        width = max(width, Counter(map(len, rows)).most_common(1)[0][0])
    for row in rows if separator else ():
        if beyond := filled(row[width:]):
            message = f'"{beyond[0].text}" stands in a column that has no heading'
            hint = "a cell that holds the separator needs double quotes around it"
            raise RulesetError([file_problems.CARD_LIST_ROW.at(beyond[0].span, message, hint)])
        if "line_breaks" not in entry and (
            cell := odd_rows.swallower(row, header.cells, separator)
        ):
            lines = counted(cell.text.count("\n"), "line")
            found.append(
                file_problems.DOUBTFUL_SHEET.at(
                    cell.span,
                    f"the quote in front of this cell swallows what look like rows: {lines} below",
                    "to read each line as a row, write from: {file: ..., line_breaks: false}",
                    "if it is one cell, write line_breaks: true",
                )
            )
    return rows


def _without_sections(
    rows: list[Row], header: Header, columns: Columns, sections: Node, found: list[Diagnostic]
) -> list[Row]:
    wanted = columns.places.values()
    width = sum(not NOTES.match(cell.text) for cell in filled(header.cells))
    if boolean(sections.word()):
        unwanted = {*odd_rows.totals(rows), *(odd_rows.lone_rows(rows, wanted) * (width > 1))}
        return [row for number, row in enumerate(rows) if number not in unwanted]
    if sections:
        return rows
    totals = odd_rows.totals(rows)
    lone = sorted({*odd_rows.likely_sections(rows, wanted, width)} - {*totals})
    for numbers, what in (lone, "only a name, like a section's heading"), (totals, "a total"):
        if numbers:
            these = "this row holds" if len(numbers) == 1 else f"{len(numbers):,} rows hold"
            found.append(
                file_problems.DOUBTFUL_SHEET.at(
                    row_span(rows[numbers[0]]),
                    f"{these} {what}: {some([rows[number] for number in numbers])}",
                    "to leave such rows out, write from: {file: ..., sections: true}",
                    "to keep them, as now, write sections: false",
                )
            )
    return rows


def some(rows: list[Row]) -> str:
    """The first few by their first cells."""
    names = [f'"{filled(row)[0].text[:40]}"' for row in rows[:_NAMED_IN_A_MESSAGE]]
    return joined([*names, "more"] if rows[_NAMED_IN_A_MESSAGE:] else names)


def unfilled_fields(fields: Fields, sheets: list[Sheet], others: list[Node]) -> list[Diagnostic]:
    """A field that can do without a column, while one that may be meant for it is left out."""
    strays = [
        cell
        for sheet in sheets
        for cell in sheet.columns.left_out.values()
        if not NOTES.match(cell.text)
    ]
    given = {name for sheet in sheets for name in sheet.columns.places}
    given |= {key.text for row in others for key, _ in row.pairs()}
    return [
        file_problems.DOUBTFUL_SHEET.at(
            field.declaration.span,
            f'no column fills "{name}", so it is the same in every row',
            f"name its column, as in heading: {strays[0].text}; or write heading: none",
            f"the columns that are left out: {some([[cell] for cell in strays])}",
        )
        for name, field in fields.by_name.items()
        if strays and field.declaration and field.is_optional and field.heading.word() != "none"
        if name not in given and field.map_name not in given
    ]
