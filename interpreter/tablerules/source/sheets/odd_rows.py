"""Decides which rows of a sheet are no cards, for `from` and for `new --from` alike."""

import re
from collections.abc import Callable, Collection
from dataclasses import dataclass
from itertools import islice, pairwise
from typing import NamedTuple

from tablerules.diagnostics.catalogue import ASSUMED, DOUBTFUL_SHEET
from tablerules.diagnostics.diagnostic import Diagnostic
from tablerules.diagnostics.span import SheetFile
from tablerules.diagnostics.wording import plural, some
from tablerules.source.data import as_yaml
from tablerules.source.sheets import headings
from tablerules.source.sheets.cells import number_in
from tablerules.source.sheets.fields import NOTES, letters, plain
from tablerules.source.sheets.from_entry import entry_with
from tablerules.source.sheets.rows import (
    MOST_NAMED,
    NAME_LENGTH,
    Row,
    cell_at,
    filled,
    has_letters,
    row_span,
    spellings,
    title,
)
from tablerules.source.sheets.totals import is_called_total, totals
from tablerules.source.tree import Node

Keys = dict[str, bool | list[str]]  # of `from`
_REASONS = {
    "struck": ("it is struck out", "they are struck out"),
    "hidden": ("it is hidden", "they are hidden"),
    "units": ("it seems to explain the columns", ""),
    "total": ("it looks like a total", "they look like totals"),
    "nameless": ("it has no name", "they have no name"),
    "heading": ("it looks like a heading or a note", "they look like headings or notes"),
    "lone": ("it holds only a name, like a heading", "they hold only a name, like headings"),
}
_UNIT = re.compile(
    r"[(\[<](?![x*?].$).*[)\]>]|(?:card )?name|units?|einheit|unité|types?|text|str(?:ing)?"
    r"|int(?:eger)?|num(?:ber)?|float",
    re.IGNORECASE,
)
_SAMPLE = 50  # rows
_DECORATED = re.compile(r"(?:[-=*#_~/<>—–`]{2}|[#—–]\s).*|.*\w:|\[\w[\w ]+]", re.DOTALL)
_SENTENCE = 5  # words


@dataclass
class RowDecision:
    """What is done with rows of which the ruleset has not said whether they count."""

    rows: list[Row]
    named: str
    what: str  # a key of _REASONS
    keep: bool  # where it is not sure, whether that is likelier
    is_sure: bool
    to_leave_out: Keys
    to_keep: Keys

    @property
    def outcome(self) -> str:
        done = "kept, although" if self.keep else "left out, as"
        return f"{self.named} {'are' if self.rows[1:] else 'is'} {done} {self._reason}"

    @property
    def doubt(self) -> str:
        return f"{self.named} may or may not count, as {self._reason}"

    @property
    def _reason(self) -> str:
        return _REASONS[self.what][len(self.rows) > 1]


def advice(keys: Keys, entry: Node) -> str:
    written = []
    for key, value in keys.items():
        if isinstance(value, list):
            value = [*(word.word() for word in entry[key].each()), *value]
        short = value[0] if isinstance(value, list) and len(value) == 1 else value
        written.append(f"{key}: {as_yaml(short)}")
    return f"write {entry_with(entry, ', '.join(written))}"


def explained(decision: RowDecision, entry: Node) -> Diagnostic:
    span, them = row_span(decision.rows[0]), "them" if decision.rows[1:] else "it"
    hints = [
        f"to leave {them} out, {advice(decision.to_leave_out, entry)}",
        f"to keep {them}, {advice(decision.to_keep, entry)}",
    ]
    if not decision.is_sure:
        return DOUBTFUL_SHEET.at(span, decision.doubt, *hints)
    hints = hints[::-1] if decision.keep else hints
    return ASSUMED.at(span, decision.outcome, *hints)


class ColumnRoles(NamedTuple):
    header: Row  # empty where there is none
    read: Collection[int]  # the columns
    name: int | None = None  # its column, where the ruleset tells it
    needs_name: bool = True
    needs_more: bool = False  # whether a row that holds only a name would be refused
    # Whether a column's field would refuse this text.
    refuses: Callable[[int, str], bool] = lambda place, text: True


