"""Times people's reactions in a race. Nothing here knows whether one is due, or which is right."""

from collections.abc import Mapping
from itertools import groupby
from math import ceil

from tablerules.diagnostics.wording import spoken
from tablerules.engine.choices import Choice
from tablerules.terminal.match import Match
from tablerules.terminal.race_keys import WAIT_KEY
from tablerules.terminal.screen.blocks import PLAIN, Block, Press, beside, flow, line
from tablerules.terminal.screen.display import Display, now
from tablerules.terminal.screen.pages import Prompt, TablePage, key_hint
from tablerules.terminal.screen.palette import ACCENT, MUTED

_BAR = 12  # cells, which empty as the time runs out

Reactions = dict[int, tuple[str, int | None]]  # by seat: the move and its time


class Racing:
    """One race. People who share the keyboard are timed by their buzzers, and answer in turn."""

    def __init__(self, match: Match, display: Display, page: TablePage) -> None:
        assert match.state.race is not None
        self._display, self._page = display, page
        self._limit = match.state.race.limit_ms / 1000
        self._keys = {seat: match.race_keys(seat) for seat in match.people_to_move}
        self._buzzers = {key: seat for key, seat in match.buzzers.items() if seat in self._keys}
        self._open = list(self._keys)  # who may still react
        self._buzzed: dict[int, int] = {}  # who owes an answer, and their time
        self._reactions: Reactions = dict.fromkeys(self._keys, ("wait", None))
        self._left = _BAR

    @property
    def keys(self) -> set[str]:
        return {key for keys in self._keys.values() for key in keys} - {WAIT_KEY}

    async def run(self) -> Reactions:
        self._page.keys = {WAIT_KEY: "let it pass", "ctrl+c": "leave"}
        self._page.prompt = Prompt(self._question, self._key_rows)
        self._display.show(self._page)
        self._start = await self._display.drawn()
        self._deadline = self._start + self._limit
        while self._open or self._buzzed:
            given = await self._display.input(min(self._deadline, now() + self._limit / _BAR))
            # A key counts by when it was typed, however late it is read.
            time = given.time if given else now()
            if time >= self._deadline:
                self._next_answer(time)
            if time > self._start + self._limit:
                self._open.clear()
            if given and time >= self._start:
                self._take(given.key, time)
            self._left = max(0, min(_BAR, ceil(_BAR * (self._deadline - now()) / self._limit)))
            if self._open or self._buzzed:
                self._display.show(self._page)
        return self._reactions

    def _take(self, key: str, time: float) -> None:
        after_ms = round((time - self._start) * 1000)
        if self._buzzers.get(key) in self._open:
            self._open.remove(self._buzzers[key])
            if not self._buzzed:
                self._deadline = time + self._limit
            self._buzzed[self._buzzers[key]] = after_ms
        elif self._buzzed:
            seat, after_ms = next(iter(self._buzzed.items()))
            if self._react(seat, key, after_ms):
                self._next_answer(time)
        elif key == WAIT_KEY or (
            self._open and not self._buzzers and self._react(self._open[0], key, after_ms)
        ):
            self._open.clear()

    def _react(self, seat: int, key: str, after_ms: int) -> bool:
        keys = self._keys[seat]
        choice = keys.get(key) or keys.get(key.lower())
        if choice is not None and key != WAIT_KEY:
            self._reactions[seat] = (choice.move, after_ms)
        return choice is not None

    def _next_answer(self, time: float) -> None:
        if self._buzzed:
            del self._buzzed[next(iter(self._buzzed))]
        self._deadline = (time if self._buzzed else self._start) + self._limit

    def _question(self, width: int) -> Block:
        bar = line(("█" * self._left, ACCENT), ("░" * (_BAR - self._left), MUTED))
        if self._buzzed:
            return flow(
                [bar, line((f"Seat {next(iter(self._buzzed)) + 1}, answer!", ACCENT))], width
            )
        hints = [key_hint(key, f"seat {seat + 1}") for key, seat in self._buzzers.items()]
        words = "Buzz, or let it pass:" if hints else "React, or let it pass."
        return flow([bar, line((words, ACCENT)), *hints], width, gap=2)

    def _key_rows(self, width: int) -> Block:
        """Keys that differ from seat to seat may tell of a hand, so they wait for its buzzer."""
        first, *others = self._keys.values()
        if self._buzzed:
            return _draw_keys(self._keys[next(iter(self._buzzed))], width)
        alike = all(_words(keys) == _words(first) for keys in others)
        return _draw_keys(first, width) if alike else Block()


def _words(keys: Mapping[str, Choice]) -> dict[str, str]:
    return {key: choice.move for key, choice in keys.items()}


def _draw_keys(keys: Mapping[str, Choice], width: int) -> Block:
    rows = []
    reactions = [pair for pair in keys.items() if pair[0] != WAIT_KEY]
    for action, pairs in groupby(reactions, key=lambda pair: pair[1].action):
        hints = [
            line((key, ACCENT), ("" if one.words in ("", key) else f" {one.words}", PLAIN)).named(
                Press(key)
            )
            for key, one in pairs
        ]
        name = line((f"{spoken(action)}:", MUTED))
        rows.append(beside([name, flow(hints, max(10, width - name.width - 1), gap=2)]))
    return flow(rows, width, gap=4)
