"""Picks a trial game's moves. It is in the subset of Python, as both engines use it."""

from tablerules.fast.runtime.base import Items
from tablerules.fast.runtime.chance import GOLDEN, mixed
from tablerules.fast.subset import wrapping_add, wrapping_mul

LONGEST_GAME = 20_000  # moves
# Effort is counted, not timed, so that every machine finds the same. A plain move counts as 1.
WORK_PER_EFFORT = 100
GREATEST_EFFORT = 1_000_000  # for one game
_MIXED, _EVEN, _EXTREMES, _ONE_ACTION, _STYLES = 0, 1, 2, 3, 4
_STYLED_MOVES = 1_000  # A style may never end a game, so later moves are mixed.


def move_bits(seed: int, move: int) -> int:
    """Make a trial game's 64 random bits for one move."""
    return mixed(wrapping_add(mixed(seed), wrapping_mul(move + 1, GOLDEN)))


def one_of(bits: int, part: int, count: int) -> int:
    """Choose a number below `count`. The bits make three such choices.

    The lowest bit is left for the toss of a coin.
    """
    return (bits >> (1 + 21 * part) & 0x1FFFFF) * count >> 21


def trial_move(seed: int, move: int, starts: Items) -> int:
    """`starts` has where each run of moves with one first word starts, and where the last ends.

    Each game has its own style, as any one style makes some positions rare.
    """
    bits, words = move_bits(seed, move), len(starts) - 1
    style = seed % _STYLES if move < _STYLED_MOVES else _MIXED
    first, end = 0, starts[words]
    if style == _ONE_ACTION and one_of(bits, 2, 8) != 0:
        word = one_of(move_bits(seed, -1), 0, words)
        first, end = starts[word], starts[word + 1]
    elif style == _MIXED and bits & 1:
        # An action with one move gets its chance beside an action with fifty.
        word = one_of(bits, 1, words)
        first, end = starts[word], starts[word + 1]
    chosen = first + one_of(bits, 0, end - first)
    if style == _EXTREMES and bits & 1:
        # Rules break most often at the lowest or the highest of a choice.
        for word in range(words):
            if starts[word] <= chosen < starts[word + 1]:
                return starts[word] if one_of(bits, 2, 2) == 0 else starts[word + 1] - 1
    return chosen


def reaction_time(bits: int, tie: int, limit: int) -> int:
    """Times are often close together, or the rules for ties would not run."""
    return max(0, min(limit, one_of(bits, 1, 4 * max(0, min(tie, 2**30)) + 4)))
