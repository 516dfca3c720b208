"""Lets a list in a JSON file grow and shrink in place, within blanks that were left for it.

A disk writes a sector whole or not at all. No item lies across two, and each brings its own comma,
so after any of the patches, taken in order, the file is JSON and the list has no hole.
"""

from array import array
from collections.abc import Iterable

from tablerules.records.storage import Patch

SECTOR = 512
_LEAST_ROOM = 4 * SECTOR


class NoRoom(Exception):
    """The change cannot be made in place."""


class PaddedList:
    def __init__(self, content: bytearray, items: Iterable[str]) -> None:
        """Add the items to a file's content, with room for a quarter as many again."""
        self._ends = array("q", [len(content)])  # The first is where the list begins.
        self._fixed = 0  # So many items cannot be taken out, as one is longer than a sector.
        for item in items:
            place, data = self._placed(item)
            content += b" " * (place - len(content)) + data
            self._fixed = len(self) if len(data) > SECTOR else self._fixed
        content += b" " * (_LEAST_ROOM + (len(content) - self._ends[0]) // 4)
        self._limit = len(content)

    def __len__(self) -> int:
        return len(self._ends) - 1

    def changed(self, kept: int, items: Iterable[str]) -> list[Patch]:
        """Return the patches that keep only the first items, or else add these. Raise NoRoom."""
        if kept < len(self):
            if kept < self._fixed or any(items):
                raise NoRoom
            first, end = self._ends[kept], self._ends[-1]
            del self._ends[kept + 1 :]
            edges = [first, *range(first - first % SECTOR + SECTOR, end, SECTOR), end]
            return [(a, b" " * (b - a)) for a, b in zip(edges, edges[1:], strict=False)][::-1]
        patches: dict[int, Patch] = {}
        for place, data in map(self._placed, items):
            if len(data) > SECTOR or self._ends[-1] > self._limit:
                raise NoRoom
            first, before = patches.get(place // SECTOR, (place, b""))
            patches[place // SECTOR] = first, before + data
        return [*patches.values()]

    def _placed(self, item: str) -> Patch:
        data, place = (f",{item}" if len(self) else item).encode(), self._ends[-1]
        if place % SECTOR + len(data) > SECTOR:
            place += -place % SECTOR
        self._ends.append(place + len(data))
        return place, data
