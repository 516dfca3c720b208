"""Plays one ruleset, two, or a sweep of settings: an arm for each, all on the same seeds."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace

from tablerules.compiler.loader import Compiled
from tablerules.measure.arms import Arm, Load, Seating, Treatment, train_together
from tablerules.measure.run.batches import SEED_STEP, Batch, BatchResult
from tablerules.measure.run.runner import Order, Run
from tablerules.measure.stats.tally import Tally, UnfinishedGame
from tablerules.source.ruleset_source import read_ruleset

SWEEP_VALUES = 50
PLAYERS = "players"  # can be swept like an option
_RANGE = re.compile(r"(-?[0-9]{1,18})\s*\.\.\s*(-?[0-9]{1,18})")
_BATCH_SECONDS = 0.25  # long beside the cost of sending it, short beside a person's patience
_LARGEST_BATCH = 10_000


class Simulation(Run):
    """Each treatment is compared with the first. A run that is cut short holds its first games."""

    def __init__(
        self,
        treatments: Sequence[Treatment],
        seed: int,
        wanted: int,
        labels: Sequence[str] = (),  # A and B, or the swept values
        swept: str | None = None,
    ) -> None:
        super().__init__()
        train_together(treatments)
        self.treatments, self.seed, self._wanted = treatments, seed, wanted
        self.labels, self.swept = labels, swept
        self.arms = tuple(Arm(one.setup, (one.bots,)) for one in treatments)
        self.tallies = [Tally() for _ in treatments]
        self.take_rows: Callable[[BatchResult], None] | None = None  # in the order of the games
        self._batch_size, self._is_slow = 1, False

    @property
    def games(self) -> int:
        return self.tallies[0].games

    @property
    def wanted(self) -> int:
        return self._wanted

    def phases(self) -> list[Iterator[Order]]:
        return [self._orders()]

    def _orders(self) -> Iterator[Order]:
        sent = 0
        while sent < self.wanted:
            # Batches shrink towards the end, so that all workers finish together.
            size = max(1, min(self._batch_size, (self.wanted - sent) // self.room))
            first = self.seed + sent * SEED_STEP
            seeds = range(first, first + size * SEED_STEP, SEED_STEP)
            yield (
                Batch(self.arms, range(sent, sent + size), seeds, bool(self.take_rows)),
                self._take,
            )
            sent += size

    def _take(self, result: BatchResult) -> None:
        fitting = int(len(result.games) * _BATCH_SECONDS / max(result.seconds, 1e-6))
        # A few quick games say little about the rest, so batches grow step by step.
        self._batch_size = min(fitting, 8 * len(result.games), _LARGEST_BATCH)
        if result.slow_because and not self._is_slow:
            self._is_slow = True
            self.notices.append(f"Going on with the Python engine, as {result.slow_because}")
        for tally, part in zip(self.tallies, result.tallies, strict=True):
            tally.merge(replace(part, rows=[]))
        if self.take_rows:
            self.take_rows(result)

    def faulty_games(self) -> Iterator[tuple[Treatment, Arm, UnfinishedGame]]:
        for treatment, arm, tally in zip(self.treatments, self.arms, self.tallies, strict=True):
            if tally.first_fault:
                yield treatment, arm, tally.first_fault


def swept(
    ruleset: str,
    settings: Mapping[str, str],
    name: str,
    values: Sequence[str],
    seating: Seating,
    load: Load = Compiled,
) -> list[Treatment]:
    source = read_ruleset(ruleset)
    return [
        Treatment(source, settings, replace(seating, players=int(value)), load)
        if name == PLAYERS
        else Treatment(source, {**settings, name: value}, seating, load)
        for value in values
    ]


def read_sweep(text: str, settings: Mapping[str, str], seating: Seating) -> tuple[str, list[str]]:
    """Read the name and the values in `NAME=1..5` or `NAME=a,b,c`. Raises ValueError."""
    name, _, written = (part.strip() for part in text.partition("="))
    parts = [part.strip() for part in written.split(",")]
    if not name or not all(parts):
        raise ValueError(f'expected NAME=1..5 or NAME=a,b,c, not "{text}"')
    values = list(dict.fromkeys(value for part in parts for value in _values(part)))
    if not 2 <= len(values) <= SWEEP_VALUES:
        raise ValueError(f"a sweep takes 2 to {SWEEP_VALUES} different values")
    if name in settings:
        raise ValueError(f'"{name}" is also given with --set')
    if name == PLAYERS:
        if seating.players is not None or len(seating.bots) > 1:
            raise ValueError("to sweep the players, leave out --players and name one bot for all")
        if not all(re.fullmatch("[0-9]{1,18}", value) for value in values):
            raise ValueError("players are counted in whole numbers")
    return name, values


def _values(part: str) -> list[str]:
    if ends := _RANGE.fullmatch(part):
        first, last = map(int, ends.groups())
        step = 1 if first <= last else -1
        return [*map(str, range(first, last + step, step)[: SWEEP_VALUES + 1])]
    if ".." in part:
        raise ValueError(f'"{part}" is no range of whole numbers, such as 1..5')
    return [part]
