"""Turns short rows and CSV files into rows that name their fields."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice

from tablerules.diagnostics import limits
from tablerules.diagnostics.catalogue import file_problems
from tablerules.diagnostics.diagnostic import Diagnostic, RulesetError
from tablerules.diagnostics.span import SourceFile, Span
from tablerules.diagnostics.wording import closest, counted, joined
from tablerules.source.edits import standing_for, with_each_changed, with_value, without
from tablerules.source.files import Files
from tablerules.source.schema.messages import worth_suggesting
from tablerules.source.sheets import csv_table
from tablerules.source.tree import Broken, Mapping, Node, Scalar, Sequence

_NOTES = re.compile(r"#|(?:note|remark|comment)s?$", re.IGNORECASE)  # columns to leave out
_PER = re.compile(r"\bper\s+(\w+)")
_ROWS_ABOVE_HEADER = 20


def with_long_rows(tree: Mapping, found: list[Diagnostic]) -> Mapping:
    """Names the fields of each short row. Done file by file, as a variant may change `columns`."""

    def lengthened(kind: Mapping) -> Node:
        rows = kind["list"]
        if not any(isinstance(row, Sequence) for row in rows.each()):
            return kind
        columns = _columns(kind, found)
        long_rows = [_long_row(row, columns, found) for row in rows.each()]
        return with_value(kind, "list", Sequence(rows.span, long_rows))

    return _each_kind(tree, lengthened)


def with_card_files(tree: Mapping, files: Files, found: list[Diagnostic]) -> Mapping:
    """Puts the rows of each `from` at the front of its `list`, and makes lists of its filters."""
    files_left, rows_left = limits.EXTENDED_FILES, limits.CARDS

    def filled(kind: Mapping) -> Node:
        nonlocal files_left, rows_left
        for key in ("without", "change"):
            if key in kind:
                kind = with_value(kind, key, Sequence(kind[key].span, kind[key].each()))
        if "from" not in kind:
            return kind
        rows: list[Node] = []
        for name in kind["from"].each():
            if not isinstance(name, Scalar) or files_left < 0 or rows_left < 0:
                rows.append(Broken(name.span))
                continue
            try:
                file = files.open_beside(name)
                read = _file_rows(file, _Fields(kind, tree), rows_left + 1, found)
            except RulesetError as error:
                found.extend(error.diagnostics)
                read = [Broken(name.span)]
            files_left, rows_left = files_left - 1, rows_left - len(read)
            if files_left < 0 or rows_left < 0:
                most = f"{limits.CARDS:,} rows in {limits.EXTENDED_FILES} files"
                found.append(
                    file_problems.INPUT_TOO_LARGE.at(name.span, f"card lists hold at most {most}")
                )
                read = [Broken(name.span)]
            rows += read
        listed = Sequence(kind["from"].span, rows + kind["list"].each())
        return with_value(without(kind, "from"), "list", listed)

    return _each_kind(tree, filled)


def _each_kind(tree: Mapping, change: Callable[[Mapping], Node]) -> Mapping:
    if "cards" not in tree:
        return tree
    kinds = with_each_changed(
        tree["cards"], lambda kind: change(kind) if isinstance(kind, Mapping) else kind
    )
    return with_value(tree, "cards", kinds)


def _columns(kind: Mapping, found: list[Diagnostic]) -> list[Scalar] | None:
    """None if they are of no use, which has then been reported."""
    if "columns" not in kind:
        message = 'rows in square brackets need "columns", to say which field each value fills'
        hint = "add a line such as columns: [suit, rank]"
        found.append(file_problems.MISSING_KEY.at(kind.entries["list"][0].span, message, hint))
        return None
    columns: dict[str, Scalar] = {}
    for column in kind["columns"].each():
        if not isinstance(column, Scalar):
            return None
        if column.text in columns:
            found.append(_twice(column))
            return None
        columns[column.text] = column
    return list(columns.values())


def _twice(column: Scalar) -> Diagnostic:
    return file_problems.CARD_LIST_HEADER.at(
        column.span, f'there are two columns for "{column.text}"'
    )


def _long_row(row: Node, columns: list[Scalar] | None, found: list[Diagnostic]) -> Node:
    if not isinstance(row, Sequence):
        return row
    if columns is None:
        return Broken(row.span)
    if len(row.items) != len(columns):
        message = f"this row has {counted(len(row.items), 'value')}, but needs {len(columns)}"
        hint = f"the columns are {joined(column.text for column in columns[:30])}"
        found.append(file_problems.CARD_LIST_ROW.at(row.span, message, hint))
        return Broken(row.span)
    cells = zip(columns, row.items, strict=True)
    return Mapping(row.span, {column.text: (column, cell) for column, cell in cells})


class _Fields:
    """The names that can head a column of one kind of card."""

    def __init__(self, kind: Mapping, tree: Mapping) -> None:
        # A mistake in the fields has been reported, and the header is not to blame for it.
        self.are_known = not isinstance(kind["fields"], Broken)
        names = [name.text for name, _ in kind["one_per"].pairs()]
        for name, field in kind["fields"].pairs():
            written = field["type"] if isinstance(field, Mapping) else field
            self.are_known &= isinstance(written, Scalar)
            if per := _PER.search(written.word()):
                values = [value.word() for value in tree["enums"][per[1]].each()]
                values += [row.text for row, _ in tree["tables"][per[1]]["rows"].pairs()]
                self.are_known &= bool(values) and all(values)
                names += values
            else:
                names.append(name.text)
        self.names = dict.fromkeys([*names, "copies", "id"])
        self._loosely: dict[str, list[str]] = {}
        for known in self.names:
            self._loosely.setdefault(_loose(known), []).append(known)

    def named(self, heading: str) -> str | None:
        if heading in self.names:
            return heading
        matches = self._loosely.get(_loose(heading), [])
        return matches[0] if len(matches) == 1 else None


def _loose(heading: str) -> str:
    return "_".join(heading.casefold().replace("-", " ").split())


def _file_rows(file: SourceFile, fields: _Fields, most: int, found: list[Diagnostic]) -> list[Node]:
    separator, skipped = _find_header(file, fields)
    rows = csv_table.rows(file, separator)
    above = list(islice(rows, skipped))
    header = next(rows)
    if above and _looks_like_a_card(above[-1], header):
        message = f"this row looks like a card, but the header is on line {header[0].span.line}"
        hint = "move the header to the top; if this is a title, leave an empty row under it"
        found.append(file_problems.CARD_LIST_ROW.at(_span(above[-1]), message, hint))
    headings = [cell.text for cell in header]
    columns = _columns_under(header, fields, found)
    cards: list[Node] = []
    for row in islice(rows, most):
        if len(cards) * len(columns) > limits.YAML_NODES:
            message = f"this card list has more than {limits.YAML_NODES:,} cells"
            raise RulesetError([file_problems.INPUT_TOO_LARGE.at(_span(row), message)])
        cards.append(_card(row, headings, columns, found))
    if not cards:
        message = "this card list has no cards under its header"
        raise RulesetError([file_problems.CARD_LIST_ROW.at(_span(header), message)])
    return cards


def _looks_like_a_card(row: list[Scalar], header: list[Scalar]) -> bool:
    filled, headed = (sum(bool(cell.text) for cell in cells) for cells in (row, header))
    return filled >= max(2, headed) and row[-1].span.line + 1 == header[0].span.line


def _find_header(file: SourceFile, fields: _Fields) -> tuple[str, int]:
    """The separator and the row with which the most cells name fields."""
    best, place = (0, 0), None
    for separator in csv_table.SEPARATORS:
        with suppress(RulesetError):  # Quotes make no sense under the wrong separator.
            for index, row in enumerate(
                islice(csv_table.rows(file, separator), _ROWS_ABOVE_HEADER)
            ):
                named = {fields.named(cell.text) for cell in row if cell.text} - {None}
                fit = (len(named), -index)
                if fit > best:
                    best, place = fit, (separator, index)
    if place is None:
        if not fields.are_known:
            raise RulesetError([])
        message = "this card list has no header: no row at its top names the card's fields"
        hint = f"the columns can be {joined(fields.names)}"
        span = Span(file, 0, len(file.lines[0]))
        raise RulesetError([file_problems.CARD_LIST_HEADER.at(span, message, hint)])
    return place


def _columns_under(
    header: list[Scalar], fields: _Fields, found: list[Diagnostic]
) -> dict[int, Scalar]:
    """The field that each column fills, by the column's place."""
    unused = dict(fields.names)
    for cell in header:
        unused.pop(fields.named(cell.text) or "", None)
    columns: dict[int, Scalar] = {}
    taken: set[str] = set()
    for place, cell in enumerate(header):
        name = fields.named(cell.text) if cell.text else None
        if name is None and cell.text and fields.are_known and not _NOTES.match(cell.text):
            message = f'the column "{cell.text}" is not a field of this kind of card'
            name = closest(_loose(cell.text), worth_suggesting(unused, found))
            hints = [f'did you mean "{name}"?'] if name else [*_for_a_stray_column(unused)]
            found.append(file_problems.CARD_LIST_HEADER.at(cell.span, message, *hints))
            unused.pop(name or "", None)
        if name in taken:
            found.append(_twice(standing_for(cell.span, name)))
        elif name:
            columns[place] = standing_for(cell.span, name)
            taken.add(name)
    return columns


