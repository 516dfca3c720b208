"""The bots that need no fast engine."""

from collections.abc import Callable
from math import fsum

from tablerules.bots.evaluator import Evaluator
from tablerules.bots.fallbacks import AT_RANDOM, with_fallback
from tablerules.bots.greedy import Dice, Plan, best_plan, lead_after
from tablerules.bots.presets import Preset
from tablerules.bots.protocol import Fallback, Move, Seat
from tablerules.bots.random_stream import RandomStream
from tablerules.bots.reflexes import Reflex
from tablerules.diagnostics.diagnostic import RulesetError
from tablerules.game.game import Game, State

NO_SAMPLE = Fallback(AT_RANDOM, "it could not imagine a table that fits all it had seen")
_GREEDY_SAMPLES = 8
_TIE_SAMPLES = 3


class RandomBot:
    def __init__(self, seed: int, reflex: Reflex) -> None:
        self._stream = RandomStream(seed)
        self._reflex = reflex

    def choose(self, seat: Seat) -> Move:
        moves = seat.moves()
        if race := seat.race:
            bits = self._stream.number(seat)
            return self._reflex.react(race, moves, seat.right_reactions(bits), bits)
        if len(moves) == 1:
            return Move(moves[0])
        return Move(moves[self._stream.number(seat) % len(moves)])


class GreedyBot:
    """Decides on samples alone, so it cannot use what its seat does not know."""

    def __init__(self, game: Game, seed: int, preset: Preset) -> None:
        self._stream = RandomStream(seed)
        self._preset = preset
        self._judge = Evaluator(game)

    def choose(self, seat: Seat) -> Move:
        moves, preset = seat.moves(), self._preset
        if race := seat.race:
            bits = self._stream.number(seat)
            right = seat.right_reactions(bits, preset.recall)
            return preset.reflex.react(race, moves, right, bits)
        if len(moves) == 1:
            return Move(moves[0])
        random = self._stream.stream(seat).random

        def sample() -> State:
            return seat.quick_sample(int(random() * 2**53), preset.recall)

        try:
            return Move(self._think(seat.number, moves, sample, random))
        except RulesetError:  # no deal was found that gives all the others a move
            return with_fallback(Move(moves[int(random() * len(moves))]), NO_SAMPLE)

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
