"""Fits words and icons into a box: they wrap, then shrink to a floor, and only then are cut."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from reportlab.pdfbase.pdfmetrics import stringWidth

from tablerules.documents.fonts import Style
from tablerules.model.looks import Icon, Words
from tablerules.paper.pen import Pen
from tablerules.paper.sizes import POINTS, Box

FLOOR = 5 / POINTS  # the smallest type that can still be read
_LEADING, _BASE_LINE = 1.17, 0.92  # in sizes of the type
_SHRINK = 0.93
_SPACE = 0.32
_WORD = re.compile(r"\s+|[^\s-]*-+(?=\w\w)|\S+")


class _Run(NamedTuple):
    font: str
    text: str
    width: float  # at the size 1
    icon: Icon | None = None


class _Word(NamedTuple):
    runs: list[_Run]
    after_space: bool

    @property
    def width(self) -> float:
        return sum(run.width for run in self.runs)


def write(
    pen: Pen,
    box: Box,
    words: Words | str,
    size: float,
    style: Style = "plain",
    colour: str = "#1f2421",
    align: Literal["left", "centre", "right"] = "centre",
    tinted: bool = True,
) -> bool:
    """Write words, centred from top to bottom, and say whether all of them fit."""
    pieces = _words(pen, (words,) if isinstance(words, str) else words, style)
    size = max(size, FLOOR)
    widest = max((word.width for word in pieces), default=0)
    while size > FLOOR and (
        widest * size > box.width
        or len(_lines(pieces, box.width / size)) * size * _LEADING > box.height
    ):
        size = max(FLOOR, size * _SHRINK)
    room = box.width / size
    lines = _lines([part for word in pieces for part in _broken(word, room)], room)
    kept = max(1, int(box.height / (size * _LEADING) + 1e-6))
    is_whole = len(lines) <= kept
    if not is_whole:
        [dots] = _words(pen, ("…",), style)
        lines = lines[:kept]
        while len(lines[-1]) > 1 and _width([*lines[-1], dots]) > room:
            lines[-1].pop()
        lines[-1].append(dots)
    y = box.y + (box.height - len(lines) * size * _LEADING) / 2
    for line in lines:
        spare = box.width - _width(line) * size
        x = box.x + spare * {"left": 0, "centre": 0.5, "right": 1}[align]
        for run in _runs_of(line):
            _draw(pen, run, x, y, size, colour, tinted)
            x += run.width * size
        y += size * _LEADING
    return is_whole


def height_of(pen: Pen, words: Words, width: float, size: float) -> float:
    return len(_lines(_words(pen, words, "plain"), width / size)) * size * _LEADING


def _draw(pen: Pen, run: _Run, x: float, y: float, size: float, colour: str, tinted: bool) -> None:
    icon = run.icon
    if icon and icon.picture:
        pen.picture(icon.picture, Box(x, y, size * run.width, size * _LEADING), fills=False)
    elif icon and icon.colour and tinted:
        pen.letters((x, y + size * _BASE_LINE), run.font, size, run.text, icon.colour, "#444444")
    elif run.text:
        pen.letters((x, y + size * _BASE_LINE), run.font, size, run.text, colour)


def _words(pen: Pen, words: Words, style: Style) -> list[_Word]:
    found: list[_Word] = []
    may_break, after_space = True, False
    for part in words:
        icon = part if isinstance(part, Icon) else None
        for text in [str(part)] if icon else _WORD.findall(str(part)):
            if text.isspace():
                may_break = after_space = True
                continue
            if icon and icon.picture:
                runs = [_Run("", "", _LEADING, icon)]
            else:
                pieces = pen.fonts.runs(text, "plain" if icon else style)
                runs = [_Run(font, one, stringWidth(one, font, 1), icon) for font, one in pieces]
            if may_break:
                found.append(_Word(runs, after_space))
            else:
                found[-1].runs.extend(runs)
            may_break, after_space = text.endswith("-") and len(text) > 1, False
    return found


def _broken(word: _Word, room: float) -> Iterator[_Word]:
    """A word that is too long for any line, as in a script without spaces, breaks anywhere."""
    if word.width <= room:
        yield word
        return
    after_space = word.after_space
    for run in word.runs:
        letters = [run._replace(text=one, width=stringWidth(one, run.font, 1)) for one in run.text]
        for letter in letters or [run]:
            yield _Word([letter], after_space)
            after_space = False


def _lines(words: list[_Word], room: float) -> list[list[_Word]]:
    lines: list[list[_Word]] = []
    used = 0.0
    for word in words:
        more = word.width + _SPACE if word.after_space else word.width
        if lines and used + more <= room:
            lines[-1].append(word)
            used += more
        else:
            lines.append([word._replace(after_space=False)])
            used = word.width
    return lines


def _width(line: list[_Word]) -> float:
    return sum(run.width for run in _runs_of(line))


def _runs_of(line: list[_Word]) -> list[_Run]:
    """Join a line's words with real spaces, so that a PDF's text can be searched."""
    runs: list[_Run] = []
    for word in line:
        for place, run in enumerate(word.runs):
            last = runs[-1] if runs else None
            gap = word.after_space and not place
            if last and not (last.icon or run.icon) and last.font == run.font:
                text = f"{last.text} {run.text}" if gap else last.text + run.text
                runs[-1] = last._replace(text=text, width=stringWidth(text, run.font, 1))
                continue
            if gap:
                runs.append(_Run("", "", _SPACE))
            runs.append(run)
    return runs
