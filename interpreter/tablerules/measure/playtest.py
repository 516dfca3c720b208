"""Plays a playtest: some games at random, then the trainings, then all arms side by side."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain, zip_longest
from typing import NamedTuple

import numpy as np

from tablerules.bots.learning.training import no_progress, trained
from tablerules.bots.learning.weights import Weights
from tablerules.bots.presets import preset_of
from tablerules.bots.reflexes import USUAL_REFLEX
from tablerules.fast.instance import Unavailable
from tablerules.measure.arms import DISTURBED, OBSERVED, PLAIN, Arm, SeatedBot, Setup, Treatment
from tablerules.measure.rows import recorder as r
from tablerules.measure.rows.layout import Layout, sides_of
from tablerules.measure.run import batches
from tablerules.measure.run.batches import MOST_OBSERVED_GAMES, SEED_STEP, Batch, BatchResult
from tablerules.measure.run.runner import Order, Run
from tablerules.measure.stats.outcomes import Rows
from tablerules.measure.stats.tally import FAULT, Tally, UnfinishedGame
from tablerules.model.ir.parts import Parts
from tablerules.model.ir.steps import Decide
from tablerules.model.rules import Asking
from tablerules.system import UserFacingError

# Two bots are trained apart, so that what only one of them does is known to be a quirk.
RANDOM, NOVICE, FIRST, SECOND = "random", "a novice", "the first", "the second"
TRAINED = (FIRST, SECOND)
NOVICE_SHARE = 1 / 30  # of the training
_PILOT_GAMES = 60
_MOVES_IN_ALL, _FEWEST_GAMES, _MOST_GAMES = 6_000_000, 2_000, 40_000
_BATCHES = 12  # of an arm at least, so that a run that is cut short has some of each
_SEEDS = 2**40  # that can be told apart, well within those that the job takes


class Pairing(NamedTuple):
    """Names an arm of a playtest."""

    bot: str
    mode: int
    rival: str | None = None  # who takes the other sides, while the bot takes each side in turn


RANDOM_PLAY = Pairing(RANDOM, OBSERVED)
TRAINED_PLAY = tuple(Pairing(bot, OBSERVED) for bot in TRAINED)
DISTURBED_PLAY = tuple(Pairing(bot, DISTURBED) for bot in TRAINED)


class Playtest:
    """Holds the arms of one ruleset. Before it is played, `wanted` is None for the usual games."""

    def __init__(self, treatment: Treatment, seed: int, times: float | None, wanted: int | None):
        """The bots train so many `times` as long as usual."""
        self.treatment, self.seed, self.wanted = treatment, seed, wanted
        try:
            self.training = preset_of("learned", treatment.game, times).training  # in seconds
        except ValueError as error:
            raise UserFacingError(str(error)) from None
        self.layout = Layout(treatment.compiled, is_observed=True)
        self.sides = sides_of(treatment.compiled.rules)
        self.strategies = treatment.compiled.checked.strategies
        steps = Parts(treatment.compiled.checked).steps
        self._has_races = any(isinstance(one, Decide) and one.kind is Asking.RACE for one in steps)
        self.tallies: dict[Pairing, Tally] = {}
        self.weights: dict[str, Weights] = {}
        # Each bot has an effort and a seed. With seed 0, the first is the bot `learned`.
        first, effort = 2 * (seed % _SEEDS), max(1e-6, round(self.training, 6))
        self.trainings = {
            FIRST: (effort, first),
            SECOND: (effort, first + 1),
            NOVICE: (effort * NOVICE_SHARE, first),
        }

    @property
    def games(self) -> int:
        return sum(tally.games for tally in self.tallies.values())

    @property
    def ladder_play(self) -> list[Pairing]:
        """List the arms that are played only for the ladder and the strategies."""
        return [pairing for pairing in self.tallies if pairing.mode == PLAIN]

    def pooled(self, pairings: Iterable[Pairing]) -> Tally:
        pool = Tally()
        for pairing in pairings:
            if pairing in self.tallies:
                pool.merge(self.tallies[pairing])
        return pool

    def rows(self, tally: Tally) -> Rows:
        return Rows(np.concatenate(tally.rows), self.layout)

    def duel(self, bot: str, rival: str) -> Pairing:
        """A side without rivals just plays."""
        if self.sides > 1:
            return Pairing(bot, PLAIN, rival)
        if bot == RANDOM and not self._has_races:
            return RANDOM_PLAY
        return Pairing(bot, OBSERVED if bot in TRAINED else PLAIN)

    def arm(self, pairing: Pairing) -> Arm:
        bot = self._seated(pairing.bot, pairing)
        rival = self._seated(pairing.rival or pairing.bot, pairing)
        seats = range(self.treatment.game.players)
        seatings = tuple(
            tuple(bot if seat % self.sides == side else rival for seat in seats)
            for side in range(self.sides if pairing.rival else 1)
        )
        other = TRAINED[pairing.bot == FIRST]
        adviser = self._seated(other, pairing) if pairing in TRAINED_PLAY else None
        return Arm(self.treatment.setup, seatings, pairing.mode, adviser)

    def _seated(self, bot: str, pairing: Pairing) -> SeatedBot:
        name, weights = bot, None
        if bot in self.strategies:
            weights = self.weights[FIRST] if self.strategies[bot].learns else None
        elif bot in self.trainings:
            (effort, seed), weights = self.trainings[bot], self.weights[bot]
            seconds = f"{max(1e-6, effort):f}".rstrip("0").rstrip(".")
            name = f"learned:{seconds}:{seed}"
        preset = preset_of(name, self.treatment.game)
        if pairing.mode == PLAIN:  # On the ladder, slower hands must not pass for less skill.
            preset = replace(preset, reflex=USUAL_REFLEX)
        return SeatedBot(name, preset, weights)

    def _shares(self) -> dict[Pairing, float]:
        rungs = [(FIRST, RANDOM), (SECOND, RANDOM), (NOVICE, RANDOM), (FIRST, NOVICE)]
        rungs += [(name, FIRST) for name in self.strategies]
        rungs += [(RANDOM, RANDOM)] if self.sides == 1 else []
        parts = {self.duel(*rung): 3.0 for rung in rungs} | {RANDOM_PLAY: 20.0}
        parts |= dict.fromkeys(TRAINED_PLAY, 11.0) | dict.fromkeys(DISTURBED_PLAY, 23.0)
        return {pairing: part / sum(parts.values()) for pairing, part in parts.items()}

    def pilot_orders(self) -> Iterator[Order]:
        games = min(_PILOT_GAMES, max(1, self.wanted // 10)) if self.wanted else _PILOT_GAMES
        yield self._order(RANDOM_PLAY, range(games))

    def training_orders(self) -> Iterator[Order]:
        pilot = self.tallies[RANDOM_PLAY]
        if not self.wanted:
            games = _MOVES_IN_ALL / max(1.0, self.rows(pilot).column(r.MOVES).mean())
            self.wanted = int(round(min(_MOST_GAMES, max(_FEWEST_GAMES, games)), -3))
        if pilot.unfinished[FAULT] < pilot.games:
            for bot, (effort, seed) in self.trainings.items():
                task = partial(_train, self.treatment.setup, effort, seed)
                yield task, partial(self.weights.__setitem__, bot)

    def arm_orders(self) -> Iterator[Order]:
        """All arms advance together."""
        if not (self.wanted and self.weights):
            return
        shares = self._shares()
        counts = {one: int(self.wanted * shares[one]) for one in shares if one != RANDOM_PLAY}
        counts[RANDOM_PLAY] = self.wanted - sum(counts.values())
        planned = []
        for pairing, count in counts.items():
            size = min(MOST_OBSERVED_GAMES, max(_PILOT_GAMES, count // _BATCHES))
            for start in range(self.games if pairing == RANDOM_PLAY else 0, count, size):
                planned.append((start / count, pairing, range(start, min(count, start + size))))
        for _, pairing, games in sorted(planned, key=lambda one: one[0]):
            yield self._order(pairing, games)

    def _order(self, pairing: Pairing, games: range) -> Order:
        def take(result: BatchResult) -> None:
            self.tallies.setdefault(pairing, Tally()).merge(result.tallies[0])

        every = [RANDOM_PLAY, *self._shares()]
        step, start = SEED_STEP * len(every), self.seed % _SEEDS + SEED_STEP * every.index(pairing)
        seeds = range(start + games.start * step, start + games.stop * step, step)
        return Batch((self.arm(pairing),), games, seeds, keeps_rows=True, is_observed=True), take


def _train(setup: Setup, effort: float, seed: int) -> Weights:
    try:
        return trained([batches.loaded(setup).game], effort, seed, no_progress)
    except Unavailable as reason:
        raise batches.needs_fast_engine(reason) from None


class Playtests(Run):
    """The playtest of one ruleset, or those of a new one and an old one."""

    def __init__(self, playtests: Sequence[Playtest]) -> None:
        super().__init__()
        self.playtests = playtests

    @property
    def games(self) -> int:
        return sum(one.games for one in self.playtests)

    @property
    def wanted(self) -> int | None:
        if any(len(one.weights) < len(one.trainings) for one in self.playtests):
            return None
        return sum(one.wanted or 0 for one in self.playtests)

    @property
    def has_results(self) -> bool:
        return all(one.games for one in self.playtests)

    def progress(self) -> str:
        if self.wanted:
            return super().progress()
        ready = sum(len(one.weights) for one in self.playtests)
        bots = sum(len(one.trainings) for one in self.playtests)
        return f"The bots learn the game: {ready} of {bots} are ready"

    def phases(self) -> Iterator[Iterator[Order]]:
        for phase in (Playtest.pilot_orders, Playtest.training_orders, Playtest.arm_orders):
            yield filter(None, chain.from_iterable(zip_longest(*map(phase, self.playtests))))

    def faulty_games(self) -> Iterator[tuple[Treatment, Arm, UnfinishedGame]]:
        for playtest in self.playtests:
            for pairing in (*TRAINED_PLAY, RANDOM_PLAY, *DISTURBED_PLAY, *playtest.ladder_play):
                if faulty := playtest.pooled([pairing]).first_fault:
                    yield playtest.treatment, playtest.arm(pairing), faulty
