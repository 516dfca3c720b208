"""Gives each figure its noise and its 95% interval, and has the tests that findings must pass."""

from collections.abc import Sequence
from math import hypot, inf, isnan, nan, sqrt
from statistics import NormalDist, fmean, variance
from typing import Any, NamedTuple

from numpy.typing import NDArray

from tablerules.documents.document import Point

Interval = tuple[float, float]

_FALSE_ALARM = 0.005  # for each family of tests, of which a playtest has a handful
_Z = NormalDist().inv_cdf(0.975)
_FEWEST_FOR_A_MEAN = 5
FEWEST_FOR_A_TEST = 10  # A handful of games that agree prove nothing.


class Estimate(NamedTuple):
    value: float  # not a number if there were no games
    error: float  # its standard error, or infinity if no test may rest on it
    interval: Interval | None
    is_rate: bool = False

    @property
    def point(self) -> Point:
        return Point(None if isnan(self.value) else self.value, self.interval)

    def less(self, other: "Estimate") -> "Estimate":
        return normal(self.value - other.value, hypot(self.error, other.error))

    def negated(self) -> "Estimate":
        interval = self.interval and (-self.interval[1], -self.interval[0])
        return self._replace(value=-self.value, interval=interval)

    def is_beyond_noise(self, among: int = 1) -> bool:
        """Say whether it differs from 0, as one of so many that are tested."""
        return abs(self.value) > sure_beyond(among) * self.error


def sure_beyond(tests: int) -> float:
    """Return the standard errors that a finding needs, as one of so many that are tested."""
    return bonferroni(_FALSE_ALARM, tests)


def bonferroni(false_alarm: float, tests: int) -> float:
    """Return the standard errors beyond which any of so many tests errs only with this chance."""
    return -NormalDist().inv_cdf(false_alarm / max(1, tests) / 2)


def normal(value: float, error: float) -> Estimate:
    """Estimate a slope or a difference, which rests on many games."""
    interval = (value - _Z * error, value + _Z * error) if error < inf else None
    return Estimate(value, error, interval)


def rate(total: float, trials: int, among: int = 1, unit: int = 1) -> Estimate:
    """Estimate a rate with Wilson's interval, which errs on the wide side for split successes.

    The interval is widened so that it holds for each of `among` rates at once.
    """
    if not trials:
        return Estimate(nan, inf, None, is_rate=True)
    successes, z = total / unit, NormalDist().inv_cdf(1 - 0.025 / among)
    middle = successes + z**2 / 2
    reach = z * sqrt(successes * (trials - successes) / trials + z**2 / 4)
    low, high = (middle - reach) / (trials + z**2), (middle + reach) / (trials + z**2)
    interval = 0.0 if successes == 0 else low, 1.0 if successes == trials else high
    value = total / (trials * unit)
    # The longer side of the interval keeps a test cautious, also where all games agree.
    error = max(high - value, value - low) / z if trials >= FEWEST_FOR_A_TEST else inf
    return Estimate(value, error, interval, is_rate=True)


def mean(total: float, squares: float, count: int, unit: int = 1) -> Estimate:
    """Estimate a mean from sums, with Student's interval."""
    value = total / (count * unit) if count else nan
    if count < _FEWEST_FOR_A_MEAN:
        return Estimate(value, inf, None)
    error = sqrt(max(0, count * squares - total**2) / (count * (count - 1) * unit**2) / count)
    reach = _student(count - 1) * error
    return Estimate(
        value, error if count >= FEWEST_FOR_A_TEST else inf, (value - reach, value + reach)
    )


def _student(freedom: float) -> float:
    """Return Fisher's expansion of the quantile, which is within 0.3% from four degrees on."""
    z = _Z
    return (
        z
        + (z**3 + z) / (4 * freedom)
        + (5 * z**5 + 16 * z**3 + 3 * z) / (96 * freedom**2)
        + (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / (384 * freedom**3)
    )


def rate_of(shares: NDArray[Any]) -> Estimate:
    return rate(min(len(shares), float(shares.sum())), len(shares))


def mean_of(values: NDArray[Any]) -> Estimate:
    values = values.astype(float)
    return mean(float(values.sum()), float((values * values).sum()), len(values))


def across(pooled: Estimate, by_bot: Sequence[Estimate]) -> Estimate:
    """Widen an estimate by how much more the trainings differ than their games' noise explains.

    That part is known only from a few trainings, so it gets Satterthwaite's degrees of freedom.
    """
    by_bot = [one for one in by_bot if one.error < inf]
    if len(by_bot) < 2 or not pooled.interval or pooled.error == inf:
        return pooled
    noise = fmean(one.error**2 for one in by_bot)
    excess = (variance(one.value for one in by_bot) - noise) / len(by_bot)
    if excess <= 0:
        return pooled
    error = sqrt(pooled.error**2 + excess)
    reach = error * _student((len(by_bot) - 1) * min(1e3, error**2 / excess) ** 2)
    low, high = pooled.value - reach, pooled.value + reach
    low = max(0.0, low) if min(one.value for one in by_bot) >= 0 <= pooled.interval[0] else low
    interval = low, min(1.0, high) if pooled.is_rate else high
    return pooled._replace(error=error, interval=interval)


def is_no_quirk(by_bot: Sequence[float], least: float) -> bool:
    """Say whether several bots all show an effect, in one direction and with at least this size."""
    return len(by_bot) > 1 and (min(by_bot) >= least or max(by_bot) <= -least)
