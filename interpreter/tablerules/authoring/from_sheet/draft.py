"""Declares the cards of a card list, and puts them into a small game."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from tablerules.authoring.from_sheet.columns import (
    NOTHING,
    SheetColumn,
    columns_of,
    declare,
    field_name,
    is_unwanted,
    odd_one_out,
    thousands_mark,
)
from tablerules.authoring.from_sheet.sheet_layout import SheetLayout, lay_out
from tablerules.authoring.starters import TEMPLATE, new_game
from tablerules.diagnostics.span import column_letters
from tablerules.diagnostics.wording import VERY_ALIKE, closest, joined
from tablerules.language.declarations.cards import COLOURS
from tablerules.source.data import as_yaml
from tablerules.source.files import SheetSource
from tablerules.source.sheets import headings
from tablerules.source.sheets.cells import means_dates
from tablerules.source.sheets.fields import letters, plain
from tablerules.source.sheets.numbers import bare_quantity, decimal
from tablerules.source.sheets.rows import NAME_LENGTH
from tablerules.system.text import wrapped

_GAME = TEMPLATE.with_name("from-sheet.yaml")
_OWN_NAMES = ("card", "deck", "market", "kept", "market_size", "cards_each", "players", "out")
_RESERVED = (
    *("copies", "id", "not", "faces", "me", "none", "true", "false", "this", "teams"),
    *("if", "else", "and", "or", "in", "for", "where", "by", "then", "of", "per"),
)
_TYPES = ("text", "number", "boolean", "player", "team", "steps", "list", "zone", "formula")
_LABEL_FIELDS = 3


class FirstRuleset(NamedTuple):
    text: str
    assumed: list[str]


def new_from_sheet(
    title: str, file: str, document: SheetSource, written_as: str, sheet: str | None
) -> FirstRuleset:
    """Drafts a ruleset that names the sheet's file as `written_as`, or raises RulesetError."""
    cards = _Cards(lay_out(document, sheet))
    cards.work_out()
    assumed = cards.layout.assumed
    notes = (wrapped(f"- {line}", 96, hanging=2).split("\n") for line in assumed)
    parts = {
        "ASSUMED": "\n".join(f"#   {line}" for lines in notes for line in lines),
        "CARDS": "\n".join(cards.lines(written_as)),
        "POINTS": f"sum(c.{cards.points.name} for c in me.kept)"
        if cards.points
        else "count(me.kept)",
    }
    text = new_game(title, file, _GAME)[file]
    return FirstRuleset(
        re.sub(r"(?m)(?:^# )?<(\w+)>$", lambda found: parts.get(found[1], found[0]), text), assumed
    )


