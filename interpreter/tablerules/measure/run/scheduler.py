"""Hands out a run's games in batches, and adds up what comes back."""

from collections.abc import Callable
from dataclasses import dataclass

from tablerules.diagnostics.diagnostic import RulesetError
from tablerules.measure.run.batches import Batch, Done
from tablerules.measure.run.bot_games import FAULT, Referee
from tablerules.measure.run.contenders import Contender
from tablerules.measure.stats.tally import Tally
from tablerules.system import UserFacingError, interrupts
from tablerules.system.workers import Workers

_BATCH_SECONDS = 0.25  # long beside the cost of sending it, short beside a person's patience
_LARGEST_BATCH = 30_000
_BATCHES_PER_WORKER = 4  # that may be out at once, which bounds the memory


@dataclass
class Run:
    """Every contender plays the same seeds. A run that is cut short holds its first games."""

    contenders: list[Contender]
    seed: int
    wanted: int
    tallies: list[Tally]
    interrupted: bool = False
    failure: str | None = None

    @property
    def games(self) -> int:
        return self.tallies[0].games

    def first_fault(self) -> RulesetError | None:
        """Plays that game again, as only this process knows the places in the author's files."""
        for contender, tally in zip(self.contenders, self.tallies, strict=True):
            for seed in tally.seeds.get(FAULT, [])[:1]:
                try:
                    Referee(contender.compiled, contender.setup).play(seed)
                except RulesetError as fault:
                    return fault
        return None


def run_games(
    contenders: list[Contender],
    seed: int,
    games: int,
    workers: Workers,
    on_batch: Callable[[Done], None] = lambda done: None,
    with_rows: bool = False,
) -> Run:
    """`on_batch` gets the batches in the order of their games. The workers are closed after."""
    run = Run(contenders, seed, games, [Tally() for _ in contenders])
    setups = tuple(contender.setup for contender in contenders)
    early: dict[int, Done] = {}  # by first game
    sent = out = 0
    size = 1
    try:
        while run.games < games:
            room = max(1, workers.count()) * _BATCHES_PER_WORKER
            while sent < games and out < room:
                # Batches shrink towards the end, so that all workers finish together.
                batch = range(sent, sent + max(1, min(size, (games - sent) // room)))
                workers.submit(Batch(setups, seed, batch, with_rows).play)
                sent, out = batch.stop, out + 1
            done: Done = workers.collect()
            early[done.games.start] = done
            size = _next_size(done)
            with interrupts.put_off():
                while ready := early.pop(run.games, None):
                    for tally, part in zip(run.tallies, ready.tallies, strict=True):
                        tally.merge(part)
                    on_batch(ready)
                    out -= 1
    except KeyboardInterrupt:
        run.interrupted = run.games < games
    except UserFacingError as error:
        run.failure = str(error)
    finally:
        with interrupts.ignored():
            workers.close()
    return run


def _next_size(done: Done) -> int:
    fitting = int(len(done.games) * _BATCH_SECONDS / max(done.seconds, 1e-6))
    # A few quick games say little about the rest, so batches grow step by step.
    return min(fitting, 8 * len(done.games), _LARGEST_BATCH)
