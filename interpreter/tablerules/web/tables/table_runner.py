"""Runs one table: requests one at a time in a thread, and what happens without being asked for."""

import asyncio
import logging
import time
from collections.abc import Callable
from concurrent.futures import Executor
from contextlib import suppress
from functools import partial
from typing import Literal, NamedTuple, TypeVar

from tablerules.bots.factory import named_bot
from tablerules.bots.protocol import Move, Seat
from tablerules.bots.reflexes import WAIT
from tablerules.diagnostics.diagnostic import RulesetError
from tablerules.match.prompts import Prompt
from tablerules.match.session.fallback_counts import hint_words
from tablerules.match.session.seats import DEFAULT_BOT
from tablerules.system import UserFacingError
from tablerules.web import Refusal
from tablerules.web.messages import Client, Json, Request, encoded
from tablerules.web.tables.bot_pool import QUICK_BOT, BotPool, MoveRequest
from tablerules.web.tables.guest_requests import Guest
from tablerules.web.tables.online_match import OnlineMatch
from tablerules.web.tables.open_tabs import Audience
from tablerules.web.tables.thinking_times import ThinkingTimes
from tablerules.web.tables.trouble import Trouble, fault_trouble

Result = TypeVar("Result")
_RETRY_SECONDS, _LONGEST_RETRY_SECONDS = 2, 120


class Duty(NamedTuple):
    """What the table does next, unless someone does something first."""

    kind: Literal["bot", "needless move", "end of race", "end of vote"]
    about: object  # the same for as long as it is the same duty
    seat: int = 0