@dataclass
class _Cards:
    layout: SheetLayout
    fields: list[SheetColumn] = field(default_factory=list)
    quantity: SheetColumn | None = None
    title: SheetColumn | None = None
    rule: SheetColumn | None = None
    points: SheetColumn | None = None

    def work_out(self) -> None:
        self.columns = columns_of(self.layout)
        usable = [
            one for one in self.columns if one.texts and (one.heading or not self.layout.header)
        ]
        self.title = _title(usable)
        self.quantity = _quantity([one for one in usable if one is not self.title], self.title)
        others = [one for one in usable if one is not self.quantity]
        wanted = [one for one in others if one is self.title or not _is_left_out(one)]
        self.fields = wanted or others or usable
        thousands = thousands_mark(self.fields)
        for column in self.fields:
            is_words = column is self.title or headings.is_a(headings.RULE, column.heading)
            declare(column, thousands, may_be_enum=not is_words)
        if self.title:
            self.title.declaration = {"type": "text"}
        self._choose_roles()
        self._claim_built_in_headings()
        self._give_names()
        if thousands and any(one.type == "number" for one in self.fields):
            self.layout.keys["thousands"] = thousands
            self.layout.assumed.append(f'In a number, "{thousands}" is the mark for thousands.')
        self.layout.assumed += self._assumptions([one for one in usable if one not in self.fields])

    def _choose_roles(self) -> None:
        texts = [one for one in self.fields if one.type == "text" and one is not self.title]
        sentences = [one for one in texts if any(len(text.split()) > 3 for text in one.texts)]
        self.rule = _first(headings.RULE, texts) or next(iter(sentences), None)
        numbers = [one for one in self.fields if one.type == "number"]
        numbers.sort(key=lambda column: letters(column.heading) in ("id", "no", "nr", ""))
        self.points = _first(headings.POINTS, numbers) or next(iter(numbers), None)

    def _claim_built_in_headings(self) -> None:
        """Makes a field of a column that would be read as `id` or `copies`, but is unfit for it."""
        for column in self.columns:
            is_built_in = letters(column.heading) in ("id", "copies") and column.heading[0] != "#"
            is_id = letters(column.heading) == "id" and _is_distinct(column)
            if is_built_in and not is_id and column not in (*self.fields, self.quantity):
                column.declaration = {"type": "text"}
                self.fields.append(column)
        if self.quantity and (odd := _odd_quantities(self.quantity)):
            self.quantity.declaration = {"type": "number", "default": 1, "reads": odd}
            if self.quantity not in self.fields:
                self.fields.append(self.quantity)

    def _give_names(self) -> None:
        if not self.layout.header:
            for column, name in (self.title, "name"), (self.rule, "rule"):
                if column:
                    column.name = name
        taken = [*_RESERVED, *_OWN_NAMES]
        for column in self.fields:
            column.name = field_name(column, taken, _OWN_NAMES)
            taken.append(column.name)
        for column in self.fields:
            # An enum is called like its field, which must not make another field look misspelt.
            others = [one.name for one in self.fields if not one.values]
            if column.values and (
                column.name in _TYPES or closest(column.name, others, VERY_ALIKE)
            ):
                column.values, column.declaration = [], {"type": "text"}
            column.declaration["type"] = column.type.format(column.name)
            if self.layout.header and (heading := self._heading(column)):
                column.declaration["heading"] = heading

    def _heading(self, column: SheetColumn) -> str | None:
        """The `heading` to write, or None where the field's name finds the column by itself."""
        alike = [one for one in self.columns if letters(one.heading) == letters(column.heading)]
        same = [one for one in alike if plain(one.heading) == plain(column.heading)]
        if len(same) > 1 or column.heading == "none":
            return f"column {column_letters(column.place)}"
        is_found = letters(column.heading) == letters(column.name) and column.heading[0] != "#"
        return None if is_found and len(alike) == 1 else column.heading

    def _assumptions(self, left_out: list[SheetColumn]) -> Iterator[str]:
        if self.title:
            yield f"A card's name is in {self.title.title}."
        else:
            yield "No column holds names, so a card is named by its first values."
        if self.quantity:
            has_gaps = len(self.quantity.texts) < len(self.quantity.cells)
            gaps = " An empty cell is 1." if has_gaps else ""
            yield f"The number of copies is in {self.quantity.title}.{gaps}"
            for column in (one for one in self._like_quantities() if one is not self.quantity):
                yield f"If it is in {column.title}, name that in `copies`."
        else:
            yield "No column gives a number of copies, so each row is one card."
            for column in self._like_quantities():
                yield f"If {column.title} does, name it in `copies`."
        for kind, noun in ("number", "Numbers"), ("boolean", "Yes or no"), ("text", "Text"):
            if titles := [one.title for one in self.fields if one.type == kind]:
                yield f"{noun}: {joined(titles)}."
        for column in self.fields:
            if column.values:
                yield f"{column.title} is one of {joined(column.values, 'or')}."
            if column is not self.title and (odd := odd_one_out(column)):
                yield f'{column.title} is no number, as it holds "{odd.text}".'
            if scale := column.declaration.get("scale"):
                what = "percentages" if any("%" in text for text in column.texts) else "decimals"
                yield f"{column.title} has {what}, so the rules read it times {scale}."
            if isinstance(reads := column.declaration.get("reads"), dict):
                meanings = joined(f'"{key}" as {as_yaml(value)}' for key, value in reads.items())
                yield f"{column.title} reads {meanings}."
        if left_out := [one for one in left_out if one is not self.quantity]:
            yield f"Left out: {joined(one.title for one in left_out)}."
        for column in (one for one in left_out if one.holds_dates):
            yield f"{column.title} holds dates, which a spreadsheet also makes of 1/2 or 3-4."
        yield f"A card scores {self.points.title if self.points else 'one point'}."

    def lines(self, file: str) -> Iterator[str]:
        if enums := [column for column in self.fields if column.values]:
            yield "# Lists of words. A value that is new in the sheet must be added here."
            yield "enums:"
            yield from (f"  {column.name}: {as_yaml(column.values)}" for column in enums)
            yield ""
        yield "# The sheet is read each time, so a new card is a new row."
        yield from ("cards:", "  card:")
        entry = {"file": file, **self.layout.keys} if self.layout.keys else file
        yield f"    from: {as_yaml(entry)}"
        if not self.layout.header:
            names = [one.name or f"unused_{one.place + 1}" for one in self.columns]
            yield f"    columns: {as_yaml(names)}"
        yield "    fields:"
        for column in self.fields:
            is_short = len(column.declaration) == 1
            yield f"      {column.name}: {as_yaml(column.type if is_short else column.declaration)}"
        yield from self._copies()
        shown = sorted(self.fields, key=lambda column: not column.values)[:_LABEL_FIELDS]
        label = " ".join(f"${one.name}" for one in ([self.title] if self.title else shown))
        yield f"    label: {label}"
        if self.rule:
            yield f"    rule: ${self.rule.name}"
        coloured = (one for one in self.fields if {*map(str.casefold, one.values)} & {*COLOURS})
        if colour := next(coloured, None):
            yield f"    colour: ${colour.name}"

    def _copies(self) -> Iterator[str]:
        quantity = self.quantity
        if quantity in self.fields and quantity:
            yield f"    copies: {quantity.name}"
        elif quantity and plain(quantity.heading) != "copies":
            names = {column.name for column in self.fields}
            is_clear = self._heading(quantity) == quantity.heading
            is_clear &= not names & set(re.findall(r"\w+", quantity.heading.casefold()))
            by_letter = f"column {column_letters(quantity.place)}"
            written = headings.as_written(quantity.heading) if is_clear else by_letter
            yield f"    copies: {written}"
        elif not quantity and self._like_quantities():
            yield "    copies: 1"

    def _like_quantities(self) -> list[SheetColumn]:
        return [one for one in self.columns if one.likeness]


