"""Sets pieces out on sheets to be cut, each back behind its own front."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from tablerules.documents.fonts import Fonts
from tablerules.paper import PaperError
from tablerules.paper.board_sheets import BoardSheets
from tablerules.paper.faces import FaceForms, PrintSettings
from tablerules.paper.pen import Pen
from tablerules.paper.pieces import BoxContents, Inventory, Piece, packed
from tablerules.paper.sizes import Box, Size
from tablerules.paper.text_boxes import FLOOR, write

MARGIN = 5  # Most printers leave so much blank.
_MARK_OUTSIDE, _MARK_INSIDE = 4, 1.2
_MARK_COLOUR = "#555555"


class Backs(NamedTuple):
    """Backs follow their fronts, for a printer that flips on the long edge."""

    right: float = 0
    down: float = 0


class Printed(NamedTuple):
    pdf: bytes
    pages: int
    warnings: list[str]


class _Grid(NamedTuple):
    """The grid lies in the middle of the sheet, so that it is the same from behind."""

    paper: Size
    size: Size
    bleed: float

    @property
    def counts(self) -> tuple[int, int]:
        across, down = (
            int((side - 2 * MARGIN + 1e-6) // (one + 2 * self.bleed))
            for side, one in zip(self.paper, self.size, strict=True)
        )
        return across, down

    def places(self) -> Iterator[Box]:
        columns, rows = self.counts
        width, height = (side + 2 * self.bleed for side in self.size)
        left, top = (
            (self.paper.width - columns * width) / 2,
            (self.paper.height - rows * height) / 2,
        )
        for row in range(rows):
            for column in range(columns):
                x, y = left + column * width, top + row * height
                yield Box(x + self.bleed, y + self.bleed, *self.size)


def print_sheets(
    contents: BoxContents,
    inventory: Inventory,
    paper: Size,
    settings: PrintSettings,
    backs: Backs | None,
    fonts: Fonts,
) -> Printed:
    """`inventory` is that of the whole box, which a later `--since` reads from the file."""
    pen = Pen(contents.title, fonts, contents.looks.pictures)
    pen.canvas.setKeywords(packed(inventory))
    if backs:
        pen.canvas.setViewerPreference("Duplex", "DuplexFlipLongEdge")
    faces, boards = FaceForms(pen, settings), BoardSheets(pen, contents, settings, paper, MARGIN)
    by_size = sorted(contents.pieces, key=lambda piece: settings.size_of(piece.front), reverse=True)
    for size, pieces in groupby(by_size, key=lambda piece: settings.size_of(piece.front)):
        grid = _Grid(paper, size, settings.bleed)
        places = [*grid.places()]
        if not places:
            raise PaperError(
                f"a card of {size.width:g} × {size.height:g} mm does not fit the paper"
            )
        copies = [piece for piece in pieces for _ in range(piece.copies)]
        for start in range(0, len(copies), len(places)):
            laid = list(zip(copies[start : start + len(places)], places, strict=False))
            _fronts(faces, contents.title, grid, laid)
            if backs:
                _backs(faces, paper, laid, backs)
    for board in contents.boards:
        for _ in boards.pages(board):
            if backs:
                with pen.page(paper):
                    pass
    pages = pen.canvas.getPageNumber() - 1
    return Printed(pen.pdf(), pages, pen.warnings)


def _fronts(faces: FaceForms, title: str, grid: _Grid, laid: list[tuple[Piece, Box]]) -> None:
    pen = faces.pen
    forms = [faces.front(piece) for piece, _ in laid]
    with pen.page(grid.paper):
        for form, (_, box) in zip(forms, laid, strict=True):
            pen.stamp(form, box.x, box.y)
        _cut_marks(pen, [box for _, box in laid], grid.bleed)
        room = laid[0][1].y - grid.bleed - _MARK_OUTSIDE
        if room > MARGIN + FLOOR:
            words = (
                f"{title} · print at 100%: each is {grid.size.width:g} × {grid.size.height:g} mm"
            )
            write(pen, Box(MARGIN, MARGIN, grid.paper.width - 2 * MARGIN, 3), words, 2.2)
            pen.warn_of_missing_letters("the game's name")


def _cut_marks(pen: Pen, boxes: list[Box], bleed: float) -> None:
    """Draw a cross at every corner, since the first cut takes the margin's marks away."""
    corners = {(x, y) for box in boxes for x in (box.x, box.right) for y in (box.y, box.bottom)}
    xs, ys = {x for x, _ in corners}, {y for _, y in corners}
    outside, inside = bleed + _MARK_OUTSIDE, max(bleed, _MARK_INSIDE)
    for x, y in sorted({(round(x, 4), round(y, 4)) for x, y in corners}):
        left, right, up, down = (
            outside if abs(one - edge) < 0.01 else inside
            for one, edge in ((x, min(xs)), (x, max(xs)), (y, min(ys)), (y, max(ys)))
        )
        pen.line((x - left, y), (x + right, y), _MARK_COLOUR, 0.12)
        pen.line((x, y - up), (x, y + down), _MARK_COLOUR, 0.12)


def _backs(faces: FaceForms, paper: Size, laid: list[tuple[Piece, Box]], shift: Backs) -> None:
    forms = [(faces.back(piece), box) for piece, box in laid if piece.back]
    with faces.pen.page(paper):
        for form, box in forms:
            faces.pen.stamp(form, paper.width - box.right + shift.right, box.y + shift.down)