def _for_a_stray_column(unused: dict[str, None]) -> Iterator[str]:
    if "copies" in unused:
        yield 'how many there are of a card goes under "copies"'
    yield 'add it to "fields", or put # before its heading to leave it out'


def _card(
    row: list[Scalar], headings: list[str], columns: dict[int, Scalar], found: list[Diagnostic]
) -> Node:
    span = _span(row)
    for place, cell in enumerate(row):
        if cell.text and not (place < len(headings) and headings[place]):
            message = f'"{cell.text}" stands in a column that has no heading'
            hint = "a cell that holds the separator needs double quotes around it"
            found.append(file_problems.CARD_LIST_ROW.at(cell.span, message, hint))
            return Broken(span)
    if [cell.text for cell in row] == headings:
        found.append(file_problems.CARD_LIST_ROW.at(span, "this row repeats the header"))
        return Broken(span)
    # Some programs leave out the empty cells at the end of a row.
    empty = Scalar(Span(span.file, span.end, span.end), "")
    cells = ((name, row[place] if place < len(row) else empty) for place, name in columns.items())
    return Mapping(span, {name.text: (name, cell) for name, cell in cells})


def _span(row: list[Scalar]) -> Span:
    return Span(row[0].span.file, row[0].span.start, row[-1].span.end)
