"""Says what changes would do to the aims, and what each costs a designer who wants few."""

from collections.abc import Callable, Sequence
from functools import partial
from math import isfinite

import numpy as np

from tablerules.measure.balance.aims import Aim
from tablerules.measure.balance.figures import ALWAYS_KEPT, CARDS
from tablerules.measure.balance.numbers import Changes, Number
from tablerules.measure.balance.response import FEW, Observation, responses
from tablerules.measure.balance.selection import Selection
from tablerules.measure.stats.outcomes import Floats

# Distances and prices are in wins in 100.
_FOR_A_CHANGE, _FOR_A_STEP = 3.0, 0.3
_FOR_A_MEND = 1.5  # in place of the first, for a card that is out of line itself
_FOR_A_LEAP = 1.2  # times the square of its steps, for any other card
# So much more does it weigh to make something worse that was in order: a card, or what is always
# kept. A seat's or a role's share moves with any change, and weighs less.
_FOR_HARM, _FOR_A_SHARE = 5.0, 1.5
# To reach an aim is worth so much more than to come nearer, and half of that at this distance.
_FOR_REACHING, _NEARLY = 15.0, 3.0
# A card at the edge of what is in line costs so much. So an uneven side is mended at its strongest
# card, and the weaker side at its weakest.
_AT_THE_EDGE = 8.0
# The best of many changes looks better than it is. So an effect counts for nothing up to so many
# standard errors, and nearly in full from three times as many (Breiman's garrote).
_DOUBT = 1.3
_KEPT_MARGIN = 0.3  # of an aim's margin, where it is only to be kept
_SLACK = 1.5  # Any change moves every figure a little.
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
            if any(one.has(aim) for one in seen)
        ]
        self._seen, self._responses = seen, responses(self.aims, numbers, seen)
        bands = map(_band, self.aims, (one.unchanged for one in self._responses))
        self._low, self._high, self._units = np.array([*bands]).reshape(-1, 3).T
        self._are_pursued = np.array([one.is_pursued for one in self.aims])
        self._edges = np.array(
            [x.high if x.figure.kind == CARDS and x.is_asked else np.inf for x in self.aims]
        )
        harms = [_FOR_A_SHARE if one.is_of_a_side else _FOR_HARM for one in self.aims]
        self._units /= np.where(self._are_pursued, 1, harms)

    def linked(self, proposals: Sequence[Changes]) -> Floats:
        """Give a row for each, with the linked figure of each aim."""
        return np.array([[one.at(changes) for one in self._responses] for changes in proposals])

    def _effects(self, number: Number, values: Sequence[int], others: Changes) -> Floats:
        return np.stack([one.effects(number, values, others) for one in self._responses], axis=1)

    def _distances(self, linked: Floats) -> Floats:
        off = np.maximum(0, np.maximum(self._low - linked, linked - self._high))
        return np.asarray(off / self._units)

    def _losses(self, base: Floats, effects: Floats) -> Floats:
        """The last axis has the likeliest effects on the `base`, and then the sure ones.

        A gain counts only if it is sure, and so does harm to what is merely kept.
        """
        likeliest, sure = (self._distances(base + x) for x in np.split(effects, 2, -1))
        off = np.maximum(sure, likeliest * self._are_pursued)
        unreached = self._are_pursued * off**2 / (off**2 + _NEARLY**2)
        outwards = np.minimum(1, ((base + effects[..., : len(base)]) / self._edges) ** 2)
        return np.asarray(off + _FOR_REACHING * unreached + _AT_THE_EDGE * outwards)

    def _losses_at(self, changes: Changes) -> Floats:
        return self._losses(self.linked([changes])[0], np.zeros(2 * len(self.aims)))

    def cost(self, changes: Changes) -> float:
        prices = sum(self._prices(number, [value])[0] for number, value in changes.items())
        return float(self._losses_at(changes).sum() + prices)

    def distances(self, changes: Changes) -> Floats:
        """Give one for each aim."""
        return self._distances(self.linked([changes])[0])

    def best_for(self, aim: Aim, made: Changes, number: Number) -> tuple[float, int]:
        """Say how near this number could bring that aim without flattening, and by which value."""
        values = sorted(
            [number.value, *self._values_of(number, 1)], key=lambda x: abs(x - number.value)
        )
        [rest] = self.linked([{one: made[one] for one in made if one != number}])
        distances = self._distances(rest + self._effects(number, values, made))
        kept = [one.figure.kind in ALWAYS_KEPT and one is not aim for one in self.aims]
        harm = (distances - self.distances(made))[:, kept].sum(axis=1)
        own = np.where(harm > _FOR_HARM, np.inf, distances[:, self.aims.index(aim)])
        return float(own.min()), values[own.argmin()]

    def _values_of(self, number: Number, reach: float) -> list[int]:
        """List those that lie within `reach` times the changes that were tried."""
        tried = [0, *(x.changes[number] - number.value for x in self._seen if number in x.changes)]
        low, high = (number.nearest(number.value + reach * end(tried)) for end in (min, max))
        if len(tried) == 1:
            return []
        values = {number.nearest(one) for one in np.linspace(low, high, _MOST_VALUES).tolist()}
        return sorted(values - {number.value})

    def _sure_effects(self, number: Number, values: list[int], made: Changes) -> Floats:
        """What a card's own number does to that card is not doubted."""
        start = made.get(number, number.value)
        at_start = self._effects(number, [start], made)
        moves = self._effects(number, values, made) - at_start
        for place, (aim, response) in enumerate(zip(self.aims, self._responses, strict=True)):
            if not (number.holder and aim.figure.holder):
                doubts = (_DOUBT * response.errors(number, values, start)) ** 2
                moves[:, place] *= np.maximum(0, 1 - doubts / (moves[:, place] ** 2 + 1e-18))
        return np.asarray(at_start + moves)

    def _prices(self, number: Number, values: list[int]) -> Floats:
        steps = abs(np.array(values) - number.value) / number.step
        suspects = {None, *(one.figure.holder for one in self.aims if one.is_pursued)}
        if number.holder not in suspects:
            return np.asarray(_FOR_A_CHANGE + _FOR_A_LEAP * steps**2)
        return np.asarray((_FOR_A_MEND if number.holder else _FOR_A_CHANGE) + _FOR_A_STEP * steps)

    def best(
        self,
        numbers: Sequence[Number],
        start: Changes,
        reach: float,
        is_allowed: Callable[[Changes], bool],
    ) -> Changes:
        """`start` has the latest changes that were checked.

        With a `reach` above 1 it gives what is worth trying next, which may well be doubtful.
        """
        if 1 < len(numbers) <= FEW:  # They may help only together, as some probe has them.
            tried = sorted((start, *(one.changes for one in self._seen)), key=self.cost)
            start = next(filter(is_allowed, tried))
        values = {
            one: sorted({*self._values_of(one, reach), start.get(one, one.value)} - {one.value})
            for one in numbers
        }
        if not (candidates := [(one, value) for one in values for value in values[one]]):
            return start
        likeliest = sure = np.concatenate([self._effects(x, values[x], start) for x in values])
        if reach == 1 and len(numbers) > FEW:
            sure = np.concatenate([self._sure_effects(x, values[x], start) for x in values])
        prices = np.concatenate([*map(self._prices, values, values.values())])
        base = self.linked([start])[0] - likeliest[[*map(candidates.index, start.items())]].sum(0)
        effects, loss = np.hstack([likeliest, sure]), partial(self._losses, base)
        return Selection(candidates, effects, prices, loss).best(start, is_allowed)

    def pruned(self, changes: Changes) -> Changes:
        """Leave out each change that does less than its price."""
        for number in reversed([*self.weightiest_first(changes)]):
            fewer = {one: value for one, value in changes.items() if one != number}
            changes = min(changes, fewer, key=self.cost)
        return changes

    def weightiest_first(self, changes: Changes) -> Changes:
        """Each is the one that does most for the aims, once those before it are made."""
        are_asked, made = np.array([one.is_asked for one in self.aims]), dict[Number, int]()
        while left := [one for one in changes if one not in made]:
            number = min(left, key=lambda x: self._losses_at(made | {x: changes[x]}) @ are_asked)
            made[number] = changes[number]
        return made


def _band(aim: Aim, unchanged: float) -> tuple[float, float, float]:
    """Give the linked limits and unit. An aim that is not pursued must only not get worse."""
    margin = aim.margin * (1.0 if aim.is_pursued else _KEPT_MARGIN)
    edges = [aim.low + margin, aim.high - margin]
    low, high = (float(aim.linked(one)) if isfinite(one) else one for one in edges)
    middle = float(np.mean([one for one in edges if isfinite(one)]))
    unit = aim.unit * aim.slope(min(0.98, max(0.02, middle)) if aim.is_rate else middle)
    if not aim.is_pursued and aim.before:
        slack = 0.0 if aim.figure.holder else _SLACK * unit
        low, high = min(low, unchanged - slack), max(high, unchanged + slack)
    return low, high, unit
