"""Counts the moves that bots did not make as their names say, and knows which may be told."""

from collections import Counter
from itertools import takewhile
from operator import eq

from tablerules.bots.fallbacks import describe_fallback
from tablerules.bots.protocol import Fallback
from tablerules.game.game import State
from tablerules.match.open_picks import has_public_offers

_Moves = Counter[tuple[int, str, Fallback]]  # It counts by seat, and by the bot that was asked for.


class Fallbacks:
    """Counts the bots' fallbacks. One may hang on a bot's hand, and shows that it had a choice.

    So it is public only where the bot knew nothing that a spectator does not.
    """

    def __init__(self) -> None:
        self._public: _Moves = Counter()
        self._all: _Moves = Counter()
        # In that state, so many of a seat's first events are known to be a spectator's too.
        self._alike: dict[int, tuple[State, int]] = {}

    def add(self, state: State, seat: int, bot: str, fallback: Fallback) -> None:
        """Count a fallback, before its move is made."""
        self._all[seat, bot, fallback] += 1
        if fallback.is_lasting or self._knows_no_secret(state, seat):
            self._public[seat, bot, fallback] += 1

    def lines(self, with_secrets: bool = False, with_lasting: bool = True) -> list[str]:
        counts = self._all if with_secrets else self._public
        return [
            describe_fallback(f'The bot "{bot}" on seat {seat + 1}', fallback, moves)
            for (seat, bot, fallback), moves in counts.items()
            if with_lasting or not fallback.is_lasting
        ]

    def _knows_no_secret(self, state: State, seat: int) -> bool:
        own, public = state.view(seat), state.view("spectator")
        return (
            own.decision not in ("sealed", "race")
            and not own.begun
            and (own.zones, own.variables) == (public.zones, public.variables)
            and self._has_seen_no_more(state, seat)
            and has_public_offers(state, seat)
        )

    def _has_seen_no_more(self, state: State, seat: int) -> bool:
        checked, count = self._alike.get(seat, (None, 0))
        count = count if checked is state else 0
        own, public = state.events(seat, count), state.events("spectator", count)
        alike = sum(1 for _ in takewhile(bool, map(eq, own, public)))
        self._alike[seat] = state, count + alike
        return len(own) == len(public) == alike
