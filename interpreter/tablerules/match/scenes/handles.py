"""Follows cards from one scene to the next, for a screen that lets them move."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import count
from typing import NamedTuple

from tablerules.engine.memo import Memo
from tablerules.knowledge.events import Event
from tablerules.match.scenes.scene import Area, Holding, Scene, ScenePiece, ScenePlace, Spot


class _Handle(NamedTuple):
    handle: int
    origin: str | None


class Handles:
    """Numbers cards from one viewer's scenes and events alone, so a handle tells nothing new.

    A card that goes out of sight loses its handle, and gets another when it shows again.
    """

    def __init__(self) -> None:
        self._numbers = count(1)
        self._pieces: dict[Spot, ScenePiece] = {}  # in sight in the latest scene
        self._marks: dict[Spot, _Handle] = {}
        self._sights, self._marked = Memo(), Memo()

    def follow(self, scene: Scene, events: Sequence[Event]) -> Scene:
        """The scene with handles. The events are those since the scene before."""
        pieces = self._in_sight(scene.areas)
        self._marks, self._pieces = self._claimed(pieces, events), pieces
        return replace(
            scene,
            shared=self._holding(scene.shared),
            seats=tuple(map(self._holding, scene.seats)),
            teams=tuple(map(self._holding, scene.teams)),
        )

    def _claimed(
        self, pieces: dict[Spot, ScenePiece], events: Sequence[Event]
    ) -> dict[Spot, _Handle]:
        sources, shuffled = _sources(events), {e.target for e in events if e.kind == "shuffle"}
        left: dict[str, dict[Spot, ScenePiece]] = {}
        found: dict[Spot, _Handle] = {}
        for spot, piece in self._pieces.items():
            if spot.place in shuffled:
                continue
            if spot in pieces and _may_become(piece, pieces[spot]):
                found[spot] = _Handle(self._marks[spot].handle, None)
            else:
                left.setdefault(spot.place, {})[spot] = piece

        def claim(spot: Spot, place: str) -> None:
            for old, piece in left.get(place, {}).items():
                if spot not in found and _may_become(piece, pieces[spot]):
                    origin = None if place == spot.place else place
                    found[spot] = _Handle(self._marks[old].handle, origin)
                    del left[place][old]
                    return

        moved = [spot for spot in pieces if spot not in found]
        for spot in moved:
            claim(spot, spot.place)
        for spot in moved:
            arrivals = sources.get(spot.place, [])
            named = [place for place, label in arrivals if label == pieces[spot].look.label]
            for place in named:
                claim(spot, place)
            if spot not in found:
                found[spot] = _Handle(next(self._numbers), named[-1] if named else None)
        return found

    def _in_sight(self, areas: Iterable[Area]) -> dict[Spot, ScenePiece]:
        return {spot: piece for area in areas for spot, piece in self._sight(area).items()}

    def _sight(self, area: Area) -> dict[Spot, ScenePiece]:
        def look() -> dict[Spot, ScenePiece]:
            found: dict[Spot, ScenePiece] = {}
            for place in area.places:
                for number, piece in enumerate(place.pieces, 1):
                    if not piece.faceless and not piece.remembered:
                        found[Spot(place.id, number)] = piece
                found |= self._in_sight(one for piece in place.pieces for one in piece.areas)
            return found

        return self._sights.part(area.places[0].id, area, look)

    def _holding(self, holding: Holding) -> Holding:
        return replace(holding, areas=tuple(map(self._area, holding.areas)))

    def _area(self, area: Area) -> Area:
        inputs = area, [self._marks[spot] for spot in self._sight(area)]
        return self._marked.part(
            area.places[0].id,
            inputs,
            lambda: replace(area, places=tuple(map(self._place, area.places))),
        )

    def _place(self, place: ScenePlace) -> ScenePlace:
        spots = (Spot(place.id, number) for number in count(1))
        return replace(place, pieces=tuple(map(self._piece, spots, place.pieces)))

    def _piece(self, spot: Spot, piece: ScenePiece) -> ScenePiece:
        if spot not in self._marks and not piece.areas:
            return piece
        handle, origin = self._marks.get(spot, (None, None))
        areas = tuple(map(self._area, piece.areas))
        return replace(piece, areas=areas, handle=handle, origin=origin)


def _sources(events: Sequence[Event]) -> dict[str, list[tuple[str, str]]]:
    """Map each place to where the cards that arrived there came from, and their labels."""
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


def _may_become(old: ScenePiece, new: ScenePiece) -> bool:
    """Say whether it may be the same card, whose look changes with the face in play."""
    if old.look is new.look or old.look == new.look:
        return True
    before, after = ({panel.label for panel in one.look.panels} for one in (old, new))
    return old.in_play != new.in_play and not before.isdisjoint(after)
