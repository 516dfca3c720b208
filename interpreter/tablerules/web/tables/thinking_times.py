"""A bot answers at once where it has no choice, which would tell the table about its cards."""

import random
from collections import defaultdict, deque

from tablerules.engine.sight import SPECTATOR
from tablerules.game.game import State
from tablerules.game.internals import table_of
from tablerules.knowledge.secret_reads import if_known
from tablerules.match.narration.race_verdicts import with_open_offers

_KEPT = 8


class ThinkingTimes:
    def __init__(self) -> None:
        self._latest: dict[int, deque[float]] = defaultdict(lambda: deque(maxlen=_KEPT))
        self._started: set[int] = set()

    def pause(self, state: State, seat: int, seconds: float) -> float:
        """How long a bot that has thought for `seconds` waits, to seem to have had a choice."""
        latest = self._latest[seat]
        if state.race or seat not in state.to_move:  # An undo may have come meanwhile.
            return 0
        if seat not in self._started:  # Its process may have had to start.
            self._started.add(seat)
        elif len(state.moves(seat)) > 1:
            latest.append(seconds)
        elif latest and not if_known(lambda: with_open_offers(table_of(state), SPECTATOR, seat)):
            return max(0, random.choice(latest) - seconds)
        return 0
