"""Gives the sizes of cards and of paper. All lengths in this package are in millimetres."""

import re
from typing import NamedTuple

from tablerules.diagnostics.wording import joined
from tablerules.paper import PaperError

POINTS = 72 / 25.4  # in a millimetre
_SMALLEST, _LARGEST = 15, 300
_NUMBER = r"(\d{1,4}(?:[.,]\d+)?)"
_CUSTOM = re.compile(rf'{_NUMBER} *[x×] *{_NUMBER} *(mm|cm|in|")?')
_UNITS = {None: 1, "mm": 1, "cm": 10, "in": 25.4, '"': 25.4}


class Size(NamedTuple):
    width: float
    height: float


class Box(NamedTuple):
    """A box is measured from the top left, as one reads."""

    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def centre(self) -> tuple[float, float]:
        return self.x + self.width / 2, self.y + self.height / 2

    def inset(self, across: float, down: float) -> "Box":
        return Box(self.x + across, self.y + down, self.width - 2 * across, self.height - 2 * down)

    def split(self, height: float) -> tuple["Box", "Box"]:
        """Split off so much at the top from the rest."""
        rest = self._replace(y=self.y + height, height=self.height - height)
        return self._replace(height=height), rest


PAPERS = {"a4": Size(210, 297), "letter": Size(215.9, 279.4)}
CARD_SIZES = {
    "poker": Size(63, 88),
    "bridge": Size(57, 89),
    "euro": Size(59, 92),
    "mini": Size(41, 63),
    "mini-euro": Size(44, 68),
    "tarot": Size(70, 120),
    "square": Size(70, 70),
}
TOKEN, DIE = Size(22, 22), Size(16, 16)


def card_size(written: str) -> Size:
    word = written.strip().casefold()
    if word in CARD_SIZES:
        return CARD_SIZES[word]
    found = _CUSTOM.fullmatch(word)
    if not found:
        raise PaperError(
            f'"{written}" is no size: write {joined(CARD_SIZES, "or")}, or 50x75 or 2.5x3.5in'
        )
    size = Size(*(float(one.replace(",", ".")) * _UNITS[found[3]] for one in found.groups()[:2]))
    if not _SMALLEST <= min(size) <= max(size) <= _LARGEST:
        inches = "" if found[3] else '; for inches, add "in"'
        raise PaperError(f"a card's sides are from {_SMALLEST} to {_LARGEST} mm{inches}")
    return size
