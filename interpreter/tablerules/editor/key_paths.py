"""Names a part of a ruleset by the keys that lead to it, which are the same in every variant."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from tablerules.source.schema import shapes
from tablerules.source.schema.shapes import AROUND, Shape, shape, takes_steps
from tablerules.source.schema.steps_and_cells import cell_shape, declarations
from tablerules.source.tree import VERB, Node, Scalar, Sequence, bare, tail

KeyPath = tuple[str, ...]
ITEM = ""  # in a path: any item of a list
_SIGNATURE = re.compile(r"(\w+)\s*\([\w\s,]*\)?")


class KeyedNode(NamedTuple):
    path: KeyPath
    key: Scalar | None  # without `add` or `replace`. A list's item has none
    node: Node


def parts(node: Node, path: KeyPath = ()) -> Iterator[KeyedNode]:
    """All that lies below the node, in the order of the file."""
    for key, value in node.pairs():
        verb = VERB.match(key.text)
        below = (*path, name_in(key.text, path))
        yield KeyedNode(below, tail(key, verb.end()) if verb else key, value)
        yield from parts(value, below)
    if isinstance(node, Sequence):
        for item in node.items:
            yield KeyedNode((*path, ITEM), None, item)
            yield from parts(item, (*path, ITEM))


def name_in(key: str, path: KeyPath) -> str:
    """The name in a key: `draw` for `add draw(n)`."""
    verb = VERB.match(key)
    key = key[verb.end() :] if verb else key
    signature = _SIGNATURE.fullmatch(key)
    return signature[1] if signature and path[:1] != ("examples",) else key


def names_an_edge(path: KeyPath) -> bool:
    """Says whether the value there is the name of a tile's field."""
    return path[:1] == ("cards",) and path[2:] in (("edges", ITEM), ("paths",))


def node_at(tree: Node, path: KeyPath) -> Node:
    for name in path:
        tree = next((node for key, node in tree.pairs() if bare(key.text) == name), tree[name])
    return tree


def shapes_at(path: KeyPath, tree: Node | None = None) -> list[Shape]:
    """Each form that may stand there. `tree` tells which cells hold formulas or steps."""
    found = _forms(shape("ruleset"))
    for depth, name in enumerate(path, 1):
        column = _column(path[:depth], tree) if tree else None
        inner = [cell_shape(column)] if column else [_below(one, name) for one in found]
        if not any(inner) and name in AROUND and any(map(takes_steps, found)):
            inner = [shape("steps")]
        found = [form for one in inner if one for form in _forms(one)]
    return found


def has(forms: list[Shape], name: str) -> bool:
    return any(form is shape(name) for form in forms)


def _forms(outer: Shape) -> list[Shape]:
    if "if" in outer and "type" not in outer:
        return [*_forms(outer["then"]), *_forms(outer["else"])]
    return [outer]


def _below(form: Shape, name: str) -> Shape | None:
    if form is shape("data"):
        return form
    if name == ITEM:
        return form.get("items", shape("data")) if shapes.allows(form, "array") else None
    if form is shape("step"):
        properties: dict[str, Shape] = form["properties"]
        return properties.get(name)
    return shapes.under(form, name) if shapes.allows(form, "object") else None


def _column(path: KeyPath, tree: Node) -> Node | None:
    """The declaration of the column or field whose cell this is."""
    match path:
        case (
            ("tables", _, "rows", _, name)
            | ("cards", _, "list", "", name)
            | ("cards", _, "change", "set", name)
            | ("cards", _, "change", "", "set", name)
            | ("tables" | "cards", _, "columns" | "fields", name, "default")
        ):
            return node_at(declarations(node_at(tree, path[:2])), (name,)) or None
    return None


def is_lifetime(path: KeyPath) -> bool:
    return path[:1] == ("variables",) and path[2:3] == ("until",)


def is_live_zone(path: KeyPath) -> bool:
    return path[:5:2] == ("cards", "live", "in")
