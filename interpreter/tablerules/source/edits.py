"""Small ways to make a changed copy of a node. Trees are shared, so none is changed in place."""

from collections.abc import Callable
from functools import partial

from tablerules.diagnostics.span import Span
from tablerules.source.tree import Mapping, Node, Scalar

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
