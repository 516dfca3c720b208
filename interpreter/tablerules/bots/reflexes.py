"""How every bot reacts in a race. The fast engine runs these functions too."""

from typing import NamedTuple

from tablerules.model.rules import REFUSALS, Asking

WAIT = REFUSALS[Asking.RACE]
WRONG, RIGHT, NO_REACTION = range(3)  # the first two equal "is this move right?"
_AMPLE_LIMIT_MS = 3000  # under a shorter limit every bot hurries, so that it still takes part
_FALSE_STARTS = 0.25  # as a share of the slip rate
_MISSES = 1 / 3  # the share of slips in which the bot does not react


class Reflex(NamedTuple):
    speed_ms: int  # the mean time
    slip: float  # how often a due reaction is wrong or missed


USUAL_REFLEX = Reflex(1400, 0.1)


def _uniform(bits: int, part: int) -> float:
    """Turns a quarter of 64 random bits into a number from 0 up to 1."""
    return (bits >> 16 * part & 0xFFFF) / 0x10000


def aim(bits: int, slip: float, is_due: bool) -> int:
    """Gives the sort of reaction that the bot goes for. One is due if any is right."""
    if _uniform(bits, 0) >= slip * (1.0 if is_due else _FALSE_STARTS):
        return RIGHT
    return NO_REACTION if is_due and _uniform(bits, 0) < slip * _MISSES else WRONG


def which_reaction(bits: int, count: int) -> int:
    return int(_uniform(bits, 1) * count)


def reaction_ms(bits: int, speed_ms: int, limit_ms: int) -> int:
    """Draws a time around the bot's mean, with a floor and a long tail, as people's times have."""
    tail = _uniform(bits, 3)
    spread = 0.6 + 0.4 * _uniform(bits, 2) + 0.8 * tail * tail * tail
    return round(speed_ms * min(1.0, limit_ms / _AMPLE_LIMIT_MS) * spread)
