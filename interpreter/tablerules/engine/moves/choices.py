"""Describes legal moves for a screen: what each one picks, and where that lies."""

from dataclasses import dataclass
from functools import partial
from typing import Any

from tablerules.diagnostics.wording import spoken
from tablerules.engine.moves.decisions import LegalMove, legal_moves, legal_tuples
from tablerules.engine.moves.offers import ItemNamer
from tablerules.engine.moves.stages import DONE
from tablerules.engine.seen_values import footprint_name, seen_value, zone_name
from tablerules.engine.sight import number_in_view, places_in_view, sees
from tablerules.engine.table import ACTION, Table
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
    views = ViewBuilder(table, seat)
    return [_choice(views, move) for move in legal_moves(table, seat)]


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


def _choice(views: ViewBuilder, move: LegalMove) -> Choice:
    text, action, bound, item = move
    choice = partial(Choice, text, action.name, action.text)
    if text == action.name:  # it has no choice, or its first one is left out
        return choice(key=action.keys[:1] or None)
    stage = move.stage
    if item is DONE:
        return choice(stage.name, "done")
    place = list(stage.source(views.table, bound)).index(item) if action.keys else 0
    choice = partial(choice, stage.name, key=action.keys[place : place + 1] or None)
    members: tuple[Choice, ...] = ()
    is_a_set = stage.sets or footprint_name(views.table, stage.type, item)
    if is_a_set and isinstance(stage.type, ListOf):
        members = tuple(choice(*_located(views, stage.type.item, one)) for one in item)
    return choice(*_located(views, stage.type, item), members=members)


def _located(
    views: ViewBuilder, type_: Type, item: Any
) -> tuple[str, CardView | None, ZoneName | None, int | None]:
    """The item's words, card, zone and number."""
    table, seat = views.table, views.viewer
    type_, item = unpacked(type_, item)
    footprint = footprint_name(table, type_, item)
    words = footprint.local if footprint else Phrase.saying(seen_value(table, seat, type_, item))
    if not isinstance(type_, CardType | FaceOf):
        return words, None, zone_name(table, item) if isinstance(type_, ZoneOf) else None, None
    card = item if isinstance(type_, CardType) else item[0]
    if isinstance(type_, FaceOf) and sees(table, seat, card):
        view = kind_view(table, table.kinds[card], item[1])
    else:
        view = views.card(card)
    zone = zone_name(table, places_in_view(table, seat, card)[0])
    return words, view, zone, number_in_view(table, seat, card)
