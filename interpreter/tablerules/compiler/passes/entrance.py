"""Lets a position start in a phase.

The result is `play` with a way to that phase's first call. While the table is `seeking`, the
conditions on the way hold and the steps before it are skipped, except those that name a local.
"""

from dataclasses import replace

from tablerules.language.terms import (
    Call,
    Decide,
    Effect,
    For,
    If,
    Pick,
    Procedure,
    Step,
    Term,
    Turns,
    While,
    constant,
)
from tablerules.model.types import BOOLEAN, REACTION, ListOf


class Entrance:
    def __init__(self, phase: str) -> None:
        self.phase = phase
        self.passed: dict[Procedure, None] = {}

    def procedure(self, procedure: Procedure) -> Procedure | None:
        """A copy that leads to the phase, if it calls it."""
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
                    return [Effect("arrive", step.span), step]
                copy = self.procedure(called)
                return [replace(step, procedures=(copy,))] if copy else None
            case If() if then := self._steps(step.then):
                return [replace(step, condition=_forced(step.condition, True), then=then)]
            case If() if otherwise := self._steps(step.otherwise):
                return [
                    replace(step, condition=_forced(step.condition, False), otherwise=otherwise)
                ]
            case While() if body := self._steps(step.body):
                return [replace(step, condition=_forced(step.condition, True), body=body)]
            case For() if body := self._steps(step.body):
                return [replace(step, body=body)]
            case Turns() if body := self._steps(step.body):
                return [replace(step, until=step.until and _forced(step.until, False), body=body)]
        return None


def _forced(condition: Term, truth: bool) -> Term:
    span = condition.span
    seeking = Term("seeking", BOOLEAN, span)
    return Term("if", BOOLEAN, span, seeking, constant(truth, BOOLEAN, span), condition)


def _skippable(step: Step) -> Step:
    if isinstance(step, Pick) or (isinstance(step, Effect) and step.op == "let"):
        return step
    instead: list[Step] = []
    if isinstance(step, Decide) and step.reactions:
        nobody = constant((), ListOf(REACTION), step.span)
        instead.append(Effect("let", step.span, (nobody,), step.reactions))
    return If(step.span, Term("seeking", BOOLEAN, step.span), instead, [step])
