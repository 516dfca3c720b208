"""The types of the values that a game works with, and of the zones and variables that hold them.

At run time a number is an int, and so is an enum value (its place in the list), a player, a team,
a zone and a card (a token: `Table.cards` says which card it is). A face is a token and a face's
index, a list is a tuple, a map is a dict that nothing changes, and none is None.
"""

from dataclasses import dataclass, field
from enum import Enum as Choices
from typing import Any, NamedTuple

from tablerules.diagnostics.frozen import frozen
from tablerules.diagnostics.span import Span
from tablerules.model.boards import Board
from tablerules.model.tiles import Edges

# A card as expressions read it: its label, the face in play, then its fields. A tuple is the
# quickest thing to read.
Record = tuple[Any, ...]
LABEL, FACE, FIRST_FIELD = range(3)


@frozen
class Simple:
    name: str

    def __str__(self) -> str:
        return self.name


NUMBER = Simple("number")
BOOLEAN = Simple("boolean")
TEXT = Simple("text")
PLAYER = Simple("player")
TEAM = Simple("team")
REACTION = Simple("reaction")
NONE = Simple("none")
ANYTHING = Simple("anything")  # the items of an empty list
MISTAKE = Simple("mistake")  # fits everywhere, so that one mistake gives one message


@dataclass(eq=False)
class Enum:
    name: str
    values: list[str]

    def __post_init__(self) -> None:
        # Of a table: the type and the cells of each column that holds plain data.
        self.data: dict[str, tuple[Type, list[Any]]] = {}
        self.index = {value: place for place, value in enumerate(self.values)}

    def __str__(self) -> str:
        return self.name


class ScriptType(Enum):
    """The type of a card's own steps or formula, with a value for each different cell."""


@dataclass(eq=False)
class CardType:
    name: str
    fields: dict[str, "Type"] = field(default_factory=dict)
    faces: list[str] = field(default_factory=list)
    face_fields: list[str] = field(default_factory=list)  # those that its faces work out
    back_fields: list[str] = field(default_factory=list)
    is_die: bool = False  # its faces are its sides, and the one in play stays so when it is moved
    edges: Edges | None = None  # with these, its faces are the ways to turn it
    tokens: range = range(0)
    variables: list["Variable"] = field(default_factory=list)  # those that each card has
    zones: list["ZoneKind"] = field(default_factory=list)
    occupancy: "Occupancy | None" = None

    def slot(self, field_name: str) -> int:
        return FIRST_FIELD + list(self.fields).index(field_name)

    def __str__(self) -> str:
        return self.name


@frozen
class FaceOf:
    card: CardType

    def __str__(self) -> str:
        return f"face of {self.card}"


@frozen
class ZoneOf:
    card: CardType

    def __str__(self) -> str:
        return f"zone of {self.card}"


@frozen
class KeyedZones:
    """Zones with one name, one for each key. The value is the first zone."""

    card: CardType
    key: "Type"
    keys: range
    grows: bool = False  # as a list, they are only the places that are in use

    def __str__(self) -> str:
        return f"zone of {self.card} per {self.key}"


@frozen
class ListOf:
    item: "Type"

    def __str__(self) -> str:
        return f"list of {self.item}"


@frozen
class MapOf:
    key: "Type"
    value: "Type"

    def __str__(self) -> str:
        return f"{self.value} per {self.key}"


@frozen
class Maybe:
    inner: "Type"

    def __str__(self) -> str:
        return f"{self.inner} or none"


@frozen
class Either:
    """A value of one of several sorts, with kinds of card first. See `sorts.py`."""

    sorts: tuple["Type", ...]

    def __str__(self) -> str:
        return " or ".join(map(str, self.sorts))


@frozen
class TupleOf:
    """Values side by side. No author's value has this type: the checker uses it for keys."""

    parts: tuple["Type", ...]

    def __str__(self) -> str:
        return " and ".join(map(str, self.parts))


Type = (Simple | Enum | CardType | FaceOf | ZoneOf | KeyedZones) | (
    ListOf | MapOf | Maybe | Either | TupleOf
)


class SeenBy(Choices):
    EVERYONE = "everyone"
    OWNER = "owner"
    OTHERS = "others"
    NOBODY = "nobody"
    TOP_ONLY = "top only"


@dataclass(eq=False, slots=True)
class ZoneKind:
    """One entry of `zones`. It stands for a zone for each owner and key, from `first` on."""

    name: str
    holds: CardType
    seen_by: SeenBy
    ordered: bool
    per: Type | None = None
    owners: range = range(1)
    key: Type | None = None
    keys: range = range(1)
    first: int = 0
    capacity: int | None = None
    only: frozenset[int] | None = None  # the kinds of card that may enter
    columns: int | None = None
    quiet: bool = False
    in_play: bool = True  # Only the zone where all cards start, and the supplies, are not.
    board: Board | None = None  # its places go by the keys, in order
    is_spanned: bool = False  # a card may lie on several of its places
    store: "ZoneKind | None" = None  # holds its cards, if it hides which places are taken
    store_of: "ZoneKind | None" = None  # the board whose store it is

    @property
    def type(self) -> Type:
        if not self.key:
            return ZoneOf(self.holds)
        return KeyedZones(self.holds, self.key, self.keys, self.grows)

    @property
    def grows(self) -> bool:
        return bool(self.board and self.board.growth)

    def zones_of(self, owner: int = 0) -> range:
        start = self.first + (owner - self.owners.start) * len(self.keys)
        return range(start, start + len(self.keys))


class Lifetime(NamedTuple):
    """Names an event at which a variable goes back to its start."""

    event: str  # as a trigger's
    zone: ZoneKind | None  # which the card enters or leaves
    is_own: bool  # Only the owner's turn counts.

    def __str__(self) -> str:
        """Spells it as `until` does."""
        words = ("own" if self.is_own else "", self.event, self.zone.name if self.zone else "")
        return " ".join(filter(None, words))


@dataclass(eq=False, slots=True)
class Variable:
    name: str
    type: Type
    start: Any
    span: Span
    per: Type | None = None
    owners: range = range(1)
    first: int = 0
    seen_by: SeenBy = SeenBy.EVERYONE
    quiet: bool = False
    until: list[Lifetime] = field(default_factory=list)
    is_occupancy: bool = False  # it belongs to an `Occupancy`, and not to the author

    @property
    def is_internal(self) -> bool:
        """Says whether the checker has added it, under a name that no author can give."""
        return self.name.startswith("(")

    def slot(self, owner: int = 0) -> int:
        return self.first + owner - self.owners.start


@dataclass(eq=False, slots=True)
class Occupancy:
    """Says what lies where on the boards that hide their places or take large pieces.

    The card itself is in its home: its board's store, or else the first of its places.
    """

    cards: Variable  # for each place, bottom first
    places: Variable  # for each card, and empty while it is on no such board
    homes: dict[int, int]  # by place
    has_large_pieces: bool


def maybe(type_: Type) -> Type:
    return type_ if isinstance(type_, Maybe) or type_ in (NONE, MISTAKE) else Maybe(type_)


def certain(type_: Type) -> Type:
    return type_.inner if isinstance(type_, Maybe) else type_


def item_of(type_: Type) -> Type:
    """The type of a list's items, or MISTAKE for anything but a list."""
    return type_.item if isinstance(type_, ListOf) else MISTAKE


def card_of(type_: Type | None) -> CardType | None:
    """The kind of card whose fields a card or a face of this type has."""
    card = type_.card if isinstance(type_, FaceOf) else type_
    return card if isinstance(card, CardType) else None
