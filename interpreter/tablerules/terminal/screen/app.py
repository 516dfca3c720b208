"""The two ways into the full screen."""

from tablerules.game.game import Viewer
from tablerules.match.session.match import Match
from tablerules.match.session.review import Review
from tablerules.terminal.screen.display import Display
from tablerules.terminal.screen.match_screen import MatchScreen
from tablerules.terminal.screen.replay_screen import ReplayScreen


def play(match: Match) -> None:
    """Returns when the person leaves. What a bot raises is raised here, with the screen closed."""
    Display(lambda display: MatchScreen(display, match).run()).perform()


def replay(review: Review, viewer: Viewer) -> None:
    Display(lambda display: ReplayScreen(display, review, viewer).run()).perform()
