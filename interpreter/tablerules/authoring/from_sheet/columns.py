"""Works out what each column of a card list holds, and what to call it."""

import re
import unicodedata
from collections.abc import Collection
from dataclasses import dataclass, field

from tablerules.authoring.from_sheet.sheet_layout import SheetLayout
from tablerules.diagnostics.limits import INTEGER
from tablerules.diagnostics.span import column_letters
from tablerules.diagnostics.wording import VERY_ALIKE, closest
from tablerules.model.vocabulary import normal
from tablerules.source.sheets import headings, numbers
from tablerules.source.sheets.card_rows import FILE_NAME
from tablerules.source.sheets.cells import DateCell, NumberCell, is_spoilt, number_in, number_text
from tablerules.source.sheets.fields import letters, words_in
from tablerules.source.sheets.rows import cell_at
from tablerules.source.tree import Scalar, boolean

NOTHING = re.compile(r"[-–—/]+|n/?a|none|null", re.IGNORECASE)  # what stands for an empty cell
_TICKS = {"x": True, "✓": True, "✔": True, "y": True, "n": False, "wahr": True, "falsch": False}
_ENUM_VALUES, _ENUM_WORD = 12, 24
_LARGEST = INTEGER // 10**6  # so that a score cannot overflow
_LONGEST_NAME = 30


@dataclass(eq=False)
class SheetColumn:
    place: int
    heading: str  # empty where there is none
    cells: list[Scalar]
    likeness: int  # to a quantity
    name: str = ""
    declaration: dict[str, object] = field(default_factory=dict)
    values: list[str] = field(default_factory=list)  # if it is an enum

    @property
    def texts(self) -> list[str]:
        return [cell.text for cell in self.cells if cell.text]

    @property
    def filled(self) -> list[Scalar]:
        return [cell for cell in self.cells if cell.text and not NOTHING.fullmatch(cell.text)]

    @property
    def holds_dates(self) -> bool:
        return all(isinstance(cell, DateCell) for cell in self.cells if cell.text)

    @property
    def title(self) -> str:
        return f'"{self.heading}"' if self.heading else f"column {column_letters(self.place)}"

    @property
    def type(self) -> str:
        return str(self.declaration.get("type"))


def columns_of(layout: SheetLayout) -> list[SheetColumn]:
    width = len(layout.header) if layout.header else max(map(len, layout.rows))
    columns = []
    for place in range(width):
        cells = [cell_at(row, place) for row in layout.rows]
        heading = layout.header[place] if layout.header else None
        likeness = headings.likeness_under(heading, cells) if heading else 0
        title = " ".join(heading.text.split()) if heading else ""
        columns.append(SheetColumn(place, title, cells, likeness))
    return columns


def is_unwanted(column: SheetColumn) -> bool:
    """Says whether it holds pictures or notes, which play no part in the rules."""
    texts = column.texts
    if 2 * sum(bool(FILE_NAME.fullmatch(text)) for text in texts) >= len(texts):
        return True
    # "Art" is also the German for a card's type.
    is_group = column.heading == "Art" and len(set(texts)) < len(texts) / 2
    is_note = headings.is_a(headings.UNWANTED, column.heading) and not is_group
    return is_note or column.heading.startswith("#")


def thousands_mark(columns: list[SheetColumn]) -> str | None:
    # `1,200` is over a thousand unless the sheet shows that mark to be a decimal one.
    cells = [cell for column in columns for cell in column.cells if type(cell) is not NumberCell]
    for mark in dict.fromkeys(filter(None, (numbers.thousands_mark(one.text) for one in cells))):
        others = (one.text for one in cells if numbers.thousands_mark(one.text) != mark)
        if not any(mark in text and numbers.decimal(text) is not None for text in others):
            return mark
    return None


