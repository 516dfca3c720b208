"""Keeps only the steps of a dry run that bear on its condition, and makes them pay for work."""

from dataclasses import dataclass, field
from typing import NamedTuple

from tablerules.language.ahead.certainty import Location
from tablerules.model.ir import steps as ir
from tablerules.model.ir.parts import entered, steps_from
from tablerules.model.ir.steps import Procedure, Step
from tablerules.model.ir.terms import Charged, Constant, Local
from tablerules.model.rules import Rules
from tablerules.model.types import NUMBER

_WORK_PER_STEP = 4
_PARTS_SAVED_PER_UNIT = 64  # The referee saves all zones, cards and variables for a dry run.


class Access(NamedTuple):
    reads: set[Location]
    writes: set[Location]


def sliced(procedure: Procedure, accesses: dict[Step, Access], read: set[Location]) -> list[Step]:
    """Changes the steps in place, as they are the dry run's own copies."""
    steps, live, size = [*steps_from(*procedure.body)], set[Step](), None
    # One call of a procedure may need steps that another call then runs too.
    while size != (size := len(live)):
        _Slicer(accesses, {*read}, live).mark(procedure.body)
    for block in (procedure.body, *(block for step in steps for block in _blocks(step))):
        block[:] = [step for step in block if step in live]
    return procedure.body


@dataclass
class _Slicer:
    """Goes backwards through the steps, while more and more is needed."""

    accesses: dict[Step, Access]
    needed: set[Location]
    live: set[Step]
    entered_with: dict[int, int] = field(default_factory=dict)  # how much was needed, by block

    def mark(self, block: list[Step]) -> None:
        if self.entered_with.get(id(block)) == len(self.needed):
            return
        self.entered_with[id(block)] = len(self.needed)
        for step in reversed(block):
            size = None
            while size != (size := len(self.needed)):
                if self._matters(step):
                    self.live.add(step)
                    self.needed |= self.accesses[step].reads
                if not isinstance(step, ir.For | ir.While | ir.Call):
                    break

    def _matters(self, step: Step) -> bool:
        for block in _blocks(step):
            self.mark(block)
        return (
            step in self.live
            or isinstance(step, ir.EndTurn | ir.EndGame)
            or not self.needed.isdisjoint(self.accesses[step].writes)
            or any(not self.live.isdisjoint(block) for block in _blocks(step))
        )


def paid(steps: list[Step], rules: Rules) -> list[Step]:
    """Lets the dry run pay, and each of its rounds and calls, as no engine's loop counts them."""
    repeated = (one for one in steps_from(*steps) if not isinstance(one, ir.If))
    for block in {id(block): block for one in repeated for block in _blocks(one)}.values():
        _charge(block, 0)
    variables = sum(len(one.owners) for one in rules.variables.values())
    cards = sum(len(one.copies) for one in rules.kinds)
    _charge(steps, (len(rules.zones) + 2 * cards + variables) // _PARTS_SAVED_PER_UNIT)
    return steps


def _charge(block: list[Step], more: int) -> None:
    if block:
        span, work = block[0].span, more + _WORK_PER_STEP * sum(1 for _ in ir.walk(block))
        charged = Charged(NUMBER, span, work, Constant(NUMBER, span, 0))
        block.insert(0, ir.SetLocal(span, Local("", NUMBER, span), charged, is_new=True))


def _blocks(step: Step) -> list[list[Step]]:
    return [*step.blocks, *(procedure.body for procedure in entered(step))]
