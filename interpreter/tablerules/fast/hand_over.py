"""Writes one of the referee's tables, at a decision or at the end, as the fast engine's state.

The two engines cut a game into frames differently. They meet in the IR: each knows at which step a
frame waits, and where it keeps each local.
"""

from array import array
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from tablerules.engine import table as referee
from tablerules.engine.program import Program, Waiting, slot_number
from tablerules.engine.table import Action
from tablerules.engine.turns import ENDING
from tablerules.fast.image import Image, filled, part_types
from tablerules.fast.instance import Instance
from tablerules.fast.runtime import decisions, frames, machine, stages, states, turns
from tablerules.fast.runtime import rules as fixed
from tablerules.fast.runtime import table as state
from tablerules.fast.runtime.base import NONE, NOTHING, Items, face_of, refuel
from tablerules.fast.runtime.lists import new_list
from tablerules.fast.runtime.rules import NOBODY
from tablerules.fast.subset import address_of
from tablerules.fast.subset.operations import signed
from tablerules.model.ir.steps import Call, CheckedAction, Decide, For, Procedure, Step
from tablerules.model.ir.terms import Local
from tablerules.model.types import FACE, FaceOf, ListOf, TupleOf, Type, certain

_FACINGS = {None: state.FACED, True: state.FACE_UP, False: state.FACE_DOWN}


@dataclass
class FrameLayout:
    record: fixed.Procedure
    # The place and the type of each local, and of the items that a `for` still has before it.
    slots: dict[Local | For, tuple[int, Type]] = field(default_factory=dict)


class Site(NamedTuple):
    """A step at which a frame can wait."""

    layout: FrameLayout
    turns: tuple[tuple[int, int], ...]  # around it: the place of each record, and its ending
    following: int  # the instruction to which the next frame returns
    decision: int


@dataclass
class FrameMap:
    """What the back end notes for the hand-over."""

    layouts: dict[Procedure, FrameLayout] = field(default_factory=dict)
    sites: dict[Step, Site] = field(default_factory=dict)
    beginnings: dict[Procedure, Step] = field(default_factory=dict)  # the calls of setup and play
    actions: dict[CheckedAction, fixed.Action] = field(default_factory=dict)
    refusal: int = 0


def _ask(decision: fixed.Decision) -> None:
    refuel()
    decision.ask(state.table.frame)


ENTRIES: tuple[Callable[..., None], ...] = (_ask, stages.resume, states.restore_fresh)


class _Stale(Exception):
    """A local that is not in use holds a value of another type."""


