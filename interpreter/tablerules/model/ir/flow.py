"""A whole ruleset in the IR: its two procedures, and what judges a game once it is over."""

from dataclasses import dataclass, field
from typing import NamedTuple

from tablerules.model.ir.steps import CheckedAction, Procedure
from tablerules.model.ir.terms import Local, Term
from tablerules.model.rules import Result
from tablerules.model.types import Type


class CheckedCase(NamedTuple):
    """A rule for one form of its action."""

    action: CheckedAction | None  # None for `decline` and `done`
    stage: int
    parameters: list[Local]  # `me`, the stage's pick, the choice before it, and the one before that
    merit: Term  # a number, of which the highest is best; or none where the rule does not hold


class CheckedRule(NamedTuple):
    name: str  # of the action
    cases: list[CheckedCase]


class CheckedStrategy(NamedTuple):
    prefer: list[CheckedRule]
    avoid: list[CheckedRule]
    learns: bool  # the `learned` bot decides the rest, and not chance


@dataclass(eq=False)
class CheckedScore:
    name: str
    me: Local
    lines: Term  # a list of bundles: the item, or none if it has no `for`, and the points
    item: Type | None


@dataclass(eq=False)
class CheckedEnding:
    """Judged once the game is over. The checker has put in the steps by which it ends a game."""

    name: str
    me: Local
    holds: Term
    result: Result | None  # None: the score decides


@dataclass(eq=False)
class CheckedMeasure:
    """A number about a finished game. No game runs it, so the passes and back ends leave it out."""

    name: str
    me: Local
    value: Term

    @property
    def is_by_seat(self) -> bool:
        return self.me in self.value.uses

    def seats(self, players: int) -> range:
        """For which it is worked out."""
        return range(players if self.is_by_seat else 1)


@dataclass(eq=False)
class Flow:
    """All of a ruleset that runs."""

    setup: Procedure
    play: Procedure
    scoring: list[CheckedScore]
    tie_breaks: list[CheckedScore]
    endings: list[CheckedEnding] = field(default_factory=list)
    measures: list[CheckedMeasure] = field(default_factory=list)
    strategies: dict[str, CheckedStrategy] = field(default_factory=dict)
