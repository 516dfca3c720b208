"""Measures in the referee what its log does not tell: the author's measures, turns and steps."""

from functools import cached_property

from tablerules.compiler.loader import Compiled
from tablerules.diagnostics.limits import WORK_PER_MOVE
from tablerules.diagnostics.span import Span
from tablerules.engine.machine import explain
from tablerules.engine.table import Table
from tablerules.game.game import Game, State
from tablerules.game.internals import table_of
from tablerules.model.faults import Fault


class Measurer:
    def __init__(self, compiled: Compiled) -> None:
        self._program = compiled.program
        self._functions = [
            (compiled.function(one.value, [one.me]), one.seats(compiled.rules.players))
            for one in compiled.checked.measures
        ]

    def values(self, state: State) -> list[int]:
        """One for each measure, or for each of its seats. Raises RulesetError."""
        table, found = table_of(state), []
        try:
            for function, seats in self._functions:
                for seat in seats:
                    table.fuel = WORK_PER_MOVE
                    found.append(function(table, seat))
        except Fault as fault:
            raise explain(fault, table, self._program) from None
        return found


class FlowCounter:
    """Counts the turns of the game that it started last, and notes the steps that games come to."""

    def __init__(self, compiled: Compiled) -> None:
        self._compiled = compiled
        self._table: Table | None = None  # Bots run the same code on samples, which must not count.
        self.turns = 0
        self.reached: set[Span] = set()

    @cached_property
    def game(self) -> Game:
        return self._compiled.watched_game(self)

    def start(self, seed: int) -> State:
        self._table, self.turns = None, 0
        state = self.game.start(seed)
        self._table = table_of(state)
        return state

    def step(self, table: Table, span: Span) -> None:
        if self._table is None or table is self._table:
            self.reached.add(span)

    def turn(self, table: Table) -> None:
        self.turns += self._table is None or table is self._table
