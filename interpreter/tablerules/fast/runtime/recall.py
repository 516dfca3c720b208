"""Keeps up which hidden cards each seat has seen, and has followed since.

It errs towards forgetting: what it knows is true of every world that the seat can imagine. It draws
no conclusions from what the rules reveal, such as a suit that was not followed.
"""

from tablerules.fast.runtime.base import Items
from tablerules.fast.runtime.lists import place_of
from tablerules.fast.runtime.rules import TOP_ONLY, rules
from tablerules.fast.runtime.sight import looks_into, sees
from tablerules.fast.runtime.table import card_at, known_by, piles, table, zone_of
from tablerules.fast.runtime.visible_picks import (
    blind_seats,
    followers,
    is_late,
    notice_act,
    notice_cards,
)
from tablerules.fast.runtime.watchers import (
    MOVED_SORTED,
    ROLLED,
    SHOWN,
    SHUFFLED,
    SWAPPED,
    TURNED,
    Watcher,
    audience,
)
from tablerules.fast.subset import inline


def start_recall(watcher: Watcher) -> None:
    """Before a game starts. The record is the caller's, and comes before any other watchers."""
    watcher.acted, watcher.handled = notice_act, _handled
    watcher.following, audience.first = audience.first, watcher


@inline
def knows(seat: int, card: int) -> bool:
    """Whether the seat sees or remembers which card it is.

    In an unordered zone it knows that such a card is there, but not its place.
    """
    return remembers(seat, card) or sees(seat, card)


def _handled(_: int, how: int, cards: Items, detail: int) -> None:
    following = followers(cards) if how < SWAPPED else 0
    table.blind = blind_seats(cards) & ~following if how < SWAPPED else 0
    for seat in range(rules.players):
        if how <= SWAPPED:
            _follow(seat, cards, following >> seat & 1 != 0)
            if how != SWAPPED and len(cards) > 1 and rules.zones[detail].ordered:
                _land(seat, cards, how == MOVED_SORTED)
        elif how == ROLLED or (how == SHUFFLED and len(cards) > 1):
            _forget(seat, cards)
        is_shown = how == SHOWN and detail >> seat & 1 != 0
        for card in cards:
            if is_shown or (how == TURNED and sees(seat, card)):
                _learn(seat, card, card_at(card).zone, cards)
            known_by()[card] |= sees(seat, card) << seat
    notice_cards(how, cards, detail)


@inline
def remembers(seat: int, card: int) -> bool:
    return known_by()[card] >> seat & 1 != 0


def _forget(seat: int, cards: Items) -> None:
    for card in cards:
        if not sees(seat, card):
            known_by()[card] &= ~(1 << seat)


def _is_mixed(seat: int, zone: int) -> bool:
    """Whether the seat cannot tell which of its cards is handled."""
    return not rules.zones[zone].ordered and not looks_into(seat, rules.zones[zone])


def _learn(seat: int, card: int, zone: int, handled: Items) -> None:
    """A card from a hidden hand may be the very one that the seat knew to be there."""
    if not remembers(seat, card) and _is_mixed(seat, zone):
        for other in piles()[zone]:
            if (
                card_at(other).kind == card_at(card).kind
                and remembers(seat, other)
                and _could_be_it(seat, other)
                and place_of(other, handled, None) < 0
            ):
                known_by()[other] &= ~(1 << seat)
                break
    known_by()[card] |= 1 << seat


@inline
def _could_be_it(seat: int, other: int) -> bool:
    return not sees(seat, other) and not is_late(other)


def _follow(seat: int, cards: Items, was_shown: bool) -> None:
    for card in cards:
        source = card_at(card).came_from
        left = piles()[source]
        if left and rules.zones[source].seen_by == TOP_ONLY:
            known_by()[left[len(left) - 1]] |= sees(seat, left[len(left) - 1]) << seat
        if table.blind >> seat & 1 and rules.zones[source].ordered:
            _lose_among(seat, card, left)
        elif _is_mixed(seat, source) and not was_shown:
            if sees(seat, card):
                _learn(seat, card, source, cards)
            elif _lose_among(seat, card, left) or (len(cards) > 1 and zone_of(card).ordered):
                _forget(seat, cards)


def _lose_among(seat: int, card: int, left: Items) -> bool:
    """Whether the card could as well have been one of those that are left."""
    is_lost = False
    for other in left:
        if other != card and _could_be_it(seat, other):
            known_by()[other] &= ~(1 << seat)
            is_lost = True
    known_by()[card] &= ~(is_lost << seat)
    return is_lost


def _land(seat: int, cards: Items, may_be_sorted: bool) -> None:
    """Nobody sees the order of several cards, unless they come as they lay. But where it owes
    nothing to a secret and all the cards are known, it can be worked out.
    """
    source, kind = card_at(cards[0]).came_from, -1
    is_kept, are_alike, are_known = rules.zones[source].ordered and not may_be_sorted, True, True
    for card in cards:
        is_kept &= card_at(card).came_from == source
        if not sees(seat, card):
            are_alike &= kind < 0 or kind == card_at(card).kind
            are_known, kind = are_known and remembers(seat, card), card_at(card).kind
    if not is_kept and not (are_known and (are_alike or not may_be_sorted)):
        _forget(seat, cards)
