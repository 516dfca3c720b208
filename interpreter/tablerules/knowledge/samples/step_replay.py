"""Plays one step on a sampled table, and compares what the seat sees with what it really saw."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple, Protocol

from tablerules.diagnostics.limits import WORK_PER_MOVE
from tablerules.engine.machine import begin, play_stage, run
from tablerules.engine.moves.decisions import take_whole
from tablerules.engine.program import Program
from tablerules.engine.seen_values import seen_value
from tablerules.engine.sight import sees
from tablerules.engine.table import OFFERS, Draft, Table
from tablerules.knowledge.card_tracker import CardTracker
from tablerules.knowledge.events import PickEvent
from tablerules.knowledge.observations import (
    Acted,
    Handled,
    Heard,
    Observation,
    ObservationHistory,
    ObservedStep,
    OwnStage,
    Rolled,
    Seen,
    Shuffled,
    TaggedTable,
)
from tablerules.knowledge.observer import Observer
from tablerules.knowledge.public_state import offered, public_state
from tablerules.knowledge.samples.candidates import WholeMove
from tablerules.knowledge.samples.clues import Clue, agreement, clue_in
from tablerules.knowledge.samples.corrections import correct
from tablerules.knowledge.secret_reads import ReadTracker
from tablerules.model.faults import Fault
from tablerules.model.rules import Asking
from tablerules.model.types import CardType, Either, FaceOf, Type

_UNOPENED: Draft = ({}, None, (), (), None, ())
# What a replay must get right: all, or the next decision and what was done to cards, or only that
# decision.
ALL_SEEN, HANDLING, DECISION = range(3)


class MismatchError(Exception):
    """The seat would have seen something else."""


class StepStart(NamedTuple):
    """One of the record's steps, and the table on which it is to be played."""

    program: Program
    record: ObservationHistory
    number: int
    scene: TaggedTable
    demand: int = ALL_SEEN

    @property
    def is_lenient(self) -> bool:
        """Says whether the table is corrected afterwards."""
        return self.demand != ALL_SEEN

    @property
    def step(self) -> ObservedStep:
        return self.record.steps[self.number]

    @property
    def others_moves(self) -> list[Acted]:
        viewer = self.record.viewer
        return [note for note in self.step.notes if type(note) is Acted and note.seat != viewer]


def _landmarks(notes: Sequence[Observation]) -> tuple[Observation, ...]:
    """Keeps the notes by which a lenient replay finds what chance gave."""
    return tuple([note for note in notes if isinstance(note, PickEvent | Rolled | Shuffled)])


def _verbs(notes: Sequence[Observation]) -> list[str]:
    return [note.verb for note in notes if type(note) is Handled]


class HiddenChance(Protocol):
    """Decides what chance does where the seat did not see it."""

    def arrange(self, replay: "StepReplay", cards: list[int], note: Shuffled) -> list[int]:
        """Gives the shuffled cards in their new order."""

    def choose(self, replay: "StepReplay", type_: Type, items: Sequence[Any]) -> Any:
        """Gives one of the items, which all look the same to the seat."""

    def roll(self, sides: Sequence[Any]) -> Any:
        """Gives one of the sides of a die that the seat does not see."""


def play_own(table: Table, program: Program, viewer: int, stages: Sequence[OwnStage]) -> bool:
    """Plays the seat's own stages, and says whether that ended the step. Raises MismatchError."""
    whole = False
    for move, after_ms, following in stages:
        if whole or move not in table.drafts.get(viewer, _UNOPENED)[OFFERS]:
            raise MismatchError
        whole = play_stage(table, program, viewer, move, after_ms)
        if following != (() if whole else offered(table, viewer)):
            raise MismatchError
    return whole


