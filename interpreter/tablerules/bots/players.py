"""The built-in bots."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, replace
from math import fsum

from tablerules.bots.greedy import Dice, Plan, best_plan, lead_after
from tablerules.bots.judge import Judge
from tablerules.bots.luck import Luck
from tablerules.bots.pace import pace_of
from tablerules.bots.protocol import Move, Seat
from tablerules.bots.reflexes import Reflex
from tablerules.bots.search import search
from tablerules.bots.solver import best_moves
from tablerules.diagnostics.diagnostic import RulesetError
from tablerules.engine.game import Game
from tablerules.engine.internals import stages_begun
from tablerules.engine.state import State

_GREEDY_SAMPLES = 8
_TIE_SAMPLES = 3
_FEW_MOVES = 4  # fewer get as many playouts in all, since they are often close
_LATER_STAGE = 0.25  # its share of the budget: a person waits for the whole move
_COSTLY_SCORE = 0.25  # as a share of a round's moves; beyond it, a playout is scored sparingly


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
            bits = self._luck.number(seat)
            return self._reflex.react(race, moves, seat.right_reactions(bits), bits)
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
        moves, strength = seat.moves(), self._strength
        if race := seat.race:
            bits = self._luck.number(seat)
            right = seat.right_reactions(bits, strength.recall)
            return strength.reflex.react(race, moves, right, bits)
        if len(moves) == 1:
            return Move(moves[0])
        random = self._luck.stream(seat).random

        def sample() -> State:
            return seat.quick_sample(int(random() * 2**53), strength.recall)

        try:
            return Move(self._think(seat.number, moves, sample, random))
        except RulesetError:  # no deal was found that gives all the others a move
            return Move(moves[int(random() * len(moves))])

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
        totals = [fsum(one) for one in leads]
        best = [plan for plan, total in zip(plans, totals, strict=True) if total == max(totals)]
        # A move that scores nothing, such as rolling a die, may lead to one that does.
        worlds = [sample() for _ in range(_TIE_SAMPLES)] if len(best) > 1 else []

        def prospect(plan: Plan) -> tuple[float, float]:
            later = [lead_after(one, seat, plan, judge, random, go_on=True) for one in worlds]
            return fsum(later), random()

        return max(best, key=prospect).stages[0]


class SearchBot(_ThinkingBot):
    def _think(self, seat: int, moves: list[str], sample: Callable[[], State], random: Dice) -> str:
        strength, world = self._strength, sample()
        judge, pace = self._judge, pace_of(world.game)
        one_score = pace.score_cost
        if one_score > pace.round_cost * _COSTLY_SCORE:
            judge, pace = Judge(world.game, only=seat), replace(pace, interim=False)
            cost = pace.playout_cost(one_score)
        else:
            cost = pace.playout_cost(one_score * world.game.players)
        if iterations := strength.iterations:
            budget = iterations * cost
        else:
            budget = strength.moves * (_LATER_STAGE if stages_begun(world, seat) else 1)
            iterations = min(int(budget / cost), strength.playouts * max(_FEW_MOVES, len(moves)))
        moves = best_moves(world, seat, moves, int(budget))
        if len(moves) == 1:
            return moves[0]
        return search(seat, moves, sample, judge, pace, iterations, random)
