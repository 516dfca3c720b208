"""What the latest happenings mean for a move that comes straight after them, as in the referee's
`attention`. Only `recall` keeps it up.
"""

from tablerules.fast.runtime.base import Items
from tablerules.fast.runtime.chance import mixed
from tablerules.fast.runtime.rules import CARD, SEALED, Action, Stage, rules
from tablerules.fast.runtime.sight import sees
from tablerules.fast.runtime.table import asked, card_at, known_by, table
from tablerules.fast.runtime.watchers import PICKED, SHOWN
from tablerules.fast.subset import inline, wrapping_add

_ARRIVED = 1 << 30  # in `known_by`, above the seats


def notice_act(_: int, action: Action, bound: Items, time: int) -> None:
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
def notice_cards(how: int, cards: Items, detail: int) -> None:
    """After all that asks about this very move."""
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
def followers(cards: Items) -> int:
    """The seats that were just shown these cards, which stay in sight until they are put down."""
    return table.shown_to if table.shown_to and _fingerprint(cards) == table.shown else 0


@inline
def blind_seats(cards: Items) -> int:
    """Those for which chance has drawn this card as from a bag: they do not see from where."""
    is_drawn = len(cards) == 1 and table.picked_from & _zone_bit(card_at(cards[0]).came_from)
    return table.picked_unseen_by if is_drawn else 0


@inline
def is_late(card: int) -> bool:
    """Whether it arrived after the cards that are now laid down were chosen."""
    return table.to_lay > 0 and known_by()[card] & _ARRIVED != 0


@inline
def _zone_bit(zone: int) -> int:
    return 1 << zone % 63  # zones that share one only make a seat forget more


def _fingerprint(cards: Items) -> int:
    total = 0
    for card in cards:
        total = wrapping_add(total, mixed(card + 1))
    return total
