"""Scrolls over a block that may be larger than the room for it."""

from dataclasses import dataclass

from textual.geometry import Region

from tablerules.terminal.screen.blocks import Block, Press, above, centred, cut, line
from tablerules.terminal.screen.palette import KEYCAP

FOOT = 10**9  # As `y`, this keeps to the last rows, however many there are.
_WHEEL = 2  # One notch of the wheel scrolls so many rows.


@dataclass(slots=True)
class Window:
    x: int = 0
    y: int = 0
    follow: Region | None = None  # The next drawing brings this into sight.
    _shown: Region = Region()
    _last_y: int = 0

    def scroll(self, key: str) -> bool:
        """Scroll if the key is one that does, and say whether it was."""
        page, half = max(1, self._shown.height - 3), self._shown.width // 2
        rows = {"pageup": -page, "pagedown": page, "wheelup": -_WHEEL, "wheeldown": _WHEEL}
        if key in rows:
            self.move(rows[key])
        elif key in ("shift+left", "shift+right"):
            self.x += half if key == "shift+right" else -half
        else:
            return False
        return True

    def move(self, rows: int) -> None:
        y = max(0, min(self.y, self._last_y) + rows)
        self.y = FOOT if self._last_y <= y and (rows > 0 or self.y == FOOT) else y

    def draw(self, block: Block, width: int, height: int, hint: str = "") -> Block:
        """Draw what is in sight. A row at the top or the foot says what is not."""
        wide = block.width > width
        if height < 3 or (block.height <= height and not wide):
            return self._through(block, width, height, 0)
        shown = self._through(block, width, height, 1)
        before, after = self._shown.y, block.height - self._shown.bottom
        rows = [shown]
        if before:
            rows = [
                _sign(f"▲ {before + 1} more rows: PgUp{hint}", "pageup", width),
                _rows(shown, 1, 0),
            ]
        if after > 0 or wide:
            words = [f"▼ {after + 1} more rows: PgDn{hint}"] if after > 0 else []
            if wide:
                words.append("◀ Shift+arrows ▶")
            rows[-1:] = [_rows(rows[-1], 0, 1), _sign("   ".join(words), "pagedown", width)]
        return above(rows)

    def _through(self, block: Block, width: int, height: int, margin: int) -> Block:
        self._last_y = max(0, block.height + (block.width > width and margin) - height)
        if self.follow is not None:
            wanted, now = self.follow.grow((margin, 0, margin, 0)), min(self.y, self._last_y)
            self.move(min(wanted.y, max(now, wanted.bottom - height)) - now)
            self.x = min(wanted.x, max(self.x, wanted.right - width))
            self.follow = None
        self.x = max(0, min(self.x, block.width - width))
        self._shown = Region(self.x, min(self.y, self._last_y), width, height)
        return cut(block, self._shown)


def _rows(block: Block, first: int, last: int) -> Block:
    """Cut that many rows off the block's top and foot."""
    return cut(block, Region(0, first, block.width, block.height - first - last))


def _sign(words: str, key: str, width: int) -> Block:
    return line((centred(words[:width], width), KEYCAP)).named(Press(key))
