"""Prints a program's instructions, decisions, scoring and endings for the referee."""

from functools import partial
from typing import Protocol

from tablerules.compiler.python import runtime
from tablerules.compiler.python.action_code import ActionWriter, write_opening
from tablerules.compiler.python.effect_code import logged, write_effect
from tablerules.compiler.python.module import PythonCode, PythonModule, as_tuple
from tablerules.compiler.python.term_code import atom, truth, value, values, write_function
from tablerules.diagnostics.limits import CALL_DEPTH
from tablerules.diagnostics.span import Span
from tablerules.engine import chance, log, turns
from tablerules.engine.moves import decisions
from tablerules.engine.program import PAUSE, EndingRule, Program, ScoreRule
from tablerules.engine.table import FIRST_LOCAL, RETURN, Action, Arguments, Decision, Table
from tablerules.model.faults import Callers
from tablerules.model.ir import instructions as ir
from tablerules.model.ir.instructions import Instruction, Op
from tablerules.model.ir.steps import CheckedAction, Decide, Shuffle
from tablerules.model.ir.terms import Function
from tablerules.model.rules import REFUSALS, Asking
from tablerules.model.types import ListOf


class FlowWatcher(Protocol):
    """Is told just where the fast engine's watched code counts."""

    def step(self, table: Table, span: Span) -> None: ...

    def turn(self, table: Table) -> None: ...


def write_program(module: PythonModule, program: Program, watcher: FlowWatcher | None) -> None:
    """Fills in all of the program that is code."""
    flow, functions = program.prepared, module.namespace
    printer = _Printer(module, program, watcher)
    module.instructions = [*map(printer.new_code, program.cut.instructions)]
    for instruction, code in zip(program.cut.instructions, module.instructions, strict=True):
        printer.print(instruction, code)
    names = {
        score: write_function(module, Function(score.name, [score.me], score.lines))
        for score in (*flow.scoring, *flow.tie_breaks)
    }
    endings = {
        one: write_function(module, Function(one.name, [one.me], one.holds)) for one in flow.endings
    }
    module.finish()
    program.instructions = [functions[code.name] for code in module.instructions]
    program.scoring, program.tie_breaks = (
        [ScoreRule(one.name, one.lines.span, one.item, functions[names[one]]) for one in scores]
        for scores in (flow.scoring, flow.tie_breaks)
    )
    program.endings = [EndingRule(one.name, one.result, functions[endings[one]]) for one in endings]


class _Printer:
    def __init__(self, module: PythonModule, program: Program, watcher: FlowWatcher | None) -> None:
        self._module, self._program, self._watcher = module, program, watcher
        self._actions: dict[CheckedAction, ActionWriter] = {}

    def new_code(self, instruction: Instruction) -> PythonCode:
        is_taker = isinstance(instruction.ops[0], ir.Take)
        return self._module.function("seat, item" if is_taker else "L", instruction.span)

    def print(self, instruction: Instruction, code: PythonCode) -> None:
        frame = instruction.frame
        code.activate(instruction.activation)
        more = len(frame.types) - len(frame.procedure.parameters)
        if more and instruction is self._program.cut.entries[frame.procedure]:
            code.line(f"L += {self._module.constant((None,) * more)}")
        self._ops(code, instruction.ops)

    def _ops(self, code: PythonCode, ops: list[Op]) -> None:
        for op in ops:
            self._op(code, op)

    def _op(self, code: PythonCode, op: Op) -> None:
        names = code.names
        match op:
            case ir.Mark():
                code.span = op.span
                code.activate(op.activation)
                if self._watcher:
                    code.line(code.call(self._watcher.step, "t", self._module.constant(op.span)))
            case ir.Jump():
                code.line(op.target.number if op.is_direct else f"return {op.target.number}")
            case ir.Branch():
                code.branch(truth(code, op.condition), op, partial(self._ops, code))
            case ir.Enter():
                code.enter(op, values(code, op.args))
            case ir.ForEach():
                items, names[op.local] = value(code, op.items), code.temporary()
                with code.block(f"for {names[op.local]} in {items}"):
                    self._ops(code, op.body)
            case ir.NextItem():
                code.line(f"{names[op.local]} = {names[op.items]}[{names[op.place]}]")
                code.line(f"{names[op.place]} += 1")
            case ir.Push():
                self._push(code, op, op.checks_depth)
            case ir.CallByRow():
                entries = self._module.constant([one and one.number for one in op.entries])
                entry = code.store(f"{entries}[{value(code, op.row)}]")
                code.line(f"if {entry} is None: return {op.returns_to.number}")
                self._push(code, op, checks_depth=True)
                code.line(f"return {entry}")
            case ir.Return():
                code.line(f"return t.frames.pop()[{RETURN}]")
            case ir.BeginTurns():
                settings = value(code, op.first), str(op.direction), str(op.turn_end.number)
                code.line(code.call(turns.begin_turns, "t", *settings))
            case ir.NextTurn():
                _next_turn(code, op)
                if self._watcher:
                    code.line(code.call(self._watcher.turn, "t"))
            case ir.SetTurnEnd():
                turn_end = op.turn_end.number if op.turn_end else turns.ENDING
                code.line(f"t.turns[-1].turn_end = {turn_end}")
            case ir.EndTurns():
                code.line("t.turns.pop()")
            case ir.Draw():
                code.line(f"if {_draw(code, op)} == {PAUSE}: return {PAUSE}")
            case ir.Receive():
                code.line(f"{names[op.local]} = t.result")
            case ir.Ask():
                self._ask(code, op)
            case ir.Take():
                self._take(code, op)
            case _:
                write_effect(code, op)

    def _call_number(self, callers: Callers) -> int:
        self._program.calls.append(callers)
        return len(self._program.calls) - 1

    def _push(self, code: PythonCode, op: ir.Push | ir.CallByRow, checks_depth: bool) -> None:
        frame = [op.returns_to.number, self._call_number(op.callers), *values(code, op.args)]
        if checks_depth:
            code.line(f"if len(t.frames) > {CALL_DEPTH}: raise {code.call(runtime.too_deep)}")
        code.line(f"L = [{', '.join(map(str, frame))}]")
        code.line("t.frames.append(L)")

    def _action(self, checked: CheckedAction) -> ActionWriter:
        if checked not in self._actions:
            entry = self._program.cut.entries.get(checked.procedure)
            self._actions[checked] = ActionWriter(
                self._module, checked, entry.number if entry else None
            )
        return self._actions[checked]

    def _refusal(self, step: Decide) -> str:
        return self._module.shared(
            step, lambda: Action(REFUSALS[step.kind], step.span, refusal=True)
        )

    def _ask(self, code: PythonCode, ask: ir.Ask) -> None:
        module, step, call = self._module, ask.step, self._call_number(ask.callers)
        actions = [self._action(offer.action) for offer in step.offers]
        names = [action.name for action in actions]
        if refusal := REFUSALS.get(step.kind):
            names.append(self._refusal(step))
        opening = write_opening(module, step.span, actions, refusal)

        def decision() -> Decision:
            takers = {
                place: module.namespace[module.instructions[one.number].name]
                for place, one in ask.takers.items()
            }
            made = Decision(
                step.kind,
                step.span,
                tuple(module.namespace[name] for name in names),
                module.namespace[opening],
                all(action.is_fixed for action in actions),
                takers.get,
                ask.callers[:-1],
                call,
                ask.resume.number,
                None if ask.reactions is None else FIRST_LOCAL + ask.reactions,
            )
            self._program.decisions.append(made)
            return made

        if step.kind in (Asking.SEALED, Asking.RACE):
            _ask_together(code, step, module.linked(decision))
        else:
            _ask_alone(code, step, module.linked(decision), opening)

    def _take(self, code: PythonCode, take: ir.Take) -> None:
        action = take.action
        name = self._action(action).name if action else self._refusal(take.step)
        given = [code.temporary() for _ in range(action.given if action else 1)]
        bound = [*given, "item"] if action and action.choices else given
        code.line(f"{as_tuple(given)} = t.asked[seat][{take.place}]")
        code.line(logged(log.ACT, given[0], name, as_tuple(bound), None))
        code.line("L = t.frames[-1]")
        if action:
            code.names.update(zip(action.procedure.parameters, bound, strict=True))


