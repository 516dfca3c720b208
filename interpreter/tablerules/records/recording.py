"""A game as a start and a list of moves, from which any of its states can be had again."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple
from zlib import crc32

from tablerules.diagnostics.diagnostic import RulesetError
from tablerules.engine.seen_values import describe, zone_name
from tablerules.engine.sight import ALL_SEEING
from tablerules.game.game import Game, State
from tablerules.game.internals import stages_begun, table_of
from tablerules.model.rules import OUT_OF_PLAY
from tablerules.model.types import LABEL, CardType
from tablerules.source.ruleset_source import RulesetSource


@dataclass(frozen=True)
class Start:
    """All that decides a game, apart from its moves."""

    source: RulesetSource
    game: Game
    seed: int
    options: Mapping[str, object] = field(default_factory=dict)  # only those that were set
    position: object = None  # as plain data
    chance: tuple[str, ...] = ()  # outcomes that come before the seed's
    discreet: bool = False  # a fault names neither the seed nor the moves

    def state(self) -> State:
        state = self.game.start(self.seed, position=self.position, chance=self.chance)
        table = table_of(state)
        table.start_settings = table.start_settings._replace(discreet=self.discreet)
        return state


class Step(NamedTuple):
    """One stage of a move."""

    seat: int
    move: str
    after_ms: int | None
    opens: bool  # it is the first stage
    completes: bool
    forced: bool  # there was nothing else to pick
    check: str  # of the table after it


class Note(NamedTuple):
    """A player's remark, which all at the table have seen."""

    after: int  # so many steps had been made
    by: str
    text: str


class Recording:
    def __init__(self, start: Start) -> None:
        self.start = start
        self.state = start.state()
        self.steps: list[Step] = []
        self.notes: list[Note] = []

    def keep_secrets(self) -> None:
        """People play, and could go on after a fault. The saved game has what it leaves out."""
        self.start, table = replace(self.start, discreet=True), table_of(self.state)
        table.start_settings = table.start_settings._replace(discreet=True)

    def play(self, seat: int, move: str, after_ms: int | None = None) -> None:
        """Raises IllegalMove, or RulesetError for a fault in the rules. Then nothing changes."""
        state = self.state
        asked = seat in state.to_move
        opens, forced = (
            asked and not stages_begun(state, seat),
            asked and len(state.moves(seat)) == 1,
        )
        try:
            state.apply(seat, move, after_ms)
        except RulesetError:
            self.rewind(len(self.steps))
            raise
        made = table_of(state).history[-1]
        self.steps.append(
            Step(*made, opens, not stages_begun(state, seat), forced, checksum(state))
        )

    def take_back(self, seat: int) -> None:
        self.state.take_back(seat)
        del self.steps[max(n for n, step in enumerate(self.steps) if step.seat == seat)]
        self.keep_notes(self.notes)

    def state_after(self, count: int) -> State:
        """A new state, with the first `count` steps made. Chance gives what it gave before."""
        state = self.start.state()
        for step in self.steps[:count]:
            state.apply(step.seat, step.move, step.after_ms)
        return state

    def rewind(self, count: int) -> None:
        self.state = self.state_after(count)
        del self.steps[count:]
        self.keep_notes(self.notes)

    def keep_notes(self, notes: Iterable[Note]) -> None:
        """A note outlives its move, and then belongs to the latest one that is left."""
        self.notes = [note._replace(after=min(note.after, len(self.steps))) for note in notes]

    def last_decision(self, seat: int) -> int | None:
        """How many steps came before the seat's latest move in which it had a choice."""
        chose = False
        for number, step in reversed(list(enumerate(self.steps))):
            if step.seat == seat:
                chose = chose or not step.forced
                if chose and step.opens:
                    return number
        return None


def checksum(state: State) -> str:
    """It is part of the saved format, so it reads only names that players see too."""
    table = table_of(state)
    zones = {
        zone_name(table, index): [table.cards[card][LABEL] for card in cards]
        for index, cards in enumerate(table.zones)
        if cards and index != OUT_OF_PLAY
    }
    variables = {
        name: [
            describe(table, ALL_SEEING, variable.type, table.values[variable.slot(owner)])
            for owner in variable.owners
        ]
        for name, variable in table.rules.variables.items()
        if not isinstance(variable.per, CardType)
    }
    text = json.dumps([zones, variables, state.to_move], sort_keys=True)
    return f"{crc32(text.encode()):08x}"
