"""Draws zones: piles, rows, grids, and cards that have zones of their own."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import groupby

from rich.cells import cell_len

from tablerules.diagnostics.wording import spoken
from tablerules.engine.knowledge.views import CardView, ZoneView
from tablerules.terminal.screen.blocks import (
    Block,
    Spot,
    above,
    beside,
    flow,
    line,
    padded,
    paragraph,
)
from tablerules.terminal.screen.card_painter import (
    IN_REACH,
    SIDES,
    UNSEEN,
    CardPainter,
    Mark,
    Size,
    faceless,
)
from tablerules.terminal.screen.palette import ACCENT, CURSOR, MUTED

Marks = Mapping[Spot, Mark]
_SIDE_ROOM = 16
_LONGEST_SPREAD, _TOP_CARDS = 20, 4


@dataclass(frozen=True, slots=True)
class ZonePainter:
    painter: CardPainter
    marks: Marks

    def zones(self, zones: list[ZoneView], room: int) -> Block:
        """Grids come first, so that small zones can gather beside them."""
        grids, others = [], []
        for _, group in groupby(filter(self._wanted, zones), key=lambda zone: zone.name):
            kind = list(group)
            if kind[0].columns:
                grids.append(self._grid(kind, kind[0].columns, room))
            else:
                others += [self._zone(zone, room) for zone in kind]
        return flow(grids + others, room, gap=2, tuck=True)

    def _wanted(self, zone: ZoneView) -> bool:
        return not zone.quiet or any(
            spot.place == zone.place and mark in IN_REACH for spot, mark in self.marks.items()
        )

    def _mark(self, zone: ZoneView, number: int | None = None) -> Mark:
        return self.marks.get(Spot(zone.place, number), Mark.NONE)

    def _caption(self, zone: ZoneView, room: int) -> Block:
        words = " ".join(filter(None, [spoken(zone.name), zone.key]))
        if len(zone.cards) > 1 and not zone.columns and not all(map(faceless, zone.cards)):
            words += f" ({len(zone.cards)})"
        mark = self._mark(zone)
        if mark in IN_REACH:
            ends, style = ("»«", CURSOR) if mark is Mark.CURSOR else ("[]", ACCENT)
            return paragraph(words.join(ends), room, style)
        return paragraph(words, room, MUTED)

    def _zone(self, zone: ZoneView, room: int) -> Block:
        caption = self._caption(zone, room)
        cards = self.cards(self._top_of(zone), room) or [self.painter.gap(self._mark(zone))]
        planted = any(map(self._has_sides, zone.cards))
        apart = planted and self.painter.brief  # no dots mark the empty sides, so rows would merge
        if self.painter.size is Size.STRIP and (planted or all(c.height == 1 for c in cards)):
            whole = flow([caption, *cards], room, gap=1 + planted, row_gap=apart)
        else:
            whole = above([caption, flow(cards, room, gap=1 + planted)])
        return whole.named(Spot(zone.place))

    def _top_of(self, zone: ZoneView) -> ZoneView:
        """With all cards open, a whole deck would bury the table."""
        if zone.seen_by != "nobody" or sum(map(_is_open, zone.cards)) <= _LONGEST_SPREAD:
            return zone
        covered = [
            UNSEEN if self._mark(zone, n) is Mark.NONE else card
            for n, card in enumerate(zone.cards[:-_TOP_CARDS], 1)
        ]
        return replace(zone, cards=covered + zone.cards[-_TOP_CARDS:])

    def _has_sides(self, card: CardView) -> bool:
        """Whether the card is in play with places around it, even if they are all empty."""
        planted = card.face is not None and self.painter.side is None
        return any(
            zone.key in SIDES and (planted or zone.cards or self._mark(zone) is not Mark.NONE)
            for zone in filter(self._wanted, card.zones)
        )

    def cards(self, zone: ZoneView, room: int, mark: Mark = Mark.NONE) -> list[Block]:
        """`mark` is for all of them, where the zone has no caption to bear it."""
        numbers = range(1, len(zone.cards) + 1)
        marks = [self._mark(zone, number) for number in numbers]
        fallback = Mark.FADED if any(one in IN_REACH for one in marks) else mark

        def likeness(number: int) -> object:
            card, own = zone.cards[number - 1], marks[number - 1]
            merges = faceless(card) or card.remembered or self.painter.size is Size.STRIP
            alone = own in IN_REACH or self._has_sides(card) or _bears_cards(card)
            return (replace(card, zones=[]), own) if merges and not alone else number

        runs = [list(run) for _, run in groupby(numbers, key=likeness)]
        if zone.seen_by == "top only" and len(runs) == 2 and len(runs[1]) == 1:
            covered = faceless(zone.cards[0]) and marks[0] not in IN_REACH
            runs = runs[covered:]
        blocks = []
        for run in runs:
            card, own = zone.cards[run[-1] - 1], marks[run[-1] - 1]
            trunk = self._has_sides(card)
            tag = str(run[-1]) if trunk or (faceless(card) and own in IN_REACH) else ""
            own = fallback if own is Mark.NONE else own
            painter = replace(self.painter, trunk=trunk)
            block = painter.card(card, own, room, len(run), tag)
            spots = [Spot(zone.place, number) for number in run]
            blocks.append(self._with_own_zones(block.named(*spots), card, room))
        return blocks

    def _with_own_zones(self, block: Block, card: CardView, room: int) -> Block:
        zones = list(filter(self._wanted, card.zones))
        sides: dict[str | None, ZoneView] = {zone.key: zone for zone in zones if zone.key in SIDES}
        others = [
            zone
            for zone in zones
            if sides.get(zone.key) is not zone and (zone.cards or self._mark(zone) in IN_REACH)
        ]
        brief = self.painter.size is Size.STRIP
        small = ZonePainter(CardPainter(self.painter.legend, Size.STRIP, brief), self.marks)
        if self._has_sides(card):
            dot = Block() if self.painter.brief else line(("·", MUTED))
            narrow = min(_SIDE_ROOM * (1 + (block.height == 1)), max(6, (room - block.width) // 2))
            left, right = (small.side(sides.get(key), narrow, dot) for key in ("left", "right"))
            top, bottom = (small.side(sides.get(key), room, dot) for key in ("top", "bottom"))
            block = _cross(block, top, bottom, left, right)
        return above([block, small.zones(others, min(room, 2 * _SIDE_ROOM))]) if others else block

    def side(self, zone: ZoneView | None, room: int, dot: Block) -> Block:
        if zone is None:
            return Block()
        mark = self._mark(zone)
        bare = self.painter.gap(mark) if mark is not Mark.NONE else dot
        beside_it = replace(self, painter=replace(self.painter, side=zone.key))
        cards = beside_it.cards(zone, room, mark) or [bare]
        side = above(cards, centre=True)
        return side.named(Spot(zone.place)) if side.height else side

    def _grid(self, zones: list[ZoneView], columns: int, room: int) -> Block:
        first = zones[0]
        least = _cell_width(zones, self.painter.size)
        cells = self._cells(zones, least)
        if not cells:
            return self._zone(first, room)
        width = max(cell.width for cell in cells)
        if width > least + 2:  # a long label widens every cell
            cells = self._cells(zones, min(width - 2, _SIDE_ROOM))
        cells = [padded(cell, width, cell.height, (width - cell.width) // 2) for cell in cells]
        rows = [beside(cells[start : start + columns]) for start in range(0, len(cells), columns)]
        if first.key is None:
            return above([self._caption(first, room), *rows]).named(Spot(first.place))
        return above([paragraph(spoken(first.name), room, MUTED), *rows])

    def _cells(self, zones: list[ZoneView], least: int) -> list[Block]:
        zone = zones[0]
        if zone.key is not None:
            return [self._keyed_cell(one, least) for one in zones]
        return [
            self._cell(card, self._mark(zone, n), str(n), least).named(Spot(zone.place, n))
            for n, card in enumerate(zone.cards, 1)
        ]

    def _cell(self, card: CardView, mark: Mark, tag: str, least: int, count: int = 1) -> Block:
        painter = replace(self.painter, least=least)
        block = painter.card(card, mark, 2 * _SIDE_ROOM, count, tag)
        return self._with_own_zones(block, card, 2 * _SIDE_ROOM)

    def _keyed_cell(self, zone: ZoneView, least: int) -> Block:
        mark, tag = self._mark(zone), zone.key or ""
        if not zone.cards:
            return replace(self.painter, least=least).gap(mark, tag).named(Spot(zone.place))
        if any(card != zone.cards[-1] for card in zone.cards) and not faceless(zone.cards[0]):
            return above(self.cards(zone, _SIDE_ROOM, mark)).named(Spot(zone.place))
        spots = [Spot(zone.place, number + 1) for number in range(len(zone.cards))]
        marks = [mark, *(self.marks.get(spot, Mark.NONE) for spot in spots)]
        order = [Mark.CURSOR, Mark.OFFERED, Mark.PICKED, Mark.TOUCHED, Mark.NONE]
        mark = next(one for one in order if one in marks)
        top = zone.cards[-1]
        return self._cell(top, mark, tag, least, zone.cards.count(top)).named(
            Spot(zone.place), *spots
        )


def _cell_width(zones: list[ZoneView], size: Size) -> int:
    """Hidden cards get room for a word, so that the grid stays put when one is shown."""
    cards = [card for zone in zones for card in zone.cards]
    if zones[0].seen_by != "everyone":
        return 8
    words = [word for card in cards for word in card.label.split()]
    words += [zone.key for zone in zones if zone.key]
    return max(7 if size is Size.LARGE else 3, *map(cell_len, words or [""]))


def _cross(card: Block, top: Block, bottom: Block, left: Block, right: Block) -> Block:
    """Top and bottom are centred on the card, as far as the whole stays within its width."""
    level = [replace(part, anchor=(part.height - 1) // 2) for part in (left, card, right)]
    middle = beside(level, gap=0)
    width = max(top.width, middle.width, bottom.width)
    shift = min(width - middle.width, max(0, (width - card.width) // 2 - left.width))
    axis = shift + left.width + card.width // 2

    def on_axis(row: Block) -> Block:
        return padded(row, width, row.height, max(0, min(axis - row.width // 2, width - row.width)))

    whole = above([on_axis(top), padded(middle, width, middle.height, shift), on_axis(bottom)])
    return replace(whole, anchor=top.height + (middle.height - 1) // 2)


def _is_open(card: CardView) -> bool:
    return not card.hidden and not card.remembered


def _bears_cards(card: CardView) -> bool:
    return any(zone.cards for zone in card.zones)
