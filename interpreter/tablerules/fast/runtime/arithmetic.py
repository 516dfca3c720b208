"""Does arithmetic that stops at the referee's faults, and gives the same bits on every machine."""

from tablerules.diagnostics.limits import INTEGER
from tablerules.fast.runtime.base import FAULT, NONE, stop
from tablerules.fast.subset import (
    float_from_bits,
    inline,
    unsigned_less,
    wrapping_add,
    wrapping_mul,
)

_SMALL = 2**31


@inline
def present(value: int) -> int:
    if value == NONE:
        stop(FAULT)
    return value


@inline
def add(one: int, other: int) -> int:
    total = wrapping_add(one, other)
    if (one ^ total) & (other ^ total) < 0 or total == NONE:
        stop(FAULT)
    return total


@inline
def multiply(one: int, other: int) -> int:
    if unsigned_less(abs(one) | abs(other), _SMALL):
        return one * other
    return _multiply_large(one, other)


def _multiply_large(one: int, other: int) -> int:
    if one and abs(other) > INTEGER // abs(one):
        stop(FAULT)
    return wrapping_mul(one, other)


@inline
def divisor(number: int) -> int:
    if not number:
        stop(FAULT)
    return number


_LN_2 = 0.6931471805599453
_LOWEST, _HIGHEST = -700.0, 700.0


def exp(power: float) -> float:
    """Is right to 12 digits for powers within 700 of 0, and stays at those ends beyond them."""
    power = max(_LOWEST, min(_HIGHEST, power))
    doublings = round(power / _LN_2)
    rest = power - doublings * _LN_2
    series = 1.0
    for term in range(10, 0, -1):
        series = 1.0 + series * rest * (1.0 / term)
    return series * float_from_bits((doublings + 1023) << 52)


def log(number: float) -> float:
    """Takes a finite number. It gives -700 for one that is too small, or not above 0."""
    if number < 1e-304:
        return _LOWEST
    halvings = 0
    while number > 1.4:
        number *= 0.5
        halvings += 1
    while number < 0.7:
        number *= 2.0
        halvings -= 1
    ratio = (number - 1.0) / (number + 1.0)
    series = 0.0
    for odd in range(17, 0, -2):
        series = 1.0 / odd + series * ratio * ratio
    return 2.0 * ratio * series + halvings * _LN_2
