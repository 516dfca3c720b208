"""Turns the cells of a sheet's column into the values that its field declares."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from math import lcm

from tablerules.diagnostics.catalogue import BAD_CELL, BAD_VALUE, DOUBTFUL_SHEET
from tablerules.diagnostics.diagnostic import Diagnostic
from tablerules.diagnostics.span import SheetFile
from tablerules.diagnostics.wording import VERY_ALIKE, closest, counted, quoted
from tablerules.source.sheets import headings, numbers
from tablerules.source.sheets.cell_steps import steps_in
from tablerules.source.sheets.fields import SheetField
from tablerules.source.sheets.from_entry import entry_with
from tablerules.source.tree import Broken, Node, Scalar, standing_for

_DATE = re.compile(
    r"\d{1,4}([-/.])\d{1,2}\1\d{2,4}( \d\d?:\d\d(:\d\d)?)?|\d\d?(-|\. )[^\W\d]{3}|[^\W\d]{3}-\d\d"
)
_MONTH = "(?:Jan|Feb|Mar|Mrz|Apr|Ma[yi]|Jun|Jul|Aug|Sep|O[ck]t|Nov|De[cz])"
_DAY = re.compile(rf"\d\d?-{_MONTH}|\d\d\. {_MONTH}|{_MONTH}-\d\d")
_ERROR = re.compile(r"#(REF!|DIV/0!|VALUE!|NAME\?|N/A|NUM!|NULL!|ERROR!)|Err:5\d\d")
NUMBERS = ("number", "number or none")
_SPELLINGS_SHOWN = 4
_NUMBER_LIKE = re.compile(r"\W*(?:[A-Za-z]{1,3}\W*)?\d")  # a currency or an x may come first
_LONGEST_NUMBER = 40
# A complaint gives a message and a hint.
_Complaint = Callable[[SheetField, list[Scalar], Node], tuple[str, str]]


@dataclass(eq=False)
class NumberCell(Scalar):
    """A cell that a workbook stores as a number. Its text is what it shows, as `$1,200.50`."""

    stored: str = ""  # in plain digits, with a decimal point, and with % for hundredths
    seen: str = ""  # the same, rounded as the cell shows it


class DateCell(Scalar):
    """A cell that a workbook stores as a date or a time."""


class FailedCell(Scalar):
    """A workbook's formula that gave an error, which is the text, or has no value: then `=`."""


def column_values(
    field: SheetField, cells: list[Scalar], entry: Node, found: list[Diagnostic]
) -> list[Node]:
    """Reads a column of the sheet that `entry` names. A mistake in many cells is reported once."""
    says_dates = entry["dates"].truth or means_dates(field.name, cells)
    if field.holds_text and not all(_DATE.fullmatch(cell.text) for cell in cells if cell.text):
        # In a CSV, such a form among other texts is all that shows of the same mishap.
        cells = [DateCell(one.span, one.text) if _DAY.fullmatch(one.text) else one for one in cells]
    takes_struck = entry["struck_rows"].truth
    meanings = field.reads
    values: list[Node] = []
    complaints: dict[_Complaint, list[Scalar]] = {}
    for cell in cells:
        stored = cell.stored if isinstance(cell, NumberCell) else cell.text
        meant = meanings.get(cell.text.casefold(), meanings.get(stored))
        if meant is not None:
            cell = standing_for(cell.span, meant.word())
        elif field.type in NUMBERS:
            cell = _number(field, cell, entry["thousands"].word())
        elif stored != cell.text and not _takes_as_shown(field, cell.text):
            cell = standing_for(cell.span, stored)
        is_text = meant is not None or (says_dates and isinstance(cell, DateCell))
        complaint = None if is_text and field.holds_text else _complaint(field, cell)
        file = cell.span.file
        if isinstance(file, SheetFile) and cell.span.start in file.struck and not takes_struck:
            complaint = _struck_out
        if complaint:
            complaints.setdefault(complaint, []).append(cell)
        values.append(Broken(cell.span) if complaint else _value(field, cell, found))
    found += (_explained(field, complaint, among, entry) for complaint, among in complaints.items())
    return values


def means_dates(heading: str, cells: list[Scalar]) -> bool:
    # A spreadsheet that turns 1/2 into a date gives it the year in which it was typed.
    years = {cell.text[:4] for cell in cells if isinstance(cell, DateCell) and "-" in cell.text}
    return headings.is_a(headings.DATE, heading) or len(years) > 2


def _takes_as_shown(field: SheetField, text: str) -> bool:
    is_words = not field.type or (field.holds_text and "formula" not in field.type)
    return is_words or text.casefold() in map(str.casefold, field.words)


def is_spoilt(cell: Scalar) -> bool:
    """Says whether the spreadsheet has put something else in the place of what was typed."""
    return isinstance(cell, DateCell | FailedCell) or bool(_ERROR.fullmatch(cell.text))


