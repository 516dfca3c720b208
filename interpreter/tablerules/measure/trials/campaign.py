"""Runs a playtest: some games at random, then the trainings, then all arms side by side."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial, reduce
from itertools import chain, count, zip_longest
from operator import add
from typing import Any

from tablerules.bots.learning.weights import Weights
from tablerules.measure.run.batches import SEED_STEP
from tablerules.measure.run.contenders import Contender, Seating
from tablerules.measure.trials import arms
from tablerules.measure.trials.arms import Arm
from tablerules.measure.trials.evidence import Evidence, sides_of
from tablerules.measure.trials.fast import job
from tablerules.measure.trials.rig import Bot
from tablerules.measure.trials.tasks import Games, Lesson
from tablerules.system import UserFacingError, interrupts
from tablerules.system.workers import Workers

_SEEDS = 2**40  # that can be told apart. The fast engine takes none beyond 2**62.
_TASKS_PER_WORKER = 3  # that may be out at once

Order = tuple[Callable[[int], Games | Lesson], Callable[[Any], None]]  # a task, and its taker


@dataclass
class Playtest:
    """One ruleset's games. Until it is played, `wanted` may be None for the usual number."""

    contender: Contender
    seed: int
    training: float
    wanted: int | None = None
    evidence: dict[Arm, Evidence] = field(default_factory=dict)
    weights: dict[str, Weights] = field(default_factory=dict)

    @property
    def games(self) -> int:
        return sum(len(one.rows) for one in self.evidence.values())

    @property
    def sides(self) -> int:
        return sides_of(self.contender.compiled.rules)

    @property
    def strategies(self) -> list[str]:
        return list(self.contender.compiled.checked.strategies)

    def pooled(self, chosen: Iterable[Arm]) -> Evidence | None:
        found = [self.evidence[arm] for arm in chosen if arm in self.evidence]
        return reduce(add, found) if found else None

    def lessons(self) -> dict[str, tuple[float, int]]:
        """Each bot's effort and seed. With seed 0, the first is the bot `learned`."""
        seed, effort = 2 * (self.seed % _SEEDS), max(1e-6, round(self.training, 6))
        return {
            arms.FIRST: (effort, seed),
            arms.SECOND: (effort, seed + 1),
            arms.NOVICE: (effort * arms.NOVICE_SHARE, seed),
        }

    def bot_name(self, bot: str) -> str:
        """As `--seats` takes it."""
        lesson = self.lessons().get(bot)
        if not lesson:
            return bot
        return f"learned:{f'{lesson[0]:f}'.rstrip('0').rstrip('.')}:{lesson[1]}"

    def seated(self, bot_name: str) -> Contender:
        """The ruleset with that bot in every seat, as `simulate` would play it."""
        own = self.contender
        seating = Seating([bot_name], own.game.players, own.setup.max_moves)
        return Contender(own.compiled.source, own.settings, seating)


@dataclass
class Campaign:
    playtests: Sequence[Playtest]
    interrupted: bool = False
    failure: str | None = None

    def run(self, workers: Workers, on_change: Callable[[], None] = lambda: None) -> None:
        """What is done by Ctrl-C or a failure is kept. The workers are closed after."""
        try:
            for phase in (_pilot, _lessons, _arms):
                orders = chain.from_iterable(zip_longest(*map(phase, self.playtests)))
                _carry_out(filter(None, orders), workers, on_change)
        except KeyboardInterrupt:
            self.interrupted = True
        except UserFacingError as error:
            self.failure = str(error)
        finally:
            with interrupts.ignored():
                workers.close()


def _carry_out(orders: Iterator[Order], workers: Workers, on_change: Callable[[], None]) -> None:
    """Results are taken in the order of the tasks, so that floats add up the same in every run."""
    numbers, takers, early = count(), dict[int, Callable[[Any], None]](), dict[int, Any]()
    while True:
        room = max(1, workers.count()) * _TASKS_PER_WORKER
        while len(takers) < room and (order := next(orders, None)):
            takers[number := next(numbers)] = order[1]
            workers.submit(order[0](number).play)
        if not takers:
            return
        number, result = workers.collect()
        early[number] = result
        with interrupts.put_off():
            while takers and (first := min(takers)) in early:
                takers.pop(first)(early.pop(first))
            on_change()


def _pilot(playtest: Playtest) -> Iterator[Order]:
    games = min(arms.PILOT_GAMES, max(1, (playtest.wanted or 2**31) // 10))
    yield _games(playtest, arms.AT_RANDOM, range(games))


def _can_be_played(playtest: Playtest) -> bool:
    return bool((playtest.evidence[arms.AT_RANDOM].rows[:, job.STATUS] != job.GIVEN_UP).any())


def _lessons(playtest: Playtest) -> Iterator[Order]:
    moves = playtest.evidence[arms.AT_RANDOM].rows[:, job.MOVES].mean()
    playtest.wanted = playtest.wanted or arms.usual_games(moves)
    for bot, (effort, seed) in playtest.lessons().items() if _can_be_played(playtest) else ():
        lesson = partial(Lesson, setup=playtest.contender.setup, effort=effort, seed=seed)
        yield lesson, partial(playtest.weights.__setitem__, bot)


def _arms(playtest: Playtest) -> Iterator[Order]:
    if playtest.wanted and playtest.weights:
        shares = arms.shares(playtest.sides, playtest.strategies)
        for arm, games in arms.batches(playtest.wanted, shares, playtest.games):
            yield _games(playtest, arm, games)


def _games(playtest: Playtest, arm: Arm, games: range) -> Order:
    def seated(name: str) -> Bot:
        if strategy := playtest.contender.compiled.checked.strategies.get(name):
            return Bot(name, playtest.weights[arms.FIRST] if strategy.learns else None)
        return Bot("learned", playtest.weights[name]) if name != arms.RANDOM else Bot(name)

    def take(evidence: Evidence) -> None:
        earlier = playtest.evidence.get(arm)
        playtest.evidence[arm] = earlier + evidence if earlier else evidence

    every = [arms.AT_RANDOM, *arms.shares(playtest.sides, playtest.strategies)]
    step = SEED_STEP * len(every)
    start = playtest.seed % _SEEDS + SEED_STEP * every.index(arm)
    return partial(
        Games,
        setup=playtest.contender.setup,
        seeds=range(start + games.start * step, start + games.stop * step, step),
        first=games.start,
        manner=arm.manner,
        bot=seated(arm.bot),
        rival=seated(arm.rival or arm.bot),
        adviser=seated(arms.TRAINED[arm.bot == arms.FIRST] if arm in arms.GOOD else arms.RANDOM),
    ), take
