"""Solves a small game of two players exactly, where nothing is hidden and nothing is chance."""

from tablerules.bots.compiled.environment import advance, outcome
from tablerules.bots.compiled.workspace import workspace
from tablerules.fast.runtime.base import BEYOND, stop
from tablerules.fast.runtime.machine import in_race, move_count
from tablerules.fast.runtime.scores import scores, verdict
from tablerules.fast.runtime.states import Saved, restore, save, size_to_save
from tablerules.fast.runtime.table import table
from tablerules.fast.subset import F32, I8, Array, Record, Stop, address_of

_DEPTH = 16  # moves; a longer line means that the game is not small


class Solver(Record):
    seat: int
    room: Array[I8]  # for the states along a line
    most_effort: int
    draws: int
    share: float  # of the win, that is to be ensured


def keep_best(solver: Solver, start: Saved, probs: Array[F32]) -> None:
    """Sets the probabilities of all but the optimal moves to 0, if the effort settles that."""
    restore(start)
    solver.draws, solver.share, good = table.draws, 1.0, 0
    try:
        while not good and solver.share > 0.0 and len(probs) < 63:
            for move in range(len(probs)):
                good |= _ensures(solver, start, move, solver.room, _DEPTH) << move
            solver.share -= 0.5
    except Stop:
        return
    for move in range(len(probs)):
        if good and not good >> move & 1:
            probs[move] = 0.0


def _ensures(solver: Solver, before: Saved, move: int, room: Array[I8], depth: int) -> bool:
    """Says whether the seat gets its share after the move, whatever the other does."""
    restore(before)
    if workspace.effort > solver.most_effort or not depth or table.asked > 1 or in_race():
        stop(BEYOND)
    advance(table.to_move, move)
    if table.draws != solver.draws:
        stop(BEYOND)
    if table.over:
        return outcome(verdict(scores()), solver.seat) >= solver.share
    size = size_to_save()
    workspace.effort += size // 4
    if size > len(room):
        stop(BEYOND)
    after, is_mine = save(address_of(room)), table.to_move == solver.seat
    for reply in range(move_count(table.to_move)):
        if _ensures(solver, after, reply, room[size:], depth - 1) == is_mine:
            return is_mine
    return not is_mine
