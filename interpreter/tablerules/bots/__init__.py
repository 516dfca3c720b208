"""Players that need no code for any one game.

`factory` turns a name into a `RandomBot`, a `GreedyBot`, a `CompiledBot` or a user's own. What the
third runs inside the fast engine is in `compiled`, and `learning` sets that up and trains it.
"""

from tablerules.bots.factory import make_bot
from tablerules.bots.protocol import Bot, Move, Seat
from tablerules.model.rules import BOT_NAMES

__all__ = ["BOT_NAMES", "Bot", "Move", "Seat", "make_bot"]
