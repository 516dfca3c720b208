"""Solves a small game of two players exactly, where nothing is hidden and nothing is chance."""

from tablerules.bots.judge import shares
from tablerules.diagnostics.diagnostic import RulesetError
from tablerules.engine.internals import table_of
from tablerules.engine.knowledge.sight import sees
from tablerules.engine.state import State
from tablerules.model.rules import OUT_OF_PLAY

_DEPTH = 16  # moves; a longer line means that the game is not small


class _UnsolvedError(Exception):
    pass


def best_moves(world: State, seat: int, moves: list[str], budget: int) -> list[str]:
    """The moves that keep the best result, or all of them if `budget` moves do not settle it."""
    if world.game.players != 2 or not _is_open(world):
        return moves
    solver = _Solver(world, seat, budget)
    try:
        for share in (1.0, 0.5):
            if good := [move for move in moves if solver.ensures(world, move, share, _DEPTH)]:
                return good
    except (_UnsolvedError, RulesetError):
        pass
    return moves


def _is_open(world: State) -> bool:
    table = table_of(world)
    return all(
        sees(table, seat, card)
        for card, zone in enumerate(table.where)
        if zone != OUT_OF_PLAY
        for seat in (0, 1)
    )


class _Solver:
    def __init__(self, world: State, seat: int, budget: int) -> None:
        self._seat, self._budget, self._draws = seat, budget, table_of(world).draws
        self._decisive: dict[str, int] = {}  # trying these moves first saves most of the work

    def ensures(self, before: State, move: str, share: float, depth: int) -> bool:
        """Whether the seat gets this share of the win after the move, whatever the other does."""
        self._budget -= 1
        if self._budget < 0 or not depth or len(before.to_move) > 1:
            raise _UnsolvedError
        state = before.clone()
        state.apply(before.to_move[0], move)
        if table_of(state).draws != self._draws or state.race:
            raise _UnsolvedError
        if state.over:
            return shares(state)[self._seat] >= share
        mine = state.to_move[0] == self._seat
        replies = state.moves(state.to_move[0])
        for reply in sorted(replies, key=lambda one: -self._decisive.get(one, 0)):
            if self.ensures(state, reply, share, depth - 1) == mine:
                self._decisive[reply] = self._decisive.get(reply, 0) + 1
                return mine
        return not mine
