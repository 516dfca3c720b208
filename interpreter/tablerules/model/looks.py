"""How a game's cards and zones look, as plain data that a terminal, a page or a sheet draws.

All of it is an author's text, and never markup. A colour is a hex code, and a picture is a key of
`Looks.pictures`.
"""

import re
from dataclasses import field
from typing import Literal

from tablerules.diagnostics.frozen import frozen
from tablerules.source.pictures import Picture

Shape = Literal["card", "tile", "token", "die"]
Side = Literal["top", "bottom", "left", "right"]
# A pile shows its top card, a row all, and a hand is a row that lies nearest to its owner. The
# zones of a card lie `around` it, each on its side. The last four are boards.
Layout = Literal["pile", "row", "hand", "around", "grid", "hexagons", "track", "map"]

SIDES: tuple[Side, ...] = ("top", "bottom", "left", "right")
BOARDS: tuple[Layout, ...] = ("grid", "hexagons", "track", "map")
BACK_COLOUR = "#35507f"
_CODES = {
    "red": "#ee7468",
    "orange": "#f5a552",
    "yellow": "#f2dc6b",
    "green": "#7cc97f",
    "cyan": "#7fd8dc",
    "blue": "#7aa9f2",
    "purple": "#bd96ec",
    "pink": "#f5aacb",
    "brown": "#c39a6e",
    "grey": "#b4b9bd",
    "black": "#26262b",
    "white": "#ffffff",
}


def colour_code(colour: str | None) -> str | None:
    return _CODES.get(colour, colour) if colour else None


@frozen
class Icon:
    name: str  # for a screen reader, and wherever the picture cannot be shown
    sign: str = ""  # a character or a few
    colour: str | None = None
    picture: str | None = None

    def __str__(self) -> str:
        return self.sign or self.name


Words = tuple[str | Icon, ...]


def as_text(words: Words) -> str:
    return "".join(map(str, words))


@frozen
class Corner:
    name: str  # "cost"
    text: str  # "2"
    icon: Icon | None = None

    def is_said_in(self, text: str) -> bool:
        """Say whether an author's text has this name and number, as in `costs 2`."""
        name, number = (re.escape(part.casefold()) for part in (self.name, self.text))
        return bool(re.search(rf"\b{name}\w? ({number}|none)(?!\w)", text.casefold()))


@frozen
class Panel:
    """What is printed on a whole card, or on one of its halves."""

    label: str  # as moves name it: "lynx (douglas fir)"
    title: str  # "lynx"
    short: str  # still unlike every other: "lynx·df"
    corners: tuple[Corner, ...] = ()
    type_line: Words = ()
    text: Words = ()
    icon: Icon | None = None
    picture: str | None = None
    colour: str | None = None
    side: Side | None = None  # the half of the card that it takes
    pips: int | None = None  # of a die
    is_wordy: bool = False  # its text is for reading. Otherwise it is printed large
    # The marks of printed cards are made from `repr`, so further fields stay out of it.
    own_label: str = field(default="", repr=False)  # as in `Appearance`
    listed: tuple[Corner, ...] = field(default=(), repr=False)  # the numbers in its type line
    edges: tuple[Icon, ...] = field(default=(), repr=False)  # as it lies, clockwise from the top

    @property
    def own_title(self) -> str:
        """Give the title in the author's words alone."""
        return self.own_label if self.title == self.label else self.title

    def corners_beyond(self, *texts: str) -> list[Corner]:
        """List the corners whose numbers are neither in the title nor in these, the author's."""
        title = self.own_title
        return [
            one
            for one in self.corners
            if one.text not in title.split() and not any(map(one.is_said_in, (title, *texts)))
        ]


@frozen
class CardLook:
    id: int  # its place in `Looks.cards`. Cards that look alike share it.
    label: str  # empty for a card's plain back
    shape: Shape
    panels: tuple[Panel, ...]  # one, or one for each face while none is in play
    is_back: bool = False


@frozen
class ZoneLook:
    title: str
    layout: Layout
    side: Side | None = None  # of the table, or of the card that has it
    colour: str | None = None
    picture: str | None = None


@frozen
class Looks:
    cards: list[CardLook] = field(default_factory=list)
    # For each of `Rules.kinds`, by the face in play. `NO_FACE` gives the card as it is printed.
    kinds: list[dict[int, CardLook]] = field(default_factory=list)
    backs: dict[str, CardLook] = field(default_factory=dict)  # by the name of a kind of card
    zones: dict[str, ZoneLook] = field(default_factory=dict)
    icons: dict[str, Icon] = field(default_factory=dict)
    pictures: dict[str, Picture] = field(default_factory=dict)
