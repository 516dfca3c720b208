"""The bots that think inside the fast engine: `learned`, the strategies, `mcts` and the levels.

A search is handed only the seat's observations and determinizations. The other bots decide in a
`mirror` of the game, or where it has none, on one determinization.
"""

import threading
from array import array
from functools import lru_cache
from itertools import cycle, islice
from struct import unpack_from

from tablerules.bots.compiled import real_seat, search
from tablerules.bots.compiled.checkpoints import Checkpoint
from tablerules.bots.compiled.observation_replay import Remembered
from tablerules.bots.compiled.players import Player, overdue_by
from tablerules.bots.compiled.workspace import workspace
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
from tablerules.bots.learning.workspace_writer import (
    ENTRIES,
    MILLISECOND,
    MOST_ROOTS,
    ROOM,
    WorkspaceWriter,
    allocate,
)
from tablerules.bots.mirror import Mirror, caught_up
from tablerules.bots.observation_encoder import ObservationEncoder
from tablerules.bots.presets import Preset
from tablerules.bots.protocol import Fallback, Move, Seat, state_of
from tablerules.bots.random_bot import RandomBot
from tablerules.compiler.wasm.build import Build
from tablerules.diagnostics.diagnostic import RulesetError
from tablerules.engine.program import Program
from tablerules.engine.sight import ALL_SEEING
from tablerules.engine.table import Table
from tablerules.fast.image import filled
from tablerules.fast.instance import Unavailable
from tablerules.fast.runtime.base import Items
from tablerules.fast.runtime.rules import NOBODY
from tablerules.fast.subset import Array, Stop, address_of, signed, size_of
from tablerules.game.game import Game, State
from tablerules.game.internals import known_to, program_in, table_of
from tablerules.knowledge.information_set import InformationSet
from tablerules.knowledge.observations import ObservationHistory
from tablerules.knowledge.public_state import offered
from tablerules.knowledge.samples.sampler import BY_SIGHT, Determinization

_ENTRY_WORDS = 2**22  # enough for the observations of some 50,000 moves
_JOBS = (
    *(search.estimate_scale, search.begin_search, search.continue_search),
    *(real_seat.remember, real_seat.save_root, real_seat.moves_offered, real_seat.choose_at_once),
    *(real_seat.likeliest_at_root, real_seat.reward_at_root, real_seat.choose_in_mirror),
)
_NO_LIMIT = 2**60
_LATER_STAGE = 4  # gets a part in so many of the budget: a person waits for the whole move
_LOST = object()  # in the place of a mirror that the fast engine has given up
_GIVEN_UP = Fallback(AT_RANDOM, "the fast engine met a fault or a limit in what it imagined")
_NO_PLAYOUT = Fallback(WITHOUT_SEARCH, "every game that it imagined met a fault or a limit")
_UNSAMPLED = Fallback(WITHOUT_SEARCH, NO_SAMPLE.reason)
_OVERDUE = Fallback(WITHOUT_SEARCH, "the game had gone on for much longer than usual")


