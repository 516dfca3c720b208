"""The edges of a kind of card that can be turned. Its faces are its turnings, clockwise."""

from typing import Any, NamedTuple

UPRIGHT = 0  # A card lies so with no face in play, so this face is only ever a choice.
# Where its edges point, for each number that a card can have.
COMPASS = {4: ("N", "E", "S", "W"), 6: ("NE", "E", "SE", "SW", "W", "NW")}


class Edges(NamedTuple):
    ways: int  # to turn it, which is the number of its edges
    fields: tuple[str, ...] = ()  # clockwise from the top. A card that only turns has none
    paths: str | None = None  # the field that says which edges are joined across the tile
    fitting: tuple[tuple[Any, Any], ...] | None = None  # the pairs that fit, if not the equal ones

    def degrees(self, face: int) -> int:
        return max(face, UPRIGHT) * 360 // self.ways
