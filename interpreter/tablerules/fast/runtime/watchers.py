"""Tells jobs what happens in the game, just after it has, where the referee writes its log."""

from collections.abc import Callable

from tablerules.fast.runtime.base import WORK, Items, Work
from tablerules.fast.runtime.lists import new_list
from tablerules.fast.runtime.rules import Action
from tablerules.fast.subset import Record, address_of, inline, size_of

# What has happened to some cards, and the detail that comes with it.
MOVED = 0  # to this zone. Each card's `came_from` has the one that it left.
MOVED_SORTED = 1  # the same, in an order that may depend on what they are
SWAPPED = 2  # two cards
TURNED = 3
ROLLED = 4
SHOWN = 5  # to these seats, a bit for each
SHUFFLED = 6  # this zone
REVERSED = 7  # this zone
PICKED = 8  # this one of them, by chance
# What a `Watch` has asked to be told: a variable is set, or an action's steps begin.
CHANGED, BEGUN = range(2)


class Hint(Record):
    """A `tell`: one field of some cards, or just whether it has a value."""

    cards: Items
    seats: int  # a bit for each that hears it
    slot: int  # of the field, in a card's record
    is_whether: bool
    value: int


class Watcher(Record):
    """A job extends it with its own fields. Each function gets the watcher's own address first."""

    following: "Watcher | None"
    acted: Callable[[int, Action, Items, int], None] | None  # its bound values, and its time
    handled: Callable[[int, int, Items, int], None] | None  # how, the cards, and the detail
    told: Callable[[int, Hint], None] | None
    watched: Callable[[int, int, int], None] | None  # what, and the number that a `Watch` gives it


class Audience(Record):
    first: Watcher | None


audience = Audience(WORK + size_of(Work))


@inline
def tell_act(action: Action, bound: Items, time: int) -> None:
    if audience.first is not None:
        _tell_act(action, bound, time)


def _tell_act(action: Action, bound: Items, time: int) -> None:
    watcher = audience.first
    while watcher is not None:
        if watcher.acted is not None:
            watcher.acted(watcher, action, bound, time)
        watcher = watcher.following


@inline
def tell(how: int, cards: Items, detail: int) -> None:
    if audience.first is not None:
        _tell(how, cards, detail)


def _tell(how: int, cards: Items, detail: int) -> None:
    watcher = audience.first
    while watcher is not None:
        if watcher.handled is not None:
            watcher.handled(watcher, how, cards, detail)
        watcher = watcher.following


def tell_watched(what: int, number: int) -> None:
    watcher = audience.first
    while watcher is not None:
        if watcher.watched is not None:
            watcher.watched(watcher, what, number)
        watcher = watcher.following


def seat_bits(seats: Items) -> int:
    bits = 0
    for seat in seats:
        bits |= 1 << seat
    return bits


def tell_hint(cards: Items, seats: Items, slot: int, is_whether: bool, value: int) -> None:
    hint = Hint(address_of(new_list(size_of(Hint) // 8)))
    hint.cards, hint.seats, hint.slot = cards, seat_bits(seats), slot
    hint.is_whether, hint.value = is_whether, value
    watcher = audience.first
    while watcher is not None:
        if watcher.told is not None:
            watcher.told(watcher, hint)
        watcher = watcher.following
