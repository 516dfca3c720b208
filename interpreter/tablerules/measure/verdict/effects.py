"""Regresses a game's result on the chances that gave seats their cards.

Each cause is a draw of chance less its expectation, so its slope is an effect, and no mere
correlation. Subjects without evidence have an infinite variance.
"""

from collections.abc import Iterable, Sequence
from math import inf, sqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tablerules.measure.stats.cause_sums import BLOCK, CauseSums
from tablerules.measure.stats.estimates import Estimate, normal
from tablerules.measure.stats.outcomes import Floats

Places = NDArray[np.intp]
_RIDGE = 1.0  # settles what the games leave open, as when a seat must take one card or another
_LEAST_EVIDENCE = 3.0  # about a dozen even chances
_FEWEST_FOR_A_FIT = 4


class Effects(NamedTuple):
    """An effect and its variance for each subject."""

    values: Floats
    variances: Floats

    @property
    def are_known(self) -> NDArray[np.bool_]:
        return np.isfinite(self.variances)

    def only(self, kept: NDArray[np.bool_]) -> "Effects":
        kept = kept & self.are_known
        return Effects(np.where(kept, self.values, 0), np.where(kept, self.variances, np.inf))

    def at(self, places: Places) -> "Effects":
        return Effects(self.values[places], self.variances[places])

    def estimate(self, place: int) -> Estimate | None:
        variance = float(self.variances[place])
        return normal(float(self.values[place]), sqrt(variance)) if variance < inf else None

    def scaled(self, factor: float) -> "Effects":
        return Effects(factor * self.values, factor**2 * self.variances)

    def less(self, other: "Effects") -> "Effects":
        difference = Effects(self.values - other.values, self.variances + other.variances)
        return difference.only(difference.are_known)


def unknown(count: int) -> Effects:
    return Effects(np.zeros(count), np.full(count, np.inf))


def either(test: NDArray[np.bool_], one: Effects, other: Effects) -> Effects:
    return Effects(*np.where(test, one, other))


def alone(sums: CauseSums, cause: int, outcome: int) -> Effects:
    """Set each subject against whatever else there was."""
    spread, noise = sums.spread(cause), sums.noise(cause, outcome)
    found = Effects(sums.xy[cause, :, outcome] / (spread + _RIDGE), noise / (spread + _RIDGE))
    return found.only((spread >= _LEAST_EVIDENCE) & (noise > 0))


def together(sums: CauseSums, cause: int, outcome: int, groups: Sequence[Places]) -> Effects:
    """Set each subject against the usual one of its group, all in one regression."""
    found, is_known = unknown(len(sums.taken)), alone(sums, cause, outcome).are_known
    every = np.concatenate([np.zeros(0, np.intp), *groups])
    inverse, slopes = np.zeros_like(sums.xx[cause]), np.zeros(len(sums.taken))
    for block in _blocks(every):
        within = np.ix_(block, block % BLOCK)
        inverse[within] = np.linalg.inv(sums.xx[cause][within] + _RIDGE * np.eye(len(block)))
        slopes[block] = inverse[within] @ sums.xy[cause, block, outcome]
    noise, usual = sums.noise(cause, outcome), sums.usual_noise(outcome)
    for group in groups:
        if len(known := group[is_known[group]]) > 1:
            # Each slope is set against the weighted mean of the group's.
            weights, with_mean = (
                sums.spread(cause) / sums.spread(cause)[known].sum(),
                np.zeros(len(slopes)),
            )
            for block in _blocks(known):
                with_mean[block] = inverse[np.ix_(block, block % BLOCK)] @ weights[block]
            of_mean = weights[known] @ with_mean[known]
            found.values[known] = slopes[known] - np.median(slopes[known])
            # The median is unsure too, by about as much as the usual member over the root of all.
            # A subject's own swing is in the mean and in its own causes, which hides some of it.
            swings = (noise[known] - usual) / np.maximum(0.5, 1 - weights[known]) ** 3
            own = (usual + swings) * (
                inverse[known, known % BLOCK] - 2 * with_mean[known] + of_mean
            )
            found.variances[known] = own + 2 * np.median(own) / len(known)
    return found


