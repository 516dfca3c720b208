"""Waits for people at a match's screen: pauses, covers, and the keys that work at any time."""

import asyncio
from abc import abstractmethod
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from functools import partial
from threading import Thread
from typing import Any, TypeVar

from tablerules.match.narration.paragraphs import StoryLine
from tablerules.match.scenes.scene_frames import reading_time
from tablerules.match.session.device import Device
from tablerules.terminal.screen.blocks import paragraph
from tablerules.terminal.screen.display import CLICK, HOVER, Display, Input, now
from tablerules.terminal.screen.pages import Band, CoverPage, Keys
from tablerules.terminal.screen.palette import MUTED
from tablerules.terminal.screen.picker import Selection
from tablerules.terminal.screen.table_screen import SHEET_KEYS, TableScreen

Result = TypeVar("Result")
MOVE, DOUBLE_PRESS = 0.8, 0.5  # These are seconds, at the usual pace.
_PACES = {"+": 1 / 1.5, "=": 1 / 1.5, "-": 1.5}
_SLOWEST, _FASTEST = 4.0, 0.05


class Leave(Exception):
    pass


class Controls(TableScreen):
    def __init__(self, display: Display, device: Device, pace: float) -> None:
        match = device.match
        super().__init__(display, match.game, match.names, match.scene(device.viewer))
        self.device, self._pace = device, pace  # The pace stretches every pause, but not a race.
        self.selection: Selection | None = None
        self._race_keys: set[str] = set()
        self._rested = 0.0  # Until then, the latest move is left alone on the screen.

    @abstractmethod
    async def _undo(self) -> None: ...

    def _rest(self, lines: Sequence[StoryLine]) -> None:
        self._rested = now() + reading_time(lines) * self._pace

    def _say(self, words: str, keys: Keys) -> None:
        self.page.prompt = Band(partial(paragraph, words, style=MUTED))
        self._offer(keys)

    def _offer(self, keys: Keys) -> None:
        undo = {"u": "undo"} if self.device.people else {"+": "faster", "-": "slower"}
        commands = {**undo, "i": "inspect", **SHEET_KEYS, "?": "help", "q": "leave"}
        free = {key: words for key, words in commands.items() if self._is_command(key)}
        self.page.keys = {**keys, **free} | ({} if "q" in free else {"ctrl+c": "leave"})
        self.display.show(self.page)

    def _is_command(self, key: str) -> bool:
        """Say whether the key may act. A reaction that is early or late must open nothing."""
        if key in self.device.buzzers and self._race_keys:
            return False
        return self.selection is not None or key not in self._race_keys

    async def _input(
        self, until: float | None = None, unless: "asyncio.Future[Any] | None" = None
    ) -> Input | None:
        """Carry out the keys that work at any time, and return the first other one."""
        while given := await self.display.input(until, unless):
            if not self._is_command(given.key):
                continue
            if given.key == "q":
                raise Leave
            if await self.look_up(given) and given.key != HOVER:
                continue
            if given.key == "u" and self.device.people:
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
        self.display.show(CoverPage(heading, words, {**keys, "ctrl+c": "leave"}))
        ready = await self.display.drawn() + DOUBLE_PRESS * self._pace * ("enter" in keys)
        while True:
            if (given := await self.display.input()) and given.time >= ready:
                key = "n" if given.key == "escape" else given.key
                if key in keys:
                    return key


def in_thread(think: Callable[[], Result]) -> "asyncio.Future[Result]":
    """Run a function in a daemon thread, so that leaving never waits for a slow bot."""
    result: Future[Result] = Future()
    result.set_running_or_notify_cancel()

    def work() -> None:
        try:
            result.set_result(think())
        except Exception as error:
            result.set_exception(error)

    Thread(target=work, daemon=True).start()
    return asyncio.wrap_future(result)
