"""Turns a view into a scene. It reads nothing else of the game, so it can give nothing away."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from tablerules.diagnostics.wording import spoken
from tablerules.engine.memo import Memo
from tablerules.engine.table import Table
from tablerules.engine.views import CardView, VariableView, View, ZoneView, kind_view
from tablerules.match.narration.result_sentence import verdict
from tablerules.match.scenes.board_plans import Point, by_name, part_of, plan
from tablerules.match.scenes.scene import (
    Area,
    Holding,
    Scene,
    ScenePiece,
    ScenePlace,
    ShownVariable,
)
from tablerules.match.session.seats import SeatNames
from tablerules.model.boards import Shape, in_rows
from tablerules.model.looks import SIDES, CardLook, Looks, Panel, ZoneLook
from tablerules.model.rules import Rules
from tablerules.model.value_words import Phrase, ZoneName

_UNKNOWN = CardLook(-1, "", "card", (Panel("", "", ""),), is_back=True)


class SceneBuilder:
    """Gives views their looks.

    Without rules, as for a saved game that no longer loads, cards have only their labels.
    """

    def __init__(
        self, rules: Rules | None = None, looks: Looks | None = None, scored: bool = True
    ) -> None:
        self.scored = scored  # the ruleset has score lines
        self.endings = rules.texts.get("endings", {}) if rules else {}
        self.looks = looks or Looks()
        self._kinds = rules.zone_kinds if rules else {}
        self.plans = {name: plan(one.board) for name, one in self._kinds.items() if one.board}
        self.growing = {
            name: by_name(one.board) for name, one in self._kinds.items() if one.board and one.grows
        }
        self._by_sight: dict[tuple[object, ...], CardLook] = {}
        if rules:
            table = Table(rules)
            for index, kind in enumerate(rules.kinds):
                for face, look in self.looks.kinds[index].items():
                    self._by_sight[kind.type.name, *_sight(kind_view(table, index, face))] = look

    def look(self, card: CardView, zone: str) -> CardLook:
        """Find a card's look. `zone` is the name of one that can hold the card."""
        name = self._kinds[zone].holds.name if zone in self._kinds else ""
        if card.hidden and card.face is None:
            return self.looks.backs.get(name, _UNKNOWN)
        label, found = card.label, self._by_sight.get((name, *_sight(card)))
        return found or CardLook(-1, label, "card", (Panel(label, label, label),))

    def scene(
        self,
        view: View,
        names: SeatNames,
        offered: Collection[ZoneName] = (),
        memo: Memo | None = None,
    ) -> Scene:
        """Build a scene. Quiet zones, and a card's empty ones, show only if they are `offered`."""
        return _ViewScene(self, view, names, offered, memo or Memo()).scene()


def _sight(card: CardView) -> tuple[object, ...]:
    return card.label, card.face, str(card.fields)


