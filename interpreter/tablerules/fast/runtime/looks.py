"""Numbers the inputs of lookups. A look is a kind of card with one of so many faces, or none."""

from tablerules.fast.runtime.base import NONE, Items, card_of, index_of
from tablerules.fast.runtime.table import card_at, listed_cards, piles, record_at
from tablerules.fast.subset import address_of, inline, select
from tablerules.model.types import FACE


@inline
def look_of_card(token: int, faces: int) -> int:
    if not faces:
        return card_at(token).kind
    return card_at(token).kind * (faces + 1) + record_at(card_at(token).look)[FACE] + 1


@inline
def look_of_face(face: int, faces: int) -> int:
    return card_at(card_of(face)).kind * (faces + 1) + index_of(face) + 1


@inline
def top_look(zone: int, faces: int, if_empty: int) -> int:
    """Makes no jump. An empty zone has a word before its cards too, which is then not used."""
    cards = piles()[zone]
    last = Items.at(address_of(cards) + 8 * len(cards) - 8, 1)[0]
    return select(len(cards) != 0, look_of_card(select(len(cards) != 0, last, 0), faces), if_empty)


@inline
def top_look_or_none(zone: int, faces: int, if_empty: int) -> int:
    return if_empty + 1 if zone == NONE else top_look(zone, faces, if_empty)


@inline
def listed_at(place: int) -> int:
    return NONE if place == NONE else listed_cards()[place]
