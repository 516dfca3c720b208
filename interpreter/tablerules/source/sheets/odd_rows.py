"""Tells the rows of a sheet that may be no card: section headings, totals and swallowed rows."""

import re
from collections.abc import Collection

from tablerules.diagnostics.span import Span
from tablerules.source.sheets.numbers import decimal
from tablerules.source.sheets.readings import Row
from tablerules.source.tree import Scalar

_TOTAL = re.compile(
    r"\W*(?:(?:grand |sub-?)?totals?(?: (?:cards|count|copies))?|sum|summe|gesamt|totale|totaal"
    r"|razem|suma|итого|всего)\W*",
    re.IGNORECASE,
)


def row_span(row: Row) -> Span:
    return Span(row[0].span.file, row[0].span.start, row[-1].span.end)


def filled(row: Row) -> list[Scalar]:
    return [cell for cell in row if cell.text]


def cell_at(row: Row, place: int) -> Scalar:
    """Some programs leave out the empty cells at the end of a row."""
    if place < len(row):
        return row[place]
    end = row[-1].span
    return Scalar(Span(end.file, end.end, end.end), "")


def lone_rows(rows: list[Row], wanted: Collection[int]) -> list[int]:
    """Those that hold one cell, or nothing in the columns that are read."""
    return [
        number
        for number, row in enumerate(rows)
        if len(filled(row)) == 1 or not any(cell_at(row, place).text for place in wanted)
    ]


def likely_sections(rows: list[Row], wanted: Collection[int], width: int) -> list[int]:
    """The lone rows, unless it is usual in this sheet for a card to be only a name."""
    lone = lone_rows(rows, wanted)
    if width < 2 or 2 * len(lone) > len(rows):
        return []
    # The last row heads nothing, and one empty cell is little to go by.
    return [number for number in lone if width > 2 or number < len(rows) - 1]


def totals(rows: list[Row]) -> list[int]:
    def is_total(row: Row) -> bool:
        words = [cell.text for cell in filled(row) if decimal(cell.text) is None]
        return len(words) == 1 and bool(_TOTAL.fullmatch(words[0]))

    found = [number for number, row in enumerate(rows) if is_total(row)]
    return [*found, len(rows) - 1] if _ends_in_bare_sum(rows) else found


def _ends_in_bare_sum(rows: list[Row]) -> bool:
    """Numbers alone, under rows that all have words, and one of them is its column's sum."""

    def has_words(row: Row) -> bool:
        return any(decimal(cell.text) is None for cell in filled(row))

    if len(rows) < 3 or has_words(rows[-1]) or not all(map(has_words, rows[:-1])):
        return False
    return any(
        decimal(cell.text) == sum(decimal(row[place].text) or 0 for row in rows[:-1] if row[place:])
        for place, cell in enumerate(rows[-1])
        if cell.text
    )


def swallower(row: Row, header: Row, separator: str) -> Scalar | None:
    """A cell of several lines, each of which would be a whole row if its quotes were ignored."""
    cell = next((cell for cell in row if "\n" in cell.text), None)
    # Doubled quotes show that a program has quoted the cell with care.
    if cell is None or '""' in cell.span.text or len(header) < 2:
        return None
    # In a sentence a space follows the comma, which in a row it seldom does.
    is_spaced = f"{separator} " in header[0].span.file.lines[header[0].span.line - 1]
    mark = re.compile(re.escape(separator) + ("" if is_spaced else "(?! )"))
    lines = [line for line in row_span(row).text.split("\n") if line.strip()]
    whole = sum(len(mark.findall(line)) >= len(header) - 1 for line in lines)
    return cell if whole > max(1, len(lines) / 2) else None
