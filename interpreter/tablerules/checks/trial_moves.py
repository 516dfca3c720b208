"""The chance behind a trial game's moves, in the subset of Python, as both engines use it."""

from tablerules.fast.runtime.chance import GOLDEN, mixed
from tablerules.fast.subset import wrapping_add, wrapping_mul

LONGEST_GAME = 20_000  # moves
# Effort is counted, not timed, so that every machine finds the same. A plain move counts as 1.
WORK_PER_EFFORT = 100
GREATEST_EFFORT = 1_000_000  # for one game


def move_bits(seed: int, move: int) -> int:
    """A trial game's 64 random bits for one move."""
    return mixed(wrapping_add(mixed(seed), wrapping_mul(move + 1, GOLDEN)))


def one_of(bits: int, part: int, count: int) -> int:
    """The bits make three such choices. The lowest bit is left for the toss of a coin."""
    return (bits >> (1 + 21 * part) & 0x1FFFFF) * count >> 21


def reaction_time(bits: int, tie: int, limit: int) -> int:
    """Often close together, or the rules for ties would not run."""
    return max(0, min(limit, one_of(bits, 1, 4 * max(0, min(tie, 2**30)) + 4)))
