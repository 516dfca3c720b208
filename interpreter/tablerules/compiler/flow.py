"""Cuts procedures into instructions, at every point where the game may pause or jump."""

from functools import partial

from tablerules.compiler import runtime
from tablerules.compiler.actions import ActionWriter
from tablerules.compiler.effects import write_effect
from tablerules.compiler.expressions import atom, spend, value, values
from tablerules.compiler.writing import Code, Module, as_tuple
from tablerules.diagnostics.limits import CALL_DEPTH
from tablerules.diagnostics.span import Span
from tablerules.engine import chance, decisions, turns
from tablerules.engine.program import REFUSALS, Action, Asking, Decision, Program
from tablerules.engine.rules import Rules
from tablerules.engine.table import FIRST_LOCAL, RETURN
from tablerules.engine.types import NUMBER, ListOf
from tablerules.language.terms import (
    Call,
    CheckedAction,
    Decide,
    Effect,
    For,
    If,
    Local,
    Pick,
    Procedure,
    Shuffle,
    Step,
    Turns,
    While,
    inner_steps,
)


class ProgramWriter:
    def __init__(self, module: Module, rules: Rules, program: Program) -> None:
        self.module = module
        self.rules = rules
        self.program = program
        self.blocks: list[Code] = []
        self.jumps: dict[int, int] = {}  # instructions that would only jump on
        self._entries: dict[Procedure, int] = {}
        self._actions: dict[CheckedAction, str] = {}

    def new_block(self, span: Span) -> int:
        self.blocks.append(self.module.function("L", span))
        return len(self.blocks) - 1

    def call_number(self, name: str, span: Span) -> int:
        self.program.calls.append((name, span))
        return len(self.program.calls) - 1

    def entry(self, procedure: Procedure) -> int:
        if procedure not in self._entries:
            entry = self._entries[procedure] = self.new_block(procedure.span)
            self.module.write_later(partial(_ProcedureWriter(self, entry).write, procedure))
        return self._entries[procedure]

    def action(self, checked: CheckedAction) -> str:
        if checked not in self._actions:
            procedure = checked.procedure
            entry = self.entry(procedure) if procedure.body else None
            text = self.rules.texts.get("actions", {}).get(procedure.name, "")
            self._actions[checked] = ActionWriter(self.module, checked).write(entry, text)
        return self._actions[checked]

    def finish(self) -> None:
        self.module.build()
        for number in range(len(self.blocks)):
            passed = set()
            while number in self.jumps and number not in passed:
                passed.add(number)
                number = self.jumps[number]
            self.program.instructions.append(self.module.namespace[self.blocks[number].name])
            self.program.places.append(self.blocks[number].span)


class _Slots(dict[Local, str]):
    """Gives each local of a procedure its place in the frame, on first use."""

    def __init__(self) -> None:
        self.size = 0

    def __missing__(self, local: Local) -> str:
        slot = self[local] = f"L[{FIRST_LOCAL + self.size}]"
        self.size += 1
        return slot


def _pauses(steps: list[Step]) -> bool:
    return any(
        not isinstance(step, Effect | If | For) or any(map(_pauses, inner_steps(step)))
        for step in steps
    )


