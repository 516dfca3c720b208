"""The table as one viewer sees it, with a look and a place for everything. Front ends draw it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from tablerules.model.looks import BOARDS, CardLook, Layout, Panel, Side
from tablerules.model.value_words import ZoneName


class Spot(NamedTuple):
    """Something to point at: a place, or the card with this number in it, from 1."""

    place: ZoneName
    number: int | None = None


@dataclass(frozen=True, slots=True)
class ShownVariable:
    """A variable. A flag that is set has no text, and one that is not is left out."""

    name: str
    text: str = ""


@dataclass(frozen=True, slots=True)
class ScenePiece:
    """A card, a token or a die."""

    look: CardLook
    remembered: bool = False  # out of sight, but kept for the viewer by `assist`
    in_play: bool = False  # one of its faces is
    tag: str = ""  # the number by which the log and the moves name it
    values: tuple[ShownVariable, ...] = ()
    areas: tuple["Area", ...] = ()  # its own zones
    handle: int | None = None  # the same from scene to scene, until the viewer loses track of it
    origin: str | None = None  # the place from which it has just come

    @property
    def faceless(self) -> bool:
        return not self.look.label


@dataclass(frozen=True, slots=True)
class ScenePlace:
    """One zone, with the pieces in it."""

    id: ZoneName
    key: str = ""  # a cell's name
    pieces: tuple[ScenePiece, ...] = ()  # bottom first
    side: Side | None = None  # of the card that has it
    at: tuple[float, float] | None = None  # on a board: its middle, across and down, in cells


@dataclass(frozen=True, slots=True)
class Area:
    """One entry of `zones` for one owner: a single place, or one for each key."""

    name: str
    title: str
    layout: Layout
    places: tuple[ScenePlace, ...]
    columns: int | None = None  # of a grid that a single place's cards make
    links: tuple[tuple[int, int], ...] = ()  # of a map or a track: pairs of its places, from 0
    ordered: bool = True
    covered: bool = False  # its cards are hidden as a rule
    side: Side | None = None  # of the table
    colour: str | None = None
    picture: str | None = None

    @property
    def is_board(self) -> bool:
        return self.layout in BOARDS

    @property
    def tiles(self) -> list[Panel]:
        """What lies on top of its places and has edges."""
        tops = (place.pieces[-1].look.panels[0] for place in self.places if place.pieces)
        return [panel for panel in tops if panel.edges]

    @property
    def neighbours(self) -> list[list[str]]:
        """The names of the places to which a link leads, for each place."""
        found: list[list[str]] = [[] for _ in self.places]
        for one, other in self.links:
            found[one].append(self.places[other].key)
            found[other].append(self.places[one].key)
        return found


@dataclass(frozen=True, slots=True)
class Holding:
    """What a seat or a team has, or what all share."""

    title: str = ""
    areas: tuple[Area, ...] = ()
    values: tuple[ShownVariable, ...] = ()
    score: int | None = None  # while it is public
    acting: bool = False
    team: int | None = None


@dataclass(frozen=True, slots=True)
class Scene:
    viewer: int | None  # a seat, counting from 0
    shared: Holding
    seats: tuple[Holding, ...]
    teams: tuple[Holding, ...] = ()
    verdict: str = ""  # once the game is over

    @property
    def areas(self) -> list[Area]:
        return [area for one in (self.shared, *self.teams, *self.seats) for area in one.areas]

    def pieces(self) -> dict[Spot, ScenePiece]:
        return {
            Spot(place.id, number): piece
            for _, place in all_places(self.areas)
            for number, piece in enumerate(place.pieces, 1)
        }


def all_places(areas: Iterable[Area]) -> Iterator[tuple[Area, ScenePlace]]:
    """Yield each place with its area, those on cards included."""
    for area in areas:
        for place in area.places:
            yield area, place
            for piece in place.pieces:
                yield from all_places(piece.areas)
