"""Steps through a recorded game line by line."""

from contextlib import suppress

from tablerules.engine.state import Viewer
from tablerules.match.seats import viewer_named
from tablerules.records.replay import Replay
from tablerules.terminal.plain.console import ask, in_terminal, say, say_all
from tablerules.terminal.plain.score_text import result_lines
from tablerules.terminal.plain.table_text import SeatName, table_lines

_HELP = (
    'Enter or "next" goes on, "back" goes back, and a number, "start" or "end" jumps there. '
    '"seat 2", "all" and "spectator" change whose eyes you use. "quit" leaves.'
)


def print_replay(replay: Replay, seat_name: SeatName, viewer: Viewer, since: int = 0) -> None:
    """All that happened from a stop on, and the last table."""
    state = replay.state(replay.last)
    earlier = len(replay.state(since - 1).events(viewer)) if since else 0
    say_all(event.text for event in state.events(viewer, earlier) if not event.quiet)
    say("", *table_lines(state.view(viewer), seat_name), "")
    say_all(result_lines(state, seat_name) if state.over else ["The game is not over."])


def step_through(replay: Replay, seat_name: SeatName, viewer: Viewer) -> None:
    say(replay.game.name, _HELP)
    stop = 0
    with suppress(KeyboardInterrupt):
        _show(replay, seat_name, viewer, stop)
        while (typed := _command(replay, seat_name, viewer, stop)) != "quit":
            jumps = {"": stop + 1, "next": stop + 1, "back": stop - 1, "start": 0}
            goal = {**jumps, "end": replay.last}.get(typed)
            if typed.isdecimal():
                goal = int(typed[:9])
            eyes = viewer_named(typed.removeprefix("seat").strip(), replay.game.players)
            if goal is not None and not 0 <= goal <= replay.last:
                say(f"The moves run from 0 to {replay.last}.")
            elif goal is not None:
                _show(replay, seat_name, viewer, stop := goal)
            elif eyes is not None:
                _show(replay, seat_name, viewer := eyes, stop)
            else:
                say(_HELP)


def _command(replay: Replay, seat_name: SeatName, viewer: Viewer, stop: int) -> str:
    try:
        return ask(f"move {stop} of {replay.last}> ").casefold()
    except EOFError:
        say("")
        if not in_terminal() and stop < replay.last:  # a script that has run out gets the rest
            print_replay(replay, seat_name, viewer, stop + 1)
        return "quit"


def _show(replay: Replay, seat_name: SeatName, viewer: Viewer, stop: int) -> None:
    state = replay.state(stop)
    say("", *(event.text for event in replay.events(stop, viewer)))
    say("", *table_lines(state.view(viewer), seat_name), "")
    if state.over:
        say_all(result_lines(state, seat_name))
