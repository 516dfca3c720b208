"""The bots that think inside the fast engine: `learned`, the strategies, `mcts` and the presets."""

from tablerules.bots.compiled_agent import MOST_ROOTS, Budget, agent_for
from tablerules.bots.fallbacks import AT_RANDOM, GREEDY, SKIPPED_RULE, WITHOUT_SEARCH, with_fallback
from tablerules.bots.learning.weights import UNTRAINED, Weights
from tablerules.bots.players import NO_SAMPLE, GreedyBot
from tablerules.bots.presets import Preset
from tablerules.bots.protocol import Fallback, Move, Seat, imagined
from tablerules.bots.random_stream import RandomStream
from tablerules.diagnostics.diagnostic import RulesetError
from tablerules.fast.instance import Unavailable
from tablerules.fast.subset import Stop
from tablerules.game.game import Game

_MILLISECOND = 10**6  # of effort
_NO_LIMIT = 2**60
_LATER_STAGE = 4  # gets a part in so many of the budget: a person waits for the whole move
_PATIENCE = 2  # usual games, after which a search that leads nowhere gives way to chance
_GIVEN_UP = Fallback(AT_RANDOM, "the fast engine met a fault or a limit in what it imagined")
_NO_PLAYOUT = Fallback(WITHOUT_SEARCH, "every game that it imagined met a fault or a limit")
_OVERDUE = Fallback(WITHOUT_SEARCH, "the game had gone on for much longer than usual")


class CompiledBot:
    def __init__(self, game: Game, seed: int, preset: Preset, weights: Weights | None) -> None:
        self._game, self._seed, self._stream = game, seed, RandomStream(seed)
        self._preset = preset
        self._weights = UNTRAINED if weights is None and preset.searches else weights

    def choose(self, seat: Seat) -> Move:
        moves, preset, bits = seat.moves(), self._preset, self._stream.number(seat)
        if race := seat.race:
            return preset.reflex.react(race, moves, seat.right_reactions(bits, preset.recall), bits)
        if len(moves) == 1:
            return Move(moves[0])
        try:
            return self._think(seat, moves, bits)
        except (Stop, RulesetError) as error:  # a fault in an imagined game must not stop this one
            cause = _GIVEN_UP if isinstance(error, Stop) else NO_SAMPLE
            return with_fallback(Move(moves[bits % len(moves)]), cause)
        except Unavailable as reason:
            move = GreedyBot(self._game, self._seed, preset).choose(seat)
            return with_fallback(move, move.fallback or Fallback(GREEDY, str(reason)))

    def _think(self, seat: Seat, moves: list[str], bits: int) -> Move:
        preset, weights = self._preset, self._weights
        is_overdue = (
            weights and weights.length and seat.moves_made > _PATIENCE * weights.length + 100
        )
        searches = preset.searches and not is_overdue
        program, record, roots = imagined(seat, bits, MOST_ROOTS if searches else 1, preset.recall)
        agent, lock = agent_for(self._game, program)
        with lock:
            player = agent.player(preset.name, weights)
            if not agent.load(record, roots, len(moves), bits):
                return with_fallback(Move(moves[bits % len(moves)]), NO_SAMPLE)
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
