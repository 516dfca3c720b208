"""Quick ways to name the commonest choices.

Each gives the same offers as `name_items`, but keeps its texts for the next time, and leaves
whatever is unusual to that function.
"""

from collections.abc import Sequence
from typing import Any

from tablerules.diagnostics.limits import MOVES_PER_DECISION, PLAYERS
from tablerules.engine.moves.offers import name_items, too_many
from tablerules.engine.seen_values import face_name, zone_name
from tablerules.engine.sight import sees
from tablerules.engine.table import MoveTexts, Namer, Offers, Stage, Table
from tablerules.model.types import REACTION, CardType, Enum, FaceOf, SeenBy, Simple, Type, ZoneOf
from tablerules.model.value_words import BY_NUMBER
from tablerules.model.vocabulary import fixed_word

TEXTS_KEPT = 20_000  # for one stage, as there is no end to the numbers that could be offered


def is_fixed_word(type_: Type) -> bool:
    return isinstance(type_, Enum | Simple) and type_ is not REACTION


def namer_for(type_: Type) -> Namer:
    if is_fixed_word(type_):
        return _name_words
    quick: dict[type, Namer] = {CardType: _name_cards, FaceOf: _name_faces, ZoneOf: _name_zones}
    return quick.get(type(type_), name_items)


def name_unless_left_out(
    namer: Namer, table: Table, seat: int, stage: Stage, items: Sequence[Any], texts: MoveTexts
) -> Offers:
    return (name_items if stage.is_left_out(items) else namer)(table, seat, stage, items, texts)


def _name_words(
    table: Table, seat: int, stage: Stage, items: Sequence[Any], texts: MoveTexts
) -> Offers:
    if items is texts.latest[0]:
        return texts.latest[2]
    if len(items) > MOVES_PER_DECISION:
        raise too_many(stage.span)
    known, offers = texts.by_key, {}
    for item in items:
        if item not in known:
            if len(known) > TEXTS_KEPT:
                known.clear()
            known[item] = f"{texts.prefix} {fixed_word(stage.type, item)}"
        offers[known[item]] = item
    texts.latest = items, None, offers
    return offers


def name_open_cards(
    table: Table, seat: int, stage: Stage, cards: Sequence[int], texts: MoveTexts
) -> Offers:
    """Name cards of one unordered zone that the seat can look into."""
    if table.turned_in_hand and not table.turned.keys().isdisjoint(cards):
        return name_items(table, seat, stage, cards, texts)
    kinds, offers = table.kinds, {}
    names = texts.by_kind or _by_kind(table, texts)
    for card in cards:
        offers[names[kinds[card]]] = card
    if len(offers) < len(cards):
        _tell_copies_apart(table, seat, stage, cards, texts, offers)
    return offers


def _by_kind(table: Table, texts: MoveTexts) -> Sequence[str]:
    texts.by_kind = [f"{texts.prefix} {kind.label}" for kind in table.rules.kinds]
    return texts.by_kind


def _tell_copies_apart(
    table: Table, seat: int, stage: Stage, cards: Sequence[int], texts: MoveTexts, offers: Offers
) -> None:
    """Give copies a move each, if they differ in what they carry."""
    card_type = stage.type
    assert type(card_type) is CardType
    if not card_type.variables and not card_type.zones:
        return None
    kinds, values, zones, earlier = table.kinds, table.values, table.zones, None
    for card in cards:  # they are sorted, so copies are neighbours
        if earlier is not None and kinds[card] == kinds[earlier]:
            for variable in card_type.variables:
                first = variable.first - card_type.tokens.start
                if values[first + card] != values[first + earlier]:
                    return _name_anew(table, seat, stage, cards, texts, offers)
            for kind in card_type.zones:
                size = len(kind.keys)
                here = kind.first + (card - card_type.tokens.start) * size
                there = here + (earlier - card) * size
                if zones[here : here + size] != zones[there : there + size]:
                    return _name_anew(table, seat, stage, cards, texts, offers)
        earlier = card
    return None


