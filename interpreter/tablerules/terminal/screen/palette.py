"""Sets the table's colours. Whatever they say is also said by a word or a shape."""

from functools import lru_cache

from rich.style import Style
from textual.color import Color

FELT = "#14352a"
RIM = "#0b1d17"
CHALK = "#e8eadf"
GOLD = "#ffd75f"
PAPER = "#efe8d4"
_INK = "#16161a"

TABLE = Style(color=CHALK, bgcolor=FELT)
EDGE = Style(color=CHALK, bgcolor=RIM)
BAND = Style(color=CHALK, bgcolor="#1b2a3a")
MUTED = Style(color="#9db8aa")
STRONG = Style(bold=True)
ACCENT = Style(color=GOLD, bold=True)
CURSOR = Style(color="#d6157f", bgcolor="#ffffff", bold=True, reverse=True)
KEYCAP = Style(color=CHALK, bgcolor="#356352")
WARNING = Style(color="#ff9d8f", bold=True)


@lru_cache(maxsize=256)
def paint(colour: str | None, faded: bool = False) -> Style:
    """Return a style with readable ink on a card of this colour."""
    ground = Color.parse(colour or PAPER)
    if faded:
        ground = ground.blend(Color.parse(FELT), 0.68)
    return Style(color=_INK if ground.brightness > 0.5 else CHALK, bgcolor=ground.hex6)


@lru_cache(maxsize=256)
def tint(colour: str | None) -> Style:
    """Use the colour as ink on a dark card, so that what lies around a card does not drown it."""
    ink = Color.parse(colour or PAPER)
    if ink.brightness < 0.45:
        ink = ink.blend(Color.parse(CHALK), 0.55)
    return Style(color=ink.hex6, bgcolor=RIM)
