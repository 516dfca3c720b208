"""Fills in by random play what cannot be derived from a seat's observations.

`SecretValues` gives values to the secret variables of a position, which has no past. `approximate`
makes a sample where the search has found no history that fits: the table is laid out as the seat
sees it, and the rest comes from the best history, played on to a similar decision. Such a sample
may be impossible, but owes nothing to a secret.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import islice
from random import Random
from typing import Any

from tablerules.engine.machine import begin, finish, play_stage
from tablerules.engine.occupancy import occupancy_of, places_of
from tablerules.engine.program import Program
from tablerules.engine.sight import sees, sees_variable
from tablerules.engine.table import OFFERS, Table
from tablerules.knowledge.masked_table import lookalikes, take_control
from tablerules.knowledge.observations import ObservationHistory, PublicState, TaggedTable
from tablerules.knowledge.pointers import repointed
from tablerules.knowledge.public_state import offered, offered_actions
from tablerules.knowledge.samples.deal import one_of
from tablerules.knowledge.samples.layouts import scatter
from tablerules.knowledge.samples.place_facts import PlaceFacts, has_secret_move, hidden_on_boards
from tablerules.model.boards import Places
from tablerules.model.faults import Fault
from tablerules.model.ir.secrecy import holds_cards
from tablerules.model.rules import Rules
from tablerules.model.types import BOOLEAN, PLAYER, CardType, Enum, certain

_GAMES, _STEPS = 40, 30  # of random play, to collect usual values
_SIMILAR_GAMES = 12

# The table as the seat sees it, given the token for each tag, and its `Start.blanks`.
InSight = Callable[[Sequence[int]], tuple[Table, tuple[int, ...]]]


def random_play(table: Table, program: Program, random: Random) -> Iterator[Table]:
    """Plays on at random, and pauses after each step. A fault ends it."""
    with suppress(Fault):
        while table.drafts:
            seat, draft = next(iter(table.drafts.items()))
            if play_stage(table, program, seat, one_of([*draft[OFFERS]], random), None):
                table.log = []
                yield table


class SecretValues:
    """It is kept for a seat, as finding the usual values takes some games."""

    def __init__(self, rules: Rules, program: Program, viewer: int) -> None:
        self._rules, self._program, self._viewer = rules, program, viewer

    @cached_property
    def _usual_values(self) -> list[list[Any]]:
        """The variables' values at some moments of ordinary games."""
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

    def shape(self, table: Table, card: int, kind: int) -> Places:
        """Gives places on the card's secret board, in the shape that such a card usually has."""
        rules, store = self._rules, self._rules.zones[table.where[card]]
        board, occupancy = store.kind.store_of, occupancy_of(table, card)
        assert board is not None and occupancy is not None
        start, slots = (
            board.zones_of(store.owner).start,
            map(occupancy.places.slot, rules.kinds[kind].copies),
        )
        for slot in slots if board.is_spanned else ():
            for places in filter(None, (values[slot] for values in self._usual_values)):
                if rules.zones[places[0]].kind is board:
                    return tuple(start + rules.zones[one].key - board.keys.start for one in places)
        return (start,)

    def value(self, table: Table, slot: int, random: Random) -> Any:
        rules, viewer = self._rules, self._viewer
        variable = next(one for one in reversed(rules.variables.values()) if one.first <= slot)
        owner = variable.owners[slot - variable.first]
        if variable.is_occupancy:
            return ()  # `scatter` lays such cards, as their places must agree.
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
        # Another player's value may name that player's zones.
        is_personal = holds_cards(type_) and not isinstance(variable.per, CardType)
        values = one_of(self._usual_values, random)
        return values[variable.slot(owner if is_personal else one_of(variable.owners, random))]


def _likeness(table: Table, viewer: int, goal: PublicState) -> tuple[bool, ...]:
    wanted = set(goal.actions)
    return (
        table.decision is not None,
        not wanted or not wanted.isdisjoint(offered_actions(table, viewer)),
        (table.decision and table.decision.kind.value) == goal.decision,
        tuple(table.asked) == goal.asked,
        table.whose_turn == goal.turn,
        offered(table, viewer) == goal.offered,
    )


def similar_table(
    program: Program,
    record: ObservationHistory,
    scenes: list[tuple[int, Table]],
    random: Random,
    steps: int,
) -> Table:
    """Finds a table that is at a decision like the real one, after about as many steps.

    It plays on from the scenes, each with the number of its next step, for at most so many steps.
    """
    goal, last = record.steps[-1].public, len(record.steps)
    best: tuple[object, ...] = ()
    similar = scenes[-1][1]
    for game in range(_SIMILAR_GAMES):
        number, table = scenes[(len(scenes) - 1) * (_SIMILAR_GAMES - game) // _SIMILAR_GAMES]
        table = table.clone()
        table.seed = int(random.random() * 2**53)
        with suppress(Fault):
            if number == 0 and record.start.first is not None:
                begin(table, program, record.start.first)
            number = max(1, number)
            played = random_play(table, program, random)
            for count in range(number, last + _SIMILAR_GAMES):
                rank = *_likeness(table, record.viewer, goal), -abs(count - last)
                if rank > best:
                    best, similar = rank, table.clone()
                steps -= 1
                if steps < 0 or not any(islice(played, 1)):
                    break
        if steps < 0 or (best and all(best[:-1]) and best[-1] == 0):
            break
    return similar


def approximate(
    record: ObservationHistory,
    guess: TaggedTable,
    in_sight: InSight,
    secrets: SecretValues,
    facts: PlaceFacts,
    random: Random,
) -> TaggedTable:
    """Lays out a table whose hidden cards are still to be dealt, and its decision to be opened."""
    viewer, goal, (similar, tags, _) = record.viewer, record.steps[-1].public, guess
    table, unknown = in_sight(sorted(range(len(tags)), key=tags.__getitem__))
    for variable in table.rules.variables.values():
        for owner in () if variable.is_occupancy else variable.owners:
            slot = variable.slot(owner)
            if slot in unknown or (
                isinstance(variable.per, CardType) and not sees(table, viewer, owner)
            ):
                value = similar.values[slot]
                if sees_variable(table, viewer, variable, owner):
                    value = secrets.value(table, slot, random)
                table.values[slot] = value

    def shape(card: int) -> Places:
        if similar.where[card] == table.where[card]:
            return places_of(similar, card)
        return secrets.shape(table, card, similar.kinds[card])

    if hidden_on_boards(table, viewer):
        moves = (number for number, step in enumerate(record.steps) if has_secret_move(step))
        steps = range(max(moves, default=0), len(record.steps))
        scatter(table, viewer, shape, facts, steps, random)
    take_control(table, similar)
    table.first_turn, table.seeking = None, False
    if goal.decision is None or table.decision is None:
        finish(table)
        return TaggedTable(table, tags)
    if tuple(table.asked) != goal.asked:
        like = next(iter(table.asked.values()))
        seats = goal.asked if table.decision.together else goal.asked[:1]
        table.asked = {seat: tuple((seat, *given[1:]) for given in like) for seat in seats}
    if table.turns and goal.turn is not None:
        table.turns[-1].player = goal.turn
    table.window = goal.window or table.window
    return TaggedTable(table, tags)
