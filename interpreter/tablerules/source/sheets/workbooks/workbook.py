"""Reads the sheets of an .xlsx or .ods file as located cells."""

import datetime
import io
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from decimal import Decimal
from functools import partial
from itertools import product

from python_calamine import CalamineWorkbook, SheetVisibleEnum

from tablerules.diagnostics.catalogue import BAD_WORKBOOK, INPUT_TOO_LARGE
from tablerules.diagnostics.limits import WORKBOOK_BYTES
from tablerules.diagnostics.span import SheetFile, Span
from tablerules.source.encodings import normalised
from tablerules.source.sheets.cells import DateCell, FailedCell, NumberCell
from tablerules.source.sheets.workbooks.number_formats import formatted, rounded
from tablerules.source.sheets.workbooks.ods import OdsSurveyor
from tablerules.source.sheets.workbooks.survey import Place, Survey, TooLarge
from tablerules.source.sheets.workbooks.xlsx import XlsxSurveyor
from tablerules.source.tree import Scalar

_BETWEEN = " | "
_ROOTS = {"content.xml", "xl/workbook.xml"}
_ESCAPED_RETURN = re.compile("_x000[dD]_")
_Value = tuple[Callable[[Span, str], Scalar], str]
_DIGITS = 15  # so many does a spreadsheet show, which hides the error in a sum such as 0.1 + 0.2


class Workbook:
    """An .xlsx or .ods file. Mistakes of the whole file are reported at `named_at`."""

    def __init__(self, name: str, data: bytes, named_at: Span) -> None:
        self._name, self._named_at = name, named_at
        self._read: dict[str, tuple[SheetFile, list[list[Scalar]]]] = {}
        with self._refusing():
            parts = _unpacked(data)
            known = {path.lower(): xml for path, xml in parts.items()}
            self._surveys = (OdsSurveyor if "content.xml" in known else XlsxSurveyor)(known).sheets
            packed = _packed({path: known[path.lower()] for path in parts})
            self._book = CalamineWorkbook.from_filelike(packed)
        sheets = self._book.sheets_metadata
        self.names = [sheet.name for sheet in sheets]
        self.shown = [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible]

    def sheet(self, name: str) -> tuple[SheetFile, list[list[Scalar]]]:
        """The sheet as a text with a line for each row, and the rows that hold anything."""
        if name not in self._read:
            with self._refusing():
                found = self._surveys[name]
                values = _values(self._stored(name) if found.width else [], found)
                self._read[name] = _located(self._name, name, values, found)
        return self._read[name]

    def _stored(self, name: str) -> Sequence[Sequence[object]]:
        # The survey has the merged cells, as the library gives none for .ods.
        sheet = self._book.get_sheet_by_name(name, load_merged_cells=False)
        return sheet.to_python(skip_empty_area=False)

    @contextmanager
    def _refusing(self) -> Iterator[None]:
        try:
            yield
        except TooLarge as size:
            hint = "copy the cells that you need into a new workbook, or save them as CSV"
            raise INPUT_TOO_LARGE.error(self._named_at, f'"{self._name}" {size}', hint) from None
        except (KeyboardInterrupt, SystemExit):
            raise
        except BaseException:  # A panic in the library is no Exception.
            message = f'"{self._name}" is no spreadsheet, or is damaged or locked by a password'
            hint = "save it again as .xlsx, .ods or CSV, without a password"
            raise BAD_WORKBOOK.error(self._named_at, message, hint) from None


