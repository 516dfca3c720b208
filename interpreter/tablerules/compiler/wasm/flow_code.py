"""Cuts procedures into instructions, at every point where the game may pause or jump.

The referee has no cut that is not made here too, so it never counts more instructions.
"""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, assert_never

from tablerules.compiler.wasm.module import SubsetCode
from tablerules.compiler.wasm.term_code import (
    atom,
    each,
    item_of,
    lasting,
    listing,
    slot,
    value,
    values,
)
from tablerules.fast.hand_over import FrameLayout, Site
from tablerules.fast.image import filled
from tablerules.fast.runtime import (
    base,
    card_moves,
    chance,
    decisions,
    frames,
    machine,
    stages,
    turns,
    watchers,
)
from tablerules.fast.runtime import rules as fixed
from tablerules.fast.runtime import table as state
from tablerules.fast.runtime.base import Items
from tablerules.fast.runtime.rules import NOBODY
from tablerules.fast.subset import Array, address_of, size_of
from tablerules.model.ir import steps as ir
from tablerules.model.ir.steps import Procedure, Step, pauses
from tablerules.model.ir.terms import Listing, Local, LocalValue, Term
from tablerules.model.rules import REFUSALS, Asking
from tablerules.model.types import CardType, ListOf, Type

if TYPE_CHECKING:
    from tablerules.compiler.wasm.program_code import ProgramWriter

_FACINGS = {None: state.PLAIN, True: state.FACE_UP, False: state.FACE_DOWN}
_KINDS = {Asking.SEALED: fixed.SEALED, Asking.RACE: fixed.RACE}


