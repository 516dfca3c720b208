"""Keeps time honest: a reaction's claimed time must be possible, and a bot's must tell nothing."""

import random
from collections import defaultdict, deque

from tablerules.game.game import State
from tablerules.match.open_picks import has_public_offers
from tablerules.web import Refusal, limits

_DRIFT_MS = 30  # Two clocks may differ by this much.
_KEPT = 8


class RaceJudge:
    """Checks the times that devices claim in one race against the server's monotonic clock."""

    def __init__(self, limit_ms: int, now: float) -> None:
        """Start the clock, which must happen before the card is sent to anyone."""
        self._sent = now
        self.deadline = now + (limit_ms + limits.RACE_GRACE_MS) / 1000
        self._first_drawn: dict[int, float] = {}
        self._drawn: dict[object, float] = {}

    def drawn(self, seat: int, tab: object, now: float) -> None:
        self._first_drawn.setdefault(seat, now)
        self._drawn.setdefault(tab, now)

    def time(self, seat: int, tab: object, claimed_ms: int, now: float) -> int:
        """Return the time since the seat first saw the card, so that a reload gains nothing."""
        first = self._first_drawn.get(seat, self._sent)
        drawn = self._drawn.get(tab, first)
        if claimed_ms < limits.QUICKEST_MS:
            raise Refusal(f"Too early: nobody reacts within {limits.QUICKEST_MS} ms.")
        if claimed_ms > (now - self._sent) * 1000 + _DRIFT_MS:
            raise Refusal("That time is impossible: the card was not sent so long ago.")
        if claimed_ms < (now - drawn) * 1000 - limits.JITTER_MS:
            raise Refusal("That time is impossible: the card has been showing for much longer.")
        return claimed_ms + round((drawn - first) * 1000)


class ThinkingTimes:
    """Makes a bot without a choice wait, as a quick answer would tell about its cards."""

    def __init__(self) -> None:
        self._latest: dict[int, deque[float]] = defaultdict(lambda: deque(maxlen=_KEPT))
        self._started: set[int] = set()

    def pause(self, state: State, seat: int, seconds: float) -> float:
        """Say how long a bot that has thought for `seconds` waits, to seem to have had a choice."""
        latest = self._latest[seat]
        if state.race or seat not in state.to_move:  # An undo may have come meanwhile.
            return 0
        if seat not in self._started:  # Its process may have had to start.
            self._started.add(seat)
        elif len(state.moves(seat)) > 1:
            latest.append(seconds)
        elif latest and not has_public_offers(state, seat):
            return max(0, random.choice(latest) - seconds)
        return 0
