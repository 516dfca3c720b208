"""Describes how much of a value, and of the table, a player who is choosing a move can foresee."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from tablerules.diagnostics.frozen import frozen
from tablerules.diagnostics.span import Span
from tablerules.model.ir.operations import Reads
from tablerules.model.ir.terms import Local
from tablerules.model.types import (
    CardType,
    Either,
    FaceOf,
    KeyedZones,
    ListOf,
    MapOf,
    SeenBy,
    TupleOf,
    Type,
    Variable,
    ZoneKind,
    ZoneOf,
    certain,
)

Location = ZoneKind | Variable | Local | Reads  # A step may read or write it.


class Cause(NamedTuple):
    """Says why something cannot be foreseen."""

    span: Span
    what: str
    mend: str
    shows_back: bool = False  # It is only that a card may lie face down.


class Place(NamedTuple):
    kind: ZoneKind
    is_own: bool = False  # It is surely the mover's, or that of the mover's team.

    @property
    def is_hidden(self) -> bool:
        seen_by = self.kind.seen_by
        return not (seen_by is SeenBy.EVERYONE or (seen_by is SeenBy.OWNER and self.is_own))


@frozen
class Value:
    """Stands for all values that a term may have. A list goes by its items."""

    places: frozenset[Place] = frozenset()  # It names these zones, or its cards lie in them.
    is_me: bool = False
    unknown: Cause | None = None  # Nothing of it can be foreseen but its `places`.
    unseen: Cause | None = None  # Its cards can be counted and moved, but not read.
    unplaced: Cause | None = None  # Its cards can be read, but where they lie is a secret.

    def doubted(self, *causes: Cause | None) -> "Value":
        cause = first_of([self.unknown, *causes])
        return self if cause is self.unknown else replace(self, unknown=cause, is_me=False)


def first_of(causes: Iterable[Cause | None]) -> Cause | None:
    return min(filter(None, causes), key=lambda cause: cause.shows_back, default=None)


def either(*values: Value) -> Value:
    return Value(
        frozenset().union(*(one.places for one in values)),
        bool(values) and all(one.is_me for one in values),
        first_of(one.unknown for one in values),
        first_of(one.unseen for one in values),
        first_of(one.unplaced for one in values),
    )


def held_by(type_: Type) -> set[CardType | ZoneOf]:
    """Returns the types of the cards and the zones in a value."""
    match inner := certain(type_):
        case CardType() | ZoneOf():
            return {inner}
        case FaceOf(card):
            return {card}
        case KeyedZones(card):
            return {ZoneOf(card)}
        case ListOf(item):
            return held_by(item)
        case MapOf(key, value):
            return held_by(key) | held_by(value)
        case TupleOf(parts) | Either(parts):
            return {one for part in parts for one in held_by(part)}
    return set()


def card_types(type_: Type) -> list[CardType]:
    return [one for one in held_by(type_) if isinstance(one, CardType)]


def narrowed(value: Value, type_: Type) -> Value:
    """Drops what a value of this type cannot have."""
    holds = {one.card if isinstance(one, ZoneOf) else one for one in held_by(type_)}
    # Cards of every type lie out of play, which is the first zone.
    places = frozenset(
        one for one in value.places if holds and (one.kind.holds in holds or not one.kind.first)
    )
    if card_types(type_):
        return replace(value, places=places)
    return Value(places, value.is_me, value.unknown)


@dataclass
class Doubts:
    """Collects what the steps so far have made uncertain. Nothing is ever taken out."""

    unknown: dict[Location, Cause] = field(default_factory=dict)
    # How many cards these hold is known, but not which, or in what order.
    unseen: dict[ZoneKind, Cause] = field(default_factory=dict)
    # Of these, only what belongs to the other players is unknown.
    of_others: dict[Location, Cause] = field(default_factory=dict)

    def __len__(self) -> int:
        return len(self.unknown) + len(self.unseen) + len(self.of_others)

    def copy(self) -> "Doubts":
        return Doubts({**self.unknown}, {**self.unseen}, {**self.of_others})