class OddRows:
    def __init__(self, rows: list[Row], roles: ColumnRoles, entry: Node) -> None:
        self.rows = rows  # those that count
        self.decisions: list[RowDecision] = []
        self._all, self._roles, self._entry = rows, roles, entry
        places = [n for n, one in enumerate(roles.header) if one.text and not NOTES.match(one.text)]
        self._places = places or list(range(max(map(len, rows), default=0)))
        self.name = name_column(rows, roles)
        self._serial = {place for place in self._places if _is_serial(rows, place)}
        self._kept = {plain(word.word()) for word in entry["keep"].each()}
        self._sections = entry["sections"].truth
        for step in self._struck, self._units, self._totals, self._nameless, self._lone:
            if self.rows:
                step()
        self._hidden()
        # Such cards would go too, if the advice to write `sections: true` were followed.
        for decision in (one for one in self.decisions if "sections" in one.to_leave_out):
            own = set(map(id, decision.rows))
            odd = [row for row in self.rows if self._is_lone(row) or is_called_total(row)]
            if words := self._titles([row for row in odd if id(row) not in own]):
                decision.to_leave_out["keep"] = words

    def _struck(self) -> None:
        def is_struck(row: Row) -> bool:
            cell, file = title(row, self.name), row[0].span.file
            return isinstance(file, SheetFile) and file.struck.get(cell.span.start, False)

        struck = [*filter(is_struck, self.rows)]
        self._decide_by("struck_rows", struck, "struck", keep=False, is_sure=False)

    def _hidden(self) -> None:
        # A filter hides rows too, so hiding alone takes no card out of the deck.
        hidden = [
            row
            for row in self.rows
            if isinstance(file := row[0].span.file, SheetFile)
            and row[0].span.line in file.hidden_lines
        ]
        self._decide_by("hidden_rows", hidden, "hidden", keep=True, is_sure=True)

    def _units(self) -> None:
        """Finds a first row with no number above any column of numbers."""
        first, *rest = self.rows
        tops = {
            place: text
            for place in self._places
            if self._holds_numbers(place, rest) and (text := cell_at(first, place).text)
        }
        if not tops or not self._roles.header or self._is_kept(first):
            return
        if any(number_in(first[place]) is not None for place in tops):
            return
        refused = [self._roles.refuses(*top) for top in tops.items() if top[0] in self._roles.read]
        name = None if self.name is None else cell_at(first, self.name).text
        if name is None and any(has_letters(cell.text) for cell in rest[0]):
            name = "".join(cell.text for place, cell in enumerate(first) if place not in tops)
        are_units = all(map(_UNIT.fullmatch, tops.values()))
        are_words = all(re.search(r"[^\W\d]{2}", top) for top in tops.values())
        is_sure = (name == "" and self._roles.needs_name) or bool(_UNIT.fullmatch(name or ""))
        is_sure = all(refused) and (is_sure or are_units)
        if is_sure or (are_words and sum(refused) > 1):
            self._decide([first], "units", keep=False, is_sure=is_sure)

    def _holds_numbers(self, place: int, rows: list[Row]) -> bool:
        cells = [cell for row in rows[:_SAMPLE] if (cell := cell_at(row, place)).text]
        return 2 * sum(number_in(cell) is not None for cell in cells) > len(cells)

    def _totals(self) -> None:
        found = totals(self.rows, self.name, self._serial)
        if self._sections:
            found |= {n: True for n, row in enumerate(self.rows) if is_called_total(row)}
        if self._sections is False:
            self._kept |= {plain(title(self.rows[number], self.name).text) for number in found}
        rows = [
            (self.rows[n], sure) for n, sure in found.items() if not self._is_kept(self.rows[n])
        ]
        sure, unsure = ([row for row, one in rows if one is wanted] for wanted in (True, False))
        if self._sections:
            self._drop(sure)
        else:
            self._decide(sure, "total", keep=False, is_sure=True)
        self._decide(unsure, "total", keep=True, is_sure=False)

    def _nameless(self) -> None:
        name = self.name
        if name is None:
            return
        numbering = {place for place in self._serial if _is_numbering(self._roles.header, place)}
        counts = [place for place in self._places if place != name and place not in numbering]

        def is_blank(row: Row) -> bool:
            """Says whether the row looks as if it had been prepared for a later card."""
            cells = [cell for place in counts if (cell := cell_at(row, place)).text]
            values = [number_in(cell) for cell in cells]
            words = sum(value is None for value in values)
            is_few = 2 * words <= len(counts) and len(cells) < max(1, len(counts))
            return is_few and all(value in (None, 0, 1) for value in values)

        rows = [row for row in self.rows if not cell_at(row, name).text and not self._is_kept(row)]
        if self._sections is not None:
            rows = [row for row in rows if not self._is_lone(row)]
        if "nameless_rows" in self._entry:
            self._decide_by("nameless_rows", rows, "", keep=False, is_sure=True)
            self._kept |= {plain(title(row, name).text) for row in rows}
            return
        full = [row for row in rows if self._is_read(row) and not is_blank(row)]
        # In some decks, such as the standard one, only a few cards have a name.
        if not self._roles.needs_name or (full[1:] and 3 * len(full) > len(self.rows)):
            rows, full = [row for row in rows if not self._is_read(row)], []
        blank = [row for row in rows if is_blank(row) or not self._is_read(row)]
        if full:
            self._decide_by("nameless_rows", rows, "nameless", keep=not blank, is_sure=False)
        else:
            self._decide_by("nameless_rows", blank, "nameless", keep=False, is_sure=True)

    def _is_read(self, row: Row) -> bool:
        return any(cell_at(row, place).text for place in self._roles.read)

    def _is_lone(self, row: Row) -> bool:
        return len(filled(row)) == 1 or not self._is_read(row)

    def _lone(self) -> None:
        rows, width = self.rows, len(self._places)
        lone = [n for n, row in enumerate(rows) if self._is_lone(row) and not self._is_kept(row)]
        if width < 2 or self._sections is False:
            return
        if self._sections:
            self._drop([rows[number] for number in lone])
            return
        # A table's row may be named by a column that no field reads.
        lone = [n for n in lone if len(filled(rows[n])) == 1 or self.name is None]
        lone = [n for n in lone if not self._is_rank(rows[n])]
        sure = {n for n in lone if is_decorated(title(rows[n], self.name).text)}
        # In some sheets it is usual for a card to be only a name.
        lone = lone if 2 * len(lone) <= len(rows) else sorted(sure)
        sure |= section_headings(lone, rows, self.name)
        sure |= footnotes(lone, rows, self.name)
        if not sure and self._roles.needs_more and part_evenly(lone, rows):
            sure = set(lone)
        # The last row heads nothing, and one empty cell is little to go by.
        rest = [n for n in lone if n not in sure and (width > 2 or n < len(rows) - 1)]
        left_out, doubted = [rows[n] for n in sorted(sure)], [rows[n] for n in rest]
        is_all = len(sure) == sum(map(self._is_lone, rows))
        how: Keys | None = {"sections": True} if is_all else None
        self._decide(left_out, "heading", keep=False, is_sure=True, to_leave_out=how)
        if not rest:
            return
        opens = rest[0] == 0 and 1 not in lone
        are_usual = self._has_gaps_everywhere()
        keep = not (opens and (part_evenly(rest, rows) or not (rest[1:] or are_usual)))
        is_sure = not opens and not sure and (width == 2 or are_usual)
        self._decide(doubted, "lone", keep=keep, is_sure=is_sure)

    def _is_rank(self, row: Row) -> bool:
        """Says whether it is a number alone, where the cards have their numbers and no names."""
        place = next(place for place, cell in enumerate(row) if cell.text)
        is_number = self.name is None and number_in(row[place]) is not None
        return is_number and place in self._roles.read and self._holds_numbers(place, self.rows)

    def _has_gaps_everywhere(self) -> bool:
        """Says whether each column is left empty by some card that is more than a name."""
        cards = [row for row in self.rows if not self._is_lone(row)]
        others = (place for place in self._places if place != self.name)
        return not any(all(cell_at(row, place).text for row in cards) for place in others)

    def _is_kept(self, row: Row) -> bool:
        return bool(self._kept) and not self._kept.isdisjoint(spellings(row, self.name))

    def _skipping(self, rows: list[Row]) -> Keys:
        """Skips rows by name, unless that takes others too or ceases to fit as a sum changes."""
        words, own = self._titles(rows), set(map(id, rows))
        wanted = set(map(plain, words))
        others = (row for row in self._all if id(row) not in own)
        is_shared = any(wanted & spellings(row, self.name) for row in others)
        is_number = any(number_in(title(row, self.name)) is not None for row in rows)
        return {"sections": True} if is_shared or is_number else {"skip": words}

    def _titles(self, rows: list[Row]) -> list[str]:
        return list(dict.fromkeys(title(row, self.name).text for row in rows))

    def _decide_by(self, key: str, rows: list[Row], what: str, keep: bool, is_sure: bool) -> None:
        if key not in self._entry:
            self._decide(rows, what, keep, is_sure, {key: False}, {key: True})
        elif not self._entry[key].truth:
            self._drop(rows)

    def _decide(
        self,
        rows: list[Row],
        what: str,
        keep: bool,
        is_sure: bool,
        to_leave_out: Keys | None = None,
        to_keep: Keys | None = None,
    ) -> None:
        if not rows:
            return
        is_settled = self._sections and is_sure and not keep and not to_keep
        if not is_settled:
            to_leave_out = to_leave_out or self._skipping(rows)
            to_keep = to_keep or {"keep": self._titles(rows)}
            listed = some([self._named(row) for row in rows], MOST_NAMED)
            named = f"{plural('row', len(rows))} {listed}"
            self.decisions.append(
                RowDecision(rows, named, what, keep, is_sure, to_leave_out, to_keep)
            )
        if keep:
            self._kept |= set(map(plain, self._titles(rows)))
        else:
            self._drop(rows)

    def _named(self, row: Row) -> str:
        cell = title(row, self.name)
        is_named = self.name is None or cell_at(row, self.name).text != ""
        line = row[0].span.line
        return f'{line} ("{cell.text[:NAME_LENGTH]}")' if is_named else str(line)

    def _drop(self, rows: list[Row]) -> None:
        unwanted = set(map(id, rows))
        self.rows = [row for row in self.rows if id(row) not in unwanted]


