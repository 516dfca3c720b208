"""Draws one card, or the gap where one could lie, in three sizes."""

from dataclasses import dataclass
from enum import Enum, IntEnum, auto
from typing import NamedTuple

from rich.cells import cell_len
from rich.style import Style

from tablerules.diagnostics.wording import inert, spoken
from tablerules.engine.knowledge.names import HIDDEN
from tablerules.engine.knowledge.views import CardView
from tablerules.terminal.screen.blocks import Block, above, centred, line, wrap
from tablerules.terminal.screen.legend import Legend
from tablerules.terminal.screen.palette import ACCENT, BACK, CURSOR, MUTED, STRONG, paint, tint

SIDES = {"top": "▲", "bottom": "▼", "left": "◀", "right": "▶"}
UNSEEN = CardView(HIDDEN, hidden=True)
_WIDEST = 26
_JOINER = "\N{FIGURE SPACE}"  # keeps words together on one line


class Size(IntEnum):
    STRIP = 0  # one line for each face, without a frame
    SMALL = 1
    LARGE = 2


class Mark(Enum):
    NONE = auto()
    FADED = auto()  # its neighbours can be picked, but not this one
    OFFERED = auto()
    CURSOR = auto()
    PICKED = auto()  # at an earlier stage of this move
    TOUCHED = auto()  # by the latest move


IN_REACH = (Mark.OFFERED, Mark.CURSOR)


class _Look(NamedTuple):
    frame: str  # corners clockwise from the top left, then across and down
    ends: str  # of a strip


_LOOKS = {
    Mark.NONE: _Look("╭╮╯╰─│", "▏▕"),
    Mark.FADED: _Look("╭╮╯╰─│", "▏▕"),
    Mark.OFFERED: _Look("┏┓┛┗━┃", "[]"),
    Mark.CURSOR: _Look("╔╗╝╚═║", "»«"),
    Mark.PICKED: _Look("✓✓✓✓─│", "✓✓"),
    Mark.TOUCHED: _Look("*╮╯╰─│", "*▕"),
}
_GAP = _Look("┌┐┘└╌╎", "  ")
_TRUNK_ENDS = "┃┃"
_SIDE_ENDS: dict[str | None, str] = {"top": "▲▲", "bottom": "▼▼", "left": "◀ ", "right": " ▶"}


class _Face(NamedTuple):
    """A whole card, or one of its faces."""

    words: str
    style: Style
    foot: str = ""


def faceless(card: CardView) -> bool:
    return card.hidden and card.face is None


def faces_of(card: CardView) -> list[tuple[str, CardView]]:
    """What there is to read on a card, each with the sign of its side."""
    if len(card.faces) < 2:
        return [("", card)]
    return [(SIDES.get(face.face or "", ""), face) for face in card.faces]


