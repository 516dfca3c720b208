"""Derives the fixed features of each card and each table's row from its name, fields and cells."""

from collections.abc import Iterator
from itertools import islice
from typing import Any, NamedTuple

from tablerules.bots.compiled.feature_schema import NO_GROUP, NO_RANK, RANKS, key_of
from tablerules.model.ir.flow import Flow
from tablerules.model.ir.parts import Parts
from tablerules.model.ir.terms import Column
from tablerules.model.rules import BACK, NO_FACE, CardKind, Rules
from tablerules.model.types import (
    BOOLEAN,
    LABEL,
    NUMBER,
    CardType,
    Enum,
    ListOf,
    MapOf,
    Record,
    ScriptType,
    Type,
    certain,
)

Attributes = dict[int, float]
_MOST_ATTRIBUTES, _MOST_SORTS, _MOST_SIZES = 16, 3, 4
_MANY_KINDS = 64  # beyond so many, a card goes by its most telling field and not by its label
_FEW_VALUES = 16


class EncodedLook(NamedTuple):
    """The parts of a `LookSchema` that differ from card to card."""

    label: int
    names: list[int]
    sorts: list[int]
    attributes: Attributes
    sizes: Attributes
    is_back: bool
    group: int
    rank: int
    rank_bit: int


class _Field(NamedTuple):
    name: str
    type: Type
    slot: int
    values: list[Any]  # that it has on any card, in order


class CardEncoder:
    def __init__(self, rules: Rules, flow: Flow) -> None:
        self._columns: dict[Type, dict[int, Column]] = {}
        for term in Parts(flow).terms():
            if isinstance(term, Column) and len({*map(str, term.cells)}) > 1:
                self._columns.setdefault(term.row.type, {})[key_of(*term.cells)] = term
        self._rules = rules
        self.groups = self.ranks = 0

    def row(self, type_: Enum, value: int) -> Attributes:
        keys: Attributes = {}
        for number, column in enumerate(self._columns.get(type_, {}).values()):
            keys |= self._encode((type_.name, number), column.type, column.cells[value], False)
        return _first(keys, _MOST_ATTRIBUTES)

    def looks(self) -> Iterator[tuple[CardKind, EncodedLook]]:
        """Encodes each kind of card: with no face in play, then with each face."""
        found: dict[int, list[EncodedLook]] = {}
        for type_ in self._rules.card_types.values():
            kinds = [kind for kind in self._rules.kinds if kind.type is type_]
            found |= {id(kind): looks for kind, looks in self._of_type(type_, kinds)}
        for kind in self._rules.kinds:
            yield from ((kind, look) for look in found[id(kind)])

    def _of_type(
        self, type_: CardType, kinds: list[CardKind]
    ) -> Iterator[tuple[CardKind, list[EncodedLook]]]:
        fields = _varying_fields(type_, kinds)
        ordered = [one for one in fields if _is_word(one.type) or certain(one.type) is NUMBER]
        groups = [one for one in ordered if _is_word(one.type) and len(one.values) <= RANKS]
        group = min(groups, key=lambda one: len(one.values), default=None)
        ranks = [one for one in ordered if one is not group]
        rank = max(ranks, key=lambda one: len(one.values), default=None)
        name = max(ordered, key=lambda one: len(one.values), default=None)
        sorts = [one for one in fields if len(one.values) <= _FEW_VALUES]
        numbers = [one for one in fields if certain(one.type) is NUMBER][:_MOST_SIZES]
        sizes = [key for one in numbers for key in _by_size((type_.name, one.name), 0)]
        if len(kinds) <= _MANY_KINDS:
            name = None

        def place(field: _Field | None, record: Record) -> int | None:
            return field.values.index(record[field.slot]) if field else None

        for kind in kinds:
            looks = []
            for face in range(NO_FACE, len(kind.looks) - 1):
                record = kind.looks[face].record
                faces = [face] if face != NO_FACE or type_.is_die else _fronts(kind)
                records = [kind.looks[one].record for one in faces]
                label = key_of(type_.name, record[LABEL], *([face] if type_.is_die else []))
                names = [*self._of_fields(type_, [name], records, False)] if name else [label]
                keys = dict.fromkeys(names, 1.0) | self._of_fields(type_, fields, records, True)
                few = self._of_fields(type_, sorts, records, False) if len(fields) > 1 else {}
                is_plain = len(faces) == 1 and faces[0] in (NO_FACE, *_fronts(kind))
                suit, height = (
                    place(one if is_plain else None, records[0]) for one in (group, rank)
                )
                looks.append(
                    EncodedLook(
                        label,
                        names[:2],
                        [key for key, weight in few.items() if weight == 1][:_MOST_SORTS],
                        _first(keys, _MOST_ATTRIBUTES),
                        {key: keys[key] for key in sizes if key in keys},
                        face != NO_FACE and not type_.is_die and type_.faces[face] == BACK,
                        NO_GROUP if suit is None else self.groups + suit,
                        NO_RANK if height is None else self.ranks + height,
                        0 if height is None or height >= RANKS else 1 << height,
                    )
                )
            yield kind, looks
        self.groups += len(group.values) if group else 0
        self.ranks += len(rank.values) if rank else 0

    def _of_fields(
        self, type_: CardType, fields: list[_Field], records: list[Record], in_full: bool
    ) -> Attributes:
        keys: Attributes = {}
        for field in fields:
            for record in records:
                found = self._encode(
                    (type_.name, field.name), field.type, record[field.slot], in_full
                )
                keys |= found if in_full else _first(found, 1)
        return keys

    def _encode(self, name: object, type_: Type, value: Any, with_cells: bool) -> Attributes:
        type_ = certain(type_)
        keys: Attributes = {}
        if value is None or isinstance(type_, ScriptType):
            return {}
        if isinstance(type_, ListOf):
            for item in value:
                keys |= self._encode(name, type_.item, item, False)
        elif isinstance(type_, MapOf):
            for key, item in value.items():
                keys |= _first(self._encode((name, key), type_.value, item, False), 1)
        elif isinstance(type_, Enum):
            keys[key_of(name, type_.values[value])] = 1.0
            if with_cells:
                keys |= self.row(type_, value) or _by_size(name, value * 8 / len(type_.values))
        elif type_ is NUMBER and value:
            keys = {key_of(name, value): 1.0} | _by_size(name, value)
        elif type_ is BOOLEAN and value:
            keys[key_of(name)] = 1.0
        return keys


