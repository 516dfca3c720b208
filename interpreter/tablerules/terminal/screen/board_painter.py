"""Draws boards, with every cell as wide as the others."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from itertools import groupby
from operator import itemgetter

from rich.cells import cell_len

from tablerules.match.scenes.scene import Area, Piece, Place, Spot
from tablerules.terminal.screen.blocks import Block, above, beside, blank, flow, padded, paragraph
from tablerules.terminal.screen.card_painter import CardPainter, Mark, Size
from tablerules.terminal.screen.hexagon_painter import hexagons
from tablerules.terminal.screen.palette import MUTED

_WIDEST_CELL = 16
_URGENCY = (Mark.CURSOR, Mark.REMARKED, Mark.OFFERED, Mark.PICKED, Mark.TOUCHED, Mark.NONE)


def _spots(place: Place) -> list[Spot]:
    return [Spot(place.id), *(Spot(place.id, n) for n in range(1, len(place.pieces) + 1))]


@dataclass(frozen=True, slots=True)
class BoardPainter:
    painter: CardPainter
    marks: Mapping[Spot, Mark]
    with_own_areas: Callable[[Block, Piece, int], Block]

    def board(self, area: Area, room: int) -> Block:
        if area.layout == "hexagons":
            marks = [self._mark(*_spots(place)) for place in area.places]
            return hexagons(area, marks, self.painter.size, room)
        if area.layout == "map":
            return self._map(area, room)
        least, columns = self._cell_width(area), area.columns or 1
        cells = self._cells(area, least)
        width = max(cell.width for cell in cells)
        if width > least + 2:  # a long label widens every cell
            cells = self._cells(area, min(width - 2, _WIDEST_CELL))
        cells = [padded(cell, width, cell.height, (width - cell.width) // 2) for cell in cells]
        if area.layout == "track":
            return flow(cells, room, gap=0)
        points = [place.at for place in area.places if place.at]
        points = points or [(n % columns, n // columns) for n in range(len(cells))]
        rows: dict[float, list[Block]] = {}
        for (x, y), cell in zip(points, cells, strict=True):
            row = rows.setdefault(y, [])
            row += [blank(width)] * (int(x) - len(row)) + [cell]
        return above(beside(row) for row in rows.values())

    def _map(self, area: Area, room: int) -> Block:
        """Lines would cross in a terminal, so each place lists where it leads."""
        names = max(cell_len(place.key) for place in area.places)
        painter, rows = CardPainter(Size.STRIP, self.painter.brief, least=names), []
        for place, near in zip(area.places, area.neighbours, strict=True):
            whole, *spots = _spots(place)
            parts = [painter.gap(self._mark(whole), place.key).named(whole)]
            for card, run in groupby(zip(place.pieces, spots, strict=True), key=itemgetter(0)):
                alike = [spot for _, spot in run]
                block = replace(painter, least=0).card(card, self._mark(*alike), room, len(alike))
                parts.append(self.with_own_areas(block, card, room).named(*alike))
            parts += [paragraph(f"→ {', '.join(near)}", room, MUTED)] * bool(near)
            rows.append(flow(parts, room))
        half = (len(rows) + 1) // 2
        columns = beside([above(rows[:half]), above(rows[half:])], gap=2)
        return columns if columns.width <= room and self.painter.size is Size.STRIP else above(rows)

    def _cell_width(self, area: Area) -> int:
        """Hidden cards get room for a word, so that the board stays put when one is shown."""
        if area.covered:
            return 8
        words = [place.key for place in area.places]
        pieces = (piece for place in area.places for piece in place.pieces)
        words += (word for piece in pieces for word in piece.look.label.split())
        return max(7 if self.painter.size is Size.LARGE else 3, *map(cell_len, words))

    def _cells(self, area: Area, least: int) -> list[Block]:
        first = area.places[0]
        if first.key:
            return [self._keyed_cell(place, least) for place in area.places]
        return [
            self._cell(card, [Spot(first.id, n)], str(n), least)
            for n, card in enumerate(first.pieces, 1)
        ]

    def _mark(self, *spots: Spot) -> Mark:
        return min((self.marks.get(spot, Mark.NONE) for spot in spots), key=_URGENCY.index)

    def _cell(self, card: Piece, spots: list[Spot], tag: str, least: int, count: int = 1) -> Block:
        painter, room = replace(self.painter, least=least), 2 * _WIDEST_CELL
        block = painter.card(card, self._mark(*spots), room, count, tag)
        return self.with_own_areas(block, card, room).named(*spots)

    def _keyed_cell(self, place: Place, least: int) -> Block:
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
