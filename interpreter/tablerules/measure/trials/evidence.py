"""What the games of one arm showed: a row for each game, and sums for the regressions."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from tablerules.measure.trials.fast import job, ledger
from tablerules.measure.trials.rig import Played
from tablerules.model.rules import Rules

Floats = NDArray[np.float64]
Numbers = NDArray[np.int64]
MARGIN, WIN = range(2)  # the two outcomes


def sides_of(rules: Rules) -> int:
    return rules.teams or rules.players


def by_side(values: NDArray[np.number], rules: Rules) -> Floats:
    """Adds up the seats, which are the second axis, of each side."""
    sides = sides_of(rules)
    sums = [values[:, side::sides].sum(axis=1, dtype=np.float64) for side in range(sides)]
    return np.stack(sums, axis=1)


def side_scores(rows: Numbers, rules: Rules, start: int = job.SCORES) -> Floats:
    """A team has the mean of its seats. More is better."""
    scores = by_side(rows[:, start : start + rules.players], rules)
    scores /= by_side(np.ones((1, rules.players)), rules)
    return -scores if rules.lowest_wins else scores


def win_shares(rows: Numbers, rules: Rules) -> Floats:
    """By game and side. Sides that win together split the win."""
    won = rows[:, [job.WINNERS]] >> np.arange(sides_of(rules)) & 1
    return np.asarray(won / np.maximum(1, won.sum(axis=1, keepdims=True)))


def over_rivals(values: Floats) -> Floats:
    """Each side's value less the mean of the others', if there are any."""
    sides = values.shape[1]
    if sides == 1:
        return values
    return np.asarray((values - values.mean(axis=1, keepdims=True)) * sides / (sides - 1))


@dataclass
class Sums:
    """Of causes x and outcomes y, over each side of each game."""

    count: float
    xx: Floats  # by column, subject and subject
    xy: Floats  # by column, subject and outcome
    yy: Floats  # by outcome and outcome
    offered: Floats  # by subject
    taken: Floats
    received: Floats

    def emptied(self) -> "Sums":
        return Sums(*(0 * one for one in vars(self).values()))

    def __add__(self, other: "Sums") -> "Sums":
        return Sums(*(one + vars(other)[name] for name, one in vars(self).items()))


@dataclass
class Evidence:
    seeds: Numbers
    rows: Numbers
    sums: Sums
    reached: NDArray[np.bool_]

    def __add__(self, other: "Evidence") -> "Evidence":
        return Evidence(
            np.concatenate([self.seeds, other.seeds]),
            np.concatenate([self.rows, other.rows]),
            self.sums + other.sums,
            self.reached | other.reached,
        )

    @property
    def finished(self) -> Numbers:
        return np.asarray(self.rows[self.rows[:, job.STATUS] == job.FINISHED])


def evidence_of(seeds: range, played: Played, rules: Rules) -> Evidence:
    is_finished = played.rows[:, job.STATUS] == job.FINISHED
    rows, ledgers = played.rows[is_finished], played.ledgers[is_finished]
    sides, wins = sides_of(rules), win_shares(rows, rules)
    wins -= wins.mean(axis=1, keepdims=True) * (sides > 1)
    y = _centred(np.stack([over_rivals(side_scores(rows, rules)), wins], axis=2))
    x = _centred(over_rivals(by_side(ledgers[:, :, : ledger.CAUSES], rules)))
    # The sides of a game mirror each other, so together they tell as much as one side fewer.
    weight = (sides - 1) / sides if sides > 1 else 1.0
    sums = Sums(
        weight * sides * max(0, len(rows) - 1),
        weight * np.einsum("ncs,nct->cst", x, x),
        weight * np.einsum("ncs,no->cso", x, y),
        weight * np.einsum("no,np->op", y, y),
        *ledgers[:, :, ledger.CAUSES :].sum(axis=(0, 1), dtype=float),
    )
    return Evidence(np.array(seeds, np.int64), played.rows, sums, played.reached)


def _centred(values: Floats) -> Floats:
    """Without each side's mean, and with a row for each side of each game."""
    games, sides, *rest = values.shape
    return np.asarray(values - values.sum(axis=0) / max(1, games)).reshape(games * sides, *rest)
