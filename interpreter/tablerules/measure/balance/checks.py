"""Plays whole playtests of a game and of changes to it, each with bots and seeds of its own."""

from collections.abc import Generator, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from tablerules.bots.learning.weights import Weights
from tablerules.bots.presets import TRAINING_SPAN, preset_of
from tablerules.measure.arms import Setup
from tablerules.measure.balance.figures import SKILL, Figure, Figures, Readings, skill_of
from tablerules.measure.balance.numbers import Changes, Holder, Numbers
from tablerules.measure.balance.probes import level_batch
from tablerules.measure.playtest import RANDOM, TRAINED, Playtest
from tablerules.measure.run.batches import MOST_OBSERVED_GAMES, BatchResult
from tablerules.measure.run.runner import Order
from tablerules.measure.schedule import Playtests, orders, train
from tablerules.measure.stats.tally import Tally

CHECK, _CHECK_BOTS = 0.6, 3  # A check has this share of a playtest's games. A proof has all.
_LEVEL, _VETERAN = 0.15, 0.0125  # of a playtest's games: for a level, and for each earlier bot
_NEXT_SEED = 1_009  # Runs with nearby seeds share no training and no game.

Trainings = dict[tuple[str, int], Weights]  # by level and seed. The trained bot has no level.


class Check(NamedTuple):
    changes: Changes
    playtest: Playtest
    readings: Readings


class Checks:
    """It also counts the games and hands out the seeds of the whole search."""

    def __init__(self, first: Playtest, numbers: Numbers, levels: list[str], holders: list[Holder]):
        self.first, self._numbers, self.levels, self.holders = first, numbers, levels, holders
        self.figures: Figures | None = None  # of the first playtest
        self.other_games, self._seeds, self._playtests = 0, 0, [first]

    @property
    def games(self) -> int:
        return self.other_games + sum(one.games for one in self._playtests)

    def new_seed(self) -> int:
        self._seeds += 1
        return self.first.seed + _NEXT_SEED * self._seeds

    def as_it_is(self) -> Generator[Iterator[Order], None, Check | None]:
        """There is no check where no trained bot finishes a game."""
        self.figures = yield from self._play(self.first)
        return Check({}, self.first, self.figures.readings) if self.figures else None

    def of(
        self, changes: Changes, is_proof: bool
    ) -> Generator[Iterator[Order], None, Check | None]:
        treatment, first = self._numbers.treatment(changes), self.first
        assert treatment and first.wanted
        games = first.wanted if is_proof else max(1, round(CHECK * first.wanted))
        playtest = Playtest(treatment, self.new_seed(), first.times, games)
        veterans = Playtest(treatment, self.new_seed(), first.times, games)
        self._playtests += playtest, veterans
        playtest.keep_to_figures(len(TRAINED) if is_proof else _CHECK_BOTS)
        if not (figures := (yield from self._play(playtest))):
            return None
        # Trainings differ by luck. What the earlier bots still achieve is skill that counts too.
        veterans.weights, veterans.bots = first.weights, first.bots
        bots = [*first.bots, *[RANDOM] * (first.sides == 1)]
        yield orders(veterans, {veterans.duel(x, RANDOM): int(_VETERAN * games) for x in bots})
        skills = filter(None, (figures.readings.get(Figure(SKILL)), skill_of(veterans)))
        if skill := max(skills, key=lambda one: one.estimate.value, default=None):
            figures.readings[Figure(SKILL)] = skill
        return Check(changes, playtest, figures.readings)

    def _play(self, playtest: Playtest) -> Generator[Iterator[Order], None, Figures | None]:
        yield from Playtests([playtest]).phases()
        if not playtest.pooled(playtest.trained_play).finished:
            return None
        seeds = [seed for bot, (_, seed) in playtest.trainings.items() if bot in TRAINED]
        weights = Trainings()
        yield self.trainings([playtest.treatment.setup], self.levels, seeds, weights)
        tallies = {level: [Tally() for _ in seeds] for level in self.levels}

        def take(tally: Tally, result: BatchResult) -> None:
            tally.merge(result.tallies[0])
            self.other_games += len(result.games)

        games = range(max(1, round(_LEVEL * (playtest.wanted or 0) / len(seeds))))
        yield (
            (level_batch(playtest, level, weights[level, seed], part, place), partial(take, tally))
            for level in self.levels
            for place, (seed, tally) in enumerate(zip(seeds, tallies[level], strict=True))
            for part in (games[x : x + MOST_OBSERVED_GAMES] for x in games[::MOST_OBSERVED_GAMES])
        )
        outcome = self.figures.gauge.outcome if self.figures else None
        return Figures(playtest, tallies, self.holders, outcome)

    def trainings(
        self, setups: list[Setup], levels: Sequence[str], seeds: list[int], into: Trainings
    ) -> Iterator[Order]:
        """A level stands for people, so `--training` does not change how long it learns."""
        first = self.first
        for level in levels:
            effort = preset_of(level, first.treatment.game).training if level else first.training
            for seed in seeds:
                task = partial(train, setups, effort, seed, TRAINING_SPAN * bool(level))
                yield task, partial(into.__setitem__, (level, seed))
