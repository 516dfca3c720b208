"""Says how the best bots play, whether their trainings agree, and how their plan fares alone."""

from itertools import combinations
from typing import Any, NamedTuple

import numpy as np

from tablerules.measure.playtest import BARE_PLAN, PLAN, RANDOM_PLAY, STRATEGY_NAMES, Playtest
from tablerules.measure.rows import measures as m
from tablerules.measure.stats.summary import Summary
from tablerules.measure.verdict.ladder import Ladder, Rung, rung
from tablerules.measure.verdict.plans import plan_of, written
from tablerules.measure.verdict.strength import Strengths

_NAMED = 3
_FEWEST_OFFERS = 0.3  # for a side in a game
_CLEARLY = 2  # times the odds that random play takes it
LIKED = 0.3  # of the times that it is on offer
_UNLIKE = 0.15  # of all that two bots take
_LEAST_SHARE = 0.1  # of the points
_NEARLY, _FITS = 0.9, 0.5  # as well as the trained bots


class Habit(NamedTuple):
    name: str
    taken: float  # of the times that it is on offer


class Difference(NamedTuple):
    """Two bots take something so many times in a game."""

    name: str
    most: float
    fewest: float


class Habits:
    """The playtest must have trained games."""

    def __init__(
        self, playtest: Playtest, strengths: Strengths, ladder: Ladder, summary: Summary
    ) -> None:
        self._playtest, self._strengths = playtest, strengths
        favoured = self._habits(1)
        self.favourites = [*favoured]  # the numbers of their subjects
        self.favoured, self.shunned = [*favoured.values()], [*self._habits(-1).values()]
        self.points = _points(summary)
        self.difference = self._difference()
        self.fares_bare = rung(playtest, BARE_PLAN, playtest.bots[0])
        self.holds_its_own = _comes_near(self.fares_bare, ladder, _NEARLY)
        # This plan is offered as a strategy, unless it is a caricature of their play.
        self.plan = plan_of(playtest, not self.holds_its_own)
        self.fares = rung(playtest, PLAN if self.plan.learns else BARE_PLAN, playtest.bots[0])
        self.fares = self.fares if _comes_near(self.fares, ladder, _FITS) else None
        is_variant = len(playtest.treatment.compiled.source.layers) > 1
        self.entry = (
            f"strategies:\n{written('add ' * is_variant + STRATEGY_NAMES[PLAN], self.plan)}"
        )

    def _habits(self, sign: int) -> dict[int, Habit]:
        """Leave out what the games have shown to be a mistake of theirs."""
        playtest, strengths = self._playtest, self._strengths
        own, random = strengths.sums(playtest.trained_play), strengths.sums([RANDOM_PLAY])
        rates, usual = (
            (x.taken + 0.5) / (np.maximum(x.taken, x.offered) + 1) for x in (own, random)
        )
        odds = (rates / (1 - rates) * (1 - usual) / usual) ** sign
        games = playtest.pooled(playtest.trained_play).finished * playtest.sides
        are_clear = (odds >= _CLEARLY) & (own.offered >= _FEWEST_OFFERS * games)
        are_clear &= rates >= LIKED if sign > 0 else rates < LIKED
        wrong = {x.subject for x in strengths.everything if x.stands_out and sign * x.merit < 0}
        numbers = np.argsort(-sign * (rates - usual) * np.sqrt(own.offered), kind="stable")
        subjects = ((n, strengths.subjects[n]) for n in numbers.tolist() if are_clear[n])
        found = [
            (n, Habit(strengths.label(x), float(rates[n]))) for n, x in subjects if x not in wrong
        ]
        return dict(found[:_NAMED])

    def _difference(self) -> Difference | None:
        """Name what the two most unlike bots differ in most, unless all play alike."""
        playtest, strengths = self._playtest, self._strengths
        takes = [
            strengths.sums([arm]).taken / playtest.tallies[arm].finished / playtest.sides
            for arm in playtest.trained_play
            if playtest.pooled([arm]).finished
        ]

        def distance(two: tuple[Any, ...]) -> float:
            return float(abs(two[0] - two[1]).sum() / max(1e-9, (two[0] + two[1]).sum()))

        two = max(combinations(takes, 2), key=distance, default=None)
        if two is None or distance(two) < _UNLIKE:
            return None
        number = int((abs(two[0] - two[1]) / np.sqrt(two[0] + two[1] + 1)).argmax())
        fewest, most = sorted(float(one[number]) for one in two)
        return Difference(strengths.label(strengths.subjects[number]), most, fewest)

    def to_dict(self) -> dict[str, Any]:
        fares = self.fares
        return {
            "favoured": [one._asdict() for one in self.favoured],
            "shunned": [one._asdict() for one in self.shunned],
            "points": self.points,
            "bots_agree": self.difference is None,
            "strategy": fares and self.entry,
            "fares": fares and fares._asdict(),
            "fares_bare": self.fares_bare and self.fares_bare._asdict(),
            "holds_its_own": self.holds_its_own,
        }


def _comes_near(plan: Rung | None, ladder: Ladder, share: float) -> bool:
    """Say whether it does at least this share as well as the trained bots."""
    bots, random = ladder.together, ladder.random
    if plan and plan.rival:
        return plan.wins.error < np.inf and plan.wins.value >= share * ladder.even
    if not (plan and bots and random):
        return False
    gains = [
        (own.value - start.value, best.value - start.value)
        for own, best, start in zip(
            *((x.wins, x.points) for x in (plan, bots, random)), strict=True
        )
    ]
    return all(own >= share * best for own, best in gains if best > 0)


def _points(summary: Summary) -> dict[str, float]:
    """Give the score lines, or their items, that bring most, each with its share of all gains."""
    sums, lines = summary.tally.sums, list(summary.score_lines())
    split = {name for name, item in lines if item is not None}
    gains = {
        item or name: total
        for name, item in lines
        if (item is not None or name not in split) and (total := sums[m.SCORE_LINE, name, item]) > 0
    }
    if len(gains) < 2 or summary.treatment.compiled.rules.lowest_wins:
        return {}
    shares = {name: total / sum(gains.values()) for name, total in gains.items()}
    if max(shares.values()) > 1 - _LEAST_SHARE:
        return {}
    best = sorted(shares, key=lambda name: -shares[name])[:_NAMED]
    return {name: shares[name] for name in best if shares[name] >= _LEAST_SHARE}