class TableCopier:
    def __init__(self, fast: Instance, image: Image, frames: FrameMap, program: Program) -> None:
        self._fast, self._image, self._map, self._program = fast, image, frames, program

    def write(self, table: referee.Table) -> None:
        """Chance goes on from the table's seed, also where the referee has a script for it."""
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
                self._decision(table, self._frames(table))
            state.table.first_turn = NOBODY if table.first_turn is None else table.first_turn

    def _put(self, target: int, words: Any) -> None:
        data, start = array("q", words).tobytes(), address_of(target)
        self._fast.memory.data[start : start + len(data)] = data

    def _list(self, words: Any) -> Items:
        made = new_list(len(words))
        self._put(made, words)
        return made

    def _word(self, value: Any, type_: Type) -> int:
        parts = part_types(type_)
        if value is None:
            return NONE
        if parts and isinstance(value, tuple | dict):
            listed = enumerate(value.items() if isinstance(value, dict) else value)
            return self._list([self._word(one, parts[min(n, len(parts) - 1)]) for n, one in listed])
        if not parts and isinstance(value, int | str):
            return self._image.word(value, type_)
        if isinstance(certain(type_), FaceOf) and [*map(type, value)] == [int, int]:
            return signed(face_of(value[0] % 2**32, value[1]))
        raise _Stale

    def _cards(self, table: referee.Table) -> None:
        looks = {kind: [*fixed.rules.kinds[kind].looks] for kind in set(table.kinds)}
        for token, kind in enumerate(table.kinds):
            filled(
                state.card_at(token),
                kind=kind,
                look=looks[kind][table.cards[token][FACE] + 1],
                zone=table.where[token],
                facing=_FACINGS[table.turned[token]] if token in table.turned else state.PLAIN,
            )
        piles = [self._list([len(one), *one])[1:] if one else NOTHING for one in table.zones]
        self._put(state.piles(), piles)
        self._put(state.listed_cards(), [one for each in table.by_type.values() for one in each])
        unordered = (not table.rules.zones[table.where[one]].kind.ordered for one in table.turned)
        state.table.laid_in_hand = any(unordered)

    def _frames(self, table: referee.Table) -> Decide:
        """Returns the step at which the last one waits."""
        assert table.decision is not None
        program, running, following = self._program, iter(table.turns), 0
        above = [(one[referee.RETURN], one[referee.CALL]) for one in table.frames[1:]]
        above.append((NOBODY, table.decision.call))
        for frame, (returns_to, call) in zip(table.frames, above, strict=True):
            if procedure := program.procedures.get(
                returns_to
            ):  # a sealed move that is still to run
                layout = self._map.layouts[procedure]
                arguments = zip(procedure.parameters, frame[referee.FIRST_LOCAL :], strict=True)
                self._push(layout, following, dict(arguments))
                following = layout.record.entry
                continue
            for step, held in _parts(program.waiting[call], frame):
                if step not in self._map.sites and isinstance(step, Call) and step.procedures[0]:
                    step = self._map.beginnings[step.procedures[0]]
                site = self._map.sites[step]
                made = self._push(site.layout, following, held)
                for place, ending in site.turns:
                    _resume_turns(address_of(made) + 8 * place, ending, next(running))
                following = site.following
        assert isinstance(step, Decide)
        return step

    def _push(self, layout: FrameLayout, following: int, held: dict[Any, Any]) -> Items:
        frame = frames.push(layout.record, following)
        for holder, (place, type_) in layout.slots.items():
            try:
                frame[place] = self._word(held.get(holder), type_)
            except _Stale:
                frame[place] = NONE
        return frame

    def _decision(self, table: referee.Table, step: Decide) -> None:
        self._fast.call(_ask, fixed.Decision(self._map.sites[step].decision))
        for seat, (_, _, action, bound, time) in table.chosen.items():
            record, words = self._begun(table, step, action, bound)
            decisions.note_answer(seat, record, words, state.UNTIMED if time is None else time)
        for seat, (_, action, bound, picked, _) in table.drafts.items():
            if action is not None:
                record, words = self._begun(table, step, action, bound)
                stage = record.first
                for _ in range(len(bound) - record.given):
                    stage = stage.following or stage
                items = Items(self._word(picked, ListOf(action.stage_after[len(bound)].type)))
                self._fast.call(stages.resume, state.draft_of(seat), stage, words, items)

    def _begun(
        self, table: referee.Table, step: Decide, action: Action, bound: tuple[Any, ...]
    ) -> tuple[fixed.Action, Items]:
        if action.refusal:
            return fixed.Action(self._map.refusal), self._list(bound)
        assert table.decision is not None
        checked = step.offers[table.decision.actions.index(action)].action
        types = TupleOf(tuple(one.type for one in checked.procedure.parameters))
        return self._map.actions[checked], Items(self._word(bound, types))


def _parts(waiting: Waiting, frame: list[Any]) -> Iterator[tuple[Step, dict[Any, Any]]]:
    """The referee may run an action in its caller's frame. Here each has its own."""

    def read(text: str) -> Any:
        if text.startswith("L["):
            return frame[slot_number(text)]
        return int(text) if text.isdigit() else None

    held: dict[Any, Any] = {}
    for scope in waiting.scopes:
        if isinstance(scope.entered_by, Decide):
            yield scope.entered_by, held
            held = {}
        held |= {local: read(text) for local, text in scope.names.items()}
        for loop, (items, place) in scope.loops.items():
            if isinstance(read(items), tuple) and isinstance(read(place), int):
                held[loop] = read(items)[read(place) :]
    yield waiting.step, held


def _resume_turns(address: int, ending: int, running: referee.Turns) -> None:
    turns.begin_turns(address, 0, running.direction, ending)
    record = filled(
        state.Turns(address),
        player=running.player,
        given=NOBODY if running.given is None else running.given,
        extra=running.extra,
        is_ending=running.turn_end == ENDING,
    )
    for seat in running.skips:
        record.skips[seat] += 1
