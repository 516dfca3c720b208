"""Follows cards from one scene to the next, for a screen that lets them move."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import count

from tablerules.engine.knowledge.events import Event
from tablerules.match.scene import Area, Holding, Piece, Place, Scene, Spot


class Handles:
    """For one viewer. It reads only that viewer's scenes and events, so a handle tells nothing new.

    A card that goes out of sight loses its handle, and gets another when it shows again.
    """

    def __init__(self) -> None:
        self._numbers = count(1)
        self._last: dict[Spot, Piece] = {}

    def follow(self, scene: Scene, events: Sequence[Event]) -> Scene:
        """The scene with handles. The events are those since the scene before."""
        pieces = scene.pieces()
        sources, shuffled = _sources(events), {e.target for e in events if e.kind == "shuffle"}
        left: dict[str, dict[Spot, Piece]] = {}
        for spot, piece in self._last.items():
            if piece.handle is not None and spot.place not in shuffled:
                left.setdefault(spot.place, {})[spot] = piece
        found: dict[Spot, Piece] = {}

        def claim(spot: Spot, place: str, among: Sequence[Spot] | None = None) -> None:
            free = left.get(place, {})
            for old in free if among is None else among:
                if spot not in found and old in free and _may_become(free[old], pieces[spot]):
                    origin = None if place == spot.place else place
                    found[spot] = _handled(pieces[spot], free.pop(old).handle, origin)
                    return

        shown = [spot for spot, one in pieces.items() if not one.faceless and not one.remembered]
        for spot in shown:
            claim(spot, spot.place, [spot])
        for spot in shown:
            claim(spot, spot.place)
        for spot in shown:
            arrivals = sources.get(spot.place, [])
            named = [place for place, label in arrivals if label == pieces[spot].look.label]
            for place in named:
                claim(spot, place)
            if spot not in found:
                origin = named[-1] if named else None
                found[spot] = _handled(pieces[spot], next(self._numbers), origin)
        self._last = found
        return replace(
            scene,
            shared=_holding(scene.shared, found),
            seats=tuple(_holding(one, found) for one in scene.seats),
            teams=tuple(_holding(one, found) for one in scene.teams),
        )


def _handled(piece: Piece, handle: int | None, origin: str | None) -> Piece:
    own = piece.look, piece.remembered, piece.in_play, piece.tag, piece.values, piece.areas
    return Piece(*own, handle, origin)


def _sources(events: Sequence[Event]) -> dict[str, list[tuple[str, str]]]:
    """For each place, where the cards that arrived there came from, and their labels."""
    sources: dict[str, list[tuple[str, str]]] = {}
    for event in events:
        if event.kind == "move" and event.target:
            for one in event.cards:
                arrival = (one.zone, one.card.label)
                earlier = [old for old in sources.get(one.zone, ()) if old[1] == one.card.label]
                sources.setdefault(event.target, []).extend([*earlier[-1:], arrival])
        elif event.kind == "swap":
            for one, other in zip(event.cards, reversed(event.cards), strict=True):
                sources.setdefault(other.zone, []).append((one.zone, one.card.label))
    return sources


def _may_become(old: Piece, new: Piece) -> bool:
    """A card changes its look when one of its faces is played, or it is taken back."""
    if old.look is new.look or old.look == new.look:
        return True
    before, after = ({panel.label for panel in one.look.panels} for one in (old, new))
    return old.in_play != new.in_play and not before.isdisjoint(after)


def _holding(holding: Holding, found: dict[Spot, Piece]) -> Holding:
    return replace(holding, areas=_areas(holding.areas, found))


def _areas(areas: Sequence[Area], found: dict[Spot, Piece]) -> tuple[Area, ...]:
    def piece(spot: Spot, old: Piece) -> Piece:
        new = found.get(spot, old)
        return replace(new, areas=_areas(old.areas, found)) if old.areas else new

    def place(old: Place) -> Place:
        if all(one.faceless and not one.areas for one in old.pieces):
            return old
        pieces = (piece(Spot(old.id, number), one) for number, one in enumerate(old.pieces, 1))
        return Place(old.id, old.key, tuple(pieces), old.side, old.at)

    return tuple(replace(area, places=tuple(map(place, area.places))) for area in areas)
