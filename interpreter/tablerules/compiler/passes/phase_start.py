"""Lets a position start in a phase.

The result is `play` with a way to that phase's first call. While the table is `seeking`, the
conditions on the way hold and the steps before it are skipped, except those that name a local.
"""

from dataclasses import replace

from tablerules.model.ir.steps import (
    Arrive,
    Call,
    Decide,
    For,
    If,
    Pick,
    Procedure,
    SetLocal,
    Step,
    Turns,
    While,
)
from tablerules.model.ir.terms import Conditional, Constant, Seeking, Term
from tablerules.model.rules import Asking
from tablerules.model.types import BOOLEAN, REACTION, ListOf


class PhaseStart:
    def __init__(self, phase: str) -> None:
        self.phase = phase
        self.passed: dict[Procedure, None] = {}

    def procedure(self, procedure: Procedure) -> Procedure | None:
        """Returns a copy that leads to the phase, if the procedure calls it."""
        if procedure in self.passed:
            return None
        self.passed[procedure] = None
        body = self._steps(procedure.body)
        return replace(procedure, body=body) if body else None

    def _steps(self, steps: list[Step]) -> list[Step] | None:
        for place, step in enumerate(steps):
            if way := self._step(step):
                return [*map(_skippable, steps[:place]), *way, *steps[place + 1 :]]
        return None

    def _step(self, step: Step) -> list[Step] | None:
        match step:
            case Call(row=None, procedures=[Procedure() as called]):
                if step.name == self.phase:
                    return [Arrive(step.span), step]
                copy = self.procedure(called)
                return [step.but(procedures=(copy,))] if copy else None
            case If() if then := self._steps(step.then):
                return [step.but(condition=_forced(step.condition, True), then=then)]
            case If() if otherwise := self._steps(step.otherwise):
                return [step.but(condition=_forced(step.condition, False), otherwise=otherwise)]
            case While() if body := self._steps(step.body):
                return [step.but(condition=_forced(step.condition, True), body=body)]
            case For() if body := self._steps(step.body):
                return [step.but(body=body)]
            case Turns() if body := self._steps(step.body):
                return [step.but(until=step.until and _forced(step.until, False), body=body)]
        return None


def _forced(condition: Term, truth: bool) -> Term:
    span = condition.span
    seeking = Seeking(BOOLEAN, span)
    return Conditional(BOOLEAN, span, seeking, Constant(BOOLEAN, span, truth), condition)


def _skippable(step: Step) -> Step:
    if isinstance(step, Pick) or (isinstance(step, SetLocal) and step.is_new):
        return step
    if isinstance(step, Decide) and step.result and step.kind is not Asking.RACE:
        return step
    instead: list[Step] = []
    if isinstance(step, Decide) and step.result:
        nobody = Constant(ListOf(REACTION), step.span, ())
        instead.append(SetLocal(step.span, step.result, nobody, is_new=True))
    return If(step.span, Seeking(BOOLEAN, step.span), instead, [step])
