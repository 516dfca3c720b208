"""What one game notes about each subject, for each seat."""

from tablerules.fast.runtime.base import Items
from tablerules.fast.runtime.table import kind_of
from tablerules.fast.subset import F32, Array, Record, inline

# The columns. The first six hold a draw of chance: what was taken or dealt, less what was to be
# expected, and the bans. `GAINED` is the part of `CHOSEN` that is about gains, and `BLINDLY` is
# about actions that were taken at random. `WON` is what came to the seat from a shared zone, which
# is a draw of chance only in random play. The others are plain counts.
CHOSEN, GAINED, BLINDLY, DEALT, BARRED, WON, OFFERED, TAKEN, RECEIVED, COLUMNS = range(10)
CAUSES = OFFERED


class Ledger(Record):
    subjects: int
    looks: Array[Items]  # the subjects that a card is, with no face in play and with each face
    cells: Array[F32]  # of the game in hand: by seat, column and subject

    @inline
    def column(self, seat: int, column: int) -> Array[F32]:
        start = (seat * COLUMNS + column) * self.subjects
        return self.cells[start : start + self.subjects]

    @inline
    def subjects_of(self, card: int, face: int) -> Items:
        return self.looks[kind_of(card).first_look + face + 1]
