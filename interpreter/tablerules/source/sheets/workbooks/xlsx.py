"""Surveys an .xlsx workbook."""

import posixpath
import re
from dataclasses import dataclass

from tablerules.diagnostics.span import column_number
from tablerules.source.sheets.workbooks.number_formats import BUILT_IN
from tablerules.source.sheets.workbooks.survey import Attributes, Place, Surveyor, XmlWalker

_REFERENCE = re.compile(r"([A-Za-z]{1,3})([0-9]{1,9})")
_TRUE = ("1", "true")


@dataclass
class _CellText:
    """A cell's text, or one that cells share. Parts of it may have a font of their own."""

    size: int = 0
    is_blank: bool = True
    has_struck: bool = False
    has_plain: bool = False
    has_unstyled: bool = False


class _TextSurvey(XmlWalker):
    def __init__(self) -> None:
        self.all = [_CellText()]
        self._tag = ""
        self._is_struck: bool | None = None

    def start(self, tag: str, attributes: Attributes) -> None:
        self._tag = tag
        if tag in ("rPr", "strike"):
            self._is_struck = tag == "strike" and attributes.get("val", "1") in _TRUE

    def text(self, text: str) -> None:
        last = self.all[-1]
        last.size += len(text)
        if self._tag == "t" and text.strip():
            last.is_blank = False
            last.has_struck |= self._is_struck is True
            last.has_plain |= self._is_struck is False
            last.has_unstyled |= self._is_struck is None

    def end(self, tag: str) -> None:
        if tag == "r":
            self._is_struck = None
        elif tag == "si":
            self.all.append(_CellText())


class _Elements(XmlWalker):
    """Lists each element of a small part, with its parent, tag and attributes."""

    def __init__(self, xml: bytes) -> None:
        self.all: list[tuple[str, str, Attributes]] = []
        self._open = [""]
        self.walk(xml)

    def start(self, tag: str, attributes: Attributes) -> None:
        self.all.append((self._open[-1], tag, attributes))
        self._open.append(tag)

    def end(self, tag: str) -> None:
        self._open.pop()

    def named(self, wanted: str) -> list[Attributes]:
        return [attributes for _, tag, attributes in self.all if tag == wanted]


def _styles(xml: bytes) -> dict[str, tuple[str, bool]]:
    """Gives each style's number format and whether it strikes out, by the style's number."""
    codes = {str(number): code for number, code in BUILT_IN.items()}
    struck: set[str] = set()
    styles: dict[str, tuple[str, bool]] = {}
    fonts = 0
    for parent, tag, attributes in _Elements(xml).all:
        if parent == "numFmts":
            codes[attributes.get("numFmtId", "")] = attributes.get("formatCode", "")
        elif parent == "fonts":
            fonts += 1
        elif tag == "strike" and not styles and attributes.get("val", "1") in _TRUE:
            struck.add(str(fonts - 1))
        elif parent == "cellXfs":
            code = codes.get(attributes.get("numFmtId", ""), "")
            styles[str(len(styles))] = code, attributes.get("fontId") in struck
    return styles


class XlsxSurveyor(Surveyor):
    def __init__(self, parts: dict[str, bytes]) -> None:
        super().__init__()
        self._styles = _styles(parts.get("xl/styles.xml", b"<none/>"))
        self._shared, self._inline = _TextSurvey(), _TextSurvey()
        self._shared.walk(parts.get("xl/sharedstrings.xml", b"<none/>"))
        self._cell: Attributes = {}
        self._tag, self._value, self._is_formula = "", "", False
        unread = dict(parts)  # so that no file has one large part surveyed many times
        links = _Elements(parts["xl/_rels/workbook.xml.rels"]).named("Relationship")
        targets = {link["Id"]: link["Target"] for link in links}
        book = _Elements(parts["xl/workbook.xml"])
        for sheet in book.named("sheet"):
            target = next(targets[link] for key, link in sheet.items() if key.endswith(":id"))
            target = posixpath.normpath(posixpath.join("/xl", target.removeprefix("xl/")))
            self.begin(sheet["name"])
            parts[target[1:].lower()] = self.walk(unread.pop(target[1:].lower()))
        calculation = book.named("calcPr")
        is_stale = any(one.get("fullCalcOnLoad") in _TRUE for one in calculation)
        if is_stale or not (calculation or self.has_results):
            self.distrust_zeros()

    def start(self, tag: str, attributes: Attributes) -> None:
        self._tag = tag
        if tag == "c":
            self._cell, self._value, self._is_formula = attributes, "", False
            self._inline.all[0] = _CellText()
            if "r" in attributes:
                self.row, self.column = _place(attributes["r"])
        elif tag == "f":
            self._is_formula = True
        elif tag == "row":
            self.row = int(attributes.get("r", self.row + 1)) - 1
            if attributes.get("hidden") in _TRUE:
                self.sheet.hidden.add(self.row)
        elif tag == "mergeCell":
            first, _, last = attributes["ref"].partition(":")
            top = _place(first)
            self.sheet.merged.append((top, _place(last or first)[0] - top[0] + 1))
        else:
            self._inline.start(tag, attributes)

    def text(self, text: str) -> None:
        if self._tag == "v":
            self._value += text.strip()
        elif self._tag == "t":
            self._inline.text(text)

    def end(self, tag: str) -> str | None:
        if tag == "c":
            return self._end_cell()
        if tag == "row":
            self.row, self.column = self.row + 1, 0
        elif tag == "r":
            self._inline.end(tag)
        return None

    def _end_cell(self) -> str | None:
        sheet, place, value = self.sheet, (self.row, self.column), self._value
        kind = self._cell.get("t", "")
        self.column += 1
        text = self._shared.all[int(value)] if kind == "s" and value else self._inline.all[0]
        if text.is_blank and not self._is_formula and (kind == "s" or not value):
            return "<c/>" if kind else None
        self.count(*place, text.size + len(value))
        # A formula that gives text may well give an empty one.
        if kind == "e" or (self._is_formula and not value and text.is_blank and kind != "str"):
            sheet.failed[place] = value
        elif self._is_formula and value in ("", "0", "0.0") and text.is_blank:
            sheet.zeros.append(place)
        elif self._is_formula:
            self.has_results = True
        code, is_struck = self._styles.get(self._cell.get("s", "0"), ("", False))
        if code:
            sheet.formats[place] = code
        if text.has_struck or (is_struck and (text.has_unstyled or text.is_blank)):
            sheet.struck[place] = not text.has_plain and (is_struck or not text.has_unstyled)
        return None


def _place(reference: str) -> Place:
    found = _REFERENCE.fullmatch(reference)
    if not found or not int(found[2]):
        raise ValueError(reference)
    return int(found[2]) - 1, column_number(found[1])
