"""Says from a ladder of bots what skill is worth in a game, and how its strategies fare."""

from typing import NamedTuple

import numpy as np

from tablerules.measure.playtest import FIRST, NOVICE, RANDOM, TRAINED, Playtest
from tablerules.measure.stats.estimates import Estimate, mean_of, normal, rate_of
from tablerules.measure.stats.outcomes import over_rivals


class Rung(NamedTuple):
    """The bot takes one side, and its rival any others. The fields are keys of the JSON output."""

    bot: str
    rival: str | None
    games: int
    wins: Estimate  # with rivals, a game that nobody wins is shared
    points: Estimate  # its lead over the rivals or, without any, its score. More is better.
    skips: int  # moves at which a strategy passed over one of its rules


def rung(playtest: Playtest, bot: str, rival: str) -> Rung | None:
    pairing, sides = playtest.duel(bot, rival), playtest.sides
    tally = playtest.pooled([pairing])
    if not tally.finished:
        return None
    rows = playtest.rows(tally)
    games = np.flatnonzero(rows.are_finished)
    rows, own = rows.only(games), (np.arange(len(games)), games % sides)
    wins, points = rows.side_wins(), over_rivals(rows.side_scores())
    if sides > 1:
        wins += (1 - wins.sum(axis=1, keepdims=True)) / sides
    skips = int(rows.column(rows.layout.skips).sum())
    return Rung(bot, pairing.rival, len(games), rate_of(wins[own]), mean_of(points[own]), skips)


class Ladder:
    def __init__(self, playtest: Playtest) -> None:
        self._sides = sides = playtest.sides
        self.even = 1 / sides
        self.trained = [one for bot in TRAINED if (one := rung(playtest, bot, RANDOM))]
        self.novice = rung(playtest, NOVICE, RANDOM)
        self.over_novice = rung(playtest, FIRST, NOVICE) if sides > 1 else None
        self.random = rung(playtest, RANDOM, RANDOM) if sides == 1 else None
        found = (rung(playtest, name, FIRST) for name in playtest.strategies)
        self.strategies = list(filter(None, found))

    @property
    def rungs(self) -> list[Rung]:
        return list(filter(None, (self.random, self.novice, *self.trained, self.over_novice)))

    def beats(self, one: Rung, lower: Rung | None) -> bool:
        """Say whether it beats its rival, or else the `lower` rung, in wins or in points."""
        if self._sides > 1:
            gains = [one.wins.less(normal(self.even, 0)), one.points]
        else:
            gains = [one.wins.less(lower.wins), one.points.less(lower.points)] if lower else []
        return any(gain.value > 0 and gain.is_beyond_noise() for gain in gains)

    @property
    def has_learned(self) -> bool:
        return bool(self.trained) and all(self.beats(one, self.random) for one in self.trained)

    @property
    def are_uneven(self) -> bool:
        """Say whether one training got less than half as far beyond random play as the other."""
        if len(self.trained) < 2:
            return False
        low, high = sorted(self.trained, key=lambda one: (one.points.value, one.wins.value))
        has_points = high.points.error > 0
        start = 0.0 if has_points else self.even
        if self.random:
            start = (self.random.points if has_points else self.random.wins).value
        behind, ahead = (one.points if has_points else one.wins for one in (low, high))
        return (
            ahead.less(behind).is_beyond_noise()
            and behind.value - start < (ahead.value - start) / 2
        )

    @property
    def better_strategies(self) -> list[Rung]:
        first = self.trained[0] if self.trained else None
        return [
            one
            for one in self.strategies
            if self.beats(one, first) and (self._sides == 1 or one.wins.value > self.even)
        ]
