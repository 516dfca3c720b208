"""Looks through a workbook's XML for what the library that reads it does not tell.

The library gives an empty cell for an error and for a formula with no stored value, and it lays a
sheet out in full, so that one far cell in a tiny file would take all memory.
"""

import posixpath
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from xml.parsers import expat

from tablerules.diagnostics.limits import WORKBOOK_BYTES, WORKBOOK_CELLS
from tablerules.diagnostics.span import column_number

Place = tuple[int, int]  # row and column, from 0
_REFERENCE = re.compile(r"([A-Za-z]{1,3})([0-9]{1,9})")


class TooLarge(Exception):
    pass


@dataclass
class Survey:
    """Of one sheet."""

    failed: dict[Place, str] = field(default_factory=dict)  # the error, or "" for no stored value
    merged: list[tuple[Place, int]] = field(default_factory=list)  # a cell, and the rows it covers
    height: int = 0
    width: int = 0


def survey(parts: dict[str, bytes]) -> dict[str, Survey]:
    """By the sheet's name. Raises TooLarge, or ValueError and its like for a damaged file."""
    return _Ods(parts).sheets if "content.xml" in parts else _Xlsx(parts).sheets


def _walk(
    xml: bytes,
    start: Callable[[str, dict[str, str]], None],
    end: Callable[[str, str], None] = lambda tag, text: None,
) -> None:
    """Tags lose their prefixes. `end` gets the text since the last tag."""
    pieces: list[str] = []

    def opened(tag: str, attributes: dict[str, str]) -> None:
        start(tag.rpartition(":")[2], attributes)

    def closed(tag: str) -> None:
        end(tag.rpartition(":")[2], "".join(pieces))
        pieces.clear()

    def refuse(*_: object) -> None:
        raise ValueError("a workbook declares no entities")

    parser = expat.ParserCreate()
    parser.StartElementHandler, parser.EndElementHandler = opened, closed
    parser.CharacterDataHandler, parser.StartDoctypeDeclHandler = pieces.append, refuse
    try:
        parser.Parse(xml, True)
    except expat.ExpatError as error:
        raise ValueError(str(error)) from None


class _Surveyor:
    def __init__(self) -> None:
        self.sheets: dict[str, Survey] = {}
        self.sheet = Survey()
        self.row = self.column = 0
        self._cells = self._characters = 0

    def begin(self, name: str) -> None:
        self.sheet = self.sheets[name] = Survey()
        self.row = self.column = 0

    def count(self, row: int, column: int, characters: int) -> None:
        sheet = self.sheet
        self._cells -= sheet.height * sheet.width
        sheet.height, sheet.width = max(sheet.height, row + 1), max(sheet.width, column + 1)
        self._cells += sheet.height * sheet.width
        self._characters += characters
        if self._cells > WORKBOOK_CELLS:
            raise TooLarge(f"spreads over more than {WORKBOOK_CELLS:,} cells")
        if self._characters > WORKBOOK_BYTES:
            raise TooLarge(f"unpacks to more than {WORKBOOK_BYTES:,} bytes")


class _Xlsx(_Surveyor):
    def __init__(self, parts: dict[str, bytes]) -> None:
        super().__init__()
        self._shared = [0]  # the length of each text that cells refer to by number
        self._type, self._value, self._is_formula = "", "", False
        if shared := parts.get("xl/sharedstrings.xml"):
            _walk(shared, lambda tag, attributes: None, self._measure)
        unread = dict(parts)  # so that no file has one large part surveyed many times
        links = _elements(parts["xl/_rels/workbook.xml.rels"], "Relationship")
        targets = {link["Id"]: link["Target"] for link in links}
        for sheet in _elements(parts["xl/workbook.xml"], "sheet"):
            target = next(targets[link] for key, link in sheet.items() if key.endswith(":id"))
            target = posixpath.normpath(posixpath.join("/xl", target.removeprefix("xl/")))
            self.begin(sheet["name"])
            _walk(unread.pop(target[1:].lower()), self._start, self._end)

    def _measure(self, tag: str, text: str) -> None:
        self._shared[-1] += len(text)
        if tag == "si":
            self._shared.append(0)

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        if tag == "c":
            self._type, self._value, self._is_formula = attributes.get("t", ""), "", False
            if "r" in attributes:
                self.row, self.column = _place(attributes["r"])
        elif tag == "row" and "r" in attributes:
            self.row = int(attributes["r"]) - 1
        elif tag == "mergeCell":
            first, _, last = attributes["ref"].partition(":")
            top = _place(first)
            self.sheet.merged.append((top, _place(last or first)[0] - top[0] + 1))

    def _end(self, tag: str, text: str) -> None:
        if tag in ("v", "t"):
            self._value += text.strip() if tag == "v" else text
        elif tag == "f":
            self._is_formula = True
        elif tag == "c":
            # A formula that gives text may well give an empty one.
            if self._type == "e" or (self._is_formula and not self._value and self._type != "str"):
                self.sheet.failed[self.row, self.column] = self._value
            if self._value or self._is_formula or self._type:
                is_shared = self._type == "s" and self._value
                size = self._shared[int(self._value)] if is_shared else len(self._value)
                self.count(self.row, self.column, size)
            self.column += 1
        elif tag == "row":
            self.row, self.column = self.row + 1, 0


def _elements(xml: bytes, wanted: str) -> list[dict[str, str]]:
    found: list[dict[str, str]] = []
    _walk(xml, lambda tag, attributes: found.append(attributes) if tag == wanted else None)
    return found


def _place(reference: str) -> Place:
    found = _REFERENCE.fullmatch(reference)
    if not found or not int(found[2]):
        raise ValueError(reference)
    return int(found[2]) - 1, column_number(found[1])


class _Ods(_Surveyor):
    _CELLS = ("table-cell", "covered-table-cell")

    def __init__(self, parts: dict[str, bytes]) -> None:
        super().__init__()
        self._rows = 1  # an element can stand for many equal rows, or cells
        self._cell: dict[str, str] = {}
        self._size = 0
        self._last_line: str | None = None
        _walk(parts["content.xml"], self._start, self._end)

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        if tag in self._CELLS:
            self._cell, self._size, self._last_line = attributes, 0, None
        elif tag == "table-row":
            self._rows = _times(attributes, "table:number-rows-repeated")
        elif tag == "s":
            self._size += _times(attributes, "text:c")
        elif tag == "table":
            self.begin(attributes.get("table:name", ""))

    def _end(self, tag: str, text: str) -> None:
        self._size += len(text.strip())
        if tag == "p":
            self._last_line = text
        elif tag in self._CELLS:
            self._end_cell(self._cell)
        elif tag == "table-row":
            self.row, self.column = self.row + self._rows, 0

    def _end_cell(self, cell: dict[str, str]) -> None:
        place, columns = (self.row, self.column), _times(cell, "table:number-columns-repeated")
        self.column += columns
        if (covered := _times(cell, "table:number-rows-spanned")) > 1:
            self.sheet.merged.append((place, covered))
        has_value = any(key.startswith("office:") for key in cell)
        if has_value or self._size or "table:formula" in cell:
            size = (self._size + sum(map(len, cell.values()))) * columns * self._rows
            self.count(self.row + self._rows - 1, self.column - 1, size)
        if cell.get("calcext:value-type") == "error":
            self.sheet.failed[place] = self._last_line or "an error"
        elif "table:formula" in cell and not has_value and self._last_line is None:
            self.sheet.failed[place] = ""


def _times(attributes: dict[str, str], key: str) -> int:
    return max(1, int(attributes.get(key, 1)))
