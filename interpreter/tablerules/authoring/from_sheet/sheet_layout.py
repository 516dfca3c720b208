"""Works out a card list's sheet, its encoding, its header, and the rows that are no cards."""

import re
from dataclasses import dataclass, field

from tablerules.diagnostics.catalogue import BAD_SETTING, CARD_LIST_ROW
from tablerules.diagnostics.diagnostic import RulesetError
from tablerules.diagnostics.span import Span, whole
from tablerules.diagnostics.wording import joined
from tablerules.source.data import tree_from_data
from tablerules.source.encodings import encoding_guess
from tablerules.source.files import SheetSource
from tablerules.source.sheets import headings
from tablerules.source.sheets.cells import number_in
from tablerules.source.sheets.csv_table import check_separator, swallower
from tablerules.source.sheets.fields import plain
from tablerules.source.sheets.grids import CellGrid, GridReader, most_regular
from tablerules.source.sheets.header import ROWS_ABOVE_HEADER, Header
from tablerules.source.sheets.odd_rows import ColumnRoles, OddRows
from tablerules.source.sheets.rows import Row, cell_at, filled
from tablerules.source.sheets.sheet import card_above, rows_under
from tablerules.source.tree import Absent, Broken, with_value

_SAMPLE = 200


@dataclass
class SheetLayout:
    keys: dict[str, object] = field(default_factory=dict)  # for `from`
    assumed: list[str] = field(default_factory=list)
    header: Row | None = None
    rows: list[Row] = field(default_factory=list)


def lay_out(source: SheetSource, sheet: str | None) -> SheetLayout:
    layout = SheetLayout({"sheet": sheet} if sheet else {})
    grid = _grid(source, layout)
    for guess in encoding_guess(grid.file):
        layout.keys["encoding"] = grid.file.guessed_encoding
        layout.assumed.append(f"T{guess.message[1:]}.")
    if grid.separator and _has_stray_quote(grid):
        layout.keys["line_breaks"] = False
        layout.assumed.append("A quote that is not closed on its line is part of the text.")
        grid = _grid(source, layout)
    top = grid.top(_SAMPLE)
    if not top:
        message = "this sheet is empty"
        raise CARD_LIST_ROW.error(Span(grid.file, 0, 0), message)
    place = _header_place(top)
    if place is None:
        layout.assumed.append("There is no header, so the first row is a card.")
    else:
        layout.header = top[place]
        layout.assumed.append(f"The header is row {top[place][0].span.line}.")
    header = Header(grid, place, layout.header or [])
    layout.rows = rows_under(header)
    if above := card_above(header):
        start = filled(above)[0].text
        if all(plain(filled(row)[0].text) != plain(start) for row in layout.rows):
            layout.keys["skip"] = [start]
            layout.assumed.append(f'The row above it, "{start}", is no card.')
    _leave_out_odd_rows(layout)
    if not layout.rows:
        message = "this sheet has no cards under its header"
        raise CARD_LIST_ROW.error(top[0][0].span, message)
    return layout


def _grid(source: SheetSource, layout: SheetLayout) -> CellGrid:
    keys = tree_from_data(layout.keys, source.name)
    entry = with_value(keys, "file", Broken(whole(source.name)))
    grids = GridReader().of(source, entry, [])
    if not source.is_workbook:
        if "sheet" in layout.keys:
            message = "this file is plain text, which has no sheets to choose from"
            raise BAD_SETTING.error(whole(source.name), message)
        check_separator(grids[0].file)
        return most_regular(grids)
    best = max(grids, key=_likeness_to_a_card_list)
    layout.keys["sheet"] = best.sheet
    if others := [f'"{one.sheet}"' for one in grids if one is not best and one.top(1)]:
        chosen = f'The cards are on the sheet "{best.sheet}", and not on {joined(others, "or")}.'
        layout.assumed.append(f"{chosen} --sheet chooses another.")
    return best


