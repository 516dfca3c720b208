"""The bots that think inside the fast engine: `learned`, the strategies, `mcts` and the levels.

The engine is handed only the seat's observations and determinizations, never the real table.
"""

import threading
from array import array
from functools import lru_cache
from typing import NamedTuple

from tablerules.bots.compiled import real_seat, search
from tablerules.bots.compiled.observation_replay import Remembered
from tablerules.bots.compiled.players import Player
from tablerules.bots.compiled.solver import Solver
from tablerules.bots.compiled.tree import EDGE_BITS, Edge, Tree, Visit
from tablerules.bots.compiled.workspace import ACTS, Act, workspace
from tablerules.bots.fallbacks import (
    AT_RANDOM,
    GREEDY,
    NO_SAMPLE,
    SKIPPED_RULE,
    WITHOUT_SEARCH,
    with_fallback,
)
from tablerules.bots.greedy import GreedyBot
from tablerules.bots.learning.weights import UNTRAINED, Weights
from tablerules.bots.learning.workspace_writer import ENTRIES, WorkspaceWriter
from tablerules.bots.observation_encoder import ObservationEncoder
from tablerules.bots.presets import Preset
from tablerules.bots.protocol import Fallback, Move, Seat, imagined
from tablerules.bots.random_bot import RandomBot
from tablerules.compiler.wasm.build import Build
from tablerules.diagnostics.diagnostic import RulesetError
from tablerules.diagnostics.limits import MOVES_PER_DECISION
from tablerules.engine.program import Program
from tablerules.engine.table import Table
from tablerules.fast.image import filled
from tablerules.fast.instance import Unavailable
from tablerules.fast.runtime.base import Items
from tablerules.fast.subset import F32, I8, Array, Stop
from tablerules.fast.subset.operations import signed
from tablerules.game.game import Game
from tablerules.knowledge.origin import Record
from tablerules.knowledge.samples.sampler import Determinization

MOST_ROOTS = 6
_ROOM = 8 * 2**20  # for a state; memory costs nothing until it is written to
_ENTRY_WORDS = 2**22  # enough for the observations of some 50,000 moves
_DEEPEST_TREE = 64
_JOBS = (
    *(search.prepare, search.begin_search, search.continue_search),
    *(real_seat.remember, real_seat.save_root, real_seat.moves_offered, real_seat.choose_at_once),
)
_MILLISECOND = 10**6  # of effort
_NO_LIMIT = 2**60
_LATER_STAGE = 4  # gets a part in so many of the budget: a person waits for the whole move
_PATIENCE = 2  # usual games, after which a search that leads nowhere gives way to chance
_GIVEN_UP = Fallback(AT_RANDOM, "the fast engine met a fault or a limit in what it imagined")
_NO_PLAYOUT = Fallback(WITHOUT_SEARCH, "every game that it imagined met a fault or a limit")
_OVERDUE = Fallback(WITHOUT_SEARCH, "the game had gone on for much longer than usual")


class Budget(NamedTuple):
    effort: int
    playouts: int
    solving: int  # the effort that may go into solving the game


