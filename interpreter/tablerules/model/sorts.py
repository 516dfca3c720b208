"""Packs values of several sorts into one type, such as `card or player`.

A card stands for itself, so a list of cards needs no change to become a mixed one. Any other value
is a number below 0, made of its sort's code and the value. That number is the same in every type.
"""

from typing import Any
from zlib import crc32

from tablerules.model.types import (
    PLAYER,
    TEAM,
    CardType,
    Either,
    Enum,
    ScriptType,
    Type,
    ZoneOf,
    certain,
)

VALUE_BITS = 24  # The limits allow fewer zones, and fewer values of an enum.


def is_sort(type_: Type) -> bool:
    is_named = isinstance(type_, CardType | Enum) and not isinstance(type_, ScriptType)
    return is_named or isinstance(type_, ZoneOf) or type_ in (PLAYER, TEAM)


def sorts_of(type_: Type) -> tuple[Type, ...]:
    type_ = certain(type_)
    return type_.sorts if isinstance(type_, Either) else (type_,)


def card_sorts(type_: Type) -> list[CardType]:
    return [sort for sort in sorts_of(type_) if isinstance(sort, CardType)]


def either(*types: Type) -> Type | None:
    """Returns the type with all of their sorts, unless those cannot be told apart."""
    sorts = {sort for type_ in types for sort in sorts_of(type_)}
    if not all(map(is_sort, sorts)) or len(set(map(code_of, sorts))) < len(sorts):
        return None
    ordered = sorted(sorts, key=lambda sort: (not isinstance(sort, CardType), str(sort)))
    return Either(tuple(ordered)) if len(ordered) > 1 else ordered[0]


def code_of(sort: Type) -> int:
    """Goes by the name, so that it is the same in every process and in a variant."""
    return crc32(str(sort).encode(errors="replace")) + 1


def packed(sort: Type, value: int) -> int:
    return value if isinstance(sort, CardType) else -1 - (code_of(sort) << VALUE_BITS) - value


def span_of(sort: Type) -> range:
    """Returns the numbers that values of the sort are packed into."""
    if isinstance(sort, CardType):
        return sort.tokens
    return range(packed(sort, 2**VALUE_BITS - 1), packed(sort, 0) + 1)


def unpacked(type_: Type, value: Any) -> tuple[Type, Any]:
    """Returns a mixed value's own sort and plain value. Any other is returned as it is."""
    mixed = certain(type_)
    if value is None or not isinstance(mixed, Either):
        return type_, value
    if not isinstance(value, int):  # It stands for a covered card.
        return mixed.sorts[0], value
    sort = next(sort for sort in mixed.sorts if value in span_of(sort))
    return sort, value if value >= 0 else packed(sort, 0) - value
