"""Writes a line for each game of a simulation, as CSV."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import repeat
from typing import Any

import numpy as np

from tablerules.diagnostics.wording import inert
from tablerules.measure.arms import Treatment
from tablerules.measure.rows import recorder as r
from tablerules.measure.rows.layout import Layout
from tablerules.measure.run.batches import BatchResult
from tablerules.measure.simulation import Simulation
from tablerules.measure.stats.outcomes import Rows
from tablerules.measure.stats.tally import STATUS_WORDS

# Where the list separator is a semicolon, a spreadsheet starts a new cell after each one.
_CELL_START = re.compile(r"(?:^|(?<=;))(?![^\W\d_]|$)")
_WHOLE_NUMBER = re.compile(r"0|-?[1-9][0-9]{0,14}")


class Spreadsheet:
    """It has the columns of all arms. A cell that an arm or a game has nothing for is empty."""

    def __init__(self, run: Simulation, write: Callable[[str], None]) -> None:
        self._run, self._write = run, write
        self._layouts = [Layout(one.compiled, is_observed=False) for one in run.treatments]
        seats = range(1, max(one.game.players for one in run.treatments) + 1)
        self._header = ["game", "seed", "ending", "length"]
        self._header += [f"{what}_{seat}" for what in ("score", "win") for seat in seats]
        self._header += ["ruleset", "settings"]
        if run.labels:
            self._header.append("value" if run.swept else "side")
        if any(one.compiled.checked.endings for one in run.treatments):
            self._header += ["named_ending", *(f"result_{seat}" for seat in seats)]
        self._header += dict.fromkeys(name for one in self._layouts for name, _ in _own(one))
        self._put([map(as_text, self._header)])

    def add(self, result: BatchResult) -> None:
        run, arms = self._run, []
        each = zip(run.treatments, run.labels or [""], self._layouts, result.tallies, strict=True)
        for treatment, label, layout, tally in each:
            columns = _about(treatment, label) | _measured(Rows(np.concatenate(tally.rows), layout))
            columns |= {"game": (game + 1 for game in result.games), "seed": result.seeds}
            arms.append(
                zip(*(columns.get(one, repeat(None)) for one in self._header), strict=False)
            )
        self._put(line for lines in zip(*arms, strict=True) for line in lines)

    def _put(self, lines: Iterable[Iterable[object]]) -> None:
        text = io.StringIO()
        csv.writer(text).writerows(lines)
        self._write(text.getvalue())


def _about(treatment: Treatment, label: str) -> dict[str, Iterable[Any]]:
    label = label if _WHOLE_NUMBER.fullmatch(label) else as_text(label)
    settings = as_text(" ".join(map("=".join, treatment.settings.items())))
    cells = {"ruleset": as_text(treatment.game.name), "settings": settings}
    return {name: repeat(cell) for name, cell in (cells | {"value": label, "side": label}).items()}


def _measured(rows: Rows) -> dict[str, Iterable[Any]]:
    layout, are_finished = rows.layout, rows.are_finished
    endings = [*(as_text(one.name) for one in layout.compiled.checked.endings), ""]
    share = cache(lambda parts: f"{parts / layout.whole:.9g}")
    columns = {"length": rows.column(r.LENGTH)}
    columns["named_ending"] = np.array(endings, object)[rows.column(r.ENDING)]
    for seat in range(layout.rules.players):
        wins, is_drawn = rows.column(layout.wins)[:, seat], rows.column(r.DRAWN) >> seat & 1
        columns[f"score_{seat + 1}"] = rows.column(layout.scores)[:, seat]
        columns[f"win_{seat + 1}"] = np.array([*map(share, wins.tolist())], object)
        columns[f"result_{seat + 1}"] = np.where(wins, "win", np.where(is_drawn, "draw", "lose"))
    columns |= {name: rows.column(column) for name, column in _own(layout)}
    found = {name: np.where(are_finished, cells, np.array(None)) for name, cells in columns.items()}
    return found | {"ending": map(STATUS_WORDS.get, rows.column(r.STATUS).tolist())}


def _own(layout: Layout) -> Iterator[tuple[str, int]]:
    """Yield the heading and the column of each value of the author's measures."""
    for measure in layout.compiled.checked.measures:
        name, first = f"measure_{measure.name}", layout.own[measure.name].start
        for seat in measure.seats(layout.rules.players):
            yield f"{name}.{seat + 1}" if measure.is_by_seat else name, first + seat


def as_text(text: str) -> str:
    """An apostrophe keeps what starts with no letter from being read as a formula or a number."""
    return _CELL_START.sub("'", inert(text))
