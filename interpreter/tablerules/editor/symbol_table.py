"""The names that a ruleset declares, and the places that mention them."""

from dataclasses import dataclass, field
from typing import NamedTuple

from tablerules.diagnostics.span import SourceFile, Span
from tablerules.editor.key_paths import ITEM, KeyPath
from tablerules.model.types import Type
from tablerules.model.vocabulary import normal
from tablerules.source.tree import Node

# What a symbol is known by in every ruleset of a family: the path of its declaration, or for a name
# that is made inside an expression its file and offset.
Identity = KeyPath
PARAMETER = "("  # in an identity, between a part and its parameter
BUILT_IN = "built-in"


@dataclass(eq=False)
class Symbol:
    identity: Identity
    kind: str  # as the checker calls it
    name: str
    span: Span
    node: Node | None  # what its key holds
    types: list[Type] = field(default_factory=list)


class Occurrence(NamedTuple):
    span: Span
    identity: Identity | None  # None for `me`, `players` and their like
    types: tuple[Type, ...] = ()


def identity_of(path: KeyPath) -> Identity:
    """The path of the declaration that a key repeats or refers to."""
    match path := tuple(name for name in path if name != ITEM):
        case (
            ("cards", card, "one_per" | "sides" | "computed" | "list" | "columns", name)
            | ("cards", card, "faces", _, name)
            | ("cards", card, "change", "set", name)
            | ("cards", card, "from", "columns", name)
        ):
            return "cards", card, "fields", name
        case ("tables", table, "rows", _, name) | ("tables", table, "from", "columns", name):
            return "tables", table, "columns", name
        case ("examples", _, "options", name):
            return "options", name
        case ("examples", _, "position", "zones" | "variables" as section, name):
            return section, name
    return path


class SymbolTable:
    def __init__(self) -> None:
        self.symbols: dict[Identity, Symbol] = {}
        self.declared_at: dict[tuple[SourceFile, int, str], Symbol] = {}
        self._by_name: dict[str, list[Symbol]] = {}
        self._occurrences: dict[tuple[SourceFile, int, Identity | None], Occurrence] = {}

    def declare(self, symbol: Symbol) -> Symbol:
        # An event is declared by each of its triggers.
        span = symbol.span
        if symbol.identity not in self.symbols:
            self.symbols[symbol.identity] = symbol
            self._by_name.setdefault(symbol.name, []).append(symbol)
        known = self.declared_at[span.file, span.start, symbol.name] = self.symbols[symbol.identity]
        self.mention(span, known)
        return known

    def named(self, name: str, *kinds: str, owner: object = None) -> Symbol | None:
        """The one symbol of this name and kind, or None if there are more or none."""
        found = [
            one
            for one in self._by_name.get(name, ())
            if one.kind in kinds and (owner is None or one.identity[1] == str(owner))
        ]
        return found[0] if len(found) == 1 else None

    def mention(self, span: Span, symbol: Symbol | None, type_: Type | None = None) -> None:
        if symbol is None:
            return
        if type_ and type_ not in symbol.types:
            symbol.types.append(type_)
        self.add(span, symbol.name, symbol.identity, type_)

    def add(self, span: Span, name: str, identity: Identity | None, type_: Type | None) -> None:
        if span.text[:1] in ("'", '"') and span.text[-1] == span.text[0]:
            span = Span(span.file, span.start + 1, span.end - 1)
        # A variant's short forms give nodes that stand for something else than what is written.
        if normal(span.text) != normal(name):
            return
        place = span.file, span.start, identity
        types = self._occurrences[place].types if place in self._occurrences else ()
        if type_ and type_ not in types:
            types = (*types, type_)
        self._occurrences[place] = Occurrence(span, identity, types)

    def occurrences(self) -> list[Occurrence]:
        return list(self._occurrences.values())
