"""Adds rows up. Unless it keeps the rows, a tally does not grow with the number of games."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from math import lcm
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tablerules.bots.fallbacks import SKIPPED_RULE
from tablerules.bots.protocol import Fallback
from tablerules.measure.rows import measures as m
from tablerules.measure.rows import recorder as r
from tablerules.measure.rows.layout import Layout
from tablerules.measure.stats import estimates
from tablerules.measure.stats.books import Books
from tablerules.measure.stats.cause_sums import CauseSums, PairSums, Sample
from tablerules.measure.stats.estimates import Estimate
from tablerules.measure.stats.outcomes import Rows

FAULT, TOO_LONG = "fault", "move limit"
STATUS_WORDS = {r.FAULT: FAULT, r.TOO_LONG: TOO_LONG, r.FINISHED: "finished"}
_SEEDS_KEPT = 100  # for each reason of not ending
_DIGITS = 3  # that a histogram keeps of an author's measure, so that it cannot keep growing


class UnfinishedGame(NamedTuple):
    number: int  # in its arm
    seed: int
    script: Sequence[int]  # the job's moves, among them any that chance forced on the bots


@dataclass
class Tally:
    """Holds the sums over one arm's games, and how they differ from the first arm's."""

    finished: int = 0
    sums: Counter[m.Key] = field(default_factory=Counter)  # of the measures that have come up
    squares: Counter[m.Key] = field(default_factory=Counter)
    histograms: Counter[tuple[m.Key, int]] = field(default_factory=Counter)
    unfinished: Counter[str] = field(default_factory=Counter)  # by reason
    seeds: dict[str, list[int]] = field(default_factory=dict)  # the first few for each reason
    first_fault: UnfinishedGame | None = None
    fallback_moves: Counter[tuple[int, Fallback]] = field(default_factory=Counter)  # by seat
    fallback_games: Counter[tuple[int, Fallback]] = field(default_factory=Counter)
    rows: list[NDArray[np.int64]] = field(default_factory=list)  # their heads, in runs of games

    # These are over the seeds that both arms have finished.
    pairs: int = 0
    baseline: Counter[m.Key] = field(default_factory=Counter)  # the first arm's sums
    differences: Counter[m.Key] = field(default_factory=Counter)
    squared_differences: Counter[m.Key] = field(default_factory=Counter)
    only_one_finished: int = 0

    # These are only for a playtest.
    first_stall: UnfinishedGame | None = None  # that reached the move limit
    causes: CauseSums | None = None
    card_pairs: PairSums | None = None
    books: Books | None = None
    shuffled_with: Counter[tuple[int, int]] = field(default_factory=Counter)  # two subjects
    samples: list[Sample] = field(default_factory=list)  # one, of an arm's first games
    by_bot: list["Tally"] = field(default_factory=list)  # if it pools several trainings' games
    blocks_not_run: set[int] | None = None

    @property
    def games(self) -> int:
        return self.finished + self.unfinished.total()

    @property
    def won(self) -> int:
        """Count the games that have a winner."""
        return self.finished - self.sums[m.NOBODY_WINS,]

    def first_unfinished(self, reason: str) -> UnfinishedGame | None:
        return self.first_fault if reason == FAULT else self.first_stall

    def add(self, rows: Rows, seeds: range, keeps_rows: bool) -> None:
        layout = rows.layout
        if keeps_rows:
            self.rows.append(rows.head().numbers)
        for status in (r.FAULT, r.TOO_LONG):
            if places := np.flatnonzero(rows.column(r.STATUS) == status).tolist():
                self.unfinished[STATUS_WORDS[status]] += len(places)
                self._keep_seeds(STATUS_WORDS[status], [seeds[n] for n in places[:_SEEDS_KEPT]])
        for seat, skips in enumerate(rows.column(layout.skips).T):
            if skips.any():
                self.fallback_moves[seat, SKIPPED_RULE] += int(skips.sum())
                self.fallback_games[seat, SKIPPED_RULE] += int(np.count_nonzero(skips))
        rows = rows.only(rows.are_finished)
        self.finished += rows.games
        numbers = _safe(rows, 1)
        for key, total in _sums(numbers, layout).items():
            scale = m.unit(key) // layout.units[key]
            self.sums[key] += total * scale
            if key[0] in m.MAIN and key[0] not in m.RATES:
                values = numbers[:, layout.columns[key]]
                self.squares[key] += int(values @ values) * scale**2
        for length, count in _counts(rows.column(r.LENGTH)):
            self.histograms[(m.LENGTH,), length] += count
        for name, place in layout.own.items():
            for value, count in _counts(rows.column(place)):
                rounded = round(value, _DIGITS - len(str(abs(value))))
                self.histograms[(m.OWN, name), rounded] += count

    def pair(self, first: Rows, own: Rows) -> None:
        """Take in how our games differ from those of the first arm."""
        both = first.are_finished & own.are_finished
        self.pairs += int(both.sum())
        self.only_one_finished += int((first.are_finished ^ own.are_finished).sum())
        if not both.any():
            return
        layouts = first.layout, own.layout
        fewer, more = sorted(layouts, key=lambda layout: layout.rules.players)
        most_scale = 2 * max(more.whole // fewer.whole, more.rules.players)
        sides = [_safe(rows.only(both), most_scale) for rows in (first, own)]
        seen = _sums(sides[0], layouts[0]) | _sums(sides[1], layouts[1])
        keys = [key for key in seen if key[0] in m.COMPARED]
        # With other player counts, the two count some measures in other parts.
        units = [lcm(*(layout.units.get(key, 1) for layout in layouts)) for key in keys]
        before, after = (
            numbers[:, [layout.columns.get(key, r.ZERO) for key in keys]]
            * [unit // layout.units.get(key, 1) for key, unit in zip(keys, units, strict=True)]
            for numbers, layout in zip(sides, layouts, strict=True)
        )
        apart = after - before
        totals = (one.sum(axis=0).tolist() for one in (before, apart, apart * apart))
        for key, unit, baseline, difference, squares in zip(keys, units, *totals, strict=True):
            scale = m.unit(key) // unit
            self.baseline[key] += baseline * scale
            self.differences[key] += difference * scale
            self.squared_differences[key] += squares * scale**2

    def merge(self, other: "Tally") -> None:
        """Take in later games. Counts and lists add up, and of sets only what both have is left."""
        for name, theirs in vars(other).items():
            ours = getattr(self, name)
            if isinstance(ours, Counter):
                ours.update(theirs)
            elif isinstance(ours, dict):
                for reason, seeds in theirs.items():
                    self._keep_seeds(reason, seeds)
            elif ours is None or theirs is None or isinstance(ours, UnfinishedGame):
                setattr(self, name, theirs if ours is None else ours)
            else:
                setattr(self, name, ours & theirs if isinstance(ours, set) else ours + theirs)

    def _keep_seeds(self, reason: str, seeds: list[int]) -> None:
        self.seeds[reason] = (self.seeds.get(reason, []) + seeds)[:_SEEDS_KEPT]

    def per_game(self, *key: object) -> float | None:
        return self.sums[key] / (self.finished * m.unit(key)) if self.finished else None

    def per_won_game(self, *key: object) -> float | None:
        return self.sums[key] / (self.won * m.unit(key)) if self.won else None

    def estimate(self, *key: object) -> Estimate:
        """Estimate a rate, or the mean of one of the main measures."""
        if key[0] in m.RATES:
            pooled = estimates.rate(self.sums[key], self.finished, unit=m.unit(key))
        else:
            pooled = estimates.mean(self.sums[key], self.squares[key], self.finished, m.unit(key))
        return estimates.across(pooled, [one.estimate(*key) for one in self.by_bot])

    def histogram(self, *key: str) -> dict[int, int]:
        """Count how often the length, or one of the author's measures, had each value."""
        return {value: count for (own, value), count in self.histograms.items() if own == key}


