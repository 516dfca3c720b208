"""Notes which cards each seat wins, and which it is dealt, less those that it could expect."""

from tablerules.fast.runtime.base import Items
from tablerules.fast.runtime.rules import NO_ONE, NOBODY, rules
from tablerules.fast.runtime.sight import holding_zone
from tablerules.fast.runtime.table import card_at, piles
from tablerules.fast.runtime.watchers import MOVED, MOVED_SORTED, SHUFFLED, Watcher
from tablerules.fast.subset import Array
from tablerules.measure.trials.fast.ledger import DEALT, RECEIVED, WON, Ledger
from tablerules.model.rules import NO_FACE


class Deals(Watcher):
    ledger: Ledger
    is_mixed: Array[bool]  # for each card: it was shuffled, and has lain hidden since


def begin_deals(deals: Deals) -> None:
    deals.handled = _handled
    for card in range(len(deals.is_mixed)):
        deals.is_mixed[card] = False


def _handled(watcher: int, how: int, cards: Items, place: int) -> None:
    deals = Deals(watcher)
    if how not in (SHUFFLED, MOVED, MOVED_SORTED) or not cards:
        return
    zone = holding_zone(rules.zones[place])
    seat = zone.seat if zone.seat != NOBODY else zone.team  # a team's first seat has its number
    if how == MOVED and seat != NOBODY:
        _note(deals, seat, cards)
    if how != SHUFFLED and seat != NOBODY:
        _note_won(deals.ledger, seat, cards)
    is_pile = seat == NOBODY and rules.zones[place].seen_by == NO_ONE
    for card in cards:
        deals.is_mixed[card] = is_pile and (how == SHUFFLED or deals.is_mixed[card])


def _note_won(ledger: Ledger, seat: int, cards: Items) -> None:
    for card in cards:
        source = holding_zone(rules.zones[card_at(card).came_from])
        if source.seat == NOBODY and source.team == NOBODY:
            for subject in ledger.subjects_of(card, NO_FACE):
                ledger.column(seat, WON)[subject] += 1.0


def _note(deals: Deals, seat: int, cards: Items) -> None:
    pile, dealt, left = card_at(cards[0]).came_from, 0, 0
    for card in cards:
        if not deals.is_mixed[card] or card_at(card).came_from != pile:
            return
        dealt += 1
    for card in piles()[pile]:
        left += deals.is_mixed[card]
    column, share = deals.ledger.column(seat, DEALT), dealt / (dealt + left)
    for card in cards:
        for subject in deals.ledger.subjects_of(card, NO_FACE):
            column[subject] += 1.0 - share
            deals.ledger.column(seat, RECEIVED)[subject] += 1.0
    for card in piles()[pile]:
        if deals.is_mixed[card]:
            for subject in deals.ledger.subjects_of(card, NO_FACE):
                column[subject] -= share
