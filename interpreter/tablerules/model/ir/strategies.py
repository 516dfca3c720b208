"""A way to play that a ruleset spells out: moves to prefer, and moves to avoid."""

from typing import TYPE_CHECKING, NamedTuple

from tablerules.model.ir.terms import Local, Term

if TYPE_CHECKING:
    from tablerules.model.ir.steps import CheckedAction


class CheckedCase(NamedTuple):
    """A rule for one form of its action."""

    action: "CheckedAction | None"  # None for `decline` and `done`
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
