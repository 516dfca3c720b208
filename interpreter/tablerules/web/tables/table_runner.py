"""Runs one table: requests one at a time in a thread, and what happens without being asked for."""

import asyncio
import gc
import logging
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Literal, NamedTuple, TypeVar

from tablerules.bots.factory import named_bot
from tablerules.bots.protocol import Move, Seat
from tablerules.bots.reflexes import WAIT
from tablerules.diagnostics.diagnostic import RulesetError
from tablerules.match.prompts import Prompt
from tablerules.match.session.seats import DEFAULT_BOT
from tablerules.system import UserFacingError
from tablerules.web import Refusal
from tablerules.web.page_messages import Client, Json, PageRequest
from tablerules.web.tables.bot_pool import QUICK_BOT, BotPool, MoveRequest
from tablerules.web.tables.feed import OpenTabs
from tablerules.web.tables.guest_requests import Guest
from tablerules.web.tables.online_match import OnlineMatch
from tablerules.web.tables.timing import ThinkingTimes

Result = TypeVar("Result")
_RETRY_SECONDS, _LONGEST_RETRY_SECONDS = 2, 120


class TableProblem(NamedTuple):
    summary: str  # This tells no secret.
    details: str = ""  # These may name hidden cards or the seed, so the host must ask for them.


def fault_problem(fault: RulesetError) -> TableProblem:
    """Sum a fault up by its place and kind, as its message may hold a secret value."""
    first = fault.diagnostics[0]
    return TableProblem(f"{first.span}: the rules go wrong here ({first.code}).", str(fault))


class Duty(NamedTuple):
    """A duty is what the table does next, unless someone does something first."""

    kind: Literal["bot", "needless move", "end of race", "end of vote"]
    about: object  # This stays equal for as long as it is the same duty.
    seat: int = 0


