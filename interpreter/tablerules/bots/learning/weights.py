"""A trained policy as plain numbers."""

import struct
from typing import NamedTuple

from tablerules.bots.compiled.network import MOST_ROWS, ROW_FLOATS

_HEADING = struct.Struct("<I?dd")


class Weights(NamedTuple):
    keys: bytes  # a word for each row
    rows: bytes  # 32-bit floats
    reads_scores: bool
    scale: float
    length: float

    def __repr__(self) -> str:
        return f"<weights for {len(self.keys) // 8} features>"

    @property
    def is_untrained(self) -> bool:
        """Says whether the fast engine gave up every game of the training."""
        return not self.length

    def packed(self) -> bytes:
        heading = _HEADING.pack(len(self.keys) // 8, self.reads_scores, self.scale, self.length)
        return heading + self.keys + self.rows


UNTRAINED = Weights(b"", b"", True, 1.0, 0.0)  # takes all moves alike


def unpacked(content: bytes) -> Weights | None:
    """Gives the weights that were packed, or None if they do not fit the network."""
    if len(content) < _HEADING.size:
        return None
    count, *rest = _HEADING.unpack_from(content)
    keys, rows = content[_HEADING.size :][: 8 * count], content[_HEADING.size + 8 * count :]
    fits = count <= MOST_ROWS and len(rows) == 4 * ROW_FLOATS * count and len(keys) == 8 * count
    return Weights(keys, rows, *rest) if fits else None
