"""The map of memory, the words that all values are, and how a game is given up.

Every value is one word. None is `NONE`, a face is its card and its index side by side, a text is
its number, and a list is `Items`. A bundle, such as a reaction, is a list too, and a map is a list
of pairs. Nothing changes a list once it is made, except those that hold a zone's cards.
"""

from typing import NoReturn

from tablerules.diagnostics.limits import CALL_DEPTH, STEPS_PER_MOVE, WORK_PER_MOVE
from tablerules.fast.subset import Array, Record, Stop, inline

_MB = 2**20
# Memory costs nothing until it is written to. The odd ends keep the busy parts apart in caches.
WORK = 256
HASHES = 1024  # the latest draws
WORKSPACE = 3072  # the bots' working memory
CACHES = 4096  # results of functions
STACK_END = 4 * _MB
TABLE = 8 * _MB + 1024  # frames grow down from here, and lists up from its end
HEAP_END = SPARE = 104 * _MB + 2048  # where the heap is tidied
FIXED = 136 * _MB + 3072  # the rules. What jobs reserve comes after them.

Items = Array[int]
NONE = -(2**63)
NOTHING = Items.at(16, 0)  # as a zone, it has no room: the word before it is 0
FACE_BITS = 16

# Why a game was given up. In each case, the referee knows how it really goes on.
FAULT = 1  # the rules go wrong
LIMIT = 2  # they come near a limit, which the referee counts less strictly
NO_ROOM = 3
BEYOND = 4  # a job cannot do its part


class Work(Record):
    """What is no part of any state."""

    fuel: int
    instructions: int  # that may still run in this move
    epoch: int  # cached results hold while it stays the same
    depth: int  # of functions that call themselves
    pinned: int  # the heap below it may hold cached results
    result: int  # A pick or a choice hands this to the next instruction.
    reason: int
    viewer: int  # for code that may look only at what one seat sees
    # If lenient, such code may use the seat's memory too, and notes a peek in place of stopping.
    notes_hidden_reads: bool
    has_read_hidden: bool


work = Work(WORK)


def stop(reason: int) -> NoReturn:
    work.reason = reason
    raise Stop


@inline
def refuel() -> None:
    work.fuel = WORK_PER_MOVE
    work.instructions = STEPS_PER_MOVE // 2
    work.depth = 0


@inline
def pay(amount: int) -> None:
    """Never less than the referee pays, so no game goes on here that is stopped there."""
    left = work.fuel - amount
    work.fuel = left
    if left < 0:
        stop(LIMIT)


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