def _first(kind: re.Pattern[str], columns: list[SheetColumn]) -> SheetColumn | None:
    return next((column for column in columns if headings.is_a(kind, column.heading)), None)


def _is_distinct(column: SheetColumn) -> bool:
    return len(set(column.texts)) == len(column.cells)


def _is_left_out(column: SheetColumn) -> bool:
    is_id = letters(column.heading) == "id" and _is_distinct(column)
    are_slips = column.holds_dates and not means_dates(column.heading, column.cells)
    return is_id or are_slips or is_unwanted(column)


def _title(columns: list[SheetColumn]) -> SheetColumn | None:
    def holds_names(column: SheetColumn) -> bool:
        texts = column.texts
        words = [text for text in texts if decimal(text) is None and len(text) <= NAME_LENGTH]
        is_other = is_unwanted(column) or headings.is_a(headings.RULE, column.heading)
        return len(set(words)) > len(column.cells) * 2 / 3 and not is_other

    likely = [column for column in columns if holds_names(column)]
    likely.sort(key=lambda it: ("name" not in letters(it.heading), headings.is_usual(it.heading)))
    return (
        _first(headings.NAME, columns)
        or _first(headings.WEAK_NAME, likely)
        or next(iter(likely), None)
    )


def _quantity(columns: list[SheetColumn], title: SheetColumn | None) -> SheetColumn | None:
    def likeness(column: SheetColumn) -> int:
        found = column.likeness
        return found + (found > 0 and plain(column.heading) == "copies") * 2

    best = max(columns, key=likeness, default=None)
    # Without names of their own, cards are told apart by such a number, as in "red 7".
    needed = 1 if title and _is_distinct(title) else 2
    return best if best and likeness(best) >= needed else None


def _odd_quantities(column: SheetColumn) -> dict[str, int]:
    """What a cell that plainly means none stands for. Anything else is left to be reported."""
    blanks = {text: 0 for text in column.texts if NOTHING.fullmatch(text)}
    times = {text: int(bare) for text in column.texts if (bare := bare_quantity(text)) != text}
    return blanks | times if blanks else {}
