"""Sets out the whole table, as generously as the terminal allows."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from tablerules.diagnostics.wording import spoken
from tablerules.engine.knowledge.views import VariableView, View, ZoneView
from tablerules.terminal.screen.blocks import (
    Block,
    above,
    balanced,
    beside,
    flow,
    line,
    paragraph,
    sentences,
)
from tablerules.terminal.screen.card_painter import CardPainter, Size
from tablerules.terminal.screen.legend import Legend
from tablerules.terminal.screen.palette import ACCENT, MUTED, STRONG
from tablerules.terminal.screen.zone_painter import Marks, ZonePainter

_SEAT_COLUMN = 20


class Scale(NamedTuple):
    held: Size  # the viewer's hand
    shared: Size
    rest: Size  # what else the seats own
    brief: bool = False  # labels in their short form


SCALES = (
    Scale(Size.LARGE, Size.LARGE, Size.LARGE),
    Scale(Size.LARGE, Size.LARGE, Size.SMALL),
    Scale(Size.LARGE, Size.LARGE, Size.STRIP),
    Scale(Size.SMALL, Size.SMALL, Size.SMALL),
    Scale(Size.SMALL, Size.SMALL, Size.STRIP),
    Scale(Size.SMALL, Size.STRIP, Size.STRIP),
    Scale(Size.STRIP, Size.STRIP, Size.STRIP),
    Scale(Size.STRIP, Size.STRIP, Size.STRIP, brief=True),
)


@dataclass(frozen=True, slots=True)
class Scene:
    """All that the table is drawn from."""

    view: View
    names: Sequence[str]  # of the seats
    legend: Legend
    marks: Marks


def draw_table(scene: Scene, scale: Scale, width: int, height: int) -> Block:
    """The other seats lie across the table, then what is shared, then the viewer's hand."""
    return _Layout(scene, scale).table(width, height)


@dataclass(frozen=True, slots=True)
class _Layout:
    scene: Scene
    scale: Scale

    def table(self, width: int, height: int) -> Block:
        view, scale = self.scene.view, self.scale
        zones, variables = self._owned(None, None)
        near = view.seat if any(map(_is_held, view.zones)) else None
        held = [] if near is None else list(filter(_is_held, self._owned(near, None)[0]))

        def shared(room: int) -> Block:
            values, cards = _variables(variables, room), self._zones(zones, scale.shared, room)
            if cards.height > 1:
                column = _variables(variables, max(_SEAT_COLUMN, room - cards.width - 2) // 2)
                return flow([cards, column if column.height <= cards.height else values], room, 2)
            return flow([cards, values], room, gap=2)

        def mine(room: int) -> list[Block]:
            if near is None:
                return []
            return [self._seat(near, room, held), self._zones(held, scale.held, room)]

        if any(zone.columns for zone in zones):
            board = shared(width - _SEAT_COLUMN - 2)
            if (room := width - board.width - 2) >= _SEAT_COLUMN:
                return beside([board, above([*self._others(near, room), *mine(room)])], gap=2)
        far, middle = balanced(self._others(near, width), width, gap=3), shared(width)
        if scale is not SCALES[-1]:
            parts = [part for part in (far, middle, above(mine(width))) if part.height]
            airy = sum(part.height + 1 for part in parts) <= height + 1
            return above(parts, gap=airy, centre=True)
        # The table may now scroll, so what is needed for most moves stays together at its foot.
        own = mine(width)
        rule = line(("─" * width, MUTED)) if own and middle.height else Block()
        return above([far, *own[:1], rule, middle, *own[1:]])

    def _others(self, near: int | None, room: int) -> list[Block]:
        view = self.scene.view
        start = 0 if near is None else near + 1
        seats = [(start + step) % view.players for step in range(view.players)]
        panels = [self._seat(seat, room) for seat in seats if seat != near]
        for team in sorted(set(view.teams or ())):
            zones, variables = self._owned(None, team)
            body = self._zones(zones, self.scale.rest, room)
            if body.height or any(not variable.quiet for variable in variables):
                panels.append(_panel(line((f"Team {team + 1}", STRONG)), variables, body, room))
        return panels

    def _seat(self, seat: int, room: int, without: Sequence[ZoneView] = ()) -> Block:
        view = self.scene.view
        zones, variables = self._owned(seat, None)
        acting = view.asked == [seat] or (len(view.asked) > 1 and seat == view.turn)
        team = f", team {view.teams[seat] + 1}" if view.teams else ""
        words = f"{'►' if acting else '■'} {self.scene.names[seat]}{team}"
        title = paragraph(words, room, ACCENT if acting else STRONG)
        body = self._zones([zone for zone in zones if zone not in without], self.scale.rest, room)
        if without and body.height <= 1:
            return flow([title, _variables(variables, room), body], room, gap=2)
        return _panel(title, variables, body, room)

    def _zones(self, zones: list[ZoneView], size: Size, room: int) -> Block:
        painter = CardPainter(self.scene.legend, size, self.scale.brief)
        return ZonePainter(painter, self.scene.marks).zones(zones, room)

    def _owned(
        self, seat: int | None, team: int | None
    ) -> tuple[list[ZoneView], list[VariableView]]:
        view = self.scene.view
        zones = [zone for zone in view.zones if (zone.seat, zone.team) == (seat, team)]
        variables = [one for one in view.variables if (one.seat, one.team) == (seat, team)]
        return sorted(zones, key=_is_held), variables


def _is_held(zone: ZoneView) -> bool:
    return zone.seen_by == "owner"


def _variables(variables: list[VariableView], room: int) -> Block:
    """A flag is named while it is set, and a value while there is one."""
    return flow(
        (
            paragraph(spoken(one.name), room, STRONG)
            if one.value is True
            else sentences([(f"{spoken(one.name)}:", MUTED), (one.text, STRONG)], room)
            for one in variables
            if not one.quiet and one.value is not False and one.value is not None
        ),
        room,
        gap=2,
    )


def _panel(title: Block, variables: list[VariableView], body: Block, room: int) -> Block:
    values = _variables(variables, room)
    heading = flow(
        [title, values], max(body.width, title.width, values.width) if body.height else room, gap=2
    )
    spare = body.width - heading.width - 1
    if spare > 0:
        heading = beside([heading, line(("─" * spare, MUTED))])
    return above([heading, body])
