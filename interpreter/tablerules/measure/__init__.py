"""Lets bots play many games, and reports what came of them.

All commands take one path. An arm is a ruleset with bots in its seats (`arms`). `run` has batches
of an arm's games played by the fast engine's `job` or by the referee. Either way, each game becomes
a row of whole numbers (`rows`), and `stats` adds the rows up to a tally. Whole numbers add up the
same in any order, so a result does not depend on who played which game.

A `simulation` has an arm for each ruleset or setting. A `playtest` has many arms of one ruleset,
from which `verdict` draws conclusions. `report` puts either into words, tables and charts.
"""

from enum import StrEnum

from tablerules.system import UserFacingError

DEFAULT_BOT = "random"
DEFAULT_MAX_MOVES = 10_000


class Engine(StrEnum):
    FAST = "fast"
    PYTHON = "python"


class BadSeats(UserFacingError):
    """The bots that the user named cannot be seated."""
