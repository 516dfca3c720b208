"""Writes a PNG for each card, and sheets of them as virtual tabletops import a deck."""

import re
from collections.abc import Iterator
from dataclasses import replace
from io import BytesIO
from itertools import count, groupby
from math import ceil, sqrt
from pathlib import Path

import pypdfium2
from PIL import Image
from PIL.PngImagePlugin import PngInfo

from tablerules.documents import MAKER
from tablerules.documents.fonts import Fonts
from tablerules.paper import PaperError
from tablerules.paper.faces import FaceForms, PrintSettings
from tablerules.paper.files import check_target, put
from tablerules.paper.pen import Pen
from tablerules.paper.pieces import BoxContents, Piece
from tablerules.paper.sizes import POINTS, Size

_DOTS = 300 / 25.4  # in a millimetre
_COLUMNS, _ROWS, _PIXELS = 10, 7, 4_096
_LONGEST_NAME = 50
Layout = tuple[Size, int, int, list[object]]  # a card's size, columns, rows, and forms in order


def write_images(
    contents: BoxContents, settings: PrintSettings, fonts: Fonts, folder: Path
) -> tuple[int, list[str]]:
    """Return how many files were written, and the warnings."""
    pen = Pen(contents.title, fonts, contents.looks.pictures)
    faces = FaceForms(pen, replace(settings, bleed=0))
    layouts: dict[Path, Layout] = {}
    for kind, pieces in groupby(contents.pieces, key=lambda piece: piece.kind):
        for name, layout in _of_kind(faces, [*pieces]):
            stem = _stem(f"{kind}-{name}")
            paths = (folder / (f"{stem}_{n}.png" if n > 1 else f"{stem}.png") for n in count(1))
            layouts[next(path for path in paths if path not in layouts)] = layout
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise PaperError(f'cannot make the folder "{folder}": {error.strerror}') from None
    for path in layouts:
        check_target(path)
    for size, columns, rows, forms in layouts.values():
        with pen.page(Size(size.width * columns, size.height * rows)):
            for place, form in enumerate(forms):
                if form:
                    pen.stamp(form, place % columns * size.width, place // columns * size.height)
    with pypdfium2.PdfDocument(pen.pdf()) as document:
        for page, (path, layout) in zip(document, layouts.items(), strict=False):
            put(path, _png(page, layout))
    return len(layouts), pen.warnings


def _of_kind(faces: FaceForms, pieces: list[Piece]) -> Iterator[tuple[str, Layout]]:
    size = faces.settings.size_of(pieces[0].front)
    for piece in pieces:
        yield piece.name, (size, 1, 1, [faces.front(piece)])
    if pieces[0].front.shape in ("token", "die"):
        return
    backs = dict.fromkeys(map(faces.back, pieces))
    for back in backs:
        yield "back", (size, 1, 1, [back])
    copies = [piece for piece in pieces for _ in range(piece.copies)]
    most = _COLUMNS * _ROWS - 1  # Importers show the last place for a card in a hidden hand.
    for number, start in enumerate(range(0, len(copies), most), 1):
        deck = copies[start : start + most]
        places = len(deck) + 1
        columns = min(_COLUMNS, max(2, ceil(sqrt(places * _COLUMNS / _ROWS))))
        rows = max(2, ceil(places / columns))
        rest: list[object] = [*[None] * (columns * rows - places), next(iter(backs))]
        name = f"sheet-{number}-{columns}x{rows}-{len(deck)}-cards"
        yield name, (size, columns, rows, [*map(faces.front, deck), *rest])
        if len(backs) > 1:
            yield f"{name}-backs", (size, columns, rows, [*map(faces.back, deck), *rest])


def _stem(name: str) -> str:
    """Make a file name that is safe on any system, also on one that ignores case."""
    return "-".join(re.findall(r"[^\W_]+", name.casefold()))[:_LONGEST_NAME]


def _png(page: pypdfium2.PdfPage, layout: Layout) -> bytes:
    size, columns, rows, _ = layout
    dots = min(_DOTS, _PIXELS / (size.width * columns), _PIXELS / (size.height * rows))
    image = page.render(scale=dots / POINTS).to_pil()
    # Importers divide the sheet evenly, so each card must have the same whole number of pixels.
    exact = columns * int(size.width * dots), rows * int(size.height * dots)
    notes, file = PngInfo(), BytesIO()
    notes.add_text("Software", MAKER)
    image = image.resize(exact, Image.Resampling.BILINEAR)
    image.save(file, "PNG", pnginfo=notes, dpi=(dots * 25.4,) * 2, compress_level=3)
    return file.getvalue()
