"""Lets the cursor go over every card in sight, to read it."""

from functools import partial

from tablerules.terminal.screen.blocks import Block, above, blank, paragraph
from tablerules.terminal.screen.card_painter import Mark
from tablerules.terminal.screen.display import Display
from tablerules.terminal.screen.navigation import stepped
from tablerules.terminal.screen.overlays import card_rules
from tablerules.terminal.screen.pages import Band, TablePage
from tablerules.terminal.screen.palette import ACCENT, WARNING

_ROWS = 4
_KEYS = {"left": "back", "right": "on", "escape": "stop inspecting"}


async def inspect(display: Display, page: TablePage) -> None:
    """Returns with the page as it was."""
    pieces = {spot: one for spot, one in page.scene.pieces().items() if not one.faceless}
    spots, before = list(pieces), (page.marks, page.prompt, page.keys)
    here = next((n for n, spot in enumerate(spots) if spot in page.prompt.cursor), 0)

    def detail(width: int) -> Block:
        reason = page.barred.get(spots[here])
        rows = [paragraph(reason, width, WARNING)] if reason else []
        text = above([*rows, card_rules(pieces[spots[here]].look, width, bare_too=True)])
        return above([text, blank(0, max(0, _ROWS - text.height))])

    while spots:
        where = page.names.within(f"Inspecting {spots[here].place}:")
        page.marks, page.keys = {spots[here]: Mark.CURSOR}, _KEYS
        page.prompt = Band(partial(paragraph, where, style=ACCENT), detail, [spots[here]])
        display.show(page)
        given = await display.input()
        if given is None or given.key in ("escape", "backspace", "enter", "i", "q"):
            break
        pointed = (spots.index(part) for part in given.parts if part in pieces)
        here = next(pointed, stepped(spots, here, given.key, page.table.spots))
    page.marks, page.prompt, page.keys = before
    display.show(page)
