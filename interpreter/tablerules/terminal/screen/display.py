"""Runs the Textual application, which shows pages and hands keys and clicks to one coroutine."""

import asyncio
import os
from collections.abc import Awaitable, Callable, Sequence
from typing import Any, NamedTuple

from textual import events
from textual.app import App, ComposeResult
from textual.binding import Binding
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from tablerules.terminal.screen.blocks import Block, Part, Press, sized
from tablerules.terminal.screen.pages import CoverPage, Page
from tablerules.terminal.screen.palette import TABLE

SMALLEST = (60, 20)
CLICK, HOVER = "click", "hover"


class Input(NamedTuple):
    key: str  # It is a character, a key's name, CLICK or HOVER.
    time: float
    parts: Sequence[Part] = ()  # These are under the mouse, the innermost first.


def now() -> float:
    """Return the time by the clock with which Textual stamps each key as it comes in."""
    return Message().time


class Canvas(Widget):
    ALLOW_SELECT = False
    block = Block()

    def render_line(self, y: int) -> Strip:
        row = self.block.rows[y] if y < self.block.height else []
        return Strip(row).adjust_cell_length(self.size.width).apply_style(TABLE)


class Display(App[None]):
    TITLE = "tablerules"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    BINDINGS = [Binding("ctrl+c", "quit", priority=True)]

    def __init__(self, script: Callable[["Display"], Awaitable[None]]) -> None:
        if os.environ.get("NO_COLOR") == "":  # Empty means unset, which Textual overlooks.
            del os.environ["NO_COLOR"]
        # Without ansi_color, Textual answers NO_COLOR with shades of grey, which are colours too.
        super().__init__(ansi_color="NO_COLOR" in os.environ)
        self.canvas = Canvas()
        self.page: Page = CoverPage("", "", {})
        self.error: Exception | None = None
        self._script = script
        self._inputs: asyncio.Queue[Input] = asyncio.Queue()
        self._roomy = asyncio.Event()
        self._room = (0, 0)
        self._hovered: Sequence[Part] = ()

    def perform(self) -> None:
        """Run the script. What it raises is raised here, once the terminal is as it was."""
        self.run()
        if self.error is not None:
            raise self.error

    def show(self, page: Page) -> None:
        self.page = page
        width, height = self._room
        if not self._roomy.is_set():
            words = (
                f"It is {width}×{height}. The game waits for {SMALLEST[0]}×{SMALLEST[1]} or more."
            )
            page = CoverPage("The terminal is too small", words, {"ctrl+c": "leave"})
        self.canvas.block = sized(page.draw(width, height), width, height)
        self.canvas.refresh()

    async def drawn(self) -> float:
        """Wait until the page is on the screen, and give that time."""
        await self._roomy.wait()
        done = asyncio.Event()
        self.canvas.call_after_refresh(done.set)
        await done.wait()
        return now()

    async def input(
        self, until: float | None = None, unless: "asyncio.Future[Any] | None" = None
    ) -> Input | None:
        """Wait for a key or a click. Return None at the time `until`, or once `unless` is done."""
        if self._inputs.empty():
            getting = asyncio.ensure_future(self._inputs.get())
            try:
                await asyncio.wait(
                    [getting, unless] if unless else [getting],
                    timeout=None if until is None else max(0, until - now()),
                    return_when=asyncio.FIRST_COMPLETED,
                )
            finally:
                getting.cancel()
            if getting.done():
                return getting.result()
            await self._roomy.wait()
            return None
        return self._inputs.get_nowait()

    def compose(self) -> ComposeResult:
        yield self.canvas

    def on_mount(self) -> None:
        self._resize(*self.size)
        self.run_worker(self._run_script())

    def on_resize(self, event: events.Resize) -> None:
        self._resize(*event.size)

    def on_key(self, event: events.Key) -> None:
        event.prevent_default()
        self._receive(Input((event.is_printable and event.character) or event.key, event.time))

    def on_mouse_down(self, event: events.MouseDown) -> None:
        parts = self.canvas.block.spots_at(*event.screen_offset)
        keys = [part.key for part in parts if isinstance(part, Press)]
        if event.button == 1:
            self._receive(Input(keys[0] if keys else CLICK, event.time, parts))

    def on_mouse_move(self, event: events.MouseMove) -> None:
        parts = self.canvas.block.spots_at(*event.screen_offset)
        if parts != self._hovered:
            self._hovered = parts
            self._receive(Input(HOVER, event.time, parts))

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self._receive(Input("wheelup", event.time))

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self._receive(Input("wheeldown", event.time))

    def _receive(self, given: Input) -> None:
        if given.key == "ctrl+c":
            self.exit()
        elif self.page.scroll(given.key):
            self.show(self.page)
        elif self._roomy.is_set():
            self._inputs.put_nowait(given)

    def _resize(self, width: int, height: int) -> None:
        self._room = (width, height)
        if width >= SMALLEST[0] and height >= SMALLEST[1]:
            self._roomy.set()
        else:
            self._roomy.clear()
        self.show(self.page)

    async def _run_script(self) -> None:
        try:
            await self._script(self)
        except Exception as error:  # The command words it, where Textual would print a traceback.
            self.error = error
        self.exit()
