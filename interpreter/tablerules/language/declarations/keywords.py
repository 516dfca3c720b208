"""Reads the texts of enum values, and gives each card those of the values that it has."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from tablerules.diagnostics.wording import spoken
from tablerules.language.context import Context
from tablerules.language.declarations.fixed_values import FixedWords
from tablerules.model.literals import one_line
from tablerules.model.rules import BACK, NO_FACE, CardKind
from tablerules.model.types import Enum, ListOf, Type, certain
from tablerules.source.tree import Node

_Keyword = tuple[str, str]  # its name and its text
_Value = tuple[Enum, int]


def read_keywords(context: Context, enums: Node) -> None:
    rules = context.rules
    keywords = dict(_texts(context, enums))
    names = Counter(name for name, _ in keywords.values())
    for (enum, _), (name, text) in keywords.items():
        entry = name if names[name] == 1 else f"{name} ({spoken(enum.name)})"
        rules.texts.setdefault("keywords", {})[entry] = text
    if keywords and not context.has_errors():
        rules.kinds[:] = (_with_keywords(kind, keywords) for kind in rules.kinds)


def _texts(context: Context, enums: Node) -> Iterator[tuple[_Value, _Keyword]]:
    for name, node in enums.pairs():
        enum = context.globals.get(name.text)
        for key, written in node.pairs():
            text = "" if written.word() == "none" else FixedWords(context.scope(), written)()
            if text and isinstance(enum, Enum) and key.text in enum.index:
                yield (enum, enum.index[key.text]), (one_line(spoken(key.text)), text)


def _with_keywords(kind: CardKind, keywords: dict[_Value, _Keyword]) -> CardKind:
    card = kind.type

    def held(face: int, fields: Iterable[str]) -> dict[_Keyword, None]:
        record = kind.looks[face].record
        values = (one for n in fields for one in _values(card.fields[n], record[card.slot(n)]))
        return {keywords[value]: None for value in values if value in keywords}

    # A die's sides differ in its last field.
    varying = [*card.fields][-1:] if card.is_die else card.face_fields
    on_faces = {face: held(face, varying) for face in kind.faces if card.faces[face] != BACK}
    # The faces' fields are worked out from the card's own, which so hold the values of all faces.
    of_any_face = {keyword for own in on_faces.values() for keyword in own}
    shown = {
        face: [one for one in held(face, card.fields) if one in own or one not in of_any_face]
        for face, own in on_faces.items()
    }
    everywhere = held(NO_FACE, card.fields)
    shown[NO_FACE] = [one for one in everywhere if all(one in own for own in shown.values())]
    looks = list(kind.looks)
    for face in (*kind.faces, NO_FACE):
        # A back has only those of its own fields: any other would give the front away.
        found = shown[face] if face in shown else held(face, card.back_fields)
        looks[face] = replace(looks[face], keywords=tuple(found))
    return replace(kind, looks=tuple(looks))


def _values(type_: Type, value: Any, is_cell: bool = False) -> Iterator[_Value]:
    """The enum values in a field, with those in the cells of a table's row that it names."""
    type_ = certain(type_)
    if value is None:
        return
    if isinstance(type_, ListOf):
        if isinstance(item := certain(type_.item), Enum):
            yield from ((item, one) for one in value)
    elif isinstance(type_, Enum):
        yield type_, value
        for column, cells in () if is_cell else type_.data.values():
            yield from _values(column, cells[value], is_cell=True)
