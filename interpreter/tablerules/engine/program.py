"""A compiled ruleset: the instructions that the loop runs, and what its decisions offer."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from tablerules.diagnostics.span import Span
from tablerules.engine.table import FIRST_LOCAL, RETURN, Decision, Frame, Table
from tablerules.model.faults import Callers
from tablerules.model.ir import secrecy
from tablerules.model.ir.flow import Flow
from tablerules.model.ir.instructions import CutFlow, Instruction
from tablerules.model.ir.parts import Parts
from tablerules.model.ir.steps import Tell
from tablerules.model.ir.zone_order import order_dependent_zones
from tablerules.model.rules import Result, Rules
from tablerules.model.types import CardType, Type, ZoneKind
from tablerules.source.ruleset_source import RulesetSource

PAUSE = -1  # what an instruction returns in place of the next one's number


class ScoreRule(NamedTuple):
    name: str
    span: Span
    item: Type | None  # what it has one line for
    lines: Callable[[Table, int], Sequence[tuple[Any, int]]]


class EndingRule(NamedTuple):
    name: str
    result: Result | None
    holds: Callable[[Table, int], bool]


@dataclass(eq=False)
class Program:
    span: Span
    rules: Rules
    checked: Flow  # This is the IR before the passes.
    prepared: Flow  # This is the IR after them, which is what a back end reads.
    cut: CutFlow
    instructions: list[Callable[[Table, Frame], int]] = field(default_factory=list)
    calls: list[Callers] = field(default_factory=list)  # These lead from one frame to the next.
    decisions: list[Decision] = field(default_factory=list)  # Pickles refer to them by place.
    scoring: list[ScoreRule] = field(default_factory=list)
    tie_breaks: list[ScoreRule] = field(default_factory=list)
    endings: list[EndingRule] = field(default_factory=list)
    source: RulesetSource | None = None  # A fault may be the doing of one of its variants.
    live: dict[CardType, dict[str, Callable[[Table, int], Any]]] = field(default_factory=dict)

    @property
    def with_setup(self) -> int:
        return self.cut.with_setup.number

    @property
    def without_setup(self) -> int:
        return self.cut.without_setup.number

    def waiting_frames(self, table: Table) -> Iterator[tuple[list[Any], Instruction]]:
        """Yields the slots of each frame at a decision, with the instruction where it goes on."""
        assert table.decision is not None
        resumed = [*(frame[RETURN] for frame in table.frames[1:]), table.decision.resume]
        for frame, number in zip(table.frames, resumed, strict=True):
            yield frame[FIRST_LOCAL:], self.cut.instructions[number]

    @cached_property
    def tells(self) -> bool:
        return any(isinstance(step, Tell) for step in Parts(self.checked).steps)

    @cached_property
    def reads_faces(self) -> bool:
        return secrecy.reads_faces(self.checked)

    @cached_property
    def order_dependent_zones(self) -> dict[ZoneKind, bool]:
        return order_dependent_zones(self.checked, self.rules)

    @cached_property
    def scores_read_secrets(self) -> bool:
        lines = [score.lines for score in self.checked.scoring]
        return secrecy.may_read_secrets(self.checked, self.rules, lines)
