"""Reads from rows how each side has fared."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tablerules.measure.rows import recorder as r
from tablerules.measure.rows.layout import Layout, sides_of
from tablerules.model.rules import Rules

Floats = NDArray[np.float64]
MARGIN, WIN = range(2)  # the two outcomes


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
        scores = by_side(self.column(place or self.layout.scores), rules)
        scores /= by_side(np.ones((1, rules.players)), rules)
        return -scores if rules.lowest_wins else scores

    def side_wins(self) -> Floats:
        """Sides that win together split the win."""
        won = self.numbers[:, [r.WINNERS]] >> np.arange(sides_of(self.layout.rules)) & 1
        return np.asarray(won / np.maximum(1, won.sum(axis=1, keepdims=True)))


def by_side(values: NDArray[Any], rules: Rules) -> Floats:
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
