"""Gives each zone its title, its layout and its place."""

from typing import cast

from tablerules.diagnostics.wording import spoken
from tablerules.language.presentation.art import Art
from tablerules.model.boards import Shape
from tablerules.model.literals import one_line
from tablerules.model.looks import SIDES, Layout, ZoneLook
from tablerules.model.types import CardType, Enum, SeenBy, ZoneKind
from tablerules.source.tree import Node

_DECLARED = ("pile", "row", "hand")
_BOARDS: dict[Shape, Layout] = {
    Shape.SQUARES: "grid",
    Shape.HEXAGONS: "hexagons",
    Shape.TRACK: "track",
    Shape.RING: "track",
    Shape.MAP: "map",
}


def zone_look(kind: ZoneKind, node: Node, art: Art) -> ZoneLook:
    side = next((side for side in SIDES if side == node["place"].word()), None)
    word = node["layout"].word()
    return ZoneLook(
        one_line(node["title"].word() or spoken(kind.name)),
        cast(Layout, word) if word in _DECLARED else _usual_layout(kind, side is not None),
        side,
        art.declared_colour(node["colour"]),
        art.picture(node["picture"], one_line(node["picture"].word())),
    )


def _usual_layout(kind: ZoneKind, has_side: bool) -> Layout:
    keyed_by_side = isinstance(kind.key, Enum) and set(kind.key.values) <= set(SIDES)
    if isinstance(kind.per, CardType) and (has_side or keyed_by_side):
        return "around"
    if kind.board:
        return _BOARDS[kind.board.shape]
    if kind.columns:
        return "grid"
    if kind.seen_by is SeenBy.OWNER:
        return "hand"
    return "pile" if kind.seen_by in (SeenBy.NOBODY, SeenBy.TOP_ONLY) else "row"
