"""Learns from games with changed numbers how each number moves a figure.

It is a Gaussian process in which the numbers' effects add up. Each effect is a straight line plus
a random walk, so that it can bend, and the data say how large each is likely to be. Only of a
few numbers can the games also show what two do together.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np

from tablerules.measure.balance.aims import Aim
from tablerules.measure.balance.figures import Readings
from tablerules.measure.balance.numbers import Changes, Number
from tablerules.measure.stats.outcomes import Floats

_BENDS = 0.3  # the variance of the walk in one step, as a share of the slope's
# Each probe's bot meets a change in its own way, and so do bots that learn the changed game. This
# is the variance of that, as a share of the effect's.
_QUIRKS = 0.25
_FEWEST_ALIKE = 4
FEW = 3  # numbers
_ROUNDS = 8  # of fitting the variances


class Observation(NamedTuple):
    changes: Changes
    readings: Readings
    bot: int | None = None  # A probe's bot goes by its seed. A playtest has bots of its own.

    def has(self, aim: Aim) -> bool:
        return aim.figure in self.readings and bool(self.readings[aim.figure].estimate.interval)


class Response:
    """Its values are linked ones, and those of a playtest."""

    def __init__(self, aim: Aim, numbers: Sequence[Number], seen: Sequence[Observation]) -> None:
        """There must be an observation of the aim's figure."""
        seen = [one for one in seen if one.has(aim)]
        holder = aim.figure.holder  # The numbers of other cards hardly bear on a card.
        numbers = [x for x in numbers if not holder or x.holder in (None, holder)]
        self._steps = {
            x: _steps(x, [one.changes.get(x, x.value) for one in seen])
            for x in numbers
            if any(x in one.changes for one in seen)
        }
        self._usual: dict[Number, float] = {}  # slopes
        self._count = len(seen)
        self._fit(aim, seen)

    def _fit(self, aim: Aim, seen: Sequence[Observation]) -> None:
        values, noise = np.array([_linked(aim, one) for one in seen]).T
        is_played = np.array([one.bot is None for one in seen])
        have_one_bot = np.array([[one.bot == other.bot for other in seen] for one in seen])
        alike = 1 + _QUIRKS * have_one_bot
        kernels = [_kernel(steps, steps) * alike for steps in self._steps.values()]
        self._has_pairs = 1 < len(self._steps) <= FEW and not aim.figure.holder
        pairs = self._pair_kernel([one.changes for one in seen])
        # What else does not add up is noise, which only several changes at once bring about.
        several = [one.bot is not None and len(one.changes) > 1 for one in seen]
        parts = np.array([*kernels, pairs, np.diag(several)], float)
        mean, spread = values.mean(), values.var() + noise.mean()
        offsets = 100 * spread * (1 + have_one_bot * ~is_played)
        variances = spread / np.maximum(1e-9, np.einsum("kii->k", parts) / len(seen)) / len(parts)
        for _ in range(_ROUNDS):
            inverse = np.linalg.inv(np.tensordot(variances, parts, 1) + offsets + np.diag(noise))
            weights, used = inverse @ (values - mean), variances
            # This is MacKay's update, drawn towards what is usual among the numbers.
            sizes = variances**2 * (parts @ weights @ weights)
            counts = variances * np.tensordot(parts, inverse, 2) + 1e-9
            variances = sizes / counts
            usual = sizes[:-2].sum() / max(1e-9, counts[:-2].sum())
            variances[:-2] = (sizes[:-2] + usual) / (counts[:-2] + 1)
        self._pair_scale = used[-2]
        self._inverse, self._alike = inverse, 1 + _QUIRKS * is_played
        self._scales = dict(zip(self._steps, used.tolist(), strict=False))
        self._mean, self._spread, self._weights = mean, 100 * spread, weights

    def _pair_kernel(self, points: Sequence[Changes]) -> Floats:
        each = [
            _kernel(_steps(number, [one.get(number, number.value) for one in points]), steps)
            for number, steps in self._steps.items()
            if self._has_pairs
        ]
        blank = np.zeros((len(points), self._count))
        return np.asarray(sum((one * other for one, other in combinations(each, 2)), blank))

    def _of_pairs(self, points: Sequence[Changes]) -> Floats:
        return np.asarray(self._pair_scale * self._pair_kernel(points) @ self._weights)

    @property
    def unchanged(self) -> float:
        return float(self._mean + self._spread * self._weights.sum())

    def slopes(self) -> Iterator[tuple[Number, float, float]]:
        """Yield each number's slope times its precision, and that precision."""
        for number, steps in self._steps.items():
            yield number, float(steps @ self._weights), float(steps @ self._inverse @ steps)

    def expect(self, number: Number, slope: float) -> None:
        """Draw this number's slope towards that of others like it, and not towards 0."""
        self._usual[number] = slope
        self._weights = self._weights - slope * self._inverse @ self._steps[number]

    def effects(self, number: Number, values: Sequence[int], others: Changes) -> Floats:
        """Give what each value does where the `others` are made."""
        if number not in self._scales:
            return np.zeros(len(values))
        steps = _steps(number, values)
        own = _kernel(steps, self._steps[number]) @ (self._alike * self._weights)
        own = self._scales[number] * own + self._usual.get(number, 0.0) * steps
        if self._has_pairs:
            pairs = self._of_pairs([{**others, number: one} for one in (number.value, *values)])
            own += pairs[1:] - pairs[0]
        return np.asarray(own)

    def errors(self, number: Number, values: Sequence[int], start: int) -> Floats:
        """Give the standard error of going from `start` to each value, as all bots share it."""
        if number not in self._scales:
            return np.zeros(len(values))
        steps, scale = _steps(number, [start, *values]), self._scales[number]
        prior, known = (scale * _kernel(steps, one) for one in (steps, self._steps[number]))
        apart = prior.diagonal() - 2 * prior[0] + prior[0, 0]
        known = known - known[0]
        left = apart - (known @ self._inverse * known).sum(axis=1)
        return np.asarray(np.sqrt(np.maximum(0, left[1:])))

    def at(self, changes: Changes) -> float:
        alone = sum(self.effects(one, [value], {})[0] for one, value in changes.items())
        return float(self.unchanged + alone + self._of_pairs([changes])[0])


