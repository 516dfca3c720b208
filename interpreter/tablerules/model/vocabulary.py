"""The words for values that are the same on any table."""

from collections.abc import Sequence
from typing import Any

from tablerules.diagnostics.wording import spoken
from tablerules.model.sorts import unpacked
from tablerules.model.types import (
    BOOLEAN,
    PLAYER,
    REACTION,
    TEAM,
    Either,
    Enum,
    ListOf,
    MapOf,
    Type,
    certain,
)
from tablerules.model.value_words import (
    BY_NUMBER,
    EnumWord,
    MapValue,
    Phrase,
    SeatNumber,
    SeenValue,
    TeamNumber,
    TidyPhrase,
)

_WORDED_ANEW = SeatNumber | Phrase


def normal(text: str) -> str:
    """The form in which typed words are compared."""
    return " ".join(spoken(text).casefold().split())


def fixed_value(type_: Type, value: Any) -> SeenValue:
    """A value that is the same on any table, in the form that `Wording` takes."""
    type_ = certain(type_)
    if value is None:
        return None
    if isinstance(type_, Either):
        return fixed_value(*unpacked(type_, value))
    if isinstance(type_, Enum):
        return EnumWord(type_.values[value])
    if type_ is PLAYER:
        return SeatNumber(value)
    if type_ is TEAM:
        return TeamNumber(value)
    if type_ is BOOLEAN:
        return bool(value)
    if type_ is REACTION:
        return Phrase.of(SeatNumber(value[0]), f" after {value[2]} ms")
    if isinstance(type_, ListOf):
        return [fixed_value(type_.item, item) for item in value] or ""
    if isinstance(type_, MapOf):
        key, item = type_.key, type_.value
        return MapValue.of((fixed_value(key, k), fixed_value(item, v)) for k, v in value.items())
    return value if isinstance(value, int | str) else str(value)


def fixed_word(type_: Type, value: Any) -> str:
    return BY_NUMBER.words(fixed_value(type_, value))


def fixed_phrase(parts: Sequence[SeenValue], gap: str = "") -> str:
    """Join the parts of a label. One that names a seat can be worded with its player's name."""
    if any(isinstance(part, _WORDED_ANEW) for part in parts):
        return TidyPhrase.of(*[one for part in parts for one in (gap, part)][1:])
    return TidyPhrase.put_together([gap.join(map(BY_NUMBER.words, parts))])
