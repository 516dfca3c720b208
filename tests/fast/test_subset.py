"""Code in the subset gives the same as WebAssembly and in CPython. Anything else is refused."""

import importlib.util
import itertools
import math
from collections.abc import Callable

import pytest

from tablerules.compiler.wasm.translator.linker import translate
from tablerules.compiler.wasm.translator.parsed_functions import OutsideSubset
from tablerules.fast import subset as s
from tablerules.fast.instance import Instance, blank_memory
from tablerules.fast.runtime.arithmetic import exp, log
from tablerules.fast.subset import F32, I8, I16, Array, Record, Stop, Vector, inline

SIZE = 65_536


class Link(Record):
    small: I8
    flag: bool
    weight: F32
    items: Array[I16]
    following: "Link | None"
    change: Callable[[int], int] | None

    def total(self) -> int:
        return self.small + (0 if self.following is None else self.following.total())

    @property
    def doubled(self) -> int:
        return self.small * 2


links = Array[Link].at(64, 3)


def arithmetic(a: int, b: int) -> int:
    result = a * 3 - b + a // 4 + a % 8 + a // 7 + a % 5 + (a >> 1) + (a << 2 & b | 5) + ~a + -b
    if b:
        result += a // b * 1000 + a % b * 100
    return result + abs(a) + min(a, b) * 7 + max(a, 2) * 11


def bits(a: int, b: int) -> int:
    mixed = s.wrapping_add(s.wrapping_mul(a, 0x7FFFFFFFFFFFFFF1), s.wrapping_mul(b, 2**62))
    mixed = s.rotate_left(mixed, 13) ^ s.shift_right(mixed, 7)
    return mixed ^ s.unsigned_mod(mixed, 1000) ^ s.unsigned_less(a, b)


def logic(a: int, b: int) -> int:
    a += a in (b, 7)
    return (a or b) + 10 * (a and b) + 100 * (not a) + 1000 * (-3 < a <= b) + (a > 0 and b > 0)


@inline
def first_multiple(start: int, of: int) -> int:
    while True:
        if start % of == 0:
            return start
        start += 1


def loops(a: int, b: int) -> int:
    total = 0
    for outer in range(a, b):
        for inner in range(5, outer, -2):
            if inner == 3:
                continue
            if inner + outer == b:
                break
            total += inner
        else:
            total += 100 + first_multiple(outer, 3)
            continue
        break
    a, b = b, a
    return total * 100 + a - b


def _negated(number: int) -> int:
    return -number


def records(a: int, b: int) -> int:
    for place, link in enumerate(links):
        link.small, link.flag, link.weight = a + place, place > b, 0.1 * a
        link.items = Array[I16].at(1024 + 64 * place, 4)
        link.following = links[place + 1] if place < 2 else None
        link.change = _negated if place == b else None
        for index in range(4):
            link.items[index] = -index * b
    s.copy_bytes(1024, 1024 + 64, 4)
    s.fill_bytes(1024 + 64, 1, 2)
    total = links[0].total() + links[2].doubled + s.size_of(Link)
    for link in links[1:]:
        link.items[1] += link.flag
        for item in link.items[:3]:
            total += item if link.change is None else link.change(item)
    return total + int(links[1].weight * 1e9) + len(links[0].items[1:3]) + bool(links[3:])


def _refusing(number: int) -> int:
    if number < 0:
        raise Stop
    return number


def stops(a: int, b: int) -> int:
    total = 0
    for number in range(a, a + 9):
        try:
            total += _refusing(number)
            if number == b:
                break
        except Stop:
            total += 100
    return total


def floats(a: int, b: int) -> float:
    numbers, vectors = Array[F32].at(2048, 8), Array[Vector].at(2048, 2)
    for place in range(8):
        numbers[place] = (a + place) / 3
    mixed = s.vector_max(vectors[0] * s.splat(0.3), vectors[1] - s.splat(b)) / s.splat(7.0)
    vectors[1] += s.where_positive(mixed, vectors[0]) + mixed
    return s.lane_sum(vectors[1]) + s.sqrt(abs(a / 2)) + round(b / 2) + exp(a / 3) + log(abs(b))


def instance(function, compiled):
    entries, memory = {"entry": function}, blank_memory(SIZE)
    return Instance(
        entries, memory, translate(entries, memory, range(0), SIZE) if compiled else None
    )


@pytest.mark.parametrize("function", [arithmetic, bits, logic, loops, records, stops, floats])
def test_webassembly_gives_what_cpython_does(function):
    compiled, plain = instance(function, True), instance(function, False)
    for pair in itertools.product((-9, -4, -1, 0, 1, 2, 7), repeat=2):
        assert compiled.call(function, *pair) == plain.call(function, *pair), pair


def test_python_reads_the_memory_of_a_module():
    compiled = instance(records, True)
    compiled.call(records, 5, 1)
    with compiled.memory.in_use():
        assert [link.small for link in links] == [5, 6, 7]
        assert links[0].following.change is _negated


def test_a_stop_that_nothing_catches_reaches_python():
    with pytest.raises(Stop):
        instance(_refusing, True).call(_refusing, -1)


def test_exp_and_log_are_close_to_the_true_ones():
    for number in (1e-30, 0.001, 0.69, 1.0, 1.41, 17.5, 650.0):
        assert exp(number) == pytest.approx(math.exp(number), rel=1e-12)
        assert exp(-number) == pytest.approx(math.exp(-number), rel=1e-12)
        assert log(number) == pytest.approx(math.log(number), rel=1e-12)


@pytest.mark.parametrize(
    "line",
    [
        "x = [a]",
        "x = 'text'",
        "x = lambda: a",
        "print(a)",
        "x = a.bit_length",
        "x = a[0]",
        "a = 1.5",
        "x = a ** 2",
        "x = 2 ** 64",
        "x = unknown",
        "x = min(a, a, a)",
        "x = entry(a=a)",
        "x, y = a",
        "import os",
        "raise ValueError",
        "for x in a: pass",
        "with a: pass",
        "x = Array[int](a)[-1]",
    ],
)
def test_anything_else_is_refused_at_its_line(line, tmp_path):
    path = tmp_path / "outside.py"
    heading = "from tablerules.fast.subset import Array\ndef entry(a: int) -> int:\n    a += 1"
    path.write_text(f"{heading}\n    {line}\n    return a\n")
    spec = importlib.util.spec_from_file_location("outside", path)
    spec.loader.exec_module(module := importlib.util.module_from_spec(spec))
    with pytest.raises(OutsideSubset, match=r"outside\.py:4: .* is outside the subset"):
        instance(module.entry, True)
