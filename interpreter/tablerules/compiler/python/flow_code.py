"""Cuts procedures into instructions, at every point where the game may pause or jump."""

from collections.abc import Callable, Sequence
from functools import partial

from tablerules.compiler.python import runtime
from tablerules.compiler.python.action_code import ActionWriter
from tablerules.compiler.python.decision_code import write_decision
from tablerules.compiler.python.effect_code import write_effect
from tablerules.compiler.python.joining import Instructions
from tablerules.compiler.python.live_locals import needed_during
from tablerules.compiler.python.module import PythonCode, PythonModule, Scope
from tablerules.compiler.python.term_code import atom, truth, value, values, write_function
from tablerules.diagnostics.limits import CALL_DEPTH
from tablerules.diagnostics.span import Span
from tablerules.engine import chance, turns
from tablerules.engine.program import PAUSE, EndingRule, OpenScope, Program, ScoreRule, Waiting
from tablerules.engine.table import FIRST_LOCAL, RETURN
from tablerules.model.faults import Callers
from tablerules.model.ir.flow import CheckedScore
from tablerules.model.ir.steps import (
    Call,
    CheckedAction,
    Decide,
    EndGame,
    For,
    If,
    InlinedCall,
    Pick,
    Procedure,
    Shuffle,
    Step,
    Turns,
    While,
    pauses,
)
from tablerules.model.ir.terms import Function, Local
from tablerules.model.types import NUMBER, ListOf


def write_program(module: PythonModule, program: Program) -> None:
    """Fills in the instructions and the score lines."""
    flow, span, writer = program.prepared, program.span, ProgramWriter(module, program)

    def entry(*procedures: Procedure) -> int:
        steps: list[Step] = [Call(one.span, one.name, (one,), None, ()) for one in procedures]
        return writer.entry(Procedure("", span, [], [*steps, EndGame(span)]))

    def score_rule(score: CheckedScore) -> Callable[[], ScoreRule]:
        lines = write_function(module, Function(score.name, [score.me], score.lines))
        return lambda: ScoreRule(score.name, score.lines.span, score.item, module.namespace[lines])

    program.with_setup, program.without_setup = entry(flow.setup, flow.play), entry(flow.play)
    scoring, tie_breaks = [*map(score_rule, flow.scoring)], [*map(score_rule, flow.tie_breaks)]
    endings = [write_function(module, Function(e.name, [e.me], e.holds)) for e in flow.endings]
    writer.finish()
    program.endings = [
        EndingRule(ending.name, ending.result, module.namespace[holds])
        for ending, holds in zip(flow.endings, endings, strict=True)
    ]
    program.scoring = [made() for made in scoring]
    program.tie_breaks = [made() for made in tie_breaks]


class ProgramWriter:
    def __init__(self, module: PythonModule, program: Program) -> None:
        self.module = module
        self.program = program
        self.blocks: list[PythonCode] = []
        self.instructions = Instructions(module, self.blocks)
        self._entries: dict[Procedure, int] = {}
        self._actions: dict[CheckedAction, ActionWriter] = {}

    def new_block(self, span: Span, parameters: str = "L") -> int:
        self.blocks.append(PythonCode(self.module, parameters, span))
        return len(self.blocks) - 1

    def entry(self, procedure: Procedure) -> int:
        if procedure not in self._entries:
            entry = self._entries[procedure] = self.new_block(procedure.span)
            self.program.procedures[entry] = procedure
            self.module.write_later(partial(ProcedureWriter(self, entry).write, procedure))
        return self._entries[procedure]

    def action(self, checked: CheckedAction) -> ActionWriter:
        if checked not in self._actions:
            entry = self.entry(checked.procedure) if checked.procedure.body else None
            self._actions[checked] = ActionWriter(self.module, checked, entry)
        return self._actions[checked]

    def finish(self) -> None:
        self.module.build()
        self.instructions.finish()
        self.program.instructions = self.instructions.functions
        self.program.places = [block.span for block in self.blocks]


class _Frame:
    """Counts a frame's locals. Those of a procedure that is written out are free again after it."""

    def __init__(self) -> None:
        self.used = 0
        self.size = 0


class _Slots(dict[Local, str]):
    """Gives each local its place in the frame, on first use."""

    def __init__(self, frame: _Frame) -> None:
        self.frame = frame

    def __missing__(self, local: Local) -> str:
        frame = self.frame
        slot = self[local] = f"L[{FIRST_LOCAL + frame.used}]"
        frame.used += 1
        frame.size = max(frame.size, frame.used)
        return slot