def number_text(cell: Scalar, thousands: str) -> str:
    if isinstance(cell, NumberCell):
        return numbers.exact(cell.seen)
    return numbers.ungrouped(numbers.in_plain_digits(cell.text), thousands)


def number_in(cell: Scalar) -> Fraction | int | None:
    """Reads a number roughly, for telling what sort of row or column the cell stands in."""
    if len(cell.text) > _LONGEST_NUMBER:
        return None
    if cell.text.isdecimal():
        return int(cell.text)
    if not isinstance(cell, NumberCell) and not _NUMBER_LIKE.match(cell.text):
        return None
    return numbers.decimal(numbers.bare_quantity(number_text(cell, ",")))


def _number(field: SheetField, cell: Scalar, thousands: str) -> Scalar:
    text = number_text(cell, thousands)
    # A field whose scale asks for more decimals than the cell shows gets them.
    if isinstance(cell, NumberCell) and (stored := numbers.decimal(cell.stored)) is not None:
        is_whole = (stored * numbers.scale_of(field.declaration)).denominator == 1
        text = numbers.exact(cell.stored) if is_whole else text
    text = numbers.bare_quantity(text) if field.name == "copies" else text
    return cell if text == cell.text else standing_for(cell.span, text)


def _complaint(field: SheetField, cell: Scalar) -> _Complaint | None:
    text, is_number = cell.text, field.type in NUMBERS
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
        means_none = text.casefold() == "none" or closest(text, ["none"], VERY_ALIKE)
        return None if means_none and field.type != "number" else _no_number
    is_whole = (value * scale).denominator == 1 and (scale > 1 or "%" not in text)
    return None if is_whole else _decimals if field.declaration else _no_number


def _explained(
    field: SheetField, complaint: _Complaint, cells: list[Scalar], entry: Node
) -> Diagnostic:
    message, hint = complaint(field, cells, entry)
    is_of_the_sheet = complaint in (_no_stored_value, _formula_error, _date, _thousands, _decimals)
    problem = BAD_CELL if is_of_the_sheet else BAD_VALUE
    if complaint is _struck_out:
        problem = DOUBTFUL_SHEET
    elif field.holds_text and not isinstance(cells[0], FailedCell):
        problem, text = DOUBTFUL_SHEET, quoted(cells[0].text)
        keep = f"give the field reads: {{{text}: {text}}}"
        keep = f"write {entry_with(entry, 'dates: true')}" if complaint is _date else keep
        hint += f"; if it is meant, {keep}"
    more = f"the same holds for {counted(len(cells) - 1, 'more cell')} of this column"
    return problem.at(cells[0].span, message, hint, more if cells[1:] else None)


def _no_stored_value(field: SheetField, cells: list[Scalar], entry: Node) -> tuple[str, str]:
    hint = "open the workbook in a spreadsheet program, have it recalculate, and save it"
    return "this cell holds a formula with no stored value", hint


def _struck_out(field: SheetField, cells: list[Scalar], entry: Node) -> tuple[str, str]:
    keep = f"to read all that is struck out, write {entry_with(entry, 'struck_rows: true')}"
    return "this cell holds something that is struck out", f"delete that; or {keep}"


def _formula_error(field: SheetField, cells: list[Scalar], entry: Node) -> tuple[str, str]:
    return f"the formula in this cell gave {cells[0].text}", "mend the formula in the sheet"


def _date(field: SheetField, cells: list[Scalar], entry: Node) -> tuple[str, str]:
    message = f'the spreadsheet has turned this cell into a date or a time, "{cells[0].text}"'
    return message, "it does that to 1/2, 3-4 or 1.5: format the column as text, and type it again"


def _no_number(field: SheetField, cells: list[Scalar], entry: Node) -> tuple[str, str]:
    spellings = list(dict.fromkeys(cell.text for cell in cells))[:_SPELLINGS_SHOWN]
    reads = "reads: {" + ", ".join(f"{quoted(text)}: 0" for text in spellings) + "}"
    hint = f'say what it stands for, by giving "{field.name}" {reads}; or make the field text'
    if not field.declaration:
        hint = f"declare a field for this column with {reads}, and name that field in `copies`"
    return f'expected a whole number, but found "{cells[0].text}"', hint


def _thousands(field: SheetField, cells: list[Scalar], entry: Node) -> tuple[str, str]:
    text = cells[0].text
    setting = f'thousands: "{numbers.thousands_mark(text)}"'
    hint = f"if it is, write {entry_with(entry, setting)}"
    if numbers.decimal(text) is not None:
        hint += f'; if it is a decimal, give "{field.name}" scale: 1000'
    return f'"{text}" has a mark between its digits, which may be for thousands', hint


def _decimals(field: SheetField, cells: list[Scalar], entry: Node) -> tuple[str, str]:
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


def _value(field: SheetField, cell: Scalar, found: list[Diagnostic]) -> Node:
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
