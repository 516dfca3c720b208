"""Turns the cells of a sheet's column into the values that its field declares."""

import json
import re
from collections.abc import Callable
from math import lcm

from tablerules.diagnostics.catalogue import file_problems
from tablerules.diagnostics.catalogue.play_problems import BAD_VALUE
from tablerules.diagnostics.diagnostic import Diagnostic
from tablerules.diagnostics.wording import closest, counted
from tablerules.source.edits import standing_for
from tablerules.source.sheets import numbers
from tablerules.source.sheets.cell_steps import steps_in
from tablerules.source.sheets.fields import Field
from tablerules.source.tree import Broken, Node, Scalar

_DATE = re.compile(
    r"\d{1,4}([-/.])\d{1,2}\1\d{2,4}( \d\d?:\d\d(:\d\d)?)?|\d\d?(-|\. )[^\W\d]{3}|[^\W\d]{3}-\d\d"
)
_ERROR = re.compile(r"#(REF!|DIV/0!|VALUE!|NAME\?|N/A|NUM!|NULL!|ERROR!)|Err:5\d\d")
_TIMES = re.compile(r"[x×]\s?(\d+)|(\d+)\s?[x×]", re.IGNORECASE)
_NUMBERS = ("number", "number or none")
_SPELLINGS_SHOWN = 4
_Trouble = Callable[[Field, list[Scalar]], tuple[str, str]]  # gives a message and a hint


class NumberCell(Scalar):
    """A workbook stored it as a number, so its point is a decimal one."""


class DateCell(Scalar):
    """A workbook stored it as a date or a time."""


class FailedCell(Scalar):
    """A workbook's formula that gave an error, which is the text, or has no value: then `=`."""


def bare_quantity(text: str) -> str:
    """`3` for `3x`."""
    found = _TIMES.fullmatch(text)
    return found[1] or found[2] if found else text


def column_values(
    field: Field, cells: list[Scalar], thousands: str, found: list[Diagnostic]
) -> list[Node]:
    """A mistake that many cells share is reported once."""
    meanings = {key.text.casefold(): value for key, value in field.declaration["reads"].pairs()}
    values: list[Node] = []
    troubles: dict[_Trouble, list[Scalar]] = {}
    for cell in cells:
        if (meant := meanings.get(cell.text.casefold())) is not None:
            cell = standing_for(cell.span, meant.word())
        elif field.type in _NUMBERS:
            cell = _number(field, cell, thousands)
        trouble = _trouble(field, cell)
        if trouble:
            troubles.setdefault(trouble, []).append(cell)
        is_lost = trouble and (not field.holds_text or isinstance(cell, FailedCell))
        values.append(Broken(cell.span) if is_lost else _value(field, cell, found))
    found += (_explained(field, trouble, among) for trouble, among in troubles.items())
    return values


def is_mishap(cell: Scalar) -> bool:
    """Whether the spreadsheet has put something else in the place of what was typed."""
    return isinstance(cell, DateCell | FailedCell) or bool(_ERROR.fullmatch(cell.text))


def number_text(cell: Scalar, thousands: str) -> str:
    if isinstance(cell, NumberCell):
        return numbers.exact(cell.text)
    return numbers.ungrouped(numbers.in_plain_digits(cell.text), thousands)


def _number(field: Field, cell: Scalar, thousands: str) -> Scalar:
    text = number_text(cell, thousands)
    text = bare_quantity(text) if field.name == "copies" else text
    return cell if text == cell.text else standing_for(cell.span, text)


def _trouble(field: Field, cell: Scalar) -> _Trouble | None:
    text, is_number = cell.text, field.type in _NUMBERS
    if isinstance(cell, FailedCell):
        return _no_stored_value if text == "=" else _formula_error
    if _ERROR.fullmatch(text) and (is_number or field.holds_text):
        return _formula_error
    if isinstance(cell, DateCell) or (is_number and _DATE.fullmatch(text)):
        return _date
    if not is_number or not text or text.isdigit():
        return None
    scale = numbers.scale_of(field.declaration)
    if numbers.is_ambiguous(text, scale):
        return _thousands
    if (value := numbers.decimal(text)) is None:
        means_none = field.type != "number" and (
            text.casefold() == "none" or closest(text, ["none"], 0.74)
        )
        return None if means_none else _no_number
    is_whole = (value * scale).denominator == 1 and (scale > 1 or "%" not in text)
    return None if is_whole else _decimals if field.declaration else _no_number


