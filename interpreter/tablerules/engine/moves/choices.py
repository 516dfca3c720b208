"""Describes legal moves for a screen: what each one picks, and where that lies."""

from dataclasses import dataclass
from functools import partial
from typing import Any

from tablerules.diagnostics.wording import spoken
from tablerules.engine.moves.decisions import LegalMove, legal_moves, legal_tuples
from tablerules.engine.moves.offers import ItemNamer
from tablerules.engine.moves.stages import DONE
from tablerules.engine.seen_values import footprint_name, seen_value, zone_name
from tablerules.engine.sight import numbers_in_view, places_in_view, sees
from tablerules.engine.table import ACTION, Stage, Table
from tablerules.engine.views import CardView, ViewBuilder, kind_view
from tablerules.model.sorts import unpacked
from tablerules.model.types import CardType, FaceOf, ListOf, Type, ZoneOf
from tablerules.model.value_words import Phrase, Wording, ZoneName


@dataclass(frozen=True, slots=True)
class Choice:
    move: str
    action: str
    text: str  # the action's
    stage: str | None = None  # the name of what is being chosen
    words: str = ""  # for the item picked
    card: CardView | None = None  # the card or face picked
    zone: ZoneName | None = None  # the zone picked, or the card's
    number: int | None = None  # the card's place in `ZoneView.cards`, from 1
    key: str | None = None  # in a race, if the ruleset names one
    members: tuple["Choice", ...] = ()  # the same for each item of a set, or place of a piece


def choices(table: Table, seat: int) -> list[Choice]:
    return [*map(ChoiceBuilder(table, seat).choice, legal_moves(table, seat))]


def right_moves(table: Table, seat: int) -> list[str]:
    """The reactions that would be right in a race."""
    return [
        text
        for text, action, bound, item in legal_tuples(table, seat)
        if not action.refusal
        and (not action.right or action.right(table, (*bound, item) if action.stages else bound))
    ]


def move_in_words(table: Table, seat: int, text: str, names: Wording) -> str:
    """A legal move for people to read and not to type, so that seats go by their names."""
    moves = [one for one in legal_moves(table, seat) if one.action.stages and one.item is not DONE]
    move = next((one for one in moves if one.text == text), None)
    if move is None or not any(names.given):
        return spoken(text)
    texts = move.stage.texts if table.drafts[seat][ACTION] else move.stage.opening
    items = [one.item for one in moves if one.action is move.action]
    named = ItemNamer(table, seat, move.stage, names).offers(items, spoken(texts.prefix))
    return next((words for words, item in named.items() if item == move.item), spoken(text))


class ChoiceBuilder:
    """Describes one seat's moves. What many of them share is worked out once."""

    def __init__(self, table: Table, seat: int) -> None:
        self._table, self._seat, self._views = table, seat, ViewBuilder(table, seat)
        self._numbers: dict[int, dict[int, int]] = {}  # by zone
        self._keyed: dict[Stage, list[Any]] = {}  # the items that have a key
        self._members: dict[object, Choice] = {}

    def choice(self, move: LegalMove) -> Choice:
        text, action, _, item = move
        choice = partial(Choice, text, action.name, action.text)
        if text == action.name:  # it has no choice, or its first one is left out
            return choice(key=action.keys[:1] or None)
        stage = move.stage
        if item is DONE:
            return choice(stage.name, "done")
        choice = partial(choice, stage.name, key=self._key(move))
        members = (self.member(move, one) for one in self.members(move))
        shown = tuple([choice(one.words, one.card, one.zone, one.number) for one in members])
        return choice(*self._located(stage.type, item), members=shown)

    def members(self, move: LegalMove) -> tuple[Any, ...]:
        """Return the items of the set that the move picks, or the places of its piece."""
        text, action, _, item = move
        if (
            text == action.name
            or item is DONE
            or not isinstance((stage := move.stage).type, ListOf)
        ):
            return ()
        return item if stage.sets or footprint_name(self._table, stage.type, item) else ()

    def member(self, move: LegalMove, item: Any) -> Choice:
        """Describe one of those, as a choice without a move."""
        action, stage = move.action, move.stage
        assert isinstance(stage.type, ListOf)
        if (key := (stage, repr(item))) not in self._members:
            located = self._located(stage.type.item, item)
            self._members[key] = Choice("", action.name, action.text, stage.name, *located)
        return self._members[key]

    def where(self, card: int) -> tuple[ZoneName, int]:
        """Return the card's first zone, and its number there."""
        zone = places_in_view(self._table, self._seat, card)[0]
        if zone not in self._numbers:
            self._numbers[zone] = numbers_in_view(self._table, self._seat, zone)
        return zone_name(self._table, zone), self._numbers[zone][card]

    def _key(self, move: LegalMove) -> str | None:
        keys, stage = move.action.keys, move.stage
        if keys and stage not in self._keyed:
            self._keyed[stage] = [*stage.source(self._table, move.bound)][: len(keys)]
        keyed = zip(keys, self._keyed.get(stage, ()), strict=False)
        return next((key for key, item in keyed if item == move.item), None)

    def _located(
        self, type_: Type, item: Any
    ) -> tuple[str, CardView | None, ZoneName | None, int | None]:
        """The item's words, card, zone and number."""
        table, seat = self._table, self._seat
        type_, item = unpacked(type_, item)
        footprint = footprint_name(table, type_, item)
        words = (
            footprint.local if footprint else Phrase.saying(seen_value(table, seat, type_, item))
        )
        if not isinstance(type_, CardType | FaceOf):
            return words, None, zone_name(table, item) if isinstance(type_, ZoneOf) else None, None
        card = item if isinstance(type_, CardType) else item[0]
        if isinstance(type_, FaceOf) and sees(table, seat, card):
            view = kind_view(table, table.kinds[card], item[1])
        else:
            view = self._views.card(card)
        return words, view, *self.where(card)
