"""Marks how far a history was read, so that a look costs no more late in a game than early."""

from typing import NamedTuple

History = list[tuple[int, str, int | None]]


class Bookmark(NamedTuple):
    moves: int = 0
    latest: object = None

    def holds_in(self, history: History) -> bool:
        """Say whether none of the moves that were read has been taken back."""
        moves = self.moves
        return not moves or (moves <= len(history) and history[moves - 1] is self.latest)


def at_the_end(history: History) -> Bookmark:
    return Bookmark(len(history), history[-1] if history else None)
