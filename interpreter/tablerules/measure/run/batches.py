"""A batch is a share of a run's games. A worker plays it, and sends back a tally for each arm."""

import threading
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from tablerules.compiler.loader import Compiled
from tablerules.fast.instance import Unavailable
from tablerules.measure import DEFAULT_BOT, Engine
from tablerules.measure.arms import PLAIN, Arm, Setup
from tablerules.measure.job.driver import LARGEST_SEED, Driver
from tablerules.measure.job.games import GIVEN_UP, NEEDS_REACTION, STALLED
from tablerules.measure.rows import recorder as r
from tablerules.measure.rows.layout import Layout
from tablerules.measure.run.referee import Referee, RefereedGame
from tablerules.measure.stats.cause_sums import cause_sums, pair_sums, sample_of
from tablerules.measure.stats.outcomes import Rows
from tablerules.measure.stats.tally import Tally, UnfinishedGame
from tablerules.system import UserFacingError

# A game's seed is this far from the last one's, so that runs with nearby seeds share no game.
SEED_STEP = 1_000_003
MOST_OBSERVED_GAMES = 400  # in a batch
# So many games are played before their rows are added up, or fewer if the rows are long.
_GAMES_AT_ONCE, _WORDS_AT_ONCE = 4096, 2**18
_loading = threading.RLock()


class BatchResult(NamedTuple):
    games: range
    seeds: range
    tallies: list[Tally]  # one for each arm
    seconds: float
    slow_because: str | None  # why the fast engine could not be used


@dataclass(frozen=True)
class Batch:
    """All arms play the same seeds, and each is paired with the first."""

    arms: tuple[Arm, ...]
    games: range  # their numbers in each arm
    seeds: range
    keeps_rows: bool = False
    is_observed: bool = False  # it is a playtest's

    def __call__(self) -> BatchResult:
        setups = tuple(arm.setup for arm in self.arms)
        bots = {bot for arm in self.arms for seating in arm.seatings for bot in seating}
        are_quick = setups[0].engine is Engine.FAST and all(bot.plays_inside for bot in bots)
        seeds_fit = max(-self.seeds[0], self.seeds[-1]) <= LARGEST_SEED
        with _loading:
            engines = _engines(
                setups,
                self.is_observed,
                self.is_observed or (are_quick and seeds_fit),
                self.is_observed or any(bot.name != DEFAULT_BOT for bot in bots),
                threading.get_ident(),
            )
        began, tallies = time.perf_counter(), [Tally() for _ in self.arms]
        size = min(one.most_games for one in engines)
        for start in range(0, len(self.seeds), size):
            seeds, played = self.seeds[start : start + size], []
            for own, arm, tally in zip(engines, self.arms, tallies, strict=True):
                played.append(own.play(arm, self.games[start], seeds, tally))
                tally.add(played[-1], seeds, self.keeps_rows)
                if len(played) > 1:
                    tally.pair(played[0], played[-1])
        excuse = next((one.slow_because for one in engines if one.slow_because), None)
        return BatchResult(self.games, self.seeds, tallies, time.perf_counter() - began, excuse)


