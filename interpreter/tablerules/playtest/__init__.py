"""Lets bots play many games, and reports what came of them.

`studies` prepares the rulesets as `contenders`. `running` cuts the games into `batches` for
`workers` or a `cluster`. `playing` turns a game into whole numbers, which `tally` adds up: whole
numbers add up the same in any order, so a result does not depend on who played which game.
`summary` and `comparison` work out the figures, `describing` and `contrasting` put them into
`sections`, and `text_report` and `html_report` lay those out.
"""

from enum import StrEnum

DEFAULT_BOT = "random"
DEFAULT_MAX_MOVES = 10_000


class Engine(StrEnum):
    FAST = "fast"
    PYTHON = "python"


class SimulationError(Exception):
    """A run cannot start or go on. The message is for the user."""


class BadSeats(SimulationError):
    """The bots that the user named cannot be seated."""
