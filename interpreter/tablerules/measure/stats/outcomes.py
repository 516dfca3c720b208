"""Reads from rows how each side has fared, and sums that up with its causes for the regressions."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tablerules.measure.job.causes import CAUSES
from tablerules.measure.rows import recorder as r
from tablerules.measure.rows.layout import Layout, sides_of
from tablerules.model.rules import Rules

Floats = NDArray[np.float64]
MARGIN, WIN = range(2)  # the two outcomes
# Only so many subjects are regressed together, or the cost would grow with their number's square.
# Causes are draws of chance, and among many subjects they hardly go with each other.
BLOCK = 200


class Rows(NamedTuple):
    """The rows of some games. They hold Python's own numbers if a word is too small for one."""

    numbers: NDArray[Any]
    layout: Layout

    @property
    def games(self) -> int:
        return len(self.numbers)

    @property
    def are_finished(self) -> NDArray[np.bool_]:
        return np.asarray(self.column(r.STATUS) == r.FINISHED)

    def column(self, place: int | slice) -> NDArray[Any]:
        return self.numbers[:, place]

    def only(self, games: NDArray[Any]) -> "Rows":
        """Choose games by their numbers, or by a truth value for each."""
        is_all = games.dtype == bool and games.all()
        return self if is_all else Rows(self.numbers[games], self.layout)

    def head(self) -> "Rows":
        """Copy the columns that are kept for each game. Each of them fits a word."""
        return Rows(self.numbers[:, : self.layout.head].astype(np.int64), self.layout)

    def side_scores(self, place: slice | None = None) -> Floats:
        """A team has the mean of its seats' scores. More is better."""
        rules = self.layout.rules
        scores = _by_side(self.column(place or self.layout.scores), rules)
        scores /= _by_side(np.ones((1, rules.players)), rules)
        return -scores if rules.lowest_wins else scores

    def side_wins(self) -> Floats:
        """Sides that win together split the win."""
        won = self.numbers[:, [r.WINNERS]] >> np.arange(sides_of(self.layout.rules)) & 1
        return np.asarray(won / np.maximum(1, won.sum(axis=1, keepdims=True)))


def _by_side(values: NDArray[Any], rules: Rules) -> Floats:
    """Add up the seats, which are the second axis, of each side."""
    sides = sides_of(rules)
    sums = [values[:, side::sides].sum(axis=1, dtype=np.float64) for side in range(sides)]
    return np.stack(sums, axis=1)


def over_rivals(values: Floats) -> Floats:
    """Take the mean of the other sides, if there are any, off each side's value."""
    sides = values.shape[1]
    if sides == 1:
        return values
    return np.asarray((values - values.mean(axis=1, keepdims=True)) * sides / (sides - 1))


@dataclass
class CauseSums:
    """The sums of products of causes x and outcomes y, over each side of each game."""

    count: float
    xx: Floats  # by kind of cause, subject, and subject within the same block
    xy: Floats  # by kind of cause, subject and outcome
    yy: Floats  # by outcome and outcome
    offered: Floats  # by subject
    taken: Floats
    received: Floats

    def spread(self, cause: int) -> Floats:
        """Give each subject's sum of squares."""
        subjects = np.arange(len(self.taken))
        return np.asarray(self.xx[cause, subjects, subjects % BLOCK])

    def emptied(self) -> "CauseSums":
        return CauseSums(*(0 * one for one in vars(self).values()))

    def __add__(self, other: "CauseSums") -> "CauseSums":
        return CauseSums(*(one + vars(other)[name] for name, one in vars(self).items()))


def cause_sums(rows: Rows, causes: NDArray[np.float32]) -> CauseSums:
    rules, causes, rows = rows.layout.rules, causes[rows.are_finished], rows.only(rows.are_finished)
    sides, wins, weight = sides_of(rules), rows.side_wins(), 1.0
    if sides > 1:
        wins -= wins.mean(axis=1, keepdims=True)
        # The sides of a game mirror each other, so together they tell as much as one side fewer.
        weight = (sides - 1) / sides
    y = _centred(np.stack([over_rivals(rows.side_scores()), wins], axis=2))
    x = _centred(over_rivals(_by_side(causes[:, :, :CAUSES], rules)))
    xx = np.zeros((CAUSES, x.shape[2], min(BLOCK, x.shape[2])))
    for start in range(0, x.shape[2], BLOCK):
        block = np.ascontiguousarray(x[:, :, start : start + BLOCK].swapaxes(0, 1))
        xx[:, start : start + BLOCK, : block.shape[2]] = weight * (block.swapaxes(1, 2) @ block)
    return CauseSums(
        weight * sides * max(0, rows.games - 1),
        xx,
        weight * np.einsum("ncs,no->cso", x, y),
        weight * np.einsum("no,np->op", y, y),
        *causes[:, :, CAUSES:].sum(axis=(0, 1), dtype=float),
    )


def _centred(values: Floats) -> Floats:
    """Take off each side's mean, and make a row of each side of each game."""
    games, sides, *rest = values.shape
    return np.asarray(values - values.sum(axis=0) / max(1, games)).reshape(games * sides, *rest)
