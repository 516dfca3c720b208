"""Starts a process for each bot that thinks at the same time, and keeps a few for the next."""

import asyncio
import pickle
from asyncio.subprocess import PIPE, Process
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import dataclass
from typing import Any
from weakref import WeakKeyDictionary

from tablerules.bots.protocol import Move
from tablerules.game.game import Game
from tablerules.match.session.seats import HUMAN
from tablerules.system.processes import python_command
from tablerules.web import limits
from tablerules.web.bots import worker
from tablerules.web.bots.worker import Question

QUICK_BOT = "random"  # it takes no time, and so needs no process
_KEPT = 4
_TRIES = 3  # of a call whose process ends, as when the system is short of memory


class BotFailure(Exception):
    pass


@dataclass(eq=False)
class _Worker:
    process: Process
    game: Game | None = None  # the latest, which it need not compile again


class BotPool:
    def __init__(self) -> None:
        self._room = asyncio.Semaphore(limits.BOTS_AT_WORK)
        self._all: set[_Worker] = set()
        self._idle: list[_Worker] = []
        self._closed = False
        self._lessons: WeakKeyDictionary[Game, dict[str, asyncio.Future[Any]]] = WeakKeyDictionary()

    async def choose(self, question: Question) -> Move:
        """A call that is given up runs to its end, as a new process would cost more."""
        call = asyncio.ensure_future(self._call(question.game, worker.choose, question))
        call.add_done_callback(lambda done: done.cancelled() or done.exception())
        move: Move = await asyncio.shield(call)
        return move

    async def teach(self, game: Game, seats: Collection[str]) -> None:
        """Tables with the same game share a lesson. A failure shows when the bot is to move."""
        lessons = self._lessons.setdefault(game, {})
        for name in sorted(set(seats) - {HUMAN, QUICK_BOT}):
            if name not in lessons:
                lessons[name] = asyncio.ensure_future(self._teach(game, name))
            await asyncio.shield(lessons[name])

    async def _teach(self, game: Game, name: str) -> None:
        with suppress(BotFailure):
            await self._call(game, worker.learn, game, name)

    async def close(self) -> None:
        self._closed = True
        for one in list(self._all):
            await self._end(one)

    async def _call(self, game: Game, function: Callable[..., Any], *arguments: object) -> Any:
        request = await asyncio.to_thread(pickle.dumps, (function, arguments))
        async with self._room:
            for _ in range(_TRIES):
                if answer := await self._answer(await self._take(game), request):
                    result, failure = answer
                    if failure is not None:
                        raise BotFailure(failure)
                    return result
        raise BotFailure(f"Its process has ended {_TRIES} times in a row.")

    async def _answer(self, one: _Worker, request: bytes) -> tuple[Any, str | None] | None:
        """A result or a failure, or None if the process has ended."""
        requests, answers = one.process.stdin, one.process.stdout
        assert requests and answers
        try:
            requests.write(worker.framed(request))
            length = int.from_bytes(await answers.readexactly(worker.LENGTH_BYTES))
            result, failure = pickle.loads(await answers.readexactly(length))
        except (asyncio.IncompleteReadError, OSError):
            await self._end(one)
            return None
        self._idle.append(one)
        if len(self._idle) > _KEPT:
            await self._end(self._idle.pop(0))
        return result, failure

    async def _take(self, game: Game) -> _Worker:
        if self._closed:
            raise BotFailure("The server is stopping.")
        self._idle = [one for one in self._idle if one.process.returncode is None]
        if self._idle:
            one = next((one for one in self._idle if one.game is game), self._idle[0])
            self._idle.remove(one)
        else:
            command = python_command(worker.main)
            try:
                process = await asyncio.create_subprocess_exec(*command, stdin=PIPE, stdout=PIPE)
            except OSError as error:
                raise BotFailure(f"Its process cannot start: {error.strerror}.") from None
            self._all.add(one := _Worker(process))
        one.game = game
        return one

    async def _end(self, one: _Worker) -> None:
        self._all.discard(one)
        with suppress(ProcessLookupError):
            one.process.kill()
        await one.process.wait()
