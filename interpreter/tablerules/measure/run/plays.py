"""Reads from a game's log which actions were taken, and how cards and table rows were used."""

from collections.abc import Iterator
from typing import Any

from tablerules.compiler.loader import Compiled
from tablerules.engine import log
from tablerules.engine.table import Action, Bound, Table
from tablerules.measure.run import card_uses as uses
from tablerules.measure.run.card_uses import CardUses, Handling, Way
from tablerules.measure.stats.measures import ACTION, CARD, PLAYED_WITH, ROW, Key
from tablerules.model.rules import NO_FACE, OUT_OF_PLAY, CardKind, Landing
from tablerules.model.types import (
    PLAYER,
    TEAM,
    CardType,
    Enum,
    FaceOf,
    ListOf,
    SeenBy,
    Type,
    certain,
)


class PlayReader:
    def __init__(self, compiled: Compiled) -> None:
        rules = compiled.rules
        self._tree = compiled.source.tree
        self.uses = CardUses(compiled.checked)
        self._row_fields = {one: self._fields_with_rows(one) for one in rules.card_types.values()}

    def is_table(self, type_: Type) -> bool:
        return isinstance(type_, Enum) and type_.name in self._tree["tables"]

    def names_row(self, type_: Type, handling: Handling) -> bool:
        """Whether a first choice of this type stands for itself, and not for a card to be had."""
        return self.is_table(type_) and not (handling.supplies and self.is_on_cards(type_))

    def is_on_cards(self, type_: Type) -> bool:
        return any(rows is type_ for fields in self._row_fields.values() for _, rows, _ in fields)

    def _fields_with_rows(self, card_type: CardType) -> list[tuple[int, Enum, bool]]:
        """Each field's slot, its table, and whether it belongs to a face."""
        faces = [face for _, face in self._tree["cards"][card_type.name]["faces"].pairs()]
        types = {name: certain(type_) for name, type_ in card_type.fields.items()}
        return [
            (card_type.slot(name), type_, any(name in face for face in faces))
            for name, type_ in types.items()
            if isinstance(type_, Enum) and self.is_table(type_)
            # A field named after the table says what the card is. Others then only refer to rows.
            if name == type_.name or types.get(type_.name) is not type_
        ]

    def rows_of(self, kind: CardKind, face: int) -> list[tuple[str, str]]:
        """The tables and rows that are played with such a card, with this face or none."""
        record = kind.looks[face].record
        found = (
            (rows.name, rows.values[record[slot]])
            for slot, rows, of_face in self._row_fields[kind.type]
            if record[slot] is not None and (face != NO_FACE or not of_face)
        )
        return [*dict.fromkeys(found)]

    def read(self, table: Table) -> list[tuple[int, Key]]:
        """Each action and each use, with the seat that made it."""
        plays = _Plays(table, self)
        plays.read(table.log)
        return plays.found


