"""Draws on a PDF in millimetres from the top left. No text that it is given is markup."""

import logging
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from io import BytesIO
from typing import Any

from reportlab.lib.colors import HexColor
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from tablerules.documents import MAKER
from tablerules.documents.fonts import Fonts
from tablerules.paper.sizes import POINTS, Box, Size
from tablerules.source.pictures import SVG, Picture

_FAR = 10_000
Point = tuple[float, float]


class Pen:
    def __init__(self, title: str, fonts: Fonts, pictures: Mapping[str, Picture]) -> None:
        self.fonts = fonts
        self.warnings: list[str] = []
        self._file = BytesIO()
        self.canvas = Canvas(self._file, pageCompression=1, invariant=1)
        self.canvas.setTitle(title)
        self.canvas.setCreator(MAKER)
        self.canvas.setViewerPreference("PrintScaling", "None")
        self._pictures = pictures
        self._forms: dict[object, str] = {}
        self._proportions: dict[str, Size | None] = {}

    def warn_of_missing_letters(self, where: str) -> None:
        self.warnings += self.fonts.take_warnings(where)

    def pdf(self) -> bytes:
        self.canvas.save()
        return self._file.getvalue()

    @contextmanager
    def page(self, size: Size) -> Iterator[None]:
        self.canvas.setPageSize((size.width * POINTS, size.height * POINTS))
        self.canvas.transform(POINTS, 0, 0, POINTS, 0, size.height * POINTS)
        yield
        self.canvas.showPage()

    @contextmanager
    def moved(self, x: float, y: float, turned: float = 0) -> Iterator[None]:
        self.canvas.saveState()
        self.canvas.translate(x, -y)
        self.canvas.rotate(turned)
        yield
        self.canvas.restoreState()

    @contextmanager
    def within(self, box: Box) -> Iterator[None]:
        with self.moved(0, 0):
            path = self.canvas.beginPath()
            path.rect(box.x, -box.bottom, box.width, box.height)
            self.canvas.clipPath(path, stroke=0)
            yield

    def has_form(self, key: object) -> bool:
        return key in self._forms

    @contextmanager
    def form(self, key: object) -> Iterator[None]:
        """Store what is drawn within once, however often it is stamped. No page may be open."""
        self._forms[key] = name = f"F{len(self._forms)}"
        self.canvas.beginForm(name, -_FAR, -_FAR, _FAR, _FAR)
        yield
        self.canvas.endForm()

    def stamp(self, key: object, x: float, y: float) -> None:
        with self.moved(x, y):
            self.canvas.doForm(self._forms[key])

    def box(
        self,
        box: Box,
        fill: str | None,
        edge: str | None = None,
        round_: float = 0,
        line: float = 0.2,
    ) -> None:
        place = box.x, -box.bottom, box.width, box.height
        if round_:
            self.canvas.roundRect(*place, round_, **self._paint(fill, edge, line))
        else:
            self.canvas.rect(*place, **self._paint(fill, edge, line))

    def disc(
        self, at: Point, radius: float, fill: str | None, edge: str | None = None, line: float = 0.2
    ) -> None:
        self.canvas.circle(at[0], -at[1], radius, **self._paint(fill, edge, line))

    def outline(self, points: Sequence[Point], fill: str | None, edge: str, line: float) -> None:
        path = self.canvas.beginPath()
        path.moveTo(points[0][0], -points[0][1])
        for x, y in points[1:]:
            path.lineTo(x, -y)
        path.close()
        self.canvas.drawPath(path, **self._paint(fill, edge, line))

    def line(self, one: Point, other: Point, colour: str, line: float = 0.2) -> None:
        self._paint(None, colour, line)
        self.canvas.line(one[0], -one[1], other[0], -other[1])

    def letters(
        self, at: Point, font: str, size: float, text: str, colour: str, edge: str | None = None
    ) -> None:
        """Draw letters from the left end of their base line."""
        self._paint(colour, edge, size * 0.03)
        self.canvas.setFont(font, size)
        with self.moved(0, 0):  # The way of drawing would outlast the text.
            self.canvas.drawString(at[0], -at[1], text, mode=2 if edge else 0)

    def prepare_picture(self, key: str) -> None:
        """Store a picture. This must come before any form or page that shows it."""
        if key in self._proportions:
            return
        picture, self._proportions[key] = self._pictures[key], None
        try:
            data = picture.read() or b""
            drawing: Any = _vector_drawing(data) if picture.media_type == SVG else None
            image = None if drawing else ImageReader(BytesIO(data))
            size = Size(*image.getSize()) if image else Size(drawing.width, drawing.height)
            across, down = 1 / size.width, 1 / size.height
        except Exception:  # Libraries fail in many ways on a stranger's file.
            name = picture.path.name
            self.warnings.append(f'"{name}" cannot be drawn on paper, so it is left out')
            return
        with self.form(key):
            if image:
                self.canvas.drawImage(image, 0, -1, 1, 1, mask="auto")
            else:
                self.canvas.scale(across, down)
                drawing.drawOn(self.canvas, 0, -size.height)
        self._proportions[key] = size

    def picture(self, key: str, box: Box, fills: bool = True) -> None:
        """A picture keeps its proportions: it is cropped to fill the box, or else shown whole."""
        size = self._proportions.get(key)
        if size is None:
            return
        scale = (max if fills else min)(box.width / size.width, box.height / size.height)
        width, height, (x, y) = size.width * scale, size.height * scale, box.centre
        with self.within(box), self.moved(x - width / 2, y - height / 2):
            self.canvas.scale(width, height)
            self.canvas.doForm(self._forms[key])

    def _paint(self, fill: str | None, edge: str | None, line: float) -> dict[str, Any]:
        if fill:
            self.canvas.setFillColor(HexColor(fill))
        if edge:
            self.canvas.setStrokeColor(HexColor(edge))
            self.canvas.setLineWidth(line)
        return {"fill": int(bool(fill)), "stroke": int(bool(edge))}


def _vector_drawing(data: bytes) -> Any:
    from svglib.svglib import SvgRenderer, load_svg_file  # It is slow to import.

    logging.getLogger("svglib").setLevel(logging.CRITICAL)
    root: Any = load_svg_file(BytesIO(data))
    for element in root.iter():
        for name, target in list(element.items()):
            # A picture must not bring other files of this machine onto the page.
            if name.endswith("href") and not target.startswith(("#", "data:")):
                del element.attrib[name]
    return SvgRenderer("").render(root)


def mixed(colour: str, other: str, share: float) -> str:
    """Mix so much of the first colour with the rest of the other."""
    pairs = zip(_channels(colour), _channels(other), strict=True)
    return "#" + "".join(f"{round(a * share + b * (1 - share)):02x}" for a, b in pairs)


def ink_on(colour: str) -> str:
    """Pick black or white, whichever reads better."""
    red, green, blue = (((one / 255 + 0.055) / 1.055) ** 2.4 for one in _channels(colour))
    return "#000000" if 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.179 else "#ffffff"


def _channels(colour: str) -> bytes:
    return bytes.fromhex(colour[1:])
