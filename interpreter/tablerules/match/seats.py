"""Who sits where: a person or a bot for each seat."""

from collections.abc import Sequence

from tablerules.engine.game import Game
from tablerules.engine.state import Viewer

HUMAN = "human"
DEFAULT_BOT = "normal"
BOT_WITHOUT_SAMPLES = "random"


def seat_name(seats: Sequence[str], seat: int) -> str:
    if seats[seat] != HUMAN:
        return f"Seat {seat + 1} ({seats[seat]} bot)"
    return f"Seat {seat + 1} ({'you' if seats.count(HUMAN) == 1 else 'person'})"


def viewer_named(word: str, players: int) -> Viewer | None:
    """`all`, `spectator`, or a seat's number as it is shown on screen."""
    viewers: dict[str, Viewer] = {"all": "all", "spectator": "spectator"}
    viewers.update({str(seat + 1): seat for seat in range(players)})
    return viewers.get(word.casefold())


def usual_viewer(seats: Sequence[str]) -> Viewer:
    """The one person's eyes. With several people, or none, only what is public shows."""
    return seats.index(HUMAN) if seats.count(HUMAN) == 1 else "spectator"


def filled_seats(game: Game, named: Sequence[str]) -> tuple[list[str], list[str]]:
    """The named seats, or one person, and then bots. Also the notes that this calls for."""
    seats = list(named) or [HUMAN]
    empty = game.players - len(seats)
    if empty and game.secrets:
        note = (
            f"The {DEFAULT_BOT} bot cannot guess at this game's hidden values without peeking, "
            f"so {BOT_WITHOUT_SAMPLES} bots play. `tablerules validate` says why."
        )
        return seats + [BOT_WITHOUT_SAMPLES] * empty, [note]
    return seats + [DEFAULT_BOT] * empty, []
