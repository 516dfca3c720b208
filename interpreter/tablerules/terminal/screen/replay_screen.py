"""Steps through a saved game on the full screen."""

from collections.abc import Sequence
from dataclasses import replace

from tablerules.engine.knowledge.events import Event
from tablerules.engine.state import State, Viewer
from tablerules.match.seats import seat_name
from tablerules.records.replay import Replay
from tablerules.terminal.screen.blocks import Block, flow, paragraph
from tablerules.terminal.screen.display import Display
from tablerules.terminal.screen.moments import still_shown, touched
from tablerules.terminal.screen.overlays import verdict
from tablerules.terminal.screen.pages import Prompt
from tablerules.terminal.screen.palette import ACCENT
from tablerules.terminal.screen.table_screen import SHEET_KEYS, TableScreen

_LEAP = 10
_STEPS = {"right": 1, " ": 1, "enter": 1, "left": -1, "backspace": -1, "down": _LEAP, "up": -_LEAP}
_KEYS = {"left": "back", "right": "on", "v": "eyes", **SHEET_KEYS, "?": "help", "q": "leave"}


class ReplayScreen(TableScreen):
    HELP = {
        "← →": "One move back or on",
        "↑ ↓": f"{_LEAP} moves back or on",
        "Home End": "The start or the end",
        "v": "Change whose eyes you see with: each seat's, a spectator's, or all cards open",
    }

    def __init__(
        self, display: Display, replay: Replay, seats: Sequence[str], viewer: Viewer
    ) -> None:
        self._replay, self._viewer, self._stop = replay, viewer, 0
        self._state = replay.state(0)
        names = [seat_name(seats, seat) for seat in range(len(seats))]
        super().__init__(display, replay.game, names, self._state.view(viewer))
        self.page.keys = _KEYS

    @property
    def state(self) -> State:
        return self._state

    def whole_log(self) -> list[Event]:
        return [event for event in self._state.events(self._viewer) if not event.quiet]

    async def run(self) -> None:
        last = self._replay.last
        viewers: list[Viewer] = [*range(self.game.players), "spectator", "all"]
        steps = _STEPS | {"home": -last, "end": last}
        self._show()
        while (given := await self.display.input()) and given.key not in ("q", "escape"):
            if await self.look_up(given):
                continue
            if given.key in steps:
                self._stop = max(0, min(last, self._stop + steps[given.key]))
                if steps[given.key] not in (1, -1):
                    self.page.rescale()
                self._show()
            elif given.key == "v":
                self._viewer = viewers[(viewers.index(self._viewer) + 1) % len(viewers)]
                self.page.rescale()
                self._show()

    def _show(self) -> None:
        page = self.page
        self._state = self._replay.state(self._stop)
        page.log = self._replay.events(self._stop, self._viewer)
        view, marks = still_shown(self._state.view(self._viewer), page.log)
        page.scene = replace(page.scene, view=view, marks=touched(view, page.log) | marks)
        page.prompt = Prompt(self._question)
        self.display.show(page)

    def _question(self, width: int) -> Block:
        scene, viewer = self.page.scene, self._viewer
        eyes = {"spectator": "as a spectator sees it", "all": "with all cards open"}
        how = eyes[viewer] if isinstance(viewer, str) else f"as seat {viewer + 1} sees it"
        pieces = [paragraph(f"Move {self._stop} of {self._replay.last}, {how}.", width, ACCENT)]
        if scene.view.over:
            pieces.append(paragraph(verdict(scene.view, scene.names), width))
        elif self._stop == self._replay.last:
            pieces.append(paragraph("The game was left here.", width))
        return flow(pieces, width)
