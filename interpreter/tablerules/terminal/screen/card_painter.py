"""Draws one card, or the gap where one could lie, in three sizes."""

from dataclasses import dataclass
from enum import Enum, IntEnum, auto
from typing import NamedTuple

from rich.cells import cell_len
from rich.style import Style

from tablerules.diagnostics.wording import inert
from tablerules.match.scenes.scene import ScenePiece
from tablerules.model.looks import Panel, Side
from tablerules.terminal.screen.blocks import Block, above, centred, line, paragraph, wrap
from tablerules.terminal.screen.palette import ACCENT, CURSOR, MUTED, STRONG, paint, tint
from tablerules.terminal.tile_text import inner_width, tile_rows

ARROWS: dict[Side | None, str] = {"top": "▲", "bottom": "▼", "left": "◀", "right": "▶"}
_CORNERS = 2  # More are listed with their names.
_PIPS = ("   | ● |   ", "●  |   |  ●", "●  | ● |  ●", "● ●|   |● ●", "● ●| ● |● ●", "● ●|● ●|● ●")
_SMALL_DICE, _IVORY = "⚀⚁⚂⚃⚄⚅", "#ffffff"
_WIDEST = 26
_JOINER = "\N{BRAILLE PATTERN BLANK}"  # Rich would break a line at any real space.


class CardSize(IntEnum):
    STRIP = 0  # Each face takes one line, without a frame.
    SMALL = 1
    LARGE = 2


class SpotMark(Enum):
    NONE = auto()
    FADED = auto()  # Its neighbours can be picked, but not this one.
    OFFERED = auto()
    REMARKED = auto()  # It is offered, and the ruleset has a remark on it.
    CURSOR = auto()
    PICKED = auto()  # An earlier stage of this move picked it.
    TOUCHED = auto()  # The latest move touched it.


IN_REACH = (SpotMark.OFFERED, SpotMark.REMARKED, SpotMark.CURSOR)


class _Frame(NamedTuple):
    lines: str  # The corners go clockwise from the top left. Across and down follow.
    ends: str  # These frame a strip.


_FRAMES = {
    SpotMark.NONE: _Frame("╭╮╯╰─│", "▏▕"),
    SpotMark.FADED: _Frame("╭╮╯╰─│", "▏▕"),
    SpotMark.OFFERED: _Frame("┏┓┛┗━┃", "[]"),
    SpotMark.REMARKED: _Frame("✦✦┛┗━┃", "✦]"),
    SpotMark.CURSOR: _Frame("╔╗╝╚═║", "»«"),
    SpotMark.PICKED: _Frame("✓✓✓✓─│", "✓✓"),
    SpotMark.TOUCHED: _Frame("*╮╯╰─│", "*▕"),
}
_GAP = _Frame("┌┐┘└╌╎", "  ")
_HOST_ENDS = "┃┃"
_SIDE_ENDS: dict[Side | None, str] = {"top": "▲▲", "bottom": "▼▼", "left": "◀ ", "right": " ▶"}


class _Face(NamedTuple):
    """Holds the text of a whole card, or of one of its faces."""

    phrases: list[str]  # Commas join them.
    style: Style
    foot: str = ""
    head: str = ""

    @property
    def words(self) -> str:
        return inert(", ".join(self.phrases))

    def lines(self, inner: int) -> list[str]:
        """Wrap the words. They are broken between phrases where they can be."""
        words = self.words
        if len(self.phrases) > 1 and all(cell_len(inert(one)) < inner for one in self.phrases):
            words = ", ".join(one.replace(" ", _JOINER) for one in self.phrases)
        return [one.replace(_JOINER, " ") for one in wrap(words, inner)]


