"""Sums up how each side has fared together with its causes, for the regressions."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from tablerules.measure.job import causes as c
from tablerules.measure.rows.layout import sides_of
from tablerules.measure.rows.measures import ACTION
from tablerules.measure.rows.subjects import Subjects
from tablerules.measure.stats.outcomes import Floats, Rows, by_side, over_rivals

Causes = NDArray[np.float32]  # by game, seat, kind and subject
# The plain counts of an arm's first games, by game, side, kind of count and subject. A finding's
# example is chosen from these.
Sample = NDArray[np.uint8]
# Only so many subjects are regressed together, or the cost would grow with their number's square.
# Causes are draws of chance, and among many subjects they hardly go with each other.
BLOCK = 100
MOST_PAIRED = 200  # subjects
# Where gains have this share of the chances in choosing a card, it is had by gaining it.
GAINS = 0.1
BY_CHANCE, IN_ALL = range(2)
# This is a third outcome, for pairs. Where each card goes to somebody, a lead would hide a pair.
OWN_SCORE = 2
_SAMPLE_GAMES = 100
_RIDGE = 0.01


class _Sums:
    def emptied(self) -> Self:
        return type(self)(*(0 * one for one in vars(self).values()))

    def __add__(self, other: Self) -> Self:
        return type(self)(*(one + vars(other)[name] for name, one in vars(self).items()))


@dataclass
class CauseSums(_Sums):
    """The sums of products of causes x and outcomes y, over each side of each game."""

    count: float
    xx: Floats  # by kind of cause, subject, and subject within the same block
    xy: Floats  # by kind of cause, subject and outcome
    xxyy: Floats  # the same
    yy: Floats  # by outcome and outcome
    offered: Floats  # This and the rest go by subject.
    taken: Floats
    had: Floats
    got: Floats
    havers: Floats  # the sides that have had it
    havers_wins: Floats

    def spread(self, cause: int) -> Floats:
        """Give each subject's sum of squares."""
        subjects = np.arange(len(self.taken))
        return np.asarray(self.xx[cause, subjects, subjects % BLOCK])

    def usual_noise(self, outcome: int) -> float:
        return float(self.yy[outcome, outcome] / max(1.0, self.count))

    def noise(self, cause: int, outcome: int) -> Floats:
        """Give the outcome's variance in the games that bear on each subject, as White's errors do.

        A card with a wide swing makes it larger. Few games could make it look smaller than it is.
        """
        own = self.xxyy[cause, :, outcome] / np.maximum(1e-9, self.spread(cause))
        return np.asarray(np.maximum(self.usual_noise(outcome), own))


@dataclass
class PairSums(_Sums):
    """The same for p, which is the product of how much a side has of two subjects.

    That is counted in two ways, which are the first axis: `BY_CHANCE` and `IN_ALL`.
    """

    pp: Floats  # by subject and subject, less what the mean and the single subjects explain
    py: Floats  # by outcome, subject and subject. Here y is what single subjects do not explain.
    ppyy: Floats


def cause_sums(rows: Rows, causes: Causes) -> CauseSums:
    rules, causes, rows = rows.layout.rules, causes[rows.are_finished], rows.only(rows.are_finished)
    sides, wins, weight = sides_of(rules), rows.side_wins(), 1.0
    havers = by_side(causes[:, :, c.HAD], rules) > 0
    havers_wins = np.einsum("gsn,gs->n", havers, wins)
    if sides > 1:
        wins -= wins.mean(axis=1, keepdims=True)
        # The sides of a game mirror each other, so together they tell as much as one side fewer.
        weight = (sides - 1) / sides
    y = _centred(np.stack([over_rivals(rows.side_scores()), wins], axis=2))
    subjects = causes.shape[3]
    xx = np.zeros((c.CAUSES, subjects, min(BLOCK, subjects)))
    xy, xxyy = np.zeros((2, c.CAUSES, subjects, 2))
    for cause in range(c.CAUSES):
        if causes[:, :, cause].any():
            x = _centred(over_rivals(by_side(causes[:, :, cause], rules)))
            xy[cause], xxyy[cause] = x.T @ y, (x * x).T @ (y * y)
            for start in range(0, subjects, BLOCK):
                block = x[:, start : start + BLOCK]
                xx[cause, start : start + BLOCK, : block.shape[1]] = block.T @ block
    offered, taken, had, got = causes[:, :, c.CAUSES :].sum(axis=(0, 1), dtype=float)
    xx, xy, xxyy, yy = (weight * one for one in (xx, xy, xxyy, y.T @ y))
    count, games = weight * sides * max(0, rows.games - 1), havers.sum(axis=(0, 1), dtype=float)
    return CauseSums(count, xx, xy, xxyy, yy, offered, taken, had, got, games, havers_wins)


def paired(subjects: Subjects) -> list[int]:
    return [n for n, one in enumerate(subjects.listed) if one.kind != ACTION][:MOST_PAIRED]


def pair_sums(rows: Rows, causes: Causes) -> PairSums:
    rules, own = rows.layout.rules, causes[rows.are_finished][..., paired(rows.layout.subjects)]
    rows = rows.only(rows.are_finished)
    chosen, gained, dealt, drawn, taken, got = (
        _centred(by_side(own[:, :, kind], rules))
        for kind in (c.CHOSEN, c.GAINED, c.DEALT, c.DRAWN, c.TAKEN, c.GOT)
    )
    is_dealt = dealt.any(axis=0)
    is_gained = ~is_dealt & ((gained * gained).sum(axis=0) > GAINS * (chosen * chosen).sum(axis=0))
    by_chance = dealt + gained + np.where(is_dealt | is_gained, 0, drawn)
    by_chance = np.where(by_chance.any(axis=0), by_chance, chosen)
    in_all = np.where(got.any(axis=0) & (is_gained | ~taken.any(axis=0)), got, taken)
    in_all = np.where(in_all.any(axis=0), in_all, drawn)
    scores = rows.side_scores()
    outcomes = _centred(np.stack([over_rivals(scores), rows.side_wins(), scores], axis=2))
    both = (_products(x, outcomes) for x in (by_chance, in_all))
    return PairSums(*map(np.array, zip(*both, strict=True)))


def _products(x: Floats, outcomes: Floats) -> tuple[Floats, Floats, Floats]:
    xx, products = x * x, x.T @ x
    # What cards bring alone is taken off first, as uneven odds would make it pass for a pair's.
    inverse = np.linalg.inv(products + _RIDGE * np.eye(len(products)))
    rests, count = (outcomes - x @ (inverse @ (x.T @ outcomes))).T, max(1, len(x))
    left = max(0.0, 1 - float((inverse * products).sum()) / count)
    return (
        left * (xx.T @ xx - products**2 / count),
        np.array([(x.T * y) @ x for y in rests]),
        np.array([(xx.T * y * y) @ xx for y in rests]),
    )


def sample_of(rows: Rows, causes: Causes) -> Sample:
    counts = by_side(causes[:_SAMPLE_GAMES, :, c.CAUSES :], rows.layout.rules)
    return np.minimum(counts, 255).astype(np.uint8)


def _centred(values: Floats) -> Floats:
    """Take off each side's mean, and make a row of each side of each game."""
    games, sides, *rest = values.shape
    return np.asarray(values - values.sum(axis=0) / max(1, games)).reshape(games * sides, *rest)
