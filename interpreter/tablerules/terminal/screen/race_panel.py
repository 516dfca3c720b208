"""Draws a race, and times its keys from the moment when the table is on the screen."""

from math import ceil

from tablerules.diagnostics.wording import capital
from tablerules.engine.moves.choices import Choice
from tablerules.match.session.device import WAIT_KEY, Device
from tablerules.match.session.race_clock import RaceClock, Reactions
from tablerules.terminal.screen.blocks import PLAIN, Block, Press, beside, flow, line
from tablerules.terminal.screen.display import Display, now
from tablerules.terminal.screen.pages import Band, TablePage, key_hint
from tablerules.terminal.screen.palette import ACCENT, MUTED

_BAR = 12  # So many cells empty as the time runs out.


class RacePanel:
    def __init__(self, device: Device, display: Display, page: TablePage) -> None:
        self._display, self._page = display, page
        self._race = RaceClock(device)
        self.keys = self._race.all_keys
        self._left = _BAR

    async def run(self) -> Reactions:
        race = self._race
        self._page.keys = {WAIT_KEY: "let it pass", "ctrl+c": "leave"}
        self._page.prompt = Band(self._question, self._key_rows)
        self._display.show(self._page)
        start = await self._display.drawn()

        def since_start(time: float) -> int:
            return round((time - start) * 1000)

        while race.running:
            wake = min(race.deadline, since_start(now()) + race.limit / _BAR)
            given = await self._display.input(start + wake / 1000)
            if given is None:
                race.tick(since_start(now()))
            elif given.time >= start:  # A key counts by when it was typed, however late it is read.
                race.press(given.key, since_start(given.time))
            share = (race.deadline - since_start(now())) / max(
                1, race.limit if race.answering is None else race.limit // 2
            )
            self._left = max(0, min(_BAR, ceil(_BAR * share)))
            if race.running:
                self._display.show(self._page)
        return race.reactions

    def _question(self, width: int) -> Block:
        bar = line(("█" * self._left, ACCENT), ("░" * (_BAR - self._left), MUTED))
        if (seat := self._race.answering) is not None:
            return flow(
                [bar, line((capital(f"{self._page.names.name(seat)}, answer!"), ACCENT))], width
            )
        hints = [
            key_hint(key, self._page.names.name(seat)) for key, seat in self._race.buzzers.items()
        ]
        words = "Buzz, or let it pass:" if hints else "React, or let it pass."
        return flow([bar, line((words, ACCENT)), *hints], width, gap=2)

    def _key_rows(self, width: int) -> Block:
        rows = []
        for action, pairs in self._race.key_rows():
            name, hints = line((f"{action}:", MUTED)), [_hint(*pair) for pair in pairs]
            rows.append(beside([name, flow(hints, max(10, width - name.width - 1), gap=2)]))
        return flow(rows, width, gap=4)


def _hint(key: str, choice: Choice) -> Block:
    words = "" if choice.words in ("", key) else f" {choice.words}"
    return line((key, ACCENT), (words, PLAIN)).named(Press(key))
