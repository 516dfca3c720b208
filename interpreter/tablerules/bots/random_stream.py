"""A bot's randomness: a function of its seed and of how far its seat has come, with no state.

`random_bits` is in the subset of Python, so both engines run this one source.
"""

from tablerules.engine.chance import random_numbers
from tablerules.fast.runtime import shake
from tablerules.fast.runtime.base import Items
from tablerules.fast.runtime.chance import GOLDEN, mixed
from tablerules.fast.runtime.lists import copy_items
from tablerules.fast.runtime.rules import rules
from tablerules.fast.subset import inline, wrapping_add, wrapping_mul

_SEEDS_DRAW = 0  # chance counts its own draws from 1


def bot_seeds(game_seed: int, seats: int) -> tuple[int, ...]:
    """Draws each seat's seed from the game's chance."""
    return random_numbers(game_seed, _SEEDS_DRAW, seats)


def fill_bot_seeds(game_seed: int, seeds: Items) -> None:
    """Draws the same seeds inside the fast engine. It needs a state, for room."""
    copy_items(seeds, shake.random_numbers(game_seed, _SEEDS_DRAW, rules.players))


@inline
def random_bits(seed: int, seat: int, moves_made: int) -> int:
    """Gives a signed word of 64 bits for the seat's present move, by SplitMix64."""
    return mixed(wrapping_add(seed, wrapping_mul(moves_made << 8 | seat, GOLDEN)))
