"""Holds a whole ruleset in the IR: its procedures, what judges a game, and its strategies."""

from dataclasses import dataclass, field
from typing import NamedTuple

from tablerules.model.ir.steps import CheckedAction, Procedure
from tablerules.model.ir.terms import Function, Local, Term
from tablerules.model.rules import Result
from tablerules.model.types import CardType, Type


class CheckedCase(NamedTuple):
    """Holds a strategy's rule for one form of its action."""

    action: CheckedAction | None  # `decline` and `done` have None.
    stage: int
    parameters: list[Local]  # These are `me`, the stage's pick, and the two choices before it.
    merit: Term  # The highest number is best, and it is none where the rule does not hold.


class CheckedRule(NamedTuple):
    name: str  # This names the action.
    cases: list[CheckedCase]


class CheckedStrategy(NamedTuple):
    prefer: list[CheckedRule]
    avoid: list[CheckedRule]
    learns: bool  # The `learned` bot decides the rest, and not chance.


@dataclass(eq=False)
class CheckedScore:
    name: str
    me: Local
    lines: Term  # It lists bundles of the item, which is none without a `for`, and the points.
    item: Type | None


@dataclass(eq=False)
class CheckedEnding:
    """An ending is judged once the game is over. The checker adds the steps that end it."""

    name: str
    me: Local
    holds: Term
    result: Result | None  # With None, the score decides.


@dataclass(eq=False)
class CheckedMeasure:
    """A measure is a number about a finished game. The passes and back ends leave it out."""

    name: str
    me: Local
    value: Term
    is_share: bool = False  # It was written as true or false.

    @property
    def is_by_seat(self) -> bool:
        return self.me in self.value.uses

    def seats(self, players: int) -> range:
        """Returns the seats for which it is worked out."""
        return range(players if self.is_by_seat else 1)


@dataclass(eq=False)
class Flow:
    """Holds all of a ruleset that runs."""

    setup: Procedure
    play: Procedure
    scoring: list[CheckedScore]
    tie_breaks: list[CheckedScore]
    endings: list[CheckedEnding] = field(default_factory=list)
    measures: list[CheckedMeasure] = field(default_factory=list)
    strategies: dict[str, CheckedStrategy] = field(default_factory=dict)
    # Views read the live fields by these functions of a card. The passes leave them out.
    live: dict[CardType, dict[str, Function]] = field(default_factory=dict)
