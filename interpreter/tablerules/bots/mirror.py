"""Lets the fast engine play one of the referee's games alongside, with the same seed and moves.

A bot that does not search then decides there just as in `simulate`, and needs no sample. The mirror
holds the secrets, but such a bot's features and rules look only at what its seat knows.
"""

from typing import NamedTuple

from tablerules.engine.machine import begin, play_stage
from tablerules.engine.program import Program
from tablerules.engine.table import OFFERS, Table
from tablerules.fast.runtime.table import UNTIMED
from tablerules.knowledge.bookmarks import Bookmark, at_the_end

LARGEST_SEED = 2**62


class Mirror(NamedTuple):
    """Nothing changes it, as clones of a state share it."""

    read: Bookmark
    table: Table  # The history has only texts, so the moves are numbered on this one.
    saved: bytes  # the fast engine's checkpoint


def can_mirror(real: Table) -> bool:
    return not (real.manual or real.start_settings.script) and abs(real.seed) <= LARGEST_SEED


def caught_up(
    mirror: Mirror | None, real: Table, start: Table, program: Program
) -> tuple[Mirror, list[int]]:
    """Also gives the seed, and the seat, number and time of each move since the checkpoint."""
    if mirror and mirror.read.holds_in(real.history):
        read, table, saved = mirror.read, mirror.table.clone(with_past=False), mirror.saved
    else:
        read, table, saved = Bookmark(), start.clone(), b""
        table.seed = real.seed
        begin(table, program, program.with_setup)
    words = [real.seed]
    for seat, move, time in real.history[read.moves :]:
        words += seat, [*table.drafts[seat][OFFERS]].index(move), UNTIMED if time is None else time
        play_stage(table, program, seat, move, time)
    return Mirror(at_the_end(real.history), table, saved), words
