"""A card or a table's row is a link if just two of its fields hold places."""

from typing import Any

from tablerules.language.context import Context
from tablerules.model.types import CardType, Enum, Type


def end_slots(card: CardType, place: Type) -> list[int]:
    slots = [card.slot(name) for name, type_ in card.fields.items() if type_ == place]
    return slots if len(slots) == 2 else []


def end_columns(context: Context, table: Enum, place: Type) -> list[list[Any]]:
    columns = context.columns.get(table, {}).values()
    ends = [one.cells for one in columns if one.kind == "data" and one.type == place]
    return ends if len(ends) == 2 else []
