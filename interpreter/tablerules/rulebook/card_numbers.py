"""Finds the numbers of each card, for the rulebook and for the printed card."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from tablerules.diagnostics.wording import spoken
from tablerules.language.presentation.derived_looks import fronts
from tablerules.model.rules import NO_FACE, CardKind
from tablerules.model.types import FIRST_FIELD, LABEL, NUMBER, CardType, Enum, MapOf, Type, certain
from tablerules.model.vocabulary import fixed_word


class CardFront(NamedTuple):
    """A front is a kind of card, or one of its faces."""

    label: str
    face: int
    numbers: dict[str, int]  # of its fields, and of their rows in tables


def card_fronts(kind: CardKind) -> list[CardFront]:
    return [
        CardFront(str(kind.looks[face].record[LABEL]), face, dict(_numbers(kind, face)))
        for face in ([NO_FACE] if kind.type.is_die else fronts(kind))
    ]


def _numbers(kind: CardKind, face: int) -> Iterator[tuple[str, int]]:
    names = _names(kind.type)
    for field, column, type_, value in _values(kind, face):
        if (field, column) in names:
            yield from _of_value(names[field, column], type_, value)


def numbers_for_mark(kind: CardKind, face: int) -> dict[str, int]:
    """Name numbers by their columns alone, and keep the last of equal names.

    The marks in printed boxes are made from just these, so they must not change.
    """
    return {
        name: number
        for field, column, type_, value in _values(kind, face)
        for name, number in _of_value(spoken(column or field), type_, value)
    }


def _values(kind: CardKind, face: int) -> Iterator[tuple[str, str | None, Type, object]]:
    """Yield each field, and after one that names a table's row, each column of that row."""
    fields = list(zip(kind.type.fields.items(), kind.looks[face].record[FIRST_FIELD:], strict=True))
    for (name, type_), value in fields[: -1 if kind.type.is_die else None]:
        yield name, None, type_, value
        if isinstance(table := certain(type_), Enum) and value is not None:
            for column, (held, cells) in table.data.items():
                yield name, column, held, cells[value]


@lru_cache(maxsize=16)
def _names(card_type: CardType) -> dict[tuple[str, str | None], str]:
    """Name each field and column. Where two would read alike, a column says whose it is."""
    rows = {
        name: table
        for name, type_ in card_type.fields.items()
        if isinstance(table := certain(type_), Enum) and table.data
    }
    # What a card is stands in the field that is called like the table, or else in one of a face.
    # Other fields of that table only refer to rows, whose numbers are not this card's.
    for own in ([name for name in rows if name == rows[name].name], card_type.face_fields):
        owned = {table for name, table in rows.items() if name in own}
        rows = {name: table for name, table in rows.items() if name in own or table not in owned}
    columns = [(name, column) for name, table in rows.items() for column in table.data]
    uses = Counter([*card_type.fields, *(column for _, column in columns)])
    return {
        **{(name, None): spoken(name) for name in card_type.fields},
        **{
            (name, column): spoken(column if uses[column] == 1 else f"{name} {column}")
            for name, column in columns
        },
    }


def _of_value(name: str, type_: Type, value: object) -> Iterator[tuple[str, int]]:
    type_ = certain(type_)
    if type_ is NUMBER and isinstance(value, int):
        yield name, value
    elif isinstance(type_, MapOf) and isinstance(value, dict):
        for key, held in value.items():
            yield from _of_value(f"{name} {fixed_word(type_.key, key)}", type_.value, held)
