"""Gives each item that a player may pick its one canonical move text."""

from collections.abc import Sequence
from typing import Any

from tablerules.diagnostics.catalogue.play_problems import BLIND_CHOICE, RUNAWAY
from tablerules.diagnostics.limits import MOVES_PER_DECISION
from tablerules.diagnostics.span import Span
from tablerules.engine.knowledge.names import (
    HIDDEN,
    describe,
    face_name,
    label,
    place_name,
    zone_name,
)
from tablerules.engine.knowledge.sight import sees, sees_variable
from tablerules.engine.program import Offers, Stage, Texts
from tablerules.engine.table import Table
from tablerules.model.faults import Fault
from tablerules.model.types import CardType, FaceOf, Type, ZoneOf


def too_many(span: Span | None = None) -> Fault:
    return Fault(RUNAWAY, f"this offers more than {MOVES_PER_DECISION:,} moves", span)


def _burden(table: Table, card_type: CardType, card: int, seat: int) -> list[Any]:
    """What tells a card from its copies: its variables, and the cards that lie on it."""
    burden = [
        table.values[variable.slot(card)]
        for variable in card_type.variables
        if sees_variable(table, seat, variable, card)
    ]
    for kind in card_type.zones:
        zones = kind.zones_of(card)
        burden += table.zones[zones.start : zones.stop]
    return burden


def name_items(table: Table, seat: int, stage: Stage, items: Sequence[Any], texts: Texts) -> Offers:
    if len(items) > MOVES_PER_DECISION:
        raise too_many(stage.span)
    type_ = stage.type
    if isinstance(type_, CardType):
        if len(items) == 1:
            return {f"{texts.prefix} {_card_name(table, seat, stage, items[0])}": items[0]}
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
