"""Splits a spreadsheet's text into located cells. Python's `csv` does not tell places."""

import re
from collections.abc import Iterator

from tablerules.diagnostics.catalogue import CARD_LIST_ROW
from tablerules.diagnostics.diagnostic import RulesetError
from tablerules.diagnostics.span import SourceFile, Span
from tablerules.source.tree import Scalar
from tablerules.source.yaml.offsets import Offsets

SEPARATORS = ",;\t|"
ONE_COLUMN = "\0"  # a separator that no text holds


def rows(file: SourceFile, separator: str, line_breaks: bool = True) -> Iterator[list[Scalar]]:
    """The rows that hold anything, with each cell's surrounding spaces left out."""
    blank = rf"[^\S\n{separator}]*+"
    quoted = rf'"(?P<quoted>(?:[^"]|"")*+)"{blank}'
    # A cell typed by hand may merely start with a word in quotes.
    plain = rf'(?P<plain>(?:"[^"\n{separator}]*+"|(?!"))[^\n{separator}]*+)'
    if not line_breaks:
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
            other = "or read such a quote as text, with from: {file: ..., line_breaks: false}"
            span = Span(file, quote, quote + 1)
            raise RulesetError([CARD_LIST_ROW.at(span, message, hint, other)])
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
