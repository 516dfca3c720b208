"""Players that need no code for any one game."""

from tablerules.bots.names import BOT_NAMES, make_bot
from tablerules.bots.protocol import Bot, Move, Seat

__all__ = ["BOT_NAMES", "Bot", "Move", "Seat", "make_bot"]
