"""The ruleset schema, and the questions that checking and merging ask of it.

A shape is a part of the schema. One with `if` and no `type` only picks between two other shapes.
"""

import json
import re
from functools import cache
from typing import Any

from tablerules.source.bundled import DATA
from tablerules.source.tree import Mapping, Node, Scalar, Sequence, boolean

Shape = dict[str, Any]

SCHEMA_FILE = DATA / "schemas" / "ruleset.schema.json"
UNCHECKED = object()  # stands for a part that needs no check, being broken or known to be sound
AROUND = ("before", "after")  # the keys by which a variant adds to inherited steps

_WHOLE_NUMBER = re.compile(r"-?[0-9]{1,19}")


@cache
def _definitions() -> dict[str, Shape]:
    """Loads the schema with each `$ref` replaced, which spares a look-up at every node."""
    definitions: dict[str, Shape] = json.loads(SCHEMA_FILE.read_text("utf-8"))["$defs"]

    def linked(part: Any) -> Any:
        if isinstance(part, list):
            return [linked(item) for item in part]
        if not isinstance(part, dict):
            return part
        if "$ref" in part:
            return definitions[part["$ref"].rpartition("/")[2]]
        part.update({key: linked(value) for key, value in part.items()})
        return part

    return {
        name: linked(part) for name, part in definitions.items() if not name.endswith("_change")
    }


def validator(wanted: Shape) -> Any:
    """Imports jsonschema on first use, as that takes longer than to load a game."""
    from jsonschema import Draft202012Validator

    return Draft202012Validator(wanted)


def shape(name: str) -> Shape:
    return _definitions()[name]


def leading_keys() -> list[str]:
    return list(shape("leading_key")["enum"])


def instance(node: Node, unchecked: set[Node]) -> object:
    """The node as the JSON value that the schema judges."""
    if isinstance(node, Scalar):
        if node.span.start == node.span.end:
            return None
        if _WHOLE_NUMBER.fullmatch(node.text):
            return int(node.text)
        truth = boolean(node.text)
        return node.text if truth is None else truth
    if node in unchecked:
        return UNCHECKED
    if isinstance(node, Mapping):
        return {key.text: instance(value, unchecked) for key, value in node.pairs()}
    if isinstance(node, Sequence):
        return [instance(item, unchecked) for item in node.items]
    return UNCHECKED


def branch(outer: Shape, node: Node) -> Shape:
    """The shape that applies to this node. It depends on no more than the node's own keys."""
    outline: Any
    if isinstance(node, Mapping):
        outline = dict.fromkeys(node.entries)
    else:
        outline = [] if isinstance(node, Sequence) else instance(node, set())
    while "if" in outer and "type" not in outer:
        outer = outer["then" if validator(outer["if"]).is_valid(outline) else "else"]
    return outer


def allows(concrete: Shape, kind: str) -> bool:
    """Says whether a shape takes values of this JSON type."""
    types = concrete.get("type", [])
    return kind in ([types] if isinstance(types, str) else types)


def under(concrete: Shape, key: str) -> Shape | None:
    """The shape of a key's value, or None if the key is not allowed."""
    found: Shape | None = concrete.get("properties", {}).get(key)
    for pattern, value in concrete.get("patternProperties", {}).items():
        if re.search(pattern, key):
            found = value
    return found or concrete.get("additionalProperties", shape("data")) or None


def step_form(lead: str) -> Shape:
    step = shape("step")
    form = step["dependentSchemas"][lead]
    return {
        "properties": {name: step["properties"][name] for name in form["propertyNames"]["enum"]},
        "required": form.get("required", []),
        "additionalProperties": False,
    }


def takes_steps(form: Shape) -> bool:
    return "do" in form.get("properties", ())