class _ViewScene:
    def __init__(
        self,
        scenes: SceneBuilder,
        view: View,
        names: SeatNames,
        offered: Collection[ZoneName],
        memo: Memo,
    ) -> None:
        self._scenes, self._view, self._names, self._offered = scenes, view, names, offered
        self._memo = memo

    def scene(self) -> Scene:
        view, teams = self._view, sorted(set(self._view.teams or ()))
        return Scene(
            view.seat,
            Holding("", *self._owned(None, None)),
            tuple(map(self._seat, range(view.players))),
            tuple(Holding(f"Team {team + 1}", *self._owned(None, team)) for team in teams),
            verdict(view, self._names, self._scenes.endings) if view.over else "",
        )

    def _seat(self, seat: int) -> Holding:
        view = self._view
        lines = next(iter((view.score_lines or [])[seat:]), None)
        return Holding(
            self._names.title(seat),
            *self._owned(seat, None),
            score=None
            if lines is None or not self._scenes.scored
            else sum(line.points for line in lines),
            acting=view.asked == [seat] or (len(view.asked) > 1 and seat == view.turn),
            team=view.teams[seat] if view.teams else None,
        )

    def _owned(
        self, seat: int | None, team: int | None
    ) -> tuple[tuple[Area, ...], tuple[ShownVariable, ...]]:
        view = self._view
        zones = [one for one in view.zones if (one.seat, one.team) == (seat, team)]
        variables = [one for one in view.variables if (one.seat, one.team) == (seat, team)]
        return self._areas(zones), self._values(variables)

    def _changed_fields(self, card: CardView) -> Iterator[ShownVariable]:
        for name, value in card.live.items():
            if value != card.fields[name]:
                yield ShownVariable(f"{spoken(name)} now", self._names.words(Phrase.saying(value)))

    def _values(self, variables: Iterable[VariableView]) -> tuple[ShownVariable, ...]:
        return tuple(
            ShownVariable(
                spoken(one.name), "" if one.value is True else self._names.words(one.text)
            )
            for one in variables
            if not one.quiet and one.value is not False and (one.value, one.text) != (None, "none")
        )

    def _areas(self, zones: Sequence[ZoneView], on_card: bool = False) -> tuple[Area, ...]:
        groups = (list(group) for _, group in groupby(zones, key=lambda zone: zone.name))
        wanted = (one for one in groups if not one[0].quiet or self._is_offered(one))
        areas = (self._area(group, on_card) for group in wanted)
        return tuple(sorted(areas, key=_nearness))

    def _is_offered(self, zones: Iterable[ZoneView]) -> bool:
        return any(zone.place in self._offered for zone in zones)

    def _area(self, zones: list[ZoneView], on_card: bool) -> Area:
        if zones[0].name in self._scenes.growing:
            zones = [*zones, *self._offered_beyond(zones)]
        within = tuple([zone.place for zone in zones])
        offered = [place for place in self._offered if any(map(place.is_within, within))]
        inputs = zones, on_card, offered, self._names
        return self._memo.part(within[0], inputs, lambda: self._new_area(zones, on_card))

    def _offered_beyond(self, zones: list[ZoneView]) -> Iterator[ZoneView]:
        """Yield the offered places of a grid that grows which are not next to its cards."""
        first = zones[0]
        for place in sorted(set(self._offered) - {zone.place for zone in zones}):
            name, _, key = place.rpartition(" ")
            if name == first.place.rpartition(" ")[0] and key in self._scenes.growing[first.name]:
                yield replace(first, place=place, key=key, cards=[])

    def _new_area(self, zones: list[ZoneView], on_card: bool) -> Area:
        first = zones[0]
        usual = ZoneLook(spoken(first.name), "grid" if first.columns else "row")
        look = self._scenes.looks.zones.get(first.name, usual)
        places, board = [], self._scenes.plans.get(first.name)
        if board is None and first.columns and first.key is not None:
            board = plan(in_rows(Shape.SQUARES, len(zones), first.columns))
        points: Sequence[Point | None] = board.points if board else [None] * len(zones)
        if first.name in self._scenes.growing:
            points = part_of(self._scenes.growing[first.name], [zone.key or "" for zone in zones])
        for zone, point in zip(zones, points, strict=True):
            side = next((one for one in SIDES if one == zone.key), look.side)
            places.append(
                ScenePlace(
                    zone.place,
                    zone.key or "",
                    tuple(self._pieces(zone, on_card)),
                    side if look.layout == "around" else None,
                    point,
                )
            )
        return Area(
            first.name,
            look.title,
            look.layout,
            tuple(places),
            first.columns,
            board.links if board else (),
            ordered=first.ordered,
            covered=first.seen_by != "everyone",
            side=None if look.layout == "around" else look.side,
            colour=look.colour,
            picture=look.picture,
        )

    def _pieces(self, zone: ZoneView, on_card: bool) -> Iterator[ScenePiece]:
        """Yield a piece for each card. A deck's backs all share one."""
        piece = None
        for index, card in enumerate(zone.cards):
            if piece is None or piece.tag or card is not zone.cards[index - 1]:
                piece = self._piece(zone, index, on_card)
            yield piece

    def _piece(self, zone: ZoneView, index: int, on_card: bool) -> ScenePiece:
        card = zone.cards[index]
        in_play = card.face is not None and not card.turned
        bears = any(one.cards for one in card.zones) or self._is_offered(card.zones)
        areas = self._areas(card.zones, True) if bears or (in_play and not on_card) else ()
        numbered = (
            zone.ordered and zone.capacity != 1 and (areas or (zone.columns and not zone.key))
        )
        return ScenePiece(
            self._scenes.look(card, zone.name),
            card.remembered,
            in_play,
            str(index + 1) if numbered else "",
            (*self._changed_fields(card), *self._values(card.variables)),
            areas,
        )


def _nearness(area: Area) -> int:
    """The order in which areas are set out."""
    usual = 3 if area.layout == "hand" else 2
    return {"top": 0, "left": 1, "right": 4, "bottom": 5}.get(area.side or "", usual)
