"""Bots think in processes of their own, so that no table waits for the bot of another."""

import asyncio
import os
from collections.abc import Callable, Collection
from contextlib import suppress
from functools import cache, lru_cache, partial
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from tablerules.bots.factory import named_bot
from tablerules.bots.protocol import Bot, Move, Seat
from tablerules.engine.table import Played
from tablerules.game.game import Game, State
from tablerules.match.session.seats import HUMAN
from tablerules.system import UserFacingError
from tablerules.system.pool import ProcessPool
from tablerules.web import limits

QUICK_BOT = "random"  # It takes no time, and so needs no process.
_IDLE_PROCESSES = 4


class MoveRequest(NamedTuple):
    """Holds all that a worker needs to set up a position and ask a seat's bot."""

    game: Game
    seed: int
    chance: tuple[str, ...]
    moves: list[Played]
    seat: int
    bot: str
    bot_seed: int


class BotPool:
    def __init__(self) -> None:
        self._pool = ProcessPool(limits.BOTS_AT_WORK, _IDLE_PROCESSES)
        self._trainings: WeakKeyDictionary[Game, dict[str, asyncio.Future[Any]]] = (
            WeakKeyDictionary()
        )
        self.close = self._pool.close

    async def choose(self, request: MoveRequest) -> Move:
        """Return the bot's move, or raise UserFacingError."""
        move: Move = await self._call(request.game, partial(_choose, request))
        return move

    async def train(self, game: Game, seats: Collection[str]) -> None:
        """Train each bot once for all tables of a game. A failure shows when it is to move."""
        trainings = self._trainings.setdefault(game, {})
        for name in sorted(set(seats) - {HUMAN, QUICK_BOT}):
            if name not in trainings:
                trainings[name] = asyncio.ensure_future(self._train(game, name))
            await asyncio.shield(trainings[name])

    async def _train(self, game: Game, name: str) -> None:
        with suppress(UserFacingError):
            await self._call(game, partial(_train, game, name))

    def _call(self, game: Game, task: Callable[[], Any]) -> asyncio.Future[Any]:
        # A worker that has just had this game need not compile it again.
        return asyncio.wrap_future(self._pool.submit(partial(_in_worker, task), topic=game))


# The rest runs in a worker.


def _in_worker(task: Callable[[], Any]) -> Any:
    _give_way_to_the_server()
    try:
        return task()
    except Exception as error:
        raise UserFacingError(str(error) or type(error).__name__) from None


@cache
def _give_way_to_the_server() -> None:
    if hasattr(os, "nice"):
        os.nice(10)


@lru_cache(maxsize=32)
def _bot(name: str, game: Game, seed: int) -> Bot:
    return named_bot(name, game, seed)


@lru_cache(maxsize=32)
def _kept_state(game: Game, seed: int, chance: tuple[str, ...]) -> list[State]:
    """Keep a state between moves, as a new one must work out again what its seats have seen."""
    return [game.start(seed, chance=chance)]


def _choose(request: MoveRequest) -> Move:
    game, seed, chance, moves, seat, bot, bot_seed = request
    kept = _kept_state(game, seed, chance)
    made = kept[0].history
    if made != moves[: len(made)]:  # A move has been taken back.
        kept[0], made = game.start(seed, chance=chance), []
    for move in moves[len(made) :]:
        kept[0].apply(*move)
    return _bot(bot, game, bot_seed).choose(Seat(kept[0], seat))


def _train(game: Game, name: str) -> None:
    _bot(name, game, 0)