class TableRunner:
    def __init__(self, online: OnlineMatch, bots: BotPool) -> None:
        self.online, self.record = online, online.record
        self.tabs = OpenTabs(online)
        self.used = time.monotonic()
        self._bots = bots
        self._lock, self._previewing = asyncio.Lock(), asyncio.Lock()
        self._rested = 0.0  # Until then, the latest move is left alone on the screens.
        self._duty: Duty | None = None
        self._failure: tuple[Duty, TableProblem] | None = None
        self._times = ThinkingTimes()
        self._task: asyncio.Task[None] | None = None
        self._training: asyncio.Task[None] | None = None
        self._hinting: set[int] = set()
        self._stopped = False

    @property
    def is_idle(self) -> bool:
        return not self.tabs and not self._lock.locked()

    @property
    def problem(self) -> TableProblem | None:
        online, failure = self.online, self._failure
        if online.save_problem:
            return TableProblem(online.save_problem)
        if fault := online.match.fault:
            return fault_problem(fault)
        return failure and failure[1]

    async def run(self, work: Callable[[], Result]) -> Result:
        """Do the work alone at this table, and then bring every page up to date."""
        return await asyncio.shield(self._run(work))  # A thread cannot be called off.

    async def _run(self, work: Callable[[], Result]) -> Result:
        duty = self._duty

        def with_news() -> Result:
            nonlocal duty
            try:
                return work()
            finally:
                if self._failure and self._failure[0] != self._next_duty():
                    self._failure = None
                self.tabs.stuck = self._failure is not None
                if seconds := self.tabs.publish():
                    self._rested = time.monotonic() + seconds
                duty = self._next_duty()
                # Python collects once the objects have grown in number. A move frees as many as it
                # makes, so those of all tables would pile up for one search that stops them all.
                gc.collect(1)

        async with self._lock:
            try:
                return await asyncio.to_thread(with_news)
            finally:
                self.used = time.monotonic()
                self._take_up(duty)

    def rest(self) -> None:
        """Give memory back while a finished game only stays open in someone's tab."""
        if not self._lock.locked():
            self.online.match.forget()

    async def stop(self) -> None:
        self._stopped = True
        if self._training:
            self._training.cancel()
        await self.run(self.online.save_everything)

    # Guests

    async def admit(self, client: Client, key: str) -> Guest:
        def admit() -> None:
            record = self.record
            if record.closed or key not in (record.invite, *record.keys):
                raise Refusal("This seat has gone to someone else.")
            self.tabs.admit(client, None if key == record.invite else record.keys.index(key))

        await self.run(admit)
        self.train_bots()
        return Guest(self.online, self.tabs, client)

    async def preview(self, guest: Guest, request: PageRequest) -> Json:
        async with self._previewing:
            work = await self.run(lambda: guest.preview(request))
            with suppress(RulesetError):
                return {"gain": await asyncio.to_thread(work)}
        return {}

    async def hint(self, guest: Guest, request: PageRequest) -> Json:
        def question() -> tuple[Prompt, MoveRequest]:
            prompt = guest.prompt(request)
            if prompt.race:
                raise Refusal("There are no hints in a race.")
            return prompt, self._question(prompt.seat, DEFAULT_BOT, 0)

        prompt, asked = await self.run(question)
        if asked.seat in self._hinting:  # Otherwise one seat could keep all bots busy.
            raise Refusal("The bot is still thinking about your last hint.")
        self._hinting.add(asked.seat)
        try:
            await self._bots.train(asked.game, [DEFAULT_BOT])
            move = await self._bots.choose(asked)
        except UserFacingError:
            raise Refusal("The bot has no hint to give.") from None
        finally:
            self._hinting.remove(asked.seat)
        found = (n for n, option in enumerate(prompt.options) if option.move == move.text)
        words = await self.run(lambda: self.online.match.hint_words(asked.seat, move))
        return {"hint": words, "option": next(found, None)}

    # Bots

    def train_bots(self) -> None:
        """Let the bots learn the game while the people are still finding their seats."""
        game, names = self.online.match.game, set(self.record.seats)
        if self._training and not self._training.done() or self.record.is_done:
            return

        async def show(learning: bool) -> None:
            await self.run(lambda: setattr(self.tabs, "learning", learning))

        async def train() -> None:
            training = asyncio.ensure_future(self._bots.train(game, names))
            if not (await asyncio.wait([training], timeout=0.1))[0]:
                await show(True)
                await training
                await show(False)

        self._training = asyncio.create_task(train())

    def _question(self, seat: int, name: str, seed: int) -> MoveRequest:
        recording = self.online.match.recording
        start, course = recording.start, (self.online.key, [*recording.cuts], [*recording.steps])
        return MoveRequest(start.game, start.seed, start.chance, *course, seat, name, seed)

    async def _think(self, seat: int) -> Move:
        match = self.online.match
        seed = match.bot_seed(seat)
        if match.seats[seat] == QUICK_BOT:
            bot = named_bot(QUICK_BOT, match.game, seed)
            return await self.run(lambda: bot.choose(Seat(match.state, seat)))
        if self._training:
            await asyncio.shield(self._training)
        question = await self.run(lambda: self._question(seat, match.seats[seat], seed))
        began = time.monotonic()
        move = await self._bots.choose(question)
        seconds = time.monotonic() - began
        await asyncio.sleep(await self.run(lambda: self._times.pause(match.state, seat, seconds)))
        return move

    # Duties

    def _next_duty(self) -> Duty | None:
        """Say what is due. A table at which nobody sits or watches stands still."""
        online, match = self.online, self.online.match
        if online.vote:
            return Duty("end of vote", online.vote.deadline)
        if not self.tabs or not self.record.begun or match.fault or self._stopped:
            return None
        if (seat := match.bot_to_move) is not None:
            return Duty("bot", (online.turn(seat), match.seats[seat]), seat)
        for seat in match.people_to_move:
            prompt = online.prompt(seat) if seat in self.tabs.present else None
            if prompt and match.needless_move(prompt):
                return Duty("needless move", online.turn(seat), seat)
        return Duty("end of race", online.judge.deadline) if online.judge else None

    def _take_up(self, duty: Duty | None) -> None:
        if duty != self._duty:
            if self._task:
                self._task.cancel()
            self._duty, self._task = duty, duty and asyncio.create_task(self._keep_at(duty))

    async def _keep_at(self, duty: Duty) -> None:
        """Try until it is done: whatever has failed may work later."""
        seconds = _RETRY_SECONDS
        while self._duty == duty:
            try:
                await self._do(duty)
            except Refusal:  # The disk is full, and the host has been told.
                seconds = _RETRY_SECONDS
            except Exception as error:
                if not isinstance(error, UserFacingError):
                    logging.getLogger(__name__).exception("%s cannot go on", self.record.id)
                who = f"The bot in seat {duty.seat + 1}" if duty.kind == "bot" else "The table"
                problem = TableProblem(f"{who} cannot go on, and is being tried again.", str(error))
                await self.run(partial(setattr, self, "_failure", (duty, problem)))
            await asyncio.sleep(seconds)
            seconds = min(2 * seconds, _LONGEST_RETRY_SECONDS)

    async def _do(self, duty: Duty) -> None:
        online, match, move = self.online, self.online.match, None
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
                online.play_bot(duty.seat, move)
            elif duty.kind == "end of vote":
                online.vote = None
                self.tabs.tell("Not everyone has agreed to the undo.")
            elif duty.kind == "end of race":
                for seat in match.people_to_move:
                    online.play(seat, WAIT)
            elif (prompt := online.prompt(duty.seat)) and (only := match.needless_move(prompt)):
                online.play(duty.seat, only)

        await self.run(act)
