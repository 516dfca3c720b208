"""Players that need no code for any one game."""

from tablerules.bots.factory import make_bot
from tablerules.bots.protocol import Bot, Move, Seat
from tablerules.model.rules import BOT_NAMES

__all__ = ["BOT_NAMES", "Bot", "Move", "Seat", "make_bot"]
