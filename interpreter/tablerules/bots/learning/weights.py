"""A trained policy as plain numbers."""

import struct
from typing import NamedTuple

from tablerules.bots.compiled.network import MOST_ROWS, ROW_FLOATS

_HEADING = struct.Struct("<I?8d?B")
# What the checks after a training have found.
SOUND, WORSE_THAN_EARLIER, WORSE_THAN_RANDOM = range(3)


class Weights(NamedTuple):
    keys: bytes  # a word for each row
    rows: bytes  # 32-bit floats
    reads_scores: bool
    scale: float
    length: float
    win_bonus: float = 0.3
    guidance: float = 0.0
    to_win: float = 1.0
    to_lose: float = 1.0
    cut: float = 0.2
    trust: float = 0.0
    varies: bool = True
    flaw: int = SOUND

    def __repr__(self) -> str:
        return f"<weights for {len(self.keys) // 8} features>"

    @property
    def is_untrained(self) -> bool:
        """Says whether the fast engine gave up every game of the training."""
        return not self.length

    @property
    def failure(self) -> tuple[str, str] | None:
        """Gives a word for a bot whose training has failed, and the reason."""
        if self.is_untrained:
            return "untrained", "every game of its training met a fault or a limit"
        rival = "random" if self.flaw == WORSE_THAN_RANDOM else "it was early in the training"
        reason = f"each of its three trainings failed, and it is worse than {rival}"
        return None if self.flaw == SOUND else ("badly trained", reason)

    def packed(self) -> bytes:
        heading = _HEADING.pack(len(self.keys) // 8, *self[2:])
        return heading + self.keys + self.rows


SETTINGS = Weights._fields[2:-1]  # A `Policy` has them under the same names.
UNTRAINED = Weights(b"", b"", True, 1.0, 0.0)  # takes all moves alike


def unpacked(content: bytes) -> Weights | None:
    """Gives the weights that were packed, or None if they do not fit the network."""
    if len(content) < _HEADING.size:
        return None
    count, *rest = _HEADING.unpack_from(content)
    keys, rows = content[_HEADING.size :][: 8 * count], content[_HEADING.size + 8 * count :]
    fits = count <= MOST_ROWS and len(rows) == 4 * ROW_FLOATS * count and len(keys) == 8 * count
    return Weights(keys, rows, *rest) if fits else None
