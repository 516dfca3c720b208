"""What a playtest asks of a worker: to train a bot, or to play a batch of one arm's games."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache

from tablerules.bots.learning.training import no_progress, trained
from tablerules.bots.learning.weights import Weights
from tablerules.compiler.loader import Compiled
from tablerules.fast.instance import Unavailable
from tablerules.measure import SimulationError
from tablerules.measure.run.contenders import Setup
from tablerules.measure.trials.evidence import Evidence, evidence_of, sides_of
from tablerules.measure.trials.rig import Bot, Rig

_loading = threading.Lock()


@dataclass(frozen=True)
class Lesson:
    number: int
    setup: Setup
    effort: float
    seed: int

    def play(self) -> tuple[int, Weights]:
        with _loading:
            game = _loaded(self.setup, threading.get_ident()).game
        with _fast_engine():
            return self.number, trained([game], self.effort, self.seed, no_progress)


@dataclass(frozen=True)
class Games:
    number: int
    setup: Setup
    seeds: range
    first: int  # the number of the first game in its arm
    manner: int
    bot: Bot
    rival: Bot
    adviser: Bot

    def play(self) -> tuple[int, Evidence]:
        with _loading, _fast_engine():
            rig = _rig(self.setup, threading.get_ident())
        sides, seats = sides_of(rig.rules), range(rig.rules.players)
        seatings = [
            [self.bot if seat % sides == game % sides else self.rival for seat in seats]
            for game in range(self.first, self.first + sides)
        ]
        with _fast_engine():
            played = rig.play(self.seeds, seatings, self.manner, self.adviser)
        return self.number, evidence_of(self.seeds, played, rig.rules)


@lru_cache(maxsize=4)
def _loaded(setup: Setup, thread: int) -> Compiled:
    """A game and its engine each belong to one thread."""
    return setup.load()


@lru_cache(maxsize=4)
def _rig(setup: Setup, thread: int) -> Rig:
    return Rig(_loaded(setup, thread), setup.max_moves)


@contextmanager
def _fast_engine() -> Iterator[None]:
    try:
        yield
    except Unavailable as reason:
        raise SimulationError(f"a playtest needs the fast engine, but {reason}") from None