class StepReplay:
    """Plays a step once. Then `passed` says whether all matched, and `progress` how much did."""

    def __init__(self, start: StepStart, chance: HiddenChance) -> None:
        self.program, self.record, self.number, scene, _ = start
        self._start = start
        self.step, self._chance, viewer = start.step, chance, start.record.viewer
        if start.is_lenient:
            self.step = self.step._replace(notes=_landmarks(self.step.notes))
        self.table = scene.table.clone()
        self.table.kinds = scene.table.kinds[:] if start.is_lenient else scene.table.kinds
        self.table.guide = self
        twin = self.table.clone()
        self.tracker = CardTracker(twin, viewer, scene.tags[:], scene.knows_all)
        self._observer = Observer(twin, viewer, self.tracker)
        self.passed, self.stuck = False, False  # stuck: another seat has no move afterwards
        self.progress = 0.0
        self.clue: Clue = ()  # what should have been seen or heard, where values differed
        self.wanted_faces: dict[int, int] = {}  # by token, where faces differed
        self.place = 0  # among the step's notes, of the one that is due

    @property
    def scene(self) -> TaggedTable:
        return TaggedTable(self.table, self.tracker.tags, self.tracker.knows_all)

    def play(self, moves: Sequence[WholeMove], reads: ReadTracker | None = None) -> None:
        table, viewer = self.table, self.record.viewer
        if reads is not None:
            reads.running = table, viewer
        with suppress(MismatchError, Fault):
            try:
                self._act(moves)
            except Fault:
                if table.decision is None:
                    raise
                self.stuck, table.drafts = True, {}
            if reads is not None:
                reads.running = None
            if self._start.is_lenient:
                self._compare_notes()
                if self._start.demand == HANDLING and _verbs(self.tracker.notes) != _verbs(
                    self._start.step.notes
                ):
                    raise MismatchError
                correct(self._start.scene, self._start.step, self.scene, viewer)
                table.log = []
            self._open_own(again=reads is not None)
            self._compare_public_state()
        if not self.passed:
            with suppress(MismatchError):
                self._compare_notes()
        table.guide, table.log, table.cards = None, [], [*table.cards]

    def _act(self, moves: Sequence[WholeMove]) -> None:
        table, program, viewer = self.table, self.program, self.record.viewer
        table.fuel = WORK_PER_MOVE
        if self.number == 0:
            if self.record.start.first is not None:
                begin(table, program, self.record.start.first)
            elif table.decision:
                table.drafts = {s: table.decision.open(table, a) for s, a in table.asked.items()}
            return
        decision, asked = table.decision, table.asked
        if decision is None:
            raise MismatchError
        table.drafts = {s: table.drafts[s] if s == viewer else _UNOPENED for s in asked}
        times = self._times() if decision.kind is Asking.RACE else {}
        own = [
            one._replace(after_ms=times[viewer]) if viewer in times else one
            for one in self.step.own
        ]
        if play_own(table, program, viewer, own):
            return
        made = {move.seat: move for move in moves}
        table.decision = None
        for seat in asked:
            if seat != viewer:
                if seat not in made and decision.kind is not Asking.RACE:
                    raise MismatchError
                _, place, bound = made.get(seat) or (seat, -1, asked[seat][-1])
                following = take_whole(table, decision, seat, place, bound, times.get(seat))
                if following >= 0:
                    run(table, program, following)

    def _times(self) -> dict[int, int]:
        """Gives each reaction's time. A secret one gets a time that keeps its place."""
        times, latest = {}, -1
        for note in self.step.notes:
            if type(note) is Acted:
                latest = times[note.seat] = latest + 1 if note.after_ms is None else note.after_ms
        return times

    def _open_own(self, again: bool) -> None:
        table, viewer = self.table, self.record.viewer
        unwatched = self._start.is_lenient or (again and len(table.asked) > 1)
        if table.decision and viewer in table.asked and (self.stuck or unwatched):
            table.drafts[viewer] = table.decision.open(table, table.asked[viewer])

    def _compare_notes(self) -> None:
        self._observer.catch_up(self.table.log)
        if self._start.is_lenient:
            self.place = len(_landmarks(self.tracker.notes))
            return
        for note in self.tracker.notes[self.place :]:
            due = self.due()
            if note != due or type(note) is not type(due):
                if isinstance(note, Heard) and isinstance(due, Heard):
                    self._differ(note, due)
                elif isinstance(note, Seen) and isinstance(due, Seen) and note[:2] == due[:2]:
                    self._want_faces()
                raise MismatchError
            self.place += 1
            self.progress = self.place

    def _want_faces(self) -> None:
        notes = self.step.notes
        for place, card in self.tracker.sighted.items():
            if place < len(notes) and isinstance(due := notes[place], Seen):
                self.wanted_faces[card] = due.face

    def _differ(self, observed: object, wanted: object) -> None:
        self.clue = clue_in(wanted)
        self.progress = self.place + agreement(clue_in(observed), self.clue)

    def _compare_public_state(self) -> None:
        self._compare_notes()
        if self.place < len(self.step.notes) and not self._start.is_lenient:
            raise MismatchError
        seen = public_state(self.table, self.program, self.record.viewer, self.tracker.tags)
        if self._start.is_lenient:
            public = self.step.public
            seen = seen._replace(variables=public.variables, dice=public.dice, scores=public.scores)
        self.passed = seen == self.step.public
        if not self.passed:
            self._differ(seen, self.step.public)

    def due(self) -> Observation | None:
        return self.step.notes[self.place] if self.place < len(self.step.notes) else None

    def order(self, table: Table, zone: int) -> tuple[int, ...]:
        self._compare_notes()
        note, by_tag = self.due(), {self.tracker.tags[card]: card for card in table.zones[zone]}
        if not isinstance(note, Shuffled) or sorted(note.order) != sorted(by_tag):
            if self._start.is_lenient:
                return table.zones[zone]
            raise MismatchError
        arranged = self._chance.arrange(self, [by_tag[tag] for tag in note.tags], note)
        by_tag.update(zip(note.tags, arranged, strict=True))
        return tuple([by_tag[tag] for tag in note.order])

    def _side_seen(self, sides: Sequence[tuple[int, int]]) -> tuple[int, int] | None:
        die = sides[0][0]
        if not sees(self.table, self.record.viewer, die):
            return None
        rolled = next((one for one in self.step.notes[self.place :] if type(one) is Rolled), None)
        side = die, rolled.sides.get(self.tracker.spot(die), -1) if rolled else -1
        if side not in sides and not self._start.is_lenient:
            raise MismatchError
        return side if side in sides else None

    def item(self, table: Table, type_: Type, items: tuple[Any, ...], public: bool) -> Any:
        self._compare_notes()
        note, viewer = self.due(), self.record.viewer
        if isinstance(type_, FaceOf) and type_.card.is_die and not public:
            return self._side_seen(items) or self._chance.roll(items)
        cards = [one for one in items if one >= 0] if isinstance(type_, CardType | Either) else []
        unseen = [one for one in cards if not sees(table, viewer, one)] if public else [*items]
        fitting = []
        if isinstance(note, PickEvent) and len(unseen) < len(items):
            fitting = [one for one in items if seen_value(table, viewer, type_, one) == note.value]
        if not fitting and not unseen and not self._start.is_lenient:
            raise MismatchError
        options = fitting or unseen or items
        if all(one == options[0] for one in options):
            return options[0]
        return self._chance.choose(self, type_, options)
