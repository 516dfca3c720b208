"""Draws hexagons: with their outlines where there is room, and else as rows that are set off."""

from collections.abc import Collection, Sequence

from rich.cells import cell_len, set_cell_size
from rich.style import Style
from textual.geometry import Region

from tablerules.match.scenes.scene import Area, Place, Spot
from tablerules.terminal.screen.blocks import PLAIN, Block, Part, above, centred, flow, line
from tablerules.terminal.screen.card_painter import IN_REACH, Mark, Size
from tablerules.terminal.screen.palette import ACCENT, CURSOR, MUTED, STRONG, paint

_ENDS = {Mark.CURSOR: "»«", Mark.PICKED: "✓✓", Mark.TOUCHED: "* "}
_Canvas = dict[tuple[int, int], tuple[str, Style]]  # by row and column


def hexagons(area: Area, marks: Sequence[Mark], size: Size, room: int) -> Block:
    width, outlined = 8 if size is Size.LARGE else 4, size is not Size.STRIP
    labels = {piece.look.label for place in area.places for piece in place.pieces} - {""}
    short = _abbreviations(labels, width - 1)
    choosing = any(mark in IN_REACH for mark in marks)
    canvas: _Canvas = {}
    ends: _Canvas = {}
    spots: dict[Part, Region] = {}
    for place, mark in zip(area.places, marks, strict=True):
        assert place.at is not None
        x, y = int(place.at[0] * width), int(place.at[1]) * (1 + outlined) + outlined
        words, style = _contents(place, mark, short, choosing)
        canvas[y, x + 1] = set_cell_size(centred(words, width - 1), width - 1), style
        if outlined:
            near, far = x + width // 4, x + 3 * width // 4
            edges = {(y, x): "│", (y, x + width): "│", (y - 1, near): "╱", (y - 1, far): "╲"}
            edges |= {(y + 1, near): "╲", (y + 1, far): "╱"}
            canvas |= {at: (sign, MUTED) for at, sign in edges.items()}
        for at, sign in zip((x, x + width), _ENDS.get(mark, "  "), strict=True):
            if sign != " " and (mark is Mark.CURSOR or (y, at) not in ends):
                ends[y, at] = sign, CURSOR if mark is Mark.CURSOR else ACCENT
        numbers = [None, *range(1, len(place.pieces) + 1)]
        spots |= {Spot(place.id, number): Region(x + 1, y, width - 1, 1) for number in numbers}
    board = _block(canvas | ends, spots)
    legend = [
        line((sign, STRONG), (f" {label}", MUTED)) for label, sign in short.items() if sign != label
    ]
    return above([board, flow(legend, max(board.width, room // 2), gap=2)])


def _contents(place: Place, mark: Mark, short: dict[str, str], choosing: bool) -> tuple[str, Style]:
    if place.pieces:
        top = place.pieces[-1]
        count = str(len(place.pieces)) * (len(place.pieces) > 1)
        style = paint(top.look.panels[0].colour) + (CURSOR if mark is Mark.CURSOR else STRONG)
        return count + short.get(top.look.label, "░"), style + Style(underline=mark in IN_REACH)
    if mark in IN_REACH:
        return place.key, CURSOR if mark is Mark.CURSOR else ACCENT
    return "·" if choosing else place.key, MUTED


def _abbreviations(labels: Collection[str], most: int) -> dict[str, str]:
    """A label that does not fit gets its first letter, or more where that is taken."""
    short: dict[str, str] = {}
    fit = all(cell_len(label) <= most for label in labels)
    for number, label in enumerate(sorted(labels), 1):
        starts = (label[:size].capitalize() for size in range(1, most + 1))
        free = (start for start in starts if start not in short.values())
        short[label] = label if fit else next(free, f"#{number}")
    return short


def _block(canvas: _Canvas, spots: dict[Part, Region]) -> Block:
    rows: list[list[tuple[str, Style]]] = [[] for _ in range(1 + max(y for y, _ in canvas))]
    used = [0] * len(rows)
    for (y, x), (words, style) in sorted(canvas.items()):
        rows[y] += [(" " * (x - used[y]), PLAIN), (words, style)]
        used[y] = x + cell_len(words)
    drawn = above(line(*row, (" ", PLAIN)) for row in rows)
    return Block(drawn.rows, drawn.width, spots)
