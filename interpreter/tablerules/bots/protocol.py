"""What a bot is handed, and what it hands back."""

from typing import NamedTuple, Protocol

from tablerules.engine.moves.choices import Choice, right_moves
from tablerules.engine.views import View
from tablerules.game.game import Race, State
from tablerules.game.internals import known_to, quick_sample, table_of
from tablerules.knowledge.events import Event
from tablerules.knowledge.secret_reads import Cover, if_known


class Seat:
    """One seat's window on a game. It gives out nothing that the seat cannot know."""

    def __init__(self, state: State, number: int) -> None:
        self.number = number
        self.game = state.game
        self._state = state

    @property
    def moves_made(self) -> int:
        """How many moves this seat has made. With a seed, it names a bot's random stream."""
        return len(known_to(self._state, self.number).own_moves())

    @property
    def race(self) -> Race | None:
        return self._state.race

    def moves(self) -> list[str]:
        return self._state.moves(self.number)

    def choices(self) -> list[Choice]:
        return self._state.choices(self.number)

    def right_reactions(self, seed: int = 0, recall: int | None = None) -> list[str]:
        """Lists a race's right moves. Where a hidden card decides, they are those of a sample."""
        right = plainly_right(self._state, self.number) if self.race else []
        if right is None:
            return self.quick_sample(seed, recall).right_reactions(self.number)
        return right or []

    def view(self, remember: bool = False) -> View:
        return self._state.view(self.number, remember)

    def events(self, since: int = 0) -> list[Event]:
        return self._state.events(self.number, since)

    def knowledge(self) -> str:
        return self._state.knowledge(self.number)

    def sample(self, seed: int, recall: int | None = None) -> State:
        return self._state.sample(self.number, seed, recall)

    def quick_sample(self, seed: int, recall: int | None = None) -> State:
        """Makes a sample, but spends little on making sure that it is a possible state."""
        return quick_sample(self._state, self.number, seed, recall)


def state_of(seat: Seat) -> State:
    """Only the built-in bots may look behind a seat."""
    return seat._state  # noqa: SLF001


def plainly_right(state: State, seat: int) -> list[str] | None:
    """Gives a race's right reactions without a sample, or None if it takes a secret to tell."""
    table = table_of(state)
    if table.decision and any(action.is_handed_secret for action in table.decision.actions):
        return None
    # Two cards with one back look alike, so a variable must not tell which of them is meant.
    covered = Cover(table, seat, with_backs=False).lay_on(table.clone(with_past=False))
    return if_known(lambda: right_moves(covered, seat))


class Fallback(NamedTuple):
    """Something weaker has played than the bot that was named."""

    played: str
    reason: str
    is_lasting: bool = False  # it was known before the game, and holds for every move


class Move(NamedTuple):
    text: str
    after_ms: int | None = None  # in a race

    @property
    def fallback(self) -> Fallback | None:
        """What played in the bot's place. Unless it is lasting, it may tell the seat's secrets."""
        return None


class Bot(Protocol):
    def choose(self, seat: Seat) -> Move:
        """Returns one of `seat.moves()`."""
