"""Gives a fast engine what the bots' code needs: the feature schema, a workspace, and policies."""

from array import array
from collections.abc import Callable
from typing import Any, TypeVar

from tablerules.bots.compiled import feature_schema as o
from tablerules.bots.compiled.network import MOST_ROWS, SLOT_BITS, VECTORS, Policy, index_rows
from tablerules.bots.compiled.players import Player
from tablerules.bots.compiled.workspace import ACTS, workspace
from tablerules.bots.learning.schema_writer import SchemaWriter, write_strategy
from tablerules.bots.learning.weights import Weights
from tablerules.compiler.wasm.build import Build
from tablerules.fast.engine import Engine
from tablerules.fast.image import filled
from tablerules.fast.runtime.base import Items
from tablerules.fast.runtime.watchers import Watcher
from tablerules.fast.subset import I32, Array, Record, address_of
from tablerules.game.game import Game
from tablerules.game.internals import program_of, rules_of
from tablerules.model.ir.parts import Parts
from tablerules.model.ir.steps import Tell

ENTRIES: tuple[Callable[..., Any], ...] = (index_rows,)  # to be linked with the job's own
_FEATURES, _OPTIONS = 2**21, 2**16
_OUTPUTS = array("f", [0.125, -0.125] * 2 * VECTORS).tobytes()  # the fixed output weights

Made = TypeVar("Made", bound=Record)


def allocate(engine: Engine, record: Made, **lengths: int) -> Made:
    """Gives these array fields of a record so many zeros each."""
    with engine.memory.in_use():
        for name, length in lengths.items():
            setattr(record, name, engine.array(type(getattr(record, name)), length))
    return record


class WorkspaceWriter:
    """Make it before `build.link`, which needs `ENTRIES` too, and call `install` afterwards."""

    def __init__(self, build: Build, game: Game, with_strategies: bool = True) -> None:
        self._rules, whole = rules_of(game), program_of(game).checked
        # An action after the passes has the same choices as the checked one.
        checked = {
            (one.procedure.name, *one.procedure.parameters): one for one in Parts(whole).actions
        }
        actions = [
            checked.get((one.procedure.name, *one.procedure.parameters), one)
            for one in build.program.actions
        ]
        writer = SchemaWriter(build, self._rules, whole)
        with build.image.memory.in_use():
            self._schema = writer.write(actions)
            records = dict(zip(actions, build.program.actions.values(), strict=True))
            self._strategies = {
                name: write_strategy(build, one, records)
                for name, one in (whole.strategies.items() if with_strategies else ())
            }
        self.expressions = writer.expressions
        tells = any(isinstance(step, Tell) for step in Parts(whole).steps)
        cards = sum(len(kind.copies) for kind in self._rules.kinds)
        self.hint_words = cards * self._rules.players if tells else 0
        self._engine: Engine

    def install(self, engine: Engine) -> None:
        self._engine = engine
        with engine.memory.in_use():
            groups, ranks = self._schema.groups, self._schema.ranks
        # The histograms, the truths and the unseen cards lie together, to be cleared at once.
        words = groups + (groups + 1) // 2 + (ranks + 1) // 2  # for each histogram
        kinds, truths = len(self._rules.kinds), 2 * o.CARD_EXPRESSIONS
        allocate(
            engine,
            workspace,
            features=_FEATURES,
            places=MOST_ROWS,
            options=_OPTIONS,
            probs=_OPTIONS,
            blocks=2 * VECTORS * _OPTIONS,
            units=VECTORS,
            zeros=VECTORS,
            outputs=VECTORS,
            histograms=o.HISTOGRAMS,
            histogram_words=o.HISTOGRAMS * words + truths + (kinds + 1) // 2,
            hints=self.hint_words,
            scores=self._rules.players,
            acts=ACTS,
        )
        with engine.memory.in_use():
            workspace.schema = self._schema
            workspace.recall, workspace.watcher = engine.record(Watcher), engine.record(Watcher)
            engine.bytes_of(workspace.outputs)[:] = _OUTPUTS
            workspace.truths = workspace.histogram_words[o.HISTOGRAMS * words :][:truths]
            workspace.unseen = Array[I32].at(address_of(workspace.truths) + 8 * truths, kinds)
            for number, histogram in enumerate(workspace.histograms):
                start = address_of(workspace.histogram_words) + 8 * words * number
                histogram.rank_bits = Items.at(start, groups)
                histogram.groups = Array[I32].at(start + 8 * groups, groups)
                histogram.ranks = Array[I32].at(start + 8 * groups + 4 * groups, ranks)

    def new_policy(self, rows: int = MOST_ROWS) -> Policy:
        engine, size = self._engine, 2 * VECTORS * rows
        policy = engine.record(Policy, reads_scores=True, scale=1.0)
        return allocate(engine, policy, slots=2**SLOT_BITS, keys=rows, weights=size)

    def load(self, weights: Weights, into: Policy | None = None) -> Policy:
        """Copies the weights into a new policy, or `into` one of which they are a later stage."""
        engine, rows = self._engine, len(weights.keys) // 8
        policy = into or self.new_policy(rows)
        with engine.memory.in_use():
            engine.bytes_of(policy.keys[:rows])[:] = weights.keys
            engine.bytes_of(policy.weights[: 2 * VECTORS * rows])[:] = weights.rows
            filled(policy, rows=rows, reads_scores=weights.reads_scores)
            filled(policy, scale=weights.scale, length=weights.length)
        engine.call(index_rows, policy)
        return policy

    def weights_of(self, policy: Policy) -> Weights:
        engine = self._engine
        with engine.memory.in_use():
            keys = bytes(engine.bytes_of(policy.keys[: policy.rows]))
            rows = bytes(engine.bytes_of(policy.weights[: 2 * VECTORS * policy.rows]))
            return Weights(keys, rows, policy.reads_scores, policy.scale, policy.length)

    def player(self, name: str, weights: Weights | None) -> Player:
        """Makes a player, with the strategy of that name if there is one."""
        policy = weights and self.load(weights)
        return self._engine.record(Player, policy=policy, strategy=self._strategies.get(name))
