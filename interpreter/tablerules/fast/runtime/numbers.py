"""Arithmetic that stops where the referee finds a fault."""

from tablerules.diagnostics.limits import INTEGER
from tablerules.fast.runtime.base import FAULT, NONE, stop
from tablerules.fast.subset import inline, unsigned_less, wrapping_add, wrapping_mul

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
