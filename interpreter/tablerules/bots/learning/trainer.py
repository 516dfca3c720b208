"""Runs a training: one policy, in one engine for each of the rulesets that share it."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cached_property
from hashlib import sha256
from itertools import cycle
from math import sqrt

from tablerules.bots.compiled.network import MOST_ROWS, VECTORS, add_row
from tablerules.bots.compiled.optimiser import Gradients
from tablerules.bots.compiled.self_play import SelfPlay, train_for
from tablerules.bots.compiled.workspace import ExpressionStats, workspace
from tablerules.bots.learning.weights import UNTRAINED, Weights
from tablerules.bots.learning.workspace_writer import ENTRIES, WorkspaceWriter, allocate
from tablerules.compiler.wasm.build import Build
from tablerules.fast.runtime.base import FIXED
from tablerules.fast.subset import Array, Stop, signed
from tablerules.game.game import Game

SECOND = 10**9  # of effort
_SLICES = 96  # at least; between two, the settings move on and Ctrl-C is heard
_LONGEST_SLICE = SECOND // 5
_SURVEY, _LEAST_SURVEY = 0.03, SECOND // 200  # of the effort, to choose the expressions
_RATE, _LARGEST_RATE = 0.02, 0.015  # the first is for one second, and falls with the root of more
_SNAPSHOTS_KEPT, _MOST_TRANSITIONS = 6, 8192
# The effort that the expressions may take, for a position and for each move.
_FOR_A_POSITION, _FOR_A_MOVE = 2500, 700


class Trainer:
    """Runs self-play on one ruleset. It is compiled only once it is opened."""

    def __init__(self, game: Game) -> None:
        self._players, self._build = game.players, Build(game)
        self.writer = WorkspaceWriter(self._build, game, with_strategies=False)

    @cached_property
    def fingerprint(self) -> bytes:
        """A hash of all that a training depends on, without texts, looks and unused options."""
        module, image = self._build.module, self._build.image
        with image.memory.in_use():
            module.finish()
        texts = (getattr(one, "text", "") for one in module.namespace.values())
        return sha256(
            "".join(texts).encode() + bytes(image.memory.data[FIXED : image.end])
        ).digest()

    def open(self, seed: int, learning_rate: float) -> None:
        engine = self._engine = self._build.link([train_for, add_row, *ENTRIES])
        self.writer.install(engine)
        self.policy = self.writer.new_policy()
        self._run = engine.record(SelfPlay, random_state=seed, learning_rate=learning_rate)
        run, blocks, gradients = self._run, 2 * MOST_ROWS, engine.record(Gradients)
        allocate(engine, gradients, blocks=VECTORS * blocks, stats=blocks, touched=blocks)
        allocate(engine, run, batch=_MOST_TRANSITIONS, critics=VECTORS * _MOST_TRANSITIONS)
        allocate(engine, run, next_values=self._players, next_advantages=self._players)
        allocate(engine, run, snapshots=_SNAPSHOTS_KEPT, changes=3 * VECTORS)
        with engine.memory.in_use():
            run.policy, run.gradients, self.policy.seed = self.policy, gradients, seed
            for snapshot in run.snapshots:
                allocate(engine, snapshot, weights=VECTORS * blocks).slots = self.policy.slots

    @property
    def weights(self) -> Weights:
        return self.writer.weights_of(self.policy)

    def choose_expressions(self, effort: int) -> list[int]:
        """Plays at random, and gives the keys of the expressions that say something new cheaply."""
        engine, expressions = self._engine, self.writer.expressions
        stats = engine.array(Array[ExpressionStats], len(expressions) + 1)
        with engine.memory.in_use():
            workspace.stats = stats
        self.train_for(effort, 0.0)
        found = defaultdict(list)
        with engine.memory.in_use():
            workspace.stats = stats[:0]
            self.has_choices = self._run.decisions > 0
            self.reads_scores = 20 * self._run.unscored <= self._run.decisions
            for (key, about), one in zip(expressions, stats, strict=False):
                # What random play hardly meets may yet come up often in good play.
                if one.changes or one.uses < 20:
                    series = one.series if one.changes else key
                    found[about].append((one.cost // max(1, one.uses) or 200, series, key))
        chosen = []
        for about, each in found.items():
            left, seen = _FOR_A_MOVE if about else _FOR_A_POSITION, set()
            for cost, series, key in sorted(each):
                if series not in seen and left > 0 and cost < 4 * left:
                    seen.add(series)
                    chosen.append(key)
                    left -= cost
        return chosen

    def begin(self, expressions: list[int], reads_scores: bool) -> None:
        for key in expressions:
            self._engine.call(add_row, self.policy, key)
        with self._engine.memory.in_use():
            self.policy.reads_scores = reads_scores

    def train_for(self, effort: int, progress: float) -> int:
        """Trains for about that effort, and returns what it really took."""
        with self._engine.memory.in_use():
            self._run.progress = progress
            self.policy.is_growing = not workspace.stats
        with suppress(Stop):  # the machine's own stack has run out
            self._engine.call(train_for, self._run, effort)
        with self._engine.memory.in_use():
            return max(effort, workspace.effort)


def train(
    trainers: Sequence[Trainer], seconds: float, seed: int, report: Callable[[float], None]
) -> Weights:
    """Trains one policy, on which the trainers work in turn. Raises Unavailable."""
    effort, trainer = int(seconds * SECOND), trainers[0]
    for one in trainers:
        one.open(signed(seed), min(_LARGEST_RATE, _RATE / sqrt(seconds)))
    survey = max(_LEAST_SURVEY, min(SECOND // 4, int(effort * _SURVEY)))
    chosen = [key for one in trainers for key in one.choose_expressions(survey)]
    if not any(one.has_choices for one in trainers):
        return UNTRAINED._replace(length=trainer.weights.length)
    # An expression that differs between the rulesets would make the bot differ by mere luck.
    shared = set.intersection(*({key for key, _ in one.writer.expressions} for one in trainers))
    reads_scores = all(one.reads_scores for one in trainers)
    trainer.begin([key for key in chosen if key in shared], reads_scores)
    size, spent, turns = max(1, min(_LONGEST_SLICE, effort // _SLICES)), 0, cycle(trainers)
    while spent < effort:
        before, trainer = trainer, next(turns)
        if trainer is not before:
            trainer.writer.load(before.weights, trainer.policy)
        spent += trainer.train_for(size, spent / effort)
        report(min(1.0, spent / effort))
    return trainer.weights
