"""Counts how often positions have come up, by a fingerprint of 62 bits for each.

The record is a tree of lists that nothing changes, so a state shares it with its clones, and one
more position copies only the path to its leaf.
"""

from collections.abc import Mapping
from typing import Any

from tablerules.engine.turns import NOBODY, following_seat
from tablerules.model.ir.operations import Operation, Reads
from tablerules.model.rules import Rules
from tablerules.model.types import FACE

Record = tuple[tuple[tuple[int, ...], ...], ...]

BRANCHES = 16
NO_POSITIONS: Record = (((),) * BRANCHES,) * BRANCHES
SCATTER = 0x2545F4914F6CDD1D
_WORD, _NONE = 2**64 - 1, 2**63


def _mixed(so_far: int, word: int) -> int:
    product = (so_far ^ word) * SCATTER & _WORD
    return (product ^ product >> 32) >> 2


def _fingerprint(value: Any) -> int:
    if isinstance(value, dict):  # Equal maps may list their entries in another order.
        return _mixed(len(value), sum(map(_fingerprint, value.items())))
    found = len(value) + 1
    for item in value:
        word = item if isinstance(item, int) else _NONE if item is None else _fingerprint(item)
        found = _mixed(_mixed(found, 1), word)
    return found


def _appearance(table: Any, card: int, place: int) -> int:
    return _mixed(_mixed(_mixed(1, place), table.cards[card][FACE]), table.kinds[card])


def _times_noted(_: Rules, record: Record, key: int) -> int:
    return record[key % BRANCHES][key // BRANCHES % BRANCHES].count(key)


def _with_noted(_: Rules, record: Record, key: int) -> Record:
    outer, inner = key % BRANCHES, key // BRANCHES % BRANCHES
    branch = record[outer]
    branch = (*branch[:inner], (*branch[inner], key), *branch[inner + 1 :])
    return (*record[:outer], branch, *record[outer + 1 :])


def _next_to_move(table: Any, otherwise: int) -> int:
    seat = following_seat(table, table.turns[-1].copy()) if table.turns else NOBODY
    return otherwise if seat == NOBODY else seat


# These go by the `usage` of their `Apply` nodes.
REPETITIONS: Mapping[str, Operation] = {
    "fingerprint": Operation(lambda _, items: _fingerprint(items), can_fail=False),
    "appearance": Operation(_appearance, (Reads.FIELDS,), can_fail=False),
    "times noted": Operation(_times_noted, can_fail=False),
    "with noted": Operation(_with_noted, can_fail=False),
    "next to move": Operation(_next_to_move, (Reads.TURNS,), can_fail=False),
}
