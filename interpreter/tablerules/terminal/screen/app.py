"""The two ways into the full screen."""

from collections.abc import Sequence

from tablerules.engine.state import Viewer
from tablerules.records.replay import Replay
from tablerules.terminal.match import Match
from tablerules.terminal.screen.display import Display
from tablerules.terminal.screen.playing import Playing
from tablerules.terminal.screen.replaying import Replaying


def play(match: Match) -> None:
    """Returns when the person leaves. What a bot raises is raised here, with the screen closed."""
    Display(lambda display: Playing(display, match).run()).perform()


def replay(replay: Replay, seats: Sequence[str], viewer: Viewer) -> None:
    Display(lambda display: Replaying(display, replay, seats, viewer).run()).perform()
