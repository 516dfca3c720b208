"""Puts the rows of a kind's sheets into its list, and finds the column that holds the copies."""

import re
from collections.abc import Iterator
from dataclasses import replace

from tablerules.diagnostics import limits
from tablerules.diagnostics.catalogue import ASSUMED, DOUBTFUL_SHEET, INPUT_TOO_LARGE
from tablerules.diagnostics.diagnostic import Diagnostic
from tablerules.diagnostics.span import column_letters
from tablerules.diagnostics.wording import joined
from tablerules.source.sheets import headings
from tablerules.source.sheets.cells import column_values
from tablerules.source.sheets.fields import SheetFields, letters, undeclared
from tablerules.source.sheets.rows import cell_at, filled
from tablerules.source.sheets.sheet import Sheet, SheetReader, unfilled_fields
from tablerules.source.tree import (
    Broken,
    Mapping,
    Node,
    Scalar,
    Sequence,
    bare,
    with_each_part,
    with_value,
    without,
)

FILE_NAME = re.compile(r"https?://.*|.*\.(?:png|jpe?g|svg|gif|webp|bmp|tiff?|pdf|psd)", re.I)
_NAME_WORDS = 3  # a text of more words than this is taken for a sentence
_OTHERWISE = "if each row is one card, write copies: 1"
_NO_RULES = ("fields", "columns", "from", "name", "enums")


def with_card_sheets(tree: Mapping, reader: SheetReader, found: list[Diagnostic]) -> Mapping:
    """Puts the rows of each `from` at the front of its `list`."""
    rows_left = limits.CARDS

    def with_rows(name: Scalar, kind: Mapping) -> Node:
        nonlocal rows_left
        if "from" not in kind:
            return kind
        fields = _fields(name, kind, tree)
        sheets: list[Sheet] = []
        rows: list[Node] = []
        for entry in kind["from"].each():
            sheet = reader.read(entry, fields, found) if rows_left >= 0 else None
            rows_left -= len(sheet.rows) if sheet else 0
            if sheet and rows_left < 0:
                message = f"card lists hold at most {limits.CARDS:,} rows"
                found.append(INPUT_TOO_LARGE.at(entry.span, message))
                sheet = None
            if not sheet:
                rows.append(Broken(entry.span))
                continue
            if not kind["copies"] and "copies" not in sheet.columns.places:
                _assume_copies(sheet, kind, tree, found)
            sheets.append(sheet)
            rows += map(_unless_broken, sheet.rows)
        # A sheet that could not be read may well have had that column.
        is_unsure = fields.by_name["copies"].heading and len(sheets) < len(kind["from"].each())
        if is_unsure or any(_is_named_by_copies(fields, sheet) for sheet in sheets):
            kind = without(kind, "copies")
        changes = [change["set"] for change in kind["change"].each()]
        found.extend(unfilled_fields(fields, sheets, [*kind["list"].each(), *changes]))
        if "label" not in kind and "faces" not in kind:
            found.extend(_long_label(fields, sheets))
        listed = Sequence(kind["from"].span, rows + kind["list"].each())
        return with_value(without(kind, "from"), "list", listed)

    return with_each_part(tree, "cards", with_rows)


def _unless_broken(row: Mapping) -> Node:
    return Broken(row.span) if any(isinstance(cell, Broken) for _, cell in row.pairs()) else row


def _fields(name: Scalar, kind: Node, tree: Node) -> SheetFields:
    others = [undeclared(key.text, "", kind) for key in kind["one_per"].keys]
    others += [undeclared("copies", "number", kind, _copies_heading(kind, tree))]
    return SheetFields(name, kind["fields"], tree, [*others, undeclared("id", "", kind)])


def _copies_heading(kind: Node, tree: Node) -> Node | None:
    """The heading that `copies` names, unless the ruleset gives that name a meaning."""
    parts = (kind["fields"], kind["one_per"], kind["computed"], tree["options"], tree["functions"])
    known = {bare(key.text) for part in parts for key in part.keys}
    written = kind["copies"].word()
    is_expression = re.search(r"^\d+$|\w\(", written) or known & set(re.findall(r"\w+", written))
    return kind["copies"] if written and not is_expression else None


def _is_named_by_copies(fields: SheetFields, sheet: Sheet) -> bool:
    # Beside a column headed `copies`, an expression still counts for the empty cells.
    written, place = fields.by_name["copies"].heading.word(), sheet.columns.places.get("copies")
    if not written or place is None or fields.by_name["copies"].declaration:
        return False
    spellings = cell_at(sheet.header, place).text, f"column {column_letters(place)}"
    return letters(written) in map(letters, spellings)


def _long_label(fields: SheetFields, sheets: list[Sheet]) -> Iterator[Diagnostic]:
    texts = [
        name
        for name, field in fields.by_name.items()
        if field.holds_text and "formula" not in field.type
    ]
    title = next((name for name in texts if re.search("name|title", letters(name))), None)
    title = title or next(iter(texts), None)
    for name in (name for name in texts if name != title):
        for text in (row[name].word() for sheet in sheets for row in sheet.rows):
            if len(text.split()) > _NAME_WORDS or FILE_NAME.fullmatch(text):
                message = f'without a `label`, moves name a card by all its fields, "{name}" too'
                hint = f"write label: ${title}"
                yield ASSUMED.at(fields.owner.span, message, hint)
                return


def _assume_copies(sheet: Sheet, kind: Node, tree: Node, found: list[Diagnostic]) -> None:
    """Gives the sheet's rows their copies, if one column plainly holds them."""
    names = {place: name for name, place in sheet.columns.places.items()}
    likeness = {}
    for place, cell in enumerate(sheet.header):
        cells = [cell_at(row, place) for row in sheet.cells]
        like = headings.likeness_under(cell, cells) if cell.text and place != sheet.name else 0
        if like and place in names:
            like = _as_a_field(cell.text, like, _is_read(names[place], [tree, *sheet.rows]))
        if like and {*sheet.texts(place)} - {"", "1"}:
            likeness[place] = like
        elif like == headings.SURE:
            sheet.columns.left_out.pop(place, None)
    best = headings.likeliest(likeness, sheet.texts)
    if not best:
        return
    heading = sheet.header[best[0]]
    mends = [f"copies: {names.get(place) or _written(sheet, place)}" for place in best]
    for place in best:
        sheet.columns.left_out.pop(place, None)
    if best[1:] or likeness[best[0]] != headings.SURE:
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
    # A field called `number` is far more often a rank, and `amount` what a card gives.
    if like != headings.SURE:
        return 0
    if headings.is_unmistakable(heading):
        return headings.DOUBTFUL if is_read else headings.SURE
    return 0 if is_read else headings.DOUBTFUL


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
        for item in node.children:
            yield from _rules_in(item)


def _written(sheet: Sheet, place: int) -> str:
    heading = sheet.header[place].text
    has_twin = sum(letters(cell.text) == letters(heading) for cell in filled(sheet.header)) > 1
    return f"column {column_letters(place)}" if has_twin else headings.as_written(heading)
