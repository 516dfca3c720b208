"""Shows what play and replay share: a table, and the pages that open over it."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import partial
from typing import ClassVar

from tablerules.documents.document import Document
from tablerules.game.game import Game
from tablerules.match.narration.paragraphs import StoryLine
from tablerules.match.presenter import Score
from tablerules.match.scenes.scene import Scene
from tablerules.match.session.seats import SeatNames
from tablerules.terminal.screen import overlays
from tablerules.terminal.screen.blocks import Block, above, blank, paragraph
from tablerules.terminal.screen.card_painter import SpotMark
from tablerules.terminal.screen.display import CLICK, HOVER, Display, Input
from tablerules.terminal.screen.overlays import card_rules
from tablerules.terminal.screen.pages import Band, TablePage, Text, TextPage, draw_log
from tablerules.terminal.screen.palette import ACCENT, WARNING
from tablerules.terminal.screen.picker import stepped
from tablerules.terminal.screen.table_layout import draw_others
from tablerules.terminal.screen.window import FOOT

SHEET_KEYS = {"c": "cards", "r": "rules", "s": "scores", "l": "log"}
_SHARED_HELP = {
    "c": "The rules of all cards in sight. Or point at one",
    "i": "Inspect: move the cursor over any card on the table",
    "o": "The other seats' cards, on a page of their own",
    "r": "The game's rules and rulings",
    "s": "The score lines, and how they come about",
    "l": "The log, on a page of its own",
    "t": "Give the table the room of the log, and back",
    "PgUp PgDn": "Scroll a table that does not fit. So does the mouse wheel",
    "Shift+← →": "Scroll sideways",
    "q Ctrl+C": "Leave",
    " ": "",
    "»  «  ╔═╗": "The cursor",
    "[  ]  ┏━┓": "Can be picked",
    "✦": "Can be picked, and the ruleset has a remark on it",
    "✓": "Picked earlier in this move",
    "*": "Just moved or shown",
    "░": "Face down. A number on a pile says how many cards it has",
    "~": "Out of sight, but remembered for you by --assist",
    "name·ab": "A remark in brackets, cut short for lack of room",
    "•2 ▲2": "The numbers in a card's corners, such as its cost",
}
_INSPECTION_ROWS = 4
_INSPECTION_KEYS = {"left": "back", "right": "on", "escape": "stop inspecting"}


class TableScreen(ABC):
    HELP: ClassVar[dict[str, str]]

    def __init__(self, display: Display, game: Game, names: SeatNames, scene: Scene) -> None:
        self.display = display
        self.game = game
        self.page = TablePage(game.name, names, scene)

    @abstractmethod
    def scores(self) -> list[list[Score]] | None: ...

    @abstractmethod
    def rulebook(self) -> Document: ...

    @abstractmethod
    def whole_log(self) -> Sequence[StoryLine]: ...

    async def look_up(self, given: Input) -> bool:
        """Show what the input asks to look at, and say whether it did ask for something."""
        page = self.page
        if given.key in (HOVER, CLICK):
            card = overlays.card_under(page.scene, given.parts)
            known = card is not None and not card.faceless
            page.aside = (
                partial(overlays.card_rules, card.look, bare_too=True) if card and known else None
            )
            self.display.show(page)
            return given.key == HOVER
        page.aside = None
        if given.key == "t":
            page.bare = not page.bare
            self.display.show(page)
            return True
        if given.key == "i":
            await inspect(self.display, page)
            return True
        if self._sheet(given.key) is None:
            return False
        await self.read(given.key)
        return True

    async def read(self, key: str) -> None:
        """Show the key's sheet until it is closed. Another sheet's key leads there."""
        while sheet := self._sheet(key):
            self.display.show(sheet)
            closing = ("escape", "enter", "backspace", "q", key)
            while not (given := await self.display.input()) or not (
                given.key in closing or given.key in (*SHEET_KEYS, "o", "?")
            ):
                pass
            key = "" if given.key in closing else given.key
        self.display.show(self.page)

    def _sheet(self, key: str) -> TextPage | None:
        scene, names = self.page.scene, self.page.names
        texts: dict[str, tuple[str, Text]] = {
            "c": ("Cards in sight", partial(overlays.cards_in_sight, scene, names)),
            "o": ("The other seats", partial(draw_others, scene)),
            "r": ("Rules", lambda width: overlays.rules(self.rulebook(), width)),
            "s": ("Scores", lambda width: overlays.scores(scene, names, self.scores(), width)),
            "l": ("Log", lambda width: draw_log(self.whole_log(), width)),
            "?": ("Keys and signs", partial(overlays.key_list, self.HELP | _SHARED_HELP)),
        }
        if key not in texts:
            return None
        sheet = TextPage(*texts[key], {"escape": "back to the table"} | SHEET_KEYS)
        sheet.window.y = FOOT if key == "l" else 0
        return sheet


async def inspect(display: Display, page: TablePage) -> None:
    """Let the cursor go over every card in sight, and then leave the page as it was."""
    pieces = {spot: one for spot, one in page.scene.pieces().items() if not one.faceless}
    spots, before = list(pieces), (page.marks, page.prompt, page.keys)
    here = next((n for n, spot in enumerate(spots) if spot in page.prompt.cursor), 0)

    def detail(width: int) -> Block:
        reason = page.barred.get(spots[here])
        rows = [paragraph(reason, width, WARNING)] if reason else []
        text = above([*rows, card_rules(pieces[spots[here]].look, width, bare_too=True)])
        return above([text, blank(0, max(0, _INSPECTION_ROWS - text.height))])

    while spots:
        where = f"Inspecting {page.names.words(spots[here].place)}:"
        page.marks, page.keys = {spots[here]: SpotMark.CURSOR}, _INSPECTION_KEYS
        page.prompt = Band(partial(paragraph, where, style=ACCENT), detail, [spots[here]])
        display.show(page)
        given = await display.input()
        if given is None or given.key in ("escape", "backspace", "enter", "i", "q"):
            break
        pointed = (spots.index(part) for part in given.parts if part in pieces)
        here = next(pointed, stepped(spots, here, given.key, page.table.spots))
    page.marks, page.prompt, page.keys = before
    display.show(page)
