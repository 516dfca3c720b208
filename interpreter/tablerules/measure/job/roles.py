"""Writes each seat's traits into the row once the opening is over, and marks those that change.

A column has the value's number plus 1, or 0 for none. For a deck it has a bit for each value. It is
negated if the seat ends the game with another value.
"""

from tablerules.fast.runtime.base import NONE, Items
from tablerules.fast.runtime.rules import rules
from tablerules.fast.runtime.table import card_at, piles, values
from tablerules.fast.subset import Array, Record
from tablerules.measure.rows.card_uses import MINE
from tablerules.measure.rows.recorder import Recorder, whose
from tablerules.measure.rows.roles import CARD, DECK, HOLDER

_FEWEST_IN_A_DECK = 3
_SEVERAL = -1


class TraitFacts(Record):
    what: int
    places: Items
    by_kind: Items


class RoleTracker(Record):
    recorder: Recorder
    traits: Array[TraitFacts]
    column: int  # of the first trait's first seat
    openings: Items  # Its one item counts how often play has come to the opening's end.
    before: int  # That was its count when this game began.
    is_noted: bool


def begin_roles(roles: RoleTracker) -> None:
    roles.is_noted = not roles.traits
    if roles.traits:
        roles.before = roles.openings[0]


def note_roles(roles: RoleTracker) -> None:
    if not roles.is_noted and roles.openings[0] != roles.before:
        roles.is_noted = True
        for number, trait in enumerate(roles.traits):
            for seat in range(rules.players):
                column = roles.column + number * rules.players + seat
                roles.recorder.row[column] = max(0, _value(roles.recorder, trait, seat))


def end_roles(roles: RoleTracker) -> None:
    """A role's card may be gone by now, as when it is turned up and put away."""
    note_roles(roles)
    for number, trait in enumerate(roles.traits):
        for seat in range(0 if trait.what == DECK else rules.players):
            column = roles.column + number * rules.players + seat
            if _value(roles.recorder, trait, seat) not in (0, roles.recorder.row[column]):
                roles.recorder.row[column] *= -1


def _value(recorder: Recorder, trait: TraitFacts, seat: int) -> int:
    if trait.what == DECK:
        return _deck(recorder, trait, seat)
    if trait.what == CARD:
        cards = piles()[trait.places[seat]]
        if len(cards) == 1:
            return trait.by_kind[card_at(cards[0]).kind] + 1
        return _SEVERAL if cards else 0
    value = values()[trait.places[seat]]
    if trait.what == HOLDER:
        return 1 + (value == seat)
    return 0 if value == NONE else value + 1


def _deck(recorder: Recorder, trait: TraitFacts, seat: int) -> int:
    bits, count = 0, 0
    for card in range(rules.card_count):
        value = trait.by_kind[card_at(card).kind]
        if value >= 0 and whose(recorder, seat, card_at(card).zone) == MINE:
            bits, count = bits | 1 << value, count + 1
    return bits if count >= _FEWEST_IN_A_DECK else 0
