"""A row for each game, as CSV."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator

from tablerules.compiler.loader import Compiled
from tablerules.diagnostics.wording import inert
from tablerules.measure.run.batches import Done
from tablerules.measure.run.bot_games import GameRow
from tablerules.measure.studies import Study

# Where the list separator is a semicolon, a spreadsheet starts a new cell after each one.
_CELL_START = re.compile(r"(?:^|(?<=;))(?![^\W\d_]|$)")
_WHOLE_NUMBER = re.compile(r"0|-?[1-9][0-9]{0,14}")


class Spreadsheet:
    def __init__(self, study: Study, write: Callable[[str], None]) -> None:
        self._write = write
        self._seats = range(max(contender.game.players for contender in study.contenders))
        self._about = [
            [
                as_text(contender.game.name),
                as_text(" ".join(map("=".join, contender.settings.items()))),
            ]
            for contender in study.contenders
        ]
        header = ["game", "seed", "ending", "length"]
        header += [f"{what}_{seat + 1}" for what in ("score", "win") for seat in self._seats]
        header += ["ruleset", "settings"]
        if study.labels:
            header.append("value" if study.swept else "side")
            for about, label in zip(self._about, study.labels, strict=True):
                about.append(label if _WHOLE_NUMBER.fullmatch(label) else as_text(label))
        self._has_endings = any(one.compiled.checked.endings for one in study.contenders)
        if self._has_endings:
            header += ["named_ending", *(f"result_{seat + 1}" for seat in self._seats)]
        self._own = [[*_own_headings(one.compiled)] for one in study.contenders]
        self._own_columns = [*dict.fromkeys(name for names in self._own for name in names)]
        self._put([header + [*map(as_text, self._own_columns)]])

    def add(self, done: Done) -> None:
        self._put(
            [game + 1, *self._cells(row), *about, *self._results(row), *self._measured(row, own)]
            for game, rows in zip(done.games, done.rows, strict=True)
            for row, about, own in zip(rows, self._about, self._own, strict=True)
        )

    def _cells(self, row: GameRow) -> list[object]:
        seated = range(len(row.scores))
        wins = [f"{(seat in row.winners) / (len(row.winners) or 1):.9g}" for seat in seated]
        empty = [None] * (len(self._seats) - len(seated))
        return [row.seed, row.ending, row.length, *row.scores, *empty, *wins, *empty]

    def _results(self, row: GameRow) -> list[str]:
        if not self._has_endings:
            return []
        seated = dict.fromkeys(range(len(row.scores)), "lose")
        results = seated | dict.fromkeys(row.winners, "win") | dict.fromkeys(row.drawn, "draw")
        return [as_text(row.named_ending or ""), *(results.get(seat, "") for seat in self._seats)]

    def _measured(self, row: GameRow, headings: list[str]) -> list[int | None]:
        values = dict(zip(headings, row.own, strict=False))  # an unfinished game has none
        return [values.get(heading) for heading in self._own_columns]

    def _put(self, rows: Iterable[Iterable[object]]) -> None:
        text = io.StringIO()
        csv.writer(text).writerows(rows)
        self._write(text.getvalue())


def _own_headings(compiled: Compiled) -> Iterator[str]:
    for measure in compiled.checked.measures:
        for seat in measure.seats(compiled.rules.players):
            name = f"measure_{measure.name}"
            yield f"{name}.{seat + 1}" if measure.is_by_seat else name


def as_text(text: str) -> str:
    """An apostrophe keeps what starts with no letter from being read as a formula or a number."""
    return _CELL_START.sub("'", inert(text))
