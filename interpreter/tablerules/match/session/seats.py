"""Who sits where: a person or a bot for each seat."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from tablerules.diagnostics.wording import capital, inert
from tablerules.game.game import Game, Viewer
from tablerules.model.value_words import Wording

HUMAN = "human"
DEFAULT_BOT = "normal"
LONGEST_NAME = 24
_LIKE_A_SEAT = re.compile(r"\bseat [1-9][0-9]?\b", re.IGNORECASE)


@dataclass(frozen=True)
class SeatNames(Wording):
    """Who plays each seat, and what they are called."""

    seats: Sequence[str]  # "human" or a bot's name
    given: Sequence[str] = ()

    def title(self, seat: int) -> str:
        """The seat in a heading: `Ann (seat 1)`, or `Seat 2 (normal bot)`."""
        who, plain = self.seats[seat], f"seat {seat + 1}"
        if who != HUMAN:
            return f"{capital(self.name(seat))} ({who} bot)"
        if self.name(seat) != plain:
            return f"{self.name(seat)} ({plain})"
        return f"{capital(plain)} ({'you' if self.seats.count(HUMAN) == 1 else 'person'})"


def clean_name(text: str) -> str:
    """Tidy a player's name, which may be empty. Raises ValueError for what cannot be one."""
    name = inert(" ".join(text.split()))
    if len(name) > LONGEST_NAME:
        raise ValueError(f"a name can have at most {LONGEST_NAME} characters")
    if _LIKE_A_SEAT.search(name):
        raise ValueError(f'"{name}" would be taken for a seat')
    return name


def viewer_named(word: str, players: int) -> Viewer | None:
    """Read `all`, `spectator`, or a seat's number as it is shown on screen."""
    viewers: dict[str, Viewer] = {"all": "all", "spectator": "spectator"}
    viewers.update({str(seat + 1): seat for seat in range(players)})
    return viewers.get(word.casefold())


def usual_viewer(seats: Sequence[str]) -> Viewer:
    """Return the one person's seat. With several people, or none, only what is public shows."""
    return seats.index(HUMAN) if seats.count(HUMAN) == 1 else "spectator"


def filled_seats(game: Game, named: Sequence[str]) -> list[str]:
    """The named seats, or one person, and then bots."""
    seats = list(named) or [HUMAN]
    return seats + [DEFAULT_BOT] * (game.players - len(seats))
