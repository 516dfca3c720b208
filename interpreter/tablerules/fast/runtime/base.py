"""Defines the map of memory, the words that all values are, and how a game is given up.

Every value is one word. None is `NONE`, a face is its card and its index side by side, a text is
its number, and a list is `Items`. A bundle, such as a reaction, is a list too, and a map is a list
of pairs. Nothing changes a list once it is made, except those that hold a zone's cards.
"""

from typing import NoReturn

from tablerules.diagnostics.limits import CALL_DEPTH, WORK_PER_MOVE
from tablerules.fast.subset import Array, Record, Stop, inline

_MB = 2**20
# Memory costs nothing until it is written to. The odd ends keep the busy parts apart in caches.
WORK = 256
HASHES = 1024  # The latest draws lie here.
WORKSPACE = 3072  # The bots work here.
CACHES = 4096  # Results of functions lie here.
STACK_END = 4 * _MB
TABLE = 8 * _MB + 1024  # Frames grow down from here, and lists up from the table's end.
HEAP_END = SPARE = 104 * _MB + 2048  # Garbage collection copies live lists here.
FIXED = 136 * _MB + 3072  # The rules lie here, and after them what jobs reserve.

Items = Array[int]
NONE = -(2**63)
NOTHING = Items.at(16, 0)  # As a zone it has no room, since the word before it is 0.
FACE_BITS = 16

# These say why a game was given up. The referee knows how it really goes on.
FAULT = 1  # The rules go wrong.
LIMIT = 2  # They reach a limit. The referee may count work less strictly.
NO_ROOM = 3
BEYOND = 4  # A job cannot do its part.


class Work(Record):
    """Holds the working values that are no part of any state."""

    fuel: int
    spared: int  # The referee would have used up so much more of it.
    round: int  # It numbers the rounds of instructions, through all moves and games.
    epoch: int  # Cached results hold while it stays the same.
    depth: int  # Functions have called themselves so deep.
    pinned: int  # The heap below it may hold cached results.
    result: int  # A pick or a choice hands this to the next instruction.
    journal: int  # The dry run that is running has its latest note here.
    dry_run_floor: int  # Its own lists lie above this address.
    reason: int
    given: Items  # While a job has put random numbers here, chance takes these.
    viewer: int  # Code that checks sight may look only at what this seat sees.
    # If this is set, it may use the seat's memory too, and notes a hidden read without stopping.
    notes_hidden_reads: bool
    has_read_hidden: bool


work = Work(WORK)


def stop(reason: int) -> NoReturn:
    work.reason = reason
    raise Stop


@inline
def refuel() -> None:
    work.fuel, work.spared, work.depth = WORK_PER_MOVE, 0, 0


@inline
def pay(amount: int) -> None:
    """Pays for work, and never less than the referee, so no game goes on that is stopped there."""
    left = work.fuel - amount
    work.fuel = left
    if left < work.spared:
        stop(LIMIT)


@inline
def spare(amount: int) -> int:
    """Counts work that only the referee does. The next `pay` holds it against the limit."""
    work.spared += amount
    return amount


@inline
def spare_now(amount: int) -> int:
    spare(amount)
    pay(0)
    return amount


@inline
def descend() -> None:
    work.depth += 1
    if work.depth > CALL_DEPTH:
        stop(LIMIT)


@inline
def face_of(card: int, index: int) -> int:
    return card << FACE_BITS | index


@inline
def card_of(face: int) -> int:
    return face >> FACE_BITS


@inline
def index_of(face: int) -> int:
    return face & ((1 << FACE_BITS) - 1)
