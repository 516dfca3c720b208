"""Tells a job what happens in the game, where the referee writes its log."""

from collections.abc import Callable

from tablerules.fast.runtime.base import WORK, Items, Work
from tablerules.fast.runtime.rules import Action
from tablerules.fast.subset import Record, size_of


class Watcher(Record):
    """A job extends it with its own fields. Each function gets the watcher's own address first."""

    following: "Watcher | None"
    acted: Callable[[int, Action, Items, int], None] | None  # its bound values, and its time
    moved: Callable[[int, Items, int], None] | None  # cards that have come to a zone


class Audience(Record):
    first: Watcher | None


audience = Audience(WORK + size_of(Work))


def tell_act(action: Action, bound: Items, time: int) -> None:
    watcher = audience.first
    while watcher is not None:
        if watcher.acted is not None:
            watcher.acted(watcher, action, bound, time)
        watcher = watcher.following


def tell_move(cards: Items, zone: int) -> None:
    watcher = audience.first
    while watcher is not None:
        if watcher.moved is not None:
            watcher.moved(watcher, cards, zone)
        watcher = watcher.following
