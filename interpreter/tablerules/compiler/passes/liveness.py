"""Finds the locals that the steps which are still to come may read."""

from tablerules.model.ir.steps import Decide, For, InlinedCall, Pick, SetLocal, Step, Turns, While
from tablerules.model.ir.terms import Local
from tablerules.model.rules import Asking

Locals = frozenset[Local]


def needed_during(steps: list[Step], afterwards: Locals) -> list[Locals]:
    """Returns for each step what is read after it, or by itself in a later round."""
    found = []
    for step in reversed(steps):
        afterwards -= _made_by(step)
        found.append(afterwards | _read_again(step))
        afterwards |= _read_by(step)
    return found[::-1]


def _read_in(steps: list[Step]) -> Locals:
    found: Locals = frozenset()
    for step in reversed(steps):
        found = found - _made_by(step) | _read_by(step)
    return found


def _made_by(step: Step) -> set[Local]:
    if isinstance(step, Pick) or (isinstance(step, SetLocal) and step.is_new):
        return {step.local}
    return {step.result} if isinstance(step, Decide) and step.result else set()


def _read_by(step: Step) -> Locals:
    within = frozenset[Local]().union(*map(_read_in, step.blocks))
    if isinstance(step, InlinedCall):
        within -= set(step.parameters)
    found = within.union(*(term.uses for term in step.terms))
    if isinstance(step, For):
        return found - {step.local}
    return found - {step.me} if isinstance(step, Turns | Decide) else found


def _read_again(step: Step) -> Locals:
    if isinstance(step, For):
        return _read_in(step.body) - {step.local}
    if isinstance(step, Turns):
        return _read_by(step) | _read_in(step.ending)
    repeats = isinstance(step, Decide) and step.kind is Asking.MAY_REPEAT
    return _read_by(step) if repeats or isinstance(step, While) else frozenset()