def _first(found: Attributes, count: int) -> Attributes:
    return dict(islice(found.items(), count))


def _by_size(name: object, value: float) -> Attributes:
    return {key_of(name, "size"): value / 4 + 0.01}


def _is_word(type_: Type) -> bool:
    return isinstance(certain(type_), Enum) and not isinstance(certain(type_), ScriptType)


def _fronts(kind: CardKind) -> list[int]:
    is_front = (kind.type.is_die or kind.type.faces[one] != BACK for one in kind.faces)
    return [face for face, front in zip(kind.faces, is_front, strict=True) if front] or [NO_FACE]


def _varying_fields(type_: CardType, kinds: list[CardKind]) -> list[_Field]:
    """Lists the fields that differ between cards, or only those of the faces if there are any."""
    fields, of_faces = [], []
    for name, field_type in type_.fields.items():
        slot = type_.slot(name)
        each = [[kind.looks[face].record[slot] for face in _fronts(kind)] for kind in kinds]
        values = {str(one): one for own in each for one in own}
        if len(values) > 1:
            values |= {
                str(kind.looks[NO_FACE].record[slot]): kind.looks[NO_FACE].record[slot]
                for kind in kinds
            }
            order = sorted(
                values.values(), key=lambda one: one if isinstance(one, int) else -(2**62)
            )
            fields.append(_Field(name, field_type, slot, order))
            if not type_.is_die and any(one != own[0] for own in each for one in own):
                of_faces.append(fields[-1])
    return of_faces or fields
