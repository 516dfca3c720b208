"""Plays trial games inside the fast engine, to find the few that the referee should play again.

The moves are those of `TrialGame`. All but the class `FastTrials` is in the subset of Python.
"""

from collections.abc import Container, Iterator

from tablerules.checks.trial_moves import (
    GREATEST_EFFORT,
    LONGEST_GAME,
    WORK_PER_EFFORT,
    move_bits,
    one_of,
    reaction_time,
    trial_move,
)
from tablerules.compiler.wasm.build import Build
from tablerules.diagnostics.limits import WORK_PER_MOVE
from tablerules.fast.runtime.base import Items, work
from tablerules.fast.runtime.lists import new_list
from tablerules.fast.runtime.machine import apply, in_race, right_reactions, start
from tablerules.fast.runtime.scores import scores, verdict
from tablerules.fast.runtime.table import UNTIMED, Draft, draft_of, table
from tablerules.fast.subset import Array, Record, Stop
from tablerules.game.game import Game

_EFFORT_PER_CALL = 500_000  # Between calls, Ctrl-C can be heard.
_EFFORT_PER_GAME = 10


class _Search(Record):
    seed: int  # of the next game
    end: int
    effort: int  # that is left
    wanted: Array[bool]  # for each action: whether a game in which it is legal is worth a look


def _search(search: _Search) -> bool:
    """Play on, and say whether it has stopped after a game that is worth a look."""
    rest = max(0, search.effort - _EFFORT_PER_CALL)
    while search.seed < search.end and search.effort > rest:
        search.seed += 1
        try:
            if _is_notable(search, search.seed - 1):
                return True
        except Stop:
            return True
    return False


def _is_notable(search: _Search, seed: int) -> bool:
    search.effort -= _EFFORT_PER_GAME
    start(seed)
    floor = search.effort - GREATEST_EFFORT
    for move in range(LONGEST_GAME):
        if table.over or search.effort < floor:
            break
        draft = draft_of(table.to_move)
        for group in draft.groups:
            if not group.stage.action.is_refusal and search.wanted[group.stage.action.index]:
                return True
        _move(table.to_move, draft, seed, move)
        search.effort -= 1 + (WORK_PER_MOVE - work.fuel) // WORK_PER_EFFORT
    if table.over:
        verdict(scores())
    return not table.over


def _move(seat: int, draft: Draft, seed: int, number: int) -> None:
    if in_race():
        bits = move_bits(seed, number)
        moves, count = new_list(draft.count), 0
        if bits & 1:
            for move, is_right in enumerate(right_reactions(seat, False)):
                moves[count] = move
                count += is_right != 0
        move = moves[one_of(bits, 0, count)] if count else one_of(bits, 0, draft.count)
        apply(seat, move, reaction_time(bits, table.tie, table.limit))
    else:
        apply(seat, trial_move(seed, number, _starts_of_words(draft)), UNTIMED)


def _starts_of_words(draft: Draft) -> Items:
    """Find where each run of moves with the same first word starts, and where the last one ends."""
    starts, count, move, action = new_list(len(draft.groups) + 1), 0, 0, 0
    for group in draft.groups:
        starts[count] = move
        count += draft.begun or group.stage.action != action
        move, action = move + len(group.items), group.stage.action
    starts[count] = move
    return starts[: count + 1]


class FastTrials:
    """Compiles a game for trials, or raises Unavailable."""

    def __init__(self, game: Game) -> None:
        build = Build(game)
        self._actions = [action.procedure.name for action in build.program.actions]
        self._engine = build.link([_search])
        self.games = 0

    def notable(self, seeds: range, effort: int, actions: Container[str]) -> Iterator[int]:
        """Yield the seeds of games that go wrong, do not end, or offer one of the actions.

        The actions may change between two seeds.
        """
        engine = self._engine
        wanted = engine.array(Array[bool], len(self._actions))
        search = engine.record(
            _Search, seed=seeds.start, end=seeds.stop, effort=effort, wanted=wanted
        )
        while effort > 0 and self.games < len(seeds):
            engine.bytes_of(wanted)[:] = bytes(name in actions for name in self._actions)
            try:
                is_notable = engine.call(_search, search)
            except Stop:  # The machine's own stack has run out.
                is_notable = True
            with engine.memory.in_use():
                effort, self.games = search.effort, search.seed - seeds.start
            if is_notable:
                yield seeds[self.games - 1]
