"""Plays a game again, step by step, and writes down what one seat observed.

This is the last place that touches the game's secrets. The log alone would not do, as it leaves
out what costs a playout time: the moves that were offered, quiet variables and the scores.
"""

from typing import Any

from tablerules.engine import log
from tablerules.engine.machine import begin, play_stage
from tablerules.engine.program import Program
from tablerules.engine.table import LogEntry, Table
from tablerules.knowledge.card_tracker import CardTracker
from tablerules.knowledge.log_origin import LogOrigin
from tablerules.knowledge.masked_table import start_of
from tablerules.knowledge.observations import (
    Observation,
    ObservationHistory,
    ObservedStep,
    OwnStage,
    TaggedTable,
)
from tablerules.knowledge.observer import Observer
from tablerules.knowledge.public_state import offered, public_state
from tablerules.model.faults import Fault
from tablerules.model.types import Type


class _UnfinishedError(Exception):
    """The game has not got through this step: chance is awaited, or the rules failed."""


class SameChance(log.Reader):
    """Gives what chance gave at the same place in the real log."""

    def __init__(self, entries: list[LogEntry], first: int) -> None:
        self._entries, self._first = entries, first
        self._outcome: Any = None

    def shuffle(self, zone: int, order: log.Cards) -> None:
        self._outcome = order

    def pick(self, type_: Type, items: tuple[Any, ...], item: Any, public: bool) -> None:
        self._outcome = item

    def _next(self, table: Table) -> Any:
        place = self._first + len(table.log)
        if place >= len(self._entries):
            raise _UnfinishedError
        self.read([self._entries[place]])
        return self._outcome

    def order(self, table: Table, zone: int) -> Any:
        return self._next(table)

    def item(self, table: Table, type_: Type, items: tuple[Any, ...], public: bool) -> Any:
        return self._next(table)


class HistoryBuilder:
    def __init__(self, origin: LogOrigin, program: Program, viewer: int) -> None:
        self._program, self._viewer = program, viewer
        self._steps: list[ObservedStep] = []
        if known := origin.inherited_by(viewer):
            self._start, tags, knows_all = known.record.start, known.tags, False
            self._steps += known.record.steps
        else:
            self._start, tags = start_of(origin, viewer)
            knows_all = origin.fresh
        table = origin.table.clone()
        self._moves, self._entries = len(table.history), 0  # that the whole steps have used
        table.history = []
        self._scene = TaggedTable(table, tags, knows_all)

    def record(self, real: Table) -> ObservationHistory:
        while (pending := self._take_step(real)) is None:
            pass
        return ObservationHistory(self._viewer, self._start, tuple(self._steps), pending)

    def latest(self, real: Table) -> tuple[list[Observation], list[int]]:
        """Return the notes since the last whole step of `record`, and the real table's tags."""
        tracker = self._track(real.log[self._entries :])
        return tracker.notes, tracker.tags

    def _track(self, entries: list[LogEntry]) -> CardTracker:
        table, tags, knows_all = self._scene
        tracker = CardTracker(table.clone(), self._viewer, tags[:], knows_all)
        Observer(tracker.table, self._viewer, tracker).read(entries)
        return tracker

    def _take_step(self, real: Table) -> tuple[OwnStage, ...] | None:
        """Record one more step, or if none is whole, return the seat's own part in it so far."""
        program, viewer = self._program, self._viewer
        table, moves = self._scene.table.clone(), self._moves
        table.guide = SameChance(real.log, self._entries)
        own: list[OwnStage] = []
        try:
            whole = not self._steps
            if whole and self._start.first is not None:
                begin(table, program, self._start.first)
            while not whole:
                if moves == len(real.history):
                    return tuple(own)
                seat, move, after_ms = real.history[moves]
                whole, moves = play_stage(table, program, seat, move, after_ms), moves + 1
                if seat == viewer:
                    own.append(OwnStage(move, after_ms, () if whole else offered(table, seat)))
        except (Fault, _UnfinishedError):
            return tuple(own)
        tracker = self._track(table.log)
        self._moves, self._entries = moves, self._entries + len(table.log)
        table.log, table.guide = [], None
        self._scene = TaggedTable(table, tracker.tags, tracker.knows_all)
        seen = public_state(table, program, viewer, tracker.tags)
        self._steps.append(ObservedStep(tuple(own), tuple(tracker.notes), seen))
        return None