def _blocks(subjects: Places) -> list[Places]:
    return [subjects[subjects // BLOCK == block] for block in np.unique(subjects // BLOCK)]


def with_quirks(pooled: Effects, by_bot: Sequence[Effects]) -> Effects:
    """Where the bots differ by more than noise, that is noise too (DerSimonian and Laird).

    A few bots may agree by luck, so each subject gets at least what is usual among them all.
    """
    if len(by_bot) < 2:
        return pooled
    values, variances = map(np.array, zip(*by_bot, strict=True))
    bots = np.isfinite(variances).sum(axis=0)
    if not (known := bots > 1).any():
        return pooled
    values, weights = values[:, known], 1 / variances[:, known]
    total, excess = weights.sum(axis=0), np.zeros(len(bots))
    apart = (weights * (values - (weights * values).sum(axis=0) / total) ** 2).sum(axis=0)
    excess[known] = (apart - bots[known] + 1) / (total - (weights**2).sum(axis=0) / total)
    usual = max(0.0, float(np.average(excess[known], weights=total)))
    return Effects(
        pooled.values, pooled.variances + np.maximum(usual, excess) / np.maximum(1, bots)
    )


def beyond_cost(effects: Effects, costs: Floats, groups: Sequence[Places]) -> Effects:
    """Take off what cards of that cost usually bring, by Theil and Sen's robust line."""
    values, variances = effects.values.copy(), effects.variances.copy()
    for group in groups:
        known = group[effects.are_known[group] & ~np.isnan(costs[group])]
        # Of very many cards, each is paired with only some of the others.
        gaps = np.arange(1, len(known), 1 + len(known) // BLOCK)
        first, gap = np.nonzero(np.arange(len(known))[:, None] + gaps < len(known))
        one, other = known[first], known[first + gaps[gap]]
        apart = costs[one] - costs[other]
        if len(known) >= _FEWEST_FOR_A_FIT and apart.any():
            slope = np.median((values[one] - values[other])[apart != 0] / apart[apart != 0])
            dearer = costs[known] - costs[known].mean()
            values[known] -= slope * dearer
            values[known] -= np.median(values[known])
            variances[known] += np.median(variances[known]) * dearer**2 / (dearer**2).sum()
    return Effects(values, variances)


class Combined(NamedTuple):
    effects: Effects
    merits: Floats  # These are the values drawn towards 0 where they are unsure, to rank by.


def combined(measures: Iterable[Effects], trusts_surest: bool = False) -> Combined:
    """Take the mean of several measures of one thing.

    They measure it in different ways, so even a very sure one does not count for all. Among
    changes, most of which are none, the surest measure is trusted more.
    """
    values, variances = map(np.array, zip(*measures, strict=True))
    is_known = np.isfinite(variances)
    if not is_known.any():
        return Combined(unknown(values.shape[1]), np.zeros(values.shape[1]))
    usual = float(np.median(variances[is_known]))
    if trusts_surest:
        doubt = min(np.median(one[np.isfinite(one)]) for one in variances[is_known.any(axis=1)])
    else:
        doubt = max(usual, float(np.median(values[is_known] ** 2)))
    weights = 1 / (variances + doubt)
    total = np.where(is_known.any(axis=0), weights.sum(axis=0), 1)
    variance = (weights**2 * np.where(is_known, variances, 0)).sum(axis=0) / total**2
    found = Effects((weights * values).sum(axis=0) / total, variance).only(is_known.any(axis=0))
    prior = 1 / (4 * max(usual, float(np.mean(values[is_known] ** 2))))
    return Combined(found, found.values * total / (total + prior))
