"""Keeps up which hidden cards each seat has seen, and has followed since.

It errs towards forgetting: what it knows is true of every state in the seat's information set. It
draws no conclusions from what the rules reveal, such as a suit that was not followed.
"""

from tablerules.fast.runtime.base import Items
from tablerules.fast.runtime.chance import mixed
from tablerules.fast.runtime.lists import place_of
from tablerules.fast.runtime.rules import CARD, SEALED, TOP_ONLY, Action, Stage, rules
from tablerules.fast.runtime.sight import looks_into, sees
from tablerules.fast.runtime.table import asked, card_at, known_by, piles, table, zone_of
from tablerules.fast.runtime.watchers import (
    MOVED_SORTED,
    PICKED,
    ROLLED,
    SHOWN,
    SHUFFLED,
    SWAPPED,
    TURNED,
    Watcher,
    audience,
)
from tablerules.fast.subset import inline, wrapping_add

_ARRIVED = 1 << 30  # in `known_by`, above the seats


def start_recall(watcher: Watcher) -> None:
    """Starts watching, before a game. The caller's record goes before any other watchers."""
    watcher.acted, watcher.handled = _acted, _handled
    watcher.following, audience.first = audience.first, watcher


@inline
def knows(seat: int, card: int) -> bool:
    """Says whether the seat sees or remembers which card it is.

    In an unordered zone it knows that such a card is there, but not its place.
    """
    return remembers(seat, card) or sees(seat, card)


def _handled(_: int, how: int, cards: Items, detail: int) -> None:
    following = _followers(cards) if how < SWAPPED else 0
    table.blind = _blind_seats(cards) & ~following if how < SWAPPED else 0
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
    _note_event(how, cards, detail)


@inline
def remembers(seat: int, card: int) -> bool:
    return known_by()[card] >> seat & 1 != 0


def _forget(seat: int, cards: Items) -> None:
    for card in cards:
        if not sees(seat, card):
            known_by()[card] &= ~(1 << seat)


def _is_mixed(seat: int, zone: int) -> bool:
    """Says whether the seat cannot tell which of the zone's cards is handled."""
    return not rules.zones[zone].ordered and not looks_into(seat, rules.zones[zone])


def _learn(seat: int, card: int, zone: int, handled: Items) -> None:
    """Remembers a card. From a hidden hand it may be the very one that was known to be there."""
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
    return not sees(seat, other) and not _is_late(other)


def _follow(seat: int, cards: Items, was_shown: bool) -> None:
    has_forgotten = False  # Once is enough, as only cards in sight are learned here.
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
                if not has_forgotten:
                    _forget(seat, cards)
                has_forgotten = True


def _lose_among(seat: int, card: int, left: Items) -> bool:
    """Forgets the card and those that are left if it could as well be one of them, and says so."""
    is_lost = False
    for other in left:
        if other != card and _could_be_it(seat, other):
            known_by()[other] &= ~(1 << seat)
            is_lost = True
    known_by()[card] &= ~(is_lost << seat)
    return is_lost


def _land(seat: int, cards: Items, may_be_sorted: bool) -> None:
    """Forgets several cards that land in an order which the seat cannot know.

    It sees the order only if they come as they lay. It can work the order out if that owes nothing
    to a secret and all the cards are known.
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


def _acted(_: int, action: Action, bound: Items, time: int) -> None:
    """Counts the cards that were chosen under seal to be laid down."""
    table.shown_to, table.picked_unseen_by, table.picked_from = 0, 0, 0
    if table.decision is None or table.decision.kind != SEALED:
        table.to_lay = 0
        return
    if bound[0] == asked()[0]:
        table.to_lay, table.only_laying = 0, True
        for card in range(rules.card_count):
            known_by()[card] &= ~_ARRIVED
    table.only_laying &= action.lays_picks
    stage: Stage | None = action.first
    while table.only_laying and stage is not None:
        if stage.picks == CARD:
            table.to_lay += len(Items(bound[action.given + stage.number])) if stage.fewest else 1
        stage = stage.following


@inline
def _note_event(how: int, cards: Items, detail: int) -> None:
    """Notes what an event means for a move that comes straight after it."""
    if how == SHOWN:
        table.shown, table.shown_to = _fingerprint(cards), detail
    elif how == PICKED:
        for seat in range(rules.players):
            table.picked_unseen_by |= (not sees(seat, detail)) << seat
        for card in cards:
            table.picked_from |= _zone_bit(card_at(card).zone)
    else:
        table.shown_to, table.picked_unseen_by, table.picked_from = 0, 0, 0
        if table.to_lay > 0:
            table.to_lay -= len(cards)
            for card in cards:
                known_by()[card] |= _ARRIVED


@inline
def _followers(cards: Items) -> int:
    """Gives the seats that were just shown these cards, and so see them until they are put down."""
    return table.shown_to if table.shown_to and _fingerprint(cards) == table.shown else 0


@inline
def _blind_seats(cards: Items) -> int:
    """Gives the seats that do not see from where chance has drawn this card, as from a bag."""
    is_drawn = len(cards) == 1 and table.picked_from & _zone_bit(card_at(cards[0]).came_from)
    return table.picked_unseen_by if is_drawn else 0


@inline
def _is_late(card: int) -> bool:
    """Says whether the card arrived after those that are being laid down were chosen."""
    return table.to_lay > 0 and known_by()[card] & _ARRIVED != 0


@inline
def _zone_bit(zone: int) -> int:
    return 1 << zone % 63  # zones that share one only make a seat forget more


def _fingerprint(cards: Items) -> int:
    total = 0
    for card in cards:
        total = wrapping_add(total, mixed(card + 1))
    return total
