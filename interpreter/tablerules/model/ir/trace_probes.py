"""What a traced copy of the flow reports while it runs. The flow that is played has none of it."""

from collections.abc import Callable
from contextvars import ContextVar
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any, NamedTuple

from tablerules.model.ir.steps import CheckedAction, Decide
from tablerules.model.ir.terms import Local, Term


class Clause(NamedTuple):
    parts: tuple[str | Term, ...]
    optional: bool  # it is left out where one of its values is missing


SentenceTemplate = tuple[Clause, ...]


class At(Enum):
    SETUP = auto()  # the start of the setup
    ENTRY = auto()  # the start of another procedure, or of an action
    STEP = auto()  # before a step, or at the start of its block
    EFFECT = auto()  # after one


@dataclass(eq=False)
class Probe:
    at: At
    outer: "Probe | None" = None  # in the same procedure
    guards: tuple[Term, ...] = ()  # on which it depends whether the steps within it run
    may_end_turn: bool = False  # so all later steps depend on the guards too
    names: dict[Local, Term | None] = field(default_factory=dict)  # None: its value is public
    arguments: tuple[Term, ...] = ()  # of a call
    parameters: tuple[Local, ...] = ()  # at an entry
    action: CheckedAction | None = None
    laid: frozenset[Local] = frozenset()  # the action's choices that it is sure to move or show
    decision: Decide | None = None
    template: SentenceTemplate | None = None
    locals: tuple[Local, ...] = ()  # whose values it reports


# Gets the table, the probe and the values. Many stories share one traced game.
LISTENER: ContextVar[Callable[[Any, Probe, tuple[Any, ...]], None]] = ContextVar("listener")
