"""Shuffles and picks as the referee does for the same seed, or more quickly for a search."""

from tablerules.fast.runtime.base import FAULT, NONE, Items, pay, stop, work
from tablerules.fast.runtime.lists import copy_items, insertion_sort, new_list, zeros
from tablerules.fast.runtime.rules import rules
from tablerules.fast.runtime.shake import random_numbers
from tablerules.fast.runtime.table import note_change, piles, table
from tablerules.fast.runtime.watchers import PICKED, SHUFFLED, tell
from tablerules.fast.subset import (
    inline,
    shift_right,
    signed,
    unsigned_mod,
    wrapping_add,
    wrapping_mul,
)

GOLDEN = signed(0x9E3779B97F4A7C15)
_FIRST_MIXER, _SECOND_MIXER = signed(0xBF58476D1CE4E5B9), signed(0x94D049BB133111EB)


@inline
def mixed(bits: int) -> int:
    """Gives 64 random bits for each number that counts in steps of `GOLDEN`: SplitMix64."""
    bits = wrapping_mul(bits ^ shift_right(bits, 30), _FIRST_MIXER)
    bits = wrapping_mul(bits ^ shift_right(bits, 27), _SECOND_MIXER)
    return bits ^ shift_right(bits, 31)


@inline
def below(bits: int, count: int) -> int:
    """Turns 64 random bits into a number from 0 up to a count of less than 2**31."""
    return shift_right(bits, 32) * count >> 32


def use_quick_chance(seed: int) -> None:
    """Switches this state to quick chance. The referee cannot replay such a game."""
    table.quick = mixed(seed) | 1


@inline
def quick_bits() -> int:
    # It stays odd, and so never 0.
    table.quick = wrapping_add(table.quick, wrapping_mul(GOLDEN, 2))
    return mixed(table.quick)


def _numbers(count: int) -> Items:
    given = work.given
    if len(given) < count:
        return random_numbers(table.seed, table.draws, count)
    work.given = given[count:]
    return given[:count]


def pick(items: Items) -> int:
    if not items:
        stop(FAULT)
    pay(1)
    table.draws += 1
    table.shown_to = 0
    if table.quick:
        return items[below(quick_bits(), len(items))]
    return items[unsigned_mod(_numbers(1)[0], len(items))]


def pick_card(cards: Items) -> int:
    card = pick(cards)
    tell(PICKED, cards, card)
    return card


def pick_mixed(items: Items) -> int:
    """Picks among several sorts, of which the items from 0 up are cards."""
    picked = pick(items)
    if picked >= 0:
        cards, count = new_list(len(items)), 0
        for item in items:
            cards[count] = item
            count += item >= 0
        tell(PICKED, cards[:count], picked)
    return picked


def shuffle(zone: int) -> None:
    cards = piles()[zone]
    if not rules.zones[zone].ordered or not cards:
        return
    pay(len(cards))
    table.draws += 1
    note_change(zone, 0)
    if table.quick:
        for place in range(1, len(cards)):
            other = below(quick_bits(), place + 1)
            cards[place], cards[other] = cards[other], cards[place]
    else:
        top = table.top
        _sort_evenly(_numbers(len(cards)), cards)
        table.top = top
    tell(SHUFFLED, cards, zone)


def _sort_evenly(numbers: Items, cards: Items) -> None:
    """Sorts by numbers without a sign. They are spread evenly, so buckets nearly sort them."""
    count = len(cards)
    starts, keys, earlier = zeros(count + 1), new_list(count), new_list(count)
    copy_items(earlier, cards)
    for number in numbers:
        starts[below(number, count) + 1] += 1
    for bucket in range(count):
        starts[bucket + 1] += starts[bucket]
    for place, number in enumerate(numbers):
        bucket = below(number, count)
        keys[starts[bucket]], cards[starts[bucket]] = number ^ NONE, earlier[place]
        starts[bucket] += 1
    insertion_sort(keys, cards)
