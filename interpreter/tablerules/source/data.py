"""Converts between the located tree and plain Python data."""

import json
import re
from collections import abc
from collections.abc import Callable
from typing import Any

from tablerules.diagnostics import limits
from tablerules.diagnostics.catalogue import BAD_DATA, DUPLICATE_KEY, INPUT_TOO_LARGE
from tablerules.diagnostics.span import whole
from tablerules.diagnostics.wording import inert, quoted
from tablerules.source.encodings import normalised
from tablerules.source.tree import Entries, Mapping, Node, Scalar, Sequence

_PLAIN = re.compile(r"[\w$][\w$ ./-]*\w|\w|-\d+")


def to_data(node: Node) -> object:
    """Turns a tree into dicts, lists and strings. An absent or broken part becomes None."""
    if isinstance(node, Mapping):
        return {key.text: to_data(value) for key, value in node.pairs()}
    if isinstance(node, Sequence):
        return [to_data(item) for item in node.items]
    return node.text if isinstance(node, Scalar) else None


def in_brackets(data: object, write: Callable[[Any], str]) -> str:
    """Writes data in YAML's flow style. `write` spells each single value."""
    if isinstance(data, dict):
        pairs = (f"{write(key)}: {in_brackets(one, write)}" for key, one in data.items())
        return "{" + ", ".join(pairs) + "}"
    if isinstance(data, list):
        return "[" + ", ".join(in_brackets(one, write) for one in data) + "]"
    return write(data)


def as_yaml(data: object) -> str:
    """Writes data for a hint or a first draft, with all but the plainest words in quotes."""

    def write(value: object) -> str:
        if not isinstance(value, str):
            return json.dumps(value)
        return value if _PLAIN.fullmatch(value) else inert(quoted(value))

    return in_brackets(data, write)


def tree_from_data(data: object, name: str) -> Node:
    """Makes a tree of plain data. Each node is located by its path, as in `name.zones.deck`."""
    return _Converter().node(data, name)


class _Converter:
    def __init__(self) -> None:
        self._count = 0
        self._open: list[int] = []

    def node(self, data: object, path: str) -> Node:
        self._count += 1
        if self._count > limits.YAML_NODES:
            message = f"the data has more than {limits.YAML_NODES:,} parts"
            raise INPUT_TOO_LARGE.error(whole(path), message)
        if not isinstance(data, abc.Mapping | list | tuple):
            return _scalar(data, path)
        if id(data) in self._open:
            raise BAD_DATA.error(whole(path), "the data contains itself")
        if len(self._open) >= limits.YAML_DEPTH:
            message = f"the data is nested more than {limits.YAML_DEPTH} deep"
            raise INPUT_TOO_LARGE.error(whole(path), message)
        self._open.append(id(data))
        node: Node
        if isinstance(data, abc.Mapping):
            node = self._mapping(data, path)
        else:
            items = [self.node(item, f"{path}[{index}]") for index, item in enumerate(data)]
            node = Sequence(whole(path), items)
        self._open.pop()
        return node

    def _mapping(self, data: abc.Mapping[object, object], path: str) -> Mapping:
        entries: Entries = {}
        for name, value in data.items():
            key = _scalar(name, path)
            if key.text in entries:
                raise DUPLICATE_KEY.error(whole(path), f'"{key.text}" is there twice')
            entries[key.text] = (key, self.node(value, f"{path}.{key.text}"))
        return Mapping(whole(path), entries)


def _scalar(data: object, path: str) -> Scalar:
    if data is None or isinstance(data, bool):
        text = str(data).lower()
    elif isinstance(data, int) and abs(data) > limits.INTEGER:
        raise BAD_DATA.error(whole(path), f"a number can be at most {limits.INTEGER:,}")
    elif isinstance(data, str | int | float):
        text = normalised(str(data))
    else:
        message = f"a value of type {type(data).__name__} cannot be used here"
        hint = "use dicts, lists, strings, numbers, booleans and None"
        raise BAD_DATA.error(whole(path), message, hint)
    return Scalar(whole(path, text), text)
