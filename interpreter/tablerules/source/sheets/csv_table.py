"""Splits a CSV into located cells, and notices where they would come out in the wrong places.

Python's `csv` is of no use here, as it does not tell where a cell stands.
"""

import re
from collections import Counter
from collections.abc import Iterator

from tablerules.diagnostics.catalogue import CARD_LIST_ROW
from tablerules.diagnostics.span import SourceFile, Span
from tablerules.source.sheets import headings
from tablerules.source.sheets.from_entry import entry_with
from tablerules.source.sheets.numbers import decimal
from tablerules.source.sheets.rows import Row, row_span
from tablerules.source.tree import Node, Scalar
from tablerules.source.yaml.offsets import Offsets

SEPARATORS = ",;\t|"
ONE_COLUMN = "\0"  # a separator that no text holds
_SAMPLE = 30  # lines
# These stand in names and numbers too, so they part cells only under a header.
_IN_WORDS = " -./_'’()&+!?%"


def rows(file: SourceFile, separator: str, entry: Node) -> Iterator[list[Scalar]]:
    """The rows that hold anything, with each cell's surrounding spaces left out."""
    blank = rf"[^\S\n{separator}]*+"
    quoted = rf'"(?P<quoted>(?:[^"]|"")*+)"{blank}'
    # A cell typed by hand may merely start with a word in quotes.
    plain = rf'(?P<plain>(?:"[^"\n{separator}]*+"|(?!"))[^\n{separator}]*+)'
    if entry["line_breaks"].truth is False:
        quoted = rf'"(?P<quoted>(?:[^"\n]|"")*+)"{blank}'
        plain = rf"(?P<plain>[^\n{separator}]*+)"
    cell = re.compile(rf"{blank}(?:{quoted}|{plain})(?P<end>[\n{separator}]|\Z)")
    row: list[Scalar] = []
    position = 0
    while position < len(file.text) or row:
        match = cell.match(file.text, position)
        if not match:
            quote = file.text.index('"', position)
            message = "this quote is not closed at the end of its cell"
            hint = 'inside a quoted cell, write a quote twice: ""'
            other = f"or read such a quote as text, with {entry_with(entry, 'line_breaks: false')}"
            span = Span(file, quote, quote + 1)
            raise CARD_LIST_ROW.error(span, message, hint, other)
        row.append(_cell(file, match))
        position = match.end()
        if match["end"] != separator:
            if any(cell.text for cell in row):
                yield row
            row = []


def _cell(file: SourceFile, match: re.Match[str]) -> Scalar:
    group = "plain" if match["quoted"] is None else "quoted"
    raw = match[group]
    text = raw.strip()
    start = match.start(group) + len(raw) - len(raw.lstrip())
    span = Span(file, start, start + len(text))
    if group == "plain" or '""' not in text:
        return Scalar(span, text)
    text = text.replace('""', '"')
    return Scalar(span, text, Offsets(span, text, "csv"))


def check_separator(file: SourceFile) -> None:
    """Refuses a text in which another mark parts more lines evenly than any separator does."""
    numbered = [(n, line.strip()) for n, line in enumerate(file.lines[:_SAMPLE]) if line.strip()]
    lines = [line[:1000] for _, line in numbered]

    def evenly_parted(pattern: str) -> list[list[str]]:
        rows = [re.split(pattern, line) for line in lines]
        widths = Counter(len(row) for row in rows if row[1:]).most_common(1)
        return [row for row in rows if widths and len(row) == widths[0][0]]

    unquoted = [re.sub('"[^"]*"', "", line) for line in lines]
    best = max(
        max(Counter(filter(None, (line.count(mark) for line in unquoted))).values(), default=0)
        for mark in SEPARATORS
    )
    marks = {mark: re.escape(mark) for mark in re.findall(r'[^\w "]', "".join(lines))}
    for mark, pattern in {**marks, "  ": " {2,}", " ": " +"}.items():
        rows = [] if mark in SEPARATORS else evenly_parted(pattern)
        if len(rows) > max(1, best, len(lines) * 2 / 3) and _are_cells(rows, mark):
            number = next(n for n, line in numbered if rows[0][0] in line)
            start = file.line_starts[number]
            what = "spaces" if mark.isspace() else f'"{mark}"'
            message = f"the cells seem to be separated by {what}, which is no separator"
            hint = "save the sheet with commas, semicolons, tabs or | between its cells"
            span = Span(file, start, start + len(file.lines[number]))
            raise CARD_LIST_ROW.error(span, message, hint)


def _are_cells(rows: list[list[str]], mark: str) -> bool:
    first, *rest = [[cell.strip() for cell in row] for row in rows]
    if not any(row[0] for row in rows) or any(
        one in cell for cell in first for one in SEPARATORS.replace("|", "")
    ):
        return False
    heads_numbers = any(
        top and decimal(top) is None and all(decimal(cell) is not None for cell in cells)
        for top, *cells in zip(first, *rest, strict=True)
    )
    has_header = heads_numbers or sum(map(headings.is_usual, first)) > 1
    if mark in _IN_WORDS:
        return has_header and not headings.is_usual("".join(first))
    return has_header or not any(cell.startswith(" ") for row in rows for cell in row[1:2])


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
