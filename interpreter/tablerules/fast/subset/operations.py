"""The machine's operations that Python has no sign for, as CPython carries them out."""

import struct
from collections.abc import Callable
from math import sqrt as sqrt
from typing import Any, TypeVar

from tablerules.fast.subset.memory import current

Function = TypeVar("Function", bound=Callable[..., Any])
Word = TypeVar("Word", bound=int)
INLINED: set[object] = set()
_ALL_BITS = 2**64 - 1


class Stop(Exception):
    """The subset's only exception."""


def inline(function: Function) -> Function:
    """Has the translator write the function out wherever it is called."""
    INLINED.add(function)
    return function


def signed(bits: int) -> int:
    """The word that has the number's lowest 64 bits. For constants, outside functions."""
    return ((bits + 2**63) & _ALL_BITS) - 2**63


def wrapping_add(one: int, other: int) -> int:
    return signed(one + other)


def wrapping_mul(one: int, other: int) -> int:
    return signed(one * other)


def shift_left(bits: int, places: int) -> int:
    return signed(bits << places)


def shift_right(bits: int, places: int) -> int:
    """Fills with zeros, where `>>` keeps the sign."""
    return signed((bits & _ALL_BITS) >> places)


def rotate_left(bits: int, places: int) -> int:
    return signed(bits << places | (bits & _ALL_BITS) >> (64 - places))


def unsigned_less(one: int, other: int) -> bool:
    return one & _ALL_BITS < other & _ALL_BITS


def unsigned_mod(bits: int, divisor: int) -> int:
    return (bits & _ALL_BITS) % divisor


def select(test: bool, if_true: Word, if_false: Word) -> Word:
    """Works out both values, and so needs no jump that the processor could guess wrongly."""
    return if_true if test else if_false


def float_from_bits(bits: int) -> float:
    number: float = struct.unpack("<d", struct.pack("<q", bits))[0]
    return number


def copy_bytes(target: int, source: int, count: int) -> None:
    """The two may overlap. Below some hundred bytes, a loop is quicker."""
    data = current().data
    data[target : target + count] = bytes(data[source : source + count])


def fill_bytes(target: int, byte: int, count: int) -> None:
    current().data[target : target + count] = bytes([byte]) * count