def declare(column: SheetColumn, thousands: str | None, *, may_be_enum: bool) -> None:
    texts = column.texts
    blanks = list(dict.fromkeys(text for text in texts if NOTHING.fullmatch(text)))
    has_gaps = len(texts) < len(column.cells)
    words = [cell.text for cell in column.filled]
    if number := _as_number(column.filled, thousands):
        column.declaration = number
        if has_gaps:
            column.declaration["default"] = 0
        if blanks:
            column.declaration["reads"] = dict.fromkeys(blanks, 0)
    elif words and all(boolean(word) is not None or word.casefold() in _TICKS for word in words):
        ticks = {word: _TICKS[word.casefold()] for word in words if boolean(word) is None}
        column.declaration = {"type": "boolean"} | ({"default": False} if has_gaps else {})
        if reads := ticks | dict.fromkeys(blanks, False):
            column.declaration["reads"] = reads
    elif may_be_enum and (values := _as_enum(column, texts)):
        column.values = values
        column.declaration = {"type": "{} or none" if has_gaps else "{}"}
        known = set(map(normal, values))
        if slips := {text: _tidy(text) for text in texts if normal(text) not in known}:
            column.declaration["reads"] = slips
    else:
        column.declaration = {"type": "text"}


def _as_number(cells: list[Scalar], thousands: str | None) -> dict[str, object] | None:
    # Dates and failed formulas do not count against it, so that they are reported as such.
    texts = [number_text(cell, thousands or "") for cell in cells if not is_spoilt(cell)]
    values = [value for text in texts if (value := numbers.decimal(text)) is not None]
    if not values or len(values) < len(texts):
        return None
    scale = max(numbers.scale_for(values), 100 if any("%" in text for text in texts) else 1)
    if any(numbers.thousands_mark(text) or re.search(r"[.,]0{3}", text) for text in texts):
        scale = max(scale, 1000)
    if max(map(abs, values)) * scale > _LARGEST:
        return None
    return {"type": "number"} | ({"scale": scale} if scale > 1 else {})


def odd_one_out(column: SheetColumn) -> Scalar | None:
    """The first cell that keeps a column with digits in it from being one of numbers."""
    cells = column.filled
    numeric = sum(len(cell.text) < 8 and bool(re.search(r"\d", cell.text)) for cell in cells)
    odd = (cell for cell in cells if number_in(cell) is None)
    return next(odd, None) if column.type != "number" and 2 * numeric >= len(cells) else None


def _tidy(text: str) -> str:
    return unicodedata.normalize("NFKC", text).rstrip(".,;")


def _as_enum(column: SheetColumn, texts: list[str]) -> list[str]:
    spellings: dict[str, str] = {}
    for text in texts:
        spellings.setdefault(normal(text), text)
    # "red." is a slip where "red" is there too.
    for key, text in list(spellings.items()):
        if normal(_tidy(text)) != key and normal(_tidy(text)) in spellings:
            del spellings[key]
    values = list(spellings.values())
    is_group = headings.is_a(headings.GROUP, column.heading)
    repeats = is_group or len(values) <= len(texts) * 2 / 3
    are_words = all(
        len(value) <= _ENUM_WORD and re.fullmatch(r"[\w'&/+ -]+", value) for value in values
    )
    return values if repeats and are_words and len(values) <= _ENUM_VALUES else []


def field_name(column: SheetColumn, taken: Collection[str], globals_: Collection[str]) -> str:
    """Makes up a name unlike the ruleset's others, since a field much like one is warned about."""
    stem = column.name or "_".join(words_in(column.heading))[:_LONGEST_NAME].strip("_")
    if not stem.isidentifier():
        is_usable = stem and f"column_{stem}".isidentifier()
        stem = f"column_{stem if is_usable else column_letters(column.place).lower()}"
    used = {letters(name) for name in taken}
    tries = [stem, f"{stem}_value", *(f"{stem}_value_{n}" for n in range(2, len(used) + 3))]
    free = [name for name in tries if letters(name) not in used]
    return next((name for name in free if not closest(name, globals_, VERY_ALIKE)), free[0])
