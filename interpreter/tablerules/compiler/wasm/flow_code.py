"""Prints a program's instructions, decisions, scoring and endings for the fast engine."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache, partial
from typing import NamedTuple

from tablerules.compiler.wasm.action_code import write_action, write_refusal
from tablerules.compiler.wasm.effect_code import write_effect
from tablerules.compiler.wasm.module import SubsetCode, SubsetModule
from tablerules.compiler.wasm.passes.nodes import settled
from tablerules.compiler.wasm.term_code import each, function_of, item_of, lasting, listing, value
from tablerules.compiler.wasm.translator.parsed_functions import Generated
from tablerules.diagnostics.span import Span
from tablerules.engine.program import Program
from tablerules.fast.image import filled
from tablerules.fast.runtime import (
    base,
    chance,
    decisions,
    machine,
    stages,
    states,
    turns,
    watchers,
)
from tablerules.fast.runtime import rules as fixed
from tablerules.fast.runtime import table as state
from tablerules.fast.runtime.base import NOTHING, Items
from tablerules.fast.runtime.rules import NOBODY
from tablerules.fast.subset import Array, size_of
from tablerules.model.ir import instructions as ir
from tablerules.model.ir.flow import CheckedEnding, CheckedScore
from tablerules.model.ir.instructions import FrameLayout, Instruction, Op
from tablerules.model.ir.secrecy import has_secrets
from tablerules.model.ir.steps import BaseStep, CheckedAction, Decide, Pick, SetVariable, Shuffle
from tablerules.model.ir.terms import Function, Term
from tablerules.model.rules import REFUSALS, Asking, Result
from tablerules.model.types import CardType, Either, Variable

_MOST_COPIES = 2  # Code that offers an action is shared if more places need it.
_KINDS = {Asking.SEALED: fixed.SEALED, Asking.RACE: fixed.RACE}
_RESULTS = {
    Result.WIN: fixed.WIN,
    Result.LOSE: fixed.LOSE,
    Result.DRAW: fixed.DRAW,
    None: fixed.BY_SCORE,
}


# `counts` has the turns begun, the number of the latest source, and then the counted steps' runs.
TURNS, SOURCE, _FIRST_COUNTED = range(3)


class Watch(NamedTuple):
    """Says what a job wants the code to keep up."""

    counted: Sequence[Span]  # the steps at these places
    sources: Mapping[Span, int]  # A step at one of these places notes its number.
    variables: Mapping[Variable, int]  # The watchers are told its number when one is set.
    actions: Mapping[str, int]  # The same goes for an action's steps, if they have a frame.


class ProgramWriter:
    """Writes a whole program, and keeps what jobs need to know of it."""

    def __init__(self, module: SubsetModule, program: Program, watch: Watch | None = None) -> None:
        self._module, self._program, cut = module, program, program.cut
        size = 0 if watch is None else _FIRST_COUNTED + len(watch.counted)
        room = module.image.cache_room(8 * size)
        self.counts = NOTHING if room is None else Items.at(room, size)
        self._watch = watch if watch and self.counts else Watch((), {}, {}, {})
        self.counted = {span: n for n, span in enumerate(self._watch.counted, _FIRST_COUNTED)}
        # A step that is printed in several places has one number, which is its place here.
        self.decisions = [*dict.fromkeys(ask.step for ask in cut.decisions.values())]
        self._numbers = {step: number for number, step in enumerate(self.decisions)}
        self.actions: dict[CheckedAction, fixed.Action] = {}
        self._times_offered = Counter[int]()
        self.refusal = write_refusal(module)
        self._procedure = cache(self._new_procedure)
        self._codes = [*map(self._new_code, cut.instructions)]
        self._records = module.image.array(Array[fixed.Instruction], [{}] * len(self._codes))

    def write(self) -> None:
        image, cut, flow = self._module.image, self._program.cut, self._program.prepared
        for checked in dict.fromkeys(one.action for step in self.decisions for one in step.offers):
            entry = cut.entries.get(checked.procedure)
            steps = self._procedure(entry.frame) if entry else None
            self.actions[checked] = write_action(self._module, checked, steps, len(self.actions))
            if entry and (number := self._watch.actions.get(checked.procedure.name)) is not None:
                code = self._codes[entry.number]
                code.line(code.call(watchers.tell_watched, watchers.BEGUN, number))
        offers = (one for ask in cut.decisions.values() for one in ask.step.offers)
        self._times_offered.update(self.actions[one.action] for one in offers)
        for instruction, code in zip(cut.instructions, self._codes, strict=True):
            self._instruction(instruction, code)
        filled(
            fixed.rules,
            instructions=self._records,
            asks_several=any(step.kind in _KINDS for step in self.decisions),
            has_races=any(step.kind is Asking.RACE for step in self.decisions),
            has_secrets=has_secrets(self._program.checked, self._module.rules),
            game=self._procedure(cut.with_setup.frame),
            scoring=image.array(Array[fixed.ScoreRule], map(self._score_rule, flow.scoring)),
            tie_breaks=image.array(Array[fixed.ScoreRule], map(self._score_rule, flow.tie_breaks)),
            endings=image.array(Array[fixed.Ending], map(self._ending, flow.endings)),
        )
        self._module.finish()
        # A choice of several may offer two groups, and a refusal is one more.
        image.add_table(max((2 * len(one.offers) + 1 for one in self.decisions), default=0))

    def _score_rule(self, score: CheckedScore) -> dict[str, object]:
        return {"lines": function_of(self._module, Function("", [score.me], settled(score.lines)))}

    def _ending(self, ending: CheckedEnding) -> dict[str, object]:
        holds = function_of(self._module, Function("", [ending.me], settled(ending.holds)))
        return {"holds": holds, "result": _RESULTS[ending.result]}

    def _new_procedure(self, frame: FrameLayout) -> fixed.Procedure:
        image = self._module.image
        shapes = enumerate(map(image.shape, frame.types), state.FIRST_LOCAL)
        lists = [{"first": place, "count": 1, "shape": shape} for place, shape in shapes if shape]
        turns_size = size_of(state.Turns) // 8 + self._module.rules.players
        return image.record(
            fixed.Procedure,
            entry=self._record(self._program.cut.entries[frame.procedure]),
            size=state.FIRST_LOCAL + len(frame.types) + frame.turns * turns_size,
            lists=image.array(Array[fixed.Slots], lists),
        )

    def _new_code(self, instruction: Instruction) -> SubsetCode:
        is_taker = isinstance(instruction.ops[0], ir.Take)
        parameters = ["L: Items", "bound: Items"] if is_taker else ["L: Items"]
        return self._module.function(parameters, instruction.span)

    def _record(self, instruction: Instruction) -> fixed.Instruction:
        return self._records[instruction.number]

    def _function(self, instruction: Instruction) -> Generated:
        """Passes over instructions that only jump on directly, which are then never translated."""
        match instruction.ops:
            case [ir.Jump(target, is_direct=True)]:
                return self._function(target)
        return self._codes[instruction.number].function

    def _instruction(self, instruction: Instruction, code: SubsetCode) -> None:
        record, first = self._record(instruction), instruction.ops[0]
        filled(
            record,
            procedure=self._procedure(instruction.frame),
            receives=isinstance(first, ir.Receive),
        )
        if not isinstance(first, ir.Take):
            record.run = self._function(instruction)
        code.activate(instruction.activation)
        self._ops(code, instruction.ops)

    def _ops(self, code: SubsetCode, ops: list[Op]) -> None:
        for op in ops:
            self._op(code, op)

    def _op(self, code: SubsetCode, op: Op) -> None:
        names = code.names
        match op := _tuned(code, op):
            case ir.Mark():
                code.activate(op.activation)
                if op.span in self.counted:
                    self._count(code, self.counted[op.span])
                if (source := self._watch.sources.get(op.span)) is not None:
                    code.line(f"{code.text(self.counts)}[{SOURCE}] = {source}")
            case ir.Jump() if op.is_direct:
                code.line(f"return {self._function(op.target).name}(L)")
            case ir.Jump():
                code.line(f"return {code.text(self._record(op.target))}")
            case ir.Branch():
                code.branch(value(code, op.condition), op, partial(self._ops, code))
            case ir.Enter():
                code.enter(op, [lasting(code, arg) for arg in op.args])
            case ir.ForEach():
                items, names[op.local] = code.cast(Items, lasting(code, op.items)), code.temporary()
                with code.block(f"for {names[op.local]} in {items}"):
                    self._ops(code, op.body)
            case ir.NextItem():
                code.line(f"{names[op.local]} = Items({names[op.items]})[{names[op.place]}]")
                code.line(f"{names[op.place]} += 1")
            case ir.Push():
                self._push(code, op, self._procedure(op.entry.frame), op.checks_depth)
            case ir.CallByRow():
                records = (self._procedure(one.frame) if one else 0 for one in op.entries)
                word = f"{code.text(self._module.image.items(records))}[{value(code, op.row)}]"
                procedure = code.store(code.cast(fixed.Procedure, word))
                code.line(f"if not {procedure}: return {code.text(self._record(op.returns_to))}")
                self._push(code, op, procedure, checks_depth=True)
                code.line(f"return {procedure}.entry")
            case ir.Return():
                code.line(f"return {code.call(state.pop_frame, 'L')}")
            case ir.BeginTurns():
                settings = value(code, op.first), op.direction, self._record(op.turn_end)
                code.line(code.call(turns.begin_turns, op.nesting, *settings))
            case ir.NextTurn():
                code.line(f"{names[op.me]} = {code.call(turns.next_turn)}")
                code.line(
                    f"if {names[op.me]} == {NOBODY}: return {code.text(self._record(op.after))}"
                )
                self._count(code, TURNS)
            case ir.SetTurnEnd():
                turn_end = op.turn_end and self._record(op.turn_end)
                code.line(f"{code.call(turns.running)}.turn_end = {code.text(turn_end)}")
            case ir.EndTurns():
                code.line(code.call(turns.end_turns))
            case ir.Draw():
                _draw(code, op.step)
            case ir.Receive():
                code.line(f"{names[op.local]} = {code.text(base.work)}.result")
                code.line(code.call(states.collect_if_due))
            case ir.Ask():
                code.line(f"return {code.call(machine.ask, self._decision(op, code), 'L')}")
            case ir.Take():
                parameters = op.action.procedure.parameters if op.action else []
                names.update((local, f"bound[{place}]") for place, local in enumerate(parameters))
            case _:
                write_effect(code, op)
                if isinstance(op, SetVariable) and op.variable in self._watch.variables:
                    number = self._watch.variables[op.variable]
                    code.line(code.call(watchers.tell_watched, watchers.CHANGED, number))

    def _count(self, code: SubsetCode, number: int) -> None:
        if self.counts:
            code.line(f"{code.text(self.counts)}[{number}] += 1")

    def _push(
        self, code: SubsetCode, op: ir.Push | ir.CallByRow, procedure: object, checks_depth: bool
    ) -> None:
        arguments = [code.atom(lasting(code, arg)) for arg in op.args]
        push = state.push_call if checks_depth else state.push_frame
        code.line(f"L = {code.call(push, procedure, self._record(op.returns_to))}")
        for place, argument in enumerate(arguments, state.FIRST_LOCAL):
            code.line(f"L[{place}] = {argument}")

    def _decision(self, ask: ir.Ask, around: SubsetCode) -> fixed.Decision:
        image, code = self._module.image, self._module.function(["L: Items"], ask.step.span)
        step = ask.step.with_terms(code.tuned)
        code.names = around.names
        actions = [self.actions[offer.action] for offer in step.offers]
        decision = self._record(ask.resume).decision = image.record(
            fixed.Decision,
            number=self._numbers[ask.step],
            kind=_KINDS.get(step.kind, fixed.ALONE),
            ask=code.function,
            actions=image.items([*actions, self.refusal]),
            takers=Array[fixed.Taker].at(image.room(8 * len(self.actions)), len(self.actions)),
            resume=self._record(ask.resume),
            reactions=0 if ask.reactions is None else state.FIRST_LOCAL + ask.reactions,
        )
        for place, taker in ask.takers.items():
            if place < len(actions):
                decision.takers[actions[place].index].run = self._function(taker)
            else:
                decision.refuse = self._function(taker)
        if step.kind in _KINDS:
            each(code, step.who, partial(self._ask_seat, code, step, decision))
        else:
            self._ask_seat(code, step, decision, step.who)
        for name, term in zip(("tie", "limit"), step.window, strict=False):
            code.line(f"{code.text(state.table)}.{name} = {value(code, term)}")
        code.line(f"return {code.call(decisions.wait_for, decision)}")
        return decision

    def _ask_seat(
        self, code: SubsetCode, step: Decide, decision: fixed.Decision, who: Term | str
    ) -> None:
        seat = code.names[step.me] = code.atom(item_of(code, who))
        alone = f"{code.text(fixed.rules)}.alone[{seat}]"
        offers = []
        for offer in step.offers:
            words = [lasting(code, arg) for arg in offer.args] if offer.args[1:] else None
            offers.append((self.actions[offer.action], listing(code, words) if words else alone))
        if step.kind in REFUSALS:
            offers.append((self.refusal, alone))
        draft = code.store(code.call(decisions.new_draft, decision, seat))
        for action, bound in offers:
            is_common = self._times_offered[action] > _MOST_COPIES
            offer_action = stages.offer_common_action if is_common else stages.offer_action
            code.line(code.call(offer_action, draft, action, bound))
        code.line(code.call(decisions.check_offers, draft))


def _tuned(code: SubsetCode, op: Op) -> Op:
    match op:
        case ir.Branch():
            return op._replace(condition=code.tuned(op.condition))
        case ir.ForEach():
            return op._replace(items=code.tuned(op.items))
        case ir.Enter() | ir.Push() | ir.CallByRow():
            return op._replace(args=tuple(map(code.tuned, op.args)))
        case ir.Draw():
            return op._replace(step=op.step.with_terms(code.tuned))
    return op.with_terms(code.tuned) if isinstance(op, BaseStep) else op


def _draw(code: SubsetCode, step: Shuffle | Pick) -> None:
    if isinstance(step, Shuffle):
        code.line(code.call(chance.shuffle, value(code, step.zone)))
    else:
        picks = {CardType: chance.pick_card, Either: chance.pick_mixed}
        pick = picks.get(type(step.local.type), chance.pick)
        code.line(f"{code.text(base.work)}.result = {code.call(pick, lasting(code, step.items))}")
