"""The located tree that a ruleset's files become, and ways to make changed copies of it.

Every scalar stays the text that was typed; only its place in the ruleset gives it a type. The
accessors work on any node, so a later stage can read on past a part of the wrong shape, which
has been reported already, and find the file's other mistakes. Trees are shared, so none is
changed in place.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

from tablerules.diagnostics.span import Span

N = TypeVar("N", bound="Node")
Entries = dict[str, tuple["Scalar", "Node"]]  # by the key's text
VERB = re.compile(r"(add|replace) +(?=[^ (])")  # what a variant may put before a key
_BOOLEANS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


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
    def keys(self) -> list["Scalar"]:
        return [key for key, _ in self.pairs()]

    @property
    def names(self) -> list[str]:
        """The texts of a mapping's keys."""
        return [key.text for key, _ in self.pairs()]

    @property
    def children(self) -> list["Node"]:
        """A mapping's values, or a sequence's items."""
        return self.items if isinstance(self, Sequence) else [value for _, value in self.pairs()]

    @property
    def truth(self) -> bool | None:
        return boolean(self.word())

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
    entries: Entries

    def __getitem__(self, key: str) -> Node:
        entry = self.entries.get(key)
        return entry[1] if entry else Absent(self.span)

    def pairs(self) -> Iterator[tuple[Scalar, Node]]:
        return iter(self.entries.values())


def is_blank(node: Node) -> bool:
    """Says whether nothing at all was written, not even quotes."""
    return isinstance(node, Scalar) and node.span.start == node.span.end


def first_line(node: Node) -> Span:
    span = node.span
    end = span.file.text.find("\n", span.start, span.end)
    return span if end < 0 else Span(span.file, span.start, end)


def boolean(text: str) -> bool | None:
    """The truth value that a word spells, for the places that want one."""
    return _BOOLEANS.get(text.casefold())


def mapping_of(span: Span, pairs: Iterable[tuple[Scalar, Node]]) -> Mapping:
    return Mapping(span, {key.text: (key, value) for key, value in pairs})


def made_up(span: Span, values: dict[str, Node]) -> Mapping:
    """Makes a mapping whose keys the author did not type. They are located at `span`."""
    return mapping_of(span, ((standing_for(span, key), one) for key, one in values.items()))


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


def with_changed(node: N, key: str, change: Callable[[Node], Node]) -> N | Mapping:
    """The node with one key's value changed, if it has that key."""
    return with_value(node, key, change(node[key])) if key in node else node


def with_each_changed(node: Node, change: Callable[[Node], Node]) -> Node:
    """The node with each of its children changed."""
    if isinstance(node, Mapping):
        return mapping_of(node.span, ((key, change(value)) for key, value in node.pairs()))
    return Sequence(node.span, [*map(change, node.items)]) if isinstance(node, Sequence) else node


def with_each_part(tree: Mapping, key: str, change: Callable[[Scalar, Mapping], Node]) -> Mapping:
    """The tree with each sound part under a key changed, such as each table."""
    if not isinstance(parts := tree[key], Mapping):
        return tree
    changed = ((k, change(k, one) if isinstance(one, Mapping) else one) for k, one in parts.pairs())
    return with_value(tree, key, mapping_of(parts.span, changed))


def without(mapping: Node, *keys: str) -> Mapping:
    return mapping_of(mapping.span, (pair for pair in mapping.pairs() if pair[0].text not in keys))


def bare(signature: str) -> str:
    """The name in `draw(n)`."""
    return signature.partition("(")[0].strip()
