"""Gives moves keys that mean the same in each sample and each game."""

from tablerules.bots.compiled.network import hashed
from tablerules.fast.runtime.base import NONE, card_of, index_of
from tablerules.fast.runtime.rules import CARD, FACE, MIXED
from tablerules.fast.runtime.table import Group, card_at, draft_of, zone_of


def move_key(group: Group, number: int) -> int:
    """Gives a move's key. A card in a hand goes by its kind, as tokens differ between samples."""
    stage, item = group.stage, group.items[number]
    if item == NONE:
        return hashed(stage, NONE)
    if stage.item_shape is not None:
        item = number
    elif stage.picks in (CARD, MIXED) and item >= 0 and not zone_of(item).ordered:
        item = -1 - card_at(item).kind
    elif stage.picks == FACE:
        item = hashed(card_at(card_of(item)).kind, index_of(item))
    return hashed(hashed(stage, 0), item)


def offer_key(seat: int) -> int:
    """Gives one key for the seat and all the moves that it is offered."""
    found = seat
    for group in draft_of(seat).groups:
        for number in range(len(group.items)):
            found = hashed(found, move_key(group, number))
    return found
