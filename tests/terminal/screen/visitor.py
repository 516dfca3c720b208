"""Sits at the full screen through Textual's pilot."""

import asyncio
import random
from unittest import mock

from playing import completed
from tablerules.match.session.match import Match
from tablerules.match.session.starts import new_start
from tablerules.records.recording import Recording
from tablerules.source.ruleset_source import read_resolved, read_ruleset
from tablerules.terminal.screen.display import HOVER, Display
from tablerules.terminal.screen.match_screen import MatchScreen
from tablerules.terminal.screen.pages import CoverPage, TextPage

PATIENCE = 60  # seconds


def all_zones(zones):
    for zone in zones:
        yield zone
        for card in zone.cards:
            yield from all_zones(card.zones)


def match_from(text, seats, seed=1, assist=False):
    start = new_start(read_resolved(completed(text), "game.yaml"), len(seats), seed=seed)
    return Match(Recording(start), seats, assist=assist)


def against_bots(name, players, seed, **options):
    start = new_start(read_ruleset(name), players, options, seed)
    return Match(Recording(start), ["human"] + ["random"] * (players - 1))


def advance(match, until, seed=0):
    """Play off screen at random, until the condition holds for the state."""
    rng = random.Random(seed)
    while not until(match.state):
        seat = match.state.to_move[0]
        match.play(seat, rng.choice(match.state.moves(seat)))
    return match


class Watched(Display):
    """Tells a test of every frame, and of when the screen waits."""

    waiting = None  # "key", or "time" in a pause or a race
    on_frame = None
    received = 0  # keys and clicks

    def _receive(self, given):
        super()._receive(given)
        self.received += given.key != HOVER
        if not self._inputs.empty():
            self.waiting = None

    def show(self, page):
        super().show(page)
        if self.on_frame:
            try:
                self.on_frame(str(self.canvas.block))
            except AssertionError as error:  # Textual would take seconds to draw its traceback
                self.error = self.error or error

    async def input(self, until=None, unless=None):
        self.waiting = None if unless else "key" if until is None else "time"
        try:
            return await super().input(until, unless)
        finally:
            self.waiting = None


class Visitor:
    def __init__(self, make_screen, size=(80, 24), on_frame=None):
        self.size = size
        self.screen = None

        def script(display):
            self.screen = make_screen(display)
            return self.screen.run()

        self.display = Watched(script)
        self.display.on_frame = on_frame and (lambda text: on_frame(self, text))

    def visit(self, script):
        async def run():
            async with self.display.run_test(size=self.size) as self.pilot:
                await self.settle()
                await script(self)

        asyncio.run(run())
        if self.display.error:
            raise self.display.error

    @property
    def text(self):
        """As Textual composes it for the terminal."""
        strips = self.display.screen._compositor.render_strips()
        return "\n".join(strip.text.rstrip() for strip in strips)

    @property
    def racing(self):
        return "let it pass" in getattr(self.display.page, "keys", {}).values()

    @property
    def left(self):
        return self.display._exit

    async def until(self, condition):
        async with asyncio.timeout(PATIENCE):
            while not condition():
                if self.display.error:
                    raise self.display.error
                await asyncio.sleep(0.002)

    async def settle(self):
        """Wait until the screen waits. Without pauses, it then waits for a person."""
        display = self.display

        def waits():
            paced = getattr(self.screen, "_pace", 0) or self.racing
            return display.waiting == "key" or (display.waiting == "time" and paced)

        await self.until(lambda: self.left or (display._inputs.empty() and waits()))

    async def press(self, *keys):
        for key in keys:
            await self._give(self.pilot.press(key))

    async def _give(self, sending):
        """Wait for the input itself. The pilot would sleep until the process seems idle."""
        before = self.display.received
        with (
            mock.patch("textual.app.wait_for_idle", _no_wait),
            mock.patch("textual.pilot.wait_for_idle", _no_wait),
        ):
            await sending
        await self.until(lambda: self.left or self.display.received > before)
        await self.settle()

    def where(self, words):
        for y, row in enumerate(self.text.splitlines()):
            if words in row:
                return row.index(words), y
        raise AssertionError(f"{words!r} is not on the screen:\n{self.text}")

    async def click(self, words):
        await self.click_at(self.where(words))

    async def click_at(self, offset):
        await self._give(self.pilot.click(offset=offset))

    async def resize(self, width, height):
        await self.pilot.resize_terminal(width, height)
        await self.pilot.pause()

    async def play_on(self, rng):
        """One input of a person who plays at random, by mouse or by keys."""
        page, selection = self.display.page, self.screen.selection
        if isinstance(page, CoverPage | TextPage):
            await self.press("enter")
        elif self.racing:
            await self.press(rng.choice(["space", "m", "o", "3", "a", "s"]))
        else:
            spots = self.display.canvas.block.spots
            parts = [one.part for one in selection.picker.targets if one.part in spots]
            if parts and rng.random() < 0.5:
                await self.click_at(tuple(map(int, spots[rng.choice(parts)].offset)))
            else:
                await self.press(*rng.choice([[], ["left"], ["up"], ["right"]]), "enter")


async def _no_wait(*_):
    await asyncio.sleep(0)


def at_table(match, pace=0, **more):
    return Visitor(lambda display: MatchScreen(display, match, pace), **more)
