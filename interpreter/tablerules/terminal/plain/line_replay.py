"""Steps through a recorded game line by line."""

from contextlib import suppress

from tablerules.game.game import Viewer
from tablerules.match.session.review import Review
from tablerules.match.session.seats import viewer_named
from tablerules.terminal.plain.console import ask, in_terminal, say, say_all
from tablerules.terminal.plain.narrator import story_lines
from tablerules.terminal.plain.score_text import result_lines
from tablerules.terminal.plain.table_text import table_lines

_HELP = (
    'Enter or "next" goes on, "back" goes back, and a number, "start" or "end" jumps there. '
    '"seat 2", "all" and "spectator" change whose eyes you use. "quit" leaves.'
)


def print_replay(review: Review, viewer: Viewer, since: int = 0) -> None:
    """All that happened from a stop on, and the last table."""
    _show(review, viewer, review.last, since)
    if not review.state(review.last).over:
        say("The game is not over.")


def step_through(review: Review, viewer: Viewer) -> None:
    say(review.game.name, _HELP)
    stop = 0
    with suppress(KeyboardInterrupt):
        _show(review, viewer, stop)
        while (typed := _command(review, viewer, stop)) != "quit":
            jumps = {"": stop + 1, "next": stop + 1, "back": stop - 1, "start": 0}
            goal = {**jumps, "end": review.last}.get(typed)
            if typed.isdecimal():
                goal = int(typed[:9])
            eyes = viewer_named(typed.removeprefix("seat").strip(), review.game.players)
            if goal is not None and not 0 <= goal <= review.last:
                say(f"The moves run from 0 to {review.last}.")
            elif goal is not None:
                _show(review, viewer, stop := goal)
            elif eyes is not None:
                _show(review, viewer := eyes, stop)
            else:
                say(_HELP)


def _command(review: Review, viewer: Viewer, stop: int) -> str:
    try:
        return ask(f"move {stop} of {review.last}> ").casefold()
    except EOFError:
        say("")
        if not in_terminal() and stop < review.last:  # a script that has run out gets the rest
            print_replay(review, viewer, stop + 1)
        return "quit"


def _show(review: Review, viewer: Viewer, stop: int, since: int | None = None) -> None:
    state = review.state(stop)
    say_all(story_lines(review.story(viewer, stop if since is None else since, stop)))
    say("", *table_lines(review.presenter.scene(state.view(viewer), review.names)), "")
    if state.over:
        say_all(result_lines(state, viewer, review.presenter, review.names))
