"""Chooses a game that shows a finding, from those that `play` can repeat."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from tablerules.measure.job.causes import CAUSES, GOT, HAD, OFFERED, TAKEN
from tablerules.measure.playtest import RANDOM_PLAY, Pairing, Playtest
from tablerules.measure.rows import recorder as r
from tablerules.measure.rows.subjects import Subject
from tablerules.measure.stats.cause_sums import Sample
from tablerules.measure.stats.outcomes import Floats, Rows

# It says by game, and perhaps by seat or side, how well that shows the finding. 0 is not at all.
Merit = Callable[[Rows], Floats]


class Example(NamedTuple):
    command: str
    seat: int | None = None  # to watch, from 0


class Examples:
    def __init__(self, playtest: Playtest, arms: list[Pairing]) -> None:
        self._playtest, self._arms = playtest, arms

    def best(self, merit: Merit, arms: list[Pairing] | None = None) -> Example | None:
        """Of equally good games, take the one whose length is most usual."""
        return self._best(lambda rows, _: merit(rows), arms or self._arms, False)

    def usual(self) -> Example | None:
        return self.best(lambda rows: np.ones(rows.games))

    def of_pairing(self, pairing: Pairing, wins: bool) -> Example | None:
        """Find a game that the pairing's bot has won, or lost."""

        def merit(rows: Rows) -> Floats:
            results = rows.side_wins()
            is_own = np.arange(rows.games)[:, None] % results.shape[1] == range(results.shape[1])
            return np.asarray(is_own * (1.0 + ((results > 0) == wins)))

        return self.best(merit, [pairing])

    def of_subjects(self, subjects: list[Subject], wins: bool) -> Example | None:
        """Find a side that has used them all, and has won, or lost."""
        numbers = [self._playtest.layout.subjects.numbers[one] for one in subjects]

        def merit(rows: Rows, sample: Sample) -> Floats:
            taken, had, got = (sample[:, :, x - CAUSES, numbers] for x in (TAKEN, HAD, GOT))
            used = np.minimum(taken, 3) + 0.25 * (np.maximum(had, got) > 0)
            return np.asarray(used.min(axis=2) * (1 + 100 * ((rows.side_wins() > 0) == wins)))

        return self._sampled(merit)

    def passing_over(self, subject: Subject) -> Example | None:
        number = self._playtest.layout.subjects.numbers[subject]

        def merit(rows: Rows, sample: Sample) -> Floats:
            offered, taken = (sample[:, :, one - CAUSES, number] for one in (OFFERED, TAKEN))
            return np.asarray(np.minimum(offered, 5.0) * (taken == 0))

        return self._sampled(merit)

    def _sampled(self, merit: Callable[[Rows, Sample], Floats]) -> Example | None:
        """What the bots never do, random play may show."""
        return self._best(merit, self._arms, True) or self._best(merit, [RANDOM_PLAY], True)

    def _best(
        self, merit: Callable[[Rows, Sample], Floats], arms: list[Pairing], is_sampled: bool
    ) -> Example | None:
        playtest, best, found = self._playtest, 0.0, None
        for arm in arms:
            tally = playtest.pooled([arm])
            if not tally.finished or (is_sampled and not tally.samples):
                continue
            rows, sample = playtest.rows(tally), np.zeros(0, np.uint8)
            usual = np.median(rows.column(r.MOVES))
            if is_sampled:
                rows, sample = rows.only(np.arange(len(tally.samples[0]))), tally.samples[0]
            merits = np.asarray(merit(rows, sample), float)
            by_side = merits.reshape(rows.games, -1) * rows.are_finished[:, None]
            by_side *= 1 + 1e-3 / (1 + abs(rows.column(r.MOVES) - usual))[:, None]
            game, side = divmod(int(by_side.argmax()), by_side.shape[1])
            if by_side[game, side] > best:
                best, watched = by_side[game, side], side if by_side.shape[1] > 1 else None
                found = Example(playtest.command(arm, game), watched)
        return found