def _unpacked(data: bytes) -> dict[str, bytes]:
    """Unpacks all but the pictures, and no more of a part than the archive says that it holds."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(part.file_size for part in archive.infolist()) > WORKBOOK_BYTES:
            raise TooLarge(f"unpacks to more than {WORKBOOK_BYTES:,} bytes")
        parts = {}
        for part in archive.infolist():
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise zlib.error
            if part.filename.lower().endswith((".xml", ".rels", "mimetype")):
                with archive.open(part) as stream:
                    parts[part.filename.replace("\\", "/")] = stream.read(part.file_size)
    paths = {path.lower() for path in parts}
    if len(paths) < len(parts) or len(paths & _ROOTS) != 1:
        raise zipfile.BadZipFile
    return parts


def _packed(parts: dict[str, bytes]) -> io.BytesIO:
    """The library gets only what was surveyed, and no count by which it would reserve memory."""
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        for path, xml in parts.items():
            archive.writestr(path, re.sub(rb"""\suniqueCount\s*=\s*["']\d*["']""", b"", xml))
    stream.seek(0)
    return stream


def _values(stored: Sequence[Sequence[object]], found: Survey) -> list[list[_Value]]:
    empty: _Value = (Scalar, "")
    rows = [
        [empty if value == "" else _value(value, (y, x), found) for x, value in enumerate(row)]
        for y, row in enumerate(stored)
    ]
    rows += ([] for _ in range(found.height - len(rows)))
    for row in rows:
        row += [empty] * (found.width - len(row))
    for (row_number, column), error in found.failed.items():
        rows[row_number][column] = (FailedCell, error or "=")
    # A cell that is merged downwards is seen in each of its rows.
    filled_to: dict[int, int] = {}
    for (top, column), height in sorted(found.merged):
        if filled_to.get(column, 0) <= top < len(rows) and column < found.width:
            filled_to[column] = top + height
            for row in rows[top + 1 : top + height]:
                row[column] = rows[top][column]
    return rows


def _value(value: object, place: Place, found: Survey) -> _Value:
    if isinstance(value, bool):
        return Scalar, str(value).lower()
    if isinstance(value, int | float):
        number = Decimal(f"{value + 0:.{_DIGITS}g}")
        code = number.is_finite() and found.formats.get(place)
        return _number(number, formatted(number, code) if code else found.shown.get(place, ""))
    if isinstance(value, datetime.date | datetime.time | datetime.timedelta):
        return DateCell, str(value)
    return Scalar, normalised(_ESCAPED_RETURN.sub("", str(value))).strip()


def _number(number: Decimal, shown: str) -> _Value:
    """The digits that it shows tell how it was rounded, whatever marks stand between them."""
    bare = format(number, "f")
    shown = normalised(shown).strip() or bare
    if shown == bare:
        return partial(NumberCell, stored=bare, seen=bare), bare
    # A format may also put a mere % behind a number, without making hundredths of it.
    forms = [(number.scaleb(2), "%"), (number, "%")] if "%" in shown else [(number, "")]
    digits = re.sub(r"\D", "", shown).lstrip("0")
    for (value, unit), places in product(forms, range(_DIGITS)):
        seen = format(rounded(value, places), "f")
        if re.sub(r"\D", "", seen).lstrip("0") == digits:
            return partial(NumberCell, stored=f"{value:f}{unit}", seen=seen + unit), shown
    return partial(NumberCell, stored=bare, seen=bare), shown


def _located(
    name: str, sheet: str, values: list[list[_Value]], found: Survey
) -> tuple[SheetFile, list[list[Scalar]]]:
    for row in values:
        while row and not row[-1][1]:
            row.pop()
    if sum(len(text) for row in values for _, text in row) > WORKBOOK_BYTES:
        raise TooLarge(f"unpacks to more than {WORKBOOK_BYTES:,} bytes")
    lines = (_BETWEEN.join(text for _, text in row).replace("\n", "¶") for row in values)
    file = SheetFile(name, "\n".join(lines), sheet)
    rows = []
    file.hidden_lines = {number + 1 for number in found.hidden}
    for number, (start, row) in enumerate(zip(file.line_starts, values, strict=False)):
        cells = []
        for column, (kind, text) in enumerate(row):
            if text and (number, column) in found.struck:
                file.struck[start] = found.struck[number, column]
            cells.append(kind(Span(file, start, start + len(text)), text))
            file.cell_starts.append(start)
            start += len(text) + len(_BETWEEN)
        if cells:
            rows.append(cells)
    return file, rows
