"""Cuts procedures into instructions, wherever a game may pause or jump, and lays out frames."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager

from tablerules.compiler.passes.liveness import Locals, needed_during
from tablerules.diagnostics.span import Span
from tablerules.model.faults import Callers
from tablerules.model.ir import instructions as op
from tablerules.model.ir import steps as ir
from tablerules.model.ir.flow import Flow
from tablerules.model.ir.instructions import Activation, CutFlow, FrameLayout, Instruction, Op
from tablerules.model.ir.steps import CheckedAction, Procedure, Step, pauses
from tablerules.model.ir.terms import (
    Compare,
    Constant,
    Count,
    Local,
    LocalValue,
    Not,
    Term,
    read_local,
)
from tablerules.model.rules import REFUSALS, Asking
from tablerules.model.types import BOOLEAN, NUMBER, Type

_CHOSEN = "the action chosen"
_LONGEST_CHAIN = 12  # A back end may use its own stack for direct jumps.


def cut(flow: Flow) -> CutFlow:
    """Cuts all procedures that a game can come to. The flow has been through the other passes."""
    cutter, span = _FlowCutter(), flow.play.span

    def game(*procedures: Procedure) -> Instruction:
        calls: list[Step] = [ir.Call(one.span, one.name, (one,), None, ()) for one in procedures]
        return cutter.entry(Procedure("", span, [], [*calls, ir.EndGame(span)]))

    starts = game(flow.setup, flow.play), game(flow.play)
    while cutter.uncut:
        _ProcedureCutter(cutter, cutter.uncut.pop()).cut()
    cutter.choose_direct_jumps()
    return CutFlow(cutter.instructions, cutter.entries, cutter.decisions, *starts)


class _FlowCutter:
    """Holds what the procedures of one flow share."""

    def __init__(self) -> None:
        self.instructions: list[Instruction] = []
        self.entries: dict[Procedure, Instruction] = {}
        self.decisions: dict[int, op.Ask] = {}
        self.jumps: dict[Instruction, list[op.Jump]] = defaultdict(list)
        self.uncut: list[Instruction] = []  # Chains of calls can be too long for recursion.

    def instruction(self, span: Span, frame: FrameLayout, activation: Activation) -> Instruction:
        self.instructions.append(Instruction(len(self.instructions), span, frame, activation))
        return self.instructions[-1]

    def entry(self, procedure: Procedure) -> Instruction:
        if procedure not in self.entries:
            entry = self.instruction(procedure.span, FrameLayout(procedure), Activation(()))
            self.entries[procedure] = entry
            self.uncut.append(entry)
        return self.entries[procedure]

    def choose_direct_jumps(self) -> None:
        """Makes every jump direct that neither closes a circle nor makes a chain too long.

        The search starts where moves are taken, so that the way from one decision to the next
        stays whole, and a circle is broken on a way that is taken less often.
        """
        chains: dict[Instruction, int] = {}  # This is the longest that starts at each.

        def search(instruction: Instruction, depth: int) -> None:
            chains[instruction], longest = _LONGEST_CHAIN, 0
            for jump in self.jumps[instruction]:
                if jump.target not in chains and depth < _LONGEST_CHAIN:
                    search(jump.target, depth + 1)
                if chains.get(jump.target, _LONGEST_CHAIN) < _LONGEST_CHAIN:
                    jump.is_direct, longest = True, max(longest, 1 + chains[jump.target])
            chains[instruction] = longest

        asks = self.decisions.values()
        after_moves = [one for ask in asks for one in (*ask.takers.values(), ask.resume)]
        for instruction in (*after_moves, *self.instructions):
            if instruction not in chains:
                search(instruction, 0)


class _ProcedureCutter:
    def __init__(self, flow: _FlowCutter, entry: Instruction) -> None:
        self._flow, self._frame = flow, entry.frame
        self._instruction, self._ops = entry, entry.ops  # The next op goes here.
        self._open = [entry.activation]  # The innermost comes last.
        self._taken: list[int] = []  # These slots are in use, in the order of their taking.
        self._free: dict[Type, list[int]] = defaultdict(list)
        self._needed: Locals = frozenset()  # These are read after the step that is being cut.
        self._turns = 0

    def cut(self) -> None:
        procedure = self._frame.procedure
        self._instruction.live = tuple((self._slot(one), one.type) for one in procedure.parameters)
        self._steps(procedure.body)
        self._add(op.Return())

    # ---- Slots

    def _slot(self, local: Local) -> int:
        """Gives the local a slot on its first use."""
        slots, types, free = self._open[-1].slots, self._frame.types, self._free[local.type]
        if local not in slots:
            if not free:
                free.append(len(types))
                types.append(local.type)
            slots[local] = free.pop()
            self._taken.append(slots[local])
        return slots[local]

    def _waiting_point(self, instruction: Instruction) -> Instruction:
        """Notes which slots are live while the frame waits to go on at that instruction."""
        slots = (pair for activation in self._open for pair in activation.slots.items())
        live = {slot: local.type for local, slot in slots if local in self._needed}
        instruction.live = tuple(sorted(live.items()))
        return instruction

    @contextmanager
    def _inside(self, activation: Activation) -> Iterator[None]:
        """Opens the activation, and frees its slots afterwards."""
        taken = len(self._taken)
        self._open.append(activation)
        yield
        self._open.pop()
        while len(self._taken) > taken:
            slot = self._taken.pop()
            self._free[self._frame.types[slot]].append(slot)

    # ---- Instructions

    def _add(self, one: Op) -> None:
        self._ops.append(one)

    def _new(self, span: Span) -> Instruction:
        return self._flow.instruction(span, self._frame, self._open[-1])

    def _go_on_in(self, instruction: Instruction) -> None:
        self._instruction, self._ops = instruction, instruction.ops

    @contextmanager
    def _nested(self, ops: list[Op]) -> Iterator[None]:
        """Adds to the ops of a branch or a loop, and then comes back to their instruction."""
        outer, self._ops = (self._instruction, self._ops), ops
        yield
        self._instruction, self._ops = outer

    def _jump(self, target: Instruction) -> None:
        self._add(jump := op.Jump(target))
        self._flow.jumps[self._instruction].append(jump)

    def _jump_if(self, condition: Term, target: Instruction) -> None:
        self._add(branch := op.Branch(condition, [], []))
        with self._nested(branch.then):
            self._jump(target)

    def _loop_head(self, span: Span) -> Instruction:
        """Goes on in a new instruction, to which a loop can come back."""
        self._jump(head := self._new(span))
        self._go_on_in(head)
        return head

    # ---- Steps

    def _steps(self, steps: list[Step]) -> None:
        outer = self._needed
        needs = needed_during(steps, outer) if pauses(steps) else [outer] * len(steps)
        for step, needed in zip(steps, needs, strict=True):
            self._needed = needed
            self._add(op.Mark(step.span, self._open[-1]))
            self._step(step)
        self._needed = outer

    def _step(self, step: Step) -> None:
        match step:
            case ir.If():
                self._if(step)
            case ir.For():
                self._for(step)
            case ir.While():
                head, after = self._loop_head(step.span), self._new(step.span)
                self._jump_if(Not(BOOLEAN, step.span, step.condition), after)
                self._steps(step.body)
                self._jump(head)
                self._go_on_in(after)
            case ir.Turns():
                self._take_turns(step)
            case ir.InlinedCall():
                callers = self._callers(step.name, step.span)
                self._inline(step.parameters, step.args, step.body, callers)
            case ir.Call():
                self._call(step)
            case ir.Shuffle() | ir.Pick():
                self._add(op.Draw(step, following := self._new(step.span)))
                self._jump(following)
                self._go_on_in(following)
                if isinstance(step, ir.Pick):
                    self._receive(step.local)
            case ir.Decide():
                self._decide(step)
            case ir.SetLocal():
                self._slot(step.local)
                self._add(step)
            case _:
                self._add(step)

    def _receive(self, local: Local) -> None:
        self._slot(local)
        self._add(op.Receive(local))

    def _if(self, step: ir.If) -> None:
        join = self._new(step.span) if pauses([step]) else None
        self._add(branch := op.Branch(step.condition, [], []))
        for ops, steps in ((branch.then, step.then), (branch.otherwise, step.otherwise)):
            with self._nested(ops):
                self._steps(steps)
                if join:
                    self._jump(join)
        if join:
            self._go_on_in(join)

    def _for(self, step: ir.For) -> None:
        span = step.span
        if not pauses(step.body):
            self._add(loop := op.ForEach(step.local, step.items, []))
            with self._nested(loop.body):
                self._steps(step.body)
            return
        items, place = Local("", step.items.type, span), Local("", NUMBER, span)
        self._needed |= {items, place}
        self._slot(step.local)
        self._step(ir.SetLocal(span, items, step.items, is_new=True))
        self._step(ir.SetLocal(span, place, Constant(NUMBER, span, 0), is_new=True))
        head, after = self._loop_head(span), self._new(span)
        length = Count(NUMBER, span, read_local(items, span))
        self._jump_if(Compare(BOOLEAN, span, "==", read_local(place, span), length), after)
        self._add(op.NextItem(step.local, items, place))
        self._steps(step.body)
        self._jump(head)
        self._go_on_in(after)

    def _take_turns(self, step: ir.Turns) -> None:
        turn_end, after = self._new(step.span), self._new(step.span)
        self._add(op.BeginTurns(step.first, step.direction, turn_end, self._turns))
        self._turns += 1
        self._frame.turns = max(self._frame.turns, self._turns)
        self._slot(step.me)
        head = self._loop_head(step.span)
        if step.until:
            self._jump_if(step.until, after)
        self._add(op.NextTurn(step.me, after))
        self._steps(step.body)
        self._jump(turn_end)
        self._go_on_in(turn_end)
        if step.ending:
            self._add(op.SetTurnEnd(None))
            self._steps(step.ending)
            self._add(op.SetTurnEnd(turn_end))
        self._jump(head)
        self._go_on_in(after)
        self._add(op.EndTurns())
        self._turns -= 1

    def _callers(self, name: str, span: Span) -> Callers:
        return (*self._open[-1].callers, (name, span))

    def _inline(
        self, parameters: list[Local], args: tuple[Term, ...], body: list[Step], callers: Callers
    ) -> None:
        outer, inner, may_pause = self._open[-1], Activation(callers), pauses(body)
        self._add(op.Enter(inner, parameters, args))
        with self._inside(inner):
            for local, arg in zip(parameters, args, strict=True):
                # A procedure cannot change its parameters or its caller's locals.
                if isinstance(arg, LocalValue) and arg.local in outer.slots:
                    inner.slots[local] = outer.slots[arg.local]
                elif may_pause:
                    self._slot(local)
            self._steps(body)

    def _call(self, step: ir.Call) -> None:
        following = self._waiting_point(self._new(step.span))
        entries = [self._flow.entry(one) if one else None for one in step.procedures]
        callers = self._callers(step.name, step.span)
        if step.row:
            self._add(op.CallByRow(step.row, entries, step.args, following, callers))
        else:
            [entry] = filter(None, entries)
            self._add(op.Push(entry, step.args, following, callers, checks_depth=True))
            self._jump(entry)
        self._go_on_in(following)

    def _decide(self, step: ir.Decide) -> None:
        again = self._loop_head(step.span) if step.kind is Asking.MAY_REPEAT else None
        after = self._new(step.span)
        resume = self._waiting_point(again or after)
        is_race, callers = step.kind is Asking.RACE, self._callers(_CHOSEN, step.span)
        reactions = self._slot(step.result) if step.result and is_race else None
        ask = self._flow.decisions[resume.number] = op.Ask(step, resume, {}, callers, reactions)
        self._add(ask)
        is_alone = not is_race and step.kind is not Asking.SEALED
        for place, offer in enumerate(step.offers):
            choices = offer.action.choices
            if is_alone and len(choices) <= 1 and not any(choice.size for choice in choices):
                self._take(ask, place, offer.action)
            elif offer.action.procedure.body:
                self._flow.entry(offer.action.procedure)
        if is_alone and step.kind in REFUSALS:
            self._start_taker(ask, op.Take(step, len(step.offers), None), step.span)
            self._jump(after)
        self._go_on_in(after)
        if step.result and not is_race:
            self._receive(step.result)

    def _start_taker(self, ask: op.Ask, take: op.Take, span: Span) -> None:
        self._go_on_in(ask.takers.setdefault(take.place, self._new(span)))
        self._add(take)

    def _take(self, ask: op.Ask, place: int, action: CheckedAction) -> None:
        """Adds the taker of an action whose moves have a single stage."""
        procedure = action.procedure
        args = tuple(read_local(local, procedure.span) for local in procedure.parameters)
        with self._inside(Activation(self._open[-1].callers)):
            self._start_taker(ask, op.Take(ask.step, place, action), procedure.span)
            if action.inline or not procedure.body:
                self._inline(procedure.parameters, args, procedure.body, ask.callers)
                self._jump(ask.resume)
            else:
                entry = self._flow.entry(procedure)
                self._add(op.Push(entry, args, ask.resume, ask.callers, checks_depth=False))
                self._jump(entry)
