"""Guesses which unseen pick would have led to what a seat heard or saw.

A clue is the plain values in an observation, such as the number that a sentence tells.
"""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import Any

from tablerules.engine.seen_values import seen_value
from tablerules.engine.sight import ALL_SEEING
from tablerules.engine.table import Table
from tablerules.engine.views import ScoreLine, kind_view
from tablerules.knowledge.events import SayEvent, SetEvent
from tablerules.model.boards import Places
from tablerules.model.rules import Rules
from tablerules.model.types import FACE, CardType, FaceOf, ListOf, Type, ZoneOf, certain
from tablerules.model.value_words import MapValue, Phrase, ZoneName

Clue = tuple[object, ...]


def clue_in(observed: object) -> Clue:
    return tuple(_plain_values(observed))


def agreement(clue: Clue, wanted: Clue) -> float:
    """Says how far they agree from the start, from 0 up to less than 1."""
    same = takewhile(lambda pair: pair[0] == pair[1], zip(clue, wanted, strict=False))
    return sum(1 for _ in same) / (len(wanted) + 1)


def by_clue(table: Table, type_: Type, items: list[Any], clue: Clue) -> list[Any]:
    """Puts those items first of which the clue has all values, and a card also by its fields."""
    if not clue or isinstance(type_, FaceOf):
        return items
    told = set(clue)

    def is_told(item: Any) -> bool:
        if told.issuperset(_plain_values(seen_value(table, ALL_SEEING, type_, item))):
            return True
        if not isinstance(type_, CardType) or not type_.fields:
            return False
        card = kind_view(table, table.kinds[item], table.cards[item][FACE])
        return told.issuperset(_plain_values([*card.fields.values()]))

    return sorted(items, key=lambda item: not is_told(item))


def by_places(rules: Rules, type_: Type, items: list[Any], wanted: list[Places]) -> list[Any]:
    """Puts those items first that are all of some wanted places, and then those that are part."""
    if not wanted:
        return items
    zones = rules.zones

    def rank(item: Any) -> int:
        if isinstance(type_, ListOf) and isinstance(certain(type_.item), ZoneOf):
            return 0 if item in wanted else 1 if any({*item} == {*one} for one in wanted) else 2
        if isinstance(type_, ZoneOf):
            return not any(item in places for places in wanted)
        places = (zones[place] for one in wanted for place in one)
        return not any(zone.kind.key == type_ and zone.key == item for zone in places)

    return sorted(items, key=rank)


def _plain_values(value: object) -> Iterator[object]:
    parts: Sequence[object]
    match value:
        case SetEvent():
            parts = value.variable, value.owner, value.value
        case SayEvent():
            parts = value.parts
        case ScoreLine():
            parts = value.item, value.points
        case MapValue():
            parts = value.pairs
        case Phrase() if value.parts and not isinstance(value, ZoneName):
            parts = value.parts
        case dict():
            parts = [*value.items()]
        case list() | tuple():
            parts = value
        case _:
            yield value
            return
    for part in parts:
        yield from _plain_values(part)
