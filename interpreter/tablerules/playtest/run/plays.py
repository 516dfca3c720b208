"""Reads from a game's log which actions were taken, and which cards and table rows were played.

No ruleset says what it means to play a card, so each play is noted with its `Way`, and a report
counts only the best way that its games have.
"""

from collections.abc import Iterable, Iterator
from enum import IntEnum
from typing import Any

from tablerules.compiler.loader import Compiled
from tablerules.engine import log
from tablerules.engine.program import Action, Bound
from tablerules.engine.table import Table
from tablerules.model.rules import NO_FACE, OUT_OF_PLAY, CardKind, Landing, SeenBy, Zone
from tablerules.model.types import PLAYER, CardType, Enum, FaceOf, Type, certain
from tablerules.playtest.stats.measures import ACTION, CARD, PLAYED_WITH, ROW, Key


class Way(IntEnum):
    MOVED = 0  # from a zone of the player's own, as the first thing that an action does
    CHOSEN = 1  # as an action's first choice
    FROM_HAND = 2  # the same, from a hand


class PlayReader:
    def __init__(self, compiled: Compiled) -> None:
        rules = compiled.rules
        self._tree = compiled.source.tree
        self._row_fields = {one: self._fields_with_rows(one) for one in rules.card_types.values()}

    def is_table(self, type_: Type) -> bool:
        return isinstance(type_, Enum) and type_.name in self._tree["tables"]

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
        """Each action and each play, with the seat that made it."""
        plays = _Plays(table, self)
        plays.read(table.log)
        return plays.found


class _Plays(log.Reader):
    """Those of one game."""

    def __init__(self, table: Table, reader: PlayReader) -> None:
        self._table, self._rules, self._reader = table, table.rules, reader
        self.found: list[tuple[int, Key]] = []
        self._where: dict[int, Zone] = {}
        # Cards that are chosen several at once may be passed or discarded. They count as played
        # if they go on to lie face up before their player acts again.
        self._several: dict[int, dict[int, list[Key]]] = {}  # by seat and card
        self._just_acted: dict[int, Action] = {}  # without choosing a card

    def _note(self, seat: int, keys: Iterable[Key]) -> None:
        self.found += [(seat, key) for key in keys]

    def move(self, cards: log.Cards, target: int, landing: Landing) -> None:
        zone, where, just_acted = self._rules.zones[target], self._where, self._just_acted
        for card in cards:
            origin, where[card] = where.get(card), zone
            for seat, chosen in self._several.items():
                keys = chosen.pop(card, ())
                if keys and _lies_open(zone, target):
                    self._note(seat, keys)
            if origin and origin.owner in just_acted and origin.kind.per is PLAYER:
                self._note(origin.owner, self._keys(Way.MOVED, just_acted[origin.owner], card, {}))
        just_acted.clear()

    def swap(self, one: int, other: int) -> None:
        where, nowhere = self._where, self._rules.zones[OUT_OF_PLAY]
        where[one], where[other] = where.get(other, nowhere), where.get(one, nowhere)

    def act(self, seat: int, action: Action, bound: Bound, after_ms: int | None) -> None:
        self._several.pop(seat, None)
        self._just_acted.clear()
        if action.refusal:
            return
        self.found.append((seat, (ACTION, action.name)))
        picks = bound[1 + action.arguments :]
        plays = dict(self._chosen_cards(action, picks))
        if not plays:
            # Cards that move after a race are its prize, not a reaction's own doing.
            if after_ms is None and action.entry is not None:
                self._just_acted[seat] = action
            self._note(seat, self._chosen_rows(action, picks))
        elif action.stages[0].size:
            self._several[seat] = plays
        else:
            self._note(seat, (key for keys in plays.values() for key in keys))

    def _chosen_rows(self, action: Action, picks: tuple[Any, ...]) -> Iterator[Key]:
        """A row that is chosen by itself counts however the game's cards are played."""
        first = certain(action.stages[0].type) if action.stages else None
        if isinstance(first, Enum) and self._reader.is_table(first):
            for row in _stage(action, picks, 0):
                yield from ((ROW, way, first.name, first.values[row]) for way in Way)

    def _chosen_cards(
        self, action: Action, picks: tuple[Any, ...]
    ) -> Iterator[tuple[int, list[Key]]]:
        first = certain(action.stages[0].type) if action.stages else None
        if not isinstance(first, CardType | FaceOf):
            return
        faces = dict(
            face
            for place, stage in enumerate(action.stages)
            if isinstance(certain(stage.type), FaceOf)
            for face in _stage(action, picks, place)
        )
        for pick in _stage(action, picks, 0):
            card = pick[0] if isinstance(first, FaceOf) else pick
            zone = self._where.get(card)
            in_hand = zone and zone.kind.seen_by in (SeenBy.OWNER, SeenBy.OTHERS)
            way = Way.FROM_HAND if in_hand else Way.CHOSEN
            yield card, self._keys(way, action, card, faces)

    def _keys(self, way: Way, action: Action, card: int, faces: dict[int, int]) -> list[Key]:
        kind = self._rules.kinds[self._table.kinds[card]]
        rows = [(ROW, way, *row) for row in self._reader.rows_of(kind, faces.get(card, NO_FACE))]
        return [(PLAYED_WITH, way, action.name), (CARD, way, kind.type.name, kind.label), *rows]


def _lies_open(zone: Zone, index: int) -> bool:
    return index != OUT_OF_PLAY and zone.kind.seen_by in (SeenBy.EVERYONE, SeenBy.TOP_ONLY)


def _stage(action: Action, picks: tuple[Any, ...], stage: int) -> list[Any]:
    picked = picks[stage] if action.stages[stage].size else (picks[stage],)
    return [pick for pick in picked if pick is not None]
