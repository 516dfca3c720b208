"""What `fast_engine.py` runs inside the fast engine. This file is in the subset of Python."""

from tablerules.fast.runtime.chance import GOLDEN, below, mixed, use_quick_chance
from tablerules.fast.runtime.machine import apply, move_count, start
from tablerules.fast.runtime.scores import scores, verdict
from tablerules.fast.runtime.states import Saved, restore
from tablerules.fast.runtime.table import UNTIMED, table
from tablerules.fast.subset import wrapping_add

MOST_MOVES = 10_000


def _play_out(counter: int) -> int:
    for _ in range(MOST_MOVES):
        if table.over:
            return verdict(scores()).winners
        counter = wrapping_add(counter, GOLDEN)
        apply(table.to_move, below(mixed(counter), move_count(table.to_move)), UNTIMED)
    return 0


def whole_games(first_seed: int, count: int) -> int:
    """With the referee's own chance. Returns how many of them the first seat has won."""
    won = 0
    for seed in range(first_seed, first_seed + count):
        start(seed)
        won += _play_out(mixed(seed)) & 1
    return won


def rollouts(saved: Saved, first_seed: int, count: int) -> int:
    won = 0
    for seed in range(first_seed, first_seed + count):
        restore(saved)
        use_quick_chance(seed)
        won += _play_out(mixed(seed)) & 1
    return won
