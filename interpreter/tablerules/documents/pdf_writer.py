"""Lays a document out as a PDF, with ReportLab. Charts are left out."""

from collections.abc import Iterator
from io import BytesIO
from typing import Any
from xml.sax.saxutils import escape

from reportlab.lib.colors import HexColor
from reportlab.lib.styles import ParagraphStyle
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import (
    CondPageBreak,
    Flowable,
    KeepTogether,
    Paragraph,
    SimpleDocTemplate,
    Spacer,
)
from reportlab.platypus import Table as PdfTable

from tablerules.diagnostics.wording import inert
from tablerules.documents import MAKER
from tablerules.documents.document import Block, Command, Document, Item, Section, Table
from tablerules.documents.fonts import Fonts, Style

_MARGIN = 20 * mm
_ROOM = 130  # A heading needs so many points, or it is left alone at the foot of a page.
_GREEN, _RULE, _SHADE = HexColor("#1d4d3f"), HexColor("#ded7c3"), HexColor("#efe9d8")
_TITLE = ParagraphStyle("title", fontSize=24, leading=29, spaceAfter=10)
_HEADING = ParagraphStyle(
    "heading",
    fontSize=14,
    leading=18,
    spaceBefore=16,
    spaceAfter=6,
    textColor=_GREEN,
)
_CAPTION = ParagraphStyle("caption", fontSize=10.5, leading=14, spaceBefore=8, spaceAfter=4)
_BODY = ParagraphStyle("body", fontSize=9.5, leading=13.5, spaceAfter=4)
_CELL = ParagraphStyle("cell", fontSize=7.5, leading=9.8)
_WIDEST_SHARE, _LETTER = 60, 5.7  # letters of a column; points of one


def as_pdf(document: Document, paper: tuple[float, float], fonts: Fonts) -> tuple[bytes, list[str]]:
    """Return the file and its warnings. The paper's size is in millimetres."""
    file, size = BytesIO(), (paper[0] * mm, paper[1] * mm)
    sides = ("leftMargin", "rightMargin", "topMargin", "bottomMargin")
    margins: dict[str, Any] = dict.fromkeys(sides, _MARGIN)
    pages = SimpleDocTemplate(
        file, pagesize=size, title=document.title, creator=MAKER, invariant=1, **margins
    )
    setter = _Typesetter(fonts, pages.width - 12)
    story: list[Flowable] = [setter.paragraph(document.title, _TITLE, "display")]
    story += (setter.paragraph(text, _BODY) for text in (*document.opening, *document.findings))
    warnings = fonts.take_warnings("the opening")
    for section in document.sections:
        story += setter.section(section)
        warnings += fonts.take_warnings(section.title)

    def number(canvas: Canvas, _: object) -> None:
        [(font, text)] = Fonts().runs(str(canvas.getPageNumber()), "plain")
        canvas.setFont(font, 8)
        canvas.drawCentredString(size[0] / 2, _MARGIN / 2, text)

    pages.build(story, onFirstPage=number, onLaterPages=number)
    return file.getvalue(), warnings


class _Typesetter:
    def __init__(self, fonts: Fonts, width: float) -> None:
        self._fonts, self._width = fonts, width

    def paragraph(self, text: str, layout: ParagraphStyle, style: Style = "plain") -> Paragraph:
        return Paragraph(self._marked_up(text, style), layout)

    def section(self, section: Section) -> list[Flowable]:
        parts: list[Flowable] = [self.paragraph(section.title, _HEADING, "display")]
        parts += (part for block in section.blocks for part in self._block(block))
        if not section.is_cut_out:
            return [CondPageBreak(_ROOM), *parts]
        frame = PdfTable([[part] for part in parts], colWidths=[self._width], splitInRow=1)
        frame.setStyle([("BOX", (0, 0), (-1, -1), 1, _GREEN, None, (4, 3))])
        return [KeepTogether([Spacer(1, 20), frame])]

    def _marked_up(self, text: str, style: Style = "plain") -> str:
        """ReportLab reads a paragraph as markup, so all text passes through here."""
        runs = self._fonts.runs(inert(text), style)
        return "".join(f'<font name="{font}">{escape(run)}</font>' for font, run in runs)

    def _block(self, block: Block) -> Iterator[Flowable]:
        match block:
            case str(text) | Command(text):
                yield self.paragraph(text, _BODY)
            case Item(name, text, outline):
                lead = self._marked_up(f"{name}. ", "bold") if name else ""
                if name or text:
                    yield Paragraph(lead + self._marked_up(text), _BODY)
                for depth, step in outline:
                    indent = 12 + 14 * min(depth, 12)
                    layout = ParagraphStyle("step", _BODY, leftIndent=indent, spaceAfter=1)
                    yield self.paragraph(f"– {step}", layout)
            case Table():
                yield CondPageBreak(_ROOM / 2)
                yield self.paragraph(block.caption, _CAPTION, "bold")
                yield self._table(block)

    def _table(self, table: Table) -> PdfTable:
        columns = zip(table.header, *table.rows, strict=True)
        wishes = [
            12 + _LETTER * min(_WIDEST_SHARE, max(*map(len, cells), *map(len, heading.split()), 1))
            for heading, *cells in columns
        ]
        # Narrow columns get what they need, and the wide ones share the rest.
        narrow = sum(wish for wish in wishes if wish < 90)
        scale = min(1.6, (self._width - narrow) / max(1, sum(wishes) - narrow))
        widths = [wish if wish < 90 else max(30, wish * scale) for wish in wishes]
        head = [self.paragraph(cell, _CELL, "bold") for cell in table.header]
        rows = [[self.paragraph(cell, _CELL) for cell in row] for row in table.rows]
        drawn = PdfTable([head, *rows], widths, repeatRows=1, splitInRow=1, hAlign="LEFT")
        everything = (0, 0), (-1, -1)
        drawn.setStyle(
            [
                ("BACKGROUND", (0, 0), (-1, 0), _SHADE),
                ("LINEBELOW", *everything, 0.5, _RULE),
                ("VALIGN", *everything, "TOP"),
            ]
        )
        return drawn