def _is_serial(rows: list[Row], place: int) -> bool:
    values = (number_in(cell) for row in rows if (cell := cell_at(row, place)).text)
    steps = [a is not None and b == a + 1 for a, b in pairwise(islice(values, _SAMPLE))]
    # Quantities of 1 and 2 have the total 3, but then that row is called so.
    return len(steps) > 1 and all(steps) and (len(steps) > 2 or not is_called_total(rows[-1]))


def _is_numbering(header: Row, place: int) -> bool:
    """Says whether the column numbers the rows, unlike a column of ranks."""
    return place < len(header) and letters(header[place].text) in ("", "id", "n", "no", "nr")


def name_column(rows: list[Row], roles: ColumnRoles) -> int | None:
    """The column that is headed as a name, or else a first one of short, different words."""
    if roles.name is not None:
        return roles.name
    for place, cell in enumerate(roles.header):
        if headings.is_a(headings.NAME, cell.text):
            return place
    first = next(n for n in range(len(roles.header) + 1) if not _is_numbering(roles.header, n))
    heading = roles.header[first].text if first < len(roles.header) else ""
    if headings.is_usual(heading) and not headings.is_a(headings.WEAK_NAME, heading):
        return None
    words = [text for row in rows if has_letters(text := cell_at(row, first).text)]
    names = {word for word in words if len(word) <= NAME_LENGTH}
    return first if len(names) > max(1, len(words) * 3 / 4) and 4 * len(words) > len(rows) else None


def is_decorated(text: str) -> bool:
    return bool(_DECORATED.fullmatch(text))


def part_evenly(lone: list[int], rows: list[Row]) -> bool:
    """Says whether they stand where headings would: the first on top, and each above several
    rows."""
    sizes = [after - number - 1 for number, after in pairwise([*lone, len(rows)])]
    return len(lone) > 1 and lone[0] == 0 and min(sizes) > 1


def section_headings(lone: list[int], rows: list[Row], name: int | None) -> set[int]:
    """Finds the headings of sections. The first row is one, and each has cards under it."""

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
    """Finds sentences under the last card that are far longer than any card's name."""
    if lone[-1:] != [len(rows) - 1]:
        return set()
    cards = {*range(len(rows))} - {*lone}
    sizes = [len(title(row, name).text.split()) for row in rows]
    least, last = max([_SENTENCE, *(2 * sizes[n] for n in cards)]), max(cards, default=0)
    return {number for number in lone if number > last and sizes[number] >= least}
