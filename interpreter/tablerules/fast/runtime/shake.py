"""Computes SHAKE-128 of the one kind of message that the referee's chance hashes: `seed:draw`.

Two draws are hashed side by side, in little more than the time for one.
"""

from tablerules.fast.runtime.base import HASHES, Items
from tablerules.fast.runtime.lists import copy_items, new_list
from tablerules.fast.runtime.rules import rules
from tablerules.fast.subset import (
    I8,
    Array,
    Record,
    TwoWords,
    address_of,
    and_not,
    inline,
    rotate_both,
    signed,
)

Lanes = Array[TwoWords]
_LANES, _LANES_GIVEN, _ROUNDS = 25, 21, 24
_WORDS_OF_TEXT = 6
_LAST_BIT = signed(1 << 63)
_MINUS, _COLON, _ZERO = b"-:0"


class _Latest(Record):
    seed: int
    pair: int  # Pairs of draws count from 1.


_latest = _Latest(HASHES)
_words, _spare = Items.at(HASHES + 64, 2 * _LANES), Lanes.at(HASHES + 512, _LANES)
_further, _message = Items.at(HASHES + 960, 2 * _LANES), Items.at(HASHES + 1408, _WORDS_OF_TEXT)


def random_numbers(seed: int, draw: int, count: int) -> Items:
    if _latest.seed != seed or _latest.pair != draw // 2 + 1:
        _latest.seed, _latest.pair = seed, draw // 2 + 1
        _hash_pair(seed, draw & ~1)
    numbers, words = new_list(count), _words
    for start in range(0, count, _LANES_GIVEN):
        if start:
            copy_items(_further, words)
            words = _further
            _permute(Lanes.at(address_of(words), _LANES), _spare)
        for place in range(min(_LANES_GIVEN, count - start)):
            numbers[start + place] = words[2 * place + draw % 2]
    return numbers


def _hash_pair(seed: int, draw: int) -> None:
    """Hashes an even draw and the next one, which differs only in its last digit."""
    text, lanes = (
        Array[I8].at(address_of(_message), 8 * _WORDS_OF_TEXT),
        Lanes.at(address_of(_words), _LANES),
    )
    for place in range(_WORDS_OF_TEXT):
        _message[place] = 0
    end = write_decimal(text, 0, seed)
    text[end] = _COLON
    end = write_decimal(text, end + 1, draw)
    text[end] = 0x1F
    for place in range(_WORDS_OF_TEXT, _LANES):
        lanes[place] ^= lanes[place]
    for place, word in enumerate(_message):
        _words[2 * place] = _words[2 * place + 1] = word
    _words[2 * ((end - 1) // 8) + 1] += 1 << 8 * ((end - 1) % 8)
    _words[2 * _LANES_GIVEN - 2] = _words[2 * _LANES_GIVEN - 1] = _LAST_BIT
    _permute(lanes, _spare)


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
def _parity(old: Lanes, x: int) -> TwoWords:
    return old[x] ^ old[x + 5] ^ old[x + 10] ^ old[x + 15] ^ old[x + 20]


@inline
def _mix_row(
    new: Lanes, first: int, a: TwoWords, b: TwoWords, c: TwoWords, d: TwoWords, e: TwoWords
) -> None:
    new[first] = a ^ and_not(c, b)
    new[first + 1] = b ^ and_not(d, c)
    new[first + 2] = c ^ and_not(e, d)
    new[first + 3] = d ^ and_not(a, e)
    new[first + 4] = e ^ and_not(b, a)


def _permute(old: Lanes, new: Lanes) -> None:
    """Applies Keccak-f, as FIPS 202 defines it. The result comes to lie in `old`."""
    for constant in Lanes.at(address_of(rules.round_constants), _ROUNDS):
        _round(old, new)
        new[0] ^= constant
        old, new = new, old


@inline
def _round(old: Lanes, new: Lanes) -> None:
    # They are stored at once, or the compiler would keep all lanes and run out of registers.
    new[0] = p0 = _parity(old, 0)
    new[1] = p1 = _parity(old, 1)
    new[2] = p2 = _parity(old, 2)
    new[3] = p3 = _parity(old, 3)
    new[4] = p4 = _parity(old, 4)
    d0, d1, d2 = p4 ^ rotate_both(p1, 1), p0 ^ rotate_both(p2, 1), p1 ^ rotate_both(p3, 1)
    d3, d4 = p2 ^ rotate_both(p4, 1), p3 ^ rotate_both(p0, 1)
    # fmt: off
    _mix_row(new, 0, old[0] ^ d0, rotate_both(old[6] ^ d1, 44), rotate_both(old[12] ^ d2, 43),
             rotate_both(old[18] ^ d3, 21), rotate_both(old[24] ^ d4, 14))
    _mix_row(new, 5, rotate_both(old[3] ^ d3, 28), rotate_both(old[9] ^ d4, 20),
             rotate_both(old[10] ^ d0, 3), rotate_both(old[16] ^ d1, 45),
             rotate_both(old[22] ^ d2, 61))
    _mix_row(new, 10, rotate_both(old[1] ^ d1, 1), rotate_both(old[7] ^ d2, 6),
             rotate_both(old[13] ^ d3, 25), rotate_both(old[19] ^ d4, 8),
             rotate_both(old[20] ^ d0, 18))
    _mix_row(new, 15, rotate_both(old[4] ^ d4, 27), rotate_both(old[5] ^ d0, 36),
             rotate_both(old[11] ^ d1, 10), rotate_both(old[17] ^ d2, 15),
             rotate_both(old[23] ^ d3, 56))
    _mix_row(new, 20, rotate_both(old[2] ^ d2, 62), rotate_both(old[8] ^ d3, 55),
             rotate_both(old[14] ^ d4, 39), rotate_both(old[15] ^ d0, 41),
             rotate_both(old[21] ^ d1, 2))
    # fmt: on


def round_constants() -> list[int]:
    """Returns the constants that the image holds. This function is not in the subset."""
    constants, register = [0] * _ROUNDS, 1
    for step in range(7 * _ROUNDS):
        constants[step // 7] |= (register & 1) << (2 ** (step % 7) - 1)
        register = register << 1 ^ (0x171 if register & 0x80 else 0)
    return [signed(constant) for constant in constants for _ in range(2)]
