"""What cards, places and values on a table are called, as far as one viewer may know them."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from tablerules.diagnostics.wording import spoken
from tablerules.engine.sight import sees, shows_back
from tablerules.engine.table import Table
from tablerules.model.rules import CardKind
from tablerules.model.sorts import card_sorts, unpacked
from tablerules.model.types import (
    LABEL,
    NUMBER,
    CardType,
    Either,
    Enum,
    FaceOf,
    KeyedZones,
    ListOf,
    MapOf,
    Simple,
    Type,
    ZoneKind,
    ZoneOf,
    certain,
    item_of,
)
from tablerules.model.value_words import (
    BY_NUMBER,
    MapValue,
    Phrase,
    SeatNumber,
    SeenValue,
    TeamNumber,
    ZoneName,
)
from tablerules.model.vocabulary import fixed_value, fixed_word

HIDDEN = "a hidden card"
HIDDEN_FACE = "a hidden face"
_ZONE_NAMES_KEPT = 4_096


def seen_value(table: Table, viewer: int, type_: Type, value: Any) -> SeenValue:
    """The value without anything that the viewer does not see. A card goes by its label."""
    if type_ is NUMBER and value is not None:
        return int(value)
    if value is None or type(type_) in (Simple, Enum):  # the commonest, and `match` is slow
        return fixed_value(type_, value)
    match certain(type_):
        case CardType():
            return label(table, viewer, value)
        case FaceOf():
            return face_name(table, viewer, value)
        case ZoneOf():
            return zone_name(table, value)
        case Either():
            return seen_value(table, viewer, *unpacked(type_, value))
        case KeyedZones():
            return spoken(table.rules.zones[value].kind.name)
        case ListOf(Simple() | Enum() as item):
            return [fixed_value(item, one) for one in value]
        case ListOf(item):
            items = in_visible_order(table, viewer, item, value)
            return [seen_value(table, viewer, item, one) for one in items]
        case MapOf(key, item):
            return MapValue.of(
                (seen_value(table, viewer, key, k), seen_value(table, viewer, item, v))
                for k, v in value.items()
            )
        case other:
            return fixed_value(other, value)


def describe(table: Table, viewer: int, type_: Type, value: Any) -> str:
    """The value in words, with the seats by their numbers."""
    return BY_NUMBER.words(seen_value(table, viewer, type_, value))


def in_visible_order(table: Table, viewer: int, type_: Type, items: Sequence[Any]) -> Sequence[Any]:
    """Put a list in an order that the viewer may know.

    A hand is kept sorted, so a card's place among its hidden ones would say what those are.
    """
    if isinstance(type_, CardType):
        hidden = [card for card in items if not sees(table, viewer, card)]
        if any(not table.rules.zones[table.where[card]].kind.ordered for card in hidden):
            return sorted(items, key=lambda c: (c in hidden, label(table, viewer, c)))
    if isinstance(type_, Either) and (kinds := card_sorts(type_)):
        cards = [item for item in items if item >= 0]
        if (shown := in_visible_order(table, viewer, kinds[0], cards)) is not cards:
            return [*shown, *(item for item in items if item < 0)]
    return items


def fill(
    table: Table, viewer: int, parts: tuple[str | Type, ...], values: tuple[Any, ...]
) -> list[SeenValue]:
    """Fill in a sentence, of which each part is words or the type of the next value."""
    rest = iter(values)
    return [
        part if isinstance(part, str) else seen_value(table, viewer, part, next(rest))
        for part in parts
    ]


def label(table: Table, viewer: int, card: int) -> str:
    if sees(table, viewer, card) or shows_back(table, card):
        name: str = table.cards[card][LABEL]
        return name
    return HIDDEN


def face_name(table: Table, viewer: int, face: tuple[int, int]) -> str:
    card, index = face
    kind = table.rules.kinds[table.kinds[card]]
    return face_words(kind, index) if sees(table, viewer, card) else HIDDEN_FACE


def face_words(kind: CardKind, index: int) -> str:
    if kind.type.is_die or kind.type.edges:
        return str(kind.looks[index].record[LABEL])
    return f"{spoken(kind.type.faces[index])} {kind.looks[index].record[LABEL]}"


def zone_name(table: Table, index: int) -> ZoneName:
    zone = table.rules.zones[index]
    if zone.host is None:
        return _zone_name(zone.kind, zone.key, zone.owner)
    return _zone_name(zone.kind, zone.key, 0, *card_place(table, zone.host))


def places_name(table: Table, places: Sequence[int]) -> ZoneName:
    """Name the places under one piece: `sea a1-a2-a3`."""
    if len(places) == 1:
        return zone_name(table, places[0])
    first, *rest = (table.rules.zones[place] for place in places)
    return _zone_name(first.kind, first.key, first.owner, further=tuple(one.key for one in rest))


def footprint_name(table: Table, type_: Type, item: Any) -> ZoneName | None:
    """Name a picked item, if it is a list of places on which one piece could lie."""
    if not item or not isinstance(item_of(type_), ZoneOf):
        return None
    first = table.rules.zones[item[0]]
    board = first.kind.zones_of(first.owner)
    is_footprint = first.kind.is_spanned and all(place in board for place in item)
    return places_name(table, item) if is_footprint else None


def card_place(table: Table, card: int) -> tuple[ZoneName, int | None]:
    """The card's zone, and its number from the bottom where that tells it apart."""
    index = table.where[card]
    kind = table.rules.zones[index].kind
    if not kind.ordered or kind.capacity == 1:
        return zone_name(table, index), None
    return zone_name(table, index), table.zones[index].index(card) + 1


@lru_cache(_ZONE_NAMES_KEPT)
def _zone_name(
    kind: ZoneKind,
    key: int,
    owner: int,
    host: ZoneName | None = None,
    number: int | None = None,
    further: tuple[int, ...] = (),
) -> ZoneName:
    """Name a zone. One on a card is named after that card's place: `host` and `number`."""
    words: list[SeenValue] = []
    if host is not None:
        words += [host.local, number] if number else [host.local]
    if not (kind.key and isinstance(kind.per, CardType) and len(kind.per.zones) == 1):
        words.append(spoken((kind.store_of or kind).name))
    if kind.key:
        words.append(fixed_value(kind.key, key))
        if further:
            words[-1] = "-".join(fixed_word(kind.key, one) for one in (key, *further))
    local = Phrase.of(*[part for word in words for part in (" ", word)][1:])
    holder = host.owner if host is not None else kind.per and fixed_value(kind.per, owner)
    if isinstance(holder, SeatNumber | TeamNumber):
        name = ZoneName.of(holder, " ", local)
        name.owner = holder
    else:
        name = ZoneName.of(local)
    name.local, name.host, name.ordered = local, host, kind.ordered and kind.in_play
    name.in_play = kind.in_play
    name.numbered = local[-1:].isdigit()
    return name
