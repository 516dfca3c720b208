"""Works out a card list's sheet, its encoding, its header, and the rows that are no cards."""

import re
from dataclasses import dataclass, field

from tablerules.authoring.from_sheet import headings
from tablerules.diagnostics.catalogue import file_problems
from tablerules.diagnostics.diagnostic import RulesetError
from tablerules.diagnostics.span import Span, whole
from tablerules.diagnostics.wording import counted, joined
from tablerules.source.data import tree_from_data
from tablerules.source.encodings import ASSUMED, apparent_encoding
from tablerules.source.files import Document
from tablerules.source.sheets import odd_rows, quantities
from tablerules.source.sheets.fields import plain
from tablerules.source.sheets.header import ROWS_ABOVE_HEADER, Header
from tablerules.source.sheets.numbers import decimal
from tablerules.source.sheets.odd_rows import cell_at, filled
from tablerules.source.sheets.readings import Reading, Readings, Row, most_regular
from tablerules.source.sheets.sheet import card_above, rows_under, some
from tablerules.source.sheets.sheet_encodings import likely_encodings
from tablerules.source.tree import Broken, Mapping

_SAMPLE = 200
_DECORATED = re.compile(r"[^\w\"'].*|.*[:=*-]|(?:\S+ ){4}.*|.* cards", re.DOTALL | re.IGNORECASE)


@dataclass
class Layout:
    keys: dict[str, object] = field(default_factory=dict)  # for `from`
    assumed: list[str] = field(default_factory=list)
    header: Row | None = None
    skipped: list[str] = field(default_factory=list)
    rows: list[Row] = field(default_factory=list)


def lay_out(document: Document, sheet: str | None) -> Layout:
    layout = Layout({"sheet": sheet} if sheet else {})
    if not document.is_workbook and apparent_encoding(document.data) == ASSUMED:
        layout.keys["encoding"] = encoding = [*likely_encodings(document.data), ASSUMED][0]
        layout.assumed.append(f"The file is not Unicode, and is read as {encoding}.")
    reading = _reading(document, layout)
    if reading.separator and _has_stray_quote(reading):
        layout.keys["line_breaks"] = False
        layout.assumed.append("A quote that is not closed on its line is part of the text.")
        reading = _reading(document, layout)
    top = reading.top(_SAMPLE)
    if not top:
        message = "this sheet is empty"
        raise RulesetError([file_problems.CARD_LIST_ROW.at(Span(reading.file, 0, 0), message)])
    place = _header_place(top)
    if place is None:
        layout.assumed.append("There is no header, so the first row is a card.")
    else:
        layout.header = top[place]
        layout.assumed.append(f"The header is row {top[place][0].span.line}.")
    header = Header(reading, place, layout.header or [])
    layout.rows = rows_under(header)
    if above := card_above(header):
        start = filled(above)[0].text
        if all(plain(filled(row)[0].text) != plain(start) for row in layout.rows):
            layout.skipped.append(start)
            layout.assumed.append(f'The row above it, "{start}", is no card.')
    _leave_out_second_header(layout)
    _leave_out_sections(layout)
    if layout.skipped:
        layout.keys["skip"] = layout.skipped
    if not layout.rows:
        message = "this sheet has no cards under its header"
        raise RulesetError([file_problems.CARD_LIST_ROW.at(top[0][0].span, message)])
    return layout


def _reading(document: Document, layout: Layout) -> Reading:
    entry = tree_from_data({"file": document.name, **layout.keys}, document.name)
    assert isinstance(entry, Mapping)
    entry.entries["file"] = (entry.entries["file"][0], Broken(whole(document.name)))
    readings = Readings().of(document, entry, [])
    if not document.is_workbook:
        if "sheet" in layout.keys:
            message = "this file is plain text, which has no sheets to choose from"
            raise RulesetError([file_problems.BAD_SETTING.at(whole(document.name), message)])
        return most_regular(readings)
    best = max(readings, key=_likeness_to_a_card_list)
    layout.keys["sheet"] = best.sheet
    if others := [f'"{one.sheet}"' for one in readings if one is not best and one.top(1)]:
        chosen = f'The cards are on the sheet "{best.sheet}", and not on {joined(others, "or")}.'
        layout.assumed.append(f"{chosen} --sheet chooses another.")
    return best


def _likeness_to_a_card_list(reading: Reading) -> tuple[bool, ...]:
    top = reading.top(_SAMPLE)
    place = _header_place(top) if top else None
    header = [] if place is None else top[place]
    return (
        len(top) > 1,
        any(headings.is_a(headings.NAME, cell.text) for cell in header),
        bool(re.search("card|deck|karte|carte", reading.sheet, re.IGNORECASE)),
        _usual(header) > 1,
        any(len(filled(row)) > 1 for row in top),
    )


