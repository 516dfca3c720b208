"""Finds every occurrence of every name in a ruleset, its parents, its sheets and its examples."""

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from tablerules.checks.expectations import expectation_scope
from tablerules.diagnostics.diagnostic import RulesetError
from tablerules.diagnostics.span import SourceFile, Span
from tablerules.editor.analysis import Analysis
from tablerules.editor.expression_names import ExpressionNames, with_open_words
from tablerules.editor.key_paths import (
    ITEM,
    KeyedNode,
    is_lifetime,
    is_live_zone,
    names_an_edge,
    parts,
)
from tablerules.editor.open_files import path_of
from tablerules.editor.symbol_table import (
    PARAMETER,
    Identity,
    Occurrence,
    Symbol,
    SymbolTable,
    identity_of,
)
from tablerules.language.context import Context
from tablerules.language.expressions.operands import expression
from tablerules.model.types import Enum, ListOf, MapOf, Type, certain
from tablerules.model.vocabulary import normal
from tablerules.source.ruleset_source import RulesetSource
from tablerules.source.tree import Node, Scalar, Sequence, tail
from tablerules.source.yaml.tree_builder import parse_yaml

# The keys whose value is one name, with the kinds that it can be.
NAMING = {
    **dict.fromkeys(("holds", "per"), ("type",)),
    "links": ("type", "column"),
    "beside": ("action",),
    "phase": ("procedure",),
    "rest": ("zone",),
}
_WITH_CELLS = ("rows", "list", "change")  # where any word can be a key
_BY_VALUE = ("colours", "icons")
_PROSE = ("text", "because")
_NOT_WORDS = ("phase", "turn", "by", "face")


class SymbolIndex:
    def __init__(self, analysis: Analysis) -> None:
        self.analysis = analysis
        self.table = SymbolTable()
        self.written: list[KeyedNode] = []  # as the files have them, from the base on
        self._keys: dict[tuple[SourceFile, int], tuple[Identity, Node | None]] = {}
        if analysis.source:
            self._build(analysis.source)

    def at(self, path: Path, offset: int) -> Occurrence | None:
        """The name at or just before an offset. One that the checker knows wins over a mere key."""
        found = [
            one
            for one in self.table.occurrences()
            if one.span.start <= offset <= one.span.end and path_of(one.span.file) == path
        ]
        symbols = self.table.symbols
        return max(
            found,
            key=lambda one: (one.identity in symbols, bool(one.types), offset < one.span.end),
            default=None,
        )

    def places(self, identity: Identity) -> list[Span]:
        return [one.span for one in self.table.occurrences() if one.identity == identity]

    def _build(self, source: RulesetSource) -> None:
        log, table = self.analysis.log, self.table
        self.written = [part for layer in source.layers for part in parts(layer.rules)]
        examples = [*_examples(source)]
        every = [*self.written, *parts(source.tree), *examples]
        self.written += examples
        rules = {layer.rules.span.file for layer in source.layers}
        headed = {part.path[:-1] for part in self.written if part.path[-1] == "heading"}
        names = [
            (key, identity, node)
            for part in every
            for key, identity, node in _names(part)
            # With a `heading`, a sheet's word for a field is its own.
            if key.span.file in rules or identity not in headed
        ]
        for key, identity, node in names:  # the resolved tree has the last word
            self._keys[key.span.file, key.span.start] = identity, node
        if log.context:
            check_questions(log.context, examples)
            for definition in with_open_words(log.context):
                log.declarations += [("local", key, None) for key in definition.parameters]
        for key, identity, _ in names:
            table.add(key.span, key.text, identity, None)
        for kind, key, type_ in log.declarations:
            self._declare(kind, key, type_)
        for part in every:
            self._find_in(part)
        for node, type_ in log.data:
            self._data(node, type_)
        if log.context:
            ExpressionNames(log, log.context, table, source.tree).find()
        ExampleWords(table).find(examples)

    def _declare(self, kind: str, key: Scalar, type_: Type | None) -> None:
        span = key.span
        if normal(span.text.strip("'\"")) != normal(key.text) and kind == "local":
            return  # made by the checker, and written nowhere
        identity, node = self._keys.get((span.file, span.start), ((), None))
        if kind == "event":
            identity = "events", key.text
        elif identity[-1:] != (key.text,):
            identity, node = ("in", str(path_of(span.file)), str(span.start)), None
        symbol = self.table.declare(Symbol(identity, kind, key.text, span, node))
        self.table.mention(span, symbol, type_)

    def _find_in(self, part: KeyedNode) -> None:
        table, (path, key, node) = self.table, part
        names = [name for name in path if name != ITEM]
        is_naming = len(names) > 2 and names[-1] in NAMING and names[2] not in _WITH_CELLS
        if is_naming and isinstance(node, Scalar):
            table.mention(node.span, table.named(node.text, *NAMING[names[-1]]))
        if isinstance(node, Scalar) and (is_lifetime(path) or is_live_zone(path)):
            last = tail(node, node.text.rfind(" ") + 1)
            table.mention(last.span, table.named(last.text, "zone", "event"))
        field = key if len(path) == 4 and path[::2] == ("cards", "live") else None
        if field := node if names_an_edge(path) and isinstance(node, Scalar) else field:
            context = self.analysis.log.context
            card = context.rules.card_types.get(path[1]) if context else None
            table.mention(field.span, table.named(field.text, "field", owner=card))
        if key and len(path) == 2 and path[0] in _BY_VALUE:
            table.mention(key.span, table.named(key.text, "value"))
        # A field with a value for each of an enum's has a column for each.
        if path[0] == "cards":
            for name, identity, _ in _names(part):
                if identity[2:-1] == ("fields",) and identity not in table.symbols:
                    table.mention(name.span, table.named(name.text, "value"))

    def _data(self, node: Node, type_: Type) -> None:
        type_ = certain(type_)
        if isinstance(type_, MapOf):
            for key, value in node.pairs():
                self._data(key, type_.key)
                self._data(value, type_.value)
        elif isinstance(type_, ListOf) and isinstance(node, Scalar):
            for found in re.finditer(r"[^|\s]([^|]*[^|\s])?", node.text):
                self._data(Scalar(node.locate(*found.span()), found[0]), type_.item)
        elif isinstance(type_, ListOf) and isinstance(node, Sequence):
            for item in node.items:
                self._data(item, type_.item)
        elif isinstance(type_, Enum) and isinstance(node, Scalar):
            head, _, word = node.text.partition(".")
            if head == type_.name and word in type_.index and node.text not in type_.index:
                self.table.mention(node.locate(0, len(head)), self.table.named(head, "type"))
                node = tail(node, len(head) + 1)
            spelt = (one for one in type_.values if normal(one) == normal(node.text))
            name = node.text if node.text in type_.index else next(spelt, "")
            self.table.mention(node.span, self.table.named(name, "value", owner=type_))


