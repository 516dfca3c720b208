"""What skill is worth in a game, from a ladder of bots, and how the ruleset's strategies fare."""

from dataclasses import dataclass

import numpy as np

from tablerules.measure.trials import arms
from tablerules.measure.trials.campaign import Playtest
from tablerules.measure.trials.evidence import over_rivals, side_scores, win_shares
from tablerules.measure.trials.fast import job
from tablerules.measure.verdict.estimates import Estimate, mean_of, share_of


@dataclass(frozen=True)
class Rung:
    """One side with the bot, and any others with its rival. The fields are keys of the JSON."""

    bot: str
    rival: str | None
    games: int
    wins: Estimate  # with rivals, a game that nobody wins is shared
    points: Estimate  # its lead over the rivals or, without any, its score. More is better.
    skips: int  # moves at which a strategy passed over one of its rules


def rung(playtest: Playtest, bot: str, rival: str) -> Rung | None:
    rules, sides = playtest.contender.compiled.rules, playtest.sides
    arm = arms.AT_RANDOM if bot == arms.RANDOM else arms.duel(bot, rival, sides)
    if arm not in playtest.evidence:
        return None
    every = playtest.evidence[arm].rows
    games = np.flatnonzero(every[:, job.STATUS] == job.FINISHED)
    if not len(games):
        return None
    rows, own = every[games], (np.arange(len(games)), games % sides)
    wins = win_shares(rows, rules)
    if sides > 1:
        wins += (1 - wins.sum(axis=1, keepdims=True)) / sides
    points = over_rivals(side_scores(rows, rules))
    skips = int(rows[:, job.SKIPS].sum())
    return Rung(bot, arm.rival, len(games), share_of(wins[own]), mean_of(points[own]), skips)


class Ladder:
    def __init__(self, playtest: Playtest) -> None:
        self._sides = sides = playtest.sides
        self.even = 1 / sides
        self.trained = [one for bot in arms.TRAINED if (one := rung(playtest, bot, arms.RANDOM))]
        self.novice = rung(playtest, arms.NOVICE, arms.RANDOM)
        self.over_novice = rung(playtest, arms.FIRST, arms.NOVICE) if sides > 1 else None
        self.random = rung(playtest, arms.RANDOM, arms.RANDOM) if sides == 1 else None
        found = (rung(playtest, name, arms.FIRST) for name in playtest.strategies)
        self.strategies = list(filter(None, found))

    @property
    def rungs(self) -> list[Rung]:
        return list(filter(None, (self.random, self.novice, *self.trained, self.over_novice)))

    def beats(self, one: Rung, lower: Rung | None) -> bool:
        """Its rival or, in a game without rivals, the `lower` rung: in wins or in points."""
        if self._sides > 1:
            gains = [one.wins.less(Estimate(self.even, 0)), one.points]
        else:
            gains = [one.wins.less(lower.wins), one.points.less(lower.points)] if lower else []
        return any(gain.value > 0 and gain.is_beyond_noise() for gain in gains)

    @property
    def has_learned(self) -> bool:
        return bool(self.trained) and all(self.beats(one, self.random) for one in self.trained)

    @property
    def are_uneven(self) -> bool:
        """One training got less than half as far beyond random play as the other."""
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
