"""Makes a random bot's move inside the fast engine."""

from tablerules.bots.reflexes import USUAL_REFLEX, aim, reaction_ms, which_reaction
from tablerules.fast.runtime.base import BEYOND, Items, stop
from tablerules.fast.runtime.lists import new_list
from tablerules.fast.runtime.machine import apply, in_race, move_count, plainly_right
from tablerules.fast.runtime.table import UNTIMED, table
from tablerules.fast.subset import inline, unsigned_mod

_SPEED_MS, _SLIP = USUAL_REFLEX


@inline
def move_at_random(seat: int, bits: int) -> None:
    """Takes 64 random bits. It gives the game up if a secret decides which reactions are right."""
    if in_race():
        react(plainly_right(seat), seat, bits)
    else:
        apply(seat, unsigned_mod(bits, move_count(seat)), UNTIMED)


def react(right: Items, seat: int, bits: int) -> None:
    """Reacts in a race. `right` says of each move but the last, to wait, whether it is right."""
    wait, is_due = move_count(seat) - 1, False
    for is_right in right:
        is_due |= is_right != 0
    wanted, options, count = aim(bits, _SLIP, is_due), new_list(wait + 1), 0
    for move, is_right in enumerate(right):
        options[count] = move
        count += int(is_right != 0) == wanted
    if not count:
        apply(seat, wait, UNTIMED)
        return
    time = reaction_ms(bits, _SPEED_MS, table.limit)
    if time < 0:
        stop(BEYOND)
    apply(seat, options[which_reaction(bits, count)], time)
