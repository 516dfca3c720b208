"""Lays out rectangles of styled text that know where their parts lie. No text is ever markup."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style
from rich.text import Text
from textual.geometry import Region
from textual.strip import Strip

from tablerules.diagnostics.wording import inert
from tablerules.match.scenes.scene import Spot
from tablerules.system.text import console, wrap_styled

PLAIN = Style()


@dataclass(frozen=True, slots=True)
class Button:
    """A button stands for a move that is not picked on the table."""

    move: str


@dataclass(frozen=True, slots=True)
class Press:
    """A click here is as good as this key."""

    key: str


@dataclass(frozen=True, slots=True)
class Nameplate:
    """A click here picks the seat, where a player may be picked."""

    seat: int


Part = Spot | Button | Press | Nameplate


@dataclass(frozen=True, slots=True)
class Block:
    rows: Sequence[Sequence[Segment]] = ()  # All have the same width.
    width: int = 0
    spots: dict[Part, Region] = field(default_factory=dict)
    anchor: int = 0  # This row lines up with a neighbour's.

    @property
    def height(self) -> int:
        return len(self.rows)

    def named(self, *spots: Part) -> "Block":
        whole = Region(0, 0, self.width, self.height)
        return replace(self, spots=dict.fromkeys(spots, whole) | self.spots)

    def spots_at(self, x: int, y: int) -> list[Part]:
        """List the parts at a point, the innermost first."""
        found = [spot for spot, region in self.spots.items() if region.contains(x, y)]
        return sorted(found, key=lambda spot: (self.spots[spot].area, -found.index(spot)))

    def __str__(self) -> str:
        return "\n".join("".join(part.text for part in row).rstrip() for row in self.rows)


def line(*parts: tuple[str, Style]) -> Block:
    row = [Segment(inert(words), style) for words, style in parts]
    return Block([row], sum(part.cell_length for part in row))


def blank(width: int = 0, height: int = 1) -> Block:
    return Block([[Segment(" " * width, PLAIN)]] * height, width)


def centred(words: str, width: int, filler: str = " ") -> str:
    spare = max(0, width - cell_len(words))
    return filler * (spare // 2) + words + filler * (spare - spare // 2)


@lru_cache(maxsize=4096)  # Each card is tried at many widths.
def wrap(words: str, width: int) -> Sequence[str]:
    if words.isascii() and words.isprintable() and len(words) <= width and words == words.strip():
        return (words,)  # Rich would be slow for thousands of buttons.
    return tuple(one.plain for one in wrap_styled(Text(inert(words)), width))


def paragraph(words: str, width: int, style: Style = PLAIN) -> Block:
    return above(line((part, style)) for part in wrap(words, width))


def sentences(parts: Iterable[tuple[str, Style]], width: int, hanging: int = 0) -> Block:
    """Set one paragraph in several styles. Its lines after the first are indented."""
    texts = (Text(inert(" ".join(words.split())), style) for words, style in parts if words.strip())
    lines = wrap_styled(Text(" ").join(texts), width, hanging)
    return above(Block([[*one.render(console())]], one.cell_len) for one in lines)


def cut(block: Block, window: Region) -> Block:
    """Return what shows of the block through a window, filled up to the window's size."""
    rows = [
        list(Strip(row, block.width).crop_extend(window.x, window.right, PLAIN))
        for row in block.rows[window.y : window.bottom]
    ]
    spots = {
        spot: region.intersection(window).translate(-window.offset)
        for spot, region in block.spots.items()
        if region.overlaps(window)
    }
    return Block([*rows, *blank(window.width, window.height - len(rows)).rows], window.width, spots)


def sized(block: Block, width: int, height: int) -> Block:
    return cut(block, Region(0, 0, width, height))


def padded(block: Block, width: int, height: int, x: int = 0, y: int = 0) -> Block:
    """Put the block at (x, y) in a larger, empty one."""
    if (width, height) == (block.width, block.height):
        return block
    left, right = Segment(" " * x, PLAIN), Segment(" " * (width - block.width - x), PLAIN)
    rows = [
        *blank(width, y).rows,
        *([left, *row, right] for row in block.rows),
        *blank(width, height - block.height - y).rows,
    ]
    spots = {spot: region.translate((x, y)) for spot, region in block.spots.items()}
    return Block(rows, width, spots)


def above(blocks: Iterable[Block], gap: int = 0, centre: bool = False) -> Block:
    parts = [block for block in blocks if block.height]
    width = max((block.width for block in parts), default=0)
    rows: list[Sequence[Segment]] = []
    spots: dict[Part, Region] = {}
    for block in parts:
        x = (width - block.width) // 2 if centre else 0
        y = gap if rows else 0
        placed = padded(block, width, block.height + y, x, y)
        spots |= {spot: region.translate((0, len(rows))) for spot, region in placed.spots.items()}
        rows += placed.rows
    return Block(rows, width, spots)


def beside(blocks: Iterable[Block], gap: int = 1) -> Block:
    parts = [block for block in blocks if block.height]
    anchor = max((block.anchor for block in parts), default=0)
    height = max((anchor - block.anchor + block.height for block in parts), default=0)
    rows: list[list[Segment]] = [[] for _ in range(height)]
    spots: dict[Part, Region] = {}
    width = 0
    for block in parts:
        x = gap if width else 0
        placed = padded(block, block.width + x, height, x, anchor - block.anchor)
        spots |= {spot: region.translate((width, 0)) for spot, region in placed.spots.items()}
        for row, more in zip(rows, placed.rows, strict=True):
            row += more
        width += placed.width
    return Block(rows, width, spots)


def flow(
    blocks: Iterable[Block],
    width: int,
    gap: int = 1,
    row_gap: int = 0,
    centre: bool = False,
    tuck: bool = False,
) -> Block:
    """Set blocks in rows, as words are set. With `tuck`, one may go under a row's last instead."""
    rows: list[list[Block]] = []
    for block in (block for block in blocks if block.height):
        row = rows[-1] if rows else []
        spare = width - sum(other.width + gap for other in row)
        if row and block.width <= spare:
            row.append(block)
        elif (
            tuck
            and row
            and block.width <= spare + gap + row[-1].width
            and row[-1].height + block.height <= max(other.height for other in row)
        ):
            row[-1] = above([row[-1], block])
        else:
            rows.append([block])
    return above((beside(row, gap) for row in rows), row_gap, centre)


def balanced(blocks: Sequence[Block], width: int, gap: int) -> Block:
    """Set blocks in as few rows as `flow`, but even ones: two and two, not three and one."""

    def rows_at(room: int) -> int:
        rows, used = 0, room + 1
        for block in blocks:
            used += gap + block.width
            if used > room:
                rows, used = rows + 1, block.width
        return rows

    room = next(room for room in range(1, width + 1) if rows_at(room) <= rows_at(width))
    return flow(blocks, room, gap, centre=True)