def _name_anew(
    table: Table, seat: int, stage: Stage, cards: Sequence[int], texts: MoveTexts, offers: Offers
) -> None:
    for text, card in name_items(table, seat, stage, cards, texts).items():
        offers.pop(text, None)
        offers[text] = card


def _name_cards(
    table: Table, seat: int, stage: Stage, cards: Sequence[int], texts: MoveTexts
) -> Offers:
    """Name cards, quickly if they are of one row or pile that nobody sees."""
    if not stage.one_zone or not cards:
        return name_items(table, seat, stage, cards, texts)
    index = table.where[cards[0]]
    zone, kind = table.zones[index], table.rules.zones[index].kind
    if table.turned and not table.turned.keys().isdisjoint(cards):
        return name_items(table, seat, stage, cards, texts)
    key = index if kind.per is None else (index, seat)
    latest, latest_key, offers = texts.latest
    if cards is latest and key == latest_key:
        return offers
    hidden = kind.ordered and kind.seen_by is SeenBy.NOBODY and kind.capacity != 1
    if not hidden or isinstance(kind.per, CardType):
        return name_items(table, seat, stage, cards, texts)
    places = texts.by_key.get(key, ())
    if len(places) < len(zone):
        name = f"{texts.prefix} {BY_NUMBER.place(zone_name(table, index), speaker=seat)}"
        places = texts.by_key[key] = [f"{name} {place + 1}" for place in range(len(zone))]
    if cards is not zone:
        place_of = dict(zip(zone, places, strict=False))
        return {place_of[card]: card for card in cards}
    offers = dict(zip(places, cards, strict=False))
    texts.latest = cards, key, offers
    return offers


def _name_faces(
    table: Table, seat: int, stage: Stage, faces: Sequence[tuple[int, int]], texts: MoveTexts
) -> Offers:
    """Name faces, quickly if they are of one card that is in sight."""
    if not faces or not sees(table, seat, card := faces[0][0]):
        return name_items(table, seat, stage, faces, texts)
    kind, offers = table.kinds[card], {}
    if kind not in texts.by_key:
        indexes = range(len(table.rules.kinds[kind].type.faces))
        texts.by_key[kind] = [
            f"{texts.prefix} {face_name(table, seat, (card, i))}" for i in indexes
        ]
    by_face = texts.by_key[kind]
    for face in faces:
        if face[0] != card:
            return name_items(table, seat, stage, faces, texts)
        offers[by_face[face[1]]] = face
    return offers if len(offers) == len(faces) else name_items(table, seat, stage, faces, texts)


def _name_zones(
    table: Table, seat: int, stage: Stage, items: Sequence[int], texts: MoveTexts
) -> Offers:
    """Name zones. One on a card is named after the place where that card lies."""
    if len(items) > MOVES_PER_DECISION:
        raise too_many(stage.span)
    known, offers, about = texts.by_key, {}, table.rules.zones
    # Neighbours tend to be the same zone of cards in one row, whose texts are kept by place.
    row: tuple[int | None, ...] = ()
    names: dict[int, str] = {}
    like = None
    for item in items:
        zone = about[item]
        if zone.like == like:
            try:
                offers[names[row.index(zone.host)]] = item
                continue
            except (KeyError, ValueError):
                pass
        if zone.host is None:
            kept, key = known, item * PLAYERS + seat
        else:
            below, like = table.where[zone.host], zone.like
            row, names = table.zones[below], {}
            if about[below].host is None and len(known) < TEXTS_KEPT:
                names = known.setdefault((like, below, seat), names)
            kept, key = names, row.index(zone.host)
        if key not in kept:
            kept[key] = f"{texts.prefix} {BY_NUMBER.place(zone_name(table, item), speaker=seat)}"
        offers[kept[key]] = item
    return offers if len(offers) == len(items) else name_items(table, seat, stage, items, texts)
