"""Opens a saved game for a command, or shows its table if it cannot be played as it was."""

import sys
from typing import NoReturn

from tablerules.cli.arguments import fail
from tablerules.diagnostics.diagnostic import RulesetError
from tablerules.diagnostics.wording import inert
from tablerules.game.game import Viewer
from tablerules.match.scenes.scene_builder import SceneBuilder
from tablerules.match.session.seats import Names
from tablerules.records.reader import SavedGame
from tablerules.records.restoration import Restored, restore
from tablerules.terminal.plain.console import say, say_all
from tablerules.terminal.plain.table_text import table_lines


def restored_whole(saved: SavedGame, viewer: Viewer) -> Restored:
    """The saved game. If it cannot be played as it was, shows its table and leaves."""
    try:
        restored = restore(saved)
    except RulesetError as error:
        print(error, file=sys.stderr)
        _show_saved_table(saved, viewer, "its rules cannot be started.")
    if restored.stop:
        _show_saved_table(saved, viewer, restored.stop.told(viewer))
    return restored


def saved_names(saved: SavedGame) -> Names:
    return Names(saved.seats, [inert(name) for name in saved.names])


def _show_saved_table(saved: SavedGame, viewer: Viewer, cause: str) -> NoReturn:
    if view := saved.views.get(viewer if isinstance(viewer, int) else None):
        say(f"{saved.name}, as it was saved:")
        say_all(table_lines(SceneBuilder().scene(view, saved_names(saved))))
        if view.over and saved.scores:
            say(f"The game was over, with the scores {', '.join(map(str, saved.scores))}.")
    fail(f'"{saved.path}" cannot be played as it was: {cause} The file is left as it is.')
