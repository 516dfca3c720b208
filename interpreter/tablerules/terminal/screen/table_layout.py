"""Sets out the whole table, as generously as the terminal allows."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from tablerules.match.scenes.scene import Area, Holding, Scene, ShownVariable, all_places
from tablerules.terminal.screen.blocks import (
    Block,
    Nameplate,
    Press,
    above,
    balanced,
    beside,
    flow,
    line,
    paragraph,
    sentences,
)
from tablerules.terminal.screen.card_painter import IN_REACH, CardPainter, CardSize
from tablerules.terminal.screen.palette import ACCENT, MUTED, STRONG
from tablerules.terminal.screen.zone_painter import Marks, ZonePainter

_SEAT_COLUMN = 20


class Scale(NamedTuple):
    held: CardSize  # This is for the viewer's hand.
    shared: CardSize
    rest: CardSize  # This is for what else the seats own.
    brief: bool = False  # Labels take their short form.
    flat: bool = False  # A card takes one line, with its halves and with what lies around it.
    summed: bool = False  # The other seats' cards are only counted.


SCALES = (
    Scale(CardSize.LARGE, CardSize.LARGE, CardSize.LARGE),
    Scale(CardSize.LARGE, CardSize.LARGE, CardSize.SMALL),
    Scale(CardSize.LARGE, CardSize.LARGE, CardSize.STRIP),
    Scale(CardSize.SMALL, CardSize.SMALL, CardSize.SMALL),
    Scale(CardSize.SMALL, CardSize.SMALL, CardSize.STRIP),
    Scale(CardSize.SMALL, CardSize.STRIP, CardSize.STRIP),
    Scale(CardSize.STRIP, CardSize.STRIP, CardSize.STRIP),
    Scale(CardSize.STRIP, CardSize.STRIP, CardSize.STRIP, brief=True),
    Scale(CardSize.STRIP, CardSize.STRIP, CardSize.STRIP, brief=True, flat=True),
    Scale(CardSize.STRIP, CardSize.STRIP, CardSize.STRIP, brief=True, flat=True, summed=True),
)


class Drawing(NamedTuple):
    table: Block
    hand: Block = Block()  # It stays in sight where the table may scroll.


def draw_table(scene: Scene, marks: Marks, scale: Scale, width: int, height: int) -> Drawing:
    """Draw the other seats across the table, then what is shared, then the viewer's hand."""
    return _Layout(scene, marks, scale).table(width, height)


def draw_others(scene: Scene, width: int) -> Block:
    layout = _Layout(scene, {}, Scale(CardSize.STRIP, CardSize.STRIP, CardSize.STRIP, flat=True))
    return above(layout.others(scene.viewer, width), gap=1)


@dataclass(frozen=True, slots=True)
class _Layout:
    scene: Scene
    marks: Marks
    scale: Scale

    def table(self, width: int, height: int) -> Drawing:
        scene, scale = self.scene, self.scale
        near = scene.viewer if any(map(_is_held, scene.areas)) or scale.summed else None
        held = [] if near is None else list(filter(_is_held, scene.seats[near].areas))

        def shared(room: int) -> Block:
            values = _values(scene.shared.values, room)
            cards = self._areas(scene.shared.areas, scale.shared, room)
            if cards.height > 1:
                column = _values(
                    scene.shared.values, max(_SEAT_COLUMN, room - cards.width - 2) // 2
                )
                return flow([cards, column if column.height <= cards.height else values], room, 2)
            return flow([cards, values], room, gap=2)

        def mine(room: int) -> list[Block]:
            if near is None:
                return [Block(), Block()]
            return [self._seat(scene.seats[near], room, held), self._areas(held, scale.held, room)]

        if any(area.is_board for area in scene.shared.areas):
            board = shared(width - _SEAT_COLUMN - 2)
            if (room := width - board.width - 2) >= _SEAT_COLUMN:
                return Drawing(beside([board, above([*self.others(near, room), *mine(room)])], 2))
        far, middle = balanced(self.others(near, width), width, gap=3), shared(width)
        own, hand = mine(width)
        if scale.flat:
            return Drawing(above([far, middle, own]), hand)
        parts = [part for part in (far, middle, above([own, hand])) if part.height]
        airy = sum(part.height + 1 for part in parts) <= height + 1
        return Drawing(above(parts, gap=airy, centre=True))

    def others(self, near: int | None, room: int) -> list[Block]:
        seats = self.scene.seats
        others = seats if near is None else (*seats[near + 1 :], *seats[:near])
        summed = self.scale.summed and near is not None
        panels = [
            self._summary(seat, room)
            if summed and not self._in_reach(seat)
            else self._seat(seat, room)
            for seat in others
        ]
        for team in self.scene.teams:
            body = self._areas(team.areas, self.scale.rest, room)
            if body.height or team.values:
                panels.append(_panel(line((team.title, STRONG)), team.values, body, room))
        return panels

    def _in_reach(self, seat: Holding) -> bool:
        places = {place.id for _, place in all_places(seat.areas)}
        return any(spot.place in places and mark in IN_REACH for spot, mark in self.marks.items())

    def _summary(self, seat: Holding, room: int) -> Block:
        """Count a seat's cards. One or two in sight still show, as a turn may hang on them."""
        parts = [self._title(seat, room), _values(seat.values, room)]
        for area in seat.areas:
            own = sum(len(place.pieces) for place in area.places)
            pieces = [piece for _, place in all_places([area]) for piece in place.pieces]
            if 0 < sum(not piece.faceless for piece in pieces) <= 2:
                parts.append(self._areas([area], CardSize.STRIP, room))
            elif own:
                more = f" with {len(pieces) - own} cards" if len(pieces) > own else ""
                parts.append(sentences([(f"{area.title}:", MUTED), (f"{own}{more}", STRONG)], room))
        parts.append(line(("o", ACCENT), (" shows all", MUTED)).named(Press("o")))
        return flow(parts, room, gap=2)

    def _seat(self, seat: Holding, room: int, without: Sequence[Area] = ()) -> Block:
        body = self._areas([one for one in seat.areas if one not in without], self.scale.rest, room)
        if without and body.height <= 1:
            return flow([self._title(seat, room), _values(seat.values, room), body], room, gap=2)
        return _panel(self._title(seat, room), seat.values, body, room)

    def _title(self, seat: Holding, room: int) -> Block:
        number = next(place for place, one in enumerate(self.scene.seats) if one is seat)
        team = "" if seat.team is None else f", team {seat.team + 1}"
        words = f"{'►' if seat.acting else '■'} {seat.title}{team}"
        return paragraph(words, room, ACCENT if seat.acting else STRONG).named(Nameplate(number))

    def _areas(self, areas: Sequence[Area], size: CardSize, room: int) -> Block:
        painter = CardPainter(size, self.scale.brief, self.scale.flat)
        return ZonePainter(painter, self.marks).areas(areas, room)


def _is_held(area: Area) -> bool:
    return area.layout == "hand"


def _values(values: Iterable[ShownVariable], room: int) -> Block:
    return flow(
        (
            sentences([(f"{one.name}:", MUTED), (one.text, STRONG)], room)
            if one.text
            else paragraph(one.name, room, STRONG)
            for one in values
        ),
        room,
        gap=2,
    )


def _panel(title: Block, variables: Iterable[ShownVariable], body: Block, room: int) -> Block:
    values = _values(variables, room)
    heading = flow(
        [title, values], max(body.width, title.width, values.width) if body.height else room, gap=2
    )
    spare = body.width - heading.width - 1
    if spare > 0:
        heading = beside([heading, line(("─" * spare, MUTED))])
    return above([heading, body])
