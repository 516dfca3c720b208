"""SHAKE-128, of the one kind of message that the referee's chance hashes: `seed:draw`."""

from tablerules.fast.runtime.base import Items
from tablerules.fast.runtime.lists import new_list
from tablerules.fast.runtime.rules import rules
from tablerules.fast.runtime.table import table
from tablerules.fast.subset import I8, Array, address_of, inline, rotate_left
from tablerules.fast.subset.operations import signed

_LANES, _LANES_GIVEN, _ROUNDS = 25, 21, 24
_MINUS, _COLON, _ZERO = b"-:0"


def random_numbers(seed: int, draw: int, count: int) -> Items:
    numbers = new_list(count)
    top = table.top
    lanes, spare = new_list(_LANES), new_list(_LANES)
    for place in range(_LANES):
        lanes[place] = 0
    text = Array[I8].at(address_of(lanes), 8 * _LANES_GIVEN)
    length = write_decimal(text, 0, seed)
    text[length] = _COLON
    text[write_decimal(text, length + 1, draw)] = 0x1F
    text[len(text) - 1] = -0x80
    for start in range(0, count, _LANES_GIVEN):
        for number in range(0, _ROUNDS, 2):
            _round(lanes, spare, number)
            _round(spare, lanes, number + 1)
        for place in range(min(_LANES_GIVEN, count - start)):
            numbers[start + place] = lanes[place]
    table.top = top
    return numbers


def write_decimal(text: Array[I8], start: int, number: int) -> int:
    """Returns where it ends. The number is not the lowest word."""
    if number < 0:
        text[start] = _MINUS
        return write_decimal(text, start + 1, -number)
    end, rest = start + 1, number
    while rest >= 10:
        end, rest = end + 1, rest // 10
    for place in range(end - 1, start - 1, -1):
        text[place] = _ZERO + number % 10
        number //= 10
    return end


@inline
def _parity(old: Items, x: int) -> int:
    return old[x] ^ old[x + 5] ^ old[x + 10] ^ old[x + 15] ^ old[x + 20]


@inline
def _mix_row(new: Items, first: int, a: int, b: int, c: int, d: int, e: int) -> None:
    new[first] = a ^ ~b & c
    new[first + 1] = b ^ ~c & d
    new[first + 2] = c ^ ~d & e
    new[first + 3] = d ^ ~e & a
    new[first + 4] = e ^ ~a & b


def _round(old: Items, new: Items, number: int) -> None:
    """One round of Keccak-f, as FIPS 202 defines it."""
    p0, p1, p2 = _parity(old, 0), _parity(old, 1), _parity(old, 2)
    p3, p4 = _parity(old, 3), _parity(old, 4)
    d0, d1, d2 = p4 ^ rotate_left(p1, 1), p0 ^ rotate_left(p2, 1), p1 ^ rotate_left(p3, 1)
    d3, d4 = p2 ^ rotate_left(p4, 1), p3 ^ rotate_left(p0, 1)
    # fmt: off
    _mix_row(new, 0, old[0] ^ d0, rotate_left(old[6] ^ d1, 44), rotate_left(old[12] ^ d2, 43),
             rotate_left(old[18] ^ d3, 21), rotate_left(old[24] ^ d4, 14))
    _mix_row(new, 5, rotate_left(old[3] ^ d3, 28), rotate_left(old[9] ^ d4, 20),
             rotate_left(old[10] ^ d0, 3), rotate_left(old[16] ^ d1, 45),
             rotate_left(old[22] ^ d2, 61))
    _mix_row(new, 10, rotate_left(old[1] ^ d1, 1), rotate_left(old[7] ^ d2, 6),
             rotate_left(old[13] ^ d3, 25), rotate_left(old[19] ^ d4, 8),
             rotate_left(old[20] ^ d0, 18))
    _mix_row(new, 15, rotate_left(old[4] ^ d4, 27), rotate_left(old[5] ^ d0, 36),
             rotate_left(old[11] ^ d1, 10), rotate_left(old[17] ^ d2, 15),
             rotate_left(old[23] ^ d3, 56))
    _mix_row(new, 20, rotate_left(old[2] ^ d2, 62), rotate_left(old[8] ^ d3, 55),
             rotate_left(old[14] ^ d4, 39), rotate_left(old[15] ^ d0, 41),
             rotate_left(old[21] ^ d1, 2))
    # fmt: on
    new[0] ^= rules.round_constants[number]


def round_constants() -> list[int]:
    """For whoever writes the rules into memory. This is not in the subset."""
    constants, register = [0] * _ROUNDS, 1
    for step in range(7 * _ROUNDS):
        constants[step // 7] |= (register & 1) << (2 ** (step % 7) - 1)
        register = register << 1 ^ (0x171 if register & 0x80 else 0)
    return [*map(signed, constants)]
