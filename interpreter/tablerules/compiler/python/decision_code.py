"""Writes a decision: the lines that ask, and the instructions that take each answer."""

from typing import TYPE_CHECKING

from tablerules.compiler.python.action_code import ActionWriter
from tablerules.compiler.python.effect_code import logged
from tablerules.compiler.python.module import PythonCode, PythonModule, as_tuple
from tablerules.compiler.python.term_code import atom, value, values
from tablerules.diagnostics.limits import MOVES_PER_DECISION
from tablerules.diagnostics.span import Span
from tablerules.engine import log
from tablerules.engine.moves import decisions
from tablerules.engine.moves.offers import too_many
from tablerules.engine.program import PAUSE, slot_number
from tablerules.engine.table import Action, Arguments, Decision, Taker
from tablerules.model.ir.steps import Decide
from tablerules.model.rules import REFUSALS, Asking

if TYPE_CHECKING:
    from tablerules.compiler.python.flow_code import ProcedureWriter

_CHOSEN = "the action chosen"


def write_decision(flow: "ProcedureWriter", step: Decide) -> None:
    module, writer = flow.module, flow.writer
    again = flow.continue_in(step.span) if step.kind is Asking.MAY_REPEAT else None
    after = writer.new_block(step.span)
    resume = after if again is None else again
    flow.note_live(resume)
    actions = [writer.action(offer.action) for offer in step.offers]
    word = REFUSALS.get(step.kind)
    refusals = [Action(word, step.span, refusal=True)] if word else []
    opening = _write_opening(module, step.span, actions, word)
    call, callers = flow.call_number(step, flow.callers(_CHOSEN, step.span)), flow.scope.callers
    is_race = step.kind is Asking.RACE
    reactions = slot_number(flow.slots[step.result]) if step.result and is_race else None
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
            reactions,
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
    if step.result and not is_race:
        flow.code.line(f"{flow.slots[step.result]} = t.result")


def _write_opening(
    module: PythonModule, span: Span, actions: list[ActionWriter], refusal: str | None
) -> str:
    """A function from the seat's arguments to its draft."""
    code = module.function("arguments", span)
    alone = len(actions) == 1 and not refusal
    code.line("offers = {}")
    for place, action in enumerate(actions):
        code.line(f"b = arguments[{place}]")
        action.write_offers(code, alone)
    if refusal:
        code.line(f"offers[{module.constant(refusal)}] = None")
    else:
        names = module.constant([action.checked.procedure.name for action in actions])
        code.line(f"if not offers: raise {code.call(decisions.no_move, 'arguments', names)}")
    if not alone:
        code.line(f"if len(offers) > {MOVES_PER_DECISION}: raise {code.call(too_many)}")
    code.line("return offers, None, (), (), None")
    return code.name


def _ready_arguments(code: PythonCode, step: Decide) -> list[Arguments] | None:
    """For each seat, if the step passes nothing but `me`."""
    if any(len(offer.args) > 1 for offer in step.offers):
        return None
    count = len(step.offers) + (step.kind in REFUSALS)
    return [((seat,),) * count for seat in range(code.module.rules.players)]


def _arguments(code: PythonCode, step: Decide, seat: str) -> str:
    if ready := _ready_arguments(code, step):
        return f"{code.module.constant(ready)}[{seat}]"
    code.scope.names[step.me] = seat
    each = [as_tuple(values(code, offer.args)) for offer in step.offers]
    return as_tuple(each + [as_tuple([seat])] * (step.kind in REFUSALS))


def _ask(code: PythonCode, step: Decide, decision: str, opening: str) -> None:
    seat = atom(code, step.who)
    arguments = code.store(_arguments(code, step, seat))
    asked = f"{{{seat}: {arguments}}}"
    if ready := _ready_arguments(code, step):
        asked = f"{code.module.constant([dict([one]) for one in enumerate(ready)])}[{seat}]"
    code.line(f"t.decision = {decision}")
    code.line(f"t.asked = {asked}")
    code.line(f"t.drafts = {{{seat}: {opening}(t, {arguments})}}", step.span)
    code.line(f"return {PAUSE}")


def _ask_together(code: PythonCode, step: Decide, decision: str) -> None:
    asked = code.store("{}")
    seat = code.temporary()
    with code.block(f"for {seat} in {value(code, step.who)}"):
        code.line(f"{asked}[{seat}] = {_arguments(code, step, seat)}")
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
    given = [code.temporary() for _ in range(action.checked.given)]
    bound = given + ["item"] * len(action.choices)
    code.line(f"{as_tuple(given)} = t.asked[seat][{place}]")
    code.line(logged(log.ACT, given[0], action.name, as_tuple(bound), None))
    if not procedure.body or action.checked.inline:
        code.line("L = t.frames[-1]")
        flow.run_here(step, procedure.parameters, procedure.body, bound, callers)
        flow.jump(resume)
    else:
        flow.push(step, resume, callers, bound)
        flow.jump(flow.writer.entry(procedure))
    return taker


def _decline(flow: "ProcedureWriter", refusal: Action, following: int) -> int:
    flow.enter(taker := flow.writer.new_block(refusal.span, "seat, item"))
    bound, action = flow.code.store("t.asked[seat][-1]"), flow.module.constant(refusal)
    flow.code.line(logged(log.ACT, f"{bound}[0]", action, bound, None))
    flow.code.line("L = t.frames[-1]")
    flow.jump(following)
    return taker
