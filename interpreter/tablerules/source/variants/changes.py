"""Splits a variant into its single changes, any of which can be left out."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

from tablerules.diagnostics.span import Span
from tablerules.source.schema.shapes import leading_keys
from tablerules.source.tree import VERB, Mapping, Node, Sequence, bare, first_line, mapping_of
from tablerules.source.variants.layers import Layer

# Each item of these lists is a change of its own.
_ADDED_ONE_BY_ONE = ("add list", "add from", "change", "without")


@dataclass(eq=False)
class Change:
    path: tuple[str, ...]  # The keys that lead to it have neither verbs nor parameters.
    head: Span  # This is its key, with the value if that is on the same line.
    node: Node

    @property
    def layer(self) -> int:
        return self.head.file.layer

    def holds(self, span: Span) -> bool:
        """Says whether the span lies in it, or in a sheet that it may name."""
        if span.file is not self.head.file:
            return span.file.layer == self.layer and "from" in self.path
        return self.head.start <= span.start <= self.node.span.end


def changes_of(layers: list[Layer]) -> list[Change]:
    return [change for layer in layers[1:] for change in _changes(layer.rules, ())]


def _changes(part: Node, path: tuple[str, ...]) -> Iterator[Change]:
    for key, node in part.pairs():
        verb = VERB.match(key.text)
        below = (*path, bare(key.text[verb.end() :] if verb else key.text))
        is_one_step = any(name in node for name in leading_keys())
        if key.text in _ADDED_ONE_BY_ONE and isinstance(node, Sequence):
            yield from (Change(below, first_line(item), item) for item in node.items)
        elif node.keys and not (verb or is_one_step or key.text in _ADDED_ONE_BY_ONE):
            yield from _changes(node, below)
        else:
            value, head = first_line(node), key.span
            if value.line == head.line and value.end > head.end:
                head = Span(head.file, head.start, value.end)
            yield Change(below, head, node)


def left_out(layers: list[Layer], changes: Collection[Change]) -> list[Layer]:
    nodes = {change.node for change in changes}

    def kept(node: Node) -> Node | None:
        if node in nodes:
            return None
        if isinstance(node, Sequence) and node.items:
            items = [item for item in node.items if item not in nodes]
            return Sequence(node.span, items) if items else None
        pairs = [(key, rest) for key, value in node.pairs() if (rest := kept(value))]
        return mapping_of(node.span, pairs) if pairs else None if node.keys else node

    def rules_of(layer: Layer) -> Mapping:
        return mapping_of(layer.rules.span, rest.pairs() if (rest := kept(layer.rules)) else ())

    return [layers[0], *(layer._replace(rules=rules_of(layer)) for layer in layers[1:])]