class _Plays(log.Reader):
    """Those of one game."""

    def __init__(self, table: Table, reader: PlayReader) -> None:
        self._table, self._rules, self._reader = table, table.rules, reader
        self.found: list[tuple[int, Key]] = []
        self._where = [OUT_OF_PLAY] * len(table.kinds)
        self._latest: dict[int, Action] = {}
        # By seat and card: the role and the face of each pick that has yet to move.
        self._pending: dict[int, dict[int, tuple[int, int]]] = {}
        self._actor: int | None = None  # of the latest action, unless it was in a race

    def move(self, cards: log.Cards, target: int, landing: Landing) -> None:
        origins = [self._where[card] for card in cards]
        for card in cards:
            self._where[card] = target
        for card, origin in zip(cards, origins, strict=True):
            self._moved(card, origin)

    def swap(self, one: int, other: int) -> None:
        where = self._where
        where[one], where[other] = where[other], where[one]
        self._moved(one, where[other])
        self._moved(other, where[one])

    def _moved(self, card: int, origin: int) -> None:
        zones, target, actor = self._rules.zones, self._where[card], self._actor
        is_picked = False
        for seat, pending in self._pending.items():
            if card in pending:
                is_picked, (role, face) = True, pending.pop(card)
                sides = self._whose(seat, origin), self._whose(seat, target)
                landing = self._reader.uses.landing(zones[target].kind)
                self._note(seat, uses.way_of_move(role, *sides, landing), card, face)
        if actor is None or is_picked:
            return
        left, action = zones[origin], self._latest[actor]
        supplies = self._reader.uses.of(action.name, action.span).supplies
        if left.kind in supplies and self._whose(actor, target) == uses.MINE:
            self._note(actor, Way.GAINED, card, NO_FACE)

    def _whose(self, seat: int, place: int) -> int:
        zone = self._rules.zones[place]
        while zone.host is not None:
            zone = self._rules.zones[self._where[zone.host]]
        if zone.kind.per not in (PLAYER, TEAM):
            return uses.SHARED
        own = seat if zone.kind.per is PLAYER else self._rules.team_of(seat)
        return uses.MINE if zone.owner == own else uses.THEIRS

    def act(self, seat: int, action: Action, bound: Bound, after_ms: int | None) -> None:
        self._pending[seat] = {}
        self._actor = None
        if action.refusal:
            return
        self.found.append((seat, (ACTION, action.name)))
        self._latest[seat] = action
        picks = bound[1 + action.arguments :]
        handling = self._reader.uses.of(action.name, action.span)
        for card, role, face in _picked_cards(action, picks, handling):
            self._picked(seat, card, role, face)
        # Cards that move after a race are its prize, not a reaction's own doing.
        if after_ms is None:
            self._actor = seat
        first = _member(action, 0) if action.stages else None
        if isinstance(first, Enum) and self._reader.names_row(first, handling):
            rows = _stage(action, picks, 0)
            self.found += [(seat, (ROW, Way.NAMED, first.name, first.values[n])) for n in rows]

    def _picked(self, seat: int, card: int, role: int, face: int) -> None:
        place = self._where[card]
        is_held = self._rules.zones[place].kind.seen_by in (SeenBy.OWNER, SeenBy.OTHERS)
        is_held &= self._whose(seat, place) == uses.MINE
        if is_held and role & (uses.LOOKED_AT | uses.SEVERAL) == uses.LOOKED_AT:
            self._note(seat, Way.PLAYED, card, face)  # it may move only after further choices
        elif not role & uses.STAYS:
            self._pending[seat][card] = role, face
        elif uses.is_played_in_place(role, self._whose(seat, place)):
            self._note(seat, Way.PLAYED, card, face)

    def _note(self, seat: int, way: int, card: int, face: int) -> None:
        if way == uses.UNCOUNTED:
            return
        kind, way = self._rules.kinds[self._table.kinds[card]], Way(way)
        keys: list[Key] = [
            (CARD, way, kind.type.name, kind.label),
            *((ROW, way, *row) for row in self._reader.rows_of(kind, face)),
        ]
        if way is Way.PLAYED:
            keys.append((PLAYED_WITH, self._latest[seat].name))
        self.found += [(seat, key) for key in keys]


def _picked_cards(
    action: Action, picks: tuple[Any, ...], handling: Handling
) -> Iterator[tuple[int, int, int]]:
    """Each with its role, and the face that is chosen for it."""
    places = range(len(action.stages))
    are_faces = [isinstance(_member(action, place), FaceOf) for place in places]
    faces = dict(face for n in places if are_faces[n] for face in _stage(action, picks, n))
    for place, role in enumerate(handling.roles):
        for pick in _stage(action, picks, place) if role else ():
            card = pick[0] if are_faces[place] else pick
            yield card, role, faces.get(card, NO_FACE)


def _member(action: Action, place: int) -> Type:
    stage = action.stages[place]
    item = certain(stage.type)
    return certain(item.item) if isinstance(item, ListOf) and not stage.size else item


def _stage(action: Action, picks: tuple[Any, ...], place: int) -> list[Any]:
    stage = action.stages[place]
    is_list = stage.size or isinstance(certain(stage.type), ListOf)
    picked = picks[place] or () if is_list else (picks[place],)
    return [pick for pick in picked if pick is not None]
