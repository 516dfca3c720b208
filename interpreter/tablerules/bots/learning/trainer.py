"""Runs self-play and trials on one ruleset, in one engine."""

from contextlib import suppress
from functools import cached_property
from hashlib import sha256
from math import sqrt
from typing import NamedTuple

from tablerules.bots.compiled.environment import sides
from tablerules.bots.compiled.network import MOST_ROWS, VECTORS, add_row
from tablerules.bots.compiled.optimiser import Gradients
from tablerules.bots.compiled.players import Player
from tablerules.bots.compiled.self_play import SelfPlay, train_for
from tablerules.bots.compiled.trials import Trial, play_trial
from tablerules.bots.compiled.updates import FIRST_GAIN
from tablerules.bots.compiled.workspace import ExpressionStats, workspace
from tablerules.bots.learning.survey import chosen
from tablerules.bots.learning.weights import Weights
from tablerules.bots.learning.workspace_writer import ENTRIES, WorkspaceWriter, allocate
from tablerules.compiler.wasm.build import Build
from tablerules.fast.engine import Engine
from tablerules.fast.runtime.base import FIXED, NOTHING
from tablerules.fast.subset import Array, Stop
from tablerules.game.game import Game

_MOST_TRANSITIONS = 8192
_MOST_DECISIONS = 1024  # in a ruleset. Any more are counted together with others.
_MOST_DEALS = 2000  # of a trial


class Lead(NamedTuple):
    """How much more reward one player got than another, in a deal of a trial."""

    mean: float
    error: float  # the mean's standard error
    size: float  # the root of the mean square
    deals: int


class Survey(NamedTuple):
    expressions: list[int]
    has_choices: bool
    reads_scores: bool


class Trainer:
    """It is compiled only once it is started."""

    def __init__(self, game: Game) -> None:
        self._players, self._build = game.players, Build(game)
        self.writer = WorkspaceWriter(self._build, game, is_training=True)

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

    @cached_property
    def _engine(self) -> Engine:
        engine = self._build.link([train_for, play_trial, add_row, *ENTRIES])
        self.writer.install(engine)
        return engine

    def start(self, seed: int, learning_rate: float, span: int = 0) -> None:
        """Starts with a blank policy. Raises Unavailable."""
        engine, seats = self._engine, self._players
        self.policy = self.writer.new_policy()
        self._run = engine.record(SelfPlay, random_state=seed, learning_rate=learning_rate)
        run, blocks, gradients = self._run, 2 * MOST_ROWS, engine.record(Gradients)
        allocate(engine, gradients, blocks=VECTORS * blocks, stats=blocks, touched=blocks)
        allocate(engine, run, batch=_MOST_TRANSITIONS, critics=VECTORS * _MOST_TRANSITIONS)
        allocate(engine, run, next_values=seats, next_advantages=seats, next_errors=seats)
        allocate(engine, run, changes=3 * VECTORS, uses=_MOST_DECISIONS)
        with engine.memory.in_use():
            run.gain, run.span = FIRST_GAIN, span
            if not span:
                workspace.tries = workspace.sightings = NOTHING
            run.policy, run.gradients, self.policy.seed = self.policy, gradients, seed

    @property
    def weights(self) -> Weights:
        return self.writer.weights_of(self.policy)

    @property
    def has_rivals(self) -> bool:
        with self._engine.memory.in_use():
            return sides() > 1

    def survey(self, effort: int) -> Survey:
        engine, run, expressions = self._engine, self._run, self.writer.expressions
        stats = engine.array(Array[ExpressionStats], len(expressions) + 1)
        with engine.memory.in_use():
            workspace.stats = stats
        self.train_for(effort, 0.0)
        with engine.memory.in_use():
            workspace.stats = stats[:0]
            found = [*chosen(expressions, [*stats])]
            return Survey(found, run.decisions > 0, 20 * run.unscored <= run.decisions)

    def use(self, expressions: list[int], reads_scores: bool) -> None:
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

    def lead(self, tried: Weights, rival: Weights | None, effort: int) -> Lead:
        """Lets two policies meet as they would at a table. Without weights, one plays at random."""
        engine, load = self._engine, self.writer.load
        players = [engine.record(Player, policy=one and load(one)) for one in (tried, rival)]
        trial = engine.record(Trial, tried=players[0], rival=players[1])
        with suppress(Stop):
            engine.call(
                play_trial, allocate(engine, trial, rewards=self._players), effort, _MOST_DEALS
            )
        with engine.memory.in_use():
            deals = max(1, trial.deals)
            mean, square = trial.total / deals, trial.squares / deals
            error = sqrt(max(0.0, square - mean * mean) / max(1, deals - 1))
            return Lead(mean, error, sqrt(square), trial.deals)
