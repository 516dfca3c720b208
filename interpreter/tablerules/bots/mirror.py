"""Lets the fast engine play one of the referee's games alongside, with the same seed and moves.

A bot that does not search then decides there just as in `simulate`, and needs no sample. The mirror
holds the secrets, but such a bot's features and rules look only at what its seat knows.
"""

from tablerules.engine.machine import begin, play_stage
from tablerules.engine.program import Program
from tablerules.engine.table import OFFERS, Table
from tablerules.fast.runtime.table import UNTIMED
from tablerules.knowledge.information_set import HistoryReader

LARGEST_SEED = 2**62


class Mirror:
    """Numbers the moves of a game. That takes playing it again, as its history has only texts."""

    def __init__(self, real: Table, program: Program, origin: Table) -> None:
        self._real, self._program, self._origin = real, program, origin
        self._history = HistoryReader(real)
        self._table = origin
        self.saved = b""  # the fast engine's checkpoint
        is_seeded = not (real.manual or real.start_settings.script)
        self.is_lost = not is_seeded or abs(real.seed) > LARGEST_SEED

    def news(self) -> list[int]:
        """Gives the seed, and then the seat, number and time of each move since the checkpoint."""
        program, (is_anew, moves) = self._program, self._history.read()
        if is_anew:
            self._table, self.saved = self._origin.clone(), b""
            self._table.seed = self._real.seed
            begin(self._table, program, program.with_setup)
        table, words = self._table, [self._real.seed]
        for seat, move, time in moves:
            number = [*table.drafts[seat][OFFERS]].index(move)
            words += seat, number, UNTIMED if time is None else time
            play_stage(table, program, seat, move, time)
        table.log.clear()
        return words
