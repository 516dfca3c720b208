"""Decides what a column that looks like a quantity means, where the ruleset has no `copies`."""

import re
from collections.abc import Iterator
from dataclasses import replace

from tablerules.diagnostics.catalogue import ASSUMED, DOUBTFUL_SHEET
from tablerules.diagnostics.diagnostic import Diagnostic
from tablerules.diagnostics.span import column_letters
from tablerules.diagnostics.wording import joined
from tablerules.source.sheets import quantities
from tablerules.source.sheets.cells import column_values
from tablerules.source.sheets.fields import letters, undeclared
from tablerules.source.sheets.rows import cell_at
from tablerules.source.sheets.sheet import Sheet
from tablerules.source.tree import Mapping, Node, Scalar

_OTHERWISE = "if each row is one card, write copies: 1"
_NO_RULES = ("fields", "columns", "from", "name", "enums")


def assume_copies(sheet: Sheet, kind: Node, tree: Node, found: list[Diagnostic]) -> None:
    """Gives the sheet's rows their copies, if one column plainly holds them."""
    names = {place: name for name, place in sheet.columns.places.items()}
    likeness = {}
    for place, cell in enumerate(sheet.header) if "copies" not in names.values() else ():
        cells = [cell_at(row, place) for row in sheet.cells]
        like = quantities.likeness_under(cell, cells) if cell.text and place != sheet.name else 0
        if like and place in names:
            like = _as_a_field(cell.text, like, _is_read(names[place], [tree, *sheet.rows]))
        if like and {*sheet.texts(place)} - {"", "1"}:
            likeness[place] = like
        elif like == quantities.SURE:
            sheet.columns.left_out.pop(place, None)
    best = quantities.likeliest(likeness, sheet.texts)
    if not best:
        return
    heading = sheet.header[best[0]]
    mends = [f"copies: {names.get(place) or _written(sheet, place)}" for place in best]
    for place in best:
        sheet.columns.left_out.pop(place, None)
    if best[1:] or likeness[best[0]] != quantities.SURE:
        titles = joined((f'"{sheet.header[place].text}"' for place in best), "or")
        message = f"{titles} may be the number of copies of each card"
        hint = f"if so, write {joined(mends, 'or')}"
        found.append(DOUBTFUL_SHEET.at(heading.span, message, hint, _OTHERWISE))
        return
    message = f'"{heading.text}" is taken for the number of copies of each card'
    hints = f"to say so, write {mends[0]}", _OTHERWISE
    found.append(ASSUMED.at(heading.span, message, *hints))
    mistakes: list[Diagnostic] = []
    if best[0] in names:
        name = names[best[0]]
        default = kind["fields"][name]["default"]
        values = [
            row[name] if row[name].word("?") or not default else default for row in sheet.rows
        ]
    else:
        cells = [cell_at(row, best[0]) for row in sheet.cells]
        field = undeclared("copies", "number", sheet.entry)
        values = column_values(field, cells, sheet.entry, mistakes)
    found += (replace(one, hints=(*one.hints, _OTHERWISE)) for one in mistakes)
    for row, value in zip(sheet.rows, values, strict=True):
        row.entries["copies"] = (Scalar(heading.span, "copies"), value)


def _as_a_field(heading: str, like: int, is_read: bool) -> int:
    """A field called `number` is far more often a rank, and `amount` what a card gives."""
    if like != quantities.SURE:
        return 0
    if quantities.is_unmistakable(heading):
        return quantities.DOUBTFUL if is_read else quantities.SURE
    return 0 if is_read else quantities.DOUBTFUL


def _is_read(field: str, nodes: list[Node]) -> bool:
    use = re.compile(rf"(?<![\w'\"]){re.escape(field)}(?![\w(])")
    return any(use.search(text) for node in nodes for text in _rules_in(node))


def _rules_in(node: Node) -> Iterator[str]:
    if isinstance(node, Scalar):
        yield node.text
    elif isinstance(node, Mapping):
        for key, value in node.pairs():
            if key.text == "text" and isinstance(value, Scalar):
                yield from re.findall(r"\$[\w.]+|\$\{[^}]*", value.text)
            elif key.text not in _NO_RULES:
                yield from _rules_in(value)
    else:
        for item in node.each():
            yield from _rules_in(item) if item is not node else ()


def _written(sheet: Sheet, place: int) -> str:
    heading = sheet.header[place].text
    has_twin = [letters(cell.text) for cell in sheet.header if cell.text].count(
        letters(heading)
    ) > 1
    return f"column {column_letters(place)}" if has_twin else quantities.as_written(heading)
