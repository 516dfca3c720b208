"""Reads a value that is written as data: in a card list, a table, an option or a position."""

import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from tablerules.diagnostics.catalogue import BAD_VALUE
from tablerules.diagnostics.diagnostic import Diagnostic
from tablerules.diagnostics.hints import (
    did_you_mean,
    suggest,
)
from tablerules.diagnostics.limits import INTEGER
from tablerules.diagnostics.wording import VERY_ALIKE, closest, inert
from tablerules.model.rules import Rules
from tablerules.model.sorts import packed
from tablerules.model.types import (
    BOOLEAN,
    MISTAKE,
    NUMBER,
    PLAYER,
    TEAM,
    TEXT,
    Either,
    Enum,
    ListOf,
    MapOf,
    Maybe,
    Type,
)
from tablerules.model.vocabulary import fixed_word, normal
from tablerules.source.tree import Broken, Mapping, Node, Scalar, Sequence, boolean

# Spreadsheets write 2 as 2.0 or 2,00. Three zeros could be thousands, so they are refused.
_WHOLE = re.compile(r"([-+−]?)([0-9]{1,30})(?:[.,]0{1,2})?")


class Unreadable(Exception):
    """A value cannot be read. It carries a diagnostic, unless one has been reported before."""

    def __init__(self, diagnostic: Diagnostic | None = None, unknown: str = "") -> None:
        self.unknown = unknown  # the word, if it is one that its enum lacks
        self.diagnostics = [diagnostic] if diagnostic else []


def whole_number(text: str) -> int | None:
    found = _WHOLE.fullmatch(text.strip())
    if not found or int(found[2]) > INTEGER:
        return None
    return int(found[2]) * (1 if found[1] in "+" else -1)


def one_line(text: str) -> str:
    """An author's words, safe to print anywhere."""
    return inert(" ".join(text.split()))


def read_value(
    node: Node, type_: Type, rules: Rules, other: Callable[[Node, Type], Any] | None = None
) -> Any:
    """Reads data of a type. `other` reads cards and zones, which only a table gives a meaning."""
    if isinstance(node, Broken) or type_ is MISTAKE:
        raise Unreadable
    if isinstance(type_, Maybe):
        spelt_out = isinstance(type_.inner, Enum) and node.word() in type_.inner.index
        if isinstance(node, Scalar) and normal(node.text) in ("", "none") and not spelt_out:
            return None
        try:
            return read_value(node, type_.inner, rules, other)
        except Unreadable:
            if not closest(node.word(), ["none"], VERY_ALIKE):
                raise
            message = f'expected a {type_}, but found "{node.word()}"'
            hint = did_you_mean(node.word(), "none")
            raise Unreadable(BAD_VALUE.at(node.span, message, hint)) from None
    if isinstance(type_, Either):
        for sort in type_.sorts[::-1]:
            with suppress(Unreadable):
                return packed(sort, read_value(node, sort, rules, other))
        raise wrong_value(node, type_)
    if isinstance(type_, ListOf):
        return tuple(read_value(item, type_.item, rules, other) for item in _items(node))
    if isinstance(type_, MapOf) and isinstance(node, Mapping):
        pairs = (
            (read_value(key, type_.key, rules, other), read_value(value, type_.value, rules, other))
            for key, value in node.pairs()
        )
        return dict(pairs)
    if isinstance(node, Scalar):
        if type_ is TEXT:
            return one_line(node.text)
        if type_ is NUMBER and (number := whole_number(node.text)) is not None:
            return number
        if type_ is BOOLEAN and (truth := boolean(node.text.strip())) is not None:
            return truth
        if isinstance(type_, Enum):
            return _read_word(node, type_.name, type_.index)
        if type_ in (PLAYER, TEAM):
            count = rules.players if type_ is PLAYER else rules.teams
            return _read_word(node, str(type_), {fixed_word(type_, n): n for n in range(count)})
    if other and type_ not in (NUMBER, BOOLEAN):
        return other(node, type_)
    raise wrong_value(node, type_)


def wrong_value(node: Node, type_: Type) -> Unreadable:
    spelt: dict[Type, str] = {NUMBER: "a whole number", BOOLEAN: "true or false"}
    wanted = spelt.get(type_, f'a "{type_}"')
    found = "a list" if isinstance(node, Sequence) else "a mapping"
    if isinstance(node, Scalar):
        found = f'"{node.text}"' if node.text else "nothing"
    hint = suggest(node.word(), ["true", "false"]) if type_ is BOOLEAN else None
    return Unreadable(BAD_VALUE.at(node.span, f"expected {wanted}, but found {found}", hint))


def _items(node: Node) -> list[Node]:
    if not isinstance(node, Scalar):
        return node.each()
    return [
        Scalar(node.locate(*part.span()), part[0].strip())
        for part in re.finditer(r"[^|\s][^|]*", node.text)
    ]


def _read_word(node: Scalar, kind: str, known: dict[str, int]) -> int:
    if node.text in known:
        return known[node.text]
    if (qualified := node.text.removeprefix(f"{kind}.")) in known:
        return known[qualified]
    number = whole_number(node.text)
    wanted = normal(node.text) if number is None else str(number)
    matches = [value for word, value in known.items() if normal(word) == wanted]
    if len(matches) == 1:
        return matches[0]
    message = f'there is no {kind} called "{node.text}"' if node.text else f"the {kind} is missing"
    raise Unreadable(BAD_VALUE.at(node.span, message, suggest(node.text, known)), node.text)
