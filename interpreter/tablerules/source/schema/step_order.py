"""Puts each step's leading key first. A program that writes YAML may have sorted the keys."""

from tablerules.source.edits import with_each_changed, with_value
from tablerules.source.schema.shapes import leading_keys
from tablerules.source.tree import Mapping, Node, Sequence

_HOLD_STEPS = ("do", "then", "else")


def with_ordered_steps(tree: Mapping) -> Mapping:
    for key in ("setup", "play"):
        if key in tree:
            tree = with_value(tree, key, in_step_order(tree[key]))
    for key in ("procedures", "actions", "triggers"):
        if key in tree:
            tree = with_value(tree, key, with_each_changed(tree[key], in_step_order))
    return tree


def in_step_order(node: Node) -> Node:
    """For steps, and for any part that has them under `do`."""
    if isinstance(node, Sequence):
        return Sequence(node.span, [in_step_order(step) for step in node.items])
    if not isinstance(node, Mapping):
        return node
    entries = {lead: node.entries[lead] for lead in leading_keys() if lead in node.entries}
    for key, value in node.pairs():
        entries[key.text] = (key, in_step_order(value) if key.text in _HOLD_STEPS else value)
    return Mapping(node.span, entries)
