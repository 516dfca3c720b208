"""Draws boards: grids, tracks, maps and hexagons."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from operator import itemgetter

from rich.cells import cell_len, set_cell_size
from rich.style import Style
from textual.geometry import Region

from tablerules.match.scenes.scene import Area, ScenePiece, ScenePlace, Spot
from tablerules.terminal.screen.blocks import (
    PLAIN,
    Block,
    Part,
    above,
    beside,
    blank,
    centred,
    flow,
    line,
    padded,
    paragraph,
)
from tablerules.terminal.screen.card_painter import IN_REACH, CardPainter, CardSize, SpotMark
from tablerules.terminal.screen.palette import ACCENT, CURSOR, MUTED, STRONG, paint
from tablerules.terminal.tile_text import inner_width, legend

_WIDEST_CELL = 16
_URGENCY = (
    SpotMark.CURSOR,
    SpotMark.REMARKED,
    SpotMark.OFFERED,
    SpotMark.PICKED,
    SpotMark.TOUCHED,
    SpotMark.NONE,
)
_ENDS = {SpotMark.CURSOR: "»«", SpotMark.PICKED: "✓✓", SpotMark.TOUCHED: "* "}
_Canvas = dict[tuple[int, int], tuple[str, Style]]  # Its keys are a row and a column.


def _spots(place: ScenePlace) -> list[Spot]:
    return [Spot(place.id), *(Spot(place.id, n) for n in range(1, len(place.pieces) + 1))]


@dataclass(frozen=True, slots=True)
class BoardPainter:
    painter: CardPainter
    marks: Mapping[Spot, SpotMark]
    with_own_areas: Callable[[Block, ScenePiece, int], Block]

    def board(self, area: Area, room: int) -> Block:
        if area.layout == "hexagons" and not area.tiles:
            marks = [self._mark(*_spots(place)) for place in area.places]
            return hexagons(area, marks, self.painter.size, room)
        if area.layout == "map":
            return self._map(area, room)
        if area.tiles and self.painter.size is CardSize.LARGE:  # A tile has only one height.
            return replace(self, painter=replace(self.painter, size=CardSize.SMALL)).board(
                area, room
            )
        least, columns = self._cell_width(area), area.columns or 1
        cells = self._cells(area, least)
        width = max(cell.width for cell in cells)
        if width > least + 2:  # A long label widens every cell.
            cells = self._cells(area, min(width - 2, _WIDEST_CELL))
        cells = [padded(cell, width, cell.height, (width - cell.width) // 2) for cell in cells]
        if area.layout == "track":
            return flow(cells, room, gap=0)
        points = [place.at for place in area.places if place.at]
        points = points or [(n % columns, n // columns) for n in range(len(cells))]
        rows: dict[float, list[Block]] = {}
        for (x, y), cell in sorted(zip(points, cells, strict=True), key=itemgetter(0)):
            row = rows.setdefault(y, [])
            gap = int(x * (width + 1)) - sum(one.width for one in row)
            row += [blank(gap), cell]
        drawn = [beside(row, gap=0) for _, row in sorted(rows.items())]
        signs = [
            line((str(one), paint(one.colour)), (f" {one.name}", MUTED))
            for one in legend(area.tiles)
        ]
        return above([*drawn, flow(signs, room, gap=2)] if signs else drawn)

    def _map(self, area: Area, room: int) -> Block:
        """List each place with where it leads, as lines would cross in a terminal."""
        names = max(cell_len(place.key) for place in area.places)
        painter, rows = CardPainter(CardSize.STRIP, self.painter.brief, least=names), []
        for place, near in zip(area.places, area.neighbours, strict=True):
            whole, *spots = _spots(place)
            parts = [painter.gap(self._mark(whole), place.key).named(whole)]
            for card, run in groupby(zip(place.pieces, spots, strict=True), key=itemgetter(0)):
                alike = [spot for _, spot in run]
                block = replace(painter, least=0).card(card, self._mark(*alike), room, len(alike))
                parts.append(self.with_own_areas(block, card, room).named(*alike))
            if near:
                parts.append(paragraph(f"→ {', '.join(near)}", room, MUTED))
            rows.append(flow(parts, room))
        half = (len(rows) + 1) // 2
        columns = beside([above(rows[:half]), above(rows[half:])], gap=2)
        return (
            columns
            if columns.width <= room and self.painter.size is CardSize.STRIP
            else above(rows)
        )

    def _cell_width(self, area: Area) -> int:
        """Measure a cell. Hidden cards get room for a word, so that showing one moves nothing."""
        if area.tiles and self.painter.size is not CardSize.STRIP:
            return max(inner_width(area.tiles), *(cell_len(one.key) for one in area.places))
        if area.covered:
            return 8
        words = [place.key for place in area.places]
        pieces = (piece for place in area.places for piece in place.pieces)
        words += (word for piece in pieces for word in piece.look.label.split())
        return max(7 if self.painter.size is CardSize.LARGE else 3, *map(cell_len, words))

    def _cells(self, area: Area, least: int) -> list[Block]:
        first = area.places[0]
        if first.key:
            return [self._keyed_cell(place, least) for place in area.places]
        return [
            self._cell(card, [Spot(first.id, n)], str(n), least)
            for n, card in enumerate(first.pieces, 1)
        ]

    def _mark(self, *spots: Spot) -> SpotMark:
        return min((self.marks.get(spot, SpotMark.NONE) for spot in spots), key=_URGENCY.index)

    def _cell(
        self, card: ScenePiece, spots: list[Spot], tag: str, least: int, count: int = 1
    ) -> Block:
        painter, room = replace(self.painter, least=least), 2 * _WIDEST_CELL
        block = painter.card(card, self._mark(*spots), room, count, tag)
        return self.with_own_areas(block, card, room).named(*spots)

    def _keyed_cell(self, place: ScenePlace, least: int) -> Block:
        pieces, (whole, *spots) = place.pieces, _spots(place)
        if not pieces:
            return replace(self.painter, least=least).gap(self._mark(whole), place.key).named(whole)
        if pieces[0].faceless or pieces.count(pieces[-1]) == len(pieces):
            return self._cell(
                pieces[-1], [whole, *spots], place.key, least, pieces.count(pieces[-1])
            )
        painter = replace(self.painter, least=least)
        return above(
            painter.card(card, self._mark(whole, spot), _WIDEST_CELL, tag=place.key).named(spot)
            for card, spot in zip(pieces, spots, strict=True)
        ).named(whole)


def hexagons(area: Area, marks: Sequence[SpotMark], size: CardSize, room: int) -> Block:
    width, outlined = 8 if size is CardSize.LARGE else 4, size is not CardSize.STRIP
    labels = {piece.look.label for place in area.places for piece in place.pieces} - {""}
    short = _abbreviations(labels, width - 1)
    choosing = any(mark in IN_REACH for mark in marks)
    canvas: _Canvas = {}
    ends: _Canvas = {}
    spots: dict[Part, Region] = {}
    for place, mark in zip(area.places, marks, strict=True):
        assert place.at is not None
        x, y = int(place.at[0] * width), int(place.at[1])
        y = 2 * y + 1 if outlined else y
        words, style = _contents(place, mark, short, choosing)
        canvas[y, x + 1] = set_cell_size(centred(words, width - 1), width - 1), style
        if outlined:
            near, far = x + width // 4, x + 3 * width // 4
            edges = {(y, x): "│", (y, x + width): "│", (y - 1, near): "╱", (y - 1, far): "╲"}
            edges |= {(y + 1, near): "╲", (y + 1, far): "╱"}
            canvas |= {at: (sign, MUTED) for at, sign in edges.items()}
        for at, sign in zip((x, x + width), _ENDS.get(mark, "  "), strict=True):
            if sign != " " and (mark is SpotMark.CURSOR or (y, at) not in ends):
                ends[y, at] = sign, CURSOR if mark is SpotMark.CURSOR else ACCENT
        numbers = [None, *range(1, len(place.pieces) + 1)]
        spots |= {Spot(place.id, number): Region(x + 1, y, width - 1, 1) for number in numbers}
    board = _block(canvas | ends, spots)
    legend = [
        line((sign, STRONG), (f" {label}", MUTED)) for label, sign in short.items() if sign != label
    ]
    return above([board, flow(legend, max(board.width, room // 2), gap=2)])


def _contents(
    place: ScenePlace, mark: SpotMark, short: dict[str, str], choosing: bool
) -> tuple[str, Style]:
    if place.pieces:
        top = place.pieces[-1]
        count = str(len(place.pieces)) if len(place.pieces) > 1 else ""
        style = paint(top.look.panels[0].colour) + (CURSOR if mark is SpotMark.CURSOR else STRONG)
        return count + short.get(top.look.label, "░"), style + Style(underline=mark in IN_REACH)
    if mark in IN_REACH:
        return place.key, CURSOR if mark is SpotMark.CURSOR else ACCENT
    return "·" if choosing else place.key, MUTED


def _abbreviations(labels: Collection[str], most: int) -> dict[str, str]:
    """Shorten labels that do not fit to their first letter, or more where that is taken."""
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
