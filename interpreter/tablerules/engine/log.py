"""The raw log: everything that happened, secrets included, as cheap tuples.

Nothing shows it. `observer` replays it to work out what one seat saw, and only when asked, so
that plain playouts do not pay for events.
"""

from typing import Any

Entry = tuple[Any, ...]

MOVE = 0  # cards, zone, Landing
TURN = 1  # cards, whether face up
SHOW = 2  # cards, seats or None for all
SWAP = 3  # card, card
REVERSE = 4  # zone
SHUFFLE = 5  # zone, its new order
PICK = 6  # type, candidates, the one picked, whether all may see it
SET = 7  # variable, owner, value
SAY = 8  # parts (text, or the type of a value), values
ACT = 9  # seat, action, its bound values, milliseconds or None
