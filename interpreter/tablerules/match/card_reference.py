"""Every card with its numbers, for a rules sheet, a rulebook and the cards themselves."""

from collections.abc import Iterator
from typing import NamedTuple

from tablerules.diagnostics.wording import spoken
from tablerules.model.rules import BACK, NO_FACE, CardKind
from tablerules.model.types import FIRST_FIELD, LABEL, NUMBER, Enum, MapOf, Type, certain
from tablerules.model.vocabulary import fixed_word


class Entry(NamedTuple):
    """A kind of card, or one of its faces."""

    label: str
    face: int
    numbers: dict[str, int]  # of its fields, and of their rows in tables

    @property
    def figures(self) -> str:
        return ", ".join(f"{name} {value}" for name, value in self.numbers.items())


def entries(kind: CardKind) -> list[Entry]:
    fronts = [face for face in kind.faces if kind.type.faces[face] != BACK]
    return [
        Entry(str(kind.looks[face].record[LABEL]), face, dict(_numbers(kind, face)))
        for face in ([NO_FACE] if kind.type.is_die or not fronts else fronts)
    ]


def _numbers(kind: CardKind, face: int) -> Iterator[tuple[str, int]]:
    fields = list(zip(kind.type.fields.items(), kind.looks[face].record[FIRST_FIELD:], strict=True))
    for (name, type_), value in fields[: -1 if kind.type.is_die else None]:
        yield from _of_value(spoken(name), type_, value)
        if isinstance(table := certain(type_), Enum) and value is not None:
            for column, (held, cells) in table.data.items():
                yield from _of_value(spoken(column), held, cells[value])


def _of_value(name: str, type_: Type, value: object) -> Iterator[tuple[str, int]]:
    type_ = certain(type_)
    if type_ is NUMBER and isinstance(value, int):
        yield name, value
    elif isinstance(type_, MapOf) and isinstance(value, dict):
        for key, held in value.items():
            yield from _of_value(f"{name} {fixed_word(type_.key, key)}", type_.value, held)
