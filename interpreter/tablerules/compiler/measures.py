"""Works out the author's measures in the referee."""

from tablerules.compiler.loader import Compiled
from tablerules.diagnostics.limits import WORK_PER_MOVE
from tablerules.engine.machine import explain
from tablerules.game.game import State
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
