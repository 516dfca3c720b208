"""The raw log: everything that happened, secrets included, as cheap tuples.

Nothing shows it, and only `Reader` takes it apart: an entry is one of the numbers below, followed
by the arguments of that number's method. What a seat saw is worked out from it only when asked, so
that plain playouts do not pay for events.
"""

from collections.abc import Callable, Iterable
from typing import Any

from tablerules.engine.table import Action, Bound, LogEntry
from tablerules.model.rules import Landing
from tablerules.model.types import CardType, SeenBy, Type, Variable

Cards = tuple[int, ...]

MOVE, TURN, SHOW, SWAP, REVERSE, SHUFFLE, PICK, SET, SAY, ACT, ROLL, TELL = range(12)


def is_logged(variable: Variable) -> bool:
    """A card's quiet variable is, as it tells which of two copies a move has picked."""
    is_needed = not variable.quiet or isinstance(variable.per, CardType)
    return is_needed and variable.seen_by is not SeenBy.NOBODY


class Reader:
    """Goes through entries. A subclass overrides the methods of those that concern it."""

    def read(self, entries: Iterable[LogEntry]) -> None:
        methods: tuple[Callable[..., None], ...] = (
            *(self.move, self.turn, self.show, self.swap, self.reverse),
            *(self.shuffle, self.pick, self.assign, self.say, self.act, self.roll, self.tell),
        )
        for entry in entries:
            methods[entry[0]](*entry[1:])

    def move(self, cards: Cards, target: int, landing: Landing) -> None:
        pass

    def turn(self, cards: Cards, face_up: bool) -> None:
        pass

    def show(self, cards: Cards, seats: tuple[int, ...] | None) -> None:
        """The cards are shown to these seats, or to everyone if none are named."""

    def swap(self, one: int, other: int) -> None:
        pass

    def reverse(self, zone: int) -> None:
        pass

    def shuffle(self, zone: int, order: Cards) -> None:
        pass

    def pick(self, type_: Type, items: tuple[Any, ...], item: Any, public: bool) -> None:
        pass

    def assign(self, variable: Variable, owner: int, value: Any, is_silent: bool = False) -> None:
        """No event tells of a quiet variable, or of one whose lifetime has ended."""

    def say(self, parts: tuple[str | Type, ...], values: tuple[Any, ...]) -> None:
        """The rules say something. Each part is words, or the type of the next value."""

    def act(self, seat: int, action: Action, bound: Bound, after_ms: int | None) -> None:
        pass

    def roll(self, sides: tuple[tuple[int, int], ...]) -> None:
        """Each die or tile has a new face in play. An unseen pick came before each die's."""

    def tell(
        self, cards: Cards, seats: tuple[int, ...] | None, field: str, asked: tuple[Any, ...]
    ) -> None:
        """A field of each card is told, or whether it has the value asked, if there is one."""
