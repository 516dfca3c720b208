"""What one seat sees of the table. Screens and bots are fed from here."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from tablerules.engine.memo import Memo
from tablerules.engine.seen_values import HIDDEN, card_place, describe, seen_value, zone_name
from tablerules.engine.sight import (
    cards_in_view,
    holder,
    places_in_view,
    sees,
    sees_variable,
    shows_back,
    unseen_cards,
)
from tablerules.engine.table import Table
from tablerules.model.growing_grids import zones_in_use
from tablerules.model.ir.secrecy import holds_cards
from tablerules.model.rules import BACK, NO_FACE, Zone
from tablerules.model.types import (
    FACE,
    FIRST_FIELD,
    LABEL,
    PLAYER,
    TEAM,
    CardType,
    ScriptType,
    Type,
    Variable,
)
from tablerules.model.value_words import Phrase, ZoneName, json_data


@dataclass(frozen=True, slots=True)
class CardView:
    label: str
    hidden: bool = False  # then only a back, if one shows, is described
    remembered: bool = False  # out of sight, but a perfect memory knows it
    colour: str | None = None  # a colour's name or a hex code
    rule: str = ""
    face: str | None = None  # the one in play
    fields: dict[str, Any] = field(default_factory=dict)
    turned: int = 0  # degrees clockwise
    edges: list[Any] = field(default_factory=list)  # as it lies, clockwise from the top
    faces: list["CardView"] = field(default_factory=list)  # while none is in play; not the back
    variables: list["VariableView"] = field(default_factory=list)  # if hidden: what was told of it
    zones: list["ZoneView"] = field(default_factory=list)
    live: dict[str, Any] = field(default_factory=dict)  # the live fields as they are now
    keywords: dict[str, str] = field(default_factory=dict)  # the text of each, by its name
    places: list[ZoneName] = field(default_factory=list)  # if it lies on several


HIDDEN_CARD = CardView(HIDDEN, hidden=True)


@dataclass(frozen=True, slots=True)
class ZoneView:
    name: str
    place: ZoneName
    seat: int | None
    team: int | None
    key: str | None
    cards: list[CardView]  # bottom first, hidden ones included
    ordered: bool
    seen_by: str
    capacity: int | None
    columns: int | None
    quiet: bool


@dataclass(frozen=True, slots=True)
class VariableView:
    name: str
    seat: int | None
    team: int | None
    value: Any
    text: str  # the value in words
    quiet: bool
    until: tuple[str, ...] = ()  # It goes back to its start at these events.


@dataclass(frozen=True, slots=True)
class ScoreLine:
    name: str
    item: str | None  # for a line with `for`
    points: int


@dataclass(frozen=True, slots=True)
class View:
    seat: int | None
    players: int
    teams: list[int] | None  # each seat's team
    over: bool
    turn: int | None
    decision: str | None  # choose, may, may_repeat, sealed or race
    asked: list[int]  # all whom the decision is for, whether or not they have answered
    begun: list[str]  # the stages of this seat's unfinished move
    zones: list[ZoneView]
    variables: list[VariableView]
    score_lines: list[list[ScoreLine]] | None  # None while they are secret
    winners: list[int]
    results: list[str] = field(default_factory=list)  # for each seat, once the game is over
    ending: str | None = None

    def to_dict(self) -> dict[str, Any]:
        data: dict[str, Any] = json_data(self)
        return data


def kind_view(table: Table, kind_index: int, face: int, **more: Any) -> CardView:
    kind = table.rules.kinds[kind_index]
    look, card_type = kind.looks[face], kind.type
    name = None if face == NO_FACE else card_type.faces[face]
    values = zip(card_type.fields.items(), look.record[FIRST_FIELD:], strict=True)
    fields = {
        field_name: seen_value(table, 0, type_, value)
        for (field_name, type_), value in values
        if (name != BACK or field_name in card_type.back_fields)
        and not isinstance(type_, ScriptType)
    }
    faces = [
        kind_view(table, kind_index, index)
        for index in (kind.faces if face == NO_FACE and not card_type.edges else ())
        if card_type.faces[index] != BACK
    ]
    return CardView(
        look.record[LABEL],
        colour=look.colour,
        rule=look.rule,
        face=name,
        fields=fields,
        turned=card_type.edges.degrees(face) if card_type.edges else 0,
        edges=[fields[one] for one in card_type.edges.fields] if card_type.edges else [],
        faces=faces,
        keywords=dict(look.keywords),
        **more,
    )


def _seat_and_team(table: Table, per: Type | None, owner: int) -> tuple[int | None, int | None]:
    per, owner = holder(table, per, owner)
    return owner if per is PLAYER else None, owner if per is TEAM else None


class ViewBuilder:
    """Builds the parts of a view for one viewer, who may have a perfect memory."""

    def __init__(
        self,
        table: Table,
        viewer: int,
        remembered: Mapping[int, int] = {},
        told: Mapping[int, list[VariableView]] = {},
        memo: Memo | None = None,  # from this viewer's earlier views
        live: Callable[[int], dict[str, Any]] | None = None,  # of a card in sight
    ) -> None:
        self.table = table
        self.viewer = viewer
        self.remembered = remembered  # the kinds of hidden tokens
        self.told = told  # of hidden tokens
        self._hosts = {table.rules.zones[index].host for index in set(table.where)}
        self._memo, self._live = memo or Memo(), live
        # Then a card's view follows from its place, and from the raw state of it and its load.
        self._goes_by_state = not (memo is None or remembered or told or live) and not any(
            kind.occupancy or any(holds_cards(one.type) for one in kind.variables)
            for kind in table.rules.card_types.values()
        )
        # Most of a table's cards.
        self._plain = unseen_cards(table, viewer).difference(
            self._hosts, table.turned, remembered, told
        )

    def zones(self) -> list[ZoneView]:
        table = self.table
        return [
            self.zone(index)
            for kind in self.table.rules.zone_kinds.values()
            if not isinstance(kind.per, CardType)
            for owner in kind.owners
            for index in (zones_in_use(table, kind, owner) if kind.grows else kind.zones_of(owner))
            if kind.store_of is None or cards_in_view(self.table, self.viewer, index)
        ]

    def zone(self, index: int) -> ZoneView:
        table = self.table
        zone = table.rules.zones[index]
        plain = self._plain
        lying = cards_in_view(table, self.viewer, index)
        cards = [HIDDEN_CARD if card in plain else self.card(card) for card in lying]
        if zone.kind.is_spanned:
            cards = [*map(self._with_places, lying, cards)]
        place = zone_name(table, index), *_seat_and_team(table, zone.kind.per, zone.owner)
        return self._memo.part(index, (cards, place), lambda: self._zone(zone, place, cards))

    def _with_places(self, card: int, view: CardView) -> CardView:
        places = places_in_view(self.table, self.viewer, card)
        names = [zone_name(self.table, place) for place in places]
        return replace(view, places=names) if len(places) > 1 else view

    def _zone(
        self, zone: Zone, place: tuple[ZoneName, int | None, int | None], cards: list[CardView]
    ) -> ZoneView:
        kind = zone.kind
        if not kind.ordered:  # they are stored sorted, which must not show through hidden ones
            seen = [card for card in cards if not card.hidden and not card.remembered]
            unseen = [card for card in cards if card.hidden or card.remembered]
            cards = seen + sorted(
                unseen,
                key=lambda card: (card.hidden, card.label, str(card.zones), str(card.variables)),
            )
        return ZoneView(
            kind.name,
            *place,
            describe(self.table, self.viewer, kind.key, zone.key) if kind.key else None,
            cards,
            kind.ordered,
            kind.seen_by.value,
            kind.capacity,
            kind.columns,
            kind.quiet,
        )

    def card(self, card: int) -> CardView:
        table = self.table
        if not self._goes_by_state:
            return self._card(card)
        card_type = table.rules.kinds[table.kinds[card]].type
        place = card_type.zones and card_place(table, card), holder(table, card_type, card)
        inputs = sees(table, self.viewer, card), place, self._state(card)
        return self._memo.part(("state", card), inputs, lambda: self._card(card))

    def _state(self, card: int) -> list[object]:
        table = self.table
        state: list[object] = [card, table.cards[card], table.turned.get(card)]
        for variable in table.rules.kinds[table.kinds[card]].type.variables:
            state.append(table.values[variable.slot(card)])
        if card in self._hosts:
            state += [[*map(self._state, table.zones[index])] for index in self._slots(card)]
        return state

    def _card(self, card: int) -> CardView:
        table = self.table
        is_seen = sees(table, self.viewer, card)
        if is_seen or shows_back(table, card):
            return self._showing(card, is_seen)
        zones, known = self._filled_zones(card), self.remembered.get(card)
        if known is not None:
            return kind_view(table, known, NO_FACE, remembered=True, zones=zones)
        return CardView(HIDDEN, hidden=True, variables=self.told.get(card, []), zones=zones)

    def _showing(self, card: int, is_seen: bool) -> CardView:
        table = self.table
        kind, face = table.kinds[card], table.cards[card][FACE]
        card_type, variables = table.rules.kinds[kind].type, self.told.get(card, [])
        if is_seen:
            variables = self._variables([(variable, card) for variable in card_type.variables])
        live = self._live(card) if self._live and is_seen else {}
        place = card_type.zones and (card_place(table, card), holder(table, card_type, card))

        def make() -> CardView:
            zones = [*map(self.zone, self._slots(card))]
            return kind_view(
                table, kind, face, hidden=not is_seen, variables=variables, zones=zones, live=live
            )

        inputs = kind, face, is_seen, variables, live, place, self._filled_zones(card)
        return self._memo.part(("card", card), inputs, make)

    def _slots(self, card: int) -> list[int]:
        card_type = self.table.rules.kinds[self.table.kinds[card]].type
        return [index for zone_kind in card_type.zones for index in zone_kind.zones_of(card)]

    def _filled_zones(self, card: int) -> list[ZoneView]:
        if card not in self._hosts:
            return []
        return [self.zone(index) for index in self._slots(card) if self.table.zones[index]]

    def variables(self) -> list[VariableView]:
        return self._variables(
            (variable, owner)
            for variable in self.table.rules.variables.values()
            if not isinstance(variable.per, CardType)
            for owner in variable.owners
        )

    def _variables(self, wanted: Iterable[tuple[Variable, int]]) -> list[VariableView]:
        table, viewer, found = self.table, self.viewer, []
        for variable, owner in wanted:
            if not variable.is_internal and sees_variable(table, viewer, variable, owner):
                value = seen_value(table, viewer, variable.type, table.values[variable.slot(owner)])
                whose = _seat_and_team(table, variable.per, owner)
                text = Phrase.saying(value)
                until = tuple(map(str, variable.until))
                found.append(
                    VariableView(variable.name, *whose, value, text, variable.quiet, until)
                )
        return found
