"""Writes a decision: the lines that ask, and the instructions that take each answer."""

from typing import TYPE_CHECKING

from tablerules.compiler import loops
from tablerules.compiler.actions import ActionWriter
from tablerules.compiler.expressions import atom, values
from tablerules.compiler.inlining import expanded, is_written_out
from tablerules.compiler.openings import write_opening
from tablerules.compiler.writing import Code, as_tuple
from tablerules.engine import log
from tablerules.engine.moves import decisions
from tablerules.engine.program import PAUSE, Action, Arguments, Decision, Taker
from tablerules.language.terms import Decide
from tablerules.model.rules import REFUSALS, Asking

if TYPE_CHECKING:
    from tablerules.compiler.flow import ProcedureWriter

_CHOSEN = "the action chosen"


def write_decision(flow: "ProcedureWriter", step: Decide) -> None:
    module, writer = flow.module, flow.writer
    again = flow.continue_in(step.span) if step.kind is Asking.MAY_REPEAT else None
    after = writer.new_block(step.span)
    resume = after if again is None else again
    actions = [writer.action(action) for action, _ in step.actions]
    word = REFUSALS.get(step.kind)
    refusals = [Action(word, step.span, refusal=True)] if word else []
    opening = write_opening(module, step.span, actions, word)
    call, callers = writer.call_number(flow.callers(_CHOSEN, step.span)), flow.scope.callers
    takers: dict[int, int] = {}  # by the action's place

    def taker(place: int) -> Taker | None:
        return writer.instructions.compiled(takers[place]) if place in takers else None

    decision = module.linked(
        lambda: Decision(
            step.kind,
            step.span,
            (*(module.namespace[action.name] for action in actions), *refusals),
            module.namespace[opening],
            all(action.is_fixed for action in actions),
            taker,
            callers,
            call,
            resume,
        )
    )
    module.linked(lambda: writer.program.decisions.append(module.namespace[decision]))
    if step.kind in (Asking.SEALED, Asking.RACE):
        _ask_together(flow.code, step, decision)
    else:
        _ask(flow.code, step, decision, opening)
        for place, action in enumerate(actions):
            if len(action.choices) <= 1 and not any(choice.size for choice in action.choices):
                takers[place] = _take(flow, step, action, place, resume)
        for refusal in refusals:
            takers[len(actions)] = _decline(flow, refusal, after)
    flow.enter(after)
    if step.reactions:
        flow.code.line(f"{flow.slots[step.reactions]} = t.result")


def _ready_arguments(code: Code, step: Decide) -> list[Arguments] | None:
    """For each seat, if the step passes nothing but `me`."""
    if any(len(terms) > 1 for _, terms in step.actions):
        return None
    count = len(step.actions) + (step.kind in REFUSALS)
    return [((seat,),) * count for seat in range(code.module.rules.players)]


def _arguments(code: Code, step: Decide, seat: str) -> str:
    if ready := _ready_arguments(code, step):
        return f"{code.module.constant(ready)}[{seat}]"
    loops.bind(code, step.me, seat)
    each = [as_tuple(values(code, terms)) for _, terms in step.actions]
    return as_tuple(each + [as_tuple([seat])] * (step.kind in REFUSALS))


def _ask(code: Code, step: Decide, decision: str, opening: str) -> None:
    seat = atom(code, step.who)
    arguments = code.store(_arguments(code, step, seat))
    asked = f"{{{seat}: {arguments}}}"
    if ready := _ready_arguments(code, step):
        asked = f"{code.module.constant([dict([one]) for one in enumerate(ready)])}[{seat}]"
    code.line(f"t.decision = {decision}")
    code.line(f"t.asked = {asked}")
    code.line(f"t.drafts = {{{seat}: {opening}(t, {arguments})}}", step.span)
    code.line(f"return {PAUSE}")


def _ask_together(code: Code, step: Decide, decision: str) -> None:
    asked = code.store("{}")

    def ask(item: str) -> None:
        seat = code.atom(item)
        code.line(f"{asked}[{seat}] = {_arguments(code, step, seat)}")

    loops.each(code, step.who, ask)
    if step.window:
        code.line(f"t.window = {as_tuple(values(code, step.window))}")
    code.line(f"return {code.call(decisions.ask_together, 't', decision, asked)}", step.span)


def _take(
    flow: "ProcedureWriter", step: Decide, action: ActionWriter, place: int, resume: int
) -> int:
    """The instruction that takes a whole move of one stage, and goes on with the game."""
    procedure, callers = action.checked.procedure, flow.callers(_CHOSEN, step.span)
    flow.enter(taker := flow.writer.new_block(procedure.span, "seat, item"))
    code = flow.code
    given = [code.temporary() for _ in range(action.given)]
    bound = given + ["item"] * len(action.choices)
    code.line(f"{as_tuple(given)} = t.asked[seat][{place}]")
    code.line(f"t.log.append(({log.ACT}, {given[0]}, {action.name}, {as_tuple(bound)}, None))")
    if not procedure.body or is_written_out(flow.module, procedure):
        code.line("L = t.frames[-1]")
        flow.run_here(procedure, expanded(flow.module, procedure.body), bound, callers)
        flow.jump(resume)
    else:
        flow.push(resume, callers, bound)
        flow.jump(flow.writer.entry(procedure))
    return taker


def _decline(flow: "ProcedureWriter", refusal: Action, following: int) -> int:
    flow.enter(taker := flow.writer.new_block(refusal.span, "seat, item"))
    bound, action = flow.code.store("t.asked[seat][-1]"), flow.module.constant(refusal)
    flow.code.line(f"t.log.append(({log.ACT}, {bound}[0], {action}, {bound}, None))")
    flow.code.line("L = t.frames[-1]")
    flow.jump(following)
    return taker
