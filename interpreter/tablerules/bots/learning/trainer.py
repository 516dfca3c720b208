"""Runs a training: one policy, in one engine for each of the rulesets that share it."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cached_property
from hashlib import sha256
from math import sqrt

from tablerules.bots.compiled.network import MOST_ROWS, VECTORS, Block, Policy, add_row
from tablerules.bots.compiled.optimiser import BlockStats, Gradients
from tablerules.bots.compiled.self_play import SelfPlay, Transition, train_for
from tablerules.bots.compiled.workspace import ExpressionStats, workspace
from tablerules.bots.learning.weights import UNTRAINED, Weights
from tablerules.bots.learning.workspace_writer import ENTRIES, WorkspaceWriter
from tablerules.compiler.wasm.build import Build
from tablerules.fast.image import filled
from tablerules.fast.runtime.base import FIXED
from tablerules.fast.subset import F32, I32, Array, Stop
from tablerules.fast.subset.operations import signed
from tablerules.game.game import Game

SECOND = 10**9  # of effort
_SLICES = 96  # at least; between two, the settings move on and Ctrl-C is heard
_LONGEST_SLICE = SECOND // 5
_TRIAL, _LEAST_TRIAL = 0.03, SECOND // 200  # of the effort, to choose the probes
_RATE, _LARGEST_RATE = 0.02, 0.015  # the first is for one second, and falls with the root of more
_SNAPSHOTS, _MOST_TRANSITIONS = 6, 8192
# The effort that the probes may take, for a position and for each move.
_FOR_A_POSITION, _FOR_A_MOVE = 2500, 700


class Trainer:
    """A ruleset, written for a training. It is compiled only once it is needed."""

    def __init__(self, game: Game) -> None:
        self._players, self._build = game.players, Build(game)
        self.writer = WorkspaceWriter(self._build, game, with_strategies=False)

    @cached_property
    def fingerprint(self) -> bytes:
        """Of all that a training depends on. Texts, looks and unused options are no part of it."""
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
        blocks = 2 * MOST_ROWS
        gradients = engine.record(
            Gradients,
            blocks=engine.array(Block, VECTORS * blocks),
            stats=engine.array(Array[BlockStats], blocks),
            touched=engine.array(Array[I32], blocks),
        )
        snapshots = engine.array(Array[Policy], _SNAPSHOTS)
        trainers = [engine.array(Block, VECTORS * blocks) for _ in range(_SNAPSHOTS)]
        self._training = engine.record(
            SelfPlay,
            policy=self.policy,
            gradients=gradients,
            snapshots=snapshots,
            batch=engine.array(Array[Transition], _MOST_TRANSITIONS),
            critics=engine.array(Block, VECTORS * _MOST_TRANSITIONS),
            changes=engine.array(Block, 3 * VECTORS),
            later=engine.array(Array[F32], 2 * self._players),
            random_state=seed,
            learning_rate=learning_rate,
        )
        with engine.memory.in_use():
            self.policy.seed = seed
            for snapshot, trainer in zip(snapshots, trainers, strict=True):
                filled(snapshot, slots=self.policy.slots, weights=trainer)

    def choose_expressions(self, effort: int) -> list[int]:
        """Plays at random. Returns the keys of those that say something new at a fair price."""
        engine, expressions = self._engine, self.writer.expressions
        stats = engine.array(Array[ExpressionStats], len(expressions) + 1)
        with engine.memory.in_use():
            workspace.stats = stats
        self.train_for(effort, 0.0)
        found = defaultdict(list)
        with engine.memory.in_use():
            workspace.stats = stats[:0]
            self.has_choices = self._training.decisions > 0
            self.reads_scores = 20 * self._training.unscored <= self._training.decisions
            for (key, about), trial in zip(expressions, stats, strict=False):
                # What random play hardly meets may yet come up often in good play.
                if trial.changes or trial.uses < 20:
                    series = trial.series if trial.changes else key
                    found[about].append((trial.cost // max(1, trial.uses) or 200, series, key))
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
        """Returns the effort that it really took."""
        with self._engine.memory.in_use():
            self._training.progress = progress
            self.policy.is_growing = not workspace.stats
        with suppress(Stop):  # the machine's own stack has run out
            self._engine.call(train_for, self._training, effort)
        with self._engine.memory.in_use():
            return max(effort, workspace.effort)


def train(
    trainers: Sequence[Trainer], seconds: float, seed: int, report: Callable[[float], None]
) -> Weights:
    """The rooms take turns. Raises Unavailable."""
    effort = int(seconds * SECOND)
    for trainer in trainers:
        trainer.open(signed(seed), min(_LARGEST_RATE, _RATE / sqrt(seconds)))
    trial = max(_LEAST_TRIAL, min(SECOND // 4, int(effort * _TRIAL)))
    chosen = [key for trainer in trainers for key in trainer.choose_expressions(trial)]
    if not any(trainer.has_choices for trainer in trainers):
        return UNTRAINED._replace(length=trainers[0].writer.weights_of(trainers[0].policy).length)
    # An expression that differs between the rulesets would make the bot differ by mere luck.
    shared = set.intersection(
        *({key for key, _ in trainer.writer.expressions} for trainer in trainers)
    )
    trainers[0].begin(
        [key for key in chosen if key in shared], all(one.reads_scores for one in trainers)
    )
    size, spent, turn, trainer = max(1, min(_LONGEST_SLICE, effort // _SLICES)), 0, 0, trainers[0]
    while spent < effort:
        before, trainer = trainer, trainers[turn % len(trainers)]
        if trainer is not before:
            trainer.writer.load(before.writer.weights_of(before.policy), trainer.policy)
        spent += trainer.train_for(size, spent / effort)
        turn += 1
        report(min(1.0, spent / effort))
    return trainer.writer.weights_of(trainer.policy)
