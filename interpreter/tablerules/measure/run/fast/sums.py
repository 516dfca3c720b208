"""The twin of `stats.tally`: one game's measures, and their sums over a batch."""

from tablerules.fast.runtime.base import BEYOND, Items, stop
from tablerules.fast.subset import (
    Array,
    Record,
    address_of,
    inline,
    shift_left,
    shift_right,
    unsigned_less,
    wrapping_add,
    wrapping_mul,
)

# With these two, a sum of squares of differences fits 128 bits.
LARGEST = 2**55
MOST_GAMES = 2**15


class Sum(Record):
    """Of one measure over the games. Each sum has a low and a high word."""

    is_seen: bool
    low: int
    high: int
    squares_low: int
    squares_high: int

    @inline
    def add(self, number: int) -> None:
        self.is_seen = True
        low = wrapping_add(self.low, number)
        self.high += (number >> 63) + unsigned_less(low, number)
        self.low = low

    @inline
    def add_with_square(self, number: int) -> None:
        self.add(number)
        upper, lower = abs(number) >> 32, abs(number) & 0xFFFFFFFF
        middle = 2 * upper * lower
        square = wrapping_add(wrapping_mul(lower, lower), shift_left(middle, 32))
        carried = shift_right(middle, 32) + unsigned_less(square, shift_left(middle, 32))
        low = wrapping_add(self.squares_low, square)
        self.squares_high += upper * upper + carried + unsigned_less(low, square)
        self.squares_low = low


class Measure(Record):
    is_compared: bool
    is_noted: bool  # in this game
    value: int
    played_by: int  # a bit for each seat


class Sheet(Record):
    """Measures go by numbers, which all contenders of a run share."""

    measures: Array[Measure]
    noted: Items  # the numbers of those that this game has, with room for all
    count: int
    sums: Array[Sum]
    differences: Array[Sum]
    baseline: Array[Sum]

    @inline
    def note(self, key: int, amount: int) -> None:
        measure = self.measures[key]
        self.noted[self.count] = key
        self.count += not measure.is_noted
        measure.is_noted = True
        measure.value += amount

    def note_product(self, key: int, points: int, unit: int) -> None:
        """For points, which may be large."""
        if unit and abs(points) >= LARGEST // unit:
            stop(BEYOND)
        self.note(key, points * unit)
        if abs(self.measures[key].value) >= LARGEST:
            stop(BEYOND)

    def clear(self) -> None:
        for key in self.noted[: self.count]:
            measure = self.measures[key]
            measure.is_noted, measure.value, measure.played_by = False, 0, 0
        self.count = 0

    def add_up(self) -> None:
        for key in self.noted[: self.count]:
            self.sums[key].add_with_square(self.measures[key].value)

    def write_out(self, words: Items) -> Items:
        """The compared measures for another contender, as numbers and values in turn."""
        length = 0
        for key in self.noted[: self.count]:
            if self.measures[key].is_compared:
                words[length], words[length + 1] = key, self.measures[key].value
                length += 2
        return Items.at(address_of(words), length)

    def pair_with(self, first: Items) -> None:
        """What `write_out` gave for the first contender. It spoils this game's measures."""
        for place in range(0, len(first), 2):
            self.baseline[first[place]].add(first[place + 1])
            self.note(first[place], -first[place + 1])
        for key in self.noted[: self.count]:
            if self.measures[key].is_compared:
                self.differences[key].add_with_square(self.measures[key].value)
