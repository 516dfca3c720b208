"""Describes legal moves for a screen: what each one picks, and where that lies."""

from dataclasses import dataclass
from functools import partial
from typing import Any

from tablerules.diagnostics.wording import spoken
from tablerules.engine.moves.decisions import is_right, opened_by
from tablerules.engine.moves.offers import ItemNamer
from tablerules.engine.moves.stages import ACTION, DONE, current_stage
from tablerules.engine.seen_values import seen_value, zone_name
from tablerules.engine.sight import sees
from tablerules.engine.table import Action, Bound, Table
from tablerules.engine.views import CardView, ViewBuilder, kind_view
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
    members: tuple["Choice", ...] = ()  # where a set is picked: the same for each of its items


def _picks(table: Table, seat: int) -> list[tuple[str, Action, Bound, Any]]:
    if seat not in table.drafts or table.decision is None:
        return []
    offers, begun, bound, _, _ = table.drafts[seat]
    return [
        (move, *((begun, bound) if begun else opened_by(table, table.decision, seat, move)), item)
        for move, item in offers.items()
    ]


def choices(table: Table, seat: int) -> list[Choice]:
    projection = ViewBuilder(table, seat)
    return [_choice(projection, *pick) for pick in _picks(table, seat)]


def offered_actions(table: Table, seat: int) -> list[Action]:
    """The action of each legal move."""
    return [action for _, action, _, _ in _picks(table, seat)]


def right_moves(table: Table, seat: int) -> list[str]:
    return [
        move
        for move, action, bound, item in _picks(table, seat)
        if not action.refusal
        and is_right(table, action, (*bound, item) if action.stages else bound)
    ]


def move_in_words(table: Table, seat: int, move: str, names: Wording) -> str:
    """A legal move for people to read and not to type, so that seats go by their names."""
    picks = _picks(table, seat)
    action, bound, item = next((pick[1:] for pick in picks if pick[0] == move), (None, (), None))
    if not any(names.given) or action is None or not action.stages or item is DONE:
        return spoken(move)
    stage = current_stage(action, bound)
    texts = stage.texts if table.drafts[seat][ACTION] else stage.opening
    items = [other for _, its, _, other in picks if its is action and other is not DONE]
    named = ItemNamer(table, seat, stage, names).offers(items, spoken(texts.prefix))
    return next((text for text, other in named.items() if other == item), spoken(move))


def _choice(projection: ViewBuilder, move: str, action: Action, bound: Bound, item: Any) -> Choice:
    choice = partial(Choice, move, action.name, action.text)
    if not action.stages:
        return choice(key=action.keys[:1] or None)
    stage = current_stage(action, bound)
    if item is DONE:
        return choice(stage.name, "done")
    place = list(stage.source(projection.table, bound)).index(item) if action.keys else 0
    choice = partial(choice, stage.name, key=action.keys[place : place + 1] or None)
    members: tuple[Choice, ...] = ()
    if stage.sets and isinstance(stage.type, ListOf):
        members = tuple(choice(*_located(projection, stage.type.item, one)) for one in item)
    return choice(*_located(projection, stage.type, item), members=members)


def _located(
    projection: ViewBuilder, type_: Type, item: Any
) -> tuple[str, CardView | None, ZoneName | None, int | None]:
    """The item's words, card, zone and number."""
    table, seat = projection.table, projection.viewer
    words = Phrase.saying(seen_value(table, seat, type_, item))
    if not isinstance(type_, CardType | FaceOf):
        return words, None, zone_name(table, item) if isinstance(type_, ZoneOf) else None, None
    card = item if isinstance(type_, CardType) else item[0]
    if isinstance(type_, FaceOf) and sees(table, seat, card):
        view = kind_view(table, table.kinds[card], item[1])
    else:
        view = projection.card(card)
    zone = table.where[card]
    cards = list(table.zones[zone])
    if not table.rules.zones[zone].kind.ordered:
        cards.sort(key=lambda other: not sees(table, seat, other))
    return words, view, zone_name(table, zone), cards.index(card) + 1
