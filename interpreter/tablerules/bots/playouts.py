"""Plays imagined games: by a tree where it has grown, and beyond it at random."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from math import sqrt
from random import Random

from tablerules.bots.judge import Judge, shares
from tablerules.bots.pace import LONGEST_PLAYOUT, Pace, Rounds
from tablerules.bots.reflexes import USUAL_REFLEX
from tablerules.diagnostics.diagnostic import RulesetError
from tablerules.engine.internals import stages_begun
from tablerules.engine.state import State

_WIN = 2.0  # in usual changes of the score, as are all values here
_VISITS_PER_MOVE = 4  # before a node's own figures are trusted
_EXPLORATION = 1.0


class Node:
    """A line of moves, in whichever sample it was played."""

    __slots__ = ("children", "total", "visits")

    def __init__(self) -> None:
        self.children: dict[tuple[int, str], Node] = {}
        self.total = 0.0  # for the seat that made the last move
        self.visits = 0

    def promise(self, seat: int, move: str) -> float:
        child = self.children.get((seat, move))
        if child is None:
            return float("inf")
        return child.total / child.visits + _EXPLORATION * sqrt(sqrt(self.visits) / child.visits)


class World:
    """A sample with the luck of its playouts, so that all moves are tried on equal terms."""

    def __init__(self, state: State, seed: int, judge: Judge) -> None:
        self.state = state
        self.leads = judge.leads(state) or [0.0] * state.game.players
        random = Random(seed).random
        # By round, seat and how many moves it has made in that round, then by move.
        self.whims: dict[tuple[int, int, int], dict[str, float]] = defaultdict(
            lambda: defaultdict(random)
        )


class Playouts:
    def __init__(self, seat: int, judge: Judge, pace: Pace) -> None:
        self._seat, self._judge, self._pace = seat, judge, pace
        self._root = Node()

    def value(self, world: World, opening: list[str]) -> float:
        """What the seat gains in one playout that begins with these stages."""
        state, pace = world.state.clone(), self._pace
        values = [0.0] * state.game.players
        before, weight = world.leads, 1 / pace.step
        path: list[tuple[int, Node]] = []
        # A fault in an imagined game is no reason to stop the real one.
        with suppress(RulesetError):
            for is_last in self._rounds(state, world, opening, path):
                if (is_last or pace.interim) and (leads := self._judge.leads(state)):
                    for seat, lead in enumerate(leads):
                        values[seat] += weight * (lead - before[seat])
                    before, weight = leads, weight * pace.discount
            if state.over:
                for seat, share in enumerate(shares(state)):
                    values[seat] += _WIN * (share - 1 / len(values))
        for seat, node in path:
            node.total += values[seat]
            node.visits += 1
        return values[self._seat]

    def _rounds(
        self, state: State, world: World, opening: list[str], path: list[tuple[int, Node]]
    ) -> Iterator[bool]:
        """Plays on, noting its way through the tree. After each round, says if it was the last."""
        me, round_, made = self._seat, 0, [0] * state.game.players
        clock = Rounds(state, me)
        node: Node | None = self._root
        for count in range(LONGEST_PLAYOUT):
            opens = count < len(opening) and me in state.to_move
            seat = me if opens else state.to_move[0]
            moves, time = state.moves(seat), None
            made[seat] += not stages_begun(state, seat)
            whims = world.whims[round_, seat, made[seat]]
            if len(state.to_move) > 1:  # the tree would let one answer another's sealed move
                node = None
            if opens and opening[count] in moves:
                move = opening[count]
            elif state.race:
                move, time = USUAL_REFLEX.imagined(state, seat, whims[""])
            elif node and node.visits >= _VISITS_PER_MOVE * len(moves):
                move = max(moves, key=partial(node.promise, seat))
            else:
                move = max(moves, key=whims.__getitem__)
            state.apply(seat, move, time)
            if node:
                child = node.children.setdefault((seat, move), Node())
                path.append((seat, child))
                node = child if child.visits else None
            if clock.ended_by(seat):
                round_, made = round_ + 1, [0] * len(made)
                if state.over or round_ == self._pace.rounds:
                    break
                yield False
        yield True
