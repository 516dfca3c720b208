"""Draws a board large enough for its pieces, over as many sheets as it takes."""

from collections.abc import Iterator
from math import ceil, cos, sin, sqrt, tau

from tablerules.diagnostics.wording import capital
from tablerules.match.scenes.board_plans import plan
from tablerules.model.boards import Shape
from tablerules.model.vocabulary import fixed_word
from tablerules.paper.faces import PrintSettings
from tablerules.paper.pen import Pen, Point, ink_on, mixed
from tablerules.paper.pieces import BoardPiece, BoxContents
from tablerules.paper.sizes import TOKEN, Box, Size
from tablerules.paper.text_boxes import write

_GAP = 3  # around a piece on its place
_RIM = 4
_HEADING = 6
_EDGE, _GROUND = "#5a5d55", "#d9d2bf"


class BoardSheets:
    def __init__(
        self, pen: Pen, contents: BoxContents, settings: PrintSettings, paper: Size, margin: float
    ) -> None:
        self._pen, self._looks, self._settings, self._paper = pen, contents.looks, settings, paper
        self._heading, self._room = Box(0, 0, *paper).inset(margin, margin).split(_HEADING)

    def pages(self, board: BoardPiece) -> Iterator[None]:
        """Draw the board's pages, and pause after each."""
        pen, room = self._pen, self._room
        whole = self._draw(board)

        def sheets(size: Size) -> tuple[int, int]:
            return ceil(size.width / room.width), ceil(size.height / room.height)

        lying = Size(whole.height, whole.width)
        turned = sheets(lying)[0] * sheets(lying)[1] < sheets(whole)[0] * sheets(whole)[1]
        size = lying if turned else whole
        columns, rows = sheets(size)
        width, height = size.width / columns, size.height / rows
        window = Box(room.centre[0] - width / 2, room.y, width, height)
        for number in range(board.copies * columns * rows):
            row, column = divmod(number % (columns * rows), columns)
            words = f"{capital(board.name)} [{board.mark}]"
            if columns * rows > 1:
                words += f": row {row + 1} of {rows}, sheet {column + 1} of {columns}"
            x, y = window.x - column * width, window.y - row * height
            with pen.page(self._paper):
                write(pen, self._heading, words, 3)
                placed = pen.moved(x, y + size.height, 90) if turned else pen.moved(x, y)
                with pen.within(window), placed:
                    pen.stamp(board.mark, 0, 0)
                pen.box(window, None, _EDGE, line=0.12)
            yield
        pen.warn_of_missing_letters(board.name)

    def _draw(self, piece: BoardPiece) -> Size:
        pen, kind, look = self._pen, piece.zones, self._looks.zones[piece.zones.name]
        assert kind.board is not None and kind.key is not None
        shape, (points, links) = kind.board.shape, plan(kind.board)
        held = self._settings.size_of(self._looks.backs[kind.holds.name])
        if shape is Shape.HEXAGONS and kind.holds.edges and kind.holds.edges.fields:
            held = Size(held.width * sqrt(3) / 2, held.width)
        elif shape is not Shape.SQUARES:
            # A card does not fit a round or a pointed place of any sensible size: it lies on it.
            held = TOKEN
        cell = Size(max(held.width, TOKEN.width) + _GAP, max(held.height, TOKEN.height) + _GAP)
        step = cell if shape is Shape.SQUARES else Size(cell.width + 5, cell.width + 5)
        if shape is Shape.HEXAGONS:
            cell, step = (
                Size(cell.width, cell.width * 2 / sqrt(3)),
                Size(cell.width, cell.width * sqrt(3) / 2),
            )
        left, top = _RIM + cell.width / 2, _RIM + cell.height / 2
        centres = [(left + x * step.width, top + y * step.height) for x, y in points]
        whole = Size(max(x for x, _ in centres) + left, max(y for _, y in centres) + top)
        ground = look.colour or _GROUND
        fill = "#ffffff" if self._settings.saves_ink else mixed(ground, "#fbf7ec", 0.2)
        if look.picture:
            pen.prepare_picture(look.picture)
        is_whole = True
        with pen.form(piece.mark):
            if not self._settings.saves_ink:
                pen.box(Box(0, 0, *whole), mixed(ground, "#ffffff", 0.6))
            if look.picture:
                pen.picture(look.picture, Box(0, 0, *whole))
            for one, other in links:
                pen.line(centres[one], centres[other], _EDGE, 1.2)
            for centre, key in zip(centres, kind.keys, strict=True):
                is_open = look.picture and shape in (Shape.SQUARES, Shape.HEXAGONS)
                box = self._place(shape, centre, cell, None if is_open else fill)
                name, is_map = fixed_word(kind.key, key), shape is Shape.MAP
                colour = ink_on(fill) if is_map else _EDGE
                name, size = (capital(name), 4.5) if is_map else (name, 3.5)
                is_whole &= write(pen, box.inset(2.5, 5), name, size, "bold", colour)
        if not is_whole:
            pen.warnings.append(f"{piece.name}: the name of a place does not fit")
        return whole

    def _place(self, shape: Shape, centre: Point, cell: Size, fill: str | None) -> Box:
        (x, y), pen = centre, self._pen
        box = Box(x - cell.width / 2, y - cell.height / 2, *cell)
        if shape is Shape.SQUARES:
            pen.box(box, fill, _EDGE, line=0.4)
        elif shape is Shape.HEXAGONS:
            radius, angles = cell.height / 2, [tau * corner / 6 for corner in range(6)]
            pen.outline(
                [(x + radius * sin(a), y + radius * cos(a)) for a in angles], fill, _EDGE, 0.4
            )
        else:
            pen.disc(centre, cell.width / 2, fill, _EDGE, 0.5)
        return box
