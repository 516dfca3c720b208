"""How every bot reacts in a race."""

from dataclasses import dataclass

from tablerules.bots.protocol import Move
from tablerules.game.game import Race
from tablerules.model.rules import REFUSALS, Asking

WAIT = REFUSALS[Asking.RACE]
AMPLE_LIMIT_MS = 3000  # under a shorter limit every bot hurries, so that it still takes part
FALSE_STARTS = 0.25  # as a share of the slip rate
MISSES = 1 / 3  # the share of slips in which the bot does not react


@dataclass(frozen=True, slots=True)
class Reflex:
    speed_ms: int  # the mean time
    slip: float  # how often a due reaction is wrong or missed

    def react(self, race: Race, moves: list[str], right: list[str], bits: int) -> Move:
        """`bits` are 64 random ones."""
        uniform = (bits & 0xFFFF) / 0x10000
        if uniform >= self.slip * (1 if right else FALSE_STARTS):
            options = right
        elif right and uniform < self.slip * MISSES:
            options = []
        else:
            options = [move for move in moves if move != WAIT and move not in right]
        if not options:
            return Move(WAIT)
        pick, even, tail = ((bits >> shift & 0xFFFF) / 0x10000 for shift in (16, 32, 48))
        # People's times have a floor and a long tail. This has the mean 1.
        spread = 0.6 + 0.4 * even + 0.8 * tail * tail * tail
        hurry = min(1, race.limit_ms / AMPLE_LIMIT_MS)
        return Move(options[int(pick * len(options))], round(self.speed_ms * hurry * spread))


USUAL_REFLEX = Reflex(1400, 0.1)
