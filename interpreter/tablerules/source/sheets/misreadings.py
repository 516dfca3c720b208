"""Notices a file that is no sheet, and a text whose cells would come out in the wrong places."""

import re
from collections import Counter

from tablerules.diagnostics.catalogue import BAD_WORKBOOK, CARD_LIST_ROW
from tablerules.diagnostics.diagnostic import RulesetError
from tablerules.diagnostics.span import SourceFile, Span, whole
from tablerules.source.files import Document
from tablerules.source.sheets import headings
from tablerules.source.sheets.csv_table import SEPARATORS
from tablerules.source.sheets.numbers import decimal
from tablerules.source.sheets.rows import Row, row_span
from tablerules.source.tree import Scalar

_WORKBOOKS = (".xlsx", ".xlsm", ".ods")
_OLD_WORKBOOK = b"\xd0\xcf\x11\xe0"
_DOWNLOAD = "download or export the sheet itself, as .xlsx, .ods or CSV"
_OTHER_TEXTS = (
    (r"\Aversion https://git-lfs\.", "the stub of a file in Git LFS", "fetch it: git lfs pull"),
    (r"\A\s*<(?:!doctype|!--|html|head|body|meta|table)\b", "a web page", _DOWNLOAD),
    (r"\A\s*<\?xml", "XML", _DOWNLOAD),
    (r'\A\s*(?:\[\s*)?\{\s*"[^"\n]*"\s*:', "JSON", _DOWNLOAD),
    (r"^<{7} ", "an unfinished merge of two versions", "keep one, and delete the marks"),
)
_SAMPLE = 30  # lines
# These stand in names and numbers too, so they part cells only under a header.
_IN_WORDS = " -./_'’()&+!?%"


def check_is_sheet(document: Document, file: SourceFile | None = None) -> None:
    """Of a file that is no archive: before it is decoded, and again with its text."""
    start = document.data[:200].decode("utf-8-sig", "ignore")
    at, text = (Span(file, 0, 0), file.text) if file else (whole(document.name), start)
    is_misnamed = document.name.lower().endswith(_WORKBOOKS)
    noun = "workbook" if is_misnamed else "sheet"
    for pattern, what, hint in _OTHER_TEXTS:
        if found := re.search(pattern, text, re.IGNORECASE | re.MULTILINE):
            at = Span(file, *found.span()) if file else at
            raise _no_sheet(at, f"this is no {noun}, but {what}", hint)
    if is_misnamed and not document.data.startswith(_OLD_WORKBOOK):
        what = "although its name says so" if document.data else "but an empty file"
        raise _no_sheet(
            at, f"this is no workbook, {what}", f"{_DOWNLOAD}; a CSV's name ends in .csv"
        )


def _no_sheet(at: Span, message: str, hint: str) -> RulesetError:
    return RulesetError([BAD_WORKBOOK.at(at, message, hint)])


def check_separator(file: SourceFile) -> None:
    """Raises where some other mark parts more of the lines evenly than any separator does."""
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
            raise RulesetError([CARD_LIST_ROW.at(span, message, hint)])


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