class ProcedureWriter:
    def __init__(self, writer: "ProgramWriter", layout: FrameLayout) -> None:
        self.writer, self.module, self.layout = writer, writer.module, layout
        self.turns: tuple[tuple[int, int], ...] = ()  # that are open
        self.names: dict[Local, str] = {}
        self.size = state.FIRST_LOCAL
        self.lists: list[dict[str, int]] = []
        self.code: SubsetCode
        self._codes: dict[int, SubsetCode] = {}
        self._mere_jumps: dict[SubsetCode, fixed.Instruction] = {}

    def write(self, procedure: Procedure) -> None:
        for parameter in procedure.parameters:
            self.names[parameter] = self.slot(parameter, parameter.type)
        self.enter(entry := self.new_block())
        self.steps(procedure.body)
        self.code.line(f"return {self.code.call(frames.leave, 'frame')}")
        self._link_blocks()
        slots = self.module.image.array(Array[fixed.Slots], self.lists)
        filled(self.layout.record, entry=entry, size=self.size, lists=slots)

    def slot(self, holder: Local | ir.For, type_: Type) -> str:
        """It is never used for another, so it has one type."""
        slots = self.layout.slots
        if holder not in slots:
            slots[holder] = self.size, type_
            if shape := self.module.image.shape(type_):
                self.lists.append({"first": self.size, "count": 1, "shape": shape})
            self.size += 1
        return f"frame[{slots[holder][0]}]"

    def note_site(self, step: Step, following: fixed.Instruction, decision: int = 0) -> None:
        self.writer.frames.sites[step] = Site(self.layout, self.turns, following, decision)

    def new_block(self) -> fixed.Instruction:
        code = self.module.function(["frame: Items"])
        code.names = self.names
        block = self.module.image.record(fixed.Instruction)
        self._codes[block] = code
        return block

    def _link_blocks(self) -> None:
        """Every circle of jumps has a test in it."""
        for block, code in self._codes.items():
            skipped = 0
            while code in self._mere_jumps:
                code, skipped = self._codes[self._mere_jumps[code]], skipped + 1
            filled(fixed.Instruction(block), run=code.function, skipped=skipped)

    def enter(self, block: fixed.Instruction) -> None:
        self.code = self._codes[block]

    def jump(self, block: fixed.Instruction, condition: str | None = None) -> None:
        if not condition and len(self.code.lines) == 1:
            self._mere_jumps[self.code] = block
        test = f"if {condition}: " if condition else ""
        self.code.line(f"{test}return {self.code.text(block)}")

    def continue_in_new_block(self) -> fixed.Instruction:
        self.jump(block := self.new_block())
        self.enter(block)
        return block

    def steps(self, steps: list[Step]) -> None:
        for step in steps:
            if step.span in self.writer.counted:
                self._count(self.writer.counted[step.span])
            self._step(step)

    def _count(self, number: int) -> None:
        if self.writer.counts:
            self.code.line(f"{self.code.text(self.writer.counts)}[{number}] += 1")

    def _step(self, step: Step) -> None:
        code = self.code

        def do(function: object, *more: object) -> None:
            code.line(code.call(function, *values(code, step.terms), *more))

        match step:
            case ir.Move() | ir.MoveFace():
                self._move(step)
            case ir.TurnOver():
                do(card_moves.turn_cards, _FACINGS[step.face_up])
            case ir.Swap():
                do(card_moves.swap_cards)
            case ir.Reverse():
                do(card_moves.reverse_zone)
            case ir.SetSides():
                do(card_moves.set_sides)
            case ir.HandBack():
                code.line(code.call(decisions.hand_back, lasting(code, step.value)))
            case ir.Show():
                cards = value(code, step.cards)
                code.line(code.call(card_moves.show_cards, cards, self._seats(step.audience)))
            case ir.Tell():
                self._tell(step)
            case ir.Say():
                values(code, step.terms)
            case ir.SetVariable():
                new = code.atom(lasting(code, step.value))
                code.line(f"{slot(code, step.variable.slot(), step.owner)} = {new}")
            case ir.SetLocal():
                self._set(step.local, lasting(code, step.value), step.is_new)
            case ir.ExtraTurn():
                code.line(f"{code.call(turns.running)}.extra += 1")
            case ir.GiveTurn():
                code.line(f"{code.call(turns.running)}.given = {value(code, step.player)}")
            case ir.Skip():
                code.line(f"{code.call(turns.running)}.skips[{value(code, step.player)}] += 1")
            case ir.ReverseDirection():
                code.line(f"{code.call(turns.running)}.direction *= -1")
            case ir.EndTurn():
                is_ending = f"{code.call(turns.running)}.is_ending"
                code.line(f"if not {is_ending}: return {code.call(turns.end_turn)}")
            case ir.EndGame():
                code.line(f"return {code.call(machine.finish)}")
            case ir.Arrive():
                pass
            case ir.If():
                self._if(step)
            case ir.For():
                self._for(step)
            case ir.While():
                head, after = self.continue_in_new_block(), self.new_block()
                self.jump(after, f"not {value(self.code, step.condition)}")
                self.steps(step.body)
                self.jump(head)
                self.enter(after)
            case ir.Turns():
                self._turns(step)
            case ir.InlinedCall():
                self._run_here(step)
            case ir.Call():
                self._call(step)
            case ir.Shuffle():
                do(chance.shuffle)
                code.line(f"{code.text(base.work)}.instructions -= 1")
            case ir.Pick():
                pick = chance.pick_card if isinstance(step.local.type, CardType) else chance.pick
                item = code.call(pick, lasting(code, step.items))
                self._set(step.local, item, step.local not in self.names)
                code.line(f"{code.text(base.work)}.instructions -= 1")
            case ir.Decide():
                self._decide(step)
            case _:
                assert_never(step)

    def _set(self, local: Local, text: str, is_new: bool) -> None:
        if is_new:
            self.names[local] = self.slot(local, local.type)
        self.code.line(f"{self.names[local]} = {text}")

    def _seats(self, audience: Term | None) -> str:
        everyone = self.module.image.items(range(self.module.rules.players))
        return value(self.code, audience) if audience else self.code.text(everyone)

    def _tell(self, step: ir.Tell) -> None:
        code, listed = self.code, step.cards.type
        assert isinstance(listed, ListOf) and isinstance(listed.item, CardType)
        told = value(code, step.cards), self._seats(step.audience), listed.item.slot(step.field)
        asked = value(code, step.value) if step.value else 0
        code.line(code.call(watchers.tell_hint, *told, bool(step.value), asked))

    def _move(self, step: ir.Move | ir.MoveFace) -> None:
        code, landing = self.code, step.landing
        face: object = landing.face
        if isinstance(step, ir.MoveFace):
            both = atom(code, step.face)
            card, face = code.call(base.card_of, both), code.call(base.index_of, both)
        elif isinstance(step.cards, Listing) and len(step.cards.items) == 1:
            card = value(code, step.cards.items[0])
        else:
            card, cards = "", value(code, step.cards)
        how = value(code, step.zone), _FACINGS[landing.face_up], face
        if card and not landing.bottom:
            code.line(code.call(card_moves.move_card, card, *how))
        else:
            cards = listing(code, [card]) if card else cards
            told = watchers.MOVED_SORTED if landing.sorted_unseen else watchers.MOVED
            code.line(code.call(card_moves.move_cards, cards, *how, landing.bottom, told))

    def _if(self, step: ir.If) -> None:
        code, join = self.code, self.new_block() if pauses([step]) else None
        branches = [(f"if {value(code, step.condition)}", step.then)]
        if step.otherwise or join:
            branches.append(("else", step.otherwise))
        for heading, steps in branches:
            with code.block(heading):
                self.steps(steps)
                if join:
                    self.jump(join)
            self.code = code
        if join:
            self.enter(join)

    def _for(self, step: ir.For) -> None:
        code = self.code
        items = code.cast(Items, lasting(code, step.items))
        if not pauses(step.body):
            name = self.names[step.local] = code.temporary()
            with code.block(f"for {name} in {items}"):
                self.steps(step.body)
            return
        rest = self.slot(step, step.items.type)
        code.line(f"{rest} = {items}")
        head, after = self.continue_in_new_block(), self.new_block()
        self.jump(after, f"not Items({rest})")
        self._set(step.local, f"Items({rest})[0]", True)
        self.code.line(f"{rest} = Items({rest})[1:]")
        self.steps(step.body)
        self.jump(head)
        self.enter(after)

    def _turns(self, step: ir.Turns) -> None:
        code, ending, after = self.code, self.new_block(), self.new_block()
        address = f"{code.call(address_of, 'frame')} + {8 * self.size}"
        outer, self.turns = self.turns, (*self.turns, (self.size, ending))
        self.size += size_of(state.Turns) // 8 + self.module.rules.players
        first = value(code, step.first)
        code.line(code.call(turns.begin_turns, address, first, step.direction, ending))
        head = self.continue_in_new_block()
        if step.until:
            self.jump(after, value(self.code, step.until))
        self._set(step.me, self.code.call(turns.next_turn), True)
        self.jump(after, f"{self.names[step.me]} == {NOBODY}")
        self._count(0)
        self.steps(step.body)
        self.jump(ending)
        self.enter(ending)
        if step.ending:
            self.code.line(f"{self.code.call(turns.running)}.is_ending = True")
        self.steps(step.ending)
        self.jump(head)
        self.enter(after)
        self.code.line(self.code.call(turns.end_turns))
        self.turns = outer

    def _run_here(self, step: ir.InlinedCall) -> None:
        arguments, has_pause = [lasting(self.code, arg) for arg in step.args], pauses(step.body)
        for local, arg, text in zip(step.parameters, step.args, arguments, strict=True):
            # A procedure cannot change its parameters or its caller's locals, so it may share them.
            if isinstance(arg, LocalValue) or text.isdigit():
                self.names[local] = text
            elif has_pause:
                self._set(local, text, True)
            else:
                self.names[local] = self.code.atom(text)
        self.steps(step.body)

    def _call(self, step: ir.Call) -> None:
        code, following = self.code, self.new_block()
        self.note_site(step, following)
        records = [one and self.writer.procedure(one) for one in step.procedures]
        if step.row is None:
            procedure = code.text(records[0])
        else:
            by_row = code.text(self.module.image.items(one or 0 for one in records))
            procedure = code.store(code.cast(fixed.Procedure, f"{by_row}[{value(code, step.row)}]"))
            self.jump(following, f"not {procedure}")
        arguments = [code.atom(lasting(code, arg)) for arg in step.args]
        frame = code.store(code.call(frames.call, procedure, following))
        for place, argument in enumerate(arguments, state.FIRST_LOCAL):
            code.line(f"{frame}[{place}] = {argument}")
        code.line(f"return {procedure}.entry")
        self.enter(following)

    def _decide(self, step: ir.Decide) -> None:
        again = self.continue_in_new_block() if step.kind is Asking.MAY_REPEAT else None
        code, after = self.module.function(["frame: Items"]), self.new_block()
        self.code.line(f"return {code.function.name}(frame)")
        self.code, code.names = code, self.names
        decision = self.module.image.record(
            fixed.Decision,
            number=len(self.writer.decisions),
            kind=_KINDS.get(step.kind, fixed.ALONE),
            ask=code.function,
            resume=again or after,
            after=after,
        )
        self.writer.decisions.append(step)
        if step.result:
            self.names[step.result] = self.slot(step.result, step.result.type)
            decision.result = self.layout.slots[step.result][0]
        self.note_site(step, again or after, decision)
        if step.kind in _KINDS:
            each(code, step.who, partial(self._ask, step))
        else:
            self._ask(step, step.who)
        for name, term in zip(("tie", "limit"), step.window, strict=False):
            code.line(f"{code.text(state.table)}.{name} = {value(code, term)}")
        code.line(f"return {code.call(decisions.wait_for, decision)}")
        self.enter(after)

    def _ask(self, step: ir.Decide, who: Term | str) -> None:
        code = self.code
        seat = code.atom(item_of(code, who))
        earlier, self.names[step.me] = self.names.get(step.me), seat
        alone = f"{code.text(fixed.rules)}.alone[{seat}]"
        offers = [(self.writer.action(one.action), self._bound(one.args)) for one in step.offers]
        offers += [(self.writer.refusal, None)] * (step.kind in REFUSALS)
        draft = code.store(code.call(decisions.ask, seat))
        for action, bound in offers:
            code.line(code.call(stages.offer_action, draft, action, bound or alone))
        code.line(code.call(decisions.check_offers, draft))
        if earlier:
            self.names[step.me] = earlier

    def _bound(self, args: Sequence[Term]) -> str | None:
        """None if it is just the seat."""
        return listing(self.code, [lasting(self.code, one) for one in args]) if args[1:] else None
