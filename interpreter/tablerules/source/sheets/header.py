"""Finds a sheet's header, and the field that each column fills."""

import re
from typing import NamedTuple

from tablerules.diagnostics.catalogue import ASSUMED, CARD_LIST_HEADER, DOUBTFUL_SHEET
from tablerules.diagnostics.diagnostic import Diagnostic, RulesetError
from tablerules.diagnostics.hints import (
    did_you_mean,
)
from tablerules.diagnostics.span import Span, column_letters, column_number
from tablerules.diagnostics.wording import VERY_ALIKE, closest, joined
from tablerules.source.schema.messages import worth_suggesting
from tablerules.source.sheets.csv_table import check_separator
from tablerules.source.sheets.fields import NOTES, PUNCTUATED, SheetFields, letters, plain
from tablerules.source.sheets.from_entry import entry_with, file_name
from tablerules.source.sheets.grids import CellGrid, most_regular
from tablerules.source.sheets.rows import Row
from tablerules.source.tree import Node, Scalar, standing_for

ROWS_ABOVE_HEADER = 20
_BY_LETTER = re.compile(r"column ([A-Z]{1,3})", re.IGNORECASE)
# Where a field can do without a column, only a heading much like it is taken for a slip.
_ALIKE = 0.6


class Header(NamedTuple):
    grid: CellGrid
    place: int | None  # among the rows; None where `columns` stands in for it
    cells: Row


def find_header(
    grids: list[CellGrid], fields: SheetFields, entry: Node, found: list[Diagnostic]
) -> Header:
    """The reading and the row in which the most cells name fields."""
    listed = [column for column in entry["columns"].each() if isinstance(column, Scalar)]
    fits = [fit for grid in grids if (fit := _best_row(grid, fields, listed))]
    is_text = not grids[0].sheet
    # Two headings show the separator, and one by itself that there is only one column.
    is_parted = any(fit[0] > 1 or len(header.cells) == 1 for fit, header in fits)
    if is_text and not is_parted and len(listed) != 1:
        check_separator(grids[0].file)
    if fits:
        most = max(fit[0] for fit, _ in fits)
        headers = [header for fit, header in fits if fit[0] == most]
        if is_text:
            return max(fits, key=lambda pair: pair[0])[1]
    elif listed and is_text:
        return Header(most_regular(grids), None, listed)
    elif listed:
        filled = [grid for grid in grids if grid.top(1)] or grids[:1]
        headers = [Header(grid, None, listed) for grid in filled]
    else:
        raise RulesetError([_no_header(grids, fields)] if fields.are_known else [])
    lesser = [header for _, header in fits if header not in headers and _fills(header, fields)]
    return _one_sheet(headers, lesser, fields.owner.text, entry, found)


def _fills(header: Header, fields: SheetFields) -> bool:
    """Says whether it has every column that is needed, and more than a name."""
    names = {name for cell in header.cells if cell.text for _, name in fields.named(cell.text)}
    needed = {n for n, one in fields.by_name.items() if one.declaration and not one.is_optional}
    return len(names) > 1 and names >= needed


def _best_row(
    grid: CellGrid, fields: SheetFields, listed: Row
) -> tuple[tuple[int, ...], Header] | None:
    best = None
    for place, row in enumerate(grid.top(ROWS_ABOVE_HEADER)):
        matches = [fields.named(cell.text) for cell in row if cell.text]
        names = {name for match in matches for _, name in match}
        # With `columns` there may be no header, and a card can be called like a field.
        if not names or (listed and not _is_surely_header(row, len(names), fields, listed)):
            continue
        exact = sum(match[0][0] < PUNCTUATED for match in matches if match)
        fit = (len(names), min(exact, len(names)), -place, len(row))
        if best is None or fit > best[0]:
            best = fit, Header(grid, place, row)
    return best


def _is_surely_header(row: Row, named: int, fields: SheetFields, listed: Row) -> bool:
    wanted = sum(bool(fields.named(column.text)) for column in listed)
    headings = (cell.text for cell in row if cell.text and not NOTES.match(cell.text))
    return 2 * named > wanted or all(map(fields.named, headings))


