"""Picks the changes that bring the figures nearest to their aims, at a price for each change."""

from collections.abc import Callable, Iterator, Sequence
from math import inf, isfinite

import numpy as np

from tablerules.measure.balance.aims import Aim
from tablerules.measure.balance.numbers import Changes, Number
from tablerules.measure.balance.response import Observation, Response
from tablerules.measure.stats.outcomes import Floats

MOST_CHANGES = 8
# Distances and prices are in wins in 100.
_FOR_A_CHANGE, _FOR_A_STEP = 2.0, 0.3
# The best of many changes looks better than it is, so each pays for so many standard errors.
_FOR_DOUBT = 1.0
_DOUBLES_AT = 20  # A large miss weighs more than several small ones.
_MOST_VALUES = 200  # of a number


class Forecast:
    """Says what changes would do, by all games so far."""

    def __init__(
        self, aims: Sequence[Aim], numbers: Sequence[Number], seen: Sequence[Observation]
    ) -> None:
        changed = {number.holder for one in seen for number in one.changes}
        self.aims = [
            aim
            for aim in aims
            if aim.is_pursued or None in changed or aim.figure.holder in (None, *changed)
            if any(aim.figure in one.readings for one in seen)
        ]
        self._seen, self._responses = seen, [Response(aim, numbers, seen) for aim in self.aims]
        self._unchanged = np.array([one.unchanged for one in self._responses])
        bands = map(_band, self.aims, self._unchanged)
        self._low, self._high, self._units = np.array([*bands]).reshape(-1, 3).T

    def linked(self, proposals: Sequence[Changes]) -> Floats:
        """Give a row for each, with the linked figure of each aim."""
        return np.array([[one.at(changes) for one in self._responses] for changes in proposals])

    def _effects(self, number: Number, values: Sequence[int]) -> Floats:
        return np.stack([one.effects(number, values) for one in self._responses], axis=1)

    def _distances(self, linked: Floats) -> Floats:
        off = np.maximum(0, np.maximum(self._low - linked, linked - self._high)) / self._units
        return np.asarray(off * (1 + off / _DOUBLES_AT))

    def distances(self, changes: Changes) -> Floats:
        """Give one for each aim."""
        return self._distances(self.linked([changes])[0])

    def best_for(self, aim: Aim, made: Changes, number: Number) -> tuple[float, int]:
        """Say how near that aim alone could come by this number, and at which value."""
        values = sorted(
            [number.value, *self._values_of(number, 1)], key=lambda x: abs(x - number.value)
        )
        [rest] = self.linked([{one: made[one] for one in made if one != number}])
        distances = self._distances(rest + self._effects(number, values))[:, self.aims.index(aim)]
        return float(distances.min()), values[distances.argmin()]

    def _values_of(self, number: Number, reach: float) -> list[int]:
        """List those that lie within `reach` times the changes that were tried."""
        tried = [0, *(x.changes[number] - number.value for x in self._seen if number in x.changes)]
        low, high = (number.nearest(number.value + reach * end(tried)) for end in (min, max))
        if len(tried) == 1:
            return []
        values = {number.nearest(one) for one in np.linspace(low, high, _MOST_VALUES).tolist()}
        return sorted(values - {number.value})

    def _prices(self, number: Number, values: list[int], start: Changes, is_final: bool) -> Floats:
        """What is only to be tried next may be doubtful."""
        steps = abs(np.array(values) - number.value) / number.step
        doubts = np.zeros(len(values))
        for aim, response, unit in zip(self.aims, self._responses, self._units, strict=True):
            if aim.is_pursued and is_final:
                doubts += response.errors(number, values, start.get(number, number.value)) / unit
        return np.asarray((steps > 0) * (_FOR_A_CHANGE + _FOR_DOUBT * doubts) + _FOR_A_STEP * steps)

    def best(
        self,
        numbers: Sequence[Number],
        start: Changes,
        reach: float,
        is_allowed: Callable[[Changes], bool],
    ) -> Changes:
        """Make, undo and swap changes while that helps. `start` is the latest that was checked."""
        values = {one: [one.value, *self._values_of(one, reach)] for one in numbers}
        for number, value in start.items():
            values[number] = sorted({*values[number], value}, key=lambda x: x != number.value)
        effects = {one: self._effects(one, own) for one, own in values.items()}
        prices = {one: self._prices(one, own, start, reach == 1) for one, own in values.items()}

        def with_one_more(places: dict[Number, int]) -> Iterator[tuple[float, dict[Number, int]]]:
            linked = sum((effects[x][place] for x, place in places.items()), self._unchanged)
            paid = sum(prices[x][places.get(x, 0)] for x in values)
            for number in values if len(places) < MOST_CHANGES else ():
                if number not in places:
                    costs = self._distances(linked + effects[number]).sum(axis=1) + prices[number]
                    for place in np.argsort(costs, kind="stable")[:3].tolist():
                        more = {number: place} if place else {}
                        yield float(costs[place] + paid - prices[number][0]), places | more

        def changes(places: dict[Number, int]) -> Changes:
            return {number: values[number][place] for number, place in places.items()}

        places, cost = {one: values[one].index(value) for one, value in start.items()}, inf
        while True:
            fewer = ({x: places[x] for x in places if x != one} for one in places)
            moves = (move for rest in (places, *fewer) for move in with_one_more(rest))
            better = sorted((one for one in moves if one[0] < cost - 1e-6), key=lambda x: x[0])
            if not (found := next((one for one in better if is_allowed(changes(one[1]))), None)):
                return changes(places)
            cost, places = found

    def weightiest_first(self, changes: Changes) -> Changes:
        """Each is the one that does most, once those before it are made."""
        made: dict[Number, int] = {}
        while left := [one for one in changes if one not in made]:
            number = min(left, key=lambda x: self.distances(made | {x: changes[x]}).sum())
            made[number] = changes[number]
        return made


def _band(aim: Aim, unchanged: float) -> tuple[float, float, float]:
    """Give the linked limits and unit. An aim that is not pursued must only not get worse."""
    margin = aim.margin if aim.is_pursued else 0.0
    edges = [aim.low + margin, aim.high - margin]
    low, high = (float(aim.linked(one)) if isfinite(one) else one for one in edges)
    if not aim.is_pursued and aim.before:
        low, high = min(low, unchanged), max(high, unchanged)
    middle = float(np.mean([one for one in edges if isfinite(one)]))
    return low, high, aim.unit * aim.slope(min(0.98, max(0.02, middle)) if aim.is_rate else middle)
