"""Draws a card, a tile, a token or a side of a die, in the design of the browser's table."""

import re
from dataclasses import dataclass

from tablerules.diagnostics.wording import capital
from tablerules.documents.fonts import Style
from tablerules.model.looks import BACK_COLOUR, CardLook, Corner, Icon, Panel, Words, as_text
from tablerules.paper.pen import Pen, ink_on, mixed
from tablerules.paper.pieces import Piece
from tablerules.paper.sizes import DIE, TOKEN, Box, Size
from tablerules.paper.text_boxes import FLOOR, height_of, write
from tablerules.paper.tile_edges import draw_edges, inner_box

_PAPER, _WHITE, _TEXT, _FAINT, _NO_COLOUR = "#fbf7ec", "#ffffff", "#1f2421", "#5a5d55", "#d9d2bf"
_PIPS = ((), (5,), (3, 7), (3, 5, 7), (1, 3, 7, 9), (1, 3, 5, 7, 9), (1, 3, 4, 6, 7, 9))
_BADGES = 2  # More corners than this are listed in the body.
_SIGN = 3  # An emblem of so many letters is printed largest.
_LINE = FLOOR * 1.25  # of small print


@dataclass(frozen=True)
class PrintSettings:
    card: Size
    bleed: float = 0
    saves_ink: bool = False

    def size_of(self, look: CardLook) -> Size:
        square = Size(self.card.width, self.card.width)
        return {"card": self.card, "tile": square, "token": TOKEN, "die": DIE}[look.shape]


