"""The twin of `bots.luck`: the same bits for the same game seed, seat and move."""

from tablerules.fast.runtime.base import Items
from tablerules.fast.runtime.chance import GOLDEN, mixed
from tablerules.fast.runtime.lists import new_list
from tablerules.fast.runtime.rules import rules
from tablerules.fast.runtime.shake import random_numbers, write_decimal
from tablerules.fast.subset import (
    I8,
    Array,
    address_of,
    inline,
    rotate_left,
    shift_left,
    shift_right,
    wrapping_add,
    wrapping_mul,
)
from tablerules.fast.subset.operations import signed

# BLAKE2b's constants, from RFC 7693. An order has a hexadecimal digit for each word of the message.
_IV0, _IV1 = signed(0x6A09E667F3BCC908), signed(0xBB67AE8584CAA73B)
_IV2, _IV3 = signed(0x3C6EF372FE94F82B), signed(0xA54FF53A5F1D36F1)
_IV4, _IV5 = signed(0x510E527FADE682D1), signed(0x9B05688C2B3E6C1F)
_IV6, _IV7 = signed(0x1F83D9ABFB41BD6B), signed(0x5BE0CD19137E2179)
_ORDER0, _ORDER1 = signed(0x0123456789ABCDEF), signed(0xEA489FD61C02B753)
_ORDER2, _ORDER3 = signed(0xB8C052FDAE367194), signed(0x7931DCBE265A40F8)
_ORDER4, _ORDER5 = signed(0x905724AFE1BC683D), signed(0x2C6A0B834D75FE19)
_ORDER6, _ORDER7 = signed(0xC51FED4A0763928B), signed(0xDB7EC13950F4862A)
_ORDER8, _ORDER9 = signed(0x6FE9B308C2D714A5), signed(0xA2847615FB9E3CD0)
_START = _IV0 ^ 0x01010008  # for a digest of 8 bytes


def seat_keys(game_seed: int, keys: Items) -> None:
    """Fills in each seat's key. It needs a state, for room."""
    for seat, seed in enumerate(random_numbers(game_seed, 0, rules.players)):
        keys[seat] = _key(seed)


@inline
def luck(key: int, seat: int, moves_made: int) -> int:
    return mixed(wrapping_add(key, wrapping_mul(moves_made << 8 | seat, GOLDEN)))


def _key(seed: int) -> int:
    """BLAKE2b of the seed's digits."""
    message, v = new_list(16), new_list(16)
    for place in range(16):
        message[place] = 0
    text, tens = Array[I8].at(address_of(message), 128), shift_right(seed, 1) // 5
    length = write_decimal(text, 0, tens) if tens else 0
    length = write_decimal(text, length, wrapping_add(seed, wrapping_mul(tens, -10)))
    v[0], v[1], v[2], v[3], v[4], v[5], v[6], v[7] = (
        _START,
        _IV1,
        _IV2,
        _IV3,
        _IV4,
        _IV5,
        _IV6,
        _IV7,
    )
    v[8], v[9], v[10], v[11] = _IV0, _IV1, _IV2, _IV3
    v[12], v[13], v[14], v[15] = _IV4 ^ length, _IV5, ~_IV6, _IV7
    _two_rounds(v, message, _ORDER0, _ORDER1)
    _two_rounds(v, message, _ORDER2, _ORDER3)
    _two_rounds(v, message, _ORDER4, _ORDER5)
    _two_rounds(v, message, _ORDER6, _ORDER7)
    _two_rounds(v, message, _ORDER8, _ORDER9)
    _two_rounds(v, message, _ORDER0, _ORDER1)
    digest, key = _START ^ v[0] ^ v[8], 0
    for byte in range(8):  # the first byte is the highest
        key = shift_left(key, 8) | digest >> 8 * byte & 0xFF
    return key


def _two_rounds(v: Items, message: Items, order: int, next_order: int) -> None:
    for _ in range(2):
        _mix(v, 0, 4, 8, 12, message[order >> 60 & 15], message[order >> 56 & 15])
        _mix(v, 1, 5, 9, 13, message[order >> 52 & 15], message[order >> 48 & 15])
        _mix(v, 2, 6, 10, 14, message[order >> 44 & 15], message[order >> 40 & 15])
        _mix(v, 3, 7, 11, 15, message[order >> 36 & 15], message[order >> 32 & 15])
        _mix(v, 0, 5, 10, 15, message[order >> 28 & 15], message[order >> 24 & 15])
        _mix(v, 1, 6, 11, 12, message[order >> 20 & 15], message[order >> 16 & 15])
        _mix(v, 2, 7, 8, 13, message[order >> 12 & 15], message[order >> 8 & 15])
        _mix(v, 3, 4, 9, 14, message[order >> 4 & 15], message[order & 15])
        order = next_order


@inline
def _mix(v: Items, first: int, second: int, third: int, fourth: int, x: int, y: int) -> None:
    a = wrapping_add(wrapping_add(v[first], x), v[second])
    d = rotate_left(v[fourth] ^ a, 32)
    c = wrapping_add(v[third], d)
    b = rotate_left(v[second] ^ c, 40)
    a = wrapping_add(wrapping_add(a, y), b)
    d = rotate_left(d ^ a, 48)
    c = wrapping_add(c, d)
    v[first], v[second], v[third], v[fourth] = a, rotate_left(b ^ c, 1), c, d
