"""Keeps a few earlier moments of a game, so that going back costs no more than the way back."""

from collections.abc import Iterator
from typing import Generic, TypeVar

Moment = TypeVar("Moment")
EVERY = 16  # steps


class Checkpoints(Generic[Moment]):
    """Holds moments by their number of steps. The older they are, the further apart they lie."""

    def __init__(self, first: Moment) -> None:
        self._kept = [(0, first)]

    def __iter__(self) -> Iterator[Moment]:
        return iter([moment for _, moment in self._kept])

    def is_due(self, count: int) -> bool:
        return count - self._kept[-1][0] >= EVERY

    def keep(self, count: int, moment: Moment) -> None:
        kept = self._kept
        kept.append((count, moment))
        for place in range(len(kept) - 2, 0, -1):
            before, after = kept[place - 1][0], kept[place + 1][0]
            if after - before <= 2 * (count - after):
                del kept[place]

    def latest(self, count: int) -> tuple[int, Moment]:
        """Return the last one that is not later than so many steps."""
        return next(one for one in reversed(self._kept) if one[0] <= count)

    def drop_after(self, count: int) -> None:
        self._kept = [one for one in self._kept if one[0] <= count]
