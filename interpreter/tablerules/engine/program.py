"""A compiled ruleset: the instructions that the loop runs, and what its decisions offer."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from tablerules.diagnostics.span import Span
from tablerules.engine.table import Decision, Frame, Table
from tablerules.model.faults import Callers
from tablerules.model.ir import secrecy
from tablerules.model.ir.flow import Flow
from tablerules.model.ir.heap_order import heaps_with_order
from tablerules.model.ir.parts import Parts
from tablerules.model.ir.steps import For, Procedure, Step, Tell
from tablerules.model.ir.terms import Local
from tablerules.model.rules import Result, Rules
from tablerules.model.types import Type, ZoneKind

PAUSE = -1  # what an instruction returns in place of the next one's number

Instruction = Callable[[Table, Frame], int]


class ScoreRule(NamedTuple):
    name: str
    span: Span
    item: Type | None  # what it has one line for
    lines: Callable[[Table, int], Sequence[tuple[Any, int]]]


class EndingRule(NamedTuple):
    name: str
    result: Result | None
    holds: Callable[[Table, int], bool]


class OpenScope(NamedTuple):
    """The locals of a procedure, or of one that is written out in it, in generated code."""

    entered_by: Step | None
    names: dict[Local, str]
    loops: dict[For, tuple[str, str]]  # the items of each, and how many have had their round


def slot_number(name: str) -> int:
    """Of a local that generated code keeps in its frame, as `L[3]`."""
    return int(name[2:-1])


class Waiting(NamedTuple):
    """A call or a decision, for whoever needs to read the frame that waits there."""

    step: Step
    scopes: tuple[OpenScope, ...]


@dataclass(eq=False)
class Program:
    span: Span
    rules: Rules
    checked: Flow  # the IR before the passes
    prepared: Flow  # and after them, which is what a back end reads
    instructions: list[Instruction] = field(default_factory=list)
    places: list[Span] = field(default_factory=list)  # of each instruction
    calls: list[Callers] = field(default_factory=list)  # that lead from one frame to the next
    waiting: list[Waiting] = field(default_factory=list)  # for each of those
    procedures: dict[int, Procedure] = field(default_factory=dict)  # by their first instructions
    decisions: list[Decision] = field(default_factory=list)  # pickles refer to them by place
    # By the instruction at which a frame goes on: the place and type of each local yet to be read.
    live: dict[int, tuple[tuple[int, Type], ...]] = field(default_factory=dict)
    with_setup: int = 0
    without_setup: int = 0
    scoring: list[ScoreRule] = field(default_factory=list)
    tie_breaks: list[ScoreRule] = field(default_factory=list)
    endings: list[EndingRule] = field(default_factory=list)

    @cached_property
    def tells(self) -> bool:
        return any(isinstance(step, Tell) for step in Parts(self.checked).steps)

    @cached_property
    def reads_faces(self) -> bool:
        return secrecy.reads_faces(self.checked)

    @cached_property
    def heaps_with_order(self) -> dict[ZoneKind, bool]:
        return heaps_with_order(self.checked, self.rules)

    @cached_property
    def scores_read_secrets(self) -> bool:
        lines = [score.lines for score in self.checked.scoring]
        return secrecy.may_read_secrets(self.checked, self.rules, lines)
