"""Keeps the parts of a table's drawing from one move to the next, as most of them stay the same."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

Part = TypeVar("Part")


class Memo:
    """Holds one part for each slot, such as a zone, so it grows no larger than the table."""

    def __init__(self) -> None:
        self._kept: dict[Hashable, tuple[object, Any]] = {}

    def part(self, slot: Hashable, inputs: object, make: Callable[[], Part]) -> Part:
        """Return the same object as last time if the inputs are equal. Nobody may change it."""
        kept = self._kept.get(slot)
        part: Part = make() if kept is None or kept[0] != inputs else kept[1]
        self._kept[slot] = inputs, part
        return part
