"""Lets bots play many games, and reports what came of them.

`studies` prepares the rulesets. `run` plays the games of `simulate` and `compare`, in batches, on
workers or a cluster, and `stats` adds them up: whole numbers add up the same in any order, so a
result does not depend on who played which game. `trials` plays the games of `playtest` on the same
workers, and `verdict` draws its conclusions. `report` puts either into words, tables and charts.
"""

from enum import StrEnum

from tablerules.system import UserFacingError

DEFAULT_BOT = "random"
DEFAULT_MAX_MOVES = 10_000


class Engine(StrEnum):
    FAST = "fast"
    PYTHON = "python"


class SimulationError(UserFacingError):
    """A run cannot start or go on. The message is for the user."""


class BadSeats(SimulationError):
    """The bots that the user named cannot be seated."""