def pooled(tallies: Sequence[Tally]) -> Tally:
    """Add up the tallies of several trainings, without their largest parts."""
    pool = Tally()
    for tally in tallies:
        pool.merge(replace(tally, causes=None, card_pairs=None))
    pool.by_bot = [one for one in tallies if one.finished and len(tallies) > 1]
    return pool


def _safe(rows: Rows, scale: int) -> NDArray[Any]:
    """Turn to Python's own numbers if a sum of squares of `scale` times these could overflow."""
    largest = max(rows.layout.whole, int(rows.column(r.MAGNITUDE).max(initial=0)))
    fits = (scale * largest) ** 2 * rows.games < 2**63
    return rows.numbers if fits else rows.numbers.astype(object)


def _sums(numbers: NDArray[Any], layout: Layout) -> dict[m.Key, int]:
    """Add up the measures that have come up in any of these games."""
    totals = numbers.sum(axis=0)
    places = np.flatnonzero(totals[layout.witnesses]).tolist()
    found = zip(places, totals[places].tolist(), strict=True)
    return {layout.keys[place]: total for place, total in found}


def _counts(values: NDArray[Any]) -> Iterator[tuple[int, int]]:
    return zip(*(part.tolist() for part in np.unique(values, return_counts=True)), strict=True)
