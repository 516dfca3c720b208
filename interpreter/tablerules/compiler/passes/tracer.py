"""Copies the flow with probes between its steps, from which a story of the game is told."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from tablerules.diagnostics.span import Span
from tablerules.model.ir import steps as ir
from tablerules.model.ir.operations import Operation, Reads
from tablerules.model.ir.parts import steps_from
from tablerules.model.ir.steps import CheckedAction, Procedure, Step
from tablerules.model.ir.terms import (
    Apply,
    Bundle,
    Constant,
    Faces,
    Listing,
    Local,
    LocalValue,
    Part,
    Present,
    Term,
    read_local,
)
from tablerules.model.ir.trace_probes import LISTENER, At, Probe, SentenceTemplate
from tablerules.model.types import ANYTHING, NUMBER

TemplateAt = Callable[[Span, Procedure, Sequence[Local]], SentenceTemplate | None]
_DEEPEST_HAND_ON = 8  # procedures through which a card is followed


def _report(table: Any, probe: Probe, values: tuple[Any, ...]) -> int:
    LISTENER.get()(table, probe, values)
    return 0


_REPORT = Operation(_report, (Reads.FIELDS, Reads.PLACES, Reads.TURNS))


class Tracer:
    def __init__(self, template_at: TemplateAt) -> None:
        self._template_at = template_at
        self.actions: dict[CheckedAction, CheckedAction] = {}
        self._procedures: dict[Procedure, Procedure] = {}
        self._waiting: list[tuple[Procedure, Probe]] = []  # no recursion, as chains may be long

    def procedures(self, setup: Procedure, play: Procedure) -> tuple[Procedure, Procedure]:
        copies = self._procedure(setup, Probe(At.SETUP)), self._procedure(play, Probe(At.ENTRY))
        while self._waiting:
            self._within, entry = self._waiting.pop()
            span, locals_ = self._within.span, self._within.parameters
            entry.parameters = tuple(locals_)
            entry.template = self._template_at(span, self._within, locals_)
            body = self._steps(self._within.body, entry, locals_)
            self._procedures[self._within].body = [self._step_for(entry, span), *body]
        return copies

    def _procedure(self, procedure: Procedure, entry: Probe) -> Procedure:
        if procedure not in self._procedures:
            self._procedures[procedure] = replace(procedure, body=[])
            self._waiting.append((procedure, entry))
        return self._procedures[procedure]

    def _action(self, action: CheckedAction) -> CheckedAction:
        if action not in self.actions:
            entry = Probe(At.ENTRY, action=action, laid=_laid_choices(action))
            self.actions[action] = replace(
                action, procedure=self._procedure(action.procedure, entry)
            )
        return self.actions[action]

    def _step_for(self, probe: Probe, span: Span) -> Step:
        terms = [*probe.guards, *probe.arguments, *filter(None, probe.names.values())]
        terms += (p for one in probe.template or () for p in one.parts if not isinstance(p, str))
        used = {local for term in terms for local in term.uses}
        if probe.decision:
            used.update(local for term in probe.decision.terms for local in term.uses)
            used.discard(probe.decision.me)
        probe.locals = probe.parameters or tuple(sorted(used, key=lambda local: local.name))
        values = Bundle(ANYTHING, span, tuple(read_local(one, span) for one in probe.locals))
        report = Apply(NUMBER, span, "probe", _REPORT, (Constant(ANYTHING, span, probe), values))
        return ir.SetLocal(span, Local("probe", NUMBER, span), report, is_new=True)

    def _steps(self, steps: list[Step], outer: Probe, locals_: Sequence[Local]) -> list[Step]:
        traced: list[Step] = []
        for step in steps:
            traced += self._step(step, outer, locals_)
            if isinstance(step, ir.SetLocal | ir.Pick):
                locals_ = [*locals_, step.local]
            elif isinstance(step, ir.Decide) and step.result:
                locals_ = [*locals_, step.result]
        return traced

    def _block(
        self, step: Step, steps: list[Step], probe: Probe, locals_: Sequence[Local], told: bool
    ) -> list[Step]:
        probe.template = self._template_at(step.span, self._within, locals_) if told else None
        if not steps and not probe.template:
            return []
        return [self._step_for(probe, step.span), *self._steps(steps, probe, locals_)]

    def _step(self, step: Step, outer: Probe, locals_: Sequence[Local]) -> list[Step]:
        before, given = Probe(At.STEP, outer), step
        match step:
            case ir.If():
                before.guards = (step.condition,)
                step = step.but(
                    then=self._block(step, step.then, Probe(At.STEP, before), locals_, True),
                    otherwise=self._steps(step.otherwise, before, locals_),
                )
            case ir.While():
                before.guards = (step.condition,)
                again = Probe(At.STEP, before, before.guards)
                step = step.but(body=self._block(step, step.body, again, locals_, True))
            case ir.For():
                before.guards, before.names = (step.items,), {step.local: step.items}
                inner = [*locals_, step.local]
                step = step.but(
                    body=self._block(step, step.body, Probe(At.STEP, before), inner, True)
                )
            case ir.Turns():
                before.names, inner = {step.me: None}, [*locals_, step.me]
                step = step.with_blocks(lambda steps: self._steps(steps, before, inner))
            case ir.Call():
                before.guards, before.arguments = (step.row,) if step.row else (), step.args
                called = (one and self._procedure(one, Probe(At.ENTRY)) for one in step.procedures)
                step = step.but(procedures=tuple(called))
            case ir.Decide():
                before.decision = step
                offers = [ir.Offer(self._action(one.action), one.args) for one in step.offers]
                step = step.but(offers=offers)
            case ir.SetLocal() if step.is_new and not self._is_changed(step.local):
                before.names = {step.local: step.value}
            case ir.SetLocal() | ir.HandBack() | ir.EndTurn() | ir.EndGame():
                return [step]
            case _:
                after = Probe(At.EFFECT, outer)
                if isinstance(step, ir.Pick) and step.public and not self._is_changed(step.local):
                    after.names = {step.local: None}
                return [step, self._step_for(after, step.span)]
        if before.guards:
            before.may_end_turn = any(isinstance(one, ir.EndTurn) for one in steps_from(given))
        return [self._step_for(before, step.span), step]

    def _is_changed(self, local: Local) -> bool:
        """Say whether a step sets the name again. Then even its old value tells of a condition."""
        assignments = (one for one in ir.walk(self._within.body) if isinstance(one, ir.SetLocal))
        return any(one.local is local and not one.is_new for one in assignments)


def _laid_choices(action: CheckedAction) -> frozenset[Local]:
    """Find the picks that the action lays down, so that whoever sees them arrive knows them."""
    laid = {one.local for one in action.choices if _lays(action.procedure, one.local, 0)}
    for choice in action.choices:
        if choice.local in laid and isinstance(choice.source, Faces):
            laid.update(filter(None, [_only_local(choice.source.card)]))
    return frozenset(laid)


def _lays(procedure: Procedure, local: Local, depth: int) -> bool:
    for step in procedure.body:
        match step:
            case ir.Move(cards=cards) | ir.Show(cards=cards) | ir.MoveFace(face=cards):
                if _only_local(cards) is local:
                    return True
            case ir.Call(row=None, procedures=[Procedure() as called]) if depth < _DEEPEST_HAND_ON:
                for parameter, arg in zip(called.parameters, step.args, strict=True):
                    if _only_local(arg) is local and _lays(called, parameter, depth + 1):
                        return True
    return False


def _only_local(term: Term) -> Local | None:
    while isinstance(term, Present | Listing | Part) and len(term.parts) == 1:
        term = term.parts[0]
    return term.local if isinstance(term, LocalValue) else None
