"""Gives each item that a player may pick its one canonical move text."""

from collections.abc import Sequence
from itertools import chain
from typing import Any

from tablerules.diagnostics.catalogue import BLIND_CHOICE, RUNAWAY
from tablerules.diagnostics.limits import MOVES_PER_DECISION
from tablerules.diagnostics.span import Span
from tablerules.diagnostics.wording import joined
from tablerules.engine.seen_values import (
    HIDDEN,
    face_name,
    footprint_name,
    label,
    places_name,
    seen_value,
    zone_name,
)
from tablerules.engine.sight import places_in_view, sees, sees_variable
from tablerules.engine.table import MoveTexts, Offers, Stage, Table
from tablerules.model.faults import Fault
from tablerules.model.sorts import unpacked
from tablerules.model.types import CardType, Either, FaceOf, ListOf, Type, ZoneOf, certain
from tablerules.model.value_words import BY_NUMBER, Wording

_FEW = 16  # cards, whose places are quicker to look for one by one


def too_many(span: Span | None = None) -> Fault:
    return Fault(RUNAWAY, f"this offers more than {MOVES_PER_DECISION:,} moves", span)


def name_items(
    table: Table, seat: int, stage: Stage, items: Sequence[Any], texts: MoveTexts
) -> Offers:
    return ItemNamer(table, seat, stage, BY_NUMBER).offers(items, texts.prefix)


class ItemNamer:
    """Names the items of one stage for the seat that picks. Move texts call seats by number."""

    def __init__(self, table: Table, seat: int, stage: Stage, names: Wording) -> None:
        self.table, self.seat, self.stage, self.names = table, seat, stage, names
        self._zones: dict[int, str] = {}  # the words for those in which cards lie

    def offers(self, items: Sequence[Any], prefix: str) -> Offers:
        stage, type_ = self.stage, self.stage.type
        if len(items) > MOVES_PER_DECISION:
            raise too_many(stage.span)
        if stage.is_left_out(items):
            return {prefix: None}
        if stage.sets:
            return self._sets(items, prefix)
        if isinstance(type_, CardType):
            if len(items) == 1:
                return {f"{prefix} {self._card(items[0], stage.one_zone)}": items[0]}
            numbers = _numbers(self.table, items) if len(items) > _FEW else {}
            named = [(self._card(card, stage.one_zone, numbers.get(card)), card) for card in items]
        elif isinstance(type_, FaceOf):
            several = any(face[0] != items[0][0] for face in items)
            named = [(self._face(face, several), face) for face in items]
        elif isinstance(type_, Either):
            named = [(self._mixed(type_, item), item) for item in items]
        else:
            named = [(self._other(type_, item), item) for item in items]
        offers: Offers = {}
        for words, item in named:
            text, number = f"{prefix} {words}", 1
            while text in offers and not self._same(type_, offers[text], item):
                number += 1
                text = f"{prefix} {words} ({number})"
            offers[text] = item
        return offers

    def _sets(self, sets: Sequence[Any], prefix: str) -> Offers:
        """Sets whose members would give the same moves one by one give one move: the first."""
        assert isinstance(self.stage.type, ListOf)
        type_ = certain(self.stage.type.item)
        keyed = sets
        if isinstance(type_, CardType):
            members = {one: one for one in dict.fromkeys(chain.from_iterable(sets))}
        else:  # A map cannot be a key.
            members = {repr(one): one for each in sets for one in each}
            keyed = [[*map(repr, each)] for each in sets]
        is_whole = None not in members.values()
        is_card = isinstance(type_, CardType) and is_whole
        one_zone = is_card and len({self.table.where[card] for card in members.values()}) == 1
        words: dict[object, str] = {}
        alike: dict[str, list[Any]] = {}
        for key, member in members.items():
            if isinstance(type_, Either) and is_whole:
                word = self._mixed(type_, member)
            else:
                word = self._card(member, one_zone) if is_card else self._other(type_, member)
            others = alike.setdefault(word, [])
            twins = (n for n, other in enumerate(others) if self._same(type_, other, member))
            number = next(twins, len(others))
            if number == len(others):
                others.append(member)
            words[key] = f"{word} ({number + 1})" if number else word
        offers: Offers = {}
        seen: set[tuple[str, ...]] = set()
        for each, keys in zip(sets, keyed, strict=True):
            named = [words[key] for key in keys]
            if (unordered := tuple(sorted(named))) not in seen:
                seen.add(unordered)
                text = name = f"{prefix} {joined(named) or '(nothing)'}"
                number = 1
                while text in offers:
                    number += 1
                    text = f"{name} ({number})"
                offers[text] = each
        return offers

    def _same(self, type_: Type, one: Any, other: Any) -> bool:
        if one is None or other is None:
            return one is other
        if isinstance(type_, Either):
            (sort, one), (others, other) = unpacked(type_, one), unpacked(type_, other)
            return sort == others and self._same(sort, one, other)
        if isinstance(type_, FaceOf):
            type_, one, other = type_.card, one[0], other[0]
        if isinstance(type_, CardType):
            return self._carried(type_, one) == self._carried(type_, other)
        return bool(one == other)

    def _carried(self, card_type: CardType, card: int) -> list[Any]:
        """What tells a card from its copies: its variables, and the cards that lie on it."""
        carried = [
            self.table.values[variable.slot(card)]
            for variable in card_type.variables
            if sees_variable(self.table, self.seat, variable, card)
        ]
        for kind in card_type.zones:
            zones = kind.zones_of(card)
            carried += self.table.zones[zones.start : zones.stop]
        return carried

    def _card(self, card: int, one_zone: bool, number: int | None = None) -> str:
        table, seat, index = self.table, self.seat, self.table.where[card]
        kind = table.rules.zones[index].kind
        if not kind.ordered and len(table.zones[index]) > 1 and not sees(table, seat, card):
            why = "whose places are a secret" if kind.store_of else "which has no order"
            among = (kind.store_of or kind).name
            message = f'a player must choose among hidden cards of "{among}", {why}'
            raise Fault(BLIND_CHOICE, message, self.stage.span)
        name = label(table, seat, card)
        words = name if type(name) is str else self.names.words(name)
        if name is not HIDDEN and one_zone and not kind.ordered:
            return words
        place = self._zones.get(index)
        if kind.holds.occupancy:
            seen = places_name(table, places_in_view(table, seat, card))
            place = self.names.place(seen, speaker=seat)
        elif place is None:
            place = self._zones[index] = self.names.place(zone_name(table, index), speaker=seat)
        if kind.ordered and kind.capacity != 1:
            place = f"{place} {number or table.zones[index].index(card) + 1}"
        return place if name is HIDDEN else f"{words} at {place}"

    def _face(self, face: tuple[int, int], several: bool) -> str:
        name = face_name(self.table, self.seat, face)
        return f"{name} of {self._card(face[0], self.stage.one_zone)}" if several else name

    def _mixed(self, type_: Either, item: int) -> str:
        return self._card(item, False) if item >= 0 else self._other(*unpacked(type_, item))

    def _other(self, type_: Type, item: Any) -> str:
        if isinstance(type_, ZoneOf) and item is not None:
            return self.names.place(zone_name(self.table, item), speaker=self.seat)
        if footprint := footprint_name(self.table, type_, item):
            return self.names.place(footprint, speaker=self.seat)
        return self.names.words(seen_value(self.table, self.seat, type_, item))


def _numbers(table: Table, cards: Sequence[int]) -> dict[int, int]:
    zones = {table.where[card] for card in cards}
    return {card: number for zone in zones for number, card in enumerate(table.zones[zone], 1)}
