"""Breaks text into lines for a terminal, where some characters take two cells and some none."""

from __future__ import annotations

from functools import cache
from typing import TYPE_CHECKING

from tablerules.diagnostics.wording import inert

# Rich is imported on first use, as it would slow `--help` and every script.
if TYPE_CHECKING:
    from rich.console import Console
    from rich.text import Text


@cache
def console() -> Console:
    """Return the console that Rich asks for even where it prints nothing."""
    from rich.console import Console

    return Console()


def wrap_styled(text: Text, width: int, hanging: int = 0) -> list[Text]:
    """Break a text into lines, losing none of it. Those after the first are indented."""
    from rich.text import Text

    first, *rest = text.wrap(console(), max(width, 2))  # Two cells hold the widest character.
    if rest and hanging:
        rest = [*_stripped(text[len(first) :]).wrap(console(), max(width - hanging, 2))]
    # Rich carries the space after a broken word over to the next line, where it may stand alone.
    later = (_stripped(line) for line in rest if line.plain.strip())
    return [_stripped(first), *(Text(" " * hanging) + line for line in later)]


def _stripped(line: Text) -> Text:
    return line[len(line) - len(line.plain.lstrip()) : len(line.plain.rstrip())]


def wrapped(text: str, width: int, margin: int = 0, hanging: int = 0) -> str:
    """Return a paragraph that is safe to print, with `margin` spaces before each of its lines."""
    from rich.text import Text

    lines = wrap_styled(Text(inert(text)), width - margin, hanging)
    return "\n".join(" " * margin + line.plain for line in lines)