@dataclass(frozen=True, slots=True)
class CardPainter:
    size: CardSize
    brief: bool = False  # Labels take their short form.
    flat: bool = False  # A card's halves share one line.
    least: int = 0  # A grid's cells are at least this wide.
    host: bool = False  # Other cards lie around it.
    side: Side | None = None  # It lies at this side of another card.

    def card(
        self, card: ScenePiece, mark: SpotMark, room: int, count: int = 1, tag: str = ""
    ) -> Block:
        """Draw `count` equal cards as one. A label is wrapped to fit the room, and never cut."""
        frame, sign = _FRAMES[mark], "~" if card.remembered else ""
        back = paint(card.look.panels[0].colour)
        if card.look.panels[0].pips and self.size is not CardSize.STRIP and not self.least:
            return self._die(card, mark, tag)
        if card.look.panels[0].edges and self.size is not CardSize.STRIP:
            return self._tile(card, mark, count)
        if not card.faceless:
            faces = self._faces(card, mark, count)
        elif card.values:  # The viewer was told something of it.
            told = [f"{one.name} {one.text}" for one in card.values]
            faces = [_Face(_between("░ ", told, _times(count)), back)]
        elif self.size is CardSize.STRIP:
            words = tag or (str(count) if count > 1 else "")
            faces = [_Face([centred(words, max(self.least, len(words) + 2), "░")], back)]
        else:
            faces = [_Face([f"░{_JOINER}{count}{_JOINER}░" if count > 1 else ""], back)]
        if self.size is CardSize.STRIP:
            ends = frame.ends
            if mark in (SpotMark.NONE, SpotMark.FADED):
                ends = _HOST_ENDS if self.host else _SIDE_ENDS.get(self.side, ends)
                ends = f"{ARROWS[self.side]} " if self.flat and self.side else ends
            lead = f"{sign}{tag}{_JOINER}" if tag and self.host else sign
            if self.flat and self.side and mark not in (SpotMark.NONE, SpotMark.FADED):
                lead += ARROWS[self.side]  # The mark has taken its place.
            faces[0] = faces[0]._replace(phrases=_between(lead, faces[0].phrases))
            return self._strip(faces, frame._replace(ends=ends), mark, room)
        fill = "░" if card.faceless and not card.values else " "
        return self._box(faces, frame, mark, room, sign + tag, fill)

    def _die(self, die: ScenePiece, mark: SpotMark, tag: str) -> Block:
        [panel] = die.look.panels
        assert panel.pips is not None
        style = paint(panel.colour or _IVORY, mark in (SpotMark.FADED, SpotMark.PICKED))
        edge = CURSOR if mark is SpotMark.CURSOR else style
        top_left, top_right, bottom_right, bottom_left, across, down = tuple(_FRAMES[mark].lines)
        name = panel.label
        if name == panel.own_label:  # Otherwise it takes all of it to tell the dice apart.
            name = panel.own_label.removesuffix(str(panel.pips))
        name = inert(name.strip())
        inner = max(7, cell_len(name))
        rows = (centred(" ".join(row), inner) for row in _PIPS[panel.pips - 1].split("|"))
        return above(
            [
                line((top_left + centred(tag, inner, across) + top_right, edge)),
                *(line((down, edge), (row, style), (down, edge)) for row in rows),
                line((bottom_left + centred(name, inner, across) + bottom_right, edge)),
            ]
        )

    def _tile(self, tile: ScenePiece, mark: SpotMark, count: int) -> Block:
        [panel] = tile.look.panels
        faded = tile.remembered or mark in (SpotMark.FADED, SpotMark.PICKED)
        style = CURSOR if mark is SpotMark.CURSOR else paint(panel.colour, faded)
        inner = max(self.least, inner_width([panel]))
        drawn = [
            line(*((text, paint(edge.colour) + STRONG if edge else style) for text, edge in row))
            for row in tile_rows(panel, inner, _FRAMES[mark].lines)
        ]
        notes = [f"{one.name} {one.text}".rstrip() for one in tile.values]
        if not self.least:  # On a board, there is no room for numbers.
            notes += (f"{one.icon or one.name} {one.text}" for one in panel.corners)
        if words := (", ".join(notes) + _times(count)).strip():
            drawn.append(paragraph(words, inner + 2, MUTED))
        return above(drawn)

    def gap(self, mark: SpotMark, tag: str = "") -> Block:
        offered = mark in IN_REACH
        frame = _FRAMES[mark] if offered or mark is SpotMark.PICKED else _GAP
        arrow = ARROWS.get(self.side, "") if self.flat else ""
        face = _Face([tag or (f"{arrow}+" if offered else "·")], ACCENT if offered else MUTED)
        if self.size is CardSize.STRIP:
            return self._strip([face], frame, mark, _WIDEST)
        return self._box([face], frame, mark, _WIDEST)

    def _faces(self, card: ScenePiece, mark: SpotMark, count: int) -> list[_Face]:
        faded = card.remembered or mark in (SpotMark.FADED, SpotMark.PICKED)
        notes = [f"{one.name} {one.text}".rstrip() for one in card.values]
        plain = self.side is None or faded or mark in IN_REACH
        panels, faces = card.look.panels, []
        for panel in panels:
            style = paint(panel.colour, faded) if plain else tint(panel.colour)
            faces.append(self._face(panel, style, card.in_play, len(panels) > 1))
        ended = _between("", faces[-1].phrases + notes, _times(count))
        faces[-1] = faces[-1]._replace(phrases=ended)
        return faces

    def _face(self, panel: Panel, style: Style, in_play: bool, is_half: bool) -> _Face:
        sign = panel.icon.sign if panel.icon else ""
        words, after, head = panel.short if self.brief else panel.label, "", sign
        if self.size is CardSize.STRIP and not self.least and panel.short == panel.label:
            after = sign
        if panel.title != panel.label:  # The sign may be all that tells two such cards apart.
            space = _JOINER if sign and not self.brief else ""
            words, after, head = panel.title, space + sign, ""
        phrases = _between("", words.split(", ") if words == panel.own_title else [words], after)
        if panel.edges:
            phrases[-1] += f" {'·'.join(map(str, panel.edges))}"
        corners = panel.corners_beyond()
        lead, foot = ARROWS.get(panel.side, "") if is_half else "", ""
        if panel.pips:
            lead = _SMALL_DICE[panel.pips - 1]
        elif len(corners) > _CORNERS:
            phrases[-1:] = _between(f"{phrases[-1]}: ", [f"{c.name} {c.text}" for c in corners])
        elif corners and not in_play and self.size is CardSize.STRIP:
            lead = (lead or "•") + "•".join(one.text for one in corners)
        elif not in_play:
            foot = inert(" ".join(f"{one.icon or one.name} {one.text}" for one in corners))
        return _Face(_between(lead and lead + _JOINER, phrases), style, foot, inert(head))

    def _strip(self, faces: list[_Face], frame: _Frame, mark: SpotMark, room: int) -> Block:
        if self.flat and len(faces) > 1 and sum(cell_len(f.words) + 1 for f in faces) < room:
            return _one_row(faces, frame.ends, CURSOR if mark is SpotMark.CURSOR else None)
        rows = [(one, face.style) for face in faces for one in face.lines(room - 2)]
        inner = max(self.least, *(cell_len(words) for words, _ in rows))
        more = CURSOR if mark is SpotMark.CURSOR else STRONG if self.host else None

        def filled(words: str) -> str:
            return centred(words, inner) if self.least else words + " " * (inner - cell_len(words))

        ends = [frame.ends] * len(rows)
        if self.side and mark in (SpotMark.NONE, SpotMark.FADED):
            ends[1:] = ["  "] * (len(rows) - 1)  # One card has one arrow.
        elif len(faces) > 1:  # Corners hold the faces together, and apart from the next row's.
            ends = [frame.lines[:2], *[frame.lines[5] * 2] * (len(rows) - 2), frame.lines[3:1:-1]]
        return above(
            line((filled(words).join(pair), style + more))
            for (words, style), pair in zip(rows, ends, strict=True)
        )

    def _inner_width(self, faces: list[_Face], room: int) -> int:
        """Find the least width at which no word is broken and the card is not too tall."""
        tallest = 3 if self.size is CardSize.LARGE and len(faces) == 1 else 2
        words = [word for face in faces for word in (face.foot, *face.words.split(" "))]
        least = self.least or (9 if self.size is CardSize.LARGE else 6)
        most = max(2, min(_WIDEST, room - 2))
        for inner in range(max(least, *map(cell_len, words)), most):
            if all(len(face.lines(inner)) <= tallest for face in faces):
                return inner
        return most

    def _box(
        self,
        faces: list[_Face],
        frame: _Frame,
        mark: SpotMark,
        room: int,
        tag: str = "",
        fill: str = " ",
    ) -> Block:
        inner = self._inner_width(faces, room)
        top_left, top_right, bottom_right, bottom_left, across, down = tuple(frame.lines)
        body = [(one, face.style) for face in faces for one in face.lines(inner)]
        head = " ".join(filter(None, [tag, faces[0].head]))
        head, foot = head and f" {head} ", faces[-1].foot
        if len(faces) == 2:
            head = head or faces[0].foot
            body = [(one, face.style) for face in faces for one in _two(face.lines(inner))]
        elif len(faces) > 2:
            foot = ""
        elif self.size is CardSize.SMALL and len(body) == 2 and not foot:
            foot = body.pop()[0]  # It goes into the frame, so that a grid keeps its shape.
        if self.size is CardSize.LARGE and len(body) < 3:
            empty = ("", body[-1][1])
            body = [empty, *body, empty] if len(body) == 1 else [*body, empty]

        def row(start: str, words: str, end: str, style: Style, filler: str) -> Block:
            edge = CURSOR if mark is SpotMark.CURSOR else style
            middle = (edge if filler == across else style) + (STRONG if fill == " " else None)
            words = words if cell_len(words) <= inner else ""
            return line((start, edge), (centred(words, inner, filler), middle), (end, edge))

        return above(
            [
                row(top_left, head, top_right, faces[0].style, across),
                *(row(down, words, down, style, fill) for words, style in body),
                row(bottom_left, foot, bottom_right, faces[-1].style, across),
            ]
        )


def _one_row(faces: list[_Face], ends: str, more: Style | None) -> Block:
    texts = [face.words.replace(_JOINER, " ") for face in faces]
    texts = [ends[0] + texts[0], *(f" {text}" for text in texts[1:])]
    texts[-1] += ends[1]
    return line(*((text, face.style + more) for text, face in zip(texts, faces, strict=True)))


def _times(count: int) -> str:
    return f" ×{count}" if count > 1 else ""


def _two(lines: list[str]) -> list[str]:
    return lines + [""] * (2 - len(lines))


def _between(before: str, phrases: list[str], after: str = "") -> list[str]:
    first, *rest = [*phrases[:-1], phrases[-1] + after]
    return [before + first, *rest]