class _ProcedureWriter:
    def __init__(self, writer: ProgramWriter, entry: int) -> None:
        self.writer = writer
        self.slots = _Slots()
        self.enter(entry)

    def write(self, procedure: Procedure) -> None:
        for parameter in procedure.parameters:
            self.slots[parameter]
        room, indent = self.code.room()
        self.steps(procedure.body)
        self.code.line(f"return t.frames.pop()[{RETURN}]")
        if more := self.slots.size - len(procedure.parameters):
            room.append(
                (indent, f"L += {self.writer.module.constant((None,) * more)}", procedure.span)
            )

    def enter(self, block: int) -> None:
        self.block = block
        self.code = self.writer.blocks[block]
        self.code.locals = self.slots

    def jump(self, block: int) -> None:
        if not self.code.lines:
            self.writer.jumps[self.block] = block
        self.code.line(f"return {block}")

    def continue_in(self, span: Span) -> int:
        """Go on in a new instruction, which a loop can come back to."""
        block = self.writer.new_block(span)
        self.jump(block)
        self.enter(block)
        return block

    def leave(self, text: str, span: Span, following: int) -> None:
        self.code.line(f"return {text}", span)
        self.enter(following)

    def steps(self, steps: list[Step]) -> None:
        for step in steps:
            match step:
                case Effect():
                    write_effect(self.code, step)
                case If():
                    self._if(step)
                case For():
                    self._for(step)
                case While():
                    self._while(step)
                case Turns():
                    self._turns(step)
                case Call():
                    self._call(step)
                case Shuffle() | Pick():
                    self._chance(step)
                case Decide():
                    self._decide(step)

    def _if(self, step: If) -> None:
        block, code = self.block, self.code
        join = self.writer.new_block(step.span) if _pauses([step]) else None
        branches = [(f"if {value(code, step.condition)}", step.then)]
        if step.otherwise or join is not None:
            branches.append(("else", step.otherwise))
        for heading, steps in branches:
            with code.block(heading):
                self.steps(steps)
                if join is not None:
                    self.jump(join)
            self.enter(block)
        if join is not None:
            self.enter(join)

    def _for(self, step: For) -> None:
        code, local = self.code, self.slots[step.local]
        items = atom(code, step.items)
        spend(code, items, step.items)
        if not _pauses(step.body):
            with code.block(f"for {local} in {items}"):
                self.steps(step.body)
            return
        kept, place = (self.slots[Local("", NUMBER, step.span)] for _ in range(2))
        code.line(f"{kept}, {place} = {items}, 0")
        head, after = self.continue_in(step.span), self.writer.new_block(step.span)
        self.code.line(f"if {place} == len({kept}): return {after}")
        self.code.line(f"{local} = {kept}[{place}]")
        self.code.line(f"{place} += 1")
        self.steps(step.body)
        self.jump(head)
        self.enter(after)

    def _while(self, step: While) -> None:
        head, after = self.continue_in(step.span), self.writer.new_block(step.span)
        self.code.line(f"if not {value(self.code, step.condition)}: return {after}")
        self.steps(step.body)
        self.jump(head)
        self.enter(after)

    def _turns(self, step: Turns) -> None:
        ending, after = self.writer.new_block(step.span), self.writer.new_block(step.span)
        settings = value(self.code, step.first), str(step.direction), str(ending)
        self.code.line(self.code.call(turns.begin_turns, "t", *settings))
        head, me = self.continue_in(step.span), self.slots[step.me]
        if step.until:
            self.code.line(f"if {value(self.code, step.until)}: return {after}")
        self.code.line(f"{me} = {self.code.call(turns.next_turn, 't')}")
        self.code.line(f"if {me} == {turns.NOBODY}: return {after}")
        self.steps(step.body)
        self.jump(ending)
        self.enter(ending)
        self.steps(step.ending)
        self.jump(head)
        self.enter(after)
        self.code.line("t.turns.pop()")

    def _call(self, step: Call) -> None:
        code, writer = self.code, self.writer
        following = writer.new_block(step.span)
        entries = [one and writer.entry(one) for one in step.procedures]
        entry = str(entries[0]) if entries else "None"
        if step.row:
            entry = code.store(f"{writer.module.constant(entries)}[{value(code, step.row)}]")
            code.line(f"if {entry} is None: return {following}")
        frame = [str(following), str(writer.call_number(step.name, step.span))]
        frame += values(code, step.args)
        too_deep = code.call(runtime.too_deep)
        code.line(f"if len(t.frames) > {CALL_DEPTH}: raise {too_deep}", step.span)
        code.line(f"t.frames.append([{', '.join(frame)}])")
        self.leave(entry, step.span, following)

    def _chance(self, step: Shuffle | Pick) -> None:
        code, following = self.code, self.writer.new_block(step.span)
        if isinstance(step, Shuffle):
            shuffle = code.call(chance.shuffle, "t", value(code, step.zone), str(following))
            self.leave(shuffle, step.span, following)
            return
        assert isinstance(step.items.type, ListOf)
        what = code.module.constant(step.items.type.item), value(code, step.items)
        pick = code.call(chance.pick, "t", *what, str(step.public), str(following))
        self.leave(pick, step.span, following)
        self.code.line(f"{self.slots[step.local]} = t.result")

    def _decide(self, step: Decide) -> None:
        writer = self.writer
        again = self.continue_in(step.span) if step.kind is Asking.MAY_REPEAT else None
        after = writer.new_block(step.span)
        code, decision = self.code, self._decision(step, after if again is None else again, after)

        def arguments(seat: str) -> str:
            self.slots[step.me] = seat
            each = [as_tuple(values(code, terms)) for _, terms in step.actions]
            return as_tuple(each + [as_tuple([seat])] * (step.kind in REFUSALS))

        if step.kind in (Asking.SEALED, Asking.RACE):
            asked, seat = code.store("{}"), code.temporary()
            with code.block(f"for {seat} in {value(code, step.who)}"):
                code.line(f"{asked}[{seat}] = {arguments(seat)}")
            if step.window:
                code.line(f"t.window = {as_tuple(values(code, step.window))}")
            ask = code.call(decisions.ask_together, "t", decision, asked)
        else:
            seat = atom(code, step.who)
            ask = code.call(decisions.ask, "t", decision, seat, arguments(seat))
        self.leave(ask, step.span, after)
        if step.reactions:
            self.code.line(f"{self.slots[step.reactions]} = t.result")

    def _decision(self, step: Decide, resume: int, declined: int) -> str:
        module = self.writer.module
        names = [self.writer.action(action) for action, _ in step.actions]
        refusal = REFUSALS.get(step.kind)
        refusals = [Action(refusal, step.span, refusal=True)] if refusal else []
        call = self.writer.call_number("the action chosen", step.span)

        def decision() -> Decision:
            actions = (*(module.namespace[name] for name in names), *refusals)
            return Decision(step.kind, step.span, actions, call, resume, declined)

        return module.linked(decision)
