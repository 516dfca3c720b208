"""Decides which procedures are written out where they are called, in the caller's frame."""

from dataclasses import dataclass, replace

from tablerules.compiler.estimates import subterms
from tablerules.compiler.writing import Module
from tablerules.language.terms import (
    Call,
    Decide,
    Effect,
    For,
    If,
    Procedure,
    Step,
    Turns,
    While,
    inner_steps,
    terms_of,
)

_SMALL_PROCEDURE = 300  # parts, with all that it may call or offer
_PARTS_PER_STEP = 3
_DEEPEST = 6  # steps within steps


@dataclass(eq=False)
class WrittenOut(Call):
    body: list[Step]


def is_written_out(module: Module, procedure: Procedure) -> bool:
    """A procedure that can reach itself never is, since its size has no end."""
    size, waiting = 0, [(step, 0) for step in procedure.body]
    while waiting:
        step, depth = waiting.pop()
        size += _PARTS_PER_STEP + sum(1 for term in terms_of(step) for _ in subterms(term))
        if size > _SMALL_PROCEDURE or depth > _DEEPEST:
            return False
        waiting += [(inner, depth + 1) for steps in inner_steps(step) for inner in steps]
        if isinstance(step, Call) and not step.row:
            waiting += [(inner, depth) for one in step.procedures if one for inner in one.body]
        if isinstance(step, Decide):
            size += _PARTS_PER_STEP * len(step.actions)
            waiting += [(inner, depth) for one, _ in step.actions for inner in one.procedure.body]
    return module.may_copy(size)


def expanded(module: Module, steps: list[Step], depth: int = 0) -> list[Step]:
    return [_expanded(module, step, depth) for step in steps]


def _expanded(module: Module, step: Step, depth: int) -> Step:
    def inner(steps: list[Step]) -> list[Step]:
        return expanded(module, steps, depth + 1)

    match step:
        case _ if depth > _DEEPEST:
            return step
        case If():
            return replace(step, then=inner(step.then), otherwise=inner(step.otherwise))
        case For() | While():
            return replace(step, body=inner(step.body))
        case Turns():
            return replace(step, body=inner(step.body), ending=inner(step.ending))
        case Call(row=None, procedures=[Procedure() as called]) if is_written_out(module, called):
            body = expanded(module, called.body, depth)
            return WrittenOut(step.span, step.name, step.procedures, None, step.args, body)
    return step


def pauses(steps: list[Step]) -> bool:
    """Whether the steps need more than one instruction."""
    return any(
        pauses(step.body)
        if isinstance(step, WrittenOut)
        else not isinstance(step, Effect | If | For) or any(map(pauses, inner_steps(step)))
        for step in steps
    )
