"""Puts the rows of a kind's sheets into its list."""

import re
from collections.abc import Iterator

from tablerules.diagnostics import limits
from tablerules.diagnostics.catalogue import ASSUMED, INPUT_TOO_LARGE
from tablerules.diagnostics.diagnostic import Diagnostic
from tablerules.diagnostics.span import column_letters
from tablerules.source.edits import bare, with_each_part, with_value, without
from tablerules.source.sheets.copies import assume_copies
from tablerules.source.sheets.fields import Fields, letters, undeclared
from tablerules.source.sheets.rows import cell_at
from tablerules.source.sheets.sheet import Sheet, SheetReader
from tablerules.source.sheets.unfilled_fields import unfilled_fields
from tablerules.source.tree import Broken, Mapping, Node, Scalar, Sequence

FILE_NAME = re.compile(r"https?://.*|.*\.(?:png|jpe?g|svg|gif|webp|bmp|tiff?|pdf|psd)", re.I)
_NAME_WORDS = 3  # a text of more words than this is taken for a sentence


def with_card_sheets(tree: Mapping, reader: SheetReader, found: list[Diagnostic]) -> Mapping:
    """Puts the rows of each `from` at the front of its `list`."""
    rows_left = limits.CARDS

    def filled(name: Scalar, kind: Mapping) -> Node:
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
            if sheet and not kind["copies"]:
                assume_copies(sheet, kind, tree, found)
            sheets += [sheet] if sheet else []
            rows += map(_unless_broken, sheet.rows) if sheet else [Broken(entry.span)]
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

    return with_each_part(tree, "cards", filled)


def _unless_broken(row: Mapping) -> Node:
    return Broken(row.span) if any(isinstance(cell, Broken) for _, cell in row.pairs()) else row


def _fields(name: Scalar, kind: Node, tree: Node) -> Fields:
    others = [undeclared(key.text, "", kind) for key, _ in kind["one_per"].pairs()]
    others += [undeclared("copies", "number", kind, _copies_heading(kind, tree))]
    return Fields(name, kind["fields"], tree, [*others, undeclared("id", "", kind)])


def _copies_heading(kind: Node, tree: Node) -> Node | None:
    """`copies` may name a column of the sheet, unless the ruleset gives that name a meaning."""
    parts = (kind["fields"], kind["one_per"], kind["computed"], tree["options"], tree["functions"])
    known = {bare(key.text) for part in parts for key, _ in part.pairs()}
    written = kind["copies"].word()
    is_expression = re.search(r"^\d+$|\w\(", written) or known & set(re.findall(r"\w+", written))
    return kind["copies"] if written and not is_expression else None


def _is_named_by_copies(fields: Fields, sheet: Sheet) -> bool:
    """Beside a column headed `copies`, an expression still counts for the empty cells."""
    written, place = fields.by_name["copies"].heading.word(), sheet.columns.places.get("copies")
    if not written or place is None or fields.by_name["copies"].declaration:
        return False
    spellings = cell_at(sheet.header, place).text, f"column {column_letters(place)}"
    return letters(written) in map(letters, spellings)


def _long_label(fields: Fields, sheets: list[Sheet]) -> Iterator[Diagnostic]:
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
