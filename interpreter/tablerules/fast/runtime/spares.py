"""Says which spare copies are cards of the game, and where destroyed ones go."""

from tablerules.fast.runtime.base import Items
from tablerules.fast.runtime.lists import place_of
from tablerules.fast.runtime.sight import SPECTATOR, sees
from tablerules.fast.runtime.table import card_at, piles
from tablerules.model.rules import OUT_OF_PLAY


def _copies_among(token: int, cards: Items) -> int:
    count = 0
    for other in cards:
        count += card_at(other).kind == card_at(token).kind
    return count


def resting_place(token: int, waiting: int, destroyed: int, spares: Items) -> int:
    card = card_at(token)
    if card.zone in (waiting, destroyed):
        return card.zone
    if not sees(SPECTATOR, token):
        return destroyed
    return waiting if _copies_among(token, piles()[waiting]) < spares[card.kind] else OUT_OF_PLAY


def is_a_card_of_the_game(token: int, waiting: int, destroyed: int, spares: Items) -> bool:
    if card_at(token).zone != destroyed:
        return card_at(token).zone != waiting
    before = piles()[destroyed][: place_of(token, piles()[destroyed], None)]
    copies = _copies_among(token, piles()[waiting]) + _copies_among(token, before)
    return copies >= spares[card_at(token).kind]
