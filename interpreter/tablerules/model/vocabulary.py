"""The words for values that are the same on any table."""

from typing import Any

from tablerules.diagnostics.wording import inert, joined, spoken
from tablerules.model.types import BOOLEAN, PLAYER, TEAM, Enum, ListOf, MapOf, Type, certain


def normal(text: str) -> str:
    """The form in which typed words are compared."""
    return " ".join(spoken(text).casefold().split())


def fixed_word(type_: Type, value: Any) -> str:
    """The words for a value that is the same on any table."""
    type_ = certain(type_)
    if value is None:
        return "none"
    if isinstance(type_, Enum):
        return inert(spoken(type_.values[value]))
    if isinstance(type_, ListOf):
        return joined(fixed_word(type_.item, item) for item in value)
    if isinstance(type_, MapOf):
        pairs = ((fixed_word(type_.key, k), fixed_word(type_.value, v)) for k, v in value.items())
        return ", ".join(f"{key} {item}" for key, item in pairs)
    if type_ is PLAYER:
        return f"seat {value + 1}"
    if type_ is TEAM:
        return f"team {value + 1}"
    if type_ is BOOLEAN:
        return "true" if value else "false"
    return str(value)
