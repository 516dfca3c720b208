"""Opens a new or saved game in the terminal, and says afterwards how to go on with it."""

import os
import sys
from typing import NoReturn

from tablerules.cli.arguments import fail
from tablerules.diagnostics.diagnostic import RulesetError
from tablerules.diagnostics.wording import inert
from tablerules.game.game import Viewer
from tablerules.match.scenes.scene_builder import SceneBuilder
from tablerules.match.session.match import Match
from tablerules.match.session.seats import SeatNames, usual_viewer
from tablerules.model.faults import IllegalMove
from tablerules.records.reading import SavedGame
from tablerules.records.restoration import Restored, restore
from tablerules.system.interrupts import stopping_tidily
from tablerules.system.shell import as_argument
from tablerules.terminal.plain import line_play
from tablerules.terminal.plain.console import in_terminal, say, say_all
from tablerules.terminal.plain.score_text import result_lines
from tablerules.terminal.plain.table_text import table_lines


def full_screen(plain: bool) -> bool:
    can_draw = os.environ.get("TERM") != "dumb" and "utf" in str(sys.stdout.encoding).lower()
    return not plain and in_terminal() and can_draw


@stopping_tidily()
def play_match(match: Match, plain: bool) -> None:
    """Play. However the game is left, it is saved, and the person is told how to go on."""
    match.save()
    try:
        if full_screen(plain):
            from tablerules.terminal.screen import match_screen  # Textual is slow to import.

            match_screen.play(match)
        else:
            line_play.play(match)
        if match.fault:
            raise match.fault
        if match.state.over:
            viewer = usual_viewer(match.seats)
            say_all(result_lines(match.state, viewer, match.presenter, match.names))
    except IllegalMove as refusal:
        fail(f"a bot gave no legal move: {refusal}")
    finally:
        _close_match(match)


def _close_match(match: Match) -> None:
    path = match.close()
    # Whoever leaves holds the saved game, and so all of its secrets.
    for line in match.fallbacks.lines(with_secrets=True):
        print(line, file=sys.stderr)
    if match.save_problem:
        print(match.save_problem, file=sys.stderr)
    if path is not None:
        file = as_argument(str(path))
        how = f"To go on: tablerules resume {file}"
        if match.fault:
            how = f"To go on with mended rules: tablerules resume {file} --rules GAME"
        elif match.state.over:
            how = f"To see it again: tablerules replay {file}"
        print(inert(f"The game is saved. {how}"))


def restored_whole(saved: SavedGame, viewer: Viewer) -> Restored:
    """Restore a game. If it cannot be played as it was, show its table and leave."""
    try:
        restored = restore(saved)
    except RulesetError as error:
        print(error, file=sys.stderr)
        _show_saved_table(saved, viewer, "its rules cannot be started.")
    if restored.stop:
        _show_saved_table(saved, viewer, restored.stop.told(viewer))
    return restored


def saved_names(saved: SavedGame) -> SeatNames:
    return SeatNames(saved.seats, [inert(name) for name in saved.names])


def _show_saved_table(saved: SavedGame, viewer: Viewer, cause: str) -> NoReturn:
    if view := saved.views.get(viewer if isinstance(viewer, int) else None):
        say(f"{saved.name}, as it was saved:")
        say_all(table_lines(SceneBuilder().scene(view, saved_names(saved))))
        if view.over and saved.scores:
            say(f"The game was over, with the scores {', '.join(map(str, saved.scores))}.")
    fail(f'"{saved.path}" cannot be played as it was: {cause} The file is left as it is.')
