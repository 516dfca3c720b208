"""What the bots need to know of a ruleset to describe its positions. `learning.outlines` writes it.

A key is a hash of names, so it means the same in a variant of the ruleset.
"""

from collections.abc import Callable

from tablerules.fast.runtime.base import Items
from tablerules.fast.subset import F32, Array, Record

# How a value is read.
OPAQUE, NUMBER, WORD, PLAYER, TEAM, CARD, FACE, ZONE, LIST, MAP = range(10)
# Who has a variable.
PER_GAME, PER_SEAT, PER_TEAM = range(3)
# A picked card is compared with the known cards of each of these heaps.
OWN_HAND, OWN_TABLE, OTHERS_CARDS, UNKNOWN, FIRST_SHARED = range(5)
HEAPS = FIRST_SHARED + 3
NO_HEAP = NO_GROUP = NO_RANK = -1
CARD_PROBES = 3
RANKS = 62  # so many have a bit in a word


class Trait(Record):
    key: int
    weight: F32


class Word(Record):
    key: int
    traits: Array[Trait]  # a table's row has its cells


class Reading(Record):
    what: int
    words: Array[Word]
    part: "Reading"  # of a list's items, or a map's values
    keys: "Reading"  # of a map


class Variable(Record):
    key: int
    first: int  # its slot, or for a card's variable the offset from the token
    per: int
    seen_by: int
    reading: Reading


class ExpressionFeature(Record):
    """One of the ruleset's own expressions. It gets `me`, the pick and the two picks before it."""

    key: int
    number: int  # among all probes
    work_out: Callable[[int, int, int, int], int]
    is_number: bool
    cost: int  # beside its fuel


class Look(Record):
    """A kind of card with one face, or no face, in play."""

    label: int
    names: Items  # the least that says what it is
    sorts: Items  # what it shares with many others
    traits: Array[Trait]  # all of it
    variables: Array[Variable]
    is_back: bool
    # Its suit and rank, or what is most like them. Each type of card has its own numbers.
    group: int
    rank: int
    rank_bit: int
    # Of its type:
    slots: int  # in its record
    first_kind: int
    kinds: int  # 0 if they are too many for hints
    probes: Array[ExpressionFeature]  # conditions on a card


class Place(Record):
    """An entry under `zones`."""

    key: int
    first: int  # of its zones
    heap: int  # unless a seat owns it
    neighbours: Array[Items]  # on a board, the zones around each zone


class Pick(Record):
    """A stage of an action."""

    key: int
    reading: Reading  # of one item
    is_several: bool
    probes: Array[ExpressionFeature]


class Deed(Record):
    """An action."""

    key: int
    is_secret: bool
    told_slot: int  # if it tells whether this field of some cards is ...
    told_pick: int  # ... the value of this pick; otherwise the slot is 0
    picks: Array[Pick]


class FeatureSchema(Record):
    looks: Array[Look]  # by `Kind.first_look`
    places: Array[Place]  # by `Zone.kind`
    variables: Array[Variable]
    deeds: Array[Deed]  # by `Action.index`
    refusal: Deed
    probes: Array[ExpressionFeature]  # of the position
    groups: int
    ranks: int
    shows_scores: bool