class TableRunner:
    def __init__(self, sitting: OnlineMatch, threads: Executor, bots: BotPool) -> None:
        self.sitting, self.entry = sitting, sitting.entry
        self.audience = Audience(sitting)
        self.used = time.monotonic()
        self._threads, self._bots = threads, bots
        self._lock, self._previewing = asyncio.Lock(), asyncio.Lock()
        self._rested = 0.0  # until when the latest move is left alone on the screens
        self._duty: Duty | None = None
        self._failure: tuple[Duty, Trouble] | None = None
        self._times = ThinkingTimes()
        self._task: asyncio.Task[None] | None = None
        self._lessons: asyncio.Task[None] | None = None
        self._hinting: set[int] = set()
        self._stopped = False

    @property
    def is_idle(self) -> bool:
        return not self.audience and not self._lock.locked()

    @property
    def trouble(self) -> Trouble | None:
        sitting, failure = self.sitting, self._failure
        if sitting.save_problem:
            return Trouble(sitting.save_problem)
        if fault := sitting.match.fault:
            return fault_trouble(fault)
        return failure and failure[1]

    async def run(self, work: Callable[[], Result]) -> Result:
        """Does it alone at this table, and then brings every page up to date."""
        return await asyncio.shield(self._run(work))  # a thread cannot be called off

    async def _run(self, work: Callable[[], Result]) -> Result:
        duty = self._duty

        def with_news() -> Result:
            nonlocal duty
            try:
                return work()
            finally:
                if self._failure and self._failure[0] != self._next_duty():
                    self._failure = None
                self.audience.stuck = self._failure is not None
                if seconds := self.audience.publish():
                    self._rested = time.monotonic() + seconds
                duty = self._next_duty()

        async with self._lock:
            try:
                return await asyncio.get_running_loop().run_in_executor(self._threads, with_news)
            finally:
                self.used = time.monotonic()
                self._take_up(duty)

    async def stop(self) -> None:
        self._stopped = True
        if self._lessons:
            self._lessons.cancel()
        await self.run(self.sitting.put_away)

    # Guests

    async def admit(self, client: Client, key: str) -> Guest:
        def admit() -> None:
            entry = self.entry
            if entry.closed or key not in (entry.invite, *entry.keys):
                raise Refusal("This seat has gone to someone else.")
            self.audience.admit(client, None if key == entry.invite else entry.keys.index(key))

        await self.run(admit)
        self.teach_bots()
        return Guest(self.sitting, self.audience, client)

    async def preview(self, guest: Guest, request: Request) -> Json:
        async with self._previewing:
            work = await self.run(lambda: guest.preview(request))
            with suppress(RulesetError):
                return {"gain": await asyncio.wrap_future(self._threads.submit(work))}
        return {}

    async def hint(self, guest: Guest, request: Request) -> Json:
        def question() -> tuple[Prompt, MoveRequest]:
            prompt = guest.prompt(request)
            if prompt.race:
                raise Refusal("There are no hints in a race.")
            return prompt, self._question(prompt.seat, DEFAULT_BOT, 0)

        prompt, asked = await self.run(question)
        if asked.seat in self._hinting:  # or one seat could keep all bots busy
            raise Refusal("The bot is still thinking about your last hint.")
        self._hinting.add(asked.seat)
        try:
            await self._bots.train(asked.game, [DEFAULT_BOT])
            move = await self._bots.choose(asked)
        except UserFacingError:
            raise Refusal("The bot has no hint to give.") from None
        finally:
            self._hinting.remove(asked.seat)
        words = self.sitting.match.names.within(hint_words(move))
        found = (n for n, option in enumerate(prompt.options) if option.move == move.text)
        return {"hint": words, "option": next(found, None)}

    # Bots

    def teach_bots(self) -> None:
        """They learn the game while the people are still finding their seats."""
        game, names = self.sitting.match.game, set(self.entry.seats)
        if self._lessons and not self._lessons.done() or self.entry.is_done:
            return

        async def show(learning: bool) -> None:
            await self.run(lambda: setattr(self.audience, "learning", learning))

        async def teach() -> None:
            lessons = asyncio.ensure_future(self._bots.train(game, names))
            if not (await asyncio.wait([lessons], timeout=0.1))[0]:
                await show(True)
                await lessons
                await show(False)

        self._lessons = asyncio.create_task(teach())

    def _question(self, seat: int, name: str, seed: int) -> MoveRequest:
        start, moves = self.sitting.match.recording.start, self.sitting.match.state.history
        return MoveRequest(start.game, start.seed, start.chance, moves, seat, name, seed)

    async def _think(self, seat: int) -> Move:
        match = self.sitting.match
        seed = match.bot_seed(seat)
        if match.seats[seat] == QUICK_BOT:
            bot = named_bot(QUICK_BOT, match.game, seed)
            return await self.run(lambda: bot.choose(Seat(match.state, seat)))
        if self._lessons:
            await asyncio.shield(self._lessons)
        question = await self.run(lambda: self._question(seat, match.seats[seat], seed))
        began = time.monotonic()
        move = await self._bots.choose(question)
        seconds = time.monotonic() - began
        await asyncio.sleep(await self.run(lambda: self._times.pause(match.state, seat, seconds)))
        return move

    # Duties

    def _next_duty(self) -> Duty | None:
        """A table at which nobody sits or watches stands still."""
        sitting, match = self.sitting, self.sitting.match
        if sitting.vote:
            return Duty("end of vote", sitting.vote.deadline)
        if not self.audience or not self.entry.begun or match.fault or self._stopped:
            return None
        if (seat := match.bot_to_move) is not None:
            return Duty("bot", (sitting.turn(seat), match.seats[seat]), seat)
        for seat in match.people_to_move:
            prompt = sitting.prompt(seat) if seat in self.audience.present else None
            if prompt and match.needless_move(prompt):
                return Duty("needless move", sitting.turn(seat), seat)
        return Duty("end of race", sitting.judge.deadline) if sitting.judge else None

    def _take_up(self, duty: Duty | None) -> None:
        if duty != self._duty:
            if self._task:
                self._task.cancel()
            self._duty, self._task = duty, duty and asyncio.create_task(self._keep_at(duty))

    async def _keep_at(self, duty: Duty) -> None:
        """Whatever has failed may work later, so a table never stands still for good."""
        seconds = _RETRY_SECONDS
        while self._duty == duty:
            try:
                await self._do(duty)
            except Refusal:  # a full disk, of which the host is told
                seconds = _RETRY_SECONDS
            except Exception as error:
                if not isinstance(error, UserFacingError):
                    logging.getLogger(__name__).exception("%s cannot go on", self.entry.id)
                who = f"The bot in seat {duty.seat + 1}" if duty.kind == "bot" else "The table"
                trouble = Trouble(f"{who} cannot go on, and is being tried again.", str(error))
                await self.run(partial(setattr, self, "_failure", (duty, trouble)))
            await asyncio.sleep(seconds)
            seconds = min(2 * seconds, _LONGEST_RETRY_SECONDS)

    async def _do(self, duty: Duty) -> None:
        sitting, match, move = self.sitting, self.sitting.match, None
        if duty.kind == "bot":
            move = await self._think(duty.seat)
            if not match.state.race or not match.people:
                await asyncio.sleep(self._rested - time.monotonic())
        elif isinstance(duty.about, float):
            await asyncio.sleep(duty.about - time.monotonic())

        def act() -> None:
            if self._next_duty() != duty:
                return
            if move:
                sitting.play_bot(duty.seat, move)
            elif duty.kind == "end of vote":
                sitting.vote = None
                self.audience.tell(encoded({"notice": "Not everyone has agreed to the undo."}))
            elif duty.kind == "end of race":
                for seat in match.people_to_move:
                    sitting.play(seat, WAIT)
            elif (prompt := sitting.prompt(duty.seat)) and (only := match.needless_move(prompt)):
                sitting.play(duty.seat, only)

        await self.run(act)
