"""Says what passes and back ends may know of a built-in. None of them goes by its name."""

from collections.abc import Callable, Sequence
from enum import Enum, auto
from typing import Any, NamedTuple, Protocol

from tablerules.model.rules import Rules


class Reads(Enum):
    """Names the parts of the state that a term can look at, beside named zones and variables."""

    FIELDS = auto()  # It reads what a card is.
    PLACES = auto()  # It reads where cards lie.
    TURNS = auto()  # It reads whose turn it is, the direction of play, or who is out.
    # A list's order depends on what its cards are. This is no state, but is handed on alike.
    ORDER = auto()


class Surroundings(Protocol):
    """Is the table as a built-in sees it."""

    rules: Rules
    where: list[int]
    zones: list[tuple[int, ...]]

    @property
    def whose_turn(self) -> int | None: ...

    @property
    def direction(self) -> int: ...

    def is_out(self, seat: int) -> bool: ...


class Operation(NamedTuple):
    """`run` gets the `Surroundings` and the arguments, but only the `Rules` if it reads nothing.

    So an operation cannot look at the table without saying so.
    """

    run: Callable[..., Any]
    reads: tuple[Reads, ...] = ()
    can_fail: bool = True
    # This bounds its list's length, or its number, given the most items of each argument.
    size: Callable[[Sequence[int]], int] | None = None
    sorts: bool = False  # The order of its list depends on keys.
    takes_an_end: bool = False  # Its items lie at one end of its first argument.
    locates: bool = False  # It gives the zone of its one card, or lists all places of that card.
