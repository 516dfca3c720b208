"""Draws the full screen's picture anew: PYTHONPATH=tests python -m terminal.screen.screenshot"""

import re
from pathlib import Path

from playing import unsaved_match
from tablerules.bots import Seat, make_bot
from terminal.screen.visitor import at_table

TARGET = Path(__file__).parents[3] / "docs" / "screenshot.svg"


def mid_game():
    match = unsaved_match("forest-shuffle", ["human", "normal"], seed=3)
    state, bot = match.state, make_bot("normal", match.game, 1)

    def looks_full():
        hand = next(zone for zone in state.view(0).zones if zone.place == "seat 1 hand")
        return "draw" in state.moves(0) and len(state.history) > 70 and len(hand.cards) > 3

    while not looks_full():
        seat = state.to_move[0]
        match.play(seat, *bot.choose(Seat(state, seat)))
    return match


async def shoot(visitor):
    await visitor.press("left")
    await visitor.pilot.pause()
    svg = visitor.display.export_screenshot()
    # Textual's font comes from the network, and the picture must not need that.
    svg = re.sub(r"(?s)@font-face \{.*?\}\s*", "", svg).replace("Fira Code", "DejaVu Sans Mono")
    TARGET.write_text(svg.replace("<text ", '<text xml:space="preserve" '), encoding="utf-8")


if __name__ == "__main__":
    at_table(mid_game(), size=(118, 42)).visit(shoot)
