"""A rulebook as a PDF."""

from collections.abc import Iterator
from io import BytesIO
from typing import Any
from xml.sax.saxutils import escape

from reportlab.lib.colors import HexColor
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import (
    CondPageBreak,
    Flowable,
    KeepTogether,
    Paragraph,
    SimpleDocTemplate,
    Spacer,
    Table,
)

from tablerules.documents.fonts import Fonts, Style, missing_letters
from tablerules.paper.pen import MAKER
from tablerules.paper.sizes import POINTS, Size
from tablerules.rulebook.chapters import Chapter, Entry, Reference, Rulebook

_MARGIN = 20 * POINTS
_ROOM = 130  # that a heading needs, so that it is not left alone at the foot of a page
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
_KIND = ParagraphStyle("kind", fontSize=10.5, leading=14, spaceBefore=8, spaceAfter=4)
_BODY = ParagraphStyle("body", fontSize=9.5, leading=13.5, spaceAfter=4)
_CELL = ParagraphStyle("cell", fontSize=7.5, leading=9.8)
_WIDEST_SHARE, _LETTER = 60, 5.7  # letters of a column; points of one


def as_pdf(book: Rulebook, paper: Size, fonts: Fonts) -> tuple[bytes, list[str]]:
    """With its warnings."""
    file, size = BytesIO(), (paper.width * POINTS, paper.height * POINTS)
    sides = ("leftMargin", "rightMargin", "topMargin", "bottomMargin")
    margins: dict[str, Any] = dict.fromkeys(sides, _MARGIN)
    document = SimpleDocTemplate(
        file, pagesize=size, title=book.title, creator=MAKER, invariant=1, **margins
    )
    setter, warnings = _Setter(fonts, document.width - 12), []
    story: list[Flowable] = [Paragraph(setter.marked_up(book.title, "display"), _TITLE)]
    story += (Paragraph(setter.marked_up(text), _BODY) for text in book.opening)
    for chapter in (None, *book.chapters):
        story += setter.chapter(chapter) if chapter else ()
        if letters := fonts.take_missing():
            warnings.append(missing_letters(chapter.heading if chapter else "the opening", letters))

    def number(canvas: Canvas, _: object) -> None:
        [(font, text)] = Fonts().runs(str(canvas.getPageNumber()), "plain")
        canvas.setFont(font, 8)
        canvas.drawCentredString(size[0] / 2, _MARGIN / 2, text)

    document.build(story, onFirstPage=number, onLaterPages=number)
    return file.getvalue(), warnings


class _Setter:
    def __init__(self, fonts: Fonts, width: float) -> None:
        self._fonts, self._width = fonts, width

    def marked_up(self, text: str, style: Style = "plain") -> str:
        """ReportLab reads a paragraph as markup, so all text passes through here."""
        runs = self._fonts.runs(text, style)
        return "".join(f'<font name="{font}">{escape(run)}</font>' for font, run in runs)

    def chapter(self, chapter: Chapter) -> Iterator[Flowable]:
        heading = Paragraph(self.marked_up(chapter.heading, "display"), _HEADING)
        paragraphs = [one for entry in chapter.entries for one in self._entry(entry)]
        if chapter.is_aid:
            rows = [[one] for one in (heading, *paragraphs)]
            aid = Table(rows, colWidths=[self._width], splitInRow=1)
            aid.setStyle([("BOX", (0, 0), (-1, -1), 1, _GREEN, None, (4, 3))])
            yield KeepTogether([Spacer(1, 20), aid])
            return
        yield from (CondPageBreak(_ROOM), heading, *paragraphs)
        for reference in chapter.references:
            yield CondPageBreak(_ROOM / 2)
            yield Paragraph(self.marked_up(reference.kind, "bold"), _KIND)
            yield self._table(reference)

    def _entry(self, entry: Entry) -> Iterator[Flowable]:
        lead = self.marked_up(f"{entry.lead}. ", "bold") if entry.lead else ""
        if lead or entry.text:
            yield Paragraph(lead + self.marked_up(entry.text), _BODY)
        for depth, text in entry.steps:
            style = ParagraphStyle("step", _BODY, leftIndent=12 + 14 * min(depth, 12), spaceAfter=1)
            yield Paragraph(self.marked_up(f"– {text}"), style)

    def _table(self, reference: Reference) -> Table:
        columns = zip(reference.headings, *reference.rows, strict=True)
        wishes = [
            12 + _LETTER * min(_WIDEST_SHARE, max(*map(len, cells), *map(len, heading.split()), 1))
            for heading, *cells in columns
        ]
        # Narrow columns get what they need, and the wide ones share the rest.
        narrow = sum(wish for wish in wishes if wish < 90)
        scale = min(1.6, (self._width - narrow) / max(1, sum(wishes) - narrow))
        widths = [wish if wish < 90 else max(30, wish * scale) for wish in wishes]
        head = [Paragraph(self.marked_up(one, "bold"), _CELL) for one in reference.headings]
        rows = [[Paragraph(self.marked_up(one), _CELL) for one in row] for row in reference.rows]
        table = Table([head, *rows], widths, repeatRows=1, splitInRow=1, hAlign="LEFT")
        everything = (0, 0), (-1, -1)
        table.setStyle(
            [
                ("BACKGROUND", (0, 0), (-1, 0), _SHADE),
                ("LINEBELOW", *everything, 0.5, _RULE),
                ("VALIGN", *everything, "TOP"),
            ]
        )
        return table