class CompiledAgent:
    """It belongs to one thread. Making one may raise Unavailable, and the rest Stop."""

    def __init__(self, game: Game, program: Program) -> None:
        build = Build(game, program)
        self._writer = WorkspaceWriter(build, game)
        actions: dict[str | None, int] = {}
        for action, record in build.program.actions.items():
            actions[action.procedure.name] = record
            if action.secret:
                actions[None] = record
        self._encoder = ObservationEncoder(build.module.rules, actions, build.program.refusal)
        engine = self._engine = build.link([*_JOBS, *ENTRIES])
        self._writer.install(engine)
        self._players: dict[tuple[str, Weights | None], Player] = {}
        blank = Table(build.module.rules)
        self._unknown_rooms = [engine.unknown_room(blank) for _ in range(MOST_ROOTS)]
        self._roots = engine.array(Array[search.Root], MOST_ROOTS)
        with engine.memory.in_use():
            for root in self._roots:
                root.room = engine.array(Array[I8], _ROOM)
                root.hints = engine.array(Items, self._writer.hint_words)
        self._entries = engine.array(Items, _ENTRY_WORDS)
        self._tags = engine.array(Items, len(blank.kinds))
        self._remembered = engine.array(Array[Remembered], len(blank.kinds))
        self._search = engine.record(
            search.Search,
            acts=engine.array(Array[Act], ACTS),
            room=engine.array(Array[I8], _ROOM),
            solver=engine.record(Solver, room=engine.array(Array[I8], _ROOM)),
            tree=engine.record(
                Tree,
                edges=engine.array(Array[Edge], 2**EDGE_BITS),
                steps=engine.array(Array[Visit], _DEEPEST_TREE),
            ),
            probs=engine.array(Array[F32], MOVES_PER_DECISION),
            arms=engine.array(Array[search.Arm], MOVES_PER_DECISION),
            rewards=engine.array(Array[F32], game.players),
            steps=engine.array(Items, game.players),
        )

    def player(self, name: str, weights: Weights | None) -> Player:
        """Between decisions."""
        if (name, weights) not in self._players:
            player = self._writer.player(name, weights)
            with self._engine.memory.in_use():
                policy = player.policy
                self._search.policy = policy or self._search.policy
            if policy:
                self._engine.call(search.prepare, self._search)
            self._players[name, weights] = player
        return self._players[name, weights]

    def load(self, record: Record, roots: list[Determinization], moves: int, bits: int) -> bool:
        """Takes in what the seat knows, and says whether the first root offers as many `moves`."""
        engine, seat, entries = self._engine, record.viewer, self._encoder.encode(record)
        if len(entries) > 8 * len(self._entries):
            raise Stop
        with engine.memory.in_use():
            filled(self._search, seat=seat, seed=signed(bits), roots=self._roots[: len(roots)])
            words = self._entries[: len(entries) // 8]
            engine.bytes_of(words)[:] = entries
        engine.call(real_seat.remember, self._search, words, self._remembered)
        for number, (table, masks, tags) in enumerate(roots):
            engine.take_over(table)
            unknown = engine.take_knowledge(table, seat, masks, self._unknown_rooms[number])
            with engine.memory.in_use():
                root = filled(self._roots[number], unknown=unknown)
                filled(self._search, rounds=0, knows_all=len(roots) == 1 and not unknown)
                engine.bytes_of(self._tags)[:] = array("q", tags).tobytes()
            engine.call(real_seat.save_root, root, seat, self._tags, self._remembered)
        return bool(engine.call(real_seat.moves_offered, self._search) == moves)

    def choose(self, player: Player, moves_made: int) -> int:
        move: int = self._engine.call(real_seat.choose_at_once, self._search, player, moves_made)
        return move

    def search(self, player: Player, budget: Budget) -> int:
        with self._engine.memory.in_use():
            filled(self._search, most_effort=budget.effort, most_playouts=budget.playouts)
            filled(self._search, policy=player.policy)
            self._search.solver.most_effort = budget.solving
        self._engine.call(search.begin_search, self._search)
        move: int = -1
        while move < 0:
            move = self._engine.call(search.continue_search, self._search)
        return move

    @property
    def has_skipped(self) -> bool:
        """Whether the latest choice passed over a rule of its strategy."""
        with self._engine.memory.in_use():
            return bool(workspace.has_skipped)

    @property
    def has_failed(self) -> bool:
        """Whether the latest search tried playouts, and no round of them came to an end."""
        with self._engine.memory.in_use():
            return self._search.playouts > 0 and not self._search.rounds


_lock = threading.Lock()


@lru_cache(maxsize=8)
def _agent(game: Game, program: Program) -> tuple[CompiledAgent, threading.Lock] | str:
    """A failure is kept too, or each move would compile again."""
    try:
        return CompiledAgent(game, program), threading.Lock()
    except Unavailable as reason:
        return str(reason)


def agent_for(game: Game, program: Program) -> tuple[CompiledAgent, threading.Lock]:
    """Compiling takes a second, so all bots of a game share one. Its user holds its lock."""
    with _lock:
        found = _agent(game, program)
    if isinstance(found, str):
        raise Unavailable(found)
    return found


class CompiledBot(RandomBot):
    def __init__(self, seed: int, preset: Preset, weights: Weights | None) -> None:
        super().__init__(seed, preset)
        self._weights = UNTRAINED if weights is None and preset.searches else weights

    def decide(self, seat: Seat, moves: list[str], bits: int) -> Move:
        try:
            return self._think(seat, moves, bits)
        except (Stop, RulesetError) as error:  # a fault in a sample must not stop the real game
            cause = _GIVEN_UP if isinstance(error, Stop) else NO_SAMPLE
            return with_fallback(super().decide(seat, moves, bits), cause)
        except Unavailable as reason:
            move = GreedyBot(self._seed, self._preset).decide(seat, moves, bits)
            return with_fallback(move, move.fallback or Fallback(GREEDY, str(reason)))

    def _think(self, seat: Seat, moves: list[str], bits: int) -> Move:
        preset, weights = self._preset, self._weights
        is_overdue = (
            weights and weights.length and seat.moves_made > _PATIENCE * weights.length + 100
        )
        searches = preset.searches and not is_overdue
        program, record, roots = imagined(seat, bits, MOST_ROOTS if searches else 1, preset.recall)
        agent, lock = agent_for(seat.game, program)
        with lock:
            player = agent.player(preset.name, weights)
            if not agent.load(record, roots, len(moves), bits):
                return with_fallback(super().decide(seat, moves, bits), NO_SAMPLE)
            if not searches:
                move = Move(moves[agent.choose(player, seat.moves_made)])
                if agent.has_skipped:
                    return with_fallback(move, SKIPPED_RULE)
                return with_fallback(move, _OVERDUE) if preset.searches else move
            move = Move(moves[agent.search(player, self._budget(bool(record.pending)))])
            return with_fallback(move, _NO_PLAYOUT) if agent.has_failed else move

    def _budget(self, is_later: bool) -> Budget:
        preset = self._preset
        if not preset.think_ms:
            return Budget(_NO_LIMIT, preset.playouts, preset.playouts * _MILLISECOND // 10)
        effort = int(preset.think_ms * _MILLISECOND) // (_LATER_STAGE if is_later else 1)
        return Budget(effort, preset.playouts, 2 * effort)
