"""What the bots need to know of a ruleset to encode its positions. `schema_writer` fills it in.

A key is a hash of names, so it means the same in every process and in a variant of the ruleset.
"""

from collections.abc import Callable
from hashlib import blake2b

from tablerules.fast.runtime.base import Items
from tablerules.fast.subset import F32, Array, Record

# How a value is read.
OPAQUE, NUMBER, ENUM, PLAYER, TEAM, CARD, FACE, ZONE, LIST, MAP, MIXED = range(11)
# Who has a variable.
PER_GAME, PER_SEAT, PER_TEAM, PER_CARD = range(4)
# A picked card is compared with the known cards of each of these histograms.
OWN_HAND, OWN_TABLE, OTHERS_CARDS, UNKNOWN_CARDS, FIRST_SHARED = range(5)
HISTOGRAMS = FIRST_SHARED + 3
NO_HISTOGRAM = NO_GROUP = NO_RANK = -1
CARD_EXPRESSIONS = 3
RANKS = 62  # so many have a bit in a word


def key_of(*names: object) -> int:
    digest = blake2b(repr(names).encode(errors="replace"), digest_size=8).digest()
    return int.from_bytes(digest, signed=True) | 1


class Attribute(Record):
    """A feature that a card or a table's row always has."""

    key: int
    weight: F32


class EnumValue(Record):
    key: int
    attributes: Array[Attribute]  # a table's row has its cells


class Encoding(Record):
    """How the values of one type become features."""

    what: int
    values: Array[EnumValue]
    part: "Encoding"  # of a list's items, or a map's values
    keys: "Encoding"  # of a map
    sorts: Items  # of a mixed value: each a `Sort`


class Sort(Record):
    """One sort of a mixed value, which is packed into a number from `low` to `high`."""

    key: int
    low: int
    high: int
    encoding: Encoding


def sort_of(encoding: Encoding, value: int) -> Sort:
    place = 0
    while not Sort(encoding.sorts[place]).low <= value <= Sort(encoding.sorts[place]).high:
        place += 1
    return Sort(encoding.sorts[place])


def plain_value(sort: Sort, value: int) -> int:
    return value if value >= 0 else sort.high - value


class VariableSchema(Record):
    key: int
    first: int  # its slot, or for a card's variable the offset from the token
    per: int
    seen_by: int
    encoding: Encoding


class ExpressionFeature(Record):
    """One of the ruleset's own expressions. It gets `me`, the pick and the two picks before it."""

    key: int
    number: int  # among all expressions
    function: Callable[[int, int, int, int], int]
    what: int  # NUMBER, PLAYER, CARD, or else ENUM
    cost: int  # beside its fuel
    # One that is compared before and after a move gets a seat as its pick.
    is_for_rivals: bool
    is_score: bool


class LookSchema(Record):
    """A kind of card with one face, or no face, in play."""

    label: int
    names: Items  # the least that says what it is
    sorts: Items  # what it shares with many others
    attributes: Array[Attribute]  # all of it
    sizes: Array[Attribute]  # its first few numbers
    variables: Array[VariableSchema]
    is_back: bool
    # Its suit and rank, or what is most like them. Each type of card has its own numbers.
    group: int
    rank: int
    rank_bit: int
    # Of its type:
    slots: int  # in its record
    first_kind: int
    kinds: int  # 0 if they are too many for hints
    expressions: Array[ExpressionFeature]  # conditions on a card
    when_laid: Array[ExpressionFeature]  # of the card that a picked player last laid down
    carries_secrets: bool  # in its variables or zones, which a new owner would see


class ZoneSchema(Record):
    """One entry under a ruleset's `zones`."""

    key: int
    first: int  # of its zones
    histogram: int  # unless a seat owns it
    neighbours: Array[Items]  # on a board, the zones around each zone
    beyond: Array[Items]  # for each of those, the next in a straight line, or 0
    occupancy: int  # A zone plus this is the slot that lists its cards, unless this is NONE.


class StageSchema(Record):
    key: int
    encoding: Encoding  # of one item
    is_several: bool
    expressions: Array[ExpressionFeature]
    # For previews. The functions take the bound values, and check sight.
    preview: ExpressionFeature  # only its key and number
    items: Callable[[Items], int] | None
    fewest: Callable[[Items], int] | None


class ActionSchema(Record):
    key: int
    is_secret: bool
    told_slot: int  # if it tells whether this field of some cards is ...
    told_pick: int  # ... the value of this pick; otherwise the slot is 0
    picks: Array[StageSchema]
    is_ask: bool  # it picks a player and a word
    steps: Callable[[Items], int]  # as a preview
    preview: ExpressionFeature  # if it has no picks


class FeatureSchema(Record):
    looks: Array[LookSchema]  # by `Kind.first_look`
    zones: Array[ZoneSchema]  # by `Zone.kind`
    places: Items  # the zones whose cards an `Occupancy` lists
    variables: Array[VariableSchema]
    actions: Array[ActionSchema]  # by `Action.index`
    refusal: ActionSchema
    expressions: Array[ExpressionFeature]  # of the position
    afters: Array[ExpressionFeature]  # those that a preview compares
    # These say how far a seat is from an ending, and may read secrets.
    to_win: Callable[[int], int] | None
    to_lose: Callable[[int], int] | None
    groups: int
    ranks: int
    shows_scores: bool
