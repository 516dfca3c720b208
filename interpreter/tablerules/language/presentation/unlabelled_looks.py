"""Sorts a card's fields into a look, where it has no `label` but all its values in a row."""

from typing import NamedTuple

from tablerules.diagnostics.wording import spoken
from tablerules.model.types import (
    BOOLEAN,
    LABEL,
    NUMBER,
    TEXT,
    CardType,
    Enum,
    Record,
    ScriptType,
    certain,
)
from tablerules.model.vocabulary import fixed_word
from tablerules.source.tree import Node

_NAMING = ("name", "title")
_DECLARED = ("title", "corners", "type", "text")


class FieldLook(NamedTuple):
    title: str
    numbers: tuple[tuple[str, str], ...]
    type_line: str
    text: str


def field_looks(card_type: CardType, node: Node, records: list[Record]) -> dict[str, FieldLook]:
    """By label: `Bell 3 1` is a Bell of worth 3 and weight 1. Empty if the label will do."""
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
