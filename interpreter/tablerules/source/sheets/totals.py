"""Tells the rows that add up others from cards that are merely called "Sum" or "Total War"."""

import re
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from tablerules.source.sheets.cells import number_in
from tablerules.source.sheets.rows import Row, cell_at, filled, has_letters

_SUM = "summ?[ae]?|somme|σ"  # a card may well be called so
_WORDS = (
    rf"(?:grand |sub-?|sous-)?totals?|{_SUM}|(?:zwischen|gesamt)summe|(?:ins)?gesamt|totale|totaal"
    r"|totalt|yhteensä|razem|celkem|összesen|toplam|итого|всего|合計|合计|总计|합계"
)
_ALONE = re.compile(rf"\W*(?:{_WORDS})(?:\W+(?:cards|count|copies))?\W*", re.IGNORECASE)
_AMONG_OTHERS = re.compile(rf"\b(?:{_WORDS})\b", re.IGNORECASE)
_AVERAGE = re.compile(r"(?:average|avg|mean|median|durchschnitt|moyenne)\W*", re.IGNORECASE)
_EXTREME = re.compile(r"(?:min|max|count)\W*", re.IGNORECASE)
_NO_COINCIDENCE = 10  # a smaller number may equal a sum by chance
_Number = Fraction | int


@dataclass
class _RunningSum:
    """The sum and the largest of the numbers in a column so far."""

    total: _Number = 0
    largest: _Number = 0

    def add(self, value: _Number) -> None:
        self.total, self.largest = self.total + value, max(self.largest, value)

    def adds_up_to(self, value: _Number) -> bool:
        return value == self.total > self.largest


class _Signs(NamedTuple):
    """The signs that a row may be a total."""

    has_numbers: bool
    sums: list[_Number]  # its numbers that add up their columns
    is_large: bool  # one of them is larger than all above it, as an outdated sum is
    has_gaps: bool  # where every card has a value
    is_first: bool
    is_last: bool
    follows_total: bool


def is_called_total(row: Row) -> bool:
    return bool(_ALONE.fullmatch(re.sub(r"\d", "", _label(row, None))))


def totals(rows: list[Row], name: int | None, serial: Collection[int]) -> dict[int, bool]:
    """Finds the place of each row that may be a total, and whether it surely is one."""
    labels = [_label(row, name) for row in rows]
    cards = [
        {place for place, cell in enumerate(row) if cell.text}
        for row, label in zip(rows[:-1], labels, strict=False)
        if label and filled(row)[1:] and not _AMONG_OTHERS.search(label)
    ]
    always_filled = set.intersection(*cards) if cards else set()
    have_labels = 2 * sum(map(bool, labels)) > len(rows)
    above: defaultdict[int, _RunningSum] = defaultdict(_RunningSum)
    section: defaultdict[int, _RunningSum] = defaultdict(_RunningSum)  # since a total or a heading
    found: dict[int, bool] = {}
    for number, (row, label) in enumerate(zip(rows, labels, strict=True)):
        values = _values(row, serial)
        signs = _Signs(
            bool(values),
            [one for n, one in values if above[n].adds_up_to(one) or section[n].adds_up_to(one)],
            any(one > above[n].largest > 0 for n, one in values),
            any(place >= len(row) or not row[place].text for place in always_filled),
            number == 0,
            number == len(rows) - 1,
            found.get(number - 1, False),
        )
        if (label or have_labels) and (is_sure := _verdict(row, label, signs)) is not None:
            found[number] = is_sure
        if number in found or len(filled(row)) == 1:
            section.clear()
            continue
        for place, value in values:
            above[place].add(value)
            section[place].add(value)
    # A total may also stand above the rows that it adds up.
    if found.get(0) is False:
        found[0] = any(above[n].adds_up_to(one) for n, one in _values(rows[0], serial))
    return found


def _verdict(row: Row, label: str, signs: _Signs) -> bool | None:
    """Returns True for a total, False for a row that may be one, and None for a card."""
    if not label:
        return True if signs.sums else None
    looks_outdated = signs.is_large and signs.is_last
    is_large_sum = max(signs.sums, default=0) >= _NO_COINCIDENCE
    adds_up = is_large_sum or bool(signs.sums and signs.is_last)
    if _AMONG_OTHERS.search(label) and is_called_total(row):
        is_name = re.fullmatch(_SUM, label, re.IGNORECASE)
        if adds_up or (not is_name and (signs.sums or looks_outdated or not signs.has_numbers)):
            return True
        stands_out = signs.is_large or signs.has_gaps or signs.is_first or signs.is_last
        return False if stands_out else None
    if _AMONG_OTHERS.search(label) and (signs.sums or (looks_outdated and signs.has_gaps)):
        return adds_up and bool(signs.sums[1:] or signs.has_gaps)
    is_footer = signs.is_last and signs.has_gaps
    if _AVERAGE.fullmatch(label) and (signs.follows_total or is_footer):
        return signs.follows_total
    if _EXTREME.fullmatch(label) and signs.follows_total and signs.has_gaps:
        return True
    return False if is_footer and is_large_sum else None


def _values(row: Row, serial: Collection[int]) -> list[tuple[int, _Number]]:
    return [(n, one) for n, cell in enumerate(row) if n not in serial and (one := number_in(cell))]


def _label(row: Row, name: int | None) -> str:
    """The row's words, or else a name such as +4."""
    words = [cell.text for cell in row if has_letters(cell.text) and number_in(cell) is None]
    return " ".join(words) or ("" if name is None else cell_at(row, name).text)