def _examples(source: RulesetSource) -> Iterator[KeyedNode]:
    """Yields the examples, and the variant's own too, as merging drops the keys it repeats."""
    yield from parts(source.examples()[0], ("examples",))
    if len(source.layers) > 1:
        with suppress(RulesetError):
            file, own = source.own_examples_file(), source.layers[-1].examples
            is_apart = file is not source.tree.span.file
            yield from parts(parse_yaml(file, []) if is_apart else own, ("examples",))


def _names(part: KeyedNode) -> Iterator[tuple[Scalar, Identity, Node | None]]:
    """The name in a key and those of its parameters, or an item of a list of names."""
    path, key, node = part
    if key is None:
        if isinstance(node, Scalar) and (path[0] == "enums" or path[-2] == "columns"):
            yield node, identity_of((*path, node.text)), None
        return
    identity = identity_of(path)
    if key.text == path[-1]:
        yield key, identity, node
        return
    for place, found in enumerate(re.finditer(r"\w+", key.text)):
        name = Scalar(key.locate(*found.span()), found[0])
        yield (name, (*identity, PARAMETER, found[0]), None) if place else (name, identity, node)


def check_questions(context: Context, examples: list[KeyedNode]) -> None:
    """Checks the expressions under `expect`, so that the context's watcher sees them."""
    for path, key, _ in examples:
        if key and len(path) > 3 and path[-2] == "expect":
            with suppress(RulesetError, RecursionError):
                expression(expectation_scope(context, key.span), key)


class ExampleWords:
    """Finds names in the examples' words. One that could be two things is taken for neither."""

    def __init__(self, table: SymbolTable) -> None:
        self._table = table
        self._symbols: dict[str, list[Symbol]] = {}
        for one in table.symbols.values():
            if one.kind in ("value", "zone", "variable", "action") or _is_choice(one):
                self._symbols.setdefault(normal(one.name), []).append(one)
        longest_first = sorted(self._symbols, key=len, reverse=True)
        names = "|".join(re.escape(name).replace(r"\ ", "[ _]") for name in longest_first if name)
        self._pattern = re.compile(rf"(?<!\w)(?:{names or '(?!)'})(?!\w)", re.IGNORECASE)

    def find(self, examples: list[KeyedNode]) -> None:
        for path, key, node in examples:
            if len(path) < 3 or path[-1] in _PROSE:
                continue
            if key and len(path) > 5 and path[2] == "position" and path[-1] not in ("card", "face"):
                self._words(key, ("value", "zone", "variable"))
            if not isinstance(node, Scalar) or path[-1] in _NOT_WORDS:
                continue
            asked = path[path.index("expect", 2) + 1 :] if "expect" in path[2:] else None
            is_move = path[2] == "moves" if asked is None else asked[:1] == ("moves",)
            self._words(node, ("value", "zone"), is_move)

    def _words(self, scalar: Scalar, kinds: tuple[str, ...], is_move: bool = False) -> None:
        for found in self._pattern.finditer(scalar.text):
            named = self._symbols.get(normal(found[0]), [])
            fitting = [one for one in named if one.kind in kinds]
            if is_move and found.start() == 0:
                actions = [one for one in named if one.kind == "action"]
                fitting = actions or [one for one in named if _is_choice(one)]
            if len(fitting) == 1:
                self._table.mention(scalar.locate(*found.span()), fitting[0])


def _is_choice(symbol: Symbol) -> bool:
    return symbol.identity[0] == "actions" and symbol.identity[2:3] == ("with",)
