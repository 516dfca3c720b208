"""The twins of the random bot and of `Reflex.react`."""

from tablerules.bots.reflexes import AMPLE_LIMIT_MS, FALSE_STARTS, MISSES, USUAL_REFLEX
from tablerules.fast.runtime.base import BEYOND, Items, stop
from tablerules.fast.runtime.lists import new_list
from tablerules.fast.runtime.machine import apply, in_race, move_count, plainly_right
from tablerules.fast.runtime.table import UNTIMED, table
from tablerules.fast.subset import inline, unsigned_mod

_SPEED_MS, _SLIP = USUAL_REFLEX.speed_ms, USUAL_REFLEX.slip


@inline
def move_at_random(seat: int, bits: int) -> None:
    """`bits` are 64 random ones."""
    if in_race():
        react(seat, bits, _SPEED_MS, _SLIP)
    else:
        apply(seat, unsigned_mod(bits, move_count(seat)), UNTIMED)


@inline
def _share(bits: int) -> float:
    return (bits & 0xFFFF) / 0x10000


def react(seat: int, bits: int, speed_ms: int, slip: float) -> None:
    """Gives the game up if it takes a secret to tell which reactions are right."""
    react_to(plainly_right(seat), seat, bits, speed_ms, slip)


def react_to(right: Items, seat: int, bits: int, speed_ms: int, slip: float) -> None:
    wait, is_due = move_count(seat) - 1, False
    for is_right in right:
        is_due |= is_right != 0
    uniform = _share(bits)
    aims_right = uniform >= slip * (1.0 if is_due else FALSE_STARTS)
    options, count = new_list(wait + 1), 0
    if aims_right or not is_due or uniform >= slip * MISSES:
        for move, is_right in enumerate(right):
            options[count] = move
            count += (is_right != 0) == aims_right
    if not count:
        apply(seat, wait, UNTIMED)
        return
    tail = _share(bits >> 48)
    spread = 0.6 + 0.4 * _share(bits >> 32) + 0.8 * tail * tail * tail
    time = round(speed_ms * min(1.0, table.limit / AMPLE_LIMIT_MS) * spread)
    if time < 0:
        stop(BEYOND)
    apply(seat, options[int(_share(bits >> 16) * count)], time)
