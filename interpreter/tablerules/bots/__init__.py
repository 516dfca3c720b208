"""Players that need no code for any one game."""

from tablerules.bots.protocol import Bot, Move, Seat
from tablerules.bots.roster import BOT_NAMES, make_bot

__all__ = ["BOT_NAMES", "Bot", "Move", "Seat", "make_bot"]
