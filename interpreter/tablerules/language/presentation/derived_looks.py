"""Derives the parts of a card's look that its ruleset does not declare."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any, NamedTuple

from tablerules.diagnostics.wording import spoken
from tablerules.language.context import Context
from tablerules.language.presentation.art import Art
from tablerules.model.looks import SIDES, Corner, Icon, Shape, Side
from tablerules.model.rules import BACK, NO_FACE, Appearance, CardKind
from tablerules.model.types import (
    BOOLEAN,
    FIRST_FIELD,
    LABEL,
    NUMBER,
    TEXT,
    CardType,
    Enum,
    MapOf,
    Record,
    ScriptType,
    SeenBy,
    Type,
    certain,
)
from tablerules.model.vocabulary import fixed_word
from tablerules.source.tree import Node

_NAMING = ("name", "title")
_DECLARED = ("title", "corners", "type", "text")
_REMARK = re.compile(r" \(([^()]{5,})\)$")
_NAME = re.compile(r"\w+")
_CORNERS, _MOST_PIPS = 2, 6
_WHEEL = ("blue", "red", "green", "yellow", "purple", "orange", "cyan", "pink")
_HALVES: dict[str, Side] = {"upper": "top", "lower": "bottom"}


def fronts(kind: CardKind) -> list[int]:
    if kind.type.edges:  # A tile has one, however it is turned.
        return [NO_FACE]
    return [face for face in kind.faces if kind.type.faces[face] != BACK] or [NO_FACE]


def usual_side(name: str) -> Side | None:
    return next((side for side in SIDES if side == name), _HALVES.get(name))


def short_labels(labels: Iterable[str]) -> dict[str, str]:
    """`baker (old town)` becomes `baker·ot`, unless another remark would read the same."""

    def abbreviation(remark: str) -> str:
        words = remark.split()
        return "".join(word[0] for word in words) if len(words) > 1 else remark[:3]

    found = {label: remark for label in labels if (remark := _REMARK.search(label))}
    uses = Counter(map(abbreviation, {remark[1] for remark in found.values()}))
    return {
        label: f"{label[: remark.start()]}·{abbreviation(remark[1])}"
        for label, remark in found.items()
        if uses[abbreviation(remark[1])] == 1
    }


class _ColourField(NamedTuple):
    """This field sorts the cards into a few colours."""

    slot: int
    name: str
    type: Type
    values: list[int]


_Number = tuple[str, int, Sequence[Any] | None]  # its name, its field, and its table's column


class DerivedLook:
    """Derives the look of one type of card from its fields, and from the zones that hold it."""

    def __init__(self, context: Context, card_type: CardType, node: Node, art: Art) -> None:
        self._context, self._type, self._node, self._art = context, card_type, node, art
        self._looks = [
            kind.looks[face]
            for kind in context.rules.kinds
            if kind.type is card_type
            for face in fronts(kind)
        ]
        self.records = [look.record for look in self._looks]

    @cached_property
    def shape(self) -> Shape:
        """What is never hidden and has nothing to read is a token."""
        if self._type.is_die:
            return "die"
        if self._type.edges:
            return "tile" if self._type.edges.fields else "card"
        zones = [one for one in self._context.rules.zone_kinds.values() if one.holds is self._type]
        is_open = all(zone.seen_by is SeenBy.EVERYONE or zone.quiet for zone in zones)
        bare = not self._type.faces and not any(look.rule or look.keywords for look in self._looks)
        alike = len(self._type.tokens) > len(self._looks)
        return "token" if is_open and bare and alike and not self._numbers else "card"

    def pips(self, record: Record) -> int | None:
        """A die with larger numbers, or with other things on its sides, shows its label."""
        if not self._type.is_die or [*self._type.fields.values()][-1] is not NUMBER:
            return None
        return record[-1] if all(1 <= one[-1] <= _MOST_PIPS for one in self.records) else None

    def corners(self, record: Record) -> tuple[Corner, ...]:
        for slot, _, type_ in self._fields():
            if isinstance(type_, MapOf) and certain(type_.value) is NUMBER and record[slot]:
                pairs = ((fixed_word(type_.key, k), n) for k, n in record[slot].items())
                return tuple(Corner(k, fixed_word(NUMBER, n), self._art.icon(k)) for k, n in pairs)
        return self._as_corners(self._numbers[:_CORNERS], record)

    def listed(self, record: Record) -> tuple[Corner, ...]:
        """List the numbers that get no corner, and go into the type line."""
        is_declared = any(
            (self._node["look"]["corners"], self._node["look"]["type"], self._node["rule"])
        )
        return () if is_declared else self._as_corners(self._numbers[_CORNERS:], record)

    def _as_corners(self, numbers: list[_Number], record: Record) -> tuple[Corner, ...]:
        return tuple(
            Corner(spoken(name), str(number), self._art.icon(name))
            for name, slot, cells in numbers
            if (number := _number(record, slot, cells)) is not None
        )

    def type_line(self, look: Appearance) -> str:
        """Name the value that gives the card its colour, and the numbers that get no corner.

        A colour must not be the only sign of a value.
        """
        words = (
            [self._colour_value(look)]
            if self._colour_field and not self._names_colour_value
            else []
        )
        words += (f"{one.name} {one.text}" for one in self.listed(look.record))
        return ", ".join(filter(None, words))

    def _colour_value(self, look: Appearance) -> str:
        assert self._colour_field
        value = look.record[self._colour_field.slot]
        return "" if value is None else fixed_word(self._colour_field.type, value)

    @cached_property
    def _names_colour_value(self) -> bool:
        """Say whether a template names that field, or every card's label has its value."""
        assert self._colour_field
        name, look = self._colour_field.name, self._node["look"]
        templates = self._node["label"], self._node["rule"], *(part for _, part in look.pairs())
        return any(name in _NAME.findall(one.word()) for one in templates) or all(
            self._colour_value(one).casefold() in str(one.record[LABEL]).casefold()
            for one in self._looks
        )

    def icon(self, record: Record) -> Icon | None:
        return next(filter(None, (self._art.icon(word) for word in self._words(record))), None)

    def colour(self, record: Record) -> str | None:
        """Take a value that names a colour, or else give each value of a short enum its own."""
        if self._node["colour"]:
            return None
        named = next(filter(None, map(self._art.colour, self._words(record))), None)
        if named or (field := self._colour_field) is None or record[field.slot] is None:
            return named
        return self._art.colour(_WHEEL[field.values.index(record[field.slot])])

    def edges(self, record: Record) -> tuple[Icon, ...]:
        """Where equal edges of a tile are not all joined, each has its path's number."""
        edges = self._type.edges
        if not edges:
            return ()
        icons = [self._edge_icons[record[self._type.slot(name)]] for name in edges.fields]
        paths = (edges.paths and record[self._type.slot(edges.paths)]) or [0] * len(icons)
        pairs = [*zip(icons, paths, strict=True)]
        parted = Counter(icon for icon, _ in set(pairs))
        return tuple(
            replace(icon, name=f"{icon.name} {path}", sign=f"{icon.sign}{path}", picture=None)
            if parted[icon] > 1
            else icon
            for icon, path in pairs
        )

    @cached_property
    def _edge_icons(self) -> dict[Any, Icon]:
        """An edge without an icon has for a sign as few letters as tell it from the others."""
        assert self._type.edges
        names, art = self._type.edges.fields, self._art
        type_, slots = self._type.fields[names[0]], [*map(self._type.slot, names)]
        values = dict.fromkeys(record[slot] for record in self.records for slot in slots)
        words = {value: fixed_word(type_, value) for value in values}
        found = {}
        for number, (value, word) in enumerate(words.items()):
            starts = (word[:size] for size in range(1, len(word)) if type_ is not NUMBER)
            others = [other for other in words.values() if other != word]
            own = (one for one in starts if not any(other.startswith(one) for other in others))
            icon = art.icon(word) or Icon(word)
            colour = art.colour(word) or art.colour(_WHEEL[number % len(_WHEEL)])
            found[value] = replace(icon, sign=icon.sign or next(own, word), colour=colour)
        return found | {None: Icon("none", "-")}

    def _fields(self) -> Iterator[tuple[int, str, Type]]:
        edges = self._type.edges.fields if self._type.edges else ()
        for slot, (name, type_) in enumerate(self._type.fields.items(), FIRST_FIELD):
            if not isinstance(type_, ScriptType) and name not in edges:
                yield slot, name, certain(type_)

    def _words(self, record: Record) -> Iterator[str]:
        for slot, _, type_ in self._fields():
            if isinstance(type_, Enum) and record[slot] is not None:
                yield fixed_word(type_, record[slot])

    @cached_property
    def _colour_field(self) -> _ColourField | None:
        for slot, name, type_ in self._fields():
            values = {record[slot] for record in self.records} if isinstance(type_, Enum) else ()
            if 1 < len(values) <= len(_WHEEL):
                return _ColourField(
                    slot, name, type_, sorted(one for one in values if one is not None)
                )
        return None

    @cached_property
    def _numbers(self) -> list[_Number]:
        """Find numbers that tell cards apart and that the label leaves out, the rule's first."""
        found: dict[str, _Number] = {}
        in_rule = _NAME.findall(self._node["rule"].word())
        named = in_rule + _NAME.findall(self._node["label"].word())
        unprinted = {key.text for key, _ in self._node["computed"].pairs()} - set(in_rule)
        unprinted.update(_NAME.findall(self._node["copies"].word()))
        for slot, name, type_ in sorted(
            self._fields(), key=lambda one: [*named, one[1]].index(one[1])
        ):
            if type_ is NUMBER and name not in unprinted:
                found[name] = name, slot, None
            columns = self._context.columns.get(type_, {}) if isinstance(type_, Enum) else {}
            for column in columns.values():
                if column.kind == "data" and certain(column.type) is NUMBER:
                    found.setdefault(column.name, (column.name, slot, column.cells))
        mentioned = [found[name] for name in dict.fromkeys(in_rule) if name in found]
        return [one for one in mentioned or found.values() if self._tells_apart(*one[1:])]

    def _tells_apart(self, slot: int, cells: Sequence[Any] | None) -> bool:
        numbers = [(_number(record, slot, cells), record[LABEL]) for record in self.records]
        in_label = all(n is None or str(abs(n)) in _NAME.findall(label) for n, label in numbers)
        return len({number for number, _ in numbers}) > 1 and not in_label


