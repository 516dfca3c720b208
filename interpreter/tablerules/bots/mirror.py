"""Lets the fast engine play one of the referee's games alongside, with the same chance and moves.

A bot that does not search then decides there just as in `simulate`, and needs no sample. The mirror
holds the secrets, but such a bot's features and rules look only at what its seat knows.
"""

from typing import Any, NamedTuple

from tablerules.engine.machine import begin, play_stage
from tablerules.engine.program import Program
from tablerules.engine.table import OFFERS, LogEntry, Table
from tablerules.fast.runtime.table import UNTIMED
from tablerules.fast.subset import signed
from tablerules.knowledge.bookmarks import Bookmark, at_the_end
from tablerules.knowledge.history_builder import SameChance
from tablerules.model.types import Type


class Mirror(NamedTuple):
    """Nothing changes it, as clones of a state share it."""

    read: Bookmark
    entries: int  # of the log, that those moves have made
    table: Table  # The history has only texts, so the moves are numbered on this one.
    saved: bytes  # the fast engine's checkpoint


class _GivenChance(SameChance):
    """Notes random numbers from which the fast engine draws what the real game's chance gave."""

    def __init__(self, entries: list[LogEntry], first: int) -> None:
        super().__init__(entries, first)
        self.numbers: list[int] = []

    def order(self, table: Table, zone: int) -> Any:
        order = super().order(table, zone)
        places, step = {card: place for place, card in enumerate(order)}, 2**64 // len(order)
        self.numbers += [signed(places[card] * step) for card in table.zones[zone]]
        return order

    def item(self, table: Table, type_: Type, items: tuple[Any, ...], public: bool) -> Any:
        item = super().item(table, type_, items, public)
        self.numbers.append(items.index(item))
        return item


def caught_up(
    mirror: Mirror | None, real: Table, start: Table, program: Program
) -> tuple[Mirror, list[int]]:
    """Also gives the news: a count of random numbers, those, and each move's seat, number, time."""
    if not (mirror and mirror.read.holds_in(real.history)):
        mirror = Mirror(Bookmark(), 0, start, b"")
    table, words = mirror.table.clone(with_past=False), list[int]()
    table.guide = chance = _GivenChance(real.log, mirror.entries)
    if not mirror.saved:
        begin(table, program, program.with_setup)
    for seat, move, time in real.history[mirror.read.moves :]:
        words += seat, [*table.drafts[seat][OFFERS]].index(move), UNTIMED if time is None else time
        play_stage(table, program, seat, move, time)
    table.guide, news = None, [len(chance.numbers), *chance.numbers, *words]
    return Mirror(at_the_end(real.history), len(real.log), table, mirror.saved), news
