"""Keeps the parts of a table's drawing from one move to the next, as most of them stay the same."""

import functools
from collections.abc import Callable, Hashable
from typing import TYPE_CHECKING, Any, TypeVar

Part = TypeVar("Part")


class cached_property(functools.cached_property[Part]):  # noqa: N801
    """Takes no lock. In Python 3.11, the library's has one for all objects of a class.

    With that, one table's slow work would hold up the same work at every other table.
    """

    if not TYPE_CHECKING:

        def __get__(self, instance, owner=None):
            if instance is None:
                return self
            return vars(instance).setdefault(self.attrname, self.func(instance))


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
