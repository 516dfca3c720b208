"""The built-in bots."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from math import fsum

from tablerules.bots.greedy import Dice, best_plan, lead_after
from tablerules.bots.judging import Judge
from tablerules.bots.luck import Luck
from tablerules.bots.pace import pace_of
from tablerules.bots.protocol import Move, Seat
from tablerules.bots.reflexes import Reflex
from tablerules.bots.search import search
from tablerules.bots.solving import best_moves
from tablerules.engine.game import Game
from tablerules.engine.state import State

_GREEDY_SAMPLES = 8


@dataclass(frozen=True, slots=True)
class Strength:
    reflex: Reflex
    recall: int | None = None  # events
    iterations: int | None = None  # if not given, as many as these two allow:
    moves: int = 0  # simulated in all
    playouts: int = 0  # for each legal move


class RandomBot:
    def __init__(self, seed: int, reflex: Reflex) -> None:
        self._luck = Luck(seed)
        self._reflex = reflex

    def choose(self, seat: Seat) -> Move:
        moves = seat.moves()
        if race := seat.race:
            return self._reflex.react(race, moves, seat.right_reactions(), self._luck.number(seat))
        if len(moves) == 1:
            return Move(moves[0])
        return Move(moves[self._luck.number(seat) % len(moves)])


class _ThinkingBot(ABC):
    """Decides on samples alone, so it cannot use what its seat does not know."""

    def __init__(self, game: Game, seed: int, strength: Strength) -> None:
        self._luck = Luck(seed)
        self._strength = strength
        self._judge = Judge(game)

    def choose(self, seat: Seat) -> Move:
        moves = seat.moves()
        if len(moves) == 1:
            return Move(moves[0])
        random = self._luck.stream(seat).random

        def sample() -> State:
            return seat.sample(int(random() * 2**53), self._strength.recall)

        if race := seat.race:
            right = sample().right_reactions(seat.number)
            return self._strength.reflex.react(race, moves, right, self._luck.number(seat))
        return Move(self._think(seat.number, moves, sample, random))

    @abstractmethod
    def _think(self, seat: int, moves: list[str], sample: Callable[[], State], random: Dice) -> str:
        """One of the moves."""


class GreedyBot(_ThinkingBot):
    def _think(self, seat: int, moves: list[str], sample: Callable[[], State], random: Dice) -> str:
        judge, world = self._judge, sample()
        plans = [best_plan(world, seat, move, judge, random) for move in moves]
        leads = [[plan.lead] for plan in plans]
        for count in range(1, _GREEDY_SAMPLES):
            if count == 3 and all(len(set(one)) == 1 for one in leads):
                break
            world = sample()
            for plan, one in zip(plans, leads, strict=True):
                one.append(lead_after(world, seat, plan, judge, random))
        return max(zip(map(fsum, leads), (random() for _ in moves), moves, strict=True))[-1]


class SearchBot(_ThinkingBot):
    def _think(self, seat: int, moves: list[str], sample: Callable[[], State], random: Dice) -> str:
        strength, world = self._strength, sample()
        pace = pace_of(world.game)
        iterations = strength.iterations or min(
            int(strength.moves / pace.cost), strength.playouts * len(moves)
        )
        moves = best_moves(world, seat, moves, strength.moves or int(iterations * pace.cost))
        if len(moves) == 1:
            return moves[0]
        return search(seat, moves, sample, self._judge, pace, iterations, random)
