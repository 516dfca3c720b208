"""Surveys an .ods workbook."""

import re
from bisect import bisect_right
from itertools import product

from tablerules.source.sheets.workbooks.survey import Attributes, Surveyor

_CELLS = ("table-cell", "covered-table-cell")
_STRIKE = ("style:text-line-through-style", "style:text-line-through-type")
_SPREADSHEET_PROGRAM = re.compile(rb"generator>[^<]{0,80}(?:Office|Gnumeric|Calligra)")


class OdsSurveyor(Surveyor):
    def __init__(self, parts: dict[str, bytes]) -> None:
        super().__init__()
        self._rows, self._is_hidden = 1, False  # an element can stand for many rows, or cells
        self._style, self._row_style = "", ""
        self._strikes: dict[str, bool] = {}  # by the style's name
        self._column_styles: list[tuple[int, str]] = []  # each with the column that it ends before
        self._cell: Attributes = {}
        self._spaces = 0
        self._has_lines = False
        self._spans: list[bool | None] = []  # the open ones: whether each strikes out, if it says
        self._pieces: list[tuple[str, bool | None]] = []
        self.walk(parts.get("styles.xml", b"<none/>"))
        parts["content.xml"] = self.walk(parts["content.xml"])
        if not self.has_results and not _SPREADSHEET_PROGRAM.search(parts.get("meta.xml", b"")):
            self.distrust_zeros()

    def start(self, tag: str, attributes: Attributes) -> None:
        if tag in _CELLS:
            self._cell, self._pieces, self._spaces, self._has_lines = attributes, [], 0, False
        elif tag in ("p", "h", "span"):
            own = self._strikes.get(attributes.get("text:style-name", ""))
            self._spans.append(self._spans[-1] if own is None and self._spans else own)
            self._has_lines = True
        elif tag == "s":
            self._spaces += _times(attributes, "text:c")
            self.text(" ")
        elif tag == "table-row":
            self._rows = _times(attributes, "table:number-rows-repeated")
            self._is_hidden = attributes.get("table:visibility", "visible") != "visible"
            self._row_style = attributes.get("table:default-cell-style-name", "")
        elif tag == "table-column":
            end = self._column_styles[-1][0] if self._column_styles else 0
            end += _times(attributes, "table:number-columns-repeated")
            self._column_styles.append((end, attributes.get("table:default-cell-style-name", "")))
        elif tag == "table":
            self.begin(attributes.get("table:name", ""))
            self._column_styles = []
        elif tag == "style":
            self._style = attributes.get("style:name", "")
            if self._strikes.get(attributes.get("style:parent-style-name", "")):
                self._strikes[self._style] = True
        elif self._style and (lines := [attributes[key] for key in _STRIKE if key in attributes]):
            self._strikes[self._style] = "none" not in lines

    def text(self, text: str) -> None:
        if self._spans:
            self._pieces.append((text, self._spans[-1]))

    def end(self, tag: str) -> str | None:
        if tag in _CELLS:
            return self._end_cell(self._cell)
        if tag in ("p", "h", "span"):
            self._spans.pop()
        elif tag == "table-row":
            self.row, self.column = self.row + self._rows, 0
        elif tag == "style":
            self._style = ""
        return None

    def _end_cell(self, cell: Attributes) -> str | None:
        sheet, first = self.sheet, self.column
        self.column += (columns := _times(cell, "table:number-columns-repeated"))
        if (covered := _times(cell, "table:number-rows-spanned")) > 1:
            sheet.merged.append(((self.row, first), covered))
        text, is_formula = "".join(piece for piece, _ in self._pieces), "table:formula" in cell
        stored = [value for key, value in cell.items() if re.fullmatch("office:.*value", key)]
        if not (any(stored) or text.strip() or is_formula):
            return f'<table:table-cell table:number-columns-repeated="{columns}"/>'
        size = (len(text) + self._spaces + sum(map(len, cell.values()))) * columns * self._rows
        self.count(self.row + self._rows - 1, self.column - 1, size)
        is_zero = stored in ([], [""], ["0"], ["0.0"]) and text in ("", "0")
        self.has_results |= is_formula and not is_zero
        is_struck = self._strikes.get(cell.get("table:style-name") or self._usual_style(first))
        marks = [is_struck if own is None else own for piece, own in self._pieces if piece.strip()]
        for place in product(range(self.row, self.row + self._rows), range(first, self.column)):
            if cell.get("calcext:value-type") == "error":
                sheet.failed[place] = text or "an error"
            elif is_formula and not self._has_lines and stored in ([], ["0"], ["0.0"]):
                sheet.failed[place] = ""
            elif is_formula and is_zero:
                sheet.zeros.append(place)
            if text and "office:value" in cell:
                sheet.shown[place] = text
            if any(marks):
                sheet.struck[place] = all(marks)
            if self._is_hidden:
                sheet.hidden.add(place[0])
        return None

    def _usual_style(self, column: int) -> str:
        place = bisect_right(self._column_styles, column, key=lambda one: one[0])
        styles = self._column_styles[place : place + 1]
        return self._row_style or "".join(name for _, name in styles)


def _times(attributes: Attributes, key: str) -> int:
    return max(1, int(attributes.get(key, 1)))
