"""Opens a match on the full screen or line by line, and takes leave afterwards."""

import os
import sys

from tablerules.cli.arguments import fail
from tablerules.diagnostics.wording import inert
from tablerules.match.session.match import Match
from tablerules.match.session.seats import usual_viewer
from tablerules.model.faults import IllegalMove
from tablerules.system.interrupts import stopping_tidily
from tablerules.system.shell import as_argument
from tablerules.terminal.plain import line_play
from tablerules.terminal.plain.console import in_terminal, say_all
from tablerules.terminal.plain.score_text import result_lines


def full_screen(plain: bool) -> bool:
    can_draw = os.environ.get("TERM") != "dumb" and "utf" in str(sys.stdout.encoding).lower()
    return not plain and in_terminal() and can_draw


@stopping_tidily()
def sit_down(match: Match, plain: bool) -> None:
    """However the game is left, it is saved, and the person is told how to go on."""
    match.save()
    try:
        if full_screen(plain):
            from tablerules.terminal.screen import app  # Textual is slow to import

            app.play(match)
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
        _take_leave(match)


def _take_leave(match: Match) -> None:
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
