"""Hashes of names and of expressions, which are the same in every process and every variant."""

from hashlib import blake2b
from typing import Any

from tablerules.diagnostics.span import Span
from tablerules.model.ir.nodes import Node
from tablerules.model.ir.operations import Operation
from tablerules.model.ir.terms import Function, Local
from tablerules.model.types import Variable, ZoneKind

_OF_NO_MEANING = (Span, Operation)


def key_of(*names: object) -> int:
    digest = blake2b(repr(names).encode(errors="replace"), digest_size=8).digest()
    return int.from_bytes(digest, signed=True) | 1


class TermKeys:
    """Two terms get one key if they are written alike, and so is all that they call."""

    def __init__(self) -> None:
        self._known: dict[object, int] = {}

    def of(self, part: Any) -> object:
        if isinstance(part, Node | Function):
            if part not in self._known:
                self._known[part] = 0  # for a function that calls itself
                names = part.given_fields if isinstance(part, Node) else ("body",)
                parts = (self.of(getattr(part, name)) for name in names)
                self._known[part] = key_of(type(part).__name__, *parts)
            return self._known[part]
        if isinstance(part, Local | Variable | ZoneKind):
            return part.name
        if isinstance(part, _OF_NO_MEANING):
            return None
        if isinstance(part, dict):
            return self.of([*part.items()])
        return [*map(self.of, part)] if isinstance(part, tuple | list) else str(part)