class CompiledAgent:
    """A fast engine that decides for any seat of one game, in one thread at a time.

    Making one may raise Unavailable, and its methods Stop.
    """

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
        self._players: dict[tuple[Preset, Weights | None], Player] = {}
        self._latest: Player | None = None
        self._key = object()  # for its checkpoints, which must not keep it alive
        blank, players = Table(build.module.rules), game.players
        self._unknown_rooms = [engine.unknown_room(blank) for _ in range(MOST_ROOTS)]
        self._tags = engine.array(Items, len(blank.kinds))
        self._scores = engine.array(Items, players)
        self._remembered = engine.array(Array[Remembered], len(blank.kinds))
        own = Items.at(address_of(self._remembered), len(blank.kinds) * size_of(Remembered) // 8)
        self._checkpoint = allocate(engine, engine.record(Checkpoint, own=own), room=ROOM)
        with engine.memory.in_use():
            self._room = address_of(self._checkpoint.room)
            self._request = workspace.request = engine.reserve(8 * _ENTRY_WORDS)
        self._search = self._writer.search
        with engine.memory.in_use():
            self._roots = self._search.roots

    def player(self, preset: Preset, weights: Weights | None) -> Player:
        """Gives the player, and makes its policy the search's. It comes before `load`."""
        key = preset, weights
        is_new = key not in self._players
        if is_new:
            self._players[key] = self._writer.player(*key)
        player = self._players[key]
        if player != self._latest:
            with self._engine.memory.in_use():
                self._latest, self._search.policy = player, player.policy or self._search.policy
        if is_new and preset.searches and weights and not weights.keys:
            self._engine.call(search.estimate_scale, self._search)
        return player

    def _write_request(self, saved: bytes, news: list[int], *fields: int) -> None:
        """The fields are those of a `Request` from its seat on."""
        words = array("q", [len(saved), 0, 0, self._checkpoint, *fields, len(news), *news])
        if len(words) > _ENTRY_WORDS:
            raise Stop
        data = self._engine.memory.data
        data[self._room : self._room + len(saved)] = saved
        data[self._request : self._request + 8 * len(words)] = words.tobytes()

    def _answer(self) -> tuple[bytes, int, int]:
        """Gives the new checkpoint, the move, and whether a rule was skipped."""
        data = self._engine.memory.data
        size, move, has_skipped = unpack_from("3q", data, self._request)
        return bytes(data[self._room : self._room + size]), move, has_skipped

    def choose_in_mirror(
        self, state: State, seat: int, player: Player, bits: int, moves_made: int, moves: int
    ) -> tuple[int, Fallback | None] | None:
        """Gives what `choose` would, or None if the fast engine cannot play this game alongside."""
        known, real = known_to(state, ALL_SEEING), table_of(state)
        mirror = known.kept.get(self._key)
        if mirror is _LOST or known.start is None:
            return None
        mirror, news = caught_up(mirror, real, known.start, program_in(state))
        try:
            self._write_request(mirror.saved, news, seat, player, signed(bits), moves_made, moves)
            self._engine.call(real_seat.choose_in_mirror)
        except Stop:
            known.kept[self._key] = _LOST
            return None
        saved, move, has_skipped = self._answer()
        known.kept[self._key] = Mirror(*mirror[:3], saved)
        return move, SKIPPED_RULE if has_skipped else None

    def load(
        self,
        known: InformationSet,
        roots: list[Determinization],
        moves: int,
        bits: int,
        span: int = 0,
    ) -> bool:
        """Takes in what the seat knows, and says whether the first root offers as many `moves`."""
        engine, record = self._engine, known.record()
        seat, (steps, saved) = record.viewer, known.kept.get(self._key, (0, b""))
        with engine.memory.in_use():
            filled(self._search, seat=seat, seed=signed(bits), roots=self._roots[: len(roots)])
        self._write_request(saved, self._encoder.encode(record, steps), seat, 0, 0, 0, 0)
        engine.call(real_seat.remember, self._remembered, span)
        known.kept[self._key] = len(record.steps), self._answer()[0]
        for number, (table, masks, tags) in enumerate(roots):
            engine.take_over(table)
            unknown = engine.take_knowledge(table, seat, masks, self._unknown_rooms[number])
            with engine.memory.in_use():
                root = filled(self._roots[number], unknown=unknown)
                filled(self._search, knows_all=len(roots) == 1 and not unknown)
                engine.bytes_of(self._tags)[:] = array("q", tags).tobytes()
            engine.call(real_seat.save_root, root, seat, self._tags, self._remembered)
        return bool(engine.call(real_seat.moves_offered, self._search) == moves)

    def choose(
        self, player: Player, moves_made: int, scores: list[int]
    ) -> tuple[int, Fallback | None]:
        """Gives the number of the player's move without a search, and any fallback."""
        engine, shown = self._engine, self._scores[: len(scores)]
        engine.bytes_of(shown)[:] = array("q", map(signed, scores)).tobytes()
        move = engine.call(real_seat.choose_at_once, self._search, player, moves_made, shown)
        with engine.memory.in_use():
            return move, SKIPPED_RULE if workspace.has_skipped else None

    def likeliest_move(self) -> int:
        return int(self._engine.call(real_seat.likeliest_at_root, self._search))

    def expected_reward(self) -> int:
        """Gives the critic's value of the first root, in thousandths."""
        return int(self._engine.call(real_seat.reward_at_root, self._search))

    def search(self, preset: Preset, is_later_stage: bool) -> tuple[int, Fallback | None]:
        """Gives the number of the move that a search finds best, and any fallback."""
        effort = _NO_LIMIT
        if preset.think_ms:
            effort = int(preset.think_ms * MILLISECOND) // (_LATER_STAGE if is_later_stage else 1)
        engine, record = self._engine, self._search
        with engine.memory.in_use():
            filled(record, most_effort=effort, most_playouts=preset.playouts)
        move = engine.call(search.begin_search, record)
        while move == NOBODY:
            move = engine.call(search.continue_search, record)
        with engine.memory.in_use():
            return move, _NO_PLAYOUT if record.playouts and not record.finished else None


_lock = threading.Lock()


@lru_cache(maxsize=8)
def _agent(game: Game, program: Program) -> tuple[CompiledAgent, threading.Lock] | str:
    """Gives the agent or why there is none. A failure is kept, or each move would compile again."""
    try:
        return CompiledAgent(game, program), threading.Lock()
    except Unavailable as reason:
        return str(reason)


def agent_for(game: Game, program: Program) -> tuple[CompiledAgent, threading.Lock]:
    """Gives the agent that a game's bots share, as compiling is slow, and the lock for its use."""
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
        preset, length = self._preset, self._weights.length if self._weights else 0
        searches = preset.searches and not (length and overdue_by(seat.moves_made, length) > 0.0)
        found = self._on_samples(seat, moves, bits, True) if searches else None
        cause = _UNSAMPLED if searches else _OVERDUE if preset.searches else None
        if found is None and not (searches and self._weights is UNTRAINED):
            found = self._in_mirror(seat, len(moves), bits)
            found = found or (None if searches else self._on_samples(seat, moves, bits, False))
            found = found and (found[0], cause or found[1])
        if found is None:
            return with_fallback(super().decide(seat, moves, bits), NO_SAMPLE)
        number, fallback = found
        return with_fallback(Move(moves[number]), fallback) if fallback else Move(moves[number])

    def _in_mirror(self, seat: Seat, moves: int, bits: int) -> tuple[int, Fallback | None] | None:
        state = state_of(seat)
        agent, lock = agent_for(seat.game, program_in(state))
        with lock:
            player = agent.player(self._preset, self._weights)
            return agent.choose_in_mirror(state, seat.number, player, bits, seat.moves_made, moves)

    def _on_samples(
        self, seat: Seat, moves: list[str], bits: int, searches: bool
    ) -> tuple[int, Fallback | None] | None:
        """Gives None if no sample offers the seat's moves."""
        state, preset = state_of(seat), self._preset
        agent, lock = agent_for(seat.game, program_in(state))
        known = known_to(state, seat.number)
        count, recall = (MOST_ROOTS, None) if searches else (1, BY_SIGHT)
        roots = known.determinizations(bits, count, recall, self._seed)
        record, roots = known.record(), _at_the_decision(roots, seat.number, moves)
        with lock:
            player = agent.player(preset, self._weights)
            if not (roots and agent.load(known, roots, len(moves), bits, preset.span)):
                return None
            if searches:
                return agent.search(preset, bool(record.pending))
            return agent.choose(player, seat.moves_made, _shown_scores(record))


def _at_the_decision(
    roots: list[Determinization], seat: int, moves: list[str]
) -> list[Determinization]:
    """Replaces the roots that offer other moves, as a move's number would mean another there.

    They stay as many, as a single root would say that nothing is unknown.
    """
    fitting = [root for root in roots if [*offered(root.table, seat)] == moves]
    return [*islice(cycle(fitting), len(roots))]


def _shown_scores(record: ObservationHistory) -> list[int]:
    lines, _ = record.steps[-1].public.scores or ((), None)
    return [sum(line.points for line in own) for own in lines]
