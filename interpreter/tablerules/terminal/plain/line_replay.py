"""Steps through a recorded game line by line."""

from contextlib import suppress

from tablerules.game.game import Viewer
from tablerules.match.session.replay import Replay
from tablerules.match.session.seats import viewer_named
from tablerules.terminal.plain.console import ask, in_terminal, say, say_all
from tablerules.terminal.plain.narrator import story_lines
from tablerules.terminal.plain.score_text import result_lines
from tablerules.terminal.plain.table_text import table_lines

_HELP = (
    'Enter or "next" goes on, "back" goes back, and a number, "start" or "end" jumps there. '
    '"seat 2", "all" and "spectator" change whose eyes you use. "quit" leaves.'
)


def print_replay(replay: Replay, viewer: Viewer, since: int = 0) -> None:
    """Print all that happened from a stop on, and the last table."""
    _show(replay, viewer, replay.last, since)
    if not replay.state(replay.last, viewer).over:
        say("The game is not over.")


def step_through(replay: Replay, viewer: Viewer) -> None:
    say(replay.game.name, _HELP)
    stop = 0
    with suppress(KeyboardInterrupt):
        _show(replay, viewer, stop)
        while (typed := _command(replay, viewer, stop)) != "quit":
            jumps = {"": stop + 1, "next": stop + 1, "back": stop - 1, "start": 0}
            goal = {**jumps, "end": replay.last}.get(typed)
            if typed.isdecimal():
                goal = int(typed[:9])
            eyes = viewer_named(typed.removeprefix("seat").strip(), replay.game.players)
            if goal is not None and not 0 <= goal <= replay.last:
                say(f"The moves run from 0 to {replay.last}.")
            elif goal is not None:
                _show(replay, viewer, stop := goal)
            elif eyes is not None:
                _show(replay, viewer := eyes, stop)
            else:
                say(_HELP)


def _command(replay: Replay, viewer: Viewer, stop: int) -> str:
    try:
        return ask(f"move {stop} of {replay.last}> ").casefold()
    except EOFError:
        say("")
        if not in_terminal() and stop < replay.last:  # A script that has run out gets the rest.
            print_replay(replay, viewer, stop + 1)
        return "quit"


def _show(replay: Replay, viewer: Viewer, stop: int, since: int | None = None) -> None:
    state = replay.state(stop, viewer)
    say_all(story_lines(replay.story(viewer, stop if since is None else since, stop)))
    say("", *table_lines(replay.scene(stop, viewer)), "")
    if state.over:
        say_all(result_lines(state, viewer, replay.presenter, replay.names))
