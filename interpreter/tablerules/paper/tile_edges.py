"""Draws the edges of a square or a hexagonal tile."""

from math import cos, pi, tan

from tablerules.model.looks import Icon, Words
from tablerules.paper.pen import Pen, Point, ink_on
from tablerules.paper.sizes import Box
from tablerules.paper.text_boxes import write

_DEPTH = 0.11  # of an edge, in widths of its tile
_LINE, _WHITE = "#5a5d55", "#ffffff"


def inner_box(tile: Box, edges: int) -> Box:
    """Find the room that the edges leave for the tile's words."""
    gap = tile.width * (_DEPTH if edges == 4 else 0.265)
    return tile.inset(gap, gap)


def draw_edges(pen: Pen, tile: Box, edges: tuple[Icon, ...], bleed: float, filled: bool) -> bool:
    """A hexagon stands on a corner, as on a board. Say whether all names fit."""
    half, depth = pi / len(edges), tile.width * _DEPTH
    outer = tile.width / 2 * (1 if len(edges) == 4 else cos(half))
    is_whole = True

    def ends(far: float) -> list[Point]:
        return [(-far * tan(half), -far), (far * tan(half), -far)]

    for number, edge in enumerate(edges):
        angle = 360 * (number + (0 if len(edges) == 4 else 0.5)) / len(edges)
        fill = edge.colour if filled else None
        with pen.moved(*tile.centre, -angle):
            strip = [*ends(outer + bleed * (len(edges) == 4)), *ends(outer - depth)[::-1]]
            pen.outline(strip, fill, _LINE, 0.2)
            width = 2 * (outer - depth) * tan(half)
            box = Box(-width / 2, -outer, width, depth).inset(0, depth / 8)
            words: Words = (edge, f" {edge.name}") if edge.picture else (edge.name,)
            is_whole &= write(pen, box, words, depth * 0.6, "bold", ink_on(fill or _WHITE))
    return is_whole
