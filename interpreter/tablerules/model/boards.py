"""How the places of a board lie to each other. Places count from 0, in the order of their keys."""

from collections.abc import Collection
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from tablerules.diagnostics.span import column_letters


class Shape(StrEnum):
    SQUARES = "squares"
    HEXAGONS = "hexagons"
    TRACK = "track"
    RING = "ring"
    MAP = "map"


class BoardCell(NamedTuple):
    """Where a place lies. Rows count from 1, and columns from 1 at the left."""

    row: int
    column: int
    across: int  # how far it is drawn from the left, in halves of a cell's width


Places = tuple[int, ...]
# Steps in rows and in half widths, clockwise from the top, and a track's forwards first.
_STRAIGHT = ((-1, 0), (0, 2), (1, 0), (0, -2))
_DIAGONAL = ((-1, 2), (1, 2), (1, -2), (-1, -2))
_DIRECTIONS = {
    Shape.SQUARES: _STRAIGHT,
    Shape.HEXAGONS: ((-1, 1), (0, 2), (1, 1), (1, -1), (0, -2), (-1, -1)),
    Shape.TRACK: ((0, 2), (0, -2)),
    Shape.RING: ((0, 2), (0, -2)),
    Shape.MAP: (),
}
GRIDS = (Shape.SQUARES, Shape.HEXAGONS)


class Growth(NamedTuple):
    """A grid that grows is a large board, with row 0 and column 0 in its middle.

    Its outermost places stay empty, so that every card has all its neighbours.
    """

    rows: int | None  # the most that its cards may span
    columns: int | None


@dataclass(eq=False)
class Board:
    shape: Shape
    cells: tuple[BoardCell, ...]  # a track's, a ring's and a map's lie in one row
    diagonals: bool = False
    links: tuple[tuple[int, int], ...] = ()  # of a map, each once
    upwards: bool = False  # row 1 is at the bottom
    slanted: bool = False  # its hexagons' columns are straight lines, which lean
    growth: Growth | None = None

    def point(self, place: int) -> tuple[int, int]:
        """Where a place is drawn: in half widths to the right, and in rows downwards."""
        cell = self.cells[place]
        return cell.across, -cell.row if self.upwards else cell.row

    @cached_property
    def sides(self) -> tuple[Places, ...]:
        """The outermost places towards each side, clockwise from the top."""
        if self.shape not in GRIDS:
            return ()
        reaches: list[tuple[int, ...]] = []
        for place, cell in enumerate(self.cells):
            x, y = self.point(place)
            boxed = -y, cell.column, y, -cell.column
            reaches.append((-y, x - y, x + y, y, y - x, -x - y) if self.slanted else boxed)
        found = []
        for outwards in zip(*reaches, strict=True):
            farthest = max(outwards)
            found.append(tuple(place for place, far in enumerate(outwards) if far == farthest))
        # A rhombus ends in a point towards two of a hexagon's six sides.
        return tuple(side for side in found if len(side) > 1 or not self.slanted)

    @cached_property
    def corners(self) -> Places:
        """The places where one side meets the next, clockwise from the left end of the first."""
        sides = self.sides
        meetings = (set(sides[number - 1]) & set(side) for number, side in enumerate(sides))
        return tuple(dict.fromkeys(place for common in meetings for place in sorted(common)))

    @cached_property
    def neighbours(self) -> list[Places]:
        found: list[dict[int, None]] = [{} for _ in self.cells]
        for one, other in self.links:
            found[one][other] = found[other][one] = None
        for place, near in enumerate(found):
            steps = (self._next(place, direction) for direction in self._directions)
            near |= dict.fromkeys(one for one in steps if one is not None and one != place)
        return [tuple(near) for near in found]

    @cached_property
    def beside(self) -> list[tuple[int | None, ...]]:
        """The place across each edge of a square or a hexagon, clockwise from the top."""
        directions = _DIRECTIONS[self.shape] if self.shape in GRIDS else ()
        return [tuple(self._next(at, one) for one in directions) for at in range(len(self.cells))]

    def spanned(self, places: Collection[int]) -> tuple[range, range]:
        """The rows and the columns from the first to the last of these places."""
        rows, columns, _ = zip(*map(self.cells.__getitem__, places), strict=True)
        return range(min(rows), max(rows) + 1), range(min(columns), max(columns) + 1)

    def in_use(self, filled: Collection[int]) -> list[int]:
        """The filled places of a grid that grows, and those to which it may grow next."""
        assert self.growth is not None
        if not filled:
            return [len(self.cells) // 2]
        found = {*filled}.union(*map(self.neighbours.__getitem__, filled))
        if any(self.growth):
            for axis, (used, most) in enumerate(
                zip(self.spanned(filled), self.growth, strict=True)
            ):
                if len(used) == most:
                    found = {place for place in found if self.cells[place][axis] in used}
        return sorted(found)

    def rays(self, place: int) -> tuple[Places, ...]:
        """The places up to the edge in each direction, the nearest first."""
        return tuple(self._ray(place, one, len(self.cells) - 1) for one in self._directions)

    def lines(self, length: int) -> tuple[Places, ...]:
        """Each straight run of so many places, once."""
        onwards = [one for one in self._directions if one > (0, 0)]
        runs = (
            (place, *self._ray(place, direction, length - 1))
            for place in range(len(self.cells))
            for direction in onwards
        )
        return tuple(dict.fromkeys(run for run in runs if len(run) == length))

    @cached_property
    def _directions(self) -> tuple[tuple[int, int], ...]:
        return _DIRECTIONS[self.shape] + (_DIAGONAL if self.diagonals else ())

    @cached_property
    def _places(self) -> dict[tuple[int, int], int]:
        return {self.point(place): place for place in range(len(self.cells))}

    def _next(self, place: int, direction: tuple[int, int]) -> int | None:
        across, down = self.point(place)
        across += direction[1]
        if self.shape is Shape.RING:
            across %= 2 * len(self.cells)
        return self._places.get((across, down + direction[0]))

    def _ray(self, place: int, direction: tuple[int, int], most: int) -> Places:
        found: list[int] = []
        following = self._next(place, direction)
        while following is not None and following != place and len(found) < most:
            found.append(following)
            following = self._next(following, direction)
        return tuple(found)


def in_rows(shape: Shape, count: int, columns: int) -> Board:
    """Makes a board of so many places, which fill rows of that width."""
    spots = (divmod(place, columns) for place in range(count))
    return Board(shape, tuple(BoardCell(row + 1, column + 1, 2 * column) for row, column in spots))


def name_from_middle(cell: BoardCell) -> str:
    """Names a cell of a grid that grows by the way there: `middle`, `n1`, `s2e3`."""
    sideways = (abs(cell.across) + 1) // 2
    row = f"{'n' if cell.row < 0 else 's'}{abs(cell.row)}" if cell.row else ""
    column = f"{'w' if cell.across < 0 else 'e'}{sideways}" if sideways else ""
    return row + column or "middle"


def cell_name(cell: BoardCell) -> str:
    """Names a cell as a spreadsheet does: `a1`, `b7`, `aa2`."""
    return f"{column_letters(cell.column - 1).lower()}{cell.row}"
