"""Steps through a saved game on the full screen."""

from tablerules.documents.document import Document
from tablerules.game.game import State, Viewer
from tablerules.match.narration.paragraphs import StoryLine
from tablerules.match.presenter import Score
from tablerules.match.scenes.moments import still_shown, touched
from tablerules.match.session.replay import Replay
from tablerules.terminal.screen.blocks import Block, flow, paragraph
from tablerules.terminal.screen.card_painter import SpotMark
from tablerules.terminal.screen.display import Display
from tablerules.terminal.screen.pages import Band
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

    def __init__(self, display: Display, replay: Replay, viewer: Viewer) -> None:
        self._replay, self._viewer, self._stop = replay, viewer, 0
        self.state: State = replay.state(0)
        super().__init__(display, replay.game, replay.names, replay.scene(0, viewer))
        self.page.keys = _KEYS

    def scores(self) -> list[list[Score]] | None:
        return self._replay.presenter.scores(self.state, self._viewer, self._replay.names)

    def rulebook(self) -> Document:
        return self._replay.presenter.rulebook

    def whole_log(self) -> list[StoryLine]:
        return self._replay.story(self._viewer, 0, self._stop)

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
        page, replay, stop = self.page, self._replay, self._stop
        self.state, events = replay.state(stop, self._viewer), replay.events(stop, self._viewer)
        view, shown = still_shown(self.state.view(self._viewer), events)
        page.scene = replay.presenter.scene(view, replay.names)
        page.marks = dict.fromkeys(touched(view, events) | shown, SpotMark.TOUCHED)
        page.log, page.prompt = replay.story(self._viewer, stop, stop), Band(self._question)
        self.display.show(page)

    def _question(self, width: int) -> Block:
        scene, viewer = self.page.scene, self._viewer
        eyes = {"spectator": "as a spectator sees it", "all": "with all cards open"}
        how = (
            eyes[viewer]
            if isinstance(viewer, str)
            else f"as {self.page.names.name(viewer)} sees it"
        )
        pieces = [paragraph(f"Move {self._stop} of {self._replay.last}, {how}.", width, ACCENT)]
        if scene.verdict:
            pieces.append(paragraph(scene.verdict, width))
        elif self._stop == self._replay.last:
            pieces.append(paragraph("The game was left here.", width))
        return flow(pieces, width)


def step_through(replay: Replay, viewer: Viewer) -> None:
    Display(lambda display: ReplayScreen(display, replay, viewer).run()).perform()
