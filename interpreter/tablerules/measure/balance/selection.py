"""Selects the few changes whose loss and prices are least together, by local search."""

from collections.abc import Callable, Iterator, Sequence
from math import inf

import numpy as np

from tablerules.measure.balance.numbers import Changes, Number
from tablerules.measure.stats.outcomes import Floats

MOST_CHANGES = 8
_BARGAIN = 0.25  # of the prices. It finds changes that reach an aim only together.
_MOST_REFUSALS = 20

Selected = tuple[int, ...]  # places among the candidates


class Selection:
    """Each candidate has a price, and a row of effects. `losses` takes their sums, row by row."""

    def __init__(
        self,
        candidates: Sequence[tuple[Number, int]],
        effects: Floats,
        prices: Floats,
        losses: Callable[[Floats], Floats],
    ) -> None:
        self._candidates, self._effects = candidates, effects
        self._prices, self._losses = prices, losses
        places: dict[Number, int] = {}
        self._numbers = np.array([places.setdefault(one, len(places)) for one, _ in candidates])

    def best(self, start: Changes, is_allowed: Callable[[Changes], bool]) -> Changes:
        first = tuple(map(self._candidates.index, start.items()))
        for _ in range(_MOST_REFUSALS):
            _, selected = min(self._from_afar(first, self._prices))
            # One large change may stand in the way of two small ones.
            _, selected = min(
                [
                    self._improved(selected, self._prices),
                    *(found for one in selected for found in self._without(one, selected)),
                ]
            )
            changes = [self._candidates[one] for one in selected]
            if is_allowed(dict(changes)):
                return dict(changes)
            refused = next(n for n in range(len(changes)) if not is_allowed(dict(changes[: n + 1])))
            self._prices[selected[refused]] = inf
        return start

    def _without(self, one: int, selected: Selected) -> Iterator[tuple[float, Selected]]:
        prices = self._prices.copy()
        prices[one] = inf
        return self._from_afar(tuple(x for x in selected if x != one), prices)

    def _from_afar(self, start: Selected, prices: Floats) -> Iterator[tuple[float, Selected]]:
        for one in (start, (), self._improved(start, _BARGAIN * prices)[1]):
            yield self._improved(one, prices)

    def _improved(self, selected: Selected, prices: Floats) -> tuple[float, Selected]:
        """Make, undo and swap changes while that helps."""
        cost = inf
        while True:
            fewer = (tuple(x for x in selected if x != one) for one in selected)
            best = min(x for rest in (selected, *fewer) for x in self._with_one_more(rest, prices))
            if best[0] >= cost - 1e-6:
                return cost, selected
            cost, selected = best

    def _with_one_more(self, made: Selected, prices: Floats) -> Iterator[tuple[float, Selected]]:
        effects, paid = self._effects[[*made]].sum(axis=0), prices[[*made]].sum()
        yield float(self._losses(effects).sum() + paid), made
        if len(made) < MOST_CHANGES:
            costs = self._losses(effects + self._effects).sum(axis=1) + prices
            costs[np.isin(self._numbers, self._numbers[[*made]])] = inf
            yield float(costs.min() + paid), (*made, int(costs.argmin()))
