"""Reads a file as grids of cells: a CSV by each separator, and a workbook by each sheet."""

import codecs
import re
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from tablerules.diagnostics.catalogue import BAD_ENCODING, BAD_SETTING, BAD_WORKBOOK
from tablerules.diagnostics.diagnostic import Diagnostic, RulesetError
from tablerules.diagnostics.hints import suggest
from tablerules.diagnostics.span import SourceFile, Span, whole
from tablerules.source.encodings import decode, encoding_guess
from tablerules.source.files import SheetSource
from tablerules.source.sheets import csv_table
from tablerules.source.sheets.fields import plain
from tablerules.source.sheets.from_entry import entry_with, file_name
from tablerules.source.sheets.rows import Row
from tablerules.source.tree import Node

if TYPE_CHECKING:
    from tablerules.source.sheets.workbooks.workbook import Workbook

_FOR_TEXT = re.compile(r"cp\d|iso8859|mac-|koi8|utf-(8|16|32)|shift_jis|euc|gb|big5|tis|ascii")
_SAMPLE = 200
_LIKELIEST_FIRST = "\t;,|"  # a comma stands in texts too, and | in lists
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


class CellGrid(NamedTuple):
    file: SourceFile
    rows: Callable[[], Iterator[Row]]  # those that hold anything
    separator: str = ""
    sheet: str = ""

    def top(self, most: int) -> list[Row]:
        rows: list[Row] = []
        with suppress(RulesetError):  # Quotes make no sense under the wrong separator.
            rows.extend(islice(self.rows(), most))
        return rows


class GridReader:
    """Opens each workbook once, however many kinds of card and tables it holds."""

    def __init__(self) -> None:
        self._workbooks: dict[SheetSource, Workbook] = {}

    def of(self, source: SheetSource, entry: Node, found: list[Diagnostic]) -> list[CellGrid]:
        if source.is_workbook:
            return self._sheets(source, entry)
        check_is_sheet(source)
        if "sheet" in entry:
            message = f'"{source.name}" is plain text, which has no sheets to choose from'
            found.append(BAD_SETTING.at(entry["sheet"].span, message))
        file = decode(source.data, source.name, _named(entry["encoding"]))
        check_is_sheet(source, file)
        how = f"write {entry_with(entry, f'encoding: {file.guessed_encoding}')}"
        found += encoding_guess(file, f"if that is right, {how}; if not, name its own encoding")
        return [
            CellGrid(file, partial(csv_table.rows, file, separator, entry), separator)
            for separator in (*csv_table.SEPARATORS, csv_table.ONE_COLUMN)
        ]

    def _sheets(self, source: SheetSource, entry: Node) -> list[CellGrid]:
        # Not at the top, as a ruleset without a workbook should not wait for its library.
        from tablerules.source.sheets.workbooks.workbook import Workbook

        if source not in self._workbooks:
            book = Workbook(source.name, source.data, file_name(entry).span)
            self._workbooks[source] = book
        book = self._workbooks[source]
        names = book.shown or book.names
        if wanted := entry["sheet"].word():
            alike = [name for name in book.names if plain(name) == plain(wanted)]
            names = [wanted] if wanted in book.names else alike[:1]
        if not names:
            message = f'"{source.name}" has no sheet called "{wanted}"'
            hint = suggest(wanted, book.names)
            raise BAD_WORKBOOK.error(entry["sheet"].span, message, hint)
        sheets = {name: book.sheet(name) for name in names}
        return [CellGrid(file, rows.__iter__, sheet=name) for name, (file, rows) in sheets.items()]


def _named(encoding: Node) -> str | None:
    if not encoding.word():
        return None
    with suppress(LookupError, ValueError):
        if _FOR_TEXT.match(codecs.lookup(encoding.word()).name):
            return encoding.word()
    message = f'there is no encoding called "{encoding.word()}"'
    hint = "usual ones are UTF-8, Windows-1250 to Windows-1258, MacRoman, Shift_JIS, GBK and Big5"
    raise BAD_ENCODING.error(encoding.span, message, hint)


def most_regular(grids: list[CellGrid]) -> CellGrid:
    """The grid whose separator gives the most rows of one width, if any parts them."""

    def regularity(grid: CellGrid) -> tuple[int, int, int]:
        rows = grid.top(_SAMPLE)
        widths = Counter(len(row) for row in rows if len(row) > 1)
        if widths.total() < max(len(rows) / 2, min(2, len(rows)), 1):
            return 0, 0, grid.separator == csv_table.ONE_COLUMN
        width, count = widths.most_common(1)[0]
        return count, width, -_LIKELIEST_FIRST.index(grid.separator)

    return max(grids, key=regularity)


def check_is_sheet(source: SheetSource, file: SourceFile | None = None) -> None:
    """Refuses a file that is no sheet. It is called before decoding, and again with the text."""
    start = source.data[:200].decode("utf-8-sig", "ignore")
    at, text = (Span(file, 0, 0), file.text) if file else (whole(source.name), start)
    is_misnamed = source.name.lower().endswith(_WORKBOOKS)
    noun = "workbook" if is_misnamed else "sheet"
    for pattern, what, hint in _OTHER_TEXTS:
        if found := re.search(pattern, text, re.IGNORECASE | re.MULTILINE):
            at = Span(file, *found.span()) if file else at
            raise BAD_WORKBOOK.error(at, f"this is no {noun}, but {what}", hint)
    if is_misnamed and not source.data.startswith(_OLD_WORKBOOK):
        what = "although its name says so" if source.data else "but an empty file"
        hint = f"{_DOWNLOAD}; a CSV's name ends in .csv"
        raise BAD_WORKBOOK.error(at, f"this is no workbook, {what}", hint)
