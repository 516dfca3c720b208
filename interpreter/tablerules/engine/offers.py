"""Gives each item that a player may pick its one canonical move text."""

from collections.abc import Sequence
from typing import Any

from tablerules.diagnostics.catalogue.playing import BLIND_CHOICE, RUNAWAY
from tablerules.diagnostics.limits import MOVES_PER_DECISION
from tablerules.engine.faults import Fault
from tablerules.engine.naming import (
    HIDDEN,
    describe,
    face_name,
    fixed_word,
    label,
    place_name,
    zone_name,
)
from tablerules.engine.program import Stage, Texts
from tablerules.engine.rules import SeenBy
from tablerules.engine.sight import sees, sees_variable
from tablerules.engine.table import Table
from tablerules.engine.types import (
    LABEL,
    PLAYER,
    REACTION,
    CardType,
    Enum,
    FaceOf,
    Simple,
    Type,
    ZoneOf,
)

Offers = dict[str, Any]  # move text -> what it picks


def is_fixed_word(type_: Type) -> bool:
    return isinstance(type_, Enum | Simple) and type_ is not REACTION


def texts_for(prefix: str, type_: Type) -> Texts:
    """Keyed by the value where its words never change, else by the words."""
    return Texts(prefix, (lambda value: fixed_word(type_, value)) if is_fixed_word(type_) else str)


def name_items(table: Table, seat: int, stage: Stage, items: Sequence[Any], texts: Texts) -> Offers:
    if stage.one_zone and items:
        offers = _name_alike(table, seat, items, texts)
        if offers is not None:
            return offers
    if len(items) > MOVES_PER_DECISION:
        raise Fault(RUNAWAY, f"this offers more than {MOVES_PER_DECISION:,} moves", stage.span)
    if is_fixed_word(stage.type):
        return {texts[item]: item for item in items}
    return _name_each(table, seat, stage, items, texts)


def _name_alike(table: Table, seat: int, cards: Sequence[int], texts: Texts) -> Offers | None:
    """The quick way, for cards of one zone that are all in sight or all hidden."""
    index = table.where[cards[0]]
    zone = table.rules.zones[index]
    kind = zone.kind
    if table.turned and not table.turned.keys().isdisjoint(cards):
        return None
    if kind.ordered:
        if kind.seen_by is SeenBy.NOBODY and cards is table.zones[index] and kind.capacity != 1:
            name = zone_name(table, index, seat)
            return dict(zip(texts.numbered(name, len(cards)), cards, strict=True))
        return None
    if kind.seen_by is SeenBy.EVERYONE or (
        kind.seen_by is SeenBy.OWNER and zone.owner == seat and kind.per is PLAYER
    ):
        records = table.cards
        offers = {}
        for card in cards:
            offers[texts[records[card][LABEL]]] = card
        if len(offers) == len(cards) or _copies_are_equal(table, kind.holds, cards):
            return offers
    return None


def _copies_are_equal(table: Table, card_type: CardType, cards: Sequence[int]) -> bool:
    if not card_type.variables and not card_type.zones:
        return True
    kinds = table.kinds
    return all(
        _burden(table, card_type, one) == _burden(table, card_type, other)
        for one, other in zip(cards, cards[1:], strict=False)
        if kinds[one] == kinds[other]
    )


def _burden(table: Table, card_type: CardType, card: int, seat: int | None = None) -> list[Any]:
    """What tells a card from its copies: its variables, and the cards that lie on it."""
    burden = [
        table.values[variable.slot(card)]
        for variable in card_type.variables
        if seat is None or sees_variable(table, seat, variable, card)
    ]
    for kind in card_type.zones:
        zones = kind.zones_of(card)
        burden += table.zones[zones.start : zones.stop]
    return burden


def _name_each(table: Table, seat: int, stage: Stage, items: Sequence[Any], texts: Texts) -> Offers:
    type_ = stage.type
    if isinstance(type_, CardType):
        named = [(_card_name(table, seat, stage, card), card) for card in items]
    elif isinstance(type_, FaceOf):
        several = any(face[0] != items[0][0] for face in items)
        named = [(_face_name(table, seat, stage, face, several), face) for face in items]
    elif isinstance(type_, ZoneOf):
        named = [(zone_name(table, zone, seat), zone) for zone in items]
    else:
        named = [(describe(table, seat, type_, item), item) for item in items]
    offers: Offers = {}
    for words, item in named:
        text, number = f"{texts.prefix} {words}", 1
        while text in offers and not _same(table, seat, type_, offers[text], item):
            number += 1
            text = f"{texts.prefix} {words} ({number})"
        offers[text] = item
    return offers


def _same(table: Table, seat: int, type_: Type, one: Any, other: Any) -> bool:
    if isinstance(type_, FaceOf):
        type_, one, other = type_.card, one[0], other[0]
    if isinstance(type_, CardType):
        return _burden(table, type_, one, seat) == _burden(table, type_, other, seat)
    return bool(one == other)


def _card_name(table: Table, seat: int, stage: Stage, card: int) -> str:
    index = table.where[card]
    kind = table.rules.zones[index].kind
    if not kind.ordered and len(table.zones[index]) > 1 and not sees(table, seat, card):
        message = f'a player must choose among hidden cards of "{kind.name}", which has no order'
        raise Fault(BLIND_CHOICE, message, stage.span)
    name = label(table, seat, card)
    if name is HIDDEN:
        return place_name(table, card, seat)
    if stage.one_zone and not kind.ordered:
        return name
    return f"{name} at {place_name(table, card, seat)}"


def _face_name(table: Table, seat: int, stage: Stage, face: tuple[int, int], several: bool) -> str:
    name = face_name(table, seat, face)
    return f"{name} of {_card_name(table, seat, stage, face[0])}" if several else name