@dataclass(frozen=True, slots=True)
class CardPainter:
    legend: Legend
    size: Size
    brief: bool = False  # labels in their short form
    least: int = 0  # the width of a grid's cells
    trunk: bool = False  # other cards lie around it
    side: str | None = None  # of the card beside which it lies

    def card(self, card: CardView, mark: Mark, room: int, count: int = 1, tag: str = "") -> Block:
        """`count` equal cards as one. A label is wrapped to fit the room, and never cut."""
        look = _LOOKS[mark]
        if not faceless(card):
            faces = self._faces(card, mark, count)
        elif self.size is Size.STRIP:
            words = tag or (str(count) if count > 1 else "")
            faces = [_Face(centred(words, max(self.least, len(words) + 2), "░"), paint(BACK))]
        else:
            faces = [_Face(f"░{_JOINER}{count}{_JOINER}░" if count > 1 else "", paint(BACK))]
        if self.size is Size.STRIP:
            ends = look.ends
            if mark in (Mark.NONE, Mark.FADED):
                ends = _TRUNK_ENDS if self.trunk else _SIDE_ENDS.get(self.side, ends)
            if card.remembered:
                faces[0] = faces[0]._replace(words=f"~{faces[0].words}")
            return self._strip(faces, look._replace(ends=ends), mark, room)
        tag = "~" * card.remembered + tag
        return self._box(faces, look, mark, room, tag, "░" if faceless(card) else " ")

    def gap(self, mark: Mark, tag: str = "") -> Block:
        offered = mark in IN_REACH
        look = _LOOKS[mark] if offered or mark is Mark.PICKED else _GAP
        face = _Face(inert(tag) or ("+" if offered else "·"), ACCENT if offered else MUTED)
        if self.size is Size.STRIP:
            return self._strip([face], look, mark, _WIDEST)
        return self._box([face], look, mark, _WIDEST)

    def _faces(self, card: CardView, mark: Mark, count: int) -> list[_Face]:
        faded = card.remembered or mark in (Mark.FADED, Mark.PICKED)
        notes = [f", {spoken(one.name)} {one.text}" for one in card.variables if not one.quiet]
        ending = "".join(notes) + (f" ×{count}" if count > 1 else "")
        faces = []
        for sign, face in faces_of(card):
            lead, foot = sign, ""
            figure = self.legend.figure(face.rule) if card.face is None else None
            if figure and self.size is Size.STRIP:
                lead = (lead or "•") + figure[1]
            elif figure:
                foot = " ".join(figure)
            label = self.legend.brief(face.label) if self.brief else face.label
            last = not card.faces or face is card or face is card.faces[-1]
            words = (lead and lead + _JOINER) + inert(label + ending * last)
            plain = self.side is None or faded or mark in IN_REACH
            style = paint(face.colour, faded) if plain else tint(face.colour)
            faces.append(_Face(words, style, foot))
        return faces

    def _strip(self, faces: list[_Face], look: _Look, mark: Mark, room: int) -> Block:
        rows = [(one, face.style) for face in faces for one in _lines(face.words, room - 2)]
        inner = max(self.least, *(cell_len(words) for words, _ in rows))
        more = CURSOR if mark is Mark.CURSOR else STRONG if self.trunk else None

        def filled(words: str) -> str:
            return centred(words, inner) if self.least else words + " " * (inner - cell_len(words))

        ends = [look.ends] * len(rows)
        if self.side and mark in (Mark.NONE, Mark.FADED):
            ends[1:] = ["  "] * (len(rows) - 1)  # one arrow for one card
        elif len(faces) > 1:  # corners hold the faces together, and apart from the next row's
            ends = [look.frame[:2], *[look.frame[5] * 2] * (len(rows) - 2), look.frame[3:1:-1]]
        return above(
            line((filled(words).join(pair), style + more))
            for (words, style), pair in zip(rows, ends, strict=True)
        )

    def _inner_width(self, faces: list[_Face], room: int) -> int:
        """The narrowest at which no word is broken and the card is not too tall."""
        tallest = 3 if self.size is Size.LARGE and len(faces) == 1 else 2
        words = [word for face in faces for word in (face.foot, *face.words.split(" "))]
        least = self.least or (9 if self.size is Size.LARGE else 6)
        most = max(2, min(_WIDEST, room - 2))
        for inner in range(max(least, *map(cell_len, words)), most):
            if all(len(_lines(face.words, inner)) <= tallest for face in faces):
                return inner
        return most

    def _box(
        self, faces: list[_Face], look: _Look, mark: Mark, room: int, tag: str = "", fill: str = " "
    ) -> Block:
        inner = self._inner_width(faces, room)
        top_left, top_right, bottom_right, bottom_left, across, down = tuple(look.frame)
        body = [(one, face.style) for face in faces for one in _lines(face.words, inner)]
        head, foot = f" {tag} " if tag else "", faces[-1].foot
        if len(faces) == 2:
            head = head or faces[0].foot
            body = [(one, face.style) for face in faces for one in _two(_lines(face.words, inner))]
        elif len(faces) > 2:
            foot = ""
        elif self.size is Size.SMALL and len(body) == 2 and not foot:
            foot = body.pop()[0]  # in the frame, so that a grid keeps its shape
        if self.size is Size.LARGE and len(body) < 3:
            body = [("", body[0][1])] * (len(body) == 1) + body + [("", body[-1][1])]

        def row(start: str, words: str, end: str, style: Style, filler: str) -> Block:
            edge = CURSOR if mark is Mark.CURSOR else style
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


def _two(lines: list[str]) -> list[str]:
    return lines + [""] * (2 - len(lines))


def _lines(words: str, inner: int) -> list[str]:
    """A list is broken at its commas where it can be."""
    if ", " in words and all(cell_len(phrase) < inner for phrase in words.split(", ")):
        words = ", ".join(phrase.replace(" ", _JOINER) for phrase in words.split(", "))
    return [one.replace(_JOINER, " ") for one in wrap(words, inner)]
