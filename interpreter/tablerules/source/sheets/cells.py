"""Turns the cells of a sheet's column into the values that its field declares."""

import re

from tablerules.diagnostics.catalogue import file_problems
from tablerules.diagnostics.diagnostic import Diagnostic
from tablerules.diagnostics.wording import counted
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
    troubles: dict[str, list[Scalar]] = {}
    for cell in cells:
        if (meant := meanings.get(cell.text.casefold())) is not None:
            cell = standing_for(cell.span, meant.word())
        elif field.type in _NUMBERS:
            cell = _number(field, cell, thousands)
        trouble = _trouble(field, cell)
        if trouble:
            troubles.setdefault(trouble, []).append(cell)
        is_lost = trouble and (field.type != "text" or isinstance(cell, FailedCell))
        values.append(Broken(cell.span) if is_lost else _value(field, cell, found))
    found += (_explained(field, trouble, among) for trouble, among in troubles.items())
    return values


def _number(field: Field, cell: Scalar, thousands: str) -> Scalar:
    text = cell.text
    if field.name == "copies":
        text = bare_quantity(text)
    if isinstance(cell, NumberCell):
        text += "0" * bool(numbers.thousands_mark(text))  # 1.125 is never 1125 here
    elif thousands:
        text = numbers.ungrouped(text, thousands)
    return cell if text == cell.text else standing_for(cell.span, text)


def _trouble(field: Field, cell: Scalar) -> str | None:
    is_number = field.type in _NUMBERS
    if isinstance(cell, FailedCell) and cell.text == "=":
        return "no value"
    if isinstance(cell, FailedCell) or (_ERROR.fullmatch(cell.text) and not field.words):
        return "error"
    if isinstance(cell, DateCell) or (is_number and _DATE.fullmatch(cell.text)):
        return "date"
    if not is_number or cell.text.isdigit():
        return None
    scale = numbers.scale_of(field.declaration)
    if numbers.is_ambiguous(cell.text, scale):
        return "thousands"
    value = numbers.decimal(cell.text)
    is_whole = value is None or ((value * scale).denominator == 1 and scale > 1)
    is_plain = value is not None and value.denominator == 1 and "%" not in cell.text
    return None if is_whole or is_plain or field.name == "copies" else "decimal"


def _explained(field: Field, trouble: str, cells: list[Scalar]) -> Diagnostic:
    first, name = cells[0], field.name
    problem, text = file_problems.BAD_CELL, first.text
    if trouble == "no value":
        message = "this cell holds a formula with no stored value"
        hint = "open the workbook in a spreadsheet program and save it, which works the values out"
    elif trouble == "error":
        message, hint = f"the formula in this cell gave {text}", "mend the formula in the sheet"
    elif trouble == "date":
        message = f'the spreadsheet has turned this cell into a date or a time, "{text}"'
        hint = "it does that to 1/2, 3-4 or 1.5: format the column as text, and type it again"
    elif trouble == "thousands":
        mark = numbers.thousands_mark(text)
        message = f'"{text}" has a mark between its digits, which may be for thousands'
        hint = f'if it is, write from: {{file: ..., thousands: "{mark}"}}'
        if numbers.decimal(text) is not None:
            hint += f'; if it is a decimal, give "{name}" scale: 1000'
    else:
        scale = max(10, numbers.scale_for(numbers.decimal(one.text) or 0 for one in cells))
        scale = max(scale, 100) if "%" in text else scale
        message = f'"{name}" holds decimals, such as {text}, but the rules know only whole numbers'
        hint = (
            f"write {name}: {{type: {field.type}, scale: {scale}}} to keep them exact: "
            f"the rules then read {text} as {(numbers.decimal(text) or 0) * scale}"
        )
    if field.type == "text" and not isinstance(first, FailedCell):
        problem = file_problems.DOUBTFUL_SHEET
        hint += f'; or keep it, with reads: {{"{text}": "{text}"}} on the field'
    more = f"the same holds for {counted(len(cells) - 1, 'more cell')} of this column"
    return problem.at(first.span, message, hint, more if cells[1:] else None)


def _value(field: Field, cell: Scalar, found: list[Diagnostic]) -> Node:
    if field.type == "steps":
        return steps_in(cell, found)
    if field.type.startswith("list of") and field.words:
        # People part the items of a list with commas, which is safe where no value has one.
        marks = [mark for mark in ",;\n" if not any(mark in word for word in field.words)]
        parted = cell.text.translate(dict.fromkeys(map(ord, marks), "|"))
        return Scalar(cell.span, parted, cell.offsets)
    return cell
