"""Lays out a table from a position: the data that an example or a caller gives."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from tablerules.diagnostics.catalogue import BAD_POSITION
from tablerules.diagnostics.diagnostic import Diagnostic, RulesetError
from tablerules.diagnostics.hints import suggest
from tablerules.engine import chance
from tablerules.engine.card_moves import move_cards
from tablerules.engine.occupancy import cards_on, home_of, lay_in_position, places_of
from tablerules.engine.seen_values import zone_name
from tablerules.engine.table import Table
from tablerules.model.boards import Places
from tablerules.model.faults import Fault
from tablerules.model.literals import Unreadable, read_value, wrong_value
from tablerules.model.rules import NO_FACE, ON_TOP, OUT_OF_PLAY, Landing
from tablerules.model.types import (
    BOOLEAN,
    LABEL,
    PLAYER,
    CardType,
    Type,
    Variable,
    ZoneKind,
    ZoneOf,
)
from tablerules.model.vocabulary import normal
from tablerules.source.tree import Mapping, Node, Scalar, Sequence

_KEYS = ("phase", "turn", "rest", "zones", "variables")


def lay_out(table: Table, position: Node) -> None:
    layout = _PositionReader(table)
    with layout.collecting():
        layout.read(position)
    if layout.diagnostics:
        raise RulesetError(layout.diagnostics)
    table.log.clear()


def _refuse(node: Node, message: str, hint: str | None = None) -> Unreadable:
    return Unreadable(BAD_POSITION.at(node.span, message, hint))


def _pairs(node: Node, what: str, known: Iterable[str]) -> Iterator[tuple[str, Node]]:
    if node and not isinstance(node, Mapping):
        raise _refuse(node, f"expected a mapping with a key for each {what}")
    for key, value in node.pairs():
        if key.text not in known:
            raise _refuse(key, f'there is no {what} called "{key.text}"', suggest(key.text, known))
        yield key.text, value


class _PositionReader:
    def __init__(self, table: Table) -> None:
        self.table = table
        self.rules = table.rules
        self.diagnostics: list[Diagnostic] = []
        self.settings: list[tuple[Variable, int, Node]] = []  # read once all cards lie

    @contextmanager
    def collecting(self) -> Iterator[None]:
        try:
            yield
        except Unreadable as mistake:
            self.diagnostics += mistake.diagnostics

    def read(self, position: Node) -> None:
        rules = self.rules
        for card_type, supply in rules.supplies.items():
            move_cards(self.table, rules.spares_of(card_type), supply.waiting, ON_TOP)
        list(_pairs(position, "part of a position", _KEYS))
        kinds = (kind for kind in rules.zone_kinds.values() if kind.store_of is None)
        zones = {kind.name: kind for kind in kinds if not isinstance(kind.per, CardType)}
        for name, node in _pairs(position["zones"], "zone", zones):
            for owner, content in self._by_owner(node, zones[name].per, zones[name].owners):
                self._fill_all(zones[name], owner, content)
        for node in position["rest"].each():
            self._add_rest(node)
        own = (one for one in rules.variables.values() if not one.is_internal)
        variables = {one.name: one for one in own if not isinstance(one.per, CardType)}
        for name, node in _pairs(position["variables"], "variable", variables):
            variable = variables[name]
            for owner, value in self._by_owner(node, variable.per, variable.owners):
                self.settings.append((variable, owner, value))
        for variable, owner, node in self.settings:
            with self.collecting():
                value = read_value(node, variable.type, rules, self._on_table)
                self.table.values[variable.slot(owner)] = value
        if position["turn"]:
            self.table.first_turn = read_value(position["turn"], PLAYER, rules)

    def _by_owner(self, node: Node, per: Type | None, owners: range) -> list[tuple[int, Node]]:
        """Read a list with an entry for each owner or key in turn, or a mapping for some."""
        if per is None:
            return [(0, node)]
        if isinstance(node, Mapping):
            found = [(read_value(key, per, self.rules), value) for key, value in node.pairs()]
            if all(owner in owners for owner, _ in found):
                return found
        elif isinstance(node, Sequence) and len(node.items) <= len(owners):
            return list(zip(owners, node.items, strict=False))
        raise _refuse(node, f"expected at most {len(owners)} entries, one for each {per}")

    def _fill_all(self, kind: ZoneKind, owner: int, node: Node) -> None:
        for key, content in self._by_owner(node, kind.key, kind.keys):
            zone = kind.zones_of(owner)[key - kind.keys.start]
            for entry in content.each():
                with self.collecting():
                    self._place(entry, zone)

    def _place(self, entry: Node, zone: int) -> None:
        holds = self.rules.zones[zone].kind.holds
        if isinstance(entry, Scalar) and not entry.text:
            return
        naming = entry["card"] if isinstance(entry, Mapping) else entry
        card, face = self._find(naming, holds, lambda card: not self._is_in_play(card))
        face_up = None
        parts: dict[str, ZoneKind | Variable] = {kind.name: kind for kind in holds.zones}
        parts |= {one.name: one for one in holds.variables if not one.is_internal}
        details = entry if isinstance(entry, Mapping) else entry[""]
        known = ["card", "face", "face_up", *["also_on"] * self.rules.zones[zone].kind.is_spanned]
        places = [zone]
        for name, node in _pairs(details, "part of a card", [*known, *parts]):
            if name == "face":
                face = self._face(node, card)
            elif name == "face_up":
                face_up = read_value(node, BOOLEAN, self.rules)
            elif name == "also_on" and name in known:
                for key in node.each():
                    places.append(self._further_place(key, places))
        self._move(entry, (card,), tuple(places), Landing(face_up=face_up, face=face))
        for name, part in parts.items():
            if isinstance(part, ZoneKind) and entry[name]:
                self._fill_all(part, card, entry[name])
            elif isinstance(part, Variable) and entry[name]:
                self.settings.append((part, card, entry[name]))

    def _further_place(self, node: Node, places: list[int]) -> int:
        first = self.rules.zones[places[0]]
        assert first.kind.key is not None
        key = read_value(node, first.kind.key, self.rules)
        place: int = places[0] + key - first.key
        if key not in first.kind.keys or place in places:
            raise _refuse(node, f'expected another place of "{first.kind.name}"')
        return place

    def _is_in_play(self, card: int) -> bool:
        return self.rules.zones[self.table.where[card]].kind.in_play

    def _move(self, node: Node, cards: tuple[int, ...], places: Places, landing: Landing) -> None:
        try:
            move_cards(self.table, cards, home_of(self.rules, places[0]), landing)
            for card in cards:
                lay_in_position(self.table, card, places)
        except Fault as fault:
            raise _refuse(node, str(fault)) from None

    def _face(self, node: Node, card: int) -> int:
        kind = self.rules.kinds[self.table.kinds[card]]
        faces = {kind.type.faces[face]: face for face in kind.faces}
        if node.word() not in faces:
            message = f'{kind.label} has no face called "{node.word()}"'
            raise _refuse(node, message, suggest(node.word(), faces))
        return faces[node.word()]

    def _find(self, node: Node, holds: CardType, free: Callable[[int], bool]) -> tuple[int, int]:
        """Find a card by `id N`, by its label, or by that of a face, which is then in play."""
        wanted = normal(node.word())
        if not wanted:
            raise _refuse(node, "expected a card's label, alone or under the key `card`")
        by_id = self.rules.ids.get((holds, node.word().removeprefix("id ")))
        if by_id is not None and wanted.startswith("id "):
            found = [(by_id, NO_FACE)]
        else:
            found = self.rules.labelled.get((holds, wanted), [])
        if not found:
            kinds = (kind for kind in self.rules.kinds if kind.type is holds)
            labels = [k.looks[face].record[LABEL] for k in kinds for face in (NO_FACE, *k.faces)]
            message = f'there is no {holds} called "{node.word()}"'
            raise _refuse(node, message, suggest(node.word(), labels))
        for card, face in found:
            if free(card):
                return card, face
        raise _refuse(node, f'the game has no further "{node.word()}" for this place')

    def _add_rest(self, node: Node) -> None:
        table = self.table
        zone = self._zone(node)
        kind = self.rules.zones[zone].kind
        rest = [
            card
            for card in table.zones[OUT_OF_PLAY]
            if card in kind.holds.tokens and (kind.only is None or table.kinds[card] in kind.only)
        ]
        keys = dict(zip(rest, chance.random_numbers(table.seed, 0, len(rest)), strict=True))
        self._move(node, tuple(sorted(rest, key=keys.__getitem__)), (zone,), Landing(bottom=True))

    def _zone(self, node: Node) -> int:
        kinds = enumerate(zone.kind for zone in self.rules.zones)
        zones = (index for index, kind in kinds if kind.in_play and not kind.store_of)
        names = {zone_name(self.table, zone): zone for zone in zones}
        for name, zone in names.items():
            if normal(name) == normal(node.word()):
                return zone
        several = {normal(name): kind for name, kind in self.rules.zone_kinds.items()}
        if kind := several.get(normal(node.word())):
            message = f'"{kind.name}" is one zone for each {kind.key or kind.per}'
            raise _refuse(node, message, f'say which, as in "{zone_name(self.table, kind.first)}"')
        message = f'there is no zone called "{node.word()}"'
        raise _refuse(node, message, suggest(node.word(), names))

    def _on_table(self, node: Node, type_: Type) -> Any:
        """Read a variable's zone, or its card: `red`, `red at pile`, `red at pile 2` or `id 7`."""
        table = self.table
        if (
            isinstance(type_, ZoneOf)
            and self.rules.zones[self._zone(node)].kind.holds is type_.card
        ):
            return self._zone(node)
        if not isinstance(type_, CardType):
            raise wrong_value(node, type_)
        name, _, place = node.word().partition(" at ")

        def lies_there(card: int) -> bool:
            zone = places_of(table, card)[0]
            words = normal(zone_name(table, zone))
            numbered = f"{words} {cards_on(table, zone).index(card) + 1}"
            return normal(place) in (words, numbered) if place else self._is_in_play(card)

        return self._find(Scalar(node.span, name), type_, lies_there)[0]