class FaceForms:
    """Makes a form for each front and back, with its top left corner at the origin."""

    def __init__(self, pen: Pen, settings: PrintSettings) -> None:
        self.pen, self.settings = pen, settings
        self._is_whole = True

    def front(self, piece: Piece) -> object:
        return self._form((piece.mark, "front"), piece.name, piece.front, piece)

    def back(self, piece: Piece) -> object:
        assert piece.back is not None
        return self._form((piece.back.id, "back"), f"the back of {piece.name}", piece.back, None)

    def _form(self, key: object, name: str, look: CardLook, piece: Piece | None) -> object:
        pen = self.pen
        if pen.has_form(key):
            return key
        for picture in _pictures(look):
            pen.prepare_picture(picture)
        box, self._is_whole = Box(0, 0, *self.settings.size_of(look)), True
        with pen.form(key), pen.within(self._bled(box)):
            if not look.label:
                self._plain_back(box, look.panels[0])
            elif look.shape in ("token", "die"):
                self._small(box, look, piece)
            elif edges := look.panels[0].edges:
                settings, inner = self.settings, inner_box(box, len(edges))
                with pen.within(inner), pen.moved(inner.x, inner.y):
                    self._card(inner._replace(x=0, y=0), look, piece)
                self._is_whole &= draw_edges(
                    pen, box, edges, settings.bleed, not settings.saves_ink
                )
            else:
                self._card(box, look, piece)
        if not self._is_whole:
            pen.warnings.append(f"{name}: its words do not fit, even in the smallest type")
        pen.warn_of_missing_letters(name)
        return key

    def _bled(self, box: Box) -> Box:
        return box.inset(-self.settings.bleed, -self.settings.bleed)

    def _to_the_edge(self, part: Box, card: Box) -> Box:
        """Let a part run on into the bleed where it touches the card's edge."""
        bleed = self.settings.bleed
        gaps = part.x, part.y, card.right - part.right, card.bottom - part.bottom
        left, top, right, bottom = (bleed if gap < 0.01 else 0 for gap in gaps)
        return Box(
            part.x - left, part.y - top, part.width + left + right, part.height + top + bottom
        )

    def _write(
        self,
        box: Box,
        words: Words | str,
        size: float,
        style: Style = "plain",
        colour: str = _TEXT,
        tinted: bool = True,
    ) -> None:
        self._is_whole &= write(self.pen, box, words, size, style, colour, tinted=tinted)

    def _plain_back(self, box: Box, panel: Panel) -> None:
        pen, colour, unit = self.pen, panel.colour or BACK_COLOUR, box.width / 100
        if self.settings.saves_ink:
            pen.disc(box.centre, 15 * unit, None, colour, unit)
            pen.disc(box.centre, 6 * unit, None, colour, unit)
        elif panel.picture:
            pen.picture(panel.picture, self._bled(box))
        else:
            inner, ground = box.inset(4 * unit, 4 * unit), mixed(colour, "#000000", 0.82)
            pen.box(self._bled(box), _PAPER)
            pen.box(inner, ground, round_=3 * unit)
            with pen.within(inner.inset(unit, unit)):
                reach, shade = box.height, mixed(ground, "#000000", 0.85)
                for step in range(-int(reach / (12 * unit)) - 1, 10):
                    x = step * 12 * unit
                    pen.line((x, 0), (x + reach, reach), shade)
                    pen.line((x, reach), (x + reach, 0), shade)
            pen.disc(box.centre, 16.5 * unit, colour, _PAPER, 2 * unit)
            pen.disc(box.centre, 6 * unit, _PAPER)

    def _small(self, box: Box, look: CardLook, piece: Piece | None) -> None:
        pen, panel, unit = self.pen, look.panels[0], box.width / 100
        colour = panel.colour or _PAPER
        fill = None if self.settings.saves_ink else colour
        ink = ink_on(fill or _WHITE)
        if look.shape == "token":
            pen.disc(box.centre, 48 * unit, fill, _FAINT if fill else colour, 0.2 if fill else 1)
        else:
            pen.box(self._bled(box), fill)
        sign = box.inset(17 * unit, 20 * unit)
        if panel.picture:
            pen.picture(panel.picture, sign, fills=False)
        elif panel.pips is not None and 0 <= panel.pips < len(_PIPS):
            for row, column in (divmod(at - 1, 3) for at in _PIPS[panel.pips]):
                pen.disc(((25 + 25 * column) * unit, (22 + 23 * row) * unit), 8.5 * unit, ink)
        else:
            words = (panel.icon,) if panel.icon else capital(panel.title)
            self._write(sign, words, 45 * unit, "bold", ink, tinted=False)
        if piece:
            y = box.bottom - _LINE - (9 * unit if look.shape == "token" else 0.3)
            self._write(Box(0, y, box.width, _LINE), piece.mark, FLOOR, colour=ink)

    def _card(self, box: Box, look: CardLook, piece: Piece | None) -> None:
        sides = [panel.side for panel in look.panels]
        across, count = "left" in sides or "right" in sides, len(sides)
        order = sorted(range(count), key=lambda n: sides[n] not in ("top", "left"))
        for place, number in enumerate(order):
            if across:
                part = box._replace(x=place * box.width / count, width=box.width / count)
            else:
                part = box._replace(y=place * box.height / count, height=box.height / count)
            notes = piece.small_print[number] if piece and number < len(piece.small_print) else ""
            mark = piece.mark if piece and place == count - 1 else ""
            self._panel(part, box, look.panels[number], notes, mark)
            if place:
                end = (part.x, part.bottom) if across else (part.right, part.y)
                # A dark line would be taken for one to cut along.
                self.pen.line((part.x, part.y), end, _NO_COLOUR, 0.3)

    def _panel(self, box: Box, card: Box, panel: Panel, notes: str, mark: str) -> None:
        """A half keeps to its own side of the card, so that it reads when the other is covered."""
        unit, colour = min(card.width, card.height / 1.2) / 100, panel.colour or _NO_COLOUR
        is_narrow, is_low = box.width < card.width, box.height < card.height
        if not self.settings.saves_ink:
            self.pen.box(self._to_the_edge(box, card), mixed(colour, _PAPER, 0.13))
        band, body = box.split((40 if is_narrow else 19 if is_low else 22) * unit)
        self._band(band, card, panel, unit, is_narrow)
        body = body.inset((3 if is_narrow else 5) * unit, 1.5 * unit)
        body, foot = body.split(body.height - _LINE - unit)
        write(self.pen, foot._replace(height=_LINE), mark, FLOOR, colour=_FAINT, align="right")
        if notes:
            height = height_of(self.pen, (notes,), body.width, max(FLOOR, 4.5 * unit))
            body, row = body.split(body.height - min(height, body.height / 3))
            self._write(row, notes, 4.5 * unit, colour=_FAINT)
        if len(panel.corners) == _BADGES:
            body, row = body.split(body.height - (11 if is_low else 16) * unit)
            self._second_badge(row, panel.corners[1], unit)
        if panel.type_line:
            row, body = body.split((12 if is_narrow else 7.5) * unit)
            self._write(row, panel.type_line, (4.5 if is_narrow else 5.5) * unit, "italic", _FAINT)
        self._body(body, panel, unit)

    def _band(self, band: Box, card: Box, panel: Panel, unit: float, is_narrow: bool) -> None:
        colour, ink = panel.colour or _NO_COLOUR, _TEXT
        if self.settings.saves_ink:
            edge = self._to_the_edge(band, card)
            self.pen.line((edge.x, band.bottom), (edge.right, band.bottom), colour, 1.5 * unit)
        else:
            self.pen.box(self._to_the_edge(band, card), colour)
            ink = ink_on(colour)
        name = row = band.inset(3.5 * unit, 2 * unit)
        if is_narrow:
            row, name = row.split(18 * unit)
        if 0 < len(panel.corners) <= _BADGES:
            slot = row._replace(width=19 * unit)
            disc, caption = slot.split(slot.height - _LINE)
            self._badge(disc, panel.corners[0], unit)
            self._write(caption, panel.corners[0].name, FLOOR, colour=ink)
            if not is_narrow:
                name = name._replace(x=slot.right + unit, width=name.width - slot.width - unit)
        if panel.icon and (not panel.icon.sign or panel.icon.sign not in panel.title):
            slot = row._replace(x=row.right - 13 * unit, width=13 * unit)
            self._write(slot, (panel.icon,), 11 * unit, colour=ink, tinted=False)
            if not is_narrow:
                name = name._replace(width=name.width - slot.width)
        self._write(name, capital(panel.title), (7.5 if panel.side else 10) * unit, "bold", ink)

    def _badge(self, box: Box, corner: Corner, unit: float) -> None:
        spare = (box.width - box.height) / 2 if len(corner.text) < 3 else 0
        shape = box.inset(max(0, spare), 0)
        self.pen.box(shape, _WHITE, "#999999", round_=min(shape.width, shape.height) / 2)
        self._write(shape.inset(unit, 0), corner.text, box.height * 0.68, "bold")

    def _second_badge(self, row: Box, corner: Corner, unit: float) -> None:
        width = row.height * 1.25
        self._badge(row._replace(x=row.right - width, width=width), corner, unit)
        caption, size = row._replace(width=row.width - width - unit), 5.5 * unit
        self._is_whole &= write(self.pen, caption, _caption(corner), size, align="right")

    def _body(self, box: Box, panel: Panel, unit: float) -> None:
        text, size = panel.text, (6 if panel.side else 7.5) * unit
        is_short = not panel.is_wordy
        has_figures = len(panel.corners) > _BADGES
        needed = 0.0 if not text else height_of(self.pen, text, box.width, size) + 3 * unit
        needed = 22 * unit if text and is_short else needed
        emblem = _emblem(panel)
        if panel.picture or has_figures:
            top, box = box.split(box.height - min(needed, box.height * 0.6))
            if panel.picture and has_figures:
                art, top = top.split(top.height / 2)
            else:
                art = top
            if panel.picture:
                self.pen.picture(panel.picture, art.inset(0, unit))
            if has_figures:
                self._figures(top, panel.corners, unit)
        elif emblem and box.height - needed > 24 * unit:
            top, box = box.split(
                box.height - needed if is_short else min(box.height - needed, 34 * unit)
            )
            is_large = is_short and len(as_text(emblem)) <= _SIGN
            self._write(top, emblem, (40 if is_large else 20) * unit, "display")
        if text:
            self._write(
                box, text, 12 * unit if is_short else size, "display" if is_short else "plain"
            )

    def _figures(self, box: Box, corners: tuple[Corner, ...], unit: float) -> None:
        height = box.height / len(corners)
        for number, corner in enumerate(corners):
            row = Box(box.x + 2 * unit, box.y + number * height, box.width - 4 * unit, height)
            name = row._replace(width=row.width * 0.72)
            value = row._replace(x=name.right, width=row.width - name.width)
            self._is_whole &= write(self.pen, name, _caption(corner), 9 * unit, align="left")
            self._is_whole &= write(self.pen, value, corner.text, 13 * unit, "bold", align="right")
            self._is_whole &= height >= FLOOR


def _caption(corner: Corner) -> Words:
    return (corner.icon, f" {corner.name}") if corner.icon else (corner.name,)


def _emblem(panel: Panel) -> Words:
    """Find what fills a card that has little to read."""
    icon, title = panel.icon, panel.title
    if panel.is_wordy:
        return (icon,) if icon and not panel.side else ()
    number = re.search(r"(?:^|\s)(-?\d+)(?:$|\s)", title)
    large = title.replace(icon.sign if icon else "", "") if len(title) <= 3 else ""
    large = large or (number[1] if number else "")
    large = large or (panel.corners[0].text if panel.corners and not icon else "")
    shown: list[str | Icon | None] = [large, icon]
    return tuple(filter(None, shown)) or (() if panel.text else (title,))


def _pictures(look: CardLook) -> list[str]:
    found: list[str | None] = []
    for panel in look.panels:
        parts = [
            *panel.text,
            *panel.type_line,
            *panel.edges,
            panel.icon,
            *(one.icon for one in panel.corners),
        ]
        found += [panel.picture, *(part.picture for part in parts if isinstance(part, Icon))]
    return [key for key in found if key]