class ProcedureWriter:
    def __init__(self, writer: ProgramWriter, entry: int) -> None:
        self.writer = writer
        self.module = writer.module
        self.frame = _Frame()
        self.scope = Scope(writer.blocks[entry].span, names=_Slots(self.frame))
        self.open = [OpenScope(None, self.scope.names, {})]
        self._needed: frozenset[Local] = frozenset()  # after the step that is being written
        self.enter(entry)

    @property
    def slots(self) -> dict[Local, str]:
        return self.scope.names

    def write(self, procedure: Procedure) -> None:
        for parameter in procedure.parameters:
            self.slots[parameter]
        self._needed = frozenset(procedure.parameters)
        self.note_live(self.block)
        self._needed = frozenset()
        first, room = self.code, self.code.room()
        self.steps(procedure.body)
        self.code.line(f"return t.frames.pop()[{RETURN}]")
        if more := self.frame.size - len(procedure.parameters):
            first.line_in(room, f"L += {self.module.constant((None,) * more)}")

    def note_live(self, block: int) -> None:
        """The frame may wait here for a decision, and then go on at that instruction."""
        names = {local: name for scope in self.open for local, name in scope.names.items()}
        slots = {
            int(name[2:-1]): local.type
            for local, name in names.items()
            if local in self._needed and name.startswith("L[")
        }
        self.writer.program.live[block] = tuple(sorted(slots.items()))

    def enter(self, block: int) -> None:
        self.block = block
        self.code = self.writer.blocks[block]
        self.code.scope = self.scope

    def jump(self, block: int) -> None:
        self.code.line(block)

    def jump_if(self, condition: str, block: int, span: Span) -> None:
        with self.code.block(f"if {condition}", span):
            self.jump(block)

    def continue_in(self, span: Span) -> int:
        """Go on in a new instruction, which a loop can come back to."""
        block = self.writer.new_block(span)
        self.jump(block)
        self.enter(block)
        return block

    def steps(self, steps: list[Step]) -> None:
        outer = self._needed
        needs = needed_during(steps, outer) if pauses(steps) else [outer] * len(steps)
        for step, needed in zip(steps, needs, strict=True):
            self._needed = needed
            match step:
                case If():
                    self._if(step)
                case For():
                    self._for(step)
                case While():
                    self._while(step)
                case Turns():
                    self._turns(step)
                case InlinedCall():
                    arguments = values(self.code, step.args)
                    callers = self.callers(step.name, step.span)
                    self.run_here(step, step.parameters, step.body, arguments, callers)
                case Call():
                    self._call(step)
                case Shuffle() | Pick():
                    self._chance(step)
                case Decide():
                    write_decision(self, step)
                case _:
                    write_effect(self.code, step)
        self._needed = outer

    def _if(self, step: If) -> None:
        block, code = self.block, self.code
        join = self.writer.new_block(step.span) if pauses([step]) else None
        branches = [(f"if {truth(code, step.condition)}", step.then)]
        if step.otherwise or join is not None:
            branches.append(("else", step.otherwise))
        for heading, steps in branches:
            with code.block(heading, step.span):
                self.steps(steps)
                if join is not None:
                    self.jump(join)
            self.enter(block)
        if join is not None:
            self.enter(join)

    def _for(self, step: For) -> None:
        code, local = self.code, self.slots[step.local]
        items = atom(code, step.items)
        if not pauses(step.body):
            with code.block(f"for {local} in {items}", step.span):
                self.steps(step.body)
            return
        own = Local("", step.items.type, step.span), Local("", NUMBER, step.span)
        kept, place = (self.slots[one] for one in own)
        self._needed |= set(own)
        self.open[-1].loops[step] = kept, place
        code.line(f"{kept}, {place} = {items}, 0", step.span)
        head, after = self.continue_in(step.span), self.writer.new_block(step.span)
        self.jump_if(f"{place} == len({kept})", after, step.span)
        self.code.line(f"{local} = {kept}[{place}]")
        self.code.line(f"{place} += 1")
        self.steps(step.body)
        self.jump(head)
        self.enter(after)

    def _while(self, step: While) -> None:
        head, after = self.continue_in(step.span), self.writer.new_block(step.span)
        self.jump_if(f"not {truth(self.code, step.condition)}", after, step.span)
        self.steps(step.body)
        self.jump(head)
        self.enter(after)

    def _turns(self, step: Turns) -> None:
        ending, after = self.writer.new_block(step.span), self.writer.new_block(step.span)
        settings = value(self.code, step.first), str(step.direction), str(ending)
        self.code.line(self.code.call(turns.begin_turns, "t", *settings))
        head, me = self.continue_in(step.span), self.slots[step.me]
        if step.until:
            self.jump_if(truth(self.code, step.until), after, step.span)
        self._next_turn(me, after, step.span)
        self.steps(step.body)
        self.jump(ending)
        self.enter(ending)
        if step.ending:
            self.code.line(f"t.turns[-1].turn_end = {turns.ENDING}")
            self.steps(step.ending)
            self.code.line(f"t.turns[-1].turn_end = {ending}")
        self.jump(head)
        self.enter(after)
        self.code.line("t.turns.pop()")

    def _next_turn(self, me: str, after: int, span: Span) -> None:
        """The usual case, in which the turn simply passes on, is written out."""
        code = self.code
        running = code.store("t.turns[-1]", span)
        seat = code.store(f"({running}.player + {running}.direction) % {self.module.rules.players}")
        unusual = f"{running}.extra or {running}.skips or {code.state('V')}[{seat}]"
        with code.block(f"if {running}.given is not None or {unusual}"):
            code.line(f"{seat} = {code.call(turns.next_turn, 't')}")
            code.line(f"if {seat} == {turns.NOBODY}: return {after}")
        code.line(f"else: {running}.player = {seat}")
        code.line(f"{me} = {seat}")

    def run_here(
        self,
        step: Step,
        parameters: list[Local],
        body: list[Step],
        arguments: Sequence[str],
        callers: Callers,
    ) -> None:
        outer, used = self.scope, self.frame.used
        inner = Scope(callers[-1][1], callers, _Slots(self.frame))
        # A procedure cannot change its parameters or its caller's locals, so it may share them.
        shared = {name for name in outer.names.values() if name.startswith("L[")}
        for local, argument in zip(parameters, arguments, strict=True):
            if argument in shared or argument.isdigit():
                inner.names[local] = argument
            elif pauses(body):
                self.code.line(f"{inner.names[local]} = {argument}")
            else:
                inner.names[local] = self.code.atom(argument)
        self.scope = self.code.scope = inner
        self.open.append(OpenScope(step, inner.names, {}))
        self.steps(body)
        self.open.pop()
        self.scope = self.code.scope = outer
        self.frame.used = used

    def callers(self, name: str, span: Span) -> Callers:
        return (*self.scope.callers, (name, span))

    def call_number(self, step: Step, callers: Callers) -> int:
        program = self.writer.program
        program.calls.append(callers)
        program.waiting.append(Waiting(step, tuple(self.open)))
        return len(program.calls) - 1

    def push(self, step: Step, following: int, callers: Callers, arguments: list[str]) -> None:
        frame = [str(following), str(self.call_number(step, callers)), *arguments]
        self.code.line(f"L = [{', '.join(frame)}]")
        self.code.line("t.frames.append(L)")

    def _call(self, step: Call) -> None:
        code, writer = self.code, self.writer
        following = writer.new_block(step.span)
        self.note_live(following)
        target: str | int
        if step.row is None:
            [target] = (writer.entry(one) for one in step.procedures if one)
        else:
            entries = [one and writer.entry(one) for one in step.procedures]
            entry = code.store(f"{self.module.constant(entries)}[{value(code, step.row)}]")
            self.jump_if(f"{entry} is None", following, step.span)
            target = f"return {entry}"
        arguments = values(code, step.args)
        too_deep = code.call(runtime.too_deep)
        code.line(f"if len(t.frames) > {CALL_DEPTH}: raise {too_deep}", step.span)
        self.push(step, following, self.callers(step.name, step.span), arguments)
        code.line(target)
        self.enter(following)

    def _chance(self, step: Shuffle | Pick) -> None:
        code, following = self.code, self.writer.new_block(step.span)
        if isinstance(step, Shuffle):
            draw = code.call(chance.shuffle, "t", value(code, step.zone), str(following))
        else:
            assert isinstance(step.items.type, ListOf)
            what = self.module.constant(step.items.type.item), value(code, step.items)
            draw = code.call(chance.pick, "t", *what, str(step.public), str(following))
        code.line(f"if {draw} == {PAUSE}: return {PAUSE}", step.span)
        self.jump(following)
        self.enter(following)
        if isinstance(step, Pick):
            self.code.line(f"{self.slots[step.local]} = t.result")
