"""A match on the full screen: whose eyes it shows, people's and bots' moves, and their pace."""

import asyncio
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import replace
from functools import partial
from threading import Thread
from typing import Any

from tablerules.bots.protocol import Move
from tablerules.diagnostics.diagnostic import RulesetError
from tablerules.engine.knowledge.events import Event
from tablerules.engine.knowledge.views import View
from tablerules.engine.state import State, Viewer
from tablerules.match.device import Device
from tablerules.match.match import Match
from tablerules.model.faults import IllegalMove
from tablerules.terminal.screen.blocks import above, paragraph
from tablerules.terminal.screen.display import CLICK, HOVER, Display, Input, now
from tablerules.terminal.screen.log_panel import hidden_again, shown_to_all
from tablerules.terminal.screen.moments import Moment, moments, still_shown, touched
from tablerules.terminal.screen.overlays import verdict
from tablerules.terminal.screen.pages import Cover, Keys, Prompt
from tablerules.terminal.screen.palette import ACCENT, MUTED, WARNING
from tablerules.terminal.screen.race_panel import RacePanel
from tablerules.terminal.screen.selection import BACK_KEYS, Selection
from tablerules.terminal.screen.table_screen import SHEET_KEYS, TableScreen
from tablerules.terminal.screen.zone_painter import Marks

# Seconds, at the usual pace.
_MOVE, _SHOWING, _PER_CARD, _PER_LETTER, _LONGEST = 0.8, 1.4, 0.2, 0.006, 7.0
_DOUBLE_PRESS = 0.5
_PACES = {"+": 1 / 1.5, "=": 1 / 1.5, "-": 1.5}
_SLOWEST, _FASTEST = 4.0, 0.05
_REFUSALS = (["decline"], ["done"])


class _Leave(Exception):
    pass


class _Undone(Exception):
    pass


