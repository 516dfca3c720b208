"""Gives each item that a player may pick its one canonical move text."""

from collections.abc import Sequence
from itertools import count
from typing import Any

from tablerules.diagnostics.catalogue import BLIND_CHOICE, RUNAWAY
from tablerules.diagnostics.limits import MOVES_PER_DECISION
from tablerules.diagnostics.span import Span
from tablerules.diagnostics.wording import joined
from tablerules.engine.names import (
    HIDDEN,
    describe,
    face_name,
    label,
    place_name,
    zone_name,
)
from tablerules.engine.sight import sees, sees_variable
from tablerules.engine.table import Offers, Stage, Table, Texts
from tablerules.model.faults import Fault
from tablerules.model.types import CardType, FaceOf, ListOf, Type, ZoneOf, certain

_FEW = 16  # cards, whose places are quicker to look for one by one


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
    if stage.sets:
        return _name_sets(table, seat, stage, items, texts)
    if isinstance(type_, CardType):
        if len(items) == 1:
            return {
                f"{texts.prefix} {_card_name(table, seat, stage, stage.one_zone, items[0])}": items[
                    0
                ]
            }
        numbers = _numbers(table, items) if len(items) > _FEW else {}
        named = [
            (_card_name(table, seat, stage, stage.one_zone, card, numbers.get(card)), card)
            for card in items
        ]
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


def _numbers(table: Table, cards: Sequence[int]) -> dict[int, int]:
    zones = {table.where[card] for card in cards}
    return {card: number for zone in zones for number, card in enumerate(table.zones[zone], 1)}


def _name_sets(table: Table, seat: int, stage: Stage, sets: Sequence[Any], texts: Texts) -> Offers:
    """Sets whose members would give the same moves one by one give one move: the first of them."""
    assert isinstance(stage.type, ListOf)
    type_ = certain(stage.type.item)
    members = {repr(one): one for each in sets for one in each}
    is_card = isinstance(type_, CardType) and "None" not in members
    one_zone = is_card and len({table.where[card] for card in members.values()}) == 1
    words: dict[str, str] = {}
    alike: dict[str, list[Any]] = {}
    for key, member in members.items():
        if is_card:
            word = _card_name(table, seat, stage, one_zone, member)
        elif isinstance(type_, ZoneOf) and member is not None:
            word = zone_name(table, member, seat)
        else:
            word = describe(table, seat, type_, member)
        others = alike.setdefault(word, [])
        number = next(
            (n for n, other in enumerate(others) if _same(table, seat, type_, other, member)),
            len(others),
        )
        others += [member] * (number == len(others))
        words[key] = f"{word} ({number + 1})" if number else word
    offers: Offers = {}
    seen: set[tuple[str, ...]] = set()
    for each in sets:
        named = [words[repr(one)] for one in each]
        if (unordered := tuple(sorted(named))) not in seen:
            seen.add(unordered)
            text = name = f"{texts.prefix} {joined(named) or '(nothing)'}"
            for number in count(2):
                if text not in offers:
                    break
                text = f"{name} ({number})"
            offers[text] = each
    return offers


def _same(table: Table, seat: int, type_: Type, one: Any, other: Any) -> bool:
    if one is None or other is None:
        return one is other
    if isinstance(type_, FaceOf):
        type_, one, other = type_.card, one[0], other[0]
    if isinstance(type_, CardType):
        return _burden(table, type_, one, seat) == _burden(table, type_, other, seat)
    return bool(one == other)


def _card_name(
    table: Table, seat: int, stage: Stage, one_zone: bool, card: int, number: int | None = None
) -> str:
    index = table.where[card]
    kind = table.rules.zones[index].kind
    if not kind.ordered and len(table.zones[index]) > 1 and not sees(table, seat, card):
        message = f'a player must choose among hidden cards of "{kind.name}", which has no order'
        raise Fault(BLIND_CHOICE, message, stage.span)
    name = label(table, seat, card)
    if name is HIDDEN:
        return place_name(table, card, seat, number)
    if one_zone and not kind.ordered:
        return name
    return f"{name} at {place_name(table, card, seat, number)}"


def _face_name(table: Table, seat: int, stage: Stage, face: tuple[int, int], several: bool) -> str:
    name = face_name(table, seat, face)
    return (
        f"{name} of {_card_name(table, seat, stage, stage.one_zone, face[0])}" if several else name
    )
