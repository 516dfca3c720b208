"""Four 32-bit floats that are worked on at once."""

from array import array
from collections.abc import Iterable
from math import sqrt
from operator import add, mul, sub, truediv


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