def _next_turn(code: PythonCode, op: ir.NextTurn) -> None:
    """The usual case, in which the turn simply passes on, is written out."""
    running = code.store("t.turns[-1]")
    seat = code.store(f"({running}.player + {running}.direction) % {code.module.rules.players}")
    unusual = f"{running}.extra or {running}.skips or {code.state('V')}[{seat}]"
    with code.block(f"if {running}.given is not None or {unusual}"):
        code.line(f"{seat} = {code.call(turns.next_turn, 't')}")
        code.line(f"if {seat} == {turns.NOBODY}: return {op.after.number}")
    code.line(f"else: {running}.player = {seat}")
    code.line(f"{code.names[op.me]} = {seat}")


def _draw(code: PythonCode, op: ir.Draw) -> str:
    step, following = op.step, str(op.following.number)
    if isinstance(step, Shuffle):
        return code.call(chance.shuffle, "t", value(code, step.zone), following)
    assert isinstance(step.items.type, ListOf)
    item_type, items = code.module.constant(step.items.type.item), value(code, step.items)
    return code.call(chance.pick, "t", item_type, items, str(step.public), following)


def _ready_arguments(code: PythonCode, step: Decide) -> list[Arguments] | None:
    """Returns each seat's arguments, if the step passes nothing but `me`."""
    if any(len(offer.args) > 1 for offer in step.offers):
        return None
    count = len(step.offers) + (step.kind in REFUSALS)
    return [((seat,),) * count for seat in range(code.module.rules.players)]


def _arguments(code: PythonCode, step: Decide, seat: str) -> str:
    if ready := _ready_arguments(code, step):
        return f"{code.module.constant(ready)}[{seat}]"
    code.names[step.me] = seat
    each = [as_tuple(values(code, offer.args)) for offer in step.offers]
    if step.kind in REFUSALS:
        each.append(as_tuple([seat]))
    return as_tuple(each)


def _ask_alone(code: PythonCode, step: Decide, decision: str, opening: str) -> None:
    seat = atom(code, step.who)
    arguments = code.store(_arguments(code, step, seat))
    asked = f"{{{seat}: {arguments}}}"
    if ready := _ready_arguments(code, step):
        asked = f"{code.module.constant([dict([one]) for one in enumerate(ready)])}[{seat}]"
    code.line(f"t.decision = {decision}")
    code.line(f"t.asked = {asked}")
    code.line(f"t.drafts = {{{seat}: {opening}(t, {arguments})}}")
    code.line(f"return {PAUSE}")


def _ask_together(code: PythonCode, step: Decide, decision: str) -> None:
    asked, seat = code.store("{}"), code.temporary()
    with code.block(f"for {seat} in {value(code, step.who)}"):
        code.line(f"{asked}[{seat}] = {_arguments(code, step, seat)}")
    if step.window:
        code.line(f"t.window = {as_tuple(values(code, step.window))}")
    code.line(f"return {code.call(decisions.ask_together, 't', decision, asked)}")
