"""Keeps up which hidden cards each seat has seen, and has followed since.

It errs towards forgetting: what it knows, the referee's memory knows too. It draws no conclusions
from what the rules reveal, such as a suit that was not followed.
"""

from tablerules.fast.runtime.base import Items
from tablerules.fast.runtime.rules import TOP_ONLY, rules
from tablerules.fast.runtime.sight import looks_into, sees
from tablerules.fast.runtime.table import card_at, known_by, piles, zone_of
from tablerules.fast.runtime.watchers import (
    MOVED_SORTED,
    ROLLED,
    SHOWN,
    SHUFFLED,
    SWAPPED,
    Watcher,
    audience,
)
from tablerules.fast.subset import inline


def start_recall(watcher: Watcher) -> None:
    """Before a game starts. The record is the caller's, and comes before any other watchers."""
    watcher.acted, watcher.handled = None, _handled
    watcher.following, audience.first = audience.first, watcher


@inline
def knows(seat: int, card: int) -> bool:
    """Whether the seat sees or remembers which card it is.

    In an unordered zone it knows that such a card is there, but not its place.
    """
    return known_by()[card] >> seat & 1 != 0 or sees(seat, card)


def _handled(_: int, how: int, cards: Items, detail: int) -> None:
    for seat in range(rules.players):
        if how <= SWAPPED:
            _follow(seat, cards, how == MOVED_SORTED)
        elif how == ROLLED or (how == SHUFFLED and len(cards) > 1):
            _forget(seat, cards)
        is_shown = how == SHOWN and detail >> seat & 1 != 0
        for card in cards:
            if is_shown:
                _learn(seat, card, card_at(card).zone)
            known_by()[card] |= sees(seat, card) << seat


@inline
def _remembers(seat: int, card: int) -> bool:
    return known_by()[card] >> seat & 1 != 0


def _forget(seat: int, cards: Items) -> None:
    for card in cards:
        known_by()[card] &= ~(1 << seat)


def _is_mixed(seat: int, zone: int) -> bool:
    """Whether the seat cannot tell which of its cards is handled."""
    return not rules.zones[zone].ordered and not looks_into(seat, rules.zones[zone])


def _learn(seat: int, card: int, zone: int) -> None:
    """A card from a hidden hand may be the very one that the seat knew to be there."""
    if not _remembers(seat, card) and _is_mixed(seat, zone):
        for other in piles()[zone]:
            if card_at(other).kind == card_at(card).kind and _remembers(seat, other):
                known_by()[other] &= ~(1 << seat)
                break
    known_by()[card] |= 1 << seat


def _follow(seat: int, cards: Items, may_be_sorted: bool) -> None:
    loses_track = False
    for card in cards:
        source = card_at(card).came_from
        left = piles()[source]
        if left and rules.zones[source].seen_by == TOP_ONLY:
            known_by()[left[len(left) - 1]] |= sees(seat, left[len(left) - 1]) << seat
        if not _is_mixed(seat, source):
            loses_track |= may_be_sorted and not _remembers(seat, card)
        elif sees(seat, card):
            _learn(seat, card, source)
        elif left or zone_of(card).ordered:
            _forget(seat, left)
            loses_track = True
    if loses_track:
        _forget(seat, cards)
