"""Copies one of the referee's tables, at a decision or at the end, into the fast engine.

Both engines have the same frames and instructions, so only the form of each value changes.
"""

from array import array
from collections.abc import Callable, Sequence
from typing import Any

from tablerules.engine import table as referee
from tablerules.engine.program import Program
from tablerules.engine.turns import ENDING
from tablerules.fast.image import Image, filled
from tablerules.fast.instance import Instance
from tablerules.fast.runtime import decisions, machine, stages, states, turns
from tablerules.fast.runtime import rules as fixed
from tablerules.fast.runtime import table as state
from tablerules.fast.runtime.base import NOTHING, Items, refuel
from tablerules.fast.runtime.lists import new_list
from tablerules.fast.runtime.rules import NOBODY
from tablerules.fast.subset import address_of, layout, signed
from tablerules.model.types import FACE, ListOf, TupleOf, Type

_FACINGS = {None: state.FACED, True: state.FACE_UP, False: state.FACE_DOWN}


def _ask(decision: fixed.Decision) -> None:
    refuel()
    decision.ask(state.table.frame)


ENTRIES: tuple[Callable[..., None], ...] = (_ask, stages.resume, states.restore_fresh)


class TableCopier:
    def __init__(self, fast: Instance, image: Image, program: Program) -> None:
        self._fast, self._image, self._program = fast, image, program
        self._looks: dict[int, list[int]] = {}  # by kind

    def write(self, table: referee.Table) -> None:
        """Copies the table. Chance goes on from its seed, also where the referee has a script."""
        if table.draw is not None:
            raise ValueError("the fast engine cannot take over while it is chance's turn")
        self._fast.call(states.restore_fresh)
        with self._fast.memory.in_use():
            self._cards(table)
            for variable in table.rules.variables.values():
                values = table.values[variable.first : variable.first + len(variable.owners)]
                words = [self._word(value, variable.type) for value in values]
                self._put(state.values()[variable.first :], words)
            filled(state.table, seed=signed(table.seed), draws=table.draws)
            if table.over:
                machine.finish()
            else:
                self._frames(table)
                self._decision(table)
            state.table.first_turn = NOBODY if table.first_turn is None else table.first_turn

    def _put(self, target: int, words: Sequence[int]) -> None:
        data, start = array("q", words).tobytes(), address_of(target)
        self._fast.memory.data[start : start + len(data)] = data

    def _list(self, words: Sequence[int]) -> Items:
        if not words:
            return NOTHING
        made = new_list(len(words))
        self._put(made, words)
        return made

    def _word(self, value: Any, type_: Type) -> int:
        return self._image.word(value, type_, self._list)

    def _cards(self, table: referee.Table) -> None:
        kinds, turned, looks = table.kinds, table.turned, self._looks
        for kind in set(kinds).difference(looks):
            looks[kind] = [*fixed.rules.kinds[kind].looks]
        self._put_cards(
            kind=kinds,
            look=[
                looks[kind][card[FACE] + 1] for kind, card in zip(kinds, table.cards, strict=True)
            ],
            zone=table.where,
            facing=[_FACINGS[turned[c]] if c in turned else state.PLAIN for c in range(len(kinds))],
        )
        words = [word for one in table.zones if one for word in (len(one), *one)]
        address, piles = address_of(self._list(words)), []
        for one in table.zones:
            piles.append(Items.at(address + 8, len(one)) if one else NOTHING)
            address += 8 * (len(one) + bool(one))
        self._put(state.piles(), piles)
        self._put(state.listed_cards(), [one for each in table.by_type.values() for one in each])
        unordered = (not table.rules.zones[table.where[one]].kind.ordered for one in table.turned)
        state.table.laid_in_hand = any(unordered)

    def _put_cards(self, **columns: Sequence[int]) -> None:
        """Writes each field for all cards at once, which is far quicker than card by card."""
        fields, size = layout(state.Card)
        for name, values in columns.items():
            offset, cell = fields[name]
            start = fixed.rules.cards + offset
            column: Any = memoryview(self._fast.memory.data)[start : start + size * len(values)]
            column.cast(cell.format)[:: size // cell.size] = array(cell.format, values)

    def _frames(self, table: referee.Table) -> None:
        returns_to = 0
        for depth, (slots, instruction) in enumerate(self._program.waiting_frames(table), 1):
            record = fixed.rules.instructions[instruction.number]
            frame = state.push_frame(record.procedure, returns_to)
            self._put(
                frame[state.FIRST_LOCAL :], [*map(self._word, slots, instruction.frame.types)]
            )
            for nesting, running in enumerate(one for one in table.turns if one.depth == depth):
                _resume_turns(nesting, running)
            returns_to = record

    def _decision(self, table: referee.Table) -> None:
        """Asks anew, and then makes the moves and the parts of moves that the table holds."""
        assert table.decision is not None
        actions, resume = table.decision.actions, table.decision.resume
        offers = self._program.cut.decisions[resume].step.offers
        decision = fixed.rules.instructions[resume].decision
        self._fast.call(_ask, decision)

        def begun(action: referee.Action, bound: referee.Bound) -> tuple[fixed.Action, Items]:
            place = actions.index(action)
            if action.refusal:
                return fixed.Action(decision.actions[place]), self._list(bound)
            types = tuple(one.type for one in offers[place].action.procedure.parameters)
            return fixed.Action(decision.actions[place]), Items(self._word(bound, TupleOf(types)))

        for seat, (_, _, action, bound, time) in table.chosen.items():
            record, words = begun(action, bound)
            decisions.note_answer(seat, record, words, state.UNTIMED if time is None else time)
        for seat, (_, action, bound, picked, *_) in table.drafts.items():
            if action is not None:
                record, words = begun(action, bound)
                stage = record.first
                for _ in range(len(bound) - record.given):
                    stage = stage.following or stage
                items = Items(self._word(picked, ListOf(action.stage_after[len(bound)].type)))
                self._fast.call(stages.resume, state.draft_of(seat), stage, words, items)


def _resume_turns(nesting: int, running: referee.Turns) -> None:
    turn_end = None if running.turn_end == ENDING else fixed.rules.instructions[running.turn_end]
    turns.begin_turns(nesting, 0, running.direction, turn_end)
    given = NOBODY if running.given is None else running.given
    record = filled(turns.running(), player=running.player, given=given, extra=running.extra)
    for seat in running.skips:
        record.skips[seat] += 1