def _one_sheet(
    headers: list[Header], lesser: list[Header], owner: str, entry: Node, found: list[Diagnostic]
) -> Header:
    own = [one for one in headers if letters(one.grid.sheet).removesuffix("s") == letters(owner)]
    first, *others = own or headers
    span, chosen = file_name(entry).span, f'"{first.grid.sheet}"'
    names = joined(f'"{header.grid.sheet}"' for header in others or lesser)
    hints = (
        f"to read one, write {entry_with(entry, f'sheet: {chosen}')}",
        "to read several, give `from` a list with such an entry for each",
    )
    if others:
        names = joined(f'"{header.grid.sheet}"' for header in (first, *others))
        found.append(DOUBTFUL_SHEET.at(span, f"the sheets {names} all fit", *hints))
    elif lesser and not own:
        message = f"only the sheet {chosen} is read, which has more of the columns than {names}"
        found.append(ASSUMED.at(span, message, *hints))
    return first


def _no_header(grids: list[CellGrid], fields: SheetFields) -> Diagnostic:
    file = grids[0].file
    names = joined(field.heading.word(name) for name, field in fields.by_name.items())
    return CARD_LIST_HEADER.at(
        Span(file, 0, len(file.lines[0])),
        f'this sheet has no header: no row at its top names a field of "{fields.owner.text}"',
        f"the headings can be {names}; a field can name another with `heading`",
        "for a sheet without a header, list the fields in their order under `columns`",
    )


class ColumnMap:
    """The place of each field's column, and the headings that no field wants."""

    def __init__(self, header: Row, fields: SheetFields, found: list[Diagnostic]) -> None:
        self._header, self._fields, self._found = header, fields, found
        self.places = self._by_letter()
        self._by_heading()
        taken = set(self.places.values())
        self.left_out = {n: cell for n, cell in enumerate(header) if cell.text and n not in taken}
        if fields.are_known:
            self._catch_slips()
        self.places = dict(sorted(self.places.items(), key=lambda pair: pair[1]))

    def key(self, name: str) -> Scalar:
        """The field's name, located at its heading."""
        return standing_for(self._header[min(self.places[name], len(self._header) - 1)].span, name)

    def _by_letter(self) -> dict[str, int]:
        headings = {plain(cell.text) for cell in self._header}
        return {
            name: column_number(letter[1])
            for name, field in self._fields.by_name.items()
            if (letter := _BY_LETTER.fullmatch(field.heading.word()))
            and plain(letter[0]) not in headings
        }

    def _by_heading(self) -> None:
        lettered = set(self.places.values())
        matches = sorted(
            (fit, place, name)
            for place, cell in enumerate(self._header)
            if cell.text and place not in lettered
            for fit, name in self._fields.named(cell.text)
        )
        fits: dict[str, int] = {}
        for fit, place, name in matches:
            if name not in self.places:
                self.places[name], fits[name] = place, fit
            elif fits.get(name) == fit:
                message = f'there are two columns for "{name}"'
                hint = f"to choose this one, give the field heading: column {column_letters(place)}"
                self._report(self._header[place], message, hint)

    def _catch_slips(self) -> None:
        for name in worth_suggesting(self._fields.by_name, self._found):
            field = self._fields.by_name[name]
            if name in self.places or not field.declaration or field.heading.word() == "none":
                continue
            strays = {
                plain(cell.text): place
                for place, cell in self.left_out.items()
                if not NOTES.match(cell.text)
            }
            meant = field.heading.word(name)
            slip = closest(plain(meant), strays, VERY_ALIKE if field.is_optional else _ALIKE)
            if slip:
                cell = self.left_out.pop(strays[slip])
                self.places[name] = strays[slip]
                other = f'if it is something else, give "{name}" heading: none'
                self._report(
                    cell,
                    f'no field wants the column "{cell.text}", and "{name}" has no column',
                    did_you_mean(cell.text, meant),
                    f'to read it as it is, give "{name}" heading: {cell.text}',
                    other if field.is_optional else None,
                )

    def _report(self, cell: Scalar, message: str, *hints: str | None) -> None:
        self._found.append(CARD_LIST_HEADER.at(cell.span, message, *hints))
