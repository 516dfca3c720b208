"""Plays imagined games: by a tree where it has grown, and beyond it by what scored before."""

from collections import defaultdict
from math import sqrt
from random import Random

from tablerules.bots.judging import Judge, shares
from tablerules.bots.pace import LONGEST_PLAYOUT, Pace, Rounds
from tablerules.bots.reflexes import USUAL_REFLEX
from tablerules.diagnostics.diagnostic import RulesetError
from tablerules.engine.state import State

_WIN = 2.0  # in usual changes of the score, as are all values here
_VISITS_PER_MOVE = 4  # before a node's own figures are trusted
_EXPLORATION = 1.0
_WHIM = 1.5
_LEAST_RATE = 0.25  # later stages improve, so old gains are forgotten
_UNTRIED = (0.0, 0, _WHIM)

Habit = tuple[float, int, float]  # a move's usual gain, its tries, and how much luck adds to it
Habits = dict[str, Habit]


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
        self._habits: dict[tuple[int, str], Habits] = defaultdict(dict)  # by the stage before

    def teach(self, begun: list[str], stages: list[str], gain: float) -> None:
        for before, move in zip([begun[-1] if begun else "", *stages], stages, strict=False):
            _learn(self._habits[self._seat, before], move, gain / self._pace.step)

    def value(self, world: World, opening: list[str]) -> float:
        """What the seat gains in one playout that begins with these stages."""
        state, me, pace = world.state.clone(), self._seat, self._pace
        values = [0.0] * state.game.players
        clock, before, weight, round_ = Rounds(state, me), world.leads, 1 / pace.step, 0
        node: Node | None = self._root
        path: list[tuple[int, Node]] = []
        used: list[tuple[int, Habits, str]] = []
        made = [0] * len(values)
        try:
            for count in range(LONGEST_PLAYOUT):
                seat = me if count < len(opening) and me in state.to_move else state.to_move[0]
                moves, begun = state.moves(seat), state._begun(seat)
                made[seat] += not begun
                whims, time = world.whims[round_, seat, made[seat]], None
                habits = self._habits[seat, begun[-1] if begun else ""]
                if len(state.to_move) > 1:  # the tree would let one answer another's sealed move
                    node = None
                if count < len(opening) and seat == me and opening[count] in moves:
                    move = opening[count]
                elif state.race:
                    move, time = USUAL_REFLEX.imagined(state, seat, whims[""])
                elif len(moves) == 1:
                    move = moves[0]
                elif node and node.visits >= _VISITS_PER_MOVE * len(moves):
                    move = _most_promising(node, seat, moves)
                else:
                    move = _by_habit(moves, habits, whims)
                state.apply(seat, move, time)
                if pace.interim:  # habits are short-sighted, so a whole game does better without
                    used.append((seat, habits, move))
                if node:
                    child = node.children.setdefault((seat, move), Node())
                    path.append((seat, child))
                    node = child if child.visits else None
                if not clock.ended_by(seat):
                    continue
                leads = self._judge.leads(state) if pace.interim or state.over else None
                if leads:
                    for mover, habits, move in used:
                        _learn(habits, move, (leads[mover] - before[mover]) / pace.step)
                    for one, lead in enumerate(leads):
                        values[one] += weight * (lead - before[one])
                    before, used = leads, []
                round_, weight, made = round_ + 1, weight * pace.discount, [0] * len(made)
                if state.over:
                    for one, share in enumerate(shares(state)):
                        values[one] += _WIN * (share - 1 / len(values))
                if state.over or round_ == pace.rounds:
                    break
        except RulesetError:  # a fault in an imagined game is no reason to stop the real one
            pass
        for seat, child in path:
            child.total += values[seat]
            child.visits += 1
        return values[me]


def _most_promising(node: Node, seat: int, moves: list[str]) -> str:
    return max(moves, key=lambda move: node.promise(seat, move))


def _by_habit(moves: list[str], habits: Habits, whims: dict[str, float]) -> str:
    best, highest = "", float("-inf")
    for move in moves:
        gain, _, spread = habits.get(move, _UNTRIED)
        appeal = gain + spread * whims[move]
        if appeal > highest:
            best, highest = move, appeal
    return best


def _learn(habits: Habits, move: str, gain: float) -> None:
    usual, tries, _ = habits.get(move, _UNTRIED)
    rate = max(_LEAST_RATE, 1 / (tries + 1))
    habits[move] = usual + rate * (gain - usual), tries + 1, _WHIM * sqrt(rate / 2)
