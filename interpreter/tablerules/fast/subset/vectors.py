"""Four 32-bit floats, or two words, that are worked on at once."""

from array import array
from collections.abc import Iterable
from math import sqrt
from operator import add, mul, sub, truediv, xor


class Vector:
    def __init__(self, lanes: Iterable[float]) -> None:
        self.lanes = array("f", lanes)  # which rounds them

    def __add__(self, other: "Vector") -> "Vector":
        return Vector(map(add, self.lanes, other.lanes))

    def __sub__(self, other: "Vector") -> "Vector":
        return Vector(map(sub, self.lanes, other.lanes))

    def __mul__(self, other: "Vector") -> "Vector":
        return Vector(map(mul, self.lanes, other.lanes))

    def __truediv__(self, other: "Vector") -> "Vector":
        return Vector(map(truediv, self.lanes, other.lanes))


def splat(number: float) -> Vector:
    return Vector([number] * 4)


def lane_sum(vector: Vector) -> float:
    first, second, third, fourth = vector.lanes
    return first + second + third + fourth


def vector_max(one: Vector, other: Vector) -> Vector:
    return Vector(map(max, one.lanes, other.lanes))


def vector_min(one: Vector, other: Vector) -> Vector:
    return Vector(map(min, one.lanes, other.lanes))


def vector_sqrt(vector: Vector) -> Vector:
    return Vector(map(sqrt, vector.lanes))


def where_positive(test: Vector, vector: Vector) -> Vector:
    """The vector, with 0 in each lane where `test` is not above 0."""
    return Vector(b if a > 0 else 0.0 for a, b in zip(test.lanes, vector.lanes, strict=True))


class TwoWords:
    def __init__(self, lanes: Iterable[int]) -> None:
        self.lanes = [lane % 2**64 for lane in lanes]

    def __xor__(self, other: "TwoWords") -> "TwoWords":
        return TwoWords(map(xor, self.lanes, other.lanes))


def and_not(one: TwoWords, other: TwoWords) -> TwoWords:
    return TwoWords(a & ~b for a, b in zip(one.lanes, other.lanes, strict=True))


def rotate_both(words: TwoWords, places: int) -> TwoWords:
    """To the left, by 1 to 63 places."""
    return TwoWords(lane << places | lane >> (64 - places) for lane in words.lanes)
