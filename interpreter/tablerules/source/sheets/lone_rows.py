"""Tells which of the rows that hold only a name are plainly headings or notes."""

import re
from itertools import pairwise

from tablerules.source.sheets.rows import Row, row_span, title

_DECORATED = re.compile(r"(?:[-=*#_~/<>—–`]{2}|[#—–]\s).*|.*\w:|\[\w[\w ]+]", re.DOTALL)
_SENTENCE = 5  # words


def is_decorated(text: str) -> bool:
    return bool(_DECORATED.fullmatch(text))


def part_evenly(lone: list[int], rows: list[Row]) -> bool:
    """Whether they stand where headings would: the first on top, and each above several rows."""
    sizes = [after - number - 1 for number, after in pairwise([*lone, len(rows)])]
    return len(lone) > 1 and lone[0] == 0 and min(sizes) > 1


def section_headings(lone: list[int], rows: list[Row], name: int | None) -> set[int]:
    """A sheet with sections starts with a heading, and each heading has cards under it."""

    def follows_gap(number: int) -> bool:
        above = row_span(rows[number - 1]).ending.line
        return number > 0 and rows[number][0].span.line > above + 1

    heads = {
        n: title(rows[n], name).text for n, after in pairwise([*lone, len(rows)]) if after > n + 1
    }
    if 0 not in heads:
        return set()
    cards = {*range(len(rows))} - {*lone}
    marked = {n for n, text in heads.items() if re.fullmatch(r"\w+ cards", text, re.IGNORECASE)}
    if not any(title(rows[number], name).text.isupper() for number in cards):
        marked |= {number for number, text in heads.items() if text.isupper()}
    if not any(map(follows_gap, cards)) and (apart := set(filter(follows_gap, heads))):
        marked |= {0, *apart}
    if len(heads) > 1 and all(n in marked or text.endswith("s") for n, text in heads.items()):
        return set(heads)
    return marked if 0 in marked else set()


def footnotes(lone: list[int], rows: list[Row], name: int | None) -> set[int]:
    """Sentences under the last card, far longer than any card's name."""
    if lone[-1:] != [len(rows) - 1]:
        return set()
    cards = {*range(len(rows))} - {*lone}
    sizes = [len(title(row, name).text.split()) for row in rows]
    least, last = max([_SENTENCE, *(2 * sizes[n] for n in cards)]), max(cards, default=0)
    return {number for number in lone if number > last and sizes[number] >= least}
