"""What `play`, `resume` and `replay` share: the seats, the screen, and taking leave."""

import os
import sys
from functools import partial
from typing import Annotated, NoReturn

import typer

from tablerules.bots import BOT_NAMES
from tablerules.checks.setups import as_argument
from tablerules.cli.arguments import fail
from tablerules.cli.signals import stopping_tidily
from tablerules.diagnostics.diagnostic import RulesetError
from tablerules.diagnostics.wording import closest, inert
from tablerules.model.faults import IllegalMove
from tablerules.records.reader import SavedGame
from tablerules.records.restoration import Restored, restore
from tablerules.terminal.match import HUMAN, Match, seat_name
from tablerules.terminal.plain import playing
from tablerules.terminal.plain.console import in_terminal, say, say_all
from tablerules.terminal.plain.results import result_lines
from tablerules.terminal.plain.table_text import table_lines
from tablerules.terminal.seating import usual_viewer

Seats = Annotated[
    str | None,
    typer.Option(
        "--seats",
        metavar="WHO,WHO,...",
        help="human, or a bot: easy, normal, hard, random, greedy, mcts. Bots fill the rest.",
    ),
]
Plain = Annotated[
    bool, typer.Option("--plain", help="Line by line, for screen readers and scripts.")
]
Assist = Annotated[
    bool, typer.Option("--assist", help="Show the hidden cards that you could remember.")
]


def seats_from(text: str | None) -> list[str]:
    names = [] if text is None else [name.strip() for name in text.split(",")]
    if "" in names:
        raise typer.BadParameter("a seat has no name", param_hint="--seats")
    for name in names:
        if name != HUMAN and ":" not in name and closest(name, [HUMAN, *BOT_NAMES]) == HUMAN:
            message = f'there is no bot called "{inert(name)}": did you mean "{HUMAN}"?'
            raise typer.BadParameter(message, param_hint="--seats")
    return names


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
            playing.play(match)
        if match.fault:
            raise match.fault
        if match.state.over:
            say_all(result_lines(match.state, match.seat_name))
    except IllegalMove as refusal:
        fail(f"a bot gave no legal move: {refusal}")
    finally:
        _take_leave(match)


def _take_leave(match: Match) -> None:
    path = match.close()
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


def restored_whole(saved: SavedGame) -> Restored:
    """The saved game. If it cannot be played as it was, shows its table and leaves."""
    try:
        restored = restore(saved)
    except RulesetError as error:
        print(error, file=sys.stderr)
        _show_saved_table(saved, "its rules cannot be started.")
    if restored.stop:
        _show_saved_table(saved, str(restored.stop))
    return restored


def _show_saved_table(saved: SavedGame, cause: str) -> NoReturn:
    viewer = usual_viewer(saved.seats)
    if view := saved.views.get(viewer if isinstance(viewer, int) else None):
        say(f"{saved.name}, as it was saved:")
        say_all(table_lines(view, partial(seat_name, saved.seats)))
        if view.over and saved.scores:
            say(f"The game was over, with the scores {', '.join(map(str, saved.scores))}.")
    fail(f'"{saved.path}" cannot be played as it was: {cause} The file is left as it is.')