def _number(record: Record, slot: int, cells: Sequence[Any] | None) -> Any:
    value = record[slot]
    return value if cells is None or value is None else cells[value]


class FieldLook(NamedTuple):
    title: str
    numbers: tuple[tuple[str, str], ...]
    type_line: str
    text: str


def field_looks(card_type: CardType, node: Node, records: list[Record]) -> dict[str, FieldLook]:
    """Sort fields into a look for each label, where a label is only all values in a row.

    `Bell 3 1` becomes a Bell of worth 3 and weight 1. The result is empty if the labels will do.
    """
    declared = node["label"] or any(node["look"][key] for key in _DECLARED)
    computed = {key.text for key, _ in node["computed"].pairs()}
    fields = {
        name: certain(type_)
        for name, type_ in card_type.fields.items()
        if name not in computed and not isinstance(type_, ScriptType)
    }
    numbers, flags, texts = (
        [name for name, type_ in fields.items() if type_ is wanted]
        for wanted in (NUMBER, BOOLEAN, TEXT)
    )
    sorts = [name for name, type_ in fields.items() if isinstance(type_, Enum)]
    texts.sort(key=lambda name: name not in _NAMING)
    is_plain = len(numbers + flags + texts + sorts) == len(fields) and not card_type.faces
    if declared or not is_plain or not (texts or (sorts and len(numbers + flags) > 1)):
        return {}

    def look_with(titled: list[str], record: Record) -> FieldLook:
        values = {name: record[card_type.slot(name)] for name in fields}
        words = {n: fixed_word(fields[n], one) for n, one in values.items() if one is not None}
        kinds = [words.get(name) for name in sorts if name not in titled]
        kinds += (spoken(name) for name in flags if values[name])
        return FieldLook(
            " ".join(filter(None, map(words.get, titled))),
            tuple((name, words[name]) for name in numbers if name in words),
            ", ".join(filter(None, kinds)),
            " ".join(filter(None, map(words.get, texts[1:]))),
        )

    # A small card on a screen has only its title and its numbers, which must tell it from others.
    for titled in (texts[:1] or sorts, texts[:1] + sorts):
        found = {str(record[LABEL]): look_with(titled, record) for record in records}
        if len({one[:2] for one in found.values() if one.title}) == len(records):
            return found
    return {}
