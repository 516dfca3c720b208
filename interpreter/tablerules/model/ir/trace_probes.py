"""Defines what a traced copy of the flow reports. The flow that is played has none of it."""

from collections.abc import Callable
from contextvars import ContextVar
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any, NamedTuple

from tablerules.model.ir.steps import CheckedAction, Decide
from tablerules.model.ir.terms import Local, Term


class Clause(NamedTuple):
    parts: tuple[str | Term, ...]
    optional: bool  # It is left out where one of its values is missing.


SentenceTemplate = tuple[Clause, ...]


class At(Enum):
    SETUP = auto()  # The setup starts.
    ENTRY = auto()  # Another procedure starts, or an action.
    STEP = auto()  # A step starts, or its block.
    EFFECT = auto()  # A step has run.


@dataclass(eq=False)
class Probe:
    at: At
    outer: "Probe | None" = None  # It lies in the same procedure.
    guards: tuple[Term, ...] = ()  # These decide whether the steps within it run.
    may_end_turn: bool = False  # Then all later steps depend on the guards too.
    names: dict[Local, Term | None] = field(default_factory=dict)  # A public one has None.
    arguments: tuple[Term, ...] = ()  # A call has these.
    parameters: tuple[Local, ...] = ()  # An entry has these.
    action: CheckedAction | None = None
    laid: frozenset[Local] = frozenset()  # The action is sure to move or show these choices.
    decision: Decide | None = None
    template: SentenceTemplate | None = None
    locals: tuple[Local, ...] = ()  # It reports their values.


# It gets the table, the probe and the values. Many stories share one traced game.
LISTENER: ContextVar[Callable[[Any, Probe, tuple[Any, ...]], None]] = ContextVar("listener")
