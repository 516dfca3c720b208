"""The twin of `bots.luck`: the same bits for the same game seed, seat and move."""

from tablerules.fast.runtime.base import Items
from tablerules.fast.runtime.chance import GOLDEN, mixed
from tablerules.fast.runtime.lists import copy_items
from tablerules.fast.runtime.rules import rules
from tablerules.fast.runtime.shake import random_numbers
from tablerules.fast.subset import inline, wrapping_add, wrapping_mul


def fill_bot_seeds(game_seed: int, keys: Items) -> None:
    """Fills in each seat's key. It needs a state, for room."""
    copy_items(keys, random_numbers(game_seed, 0, rules.players))


@inline
def random_bits(key: int, seat: int, moves_made: int) -> int:
    return mixed(wrapping_add(key, wrapping_mul(moves_made << 8 | seat, GOLDEN)))