def _has_stray_quote(reading: Reading) -> bool:
    rows: list[Row] = []
    try:
        rows.extend(reading.rows())
    except RulesetError:
        # Where other cells do hold several lines, the message about this quote is the better end.
        return not any("\n" in cell.text for row in rows for cell in row)
    place = _header_place(rows[:_SAMPLE]) if rows else None
    return any(odd_rows.swallower(row, rows[place or 0], reading.separator) for row in rows)


def _usual(row: Row) -> int:
    return sum(
        headings.is_usual(cell.text) or quantities.likeness(cell.text, ["2"]) == 2
        for cell in filled(row)
    )


def _header_place(rows: list[Row]) -> int | None:
    """Titles above a header are narrower than it, and the cards below it hold numbers."""
    widths = sorted(len(filled(row)) for row in rows)
    usual_width = widths[len(widths) * 3 // 4]
    candidates = []
    for place, row in enumerate(rows[:ROWS_ABOVE_HEADER]):
        width = len(filled(row))
        has_numbers = any(decimal(cell.text) is not None for cell in row)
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
    columns = [[cell_at(other, place).text for other in below] for place in range(len(row))]
    pairs = [(cell.text, [*filter(None, texts)]) for cell, texts in zip(row, columns, strict=True)]
    heads_numbers = any(
        text and 2 * sum(decimal(one) is not None for one in texts) > len(texts)
        for text, texts in pairs
    )
    if heads_numbers or _usual(row) > 1 or any(headings.is_a(headings.NAME, t) for t, _ in pairs):
        return True
    is_like_a_card = any(text in texts or len(text.split()) > 4 for text, texts in pairs)
    return not is_like_a_card and (len(row) > 1 or _usual(row) > 0)


def _leave_out_second_header(layout: Layout) -> None:
    """A row of units or types, with words at the top of every column of numbers."""
    if not layout.header or len(layout.rows) < 3:
        return
    first, *rest = layout.rows
    columns = [[cell_at(row, n).text for row in rest] for n in range(len(layout.header))]
    tops = [
        cell_at(first, place).text
        for place, texts in enumerate(columns)
        if any(texts) and all(decimal(text) is not None for text in texts if text)
    ]
    start = filled(first)[0].text
    is_unique = all(filled(row)[0].text != start for row in rest)
    are_words = all(re.search(r"[^\W\d]{2}|[(\[]", top) for top in tops)
    # A card may have signs for all its numbers too, but it has a name.
    is_nameless = all(columns[0]) and not first[0].text and not re.search(r"\d", "".join(tops))
    if len(tops) > 1 and is_unique and all(tops) and (are_words or is_nameless):
        layout.skipped, layout.rows = [*layout.skipped, start], rest
        layout.assumed.append(f"Row {first[0].span.line} explains the columns, and is left out.")


def _leave_out_sections(layout: Layout) -> None:
    rows = layout.rows
    width = len(filled(layout.header)) if layout.header else max(len(filled(one)) for one in rows)
    columns = range(max(map(len, rows), default=0))
    totals = odd_rows.totals(rows)
    lone = sorted({*odd_rows.lone_rows(rows, columns)} - {*totals}) if width > 1 else []
    is_usual = 2 * len(lone) > len(rows)
    if lone and not is_usual and any(_stands_apart(rows, number) for number in lone):
        layout.keys["sections"] = True
        names = some([rows[number] for number in lone])
        layout.assumed.append(f"{counted(len(lone), 'row')} with one cell, left out: {names}.")
    elif lone:
        layout.keys["sections"] = False
        names = some([rows[number] for number in lone])
        layout.assumed.append(f"A row with one cell is a card, not a section's heading: {names}.")
        if totals:
            layout.skipped += dict.fromkeys(filled(rows[number])[0].text for number in totals)
        lone = []
    elif totals:
        layout.keys["sections"] = True
    if totals:
        layout.assumed.append(f"Totals are left out: {some([rows[number] for number in totals])}.")
    unwanted = {*lone, *totals}
    layout.rows = [row for number, row in enumerate(rows) if number not in unwanted]


def _stands_apart(rows: list[Row], number: int) -> bool:
    """As a heading does, and a card that is only a name does not."""
    row, text = rows[number], filled(rows[number])[0].text
    if number == 0 or _DECORATED.fullmatch(text) or text.isupper() or decimal(text) is not None:
        return True
    above = rows[number - 1][-1].span
    return row[0].span.line - Span(above.file, above.end, above.end).line > 1
