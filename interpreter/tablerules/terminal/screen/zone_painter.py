"""Draws areas: piles, rows, and cards that have areas of their own."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from tablerules.match.scenes.scene import Area, ScenePiece, ScenePlace, Spot
from tablerules.model.looks import SIDES, Side
from tablerules.terminal.screen.blocks import Block, above, beside, flow, line, padded, paragraph
from tablerules.terminal.screen.board_painter import BoardPainter
from tablerules.terminal.screen.card_painter import IN_REACH, CardPainter, CardSize, SpotMark
from tablerules.terminal.screen.palette import ACCENT, CURSOR, MUTED

Marks = Mapping[Spot, SpotMark]
_SIDE_ROOM = 16
_LONGEST_SPREAD, _TOP_CARDS = 20, 4


@dataclass(frozen=True, slots=True)
class ZonePainter:
    painter: CardPainter
    marks: Marks

    def areas(self, areas: Sequence[Area], room: int) -> Block:
        """Draw the areas. Boards come first, so that small zones can gather beside them."""
        boards, others = [], []
        for area in areas:
            if area.is_board and (area.places[0].key or area.places[0].pieces):
                boards.append(self._board(area, room))
            else:
                others += [self._place(area, place, room) for place in area.places]
        return flow(boards + others, room, gap=2, tuck=True)

    def _board(self, area: Area, room: int) -> Block:
        cells = BoardPainter(self.painter, self.marks, self._with_own_areas).board(area, room)
        first = area.places[0]
        if first.key:
            return above([paragraph(area.title, room, MUTED), cells])
        return above([self._caption(area, first, room), cells]).named(Spot(first.id))

    def _mark(self, place: ScenePlace, number: int | None = None) -> SpotMark:
        return self.marks.get(Spot(place.id, number), SpotMark.NONE)

    def _caption(self, area: Area, place: ScenePlace, room: int) -> Block:
        words, pieces = f"{area.title} {place.key}".rstrip(), place.pieces
        if len(pieces) > 1 and not area.is_board and not all(one.faceless for one in pieces):
            words += f" ({len(pieces)})"
        mark = self._mark(place)
        if mark in IN_REACH:
            ends, style = ("»«", CURSOR) if mark is SpotMark.CURSOR else ("[]", ACCENT)
            return paragraph(words.join(ends), room, style)
        return paragraph(words, room, MUTED)

    def _place(self, area: Area, place: ScenePlace, room: int) -> Block:
        caption = self._caption(area, place, room)
        cards = self._cards(place, room, self._shown(area, place))
        cards = cards or [self.painter.gap(self._mark(place))]
        hosts = any(map(_sides, place.pieces))
        apart = hosts and self.painter.brief and not self.painter.flat  # Rows would merge.
        if self.painter.size is CardSize.STRIP and (hosts or all(c.height == 1 for c in cards)):
            whole = flow([caption, *cards], room, gap=1 + hosts, row_gap=apart)
        else:
            whole = above([caption, flow(cards, room, gap=1 + hosts)])
        return whole.named(Spot(place.id))

    def _shown(self, area: Area, place: ScenePlace) -> list[int]:
        """Number the cards to draw. A pile shows its top card and whatever stands out."""
        pieces = place.pieces
        numbers = list(range(1, len(pieces) + 1))
        if not area.ordered:  # Dice then lie by their sides.
            numbers.sort(key=lambda number: pieces[number - 1].look.panels[0].pips or 0)
        if area.layout != "pile" or not pieces or pieces[-1].faceless or pieces[-1].remembered:
            return numbers
        turned_up = [not one.faceless and not one.remembered and area.covered for one in pieces]
        few = sum(turned_up) <= _LONGEST_SPREAD
        top = len(pieces) - (1 if few else _TOP_CARDS)
        if few and any(turned_up[:-1]) or any(one.remembered for one in pieces):
            return numbers
        return [
            n for n in numbers if n > top or self._mark(place, n) in (*IN_REACH, SpotMark.PICKED)
        ]

    def _cards(
        self, place: ScenePlace, room: int, numbers: Sequence[int], mark: SpotMark = SpotMark.NONE
    ) -> list[Block]:
        """Draw these cards. They all get `mark` where the place has no caption to bear it."""
        marks = {number: self._mark(place, number) for number in numbers}
        fallback = SpotMark.FADED if any(one in IN_REACH for one in marks.values()) else mark

        def likeness(number: int) -> object:
            card, own = place.pieces[number - 1], marks[number]
            merges = card.faceless or card.remembered or self.painter.size is CardSize.STRIP
            return (card, own) if merges and own not in IN_REACH and not card.areas else number

        blocks = []
        for run in (list(run) for _, run in groupby(numbers, key=likeness)):
            card, own = place.pieces[run[-1] - 1], marks[run[-1]]
            tag = card.tag or (str(run[-1]) if card.faceless and own in IN_REACH else "")
            painter = replace(self.painter, host=bool(card.areas))
            block = painter.card(
                card, fallback if own is SpotMark.NONE else own, room, len(run), tag
            )
            spots = [Spot(place.id, number) for number in run]
            blocks.append(self._with_own_areas(block.named(*spots), card, room))
        return blocks

    def _with_own_areas(self, block: Block, card: ScenePiece, room: int) -> Block:
        brief, flat, sides = self.painter.size is CardSize.STRIP, self.painter.flat, _sides(card)
        small = ZonePainter(CardPainter(CardSize.STRIP, brief, flat), self.marks)
        others = [
            replace(area, places=places)
            for area in card.areas
            if (places := tuple(one for one in area.places if self._lies_below(one, sides)))
        ]
        if sides and flat:
            parts = (small._side(sides.get(key), room, Block()) for key in SIDES)
            block = flow([block, *parts], room, gap=0)
        elif sides:
            dot = Block() if self.painter.brief else line(("·", MUTED))
            narrow = min(_SIDE_ROOM * (1 + (block.height == 1)), max(6, (room - block.width) // 2))
            left, right = (small._side(sides.get(key), narrow, dot) for key in SIDES[2:])
            top, bottom = (small._side(sides.get(key), room, dot) for key in SIDES[:2])
            block = _cross(block, top, bottom, left, right)
        return above([block, small.areas(others, min(room, 2 * _SIDE_ROOM))]) if others else block

    def _lies_below(self, place: ScenePlace, sides: Mapping[Side, ScenePlace]) -> bool:
        at_a_side = place.side is not None and sides[place.side] is place
        return not at_a_side and (bool(place.pieces) or self._mark(place) in IN_REACH)

    def _side(self, place: ScenePlace | None, room: int, dot: Block) -> Block:
        if place is None:
            return Block()
        mark, painter = self._mark(place), replace(self.painter, side=place.side)
        bare = painter.gap(mark) if mark is not SpotMark.NONE else dot
        numbers = range(1, len(place.pieces) + 1)
        at_the_side = ZonePainter(painter, self.marks)
        cards = at_the_side._cards(place, room, numbers, mark) or [bare]
        side = flow(cards, room, gap=0) if painter.flat else above(cards, centre=True)
        return side.named(Spot(place.id)) if side.height else side


def _sides(card: ScenePiece) -> dict[Side, ScenePlace]:
    return {place.side: place for area in card.areas for place in area.places if place.side}


def _cross(card: Block, top: Block, bottom: Block, left: Block, right: Block) -> Block:
    """Set four sides around a card, with top and bottom centred on it as far as there is room."""
    level = [replace(part, anchor=(part.height - 1) // 2) for part in (left, card, right)]
    middle = beside(level, gap=0)
    width = max(top.width, middle.width, bottom.width)
    shift = min(width - middle.width, max(0, (width - card.width) // 2 - left.width))
    axis = shift + left.width + card.width // 2

    def on_axis(row: Block) -> Block:
        return padded(row, width, row.height, max(0, min(axis - row.width // 2, width - row.width)))

    whole = above([on_axis(top), padded(middle, width, middle.height, shift), on_axis(bottom)])
    return replace(whole, anchor=top.height + (middle.height - 1) // 2)
