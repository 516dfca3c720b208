"""Keeps a game as a start and a list of moves, from which any of its states can be had again."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple
from zlib import crc32

from tablerules.diagnostics.diagnostic import RulesetError
from tablerules.engine.occupancy import cards_on
from tablerules.engine.seen_values import describe, zone_name
from tablerules.engine.sight import ALL_SEEING
from tablerules.game.game import Game, State
from tablerules.game.internals import stages_begun, table_of
from tablerules.model.types import LABEL, CardType
from tablerules.records.timeline import Step, Timeline
from tablerules.source.ruleset_source import RulesetSource


@dataclass(frozen=True)
class Start:
    """Holds all that decides a game, apart from its moves."""

    source: RulesetSource
    game: Game
    seed: int
    options: Mapping[str, object] = field(default_factory=dict)  # These were set by the user.
    position: object = None  # It is plain data.
    chance: tuple[str, ...] = ()  # These outcomes come before the seed's.
    discreet: bool = False  # A fault names neither the seed nor the moves.

    def state(self) -> State:
        return self.settle(self.game.start(self.seed, position=self.position, chance=self.chance))

    def settle(self, state: State) -> State:
        table = table_of(state)
        table.start_settings = table.start_settings._replace(discreet=self.discreet)
        return state


class Note(NamedTuple):
    """A note is a player's remark, which all at the table have seen."""

    after: int  # So many steps had been made.
    by: str
    text: str


class Recording(Timeline):
    def __init__(self, start: Start) -> None:
        super().__init__(start.state())
        self.start = start
        self.notes: list[Note] = []

    def keep_secrets(self) -> None:
        """Keep the seed and the moves out of faults, as people could play on after one."""
        self.start = replace(self.start, discreet=True)
        self.start.settle(self.state)

    def play(self, seat: int, move: str, after_ms: int | None = None) -> None:
        """Make one step, or raise IllegalMove or RulesetError and change nothing."""
        state, to_move = self.state, self.state.to_move
        opens = seat in to_move and not stages_begun(state, seat)
        forced = seat in to_move and len(state.moves(seat)) == 1
        try:
            self._apply(seat, move, after_ms)
        except RulesetError:
            self.rewind(len(self.steps))
            raise
        table, completes = table_of(state), not stages_begun(state, seat)
        made, closes = table.history[-1], completes and to_move == [seat]
        step = Step(*made, opens, completes, forced, checksum(state), closes, len(table.log))
        self.steps.append(step)

    def take_back(self, seat: int) -> None:
        self.state.take_back(seat)
        place = next(number for number, step in self.backwards() if step.seat == seat)
        self._cut(place, self.steps[place + 1 :])

    def state_after(self, count: int) -> State:
        return self.start.settle(super().state_after(count))

    def _cut(self, count: int, rest: list[Step]) -> None:
        super()._cut(count, rest)
        self.keep_notes(self.notes)

    def keep_notes(self, notes: Iterable[Note]) -> None:
        """Keep these notes. One whose move is gone goes to the latest move that is left."""
        self.notes = [note._replace(after=min(note.after, len(self.steps))) for note in notes]

    def last_decision(self, seat: int) -> int | None:
        """Count the steps before the seat's latest move in which it had a choice."""
        chose = False
        for number, step in self.backwards():
            if step.seat == seat:
                chose = chose or not step.forced
                if chose and step.opens:
                    return number
        return None


def checksum(state: State) -> str:
    """Return a short mark of the table, by which a replay finds the move that works differently.

    It is part of the saved format, so it reads only names that players see too.
    """
    table = table_of(state)
    zones = {
        zone_name(table, index): [table.cards[card][LABEL] for card in cards]
        for index, zone in enumerate(table.rules.zones)
        if zone.kind.in_play and not zone.kind.store_of and (cards := cards_on(table, index))
    }
    variables = {
        name: [
            describe(table, ALL_SEEING, variable.type, table.values[variable.slot(owner)])
            for owner in variable.owners
        ]
        for name, variable in table.rules.variables.items()
        if not isinstance(variable.per, CardType) and not variable.is_internal
    }
    text = json.dumps([zones, variables, state.to_move], sort_keys=True)
    return f"{crc32(text.encode()):08x}"
