"""Makes do where the search has found no game that fits all that the seat saw.

The table is laid out as the seat sees it. What the seat cannot see comes from the search's best
guess, played on at random to a like decision. It may be impossible, but owes nothing to a secret.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import islice
from random import Random

from tablerules.engine.machine import begin, finish
from tablerules.engine.program import Program
from tablerules.engine.sight import sees, sees_variable
from tablerules.engine.table import Table
from tablerules.knowledge.masked_table import take_control
from tablerules.knowledge.observations import PublicState
from tablerules.knowledge.origin import Record, Scene
from tablerules.knowledge.public_state import offered
from tablerules.knowledge.samples.secret_variables import SecretValues, random_play
from tablerules.model.faults import Fault
from tablerules.model.types import CardType

_GAMES = 12

# The table as the seat sees it, given the token for each tag, and its `Start.blanks`.
InSight = Callable[[Sequence[int]], tuple[Table, tuple[int, ...]]]


def _likeness(table: Table, viewer: int, goal: PublicState) -> tuple[bool, ...]:
    def actions(moves: Sequence[str]) -> set[str]:
        return {move.partition(" ")[0] for move in moves}

    return (
        table.decision is not None,
        not goal.offered or not actions(goal.offered).isdisjoint(actions(offered(table, viewer))),
        (table.decision and table.decision.kind.value) == goal.decision,
        tuple(table.asked) == goal.asked,
        table.whose_turn == goal.turn,
        offered(table, viewer) == goal.offered,
    )


def _similar_table(program: Program, record: Record, scenes: list[Scene], random: Random) -> Table:
    """A table that is at a decision like the real one, after about as many steps."""
    goal, last = record.steps[-1].outlook, len(record.steps)
    best: tuple[object, ...] = ()
    similar = scenes[-1].table
    for game in range(_GAMES):
        number = (len(scenes) - 1) * (_GAMES - game) // _GAMES
        table = scenes[number].table.clone()
        table.seed = int(random.random() * 2**53)
        with suppress(Fault):
            if number == 0 and record.start.first is not None:
                begin(table, program, record.start.first)
            number = max(1, number)
            played = random_play(table, program, random)
            for count in range(number, last + _GAMES):
                rank = *_likeness(table, record.viewer, goal), -abs(count - last)
                if rank > best:
                    best, similar = rank, table.clone()
                if not any(islice(played, 1)):
                    break
        if best and all(best[:-1]) and best[-1] == 0:
            break
    return similar


def approximate(
    program: Program,
    record: Record,
    scenes: list[Scene],
    in_sight: InSight,
    secrets: SecretValues,
    random: Random,
) -> Scene:
    """Its hidden cards are still to be dealt, and its decision to be opened."""
    viewer, goal, tags = record.viewer, record.steps[-1].outlook, scenes[-1].tags
    similar = _similar_table(program, record, scenes, random)
    table, unknown = in_sight(sorted(range(len(tags)), key=tags.__getitem__))
    for variable in table.rules.variables.values():
        for owner in variable.owners:
            slot = variable.slot(owner)
            if slot in unknown or (
                isinstance(variable.per, CardType) and not sees(table, viewer, owner)
            ):
                value = similar.values[slot]
                if sees_variable(table, viewer, variable, owner):
                    value = secrets.value(table, slot, random)
                table.values[slot] = value
    take_control(table, similar)
    table.first_turn, table.seeking = None, False
    if goal.decision is None or table.decision is None:
        finish(table)
        return Scene(table, tags)
    if tuple(table.asked) != goal.asked:
        like = next(iter(table.asked.values()))
        seats = goal.asked if table.decision.together else goal.asked[:1]
        table.asked = {seat: tuple((seat, *given[1:]) for given in like) for seat in seats}
    if table.turns and goal.turn is not None:
        table.turns[-1].player = goal.turn
    table.window = goal.window or table.window
    return Scene(table, tags)
