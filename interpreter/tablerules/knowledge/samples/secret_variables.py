"""Values for the secret variables of a position, which has no past that could have made them."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from itertools import islice
from random import Random
from typing import Any

from tablerules.engine.machine import begin, play_stage
from tablerules.engine.moves.stages import OFFERS
from tablerules.engine.program import Program
from tablerules.engine.sight import sees_variable
from tablerules.engine.table import Table
from tablerules.knowledge.masked_table import lookalikes
from tablerules.knowledge.pointers import repointed
from tablerules.knowledge.samples.deal import one_of
from tablerules.model.faults import Fault
from tablerules.model.rules import Rules
from tablerules.model.types import BOOLEAN, PLAYER, CardType, Enum, certain

_GAMES, _STEPS = 40, 30


def random_play(table: Table, program: Program, random: Random) -> Iterator[Table]:
    """Plays on at random, and pauses after each step. A fault ends it."""
    with suppress(Fault):
        while table.drafts:
            seat, draft = next(iter(table.drafts.items()))
            if play_stage(table, program, seat, one_of([*draft[OFFERS]], random), None):
                table.log = []
                yield table


class SecretValues:
    def __init__(self, rules: Rules, program: Program, viewer: int) -> None:
        self._rules, self._program, self._viewer = rules, program, viewer

    @cached_property
    def _usual_values(self) -> list[list[Any]]:
        """As they stand at some moments of ordinary games."""
        found, random = [Table(self._rules).values], Random(0)
        for seed in range(_GAMES):
            table = Table(self._rules)
            table.seed = seed
            with suppress(Fault):
                begin(table, self._program, self._program.with_setup)
                found.append(table.values[:])
                found += [
                    one.values[:]
                    for one in islice(random_play(table, self._program, random), _STEPS)
                ]
        return found

    def value(self, table: Table, slot: int, random: Random) -> Any:
        rules, viewer = self._rules, self._viewer
        variable = next(one for one in reversed(rules.variables.values()) if one.first <= slot)
        owner = variable.owners[slot - variable.first]
        if sees_variable(table, viewer, variable, owner):
            used: list[int] = []

            def another(card: int) -> int:
                alike = lookalikes(table, viewer, card)
                used.append(one_of([one for one in alike if one not in used] or alike, random))
                return used[-1]

            return repointed(rules, variable.type, table.values[slot], another)
        type_ = certain(variable.type)
        every: list[Any] = [] if type_ is variable.type else [None]
        if isinstance(type_, Enum):
            return one_of([*every, *range(len(type_.values))], random)
        if isinstance(type_, CardType):
            return one_of([*every, *type_.tokens], random)
        if type_ is BOOLEAN or type_ is PLAYER:
            return one_of(
                [*every, *((False, True) if type_ is BOOLEAN else range(rules.players))], random
            )
        return one_of(self._usual_values, random)[variable.slot(one_of(variable.owners, random))]
