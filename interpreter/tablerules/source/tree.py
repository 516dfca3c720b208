"""The located tree that a ruleset's files become.

Every scalar stays the text that was typed; only its place in the ruleset gives it a type. The
accessors work on any node, so a later stage can read on past a part of the wrong shape, which
has been reported already, and find the file's other mistakes.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from tablerules.diagnostics.span import Span


@dataclass(eq=False)
class Node:
    span: Span

    def __getitem__(self, key: str) -> "Node":
        return Absent(self.span)

    def __contains__(self, key: str) -> bool:
        return not isinstance(self[key], Absent)

    def pairs(self) -> Iterator[tuple["Scalar", "Node"]]:
        """A mapping's keys and values, in order."""
        return iter(())

    @property
    def head(self) -> Span:
        """The place that stands for it in a message: a mapping's first key."""
        return next((key.span for key, _ in self.pairs()), self.span)

    def each(self) -> list["Node"]:
        """A sequence's items. Anything else that is there counts as a sequence of one."""
        return [self]

    def word(self, default: str = "") -> str:
        """A scalar's text."""
        return default


class Absent(Node):
    """What a missing key gives. Its span is the mapping's."""

    def __bool__(self) -> bool:
        return False

    def each(self) -> list[Node]:
        return []


class Broken(Node):
    """Stands where a mistake has been reported, so that nothing reports it again."""


@dataclass(eq=False)
class Scalar(Node):
    text: str  # empty where nothing was written
    offsets: Callable[[int, int], Span] | None = None  # None: the text is the span's own

    def word(self, default: str = "") -> str:
        return self.text

    def locate(self, start: int, end: int) -> Span:
        """Where `text[start:end]` stands in the file."""
        if self.offsets:
            return self.offsets(start, end)
        first, last = self.span.start, self.span.end
        return Span(self.span.file, min(first + start, last), min(first + end, last))


@dataclass(eq=False)
class Sequence(Node):
    items: list[Node]

    def each(self) -> list[Node]:
        return self.items


@dataclass(eq=False)
class Mapping(Node):
    entries: dict[str, tuple[Scalar, Node]]  # by the key's text

    def __getitem__(self, key: str) -> Node:
        entry = self.entries.get(key)
        return entry[1] if entry else Absent(self.span)

    def pairs(self) -> Iterator[tuple[Scalar, Node]]:
        return iter(self.entries.values())


_BOOLEANS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


def boolean(text: str) -> bool | None:
    """The truth value that a word spells, for the places that want one."""
    return _BOOLEANS.get(text.casefold())


Entries = dict[str, tuple[Scalar, Node]]


def entries_of(node: Node) -> Entries:
    return dict(node.entries) if isinstance(node, Mapping) else {}


def standing_for(span: Span, text: str) -> Scalar:
    """A scalar that the author did not type like this. All its parts are located at `span`."""
    return Scalar(span, text, partial(_always, span))


def tail(scalar: Scalar, start: int, end: int | None = None) -> Scalar:
    """The scalar from an offset on, still located."""
    text = scalar.text[start:end]
    return Scalar(scalar.locate(start, start + len(text)), text, partial(_shifted, scalar, start))


# Not lambdas, since a tree is pickled with its game.
def _always(span: Span, start: int, end: int) -> Span:
    return span


def _shifted(scalar: Scalar, offset: int, start: int, end: int) -> Span:
    return scalar.locate(offset + start, offset + end)


def with_value(mapping: Node, key: str, value: Node) -> Mapping:
    entries = entries_of(mapping)
    entries[key] = (entries[key][0] if key in entries else standing_for(value.span, key), value)
    return Mapping(mapping.span, entries)


def with_changed(node: Node, key: str, change: Callable[[Node], Node]) -> Node:
    """The node with one key's value changed, if it has that key."""
    return with_value(node, key, change(node[key])) if key in node else node


def with_each_changed(node: Node, change: Callable[[Node], Node]) -> Node:
    """The node with every key's value changed, if it is a mapping."""
    if not isinstance(node, Mapping):
        return node
    return Mapping(node.span, {key.text: (key, change(value)) for key, value in node.pairs()})


def with_each_part(tree: Mapping, key: str, change: Callable[[Scalar, Mapping], Node]) -> Mapping:
    """The tree with each sound part under a key changed, such as each table."""
    if not isinstance(parts := tree[key], Mapping):
        return tree
    changed = {
        name.text: (name, change(name, part) if isinstance(part, Mapping) else part)
        for name, part in parts.pairs()
    }
    return with_value(tree, key, Mapping(parts.span, changed))


def without(mapping: Node, *keys: str) -> Mapping:
    kept = {key.text: (key, value) for key, value in mapping.pairs() if key.text not in keys}
    return Mapping(mapping.span, kept)


def bare(signature: str) -> str:
    """The name in `draw(n)`."""
    return signature.partition("(")[0].strip()
