"""Bots think in processes of their own, so that no table waits for the bot of another."""

import asyncio
import os
import time
from collections.abc import Callable, Collection
from contextlib import suppress
from functools import cache, lru_cache, partial
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from tablerules.bots.factory import named_bot
from tablerules.bots.protocol import Bot, Move, Seat
from tablerules.game.game import Game
from tablerules.match.session.seats import HUMAN
from tablerules.records.timeline import Mark, Step, Timeline
from tablerules.system import UserFacingError
from tablerules.system.pool import ProcessPool
from tablerules.web import limits

QUICK_BOT = "random"  # It takes no time, and so needs no process.
_IDLE_PROCESSES = 4
_STEPS_SENT = 32  # A worker that has not followed the game so far is then sent all.


class MoveRequest(NamedTuple):
    """Holds all that a worker needs to set up a position and ask a seat's bot."""

    game: Game
    seed: int
    chance: tuple[str, ...]
    key: str  # It names the recording.
    cuts: list[int]
    steps: list[Step]
    seat: int
    bot: str
    bot_seed: int
    left_out: int = 0  # So many steps come before those that are sent.


class BotPool:
    def __init__(self) -> None:
        self._pool = ProcessPool(limits.BOTS_AT_WORK, _IDLE_PROCESSES)
        self._trainings: WeakKeyDictionary[Game, dict[str, asyncio.Future[Any]]] = (
            WeakKeyDictionary()
        )
        self.close = self._pool.close

    async def choose(self, request: MoveRequest) -> Move:
        """Return the bot's move, or raise UserFacingError."""
        first = max(0, len(request.steps) - _STEPS_SENT)
        short = request._replace(steps=request.steps[first:], left_out=first)
        move: Move = await self._call(request.game, partial(_choose, short))
        return move or await self._call(request.game, partial(_choose, request))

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


class _Followed(NamedTuple):
    """A game is kept between moves, as a new state must work out again what its seats have seen."""

    timeline: Timeline
    mark: Mark
    used: float


_followed: dict[str, _Followed] = {}


def _choose(request: MoveRequest) -> Move | None:
    """Return the move, or None if that takes some of the steps that were left out."""
    game, now = request.game, time.monotonic()
    timeline, mark, _ = _followed.pop(request.key, (None, Mark(), now))
    for key in [key for key, one in _followed.items() if now - one.used > limits.SLEEP_SECONDS]:
        del _followed[key]
    timeline = timeline or Timeline(game.start(request.seed, chance=request.chance))
    count = request.left_out + len(request.steps)
    # A request that was called off, or a hint, may come after a later one.
    same = min(count, mark.holds_for(request.cuts)) if mark.cuts <= len(request.cuts) else 0
    if same < request.left_out:
        _followed[request.key] = _Followed(timeline, mark, now)
        return None
    if same < len(timeline.steps):
        timeline.rewind(same)
    for step in request.steps[same - request.left_out :]:
        timeline.follow(step)
    _followed[request.key] = _Followed(timeline, Mark(len(request.cuts), count), now)
    return _bot(request.bot, game, request.bot_seed).choose(Seat(timeline.state, request.seat))


def _train(game: Game, name: str) -> None:
    _bot(name, game, 0)
