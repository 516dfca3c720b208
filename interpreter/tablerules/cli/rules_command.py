"""`tablerules rules`."""

import shutil

from tablerules.cli.arguments import GameArgument, Players, Settings, options_from
from tablerules.compiler.loader import load
from tablerules.match.rules_sheet import rules_sheet

_NARROWEST, _WIDEST = 30, 100


def command(game: GameArgument, players: Players = None, settings: Settings = None) -> None:
    """Print a game's rules for players."""
    width = max(_NARROWEST, min(shutil.get_terminal_size().columns, _WIDEST))
    print(rules_sheet(load(game, players, options_from(settings)), width))