class MatchScreen(TableScreen):
    HELP = {
        "← → ↑ ↓ Tab": "Move the cursor. Typing a number goes to it",
        "Enter": "Pick what is under the cursor. Or click on it",
        "Esc": "Go one stage back in an unfinished move",
        "u": "Undo your last decision",
        "Space": "Cut a pause short. In a race, let it pass",
        "+ -": "Make the pauses shorter or longer",
    }

    def __init__(self, display: Display, match: Match, pace: float = 1) -> None:
        """`pace` stretches every pause, but not a race."""
        self._match, self._pace = match, pace
        self.device = Device(match)
        self._shared = self.device.shared
        self._read = len(match.state.events("spectator")) if match.recording.steps else 0
        self._latest_move = self._event_counts()  # for each viewer, where its events begin
        self._race_keys: set[str] = set()
        self._watched = False  # the move that led here, without which a race needs a start signal
        self._thinking: asyncio.Future[Move] | None = None
        self._rested = 0.0  # until when the latest move is left alone on the screen
        self.selection: Selection | None = None
        names = [match.seat_name(seat) for seat in range(match.game.players)]
        super().__init__(display, match.game, names, match.view(self._viewer))

    @property
    def state(self) -> State:
        return self._match.state

    @property
    def _viewer(self) -> Viewer:
        return self.device.viewer

    async def run(self) -> None:
        with suppress(_Leave):
            await self._begin()
            while True:
                with suppress(_Undone):
                    await self._next()

    async def _begin(self) -> None:
        match = self._match
        if match.notes:
            await self._cover(match.game.name, " ".join(match.notes), {"enter": "play"})
        events = [] if match.recording.steps else self._events(0)
        if any(event.kind == "show" for event in events):
            view, marks = still_shown(match.view(self._viewer), events)
            await self._hold(Moment(view, marks, len(events), len(marks)), [], events)
        self._set_table()
        self._rest([])

    async def _next(self) -> None:
        match = self._match
        if match.fault or self.state.over:
            await self._end()
        elif self.state.race:
            await self._race()
        elif match.people_to_move:
            await self._ask(match.people_to_move[0])
        elif (seat := match.bot_to_move) is not None:
            await self._bot(seat)

    # Whose eyes, and what they see

    def _events(self, since: int) -> list[Event]:
        return [event for event in self.state.events(self._viewer, since) if not event.quiet]

    def _event_counts(self) -> dict[Viewer, int]:
        viewers: list[Viewer] = [*self._match.people, "spectator"]
        return {viewer: len(self.state.events(viewer)) for viewer in viewers}

    def _latest(self) -> list[Event]:
        viewer = self._viewer
        if isinstance(viewer, int):
            return self._match.latest_events(viewer)
        return self._events(self._read if self._match.people else 0)

    def _log(self) -> list[Event]:
        match = self._match
        return self._latest() if match.assist or self.state.over else hidden_again(self._latest())

    def whole_log(self) -> Sequence[Event]:
        return self._events(0) if self._match.assist or self.page.scene.view.over else self.page.log

    def _set_table(self) -> None:
        self.device.show(self._viewer)
        view = self._match.view(self._viewer)
        self._set(view, touched(view, self._events(self._latest_move[self._viewer])), self._log())

    def _set(self, view: View, marks: Marks, log: Sequence[Event], passing: bool = False) -> None:
        page = self.page
        page.scene = replace(page.scene, view=view, marks=marks)
        page.log, page.passing, page.aside = log, passing, None
        page.warning = self._match.save_problem

    def _look_as(self, viewer: Viewer) -> None:
        if viewer != self._viewer:
            self.device.show(viewer)
            self._set_table()

    async def _hand_to(self, seat: int) -> None:
        if not (step := self.device.hand_over(seat)):
            return
        await self._put_away()
        if step.cover:
            words = "The others look away, and then you press Enter."
            await self._cover(
                f"Seat {seat + 1} takes the keyboard", words, {"enter": "show my cards"}
            )
        self._look_as(seat)

    async def _put_away(self) -> None:
        """On a shared keyboard, let a person see what came of their move, then hide their cards."""
        viewer, step = self._viewer, self.device.hand_over("spectator")
        if step and step.hide and isinstance(viewer, int):
            self._say(f"Seat {viewer + 1}, your cards are about to be hidden.", {" ": "hide them"})
            await self._pause(self._rested + _MOVE * self._pace)
            self._look_as("spectator")

    # Moves

    async def _ask(self, seat: int) -> None:
        match, page = self._match, self.page
        # On a shared keyboard, the others must not learn that someone could only decline.
        if not self._shared and self.state.moves(seat) in _REFUSALS:
            self._say("You can only pass.", {" ": "go on"})
            await self._pause(self._rested)
            await self._play(seat, self.state.moves(seat)[0])
            return
        await self._hand_to(seat)
        who = f"Seat {seat + 1}, choose" if self._shared else "Choose"
        self.selection = selection = Selection(self.state, seat, page, who)
        try:
            while True:
                can_go_back = page.scene.view.begun or selection.narrowed
                self._offer({"enter": "pick"} | ({"escape": "back"} if can_go_back else {}))
                if (given := await self._input()) is None:
                    continue
                if given.key in BACK_KEYS and can_go_back and not selection.narrowed:
                    match.take_back(seat)
                    self._set_table()
                    return
                if move := selection.take(given):
                    break
        finally:
            self.selection = None
        await self._play(seat, move)

    async def _bot(self, seat: int) -> None:
        match = self._match
        await self._put_away()
        self._say(f"{match.seat_name(seat)} is to move.", {" ": "hurry"})
        self._thinking = thinking = _in_thread(partial(match.think, seat))
        while not thinking.done():
            if (given := await self._input(unless=thinking)) and given.key == " ":
                self._rested = 0
        await self._pause(self._rested)
        await self._play(seat, *thinking.result())

    async def _race(self) -> None:
        match = self._match
        if self._shared:
            self._look_as("spectator")
        bots = [seat for seat in self.state.to_move if seat not in match.people]
        if not match.people_to_move:
            self._say("The bots may react.", {" ": "hurry"})
            await self._pause(self._rested)
        else:
            if not self._watched:
                words = "The time runs from when the table shows."
                await self._cover("A race comes next", words, {"enter": "show the table"})
            racing = RacePanel(self.device, self.display, self.page)
            self._race_keys, self._rested = racing.keys, 0
            for seat, reaction in (await racing.run()).items():
                await self._play(seat, *reaction)
        for bot in bots:
            await self._play(bot, *await _in_thread(partial(match.think, bot)))
        if self.state.race:  # the next has begun, and must not show before its time runs
            self._watched = False
            return
        self._say("The race is over.", {" ": "go on"})  # this pause also takes late keys
        await self._pause(max(self._rested, now() + _DOUBLE_PRESS * self._pace))

    async def _play(self, seat: int, move: str, after_ms: int | None = None) -> None:
        match, state = self._match, self.state
        before, earlier = self.page.scene.view, hidden_again(self._latest())
        public = match.view("spectator") if self._shared and self._viewer == seat else None
        counts = self._event_counts()
        try:
            match.play(seat, move, after_ms)
        except RulesetError:  # kept in `match.fault`
            self._set_table()
            return
        if seat in match.people and match.recording.steps[-1].completes:
            self._read, earlier = counts["spectator"], []
        if public and any(map(shown_to_all, state.events("spectator", counts["spectator"]))):
            self.device.show("spectator")  # everyone at the keyboard may look
            before = public
        events = state.events(self._viewer, counts[self._viewer])
        for moment in moments(before, events):
            await self._hold(moment, earlier, events)
        if told := [event for event in events if not event.quiet]:
            self._latest_move = counts
            self._rest(told)
        if events or seat == self._viewer or seat not in state.to_move:
            self._set_table()
        self._watched = True

    async def _hold(self, moment: Moment, earlier: list[Event], events: list[Event]) -> None:
        told = [event for event in events[: moment.told] if not event.quiet]
        self._set(moment.view, moment.marks, earlier + told, passing=True)
        self._say("Look now: this is shown for a moment." if moment.shown else "", {" ": "go on"})
        seconds = _reading_time(told) + (_SHOWING - _MOVE + _PER_CARD * moment.shown)
        await self._pause(await self.display.drawn() + min(seconds, _LONGEST) * self._pace)

    async def _end(self) -> None:
        match, page = self._match, self.page
        if self._shared:
            self._look_as("spectator")
        if match.fault:
            lines = [
                "The rules went wrong, and the game cannot go on.",
                match.fault.diagnostics[0].message,
            ]
            page.prompt = Prompt(lambda width: above(paragraph(x, width, WARNING) for x in lines))
        else:
            words = f"The game is over. {verdict(page.scene.view, page.scene.names)}"
            page.prompt = Prompt(partial(paragraph, words, style=ACCENT))
        self._race_keys = set()
        self._offer({})
        if not match.fault:
            await self._pause(self._rested + _MOVE * self._pace)
            await self.read("s")
        while True:
            await self._input()

    async def _undo(self) -> None:
        match = self._match
        seat = match.last_person
        if self._thinking:
            await asyncio.wait([self._thinking])
        try:
            warning = match.undo_warning(seat)
        except IllegalMove as refusal:
            self.page.aside = partial(paragraph, str(refusal), style=WARNING)
            return
        if warning or self._shared:
            whose = f"seat {seat + 1}'s" if self._shared else "your"
            question = f"Undo {whose} last decision?"
            if (
                await self._cover(question, warning or "", {"y": "undo", "n": "keep playing"})
                != "y"
            ):
                return
        match.undo(seat)
        self.device.show("spectator")
        self._latest_move = self._event_counts()
        self._read, self._watched = len(self.state.events("spectator")), False
        self._set_table()
        raise _Undone

    # Waiting for people

    def _rest(self, events: Sequence[Event]) -> None:
        self._rested = now() + min(_reading_time(events), _LONGEST) * self._pace

    def _say(self, words: str, keys: Keys) -> None:
        self.page.prompt = Prompt(partial(paragraph, words, style=MUTED))
        self._offer(keys)

    def _offer(self, keys: Keys) -> None:
        undo = {"u": "undo"} if self._match.people else {"+": "faster", "-": "slower"}
        commands = {**undo, **SHEET_KEYS, "?": "help", "q": "leave"}
        free = {key: words for key, words in commands.items() if self._is_command(key)}
        self.page.keys = {**keys, **free} | ({} if "q" in free else {"ctrl+c": "leave"})
        self.display.show(self.page)

    def _is_command(self, key: str) -> bool:
        """A reaction that is typed too early or too late must not open a sheet or leave."""
        if key in self.device.buzzers and self._race_keys:
            return False
        return self.selection is not None or key not in self._race_keys

    async def _input(
        self, until: float | None = None, unless: "asyncio.Future[Any] | None" = None
    ) -> Input | None:
        """Carries out the keys that work at any time, and gives the others."""
        while given := await self.display.input(until, unless):
            if not self._is_command(given.key):
                continue
            if given.key == "q":
                raise _Leave
            if await self.look_up(given) and given.key != HOVER:
                continue
            if given.key == "u" and self._match.people:
                await self._undo()
            elif given.key in _PACES:
                self._pace = max(_FASTEST, min(_SLOWEST, self._pace * _PACES[given.key]))
                words = f"Pauses now last {self._pace:.0%} of their usual time."
                self.page.aside = partial(paragraph, words)
            else:
                return given
            self.display.show(self.page)
        return None

    async def _pause(self, until: float) -> None:
        while (given := await self._input(until)) and given.key not in (" ", CLICK):
            pass
        self._rested = 0

    async def _cover(self, heading: str, words: str, keys: Keys) -> str:
        """Hide the table until one of the keys is pressed. Esc is `n`, where that is one."""
        self.display.show(Cover(heading, words, {**keys, "ctrl+c": "leave"}))
        ready = await self.display.drawn() + _DOUBLE_PRESS * self._pace * ("enter" in keys)
        while True:
            if (given := await self.display.input()) and given.time >= ready:
                key = "n" if given.key == "escape" else given.key
                if key in keys:
                    return key


def _reading_time(events: Sequence[Event]) -> float:
    return _MOVE + _PER_LETTER * sum(len(event.text) for event in events)


def _in_thread(think: Callable[[], Move]) -> "asyncio.Future[Move]":
    """In a daemon thread, so that leaving never waits for a slow bot."""
    result: Future[Move] = Future()
    result.set_running_or_notify_cancel()

    def work() -> None:
        try:
            result.set_result(think())
        except Exception as error:
            result.set_exception(error)

    Thread(target=work, daemon=True).start()
    return asyncio.wrap_future(result)
