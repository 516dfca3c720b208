"""What passes and back ends may know of a built-in function. None of them goes by its name."""

from collections.abc import Callable, Sequence
from enum import Enum, auto
from typing import Any, NamedTuple, Protocol

from tablerules.model.rules import Rules


class Reads(Enum):
    """The parts of the state that a term can look at, beside named zones and variables."""

    FIELDS = auto()  # what a card is
    PLACES = auto()  # where cards lie
    TURNS = auto()  # whose turn it is, the direction of play, who is out
    # No part of the state, but handed on alike: a list's order depends on what its cards are.
    ORDER = auto()


class Surroundings(Protocol):
    """The table, as a built-in sees it."""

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
    # The most items of its list, or its greatest number, from the most items of each argument.
    size: Callable[[Sequence[int]], int] | None = None
    sorts: bool = False  # the order of its list depends on keys
    takes_an_end: bool = False  # its items lie at one end of its first argument