class _Engines:
    """Holds one ruleset in both engines. The referee plays whatever the job does not."""

    def __init__(self, setup: Setup, is_observed: bool, has_job: bool, has_bots: bool) -> None:
        self._layout = layout = Layout(loaded(setup), is_observed)
        self._referee = Referee(layout)
        fitting = max(1, min(_GAMES_AT_ONCE, _WORDS_AT_ONCE // layout.width))
        self.most_games = MOST_OBSERVED_GAMES if is_observed else fitting
        self._driver: Driver | None = None
        self.slow_because: str | None = None
        if has_job:
            with self._or_without_the_job():
                self._driver = Driver(layout, setup.max_moves, self.most_games, has_bots)

    @contextmanager
    def _or_without_the_job(self) -> Iterator[None]:
        try:
            yield
        except Unavailable as reason:
            if self._layout.is_observed:
                raise needs_fast_engine(reason) from None
            self._driver, self.slow_because = None, str(reason)

    def play(self, arm: Arm, first: int, seeds: range, tally: Tally) -> Rows:
        """Return a row for each game. The tally gets what no row holds."""
        if self._driver:
            with self._or_without_the_job():
                self._driver.begin(arm, first, seeds)
        layout, driver, referee, latest = self._layout, self._driver, self._referee, None
        refereed: dict[int, list[int]] = {}
        referee.counter.reached.clear()
        untouched = ((place, list[int](), GIVEN_UP) for place in range(len(seeds)))
        for place, script, why in driver.stops() if driver else untouched:
            number, seed = first + place, seeds[place]
            if why == STALLED:
                tally.first_stall = tally.first_stall or UnfinishedGame(number, seed, script)
                continue
            if driver and why == NEEDS_REACTION:
                if place != latest:
                    latest, followed = place, RefereedGame(referee, arm, number, seed)
                if reaction := followed.next_reaction(script):
                    driver.react(*reaction)
                    continue
            game = RefereedGame(referee, arm, number, seed, layout.is_observed)
            game.finish(script)
            refereed[place] = game.row
            if game.fault:
                tally.first_fault = tally.first_fault or UnfinishedGame(number, seed, script)
            elif game.row[r.STATUS] == r.TOO_LONG and layout.is_observed:
                tally.first_stall = tally.first_stall or UnfinishedGame(number, seed, script)
            tally.fallback_moves.update(game.fallbacks)
            tally.fallback_games.update(game.fallbacks.keys())
        if not driver:
            return Rows(_exact([*refereed.values()]), layout)
        rows = Rows(_with_refereed(driver.rows(len(seeds)), refereed, layout), layout)
        if layout.is_observed:
            tally.merge(Tally(blocks_not_run=driver.blocks_not_run(referee.counter.reached)))
        if layout.is_observed and arm.mode != PLAIN:
            tally.merge(_observations(driver, rows.head(), is_first=not first))
        return rows


def _observations(driver: Driver, rows: Rows, is_first: bool) -> Tally:
    causes, pools = driver.causes(rows.games), driver.pools().tolist()
    return Tally(
        causes=cause_sums(rows, causes),
        card_pairs=pair_sums(rows, causes),
        books=driver.books(),
        shuffled_with=Counter((one, other - 1) for one, other in enumerate(pools) if other),
        samples=[sample_of(rows, causes)] if is_first else [],
    )


def _with_refereed(numbers: Any, refereed: dict[int, list[int]], layout: Layout) -> Any:
    """Put the referee's rows in the place of those that the job has left unfinished."""
    if refereed:
        places, own = [*refereed], _exact([*refereed.values()])
        # Only the job knows the seats' traits, and which rules were skipped in its own moves.
        for columns in (layout.traits, layout.skips):
            own[:, columns] += numbers[places, columns]
        numbers = numbers.astype(own.dtype, copy=False)
        numbers[places] = own
    return numbers


def _exact(rows: list[list[int]]) -> Any:
    try:
        return np.array(rows, np.int64)
    except OverflowError:
        return np.array(rows, object)


def needs_fast_engine(reason: Unavailable) -> UserFacingError:
    return UserFacingError(f"a playtest needs the fast engine, but {reason}")


def loaded(setup: Setup) -> Compiled:
    with _loading:
        return _loaded(setup, threading.get_ident())


@lru_cache(maxsize=4)
def _loaded(setup: Setup, thread: int) -> Compiled:
    """Each thread of a worker has its own, as a game fills its caches while it is played."""
    return setup.load()


@lru_cache(maxsize=4)
def _engines(
    setups: tuple[Setup, ...], is_observed: bool, has_job: bool, has_bots: bool, thread: int
) -> list[_Engines]:
    return [_Engines(setup, is_observed, has_job, has_bots) for setup in setups]
