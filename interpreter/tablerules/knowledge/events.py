"""What one seat saw happen, as data and as a sentence."""

import re
from dataclasses import asdict, dataclass, field
from itertools import groupby
from typing import Any

from tablerules.diagnostics.wording import counted, joined
from tablerules.engine.views import CardView

_OWNER = re.compile(r"(?:seat|team) \d+(?= )")


@dataclass(frozen=True, slots=True)
class Sighting:
    """A card in an event. `number` counts from 1 at the bottom, where the place is known."""

    card: CardView
    zone: str  # as `ZoneView.place`
    number: int | None


@dataclass(frozen=True, slots=True)
class Event:
    # start, act, move, turn, show, tell, swap, reverse, shuffle, roll, uncover, pick, set or say
    kind: str
    text: str
    seat: int | None = None  # who acted
    cards: list[Sighting] = field(default_factory=list)  # where they lay before
    target: str | None = None  # the zone that they went to, or that was shuffled or reversed
    quiet: bool = False  # bookkeeping that a log for people leaves out
    to_bottom: bool = False  # of a move: the cards went under the target's
    audience: list[int] | None = None  # of a show or a tell: its seats, unless it is for all

    def __str__(self) -> str:
        return self.text

    def key(self) -> list[object]:
        """Short, and different for any two events that a seat can tell apart."""
        return [self.text, *((one.card.label, one.zone, one.number) for one in self.cards)]

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)


def card_list(sightings: list[Sighting]) -> str:
    """`red, blue and 2 cards`."""

    def words(card: CardView) -> str | None:
        return None if card.hidden and card.face is None else card.label

    parts: list[str] = []
    for label, run in groupby(words(sighting.card) for sighting in sightings):
        size = len(list(run))
        if label is None:
            parts.append("a card" if size == 1 else counted(size, "card"))
        else:
            parts.append(label if size == 1 else f"{label} ×{size}")
    return joined(parts)


def cards_that(sightings: list[Sighting], one: str, several: str) -> str:
    """The cards with a verb that agrees: `red goes`, `2 cards go`."""
    return f"{card_list(sightings)} {one if len(sightings) == 1 else several}"


def in_a_sentence(place: str, is_numbered: bool = False) -> str:
    """`the deck`, `seat 2's hand`, `square 5`."""
    if owner := _OWNER.match(place):
        return f"{owner[0]}'s{place[owner.end() :]}"
    return place if is_numbered else f"the {place}"


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]
