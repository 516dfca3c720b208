"""Helps to read a sheet's row of cells, and to name it in a message."""

import re

from tablerules.diagnostics.span import Span
from tablerules.source.sheets.fields import plain
from tablerules.source.tree import Scalar

Row = list[Scalar]
MOST_NAMED = 8  # rows or columns in one message
NAME_LENGTH = 40  # a longer text is not taken for a card's name


def row_span(row: Row) -> Span:
    return Span(row[0].span.file, row[0].span.start, row[-1].span.end)


def filled(row: Row) -> list[Scalar]:
    return [cell for cell in row if cell.text]


def cell_at(row: Row, place: int) -> Scalar:
    # Some programs leave out the empty cells at the end of a row.
    if place < len(row):
        return row[place]
    end = row[-1].span
    return Scalar(Span(end.file, end.end, end.end), "")


def has_letters(text: str) -> bool:
    return bool(re.search(r"[^\W\d]", text))


def title(row: Row, name: int | None) -> Scalar:
    """The row's name, or else its first cell that holds anything."""
    return row[name] if name is not None and cell_at(row, name).text else filled(row)[0]


def spellings(row: Row, name: int | None) -> set[str]:
    """The words by which `skip` and `keep` can name the row."""
    return {plain(filled(row)[0].text), plain(title(row, name).text)}
