"""Finds a field that has no column, beside a column that is left out and may be meant for it."""

from collections.abc import Iterator

from tablerules.diagnostics.catalogue import DOUBTFUL_SHEET
from tablerules.diagnostics.diagnostic import Diagnostic
from tablerules.source.sheets.cells import NUMBERS, number_in
from tablerules.source.sheets.fields import NOTES, Field, Fields, letters
from tablerules.source.sheets.headings import UNWANTED, is_a
from tablerules.source.sheets.rows import cell_at, filled, some
from tablerules.source.sheets.sheet import Sheet
from tablerules.source.tree import Node, Scalar, boolean

_TICK = 2  # letters, as in x or ja


def unfilled_fields(
    fields: Fields, sheets: list[Sheet], others: list[Node]
) -> Iterator[Diagnostic]:
    """`others` are rows that the ruleset gives itself."""
    given = {name for sheet in sheets for name in sheet.columns.places}
    given |= {key.text for row in others for key, _ in row.pairs()}
    for name, field in fields.by_name.items():
        is_open = field.declaration and field.is_optional and field.heading.word() != "none"
        if not is_open or name in given or field.map_name in given:
            continue
        strays = [
            heading.text
            for sheet in sheets
            for place, heading in sheet.columns.left_out.items()
            if _may_fill(field, heading.text, [cell_at(row, place) for row in sheet.cells])
        ]
        if strays:
            titles = some([f'"{heading}"' for heading in strays])
            yield DOUBTFUL_SHEET.at(
                field.declaration.span,
                f'no column fills "{name}", while no field reads {titles}',
                f"if that is its column, give the field heading: {strays[0]}",
                "if it is the same in every row, give it heading: none",
            )


def _may_fill(field: Field, heading: str, cells: list[Scalar]) -> bool:
    if NOTES.match(heading) or (is_a(UNWANTED, heading) and not is_a(UNWANTED, field.name)):
        return False
    known = {letters(key.text) for key, _ in field.declaration["reads"].pairs()}
    known |= set(map(letters, field.words))

    def fits(cell: Scalar) -> bool:
        if letters(cell.text) in known:
            return True
        if field.type in NUMBERS:
            return number_in(cell) is not None
        if field.type.startswith("boolean"):
            is_tick = len(cell.text) <= _TICK and number_in(cell) in (None, 0, 1)
            return is_tick or boolean(cell.text) is not None
        if field.words:
            return any(word in letters(cell.text) for word in known)
        return field.type.endswith("formula") or number_in(cell) is None

    cells = filled(cells)
    return bool(cells) and 2 * sum(map(fits, cells)) >= len(cells)
