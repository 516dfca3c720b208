"""Says from a ladder of bots which can be trusted, what skill is worth, and how strategies fare."""

from itertools import combinations
from math import sqrt
from typing import NamedTuple

import numpy as np

from tablerules.measure.playtest import NOVICES, RANDOM, TRAINED, Playtest
from tablerules.measure.stats.estimates import Estimate, mean_of, normal, rate_of
from tablerules.measure.stats.outcomes import over_rivals

# A bot's rating runs from -1, for losing to all other bots, to 1. One that wins a quarter of its
# duels with three equals is about so far behind them.
_FAR_BEHIND = 0.6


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


def check_bots(playtest: Playtest) -> None:
    """Leave out each trained bot that is broken, or far weaker than the best."""
    failures = {bot: one.failure for bot, one in playtest.weights.items() if bot in TRAINED}
    left_out = {bot: f"plays {one[0]}, because {one[1]}" for bot, one in failures.items() if one}
    bots = [bot for bot in failures if bot not in left_out]
    gains = {bot: _gain_over_random(playtest, bot) for bot in bots}
    best = max(gains.values(), key=lambda one: one.value, default=None)
    for bot, gain in gains.items():
        if best and gain.value < best.value / 2 and best.less(gain).is_beyond_noise():
            left_out[bot] = "got less than half as far beyond random play as the best"
    bots = [bot for bot in bots if bot not in left_out]
    ratings = _ratings(playtest, bots) if playtest.sides > 1 else gains
    bots.sort(key=lambda bot: -ratings[bot].value)
    for bot in bots if playtest.sides > 1 else ():
        behind = ratings[bots[0]].less(ratings[bot])
        if behind.value > _FAR_BEHIND and behind.is_beyond_noise():
            left_out[bot] = "lost heavily to the others"
    playtest.bots, playtest.left_out = [bot for bot in bots if bot not in left_out], left_out


def _gain_over_random(playtest: Playtest, bot: str) -> Estimate:
    """It is in wins where endings decide them. One side that never wins can still score."""
    own, checked = rung(playtest, bot, RANDOM), playtest.treatment.compiled.checked
    by_wins = bool(checked.endings) and (playtest.sides > 1 or not checked.scoring)
    if own and playtest.sides > 1:
        return own.wins.less(normal(1 / playtest.sides, 0)) if by_wins else own.points
    if own and (random := rung(playtest, RANDOM, RANDOM)):
        return own.wins.less(random.wins) if by_wins else own.points.less(random.points)
    return normal(0, np.inf)


def _ratings(playtest: Playtest, bots: list[str]) -> dict[str, Estimate]:
    even, results = 1 / playtest.sides, {bot: list[tuple[float, float]]() for bot in bots}
    for bot, rival in combinations(bots, 2):
        if duel := rung(playtest, bot, rival):
            room = 1 - even if duel.wins.value > even else even
            lead, error = (duel.wins.value - even) / room, duel.wins.error / room
            results[bot].append((lead, error))
            results[rival].append((-lead, error))
    rivals = max(1, len(bots) - 1)
    return {
        bot: normal(sum(x for x, _ in own) / rivals, sqrt(sum(x * x for _, x in own)) / rivals)
        for bot, own in results.items()
    }


class Ladder:
    def __init__(self, playtest: Playtest) -> None:
        self._sides = sides = playtest.sides
        self.even, best = 1 / sides, next(iter(playtest.bots), TRAINED[0])
        self._checks = [one for bot in TRAINED if (one := rung(playtest, bot, RANDOM))]
        self.trained = [x for bot in playtest.bots for x in self._checks if x.bot == bot]
        self.novice = rung(playtest, NOVICES[0], RANDOM)
        self.over_novice = rung(playtest, best, NOVICES[0]) if sides > 1 else None
        self.random = rung(playtest, RANDOM, RANDOM) if sides == 1 else None
        duels = (rung(playtest, *two) for two in combinations(TRAINED, 2) if sides > 1)
        self.among_trained = list(filter(None, duels))
        found = (rung(playtest, name, best) for name in playtest.strategies)
        self.strategies = list(filter(None, found))

    @property
    def rungs(self) -> list[Rung]:
        ends = (self.random, self.novice, *self._checks, self.over_novice)
        return [*filter(None, ends), *self.among_trained]

    def beats(self, one: Rung, lower: Rung | None) -> bool:
        """Say whether it beats its rival, or else the `lower` rung, in wins or in points."""
        if self._sides > 1:
            gains = [one.wins.less(normal(self.even, 0)), one.points]
        else:
            gains = [one.wins.less(lower.wins), one.points.less(lower.points)] if lower else []
        return any(gain.value > 0 and gain.is_beyond_noise() for gain in gains)

    @property
    def together(self) -> Rung | None:
        """Give the mean of the trained bots' results against random play."""
        if not (rungs := self.trained):
            return None

        def mean(each: list[Estimate]) -> Estimate:
            error = sqrt(sum(one.error**2 for one in each))
            return normal(sum(one.value for one in each) / len(each), error / len(each))

        wins, points = mean([x.wins for x in rungs]), mean([x.points for x in rungs])
        return rungs[0]._replace(games=sum(x.games for x in rungs), wins=wins, points=points)

    @property
    def has_learned(self) -> bool:
        return bool(self.together and self.beats(self.together, self.random))

    @property
    def better_strategies(self) -> list[Rung]:
        return [
            one
            for one in self.strategies
            if self.beats(one, self.together) and (self._sides == 1 or one.wins.value > self.even)
        ]
