"""The words for cards, places and values, as one viewer may know them."""

from collections.abc import Sequence
from typing import Any

from tablerules.diagnostics.wording import joined, spoken
from tablerules.engine.sight import sees
from tablerules.engine.table import Table
from tablerules.model.rules import BACK, NO_FACE, OUT_OF_PLAY, CardKind
from tablerules.model.types import (
    FACE,
    LABEL,
    PLAYER,
    REACTION,
    TEAM,
    CardType,
    FaceOf,
    KeyedZones,
    ListOf,
    MapOf,
    Type,
    ZoneOf,
    certain,
)
from tablerules.model.vocabulary import fixed_word

HIDDEN = "a hidden card"
HIDDEN_FACE = "a hidden face"


def describe(table: Table, viewer: int, type_: Type, value: Any) -> str:
    if value is not None:
        match certain(type_):
            case CardType():
                return label(table, viewer, value)
            case FaceOf():
                return face_name(table, viewer, value)
            case ZoneOf():
                return zone_name(table, value)
            case KeyedZones():
                return spoken(table.rules.zones[value].kind.name)
            case ListOf(item):
                items = in_telling_order(table, viewer, item, value)
                return joined(describe(table, viewer, item, one) for one in items) or "nothing"
            case MapOf(key, item):
                return ", ".join(
                    f"{describe(table, viewer, key, k)} {describe(table, viewer, item, v)}"
                    for k, v in value.items()
                )
            case other if other is REACTION:
                return f"{fixed_word(PLAYER, value[0])} after {value[2]} ms"
    return fixed_word(type_, value)


def in_telling_order(table: Table, viewer: int, type_: Type, items: Sequence[Any]) -> Sequence[Any]:
    """A hand is kept sorted, so a card's place among its hidden ones would say what those are."""
    if isinstance(type_, CardType):
        hidden = [card for card in items if not sees(table, viewer, card)]
        if any(not table.rules.zones[table.where[card]].kind.ordered for card in hidden):
            return sorted(items, key=lambda c: (c in hidden, label(table, viewer, c)))
    return items


def fill(table: Table, viewer: int, parts: tuple[str | Type, ...], values: tuple[Any, ...]) -> str:
    """A sentence whose parts are words, or the type of the next value."""
    rest = iter(values)
    return "".join(
        part if isinstance(part, str) else describe(table, viewer, part, next(rest))
        for part in parts
    )


def shows_back(table: Table, card: int) -> bool:
    face = table.cards[card][FACE]
    return bool(face != NO_FACE and table.rules.kinds[table.kinds[card]].type.faces[face] == BACK)


def label(table: Table, viewer: int, card: int) -> str:
    if sees(table, viewer, card) or shows_back(table, card):
        return str(table.cards[card][LABEL])
    return HIDDEN


def face_name(table: Table, viewer: int, face: tuple[int, int]) -> str:
    card, index = face
    kind = table.rules.kinds[table.kinds[card]]
    return face_words(kind, index) if sees(table, viewer, card) else HIDDEN_FACE


def face_words(kind: CardKind, index: int) -> str:
    if kind.type.is_die:
        return str(kind.looks[index].record[LABEL])
    return f"{spoken(kind.type.faces[index])} {kind.looks[index].record[LABEL]}"


def zone_name(table: Table, index: int, speaker: int | None = None) -> str:
    """`deck`, `seat 2 hand`, `cell 5`, `seat 1 row 2 left`. A speaker's own seat is left out."""
    zone = table.rules.zones[index]
    kind = zone.kind
    words = [spoken(kind.name)]
    if isinstance(kind.per, CardType):
        if kind.key and len(kind.per.zones) == 1:
            words = []
        words.insert(0, place_name(table, zone.owner, speaker))
    elif kind.per and (kind.per is TEAM or zone.owner != speaker):
        words.insert(0, fixed_word(kind.per, zone.owner))
    if kind.key:
        words.append(fixed_word(kind.key, zone.key))
    return " ".join(words)


def place_name(
    table: Table, card: int, speaker: int | None = None, number: int | None = None
) -> str:
    """Where a card lies: its zone, and its number from the bottom where that tells it apart."""
    index = table.where[card]
    kind = table.rules.zones[index].kind
    name = zone_name(table, index, speaker)
    if index == OUT_OF_PLAY or not kind.ordered or kind.capacity == 1:
        return name
    return f"{name} {number or table.zones[index].index(card) + 1}"
