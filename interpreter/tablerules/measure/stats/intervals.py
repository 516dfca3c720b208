"""95% confidence intervals, from exact sums."""

from math import sqrt
from statistics import NormalDist

Interval = tuple[float, float]
_Z = NormalDist().inv_cdf(0.975)
_FEWEST_FOR_A_MEAN = 5


def rate_interval(successes: float, trials: int, among: int = 1) -> Interval | None:
    """Wilson's interval. Where successes may be split, it errs on the wide side.

    It is widened so that it holds for each of `among` rates at once.
    """
    if not trials:
        return None
    z = NormalDist().inv_cdf(1 - 0.025 / among)
    middle = successes + z**2 / 2
    reach = z * sqrt(successes * (trials - successes) / trials + z**2 / 4)
    low, high = (middle - reach) / (trials + z**2), (middle + reach) / (trials + z**2)
    return 0.0 if successes == 0 else low, 1.0 if successes == trials else high


def mean_interval(total: int, squares: int, count: int, unit: int = 1) -> Interval | None:
    """Student's interval."""
    if count < _FEWEST_FOR_A_MEAN:
        return None
    variance = (count * squares - total**2) / (count * (count - 1) * unit**2)
    mean, reach = total / (count * unit), _student(count - 1) * sqrt(variance / count)
    return mean - reach, mean + reach


def _student(freedom: int) -> float:
    """Fisher's expansion of the quantile. It is within 0.3% from four degrees of freedom on."""
    z = _Z
    return (
        z
        + (z**3 + z) / (4 * freedom)
        + (5 * z**5 + 16 * z**3 + 3 * z) / (96 * freedom**2)
        + (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / (384 * freedom**3)
    )
