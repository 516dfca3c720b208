"""A share of a run's games: what a worker is sent, and what it sends back."""

import threading
import time
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from tablerules.measure.run.bot_games import TOO_LONG, GameRow, Outcome, Referee
from tablerules.measure.run.contenders import Setup
from tablerules.measure.stats.tally import Tally

if TYPE_CHECKING:
    from tablerules.measure.run.fast.games import FastGames

# A game's seed is this far from the last one's, so that runs with nearby seeds share no game.
SEED_STEP = 1_000_003
_LARGEST_FAST_SEED = 2**62
_loading = threading.Lock()


@dataclass(frozen=True)
class Batch:
    setups: tuple[Setup, ...]
    seed: int  # of the run
    games: range
    with_rows: bool

    def play(self) -> "Done":
        return play_batch(self)


@dataclass
class Done:
    games: range
    tallies: list[Tally]  # one for each setup
    rows: list[list[GameRow]]  # for each game, one for each setup
    seconds: float
    slow_because: str | None = None  # why the fast engine could not be used


def play_batch(batch: Batch) -> Done:
    with _loading:
        referees, fast, excuse = _engines(batch.setups, threading.get_ident())
    began = time.perf_counter()
    done = Done(batch.games, [Tally() for _ in referees], [], 0.0, excuse)
    first, last = (batch.seed + game * SEED_STEP for game in (batch.games[0], batch.games[-1]))
    seeds = range(first, last + 1, SEED_STEP)
    if fast and max(-first, last) <= _LARGEST_FAST_SEED:
        for start in range(0, len(seeds), fast[0].most_games):
            _play_fast(referees, fast, seeds[start:][: fast[0].most_games], done, batch.with_rows)
    else:
        for seed in seeds:
            outcomes = [referee.outcome(seed) for referee in referees]
            for tally, outcome in zip(done.tallies, outcomes, strict=True):
                tally.add(outcome)
                if outcome is not outcomes[0]:
                    tally.pair(outcomes[0], outcome)
            if batch.with_rows:
                done.rows.append([outcome.row for outcome in outcomes])
    done.seconds = time.perf_counter() - began
    return done


def _play_fast(
    referees: list[Referee], fast: "list[FastGames]", seeds: range, done: Done, with_rows: bool
) -> None:
    """The referee plays each game that the fast engine gives up, and has the last word."""
    refereed = [cache(referee.outcome) for referee in referees]
    columns = []
    for place, (games, tally) in enumerate(zip(fast, done.tallies, strict=True)):
        games.play(seeds, tally, is_compared=len(fast) > 1)
        for seed, is_given_up in games.unfinished.items():
            tally.add(refereed[place](seed) if is_given_up else Outcome(GameRow(seed, TOO_LONG)))
        for seed in {*games.unfinished, *fast[0].unfinished} if place else ():
            if games.unfinished.get(seed) or fast[0].unfinished.get(seed):
                tally.pair(refereed[0](seed), refereed[place](seed))
            else:
                tally.only_one_finished += (seed in games.unfinished) != (
                    seed in fast[0].unfinished
                )
        rows = zip(seeds, games.rows(seeds), strict=True) if with_rows else ()
        columns.append([row or refereed[place](seed).row for seed, row in rows])
    done.rows += map(list, zip(*columns, strict=True))


@lru_cache(maxsize=4)
def _engines(
    setups: tuple[Setup, ...], thread: int
) -> "tuple[list[Referee], list[FastGames], str | None]":
    """Each thread of a worker has its own, as a game fills its caches while it is played."""
    loaded = [(setup.load(), setup) for setup in setups]
    referees = [Referee(*pair) for pair in loaded]
    if not all(setup.plays_inside for setup in setups):
        return referees, [], None
    # Not at the top, as only workers need these.
    from tablerules.fast.instance import Unavailable
    from tablerules.measure.run.fast.games import FastGames

    fast: list[FastGames] = []
    try:
        for compiled, setup in loaded:
            fast.append(FastGames(compiled, setup, fast[0] if fast else None))
    except Unavailable as reason:
        return referees, [], str(reason)
    return referees, fast, None
