"""Makes a bot's reaction in a race, inside the fast engine."""

from tablerules.bots.reflexes import aim, reaction_ms, which_reaction
from tablerules.fast.runtime.base import BEYOND, Items, stop
from tablerules.fast.runtime.lists import new_list
from tablerules.fast.runtime.machine import apply, move_count
from tablerules.fast.runtime.table import UNTIMED, table


def react(right: Items, seat: int, bits: int, speed_ms: int, slip: float) -> None:
    """Reacts in a race. `right` says of each move but the last, to wait, whether it is right."""
    wait, is_due = move_count(seat) - 1, False
    for is_right in right:
        is_due |= is_right != 0
    wanted, options, count = aim(bits, slip, is_due), new_list(wait + 1), 0
    for move, is_right in enumerate(right):
        options[count] = move
        count += int(is_right != 0) == wanted
    if not count:
        apply(seat, wait, UNTIMED)
        return
    time = reaction_ms(bits, speed_ms, table.limit)
    if time < 0:
        stop(BEYOND)
    apply(seat, options[which_reaction(bits, count)], time)
