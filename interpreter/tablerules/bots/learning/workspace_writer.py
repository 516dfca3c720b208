"""Gives a fast engine what the bots' code needs: the feature schema, a workspace, and policies."""

from array import array
from collections.abc import Callable
from functools import cached_property
from itertools import accumulate, pairwise
from typing import Any, TypeVar

from tablerules.bots.compiled import feature_schema as o
from tablerules.bots.compiled.halving import MOST_ARMS, Halving
from tablerules.bots.compiled.network import MOST_ROWS, SLOT_BITS, VECTORS, Policy, index_rows
from tablerules.bots.compiled.players import Player
from tablerules.bots.compiled.search import Search
from tablerules.bots.compiled.tree import DEEPEST, MOVE_BITS, Tree
from tablerules.bots.compiled.workspace import (
    ACTS,
    TRIES,
    Act,
    History,
    Preview,
    SeatRecord,
    workspace,
)
from tablerules.bots.learning.schema_writer import SchemaWriter, write_strategy
from tablerules.bots.learning.weights import SETTINGS, UNTRAINED, Weights
from tablerules.bots.presets import Preset
from tablerules.compiler.wasm.build import Build
from tablerules.diagnostics.limits import MOVES_PER_DECISION
from tablerules.fast.engine import Engine
from tablerules.fast.image import filled
from tablerules.fast.runtime.base import Items
from tablerules.fast.runtime.watchers import Watcher
from tablerules.fast.subset import I32, Array, Record, address_of, size_of
from tablerules.game.game import Game
from tablerules.game.internals import program_of, rules_of
from tablerules.model.ir.parts import Parts
from tablerules.model.ir.steps import Tell

ENTRIES: tuple[Callable[..., Any], ...] = (index_rows,)  # to be linked with the job's own
MOST_ROOTS = 6
ROOM = 8 * 2**20  # for a state; memory costs nothing until it is written to
_TREE_ROOM = 64 * 2**20
MILLISECOND = 10**6  # of effort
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

    def __init__(self, build: Build, game: Game, is_training: bool = False) -> None:
        self._rules, whole = rules_of(game), program_of(game).checked
        # An action after the passes has the same choices as the checked one.
        checked = {
            (one.procedure.name, *one.procedure.parameters): one for one in Parts(whole).actions
        }
        actions = [
            checked.get((one.procedure.name, *one.procedure.parameters), one)
            for one in build.program.actions
        ]
        with build.image.memory.in_use():
            writer = SchemaWriter(build, self._rules, whole)
            self._schema = writer.write(actions)
            records = dict(zip(actions, build.program.actions.values(), strict=True))
            self._strategies = {
                name: write_strategy(build, one, records)
                for name, one in (whole.strategies.items() if not is_training else ())
            }
        self.expressions = writer.expressions
        tells = any(isinstance(step, Tell) for step in Parts(whole).steps)
        cards = sum(len(kind.copies) for kind in self._rules.kinds)
        players = self._rules.players
        self._sizes = (  # of the memory's parts, in words
            ACTS * size_of(Act) // 8,
            players * size_of(SeatRecord) // 8,
            size_of(History) // 8,
            TRIES,
            cards * players if tells else 0,
            (cards + len(self._rules.kinds)) * players,
        )
        self._counts = build.program.counts
        self._engine: Engine

    def install(self, engine: Engine) -> None:
        self._engine = engine
        with engine.memory.in_use():
            groups, ranks, afters = (
                self._schema.groups,
                self._schema.ranks,
                len(self._schema.afters),
            )
        # The histograms, the truths and the unseen cards lie together, to be cleared at once.
        words = groups + (groups + 1) // 2 + (ranks + 1) // 2  # for each histogram
        kinds, truths = len(self._rules.kinds), 2 * o.CARD_EXPRESSIONS
        allocate(
            engine,
            workspace,
            features=_FEATURES,
            options=_OPTIONS,
            probs=_OPTIONS,
            blocks=2 * VECTORS * _OPTIONS,
            units=VECTORS,
            zeros=VECTORS,
            outputs=VECTORS,
            histograms=o.HISTOGRAMS,
            histogram_words=o.HISTOGRAMS * words + truths + (kinds + 1) // 2,
            memory=sum(self._sizes),
            befores=afters,
            scores=self._rules.players,
        )
        with engine.memory.in_use():
            workspace.schema, workspace.preview = self._schema, engine.record(Preview)
            ends = pairwise(accumulate(self._sizes, initial=0))
            acts, seats, history, *rest = (workspace.memory[a:b] for a, b in ends)
            workspace.acts = Array[Act].at(address_of(acts), ACTS)
            workspace.seats = Array[SeatRecord].at(address_of(seats), self._rules.players)
            workspace.history = History(address_of(history))
            workspace.tries, workspace.hints, workspace.sightings = rest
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
        policy = engine.record(Policy, **{name: getattr(UNTRAINED, name) for name in SETTINGS})
        return allocate(engine, policy, slots=2**SLOT_BITS, keys=rows, weights=size)

    def load(self, weights: Weights, into: Policy | None = None) -> Policy:
        """Copies the weights into a new policy, or `into` one of which they are a later stage."""
        engine, rows = self._engine, len(weights.keys) // 8
        policy = into or self.new_policy(rows)
        with engine.memory.in_use():
            engine.bytes_of(policy.keys[:rows])[:] = weights.keys
            engine.bytes_of(policy.weights[: 2 * VECTORS * rows])[:] = weights.rows
            filled(policy, rows=rows, **{name: getattr(weights, name) for name in SETTINGS})
        engine.call(index_rows, policy)
        return policy

    def weights_of(self, policy: Policy) -> Weights:
        engine = self._engine
        with engine.memory.in_use():
            keys = bytes(engine.bytes_of(policy.keys[: policy.rows]))
            rows = bytes(engine.bytes_of(policy.weights[: 2 * VECTORS * policy.rows]))
            return Weights(keys, rows, *(getattr(policy, name) for name in SETTINGS))

    @cached_property
    def search(self) -> Search:
        """Has room for the most roots. The players of one engine share it."""
        engine, players = self._engine, self._rules.players
        tree = allocate(
            engine, engine.record(Tree), room=_TREE_ROOM, path=DEEPEST, played=2**MOVE_BITS
        )
        halving = allocate(engine, engine.record(Halving), arms=MOST_ARMS, moves_made=players)
        search = engine.record(Search, tree=tree, halving=halving, counts=self._counts)
        allocate(engine, search, roots=MOST_ROOTS, room=ROOM, counts_before=len(self._counts))
        allocate(engine, search, rewards=players, merits=MOVES_PER_DECISION)
        with engine.memory.in_use():
            roots = search.roots
        for root in roots:
            allocate(engine, root, room=ROOM, memory=sum(self._sizes))
        return search

    def player(self, preset: Preset, weights: Weights | None) -> Player:
        """Makes a player, with the strategy of the preset's name if there is one."""
        return self._engine.record(
            Player,
            policy=weights and self.load(weights),
            strategy=self._strategies.get(preset.name),
            search=self.search if preset.glance_ms else None,
            effort=int(preset.glance_ms * MILLISECOND),
            span=preset.span,
            **preset.reflex._asdict(),
            temperature=preset.temperature,
        )
