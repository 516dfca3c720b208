"""A figure with its noise, and the tests that every finding has to pass."""

from collections.abc import Sequence
from math import hypot, inf, sqrt
from statistics import NormalDist
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tablerules.measure.stats.intervals import Interval

FALSE_ALARM = 0.005  # for each family of tests, of which a playtest has a handful
_Z = NormalDist().inv_cdf(0.975)


class Estimate(NamedTuple):
    value: float
    error: float  # its standard error
    is_rate: bool = False

    @property
    def interval(self) -> Interval | None:
        reach = _Z * self.error
        low, high = self.value - reach, self.value + reach
        if reach == inf:
            return None
        return (max(0.0, low), min(1.0, high)) if self.is_rate else (low, high)

    def less(self, other: "Estimate") -> "Estimate":
        return Estimate(self.value - other.value, sqrt(self.error**2 + other.error**2))

    def is_beyond_noise(self, among: int = 1) -> bool:
        """Whether it differs from 0, as one of so many that are tested."""
        return abs(self.value) > bar(among) * self.error


def bar(among: int) -> float:
    """Bonferroni's, in standard errors."""
    return -NormalDist().inv_cdf(FALSE_ALARM / 2 / max(1, among))


def mean_of(values: NDArray[Any]) -> Estimate:
    """A handful of games that agree prove nothing, so they get no interval."""
    if len(values) < 10:
        return Estimate(float(values.mean()) if len(values) else 0.0, inf)
    return Estimate(float(values.mean()), float(np.std(values, ddof=1)) / sqrt(len(values)))


def share_of(values: NDArray[Any]) -> Estimate:
    """The mean of values from 0 to 1. That all of them agree does not make it certain."""
    mean = mean_of(values)
    return Estimate(mean.value, hypot(mean.error, 1.5 / (len(values) + 4)), is_rate=True)


def rate_of(rate: float, games: int) -> Estimate:
    return Estimate(rate, sqrt(rate * (1 - rate) / games))


def is_no_quirk(by_bot: Sequence[float], least: float) -> bool:
    """Whether both bots show it, in one direction and with at least this size."""
    return len(by_bot) > 1 and (min(by_bot) >= least or max(by_bot) <= -least)


def rounded(data: Any) -> Any:
    """For JSON. The last digits of a float may depend on the machine."""
    match data:
        case Estimate():
            return rounded({"value": data.value, "interval": data.interval})
        case float():
            return float(f"{data:.6g}") + 0.0
        case dict():
            return {key: rounded(value) for key, value in data.items()}
        case list() | tuple():
            return [*map(rounded, data)]
    return data
