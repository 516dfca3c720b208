"""The network: an embedding for each feature's key, summed into one layer of leaky ReLUs.

A feature's row of weights has two blocks. A position's features add up to the actor's units and to
the critic's. A move's features add to the actor's units, and to the output weights that turn these
into the move's logit.
"""

from tablerules.fast.runtime.base import Items
from tablerules.fast.runtime.chance import GOLDEN, mixed
from tablerules.fast.subset import (
    F32,
    I32,
    Array,
    Record,
    Vector,
    address_of,
    inline,
    lane_sum,
    rotate_left,
    shift_right,
    splat,
    vector_max,
    where_positive,
    wrapping_add,
    wrapping_mul,
)

Block = Array[Vector]
VECTORS = 8  # in a block, of four units each
UNITS, OUTPUTS = range(2)  # the blocks of a move's feature
CRITIC = 1  # the second block of a position's feature
ROW_FLOATS = 2 * 4 * VECTORS
MOST_ROWS = 2**15  # features that turn up later are ignored
SLOT_BITS = 16
NO_ROW = -1
_FIRST_WEIGHT = 0.05
_LEAK = 0.1  # without it, a unit that is always below 0 would never come back


class Feature(Record):
    row: I32
    weight: F32


class Slot(Record):
    key: int
    row: I32
    place: I32  # among the workspace's features, where it was last added


class Policy(Record):
    slots: Array[Slot]
    keys: Items  # of the rows
    weights: Block
    rows: int
    is_growing: bool
    seed: int
    reads_scores: bool  # they can be worked out before the end
    scale: float  # of a usual margin
    length: float  # of a usual game, in moves
    win_bonus: float  # beside a usual margin, which is 1
    # So much of the reward is for being near an ending. These are the usual distances from them.
    guidance: float
    to_win: float
    to_lose: float
    trust: float  # from 0 to 1: how much better than chance it has been shown to play
    varies: bool  # Its hidden choices are of the same moves in each game, so habits would show.
    cut: float  # Moves that are less likely than this share of the likeliest are not played.


@inline
def hashed(key: int, more: int) -> int:
    return wrapping_mul(rotate_left(key, 29) ^ more, GOLDEN) | 1


@inline
def block_at(blocks: Block, number: int) -> Block:
    return blocks[number * VECTORS : number * VECTORS + VECTORS]


@inline
def slot_of(policy: Policy, key: int) -> Slot:
    """Finds the slot that has a key from `hashed`, or else the empty one that it would take."""
    place = shift_right(key, 64 - SLOT_BITS)
    slot = policy.slots[place]
    while slot.key != key and slot.key:
        place = (place + 1) & (2**SLOT_BITS - 1)
        slot = policy.slots[place]
    return slot


@inline
def row_of(policy: Policy, key: int) -> int:
    return row_in(policy, slot_of(policy, key), key)


@inline
def row_in(policy: Policy, slot: Slot, key: int) -> int:
    """A policy that is growing adds a row for a new key."""
    if slot.key:
        return slot.row
    return _new_row(policy, slot, key) if policy.is_growing else NO_ROW


def _new_row(policy: Policy, slot: Slot, key: int) -> int:
    row = policy.rows
    if row == len(policy.keys):
        return NO_ROW
    slot.key, slot.row, policy.keys[row], policy.rows = key, row, key, row + 1
    bits = key ^ mixed(policy.seed)
    weights = Array[F32].at(address_of(block_at(policy.weights, 2 * row)), ROW_FLOATS)
    for place in range(ROW_FLOATS):
        bits = wrapping_add(bits, GOLDEN)
        weights[place] = _FIRST_WEIGHT * (shift_right(mixed(bits), 40) / 2**23 - 1.0)
    return row


def add_row(policy: Policy, key: int) -> None:
    policy.is_growing = True
    row_of(policy, key)


def index_rows(policy: Policy) -> None:
    """Indexes keys that were written from outside. They may only have become more."""
    for row in range(policy.rows):
        slot = slot_of(policy, policy.keys[row])
        slot.key, slot.row = policy.keys[row], row


def add_up(total: Block, start: Block, features: Array[Feature], weights: Block, half: int) -> None:
    """Sums the features' blocks. It is written out, so that the sums stay in registers."""
    a, b, c, d = start[0], start[1], start[2], start[3]
    e, f, g, h = start[4], start[5], start[6], start[7]
    for feature in features:
        row, weight = block_at(weights, 2 * feature.row + half), splat(feature.weight)
        a, b, c, d = (
            a + row[0] * weight,
            b + row[1] * weight,
            c + row[2] * weight,
            d + row[3] * weight,
        )
        e, f, g, h = (
            e + row[4] * weight,
            f + row[5] * weight,
            g + row[6] * weight,
            h + row[7] * weight,
        )
    total[0], total[1], total[2], total[3] = a, b, c, d
    total[4], total[5], total[6], total[7] = e, f, g, h


def output(units: Block, outputs: Block) -> float:
    """Applies the leaky ReLU to the units in place, and gives their weighted sum."""
    total, leak = splat(0.0), splat(_LEAK)
    for place in range(VECTORS):
        unit = vector_max(units[place], units[place] * leak)
        units[place] = unit
        total = total + unit * outputs[place]
    return lane_sum(total)


@inline
def backpropagate(units: Vector, gradient: Vector) -> Vector:
    """Takes a gradient back through the leaky ReLU."""
    return gradient * splat(_LEAK) + where_positive(units, gradient * splat(1.0 - _LEAK))
