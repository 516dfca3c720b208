"""A share of a run's games: what a worker is sent, and what it sends back."""

import threading
import time
from dataclasses import dataclass
from functools import lru_cache
from typing import Protocol

from tablerules.compiler.loader import Compiled
from tablerules.diagnostics.diagnostic import RulesetError
from tablerules.playtest import SimulationError
from tablerules.playtest.run.bot_games import GameRow, Referee
from tablerules.playtest.run.contenders import Setup
from tablerules.playtest.stats.tally import Tally
from tablerules.source.ruleset_source import read_resolved

# A game's seed is this far from the last one's, so that runs with nearby seeds share no game.
SEED_STEP = 1_000_003
_loading = threading.Lock()


@dataclass(frozen=True)
class Batch:
    setups: tuple[Setup, ...]
    seed: int  # of the run
    games: range
    with_rows: bool


@dataclass
class Done:
    games: range
    tallies: list[Tally]  # one for each setup
    rows: list[list[GameRow]]  # for each game, one for each setup
    seconds: float


class Workers(Protocol):
    def count(self) -> int:
        """How many batches can be played at once."""

    def submit(self, batch: Batch) -> None: ...

    def collect(self) -> Done:
        """Wait for any one batch. Raises SimulationError if it cannot be played."""

    def close(self) -> None: ...


def play_batch(batch: Batch) -> Done:
    with _loading:
        referees = _referees(batch.setups, threading.get_ident())
    began = time.perf_counter()
    tallies = [Tally() for _ in referees]
    rows = []
    for game in batch.games:
        outcomes = [referee.outcome(batch.seed + game * SEED_STEP) for referee in referees]
        for tally, outcome in zip(tallies, outcomes, strict=True):
            tally.add(outcome)
            if outcome is not outcomes[0]:
                tally.pair(outcomes[0], outcome)
        if batch.with_rows:
            rows.append([outcome.row for outcome in outcomes])
    return Done(batch.games, tallies, rows, time.perf_counter() - began)


@lru_cache(maxsize=16)
def _referees(setups: tuple[Setup, ...], thread: int) -> list[Referee]:
    """Each thread of a worker has its own, as a game fills its caches while it is played."""
    referees = []
    for setup in setups:
        try:
            source = read_resolved(setup.ruleset, "ruleset")
            compiled = Compiled(source, len(setup.bots), dict(setup.options))
        except RulesetError as error:
            reason = error.diagnostics[0].message
            raise SimulationError(f"a worker cannot load the ruleset: {reason}") from None
        referees.append(Referee(compiled, setup))
    return referees