def responses(
    aims: Sequence[Aim], numbers: Sequence[Number], seen: Sequence[Observation]
) -> list[Response]:
    """A cost does much the same to any card, and all cards together show that more surely."""
    found = [Response(aim, numbers, seen) for aim in aims]
    alike: dict[tuple[str, str], list[tuple[Response, Number, float, float]]] = {}
    for aim, response in zip(aims, found, strict=True):
        for number, *slope in response.slopes() if aim.figure.holder else ():
            if number.holder:
                key = aim.figure.kind, number.family
                alike.setdefault(key, []).append((response, number, slope[0], slope[1]))
    for own in (own for own in alike.values() if len(own) >= _FEWEST_ALIKE):
        usual = sum(one[2] for one in own) / sum(one[3] for one in own)
        for response, number, *_ in own:
            response.expect(number, usual)
    return found


def _linked(aim: Aim, seen: Observation) -> tuple[float, float]:
    """Give a value and its variance. Wilson's centre keeps a rate of 0 or 1 finite."""
    reading = seen.readings[aim.figure]
    value, _, interval, _ = reading.estimate
    assert interval
    is_extreme = aim.is_rate and min(value, 1 - value) < interval[1] - interval[0]
    value = (sum(interval) / 2 if is_extreme else value) - aim.shift(reading)
    error = max((interval[1] - interval[0]) / 4, aim.unit / 20) * aim.slope(value)
    return float(aim.linked(value)), error**2


def _steps(number: Number, values: Sequence[int]) -> Floats:
    return np.asarray((np.array(values, float) - number.value) / number.step)


def _kernel(one: Floats, other: Floats) -> Floats:
    products = np.outer(one, other)
    return np.asarray(products + _BENDS * (products > 0) * np.minimum.outer(abs(one), abs(other)))
