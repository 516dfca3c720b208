"""Tells the rows that add up others from cards that are merely called "Sum" or "Total War"."""

import re
from collections import defaultdict
from dataclasses import dataclass
from fractions import Fraction

from tablerules.source.sheets.cells import number_in
from tablerules.source.sheets.rows import Row, filled, has_letters

_WORDS = (
    r"(?:grand |sub-?|sous-)?totals?|sum|(?:zwischen|gesamt)?summe|(?:ins)?gesamt|somme|totale"
    r"|totaal|totalt|summa|yhteensä|razem|suma|celkem|összesen|toplam|итого|всего|σ|合計|合计|总计|합계"
)
_ALONE = re.compile(rf"\W*(?:{_WORDS})(?:\W+(?:cards|count|copies))?\W*", re.IGNORECASE)
_AMONG_OTHERS = re.compile(rf"\b(?:{_WORDS})\b", re.IGNORECASE)
_STATISTIC = re.compile(r"(?:average|avg|mean|median|min|max|count|durchschnitt|moyenne)\W*", re.I)
_NO_COINCIDENCE = 10  # a smaller number may equal a sum by chance


@dataclass
class _Column:
    """Of some rows."""

    total: Fraction | int = 0
    largest: Fraction | int = 0

    def add(self, value: Fraction | int) -> None:
        self.total, self.largest = self.total + value, max(self.largest, value)

    def adds_up_to(self, value: Fraction | int) -> bool:
        return value == self.total > self.largest


def is_called_total(row: Row) -> bool:
    return bool(_ALONE.fullmatch(re.sub(r"\d", "", " ".join(_words(row)))))


def totals(rows: list[Row]) -> dict[int, bool]:
    """By its place, each row that may be a total, and whether it surely is one."""
    labels = [" ".join(_words(row)[:2]) for row in rows]
    cards = [
        {place for place, cell in enumerate(row) if cell.text}
        for row, label in zip(rows[:-1], labels, strict=False)
        if label and filled(row)[1:] and not _AMONG_OTHERS.search(label)
    ]
    always_filled = set.intersection(*cards) if cards else set()
    have_words = 2 * sum(map(bool, labels)) > len(rows)
    columns: defaultdict[int, _Column] = defaultdict(_Column)
    section: defaultdict[int, _Column] = defaultdict(_Column)  # since a total or a heading
    found: dict[int, bool] = {}
    for number, (row, label) in enumerate(zip(rows, labels, strict=True)):
        values = _values(row)
        large = any(one > columns[place].largest > 0 for place, one in values.items())
        sums = [
            one
            for n, one in values.items()
            if columns[n].adds_up_to(one) or section[n].adds_up_to(one)
        ]
        has_gaps = any(place >= len(row) or not row[place].text for place in always_filled)
        is_last = number == len(rows) - 1
        if not label:
            found |= {number: True} if sums and have_words else {}
        elif _AMONG_OTHERS.search(label) and is_called_total(row):
            is_sure = sums or not values or (large and (has_gaps or is_last))
            found |= (
                {number: bool(is_sure)}
                if is_sure or large or has_gaps or is_last or not number
                else {}
            )
        elif _AMONG_OTHERS.search(label) and (sums or (large and has_gaps and is_last)):
            found[number] = bool(sums[1:] or (sums and has_gaps))
        elif _STATISTIC.fullmatch(label) and (found.get(number - 1) or (is_last and has_gaps)):
            found[number] = found.get(number - 1, False)
        elif is_last and has_gaps and max(sums, default=0) >= _NO_COINCIDENCE:
            found[number] = False
        if number in found or len(filled(row)) == 1:
            section.clear()
            continue
        for place, value in values.items():
            columns[place].add(value)
            section[place].add(value)
    # A total may also stand above the rows that it adds up.
    if found.get(0) is False:
        found[0] = any(columns[n].adds_up_to(one) for n, one in _values(rows[0]).items())
    return found


def _values(row: Row) -> dict[int, Fraction | int]:
    return {place: value for place, cell in enumerate(row) if (value := number_in(cell))}


def _words(row: Row) -> list[str]:
    return [cell.text for cell in row if has_letters(cell.text) and number_in(cell) is None]
