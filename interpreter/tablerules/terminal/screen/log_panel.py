"""The log: a paragraph for each move, with what came of it."""

from collections.abc import Sequence

from tablerules.match.narration.paragraphs import paragraphs
from tablerules.match.narration.story import Line
from tablerules.terminal.screen.blocks import PLAIN, Block, above, sentences
from tablerules.terminal.screen.palette import ACCENT, MUTED, STRONG

_STYLES = {"move": PLAIN, "reaction": STRONG, "note": ACCENT, "detail": MUTED}


def draw_log(lines: Sequence[Line], width: int, rows: int | None = None) -> Block:
    """With `rows`, only as many of the latest moves as it takes to fill them."""
    drawn: list[Block] = []
    for paragraph in reversed(paragraphs(lines)):
        drawn.append(_paragraph(paragraph, width))
        if rows is not None and sum(one.height for one in drawn) >= rows:
            break
    return above(reversed(drawn))


def latest_move(lines: Sequence[Line], width: int, rows: int) -> Block:
    """Where even that does not fit, its details give way, the last first."""
    kept = paragraphs(lines)[-1] if lines else []
    while (block := _paragraph(kept, width)).height > rows:
        spare = [n for n, line in enumerate(kept) if line.kind == "detail"]
        if not spare:
            break
        del kept[spare[-1]]
    return block


def _paragraph(lines: Sequence[Line], width: int) -> Block:
    texts = [(line.text, _STYLES[line.kind]) for line in lines]
    return sentences(texts, width, hanging=2) if texts else Block()