def _explained(field: Field, trouble: _Trouble, cells: list[Scalar]) -> Diagnostic:
    message, hint = trouble(field, cells)
    is_of_the_sheet = trouble in (_no_stored_value, _formula_error, _date, _thousands, _decimals)
    problem = file_problems.BAD_CELL if is_of_the_sheet else BAD_VALUE
    if field.holds_text and not isinstance(cells[0], FailedCell):
        problem, text = file_problems.DOUBTFUL_SHEET, _quoted(cells[0].text)
        hint += f"; or keep it, with reads: {{{text}: {text}}} on the field"
    more = f"the same holds for {counted(len(cells) - 1, 'more cell')} of this column"
    return problem.at(cells[0].span, message, hint, more if cells[1:] else None)


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def _no_stored_value(field: Field, cells: list[Scalar]) -> tuple[str, str]:
    hint = "open the workbook in a spreadsheet program and save it, which works the values out"
    return "this cell holds a formula with no stored value", hint


def _formula_error(field: Field, cells: list[Scalar]) -> tuple[str, str]:
    return f"the formula in this cell gave {cells[0].text}", "mend the formula in the sheet"


def _date(field: Field, cells: list[Scalar]) -> tuple[str, str]:
    message = f'the spreadsheet has turned this cell into a date or a time, "{cells[0].text}"'
    return message, "it does that to 1/2, 3-4 or 1.5: format the column as text, and type it again"


def _no_number(field: Field, cells: list[Scalar]) -> tuple[str, str]:
    spellings = list(dict.fromkeys(cell.text for cell in cells))[:_SPELLINGS_SHOWN]
    reads = "reads: {" + ", ".join(f"{_quoted(text)}: 0" for text in spellings) + "}"
    hint = f'say what it stands for, by giving "{field.name}" {reads}; or make the field text'
    if not field.declaration:
        hint = f"declare a field for this column with {reads}, and name that field in `copies`"
    return f'expected a whole number, but found "{cells[0].text}"', hint


def _thousands(field: Field, cells: list[Scalar]) -> tuple[str, str]:
    text = cells[0].text
    hint = f'if it is, write from: {{file: ..., thousands: "{numbers.thousands_mark(text)}"}}'
    if numbers.decimal(text) is not None:
        hint += f'; if it is a decimal, give "{field.name}" scale: 1000'
    return f'"{text}" has a mark between its digits, which may be for thousands', hint


def _decimals(field: Field, cells: list[Scalar]) -> tuple[str, str]:
    name, text = field.map_name or field.name, cells[0].text
    values = [numbers.decimal(cell.text) or 0 for cell in cells]
    least = 100 if any("%" in cell.text for cell in cells) else 10
    scale = max(least, numbers.scale_for(values))
    # The cells that the present scale makes whole must stay so.
    scale = lcm(scale, numbers.scale_of(field.declaration))
    is_short = isinstance(field.declaration, Scalar) and not field.map_name
    mend = f"write {name}: {{type: {field.type}, scale: {scale}}}"
    mend = mend if is_short else f'give "{name}" scale: {scale}'
    return (
        f'"{name}" holds decimals, such as {text}, but the rules know only whole numbers',
        f"{mend} to keep them exact: the rules then read {text} as {values[0] * scale}",
    )


def _value(field: Field, cell: Scalar, found: list[Diagnostic]) -> Node:
    if field.type == "steps":
        return steps_in(cell, found)
    if field.type.startswith("boolean") and cell.text in ("0", "1"):
        return standing_for(cell.span, "true" if cell.text == "1" else "false")
    if field.type.startswith("list of") and field.words:
        # People part the items of a list with commas, which is safe where no value has one.
        marks = [mark for mark in ",;\n" if not any(mark in word for word in field.words)]
        parted = cell.text.translate(dict.fromkeys(map(ord, marks), "|"))
        return Scalar(cell.span, parted, cell.offsets)
    return cell