def _likeness_to_a_card_list(grid: CellGrid) -> tuple[bool, ...]:
    top = grid.top(_SAMPLE)
    place = _header_place(top) if top else None
    header = [] if place is None else top[place]
    return (
        len(top) > 1,
        any(headings.is_a(headings.NAME, cell.text) for cell in header),
        bool(re.search("card|deck|karte|carte", grid.sheet, re.IGNORECASE)),
        _usual(header) > 1,
        any(len(filled(row)) > 1 for row in top),
    )


def _has_stray_quote(grid: CellGrid) -> bool:
    rows: list[Row] = []
    try:
        rows.extend(grid.rows())
    except RulesetError:
        # Where other cells do hold several lines, the message about this quote is the better end.
        return not any("\n" in cell.text for row in rows for cell in row)
    place = _header_place(rows[:_SAMPLE]) if rows else None
    return any(swallower(row, rows[place or 0], grid.separator) for row in rows)


def _usual(row: Row) -> int:
    return sum(
        headings.is_usual(cell.text) or headings.likeness(cell.text, ["2"]) == headings.SURE
        for cell in filled(row)
    )


def _header_place(rows: list[Row]) -> int | None:
    # Titles above a header are narrower than it, and the cards below it hold numbers.
    widths = sorted(len(filled(row)) for row in rows)
    usual_width = widths[len(widths) * 3 // 4]
    candidates = []
    for place, row in enumerate(rows[:ROWS_ABOVE_HEADER]):
        width = len(filled(row))
        has_numbers = any(number_in(cell) is not None for cell in row)
        is_wide = 2 * width > usual_width
        if is_wide and (not has_numbers or _usual(row) > 1):
            candidates.append(place)
        elif is_wide and width >= usual_width:
            break
    if not candidates:
        return None
    best = max(candidates, key=lambda n: (min(_usual(rows[n]), 2), len(filled(rows[n]))))
    first = next(n for n in candidates if n == best or len(filled(rows[n])) >= usual_width)
    # In a list of words alone, any row is a candidate, and a card may be called "Power".
    if _usual(rows[best]) < 2 and not (
        _usual(rows[best]) and best - first == 1 > _usual(rows[first])
    ):
        best = first
    return best if _is_header(rows[best], rows[best + 1 :]) else None


def _is_header(row: Row, below: list[Row]) -> bool:
    pairs = [
        (one.text, filled([cell_at(other, n) for other in below])) for n, one in enumerate(row)
    ]
    heads_numbers = any(
        text and 2 * sum(number_in(one) is not None for one in cells) > len(cells)
        for text, cells in pairs
    )
    if heads_numbers or _usual(row) > 1 or any(headings.is_a(headings.NAME, t) for t, _ in pairs):
        return True
    is_like_a_card = any(
        len(text.split()) > 4 or any(one.text == text for one in cells) for text, cells in pairs
    )
    return not is_like_a_card and (len(row) > 1 or _usual(row) > 0)


def _leave_out_odd_rows(layout: SheetLayout) -> None:
    # There is no ruleset yet to settle a doubt in, so the likelier meaning is written into it.
    header = layout.header or []
    places = range(len(header) or max(map(len, layout.rows), default=0))
    read = [n for n in places if not header or not headings.is_a(headings.UNWANTED, header[n].text)]
    odd = OddRows(layout.rows, ColumnRoles(header, read or places), Absent(whole("")))
    layout.rows = odd.rows
    for decision in odd.decisions:
        keys = decision.to_keep if decision.keep else decision.to_leave_out
        for key, value in keys.items():
            before = layout.keys.get(key)
            if isinstance(value, list) and isinstance(before, list):
                value = list(dict.fromkeys([*before, *value]))
            layout.keys[key] = value
        guess = "" if decision.is_sure else f" That is a guess, which `{next(iter(keys))}` records."
        layout.assumed.append(f"R{decision.outcome[1:]}.{guess}")
