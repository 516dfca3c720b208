"""Finds the cards that a value points at: a card, a face, a zone on a card, or several."""

from collections.abc import Callable, Iterator
from typing import Any

from tablerules.engine.program import Program
from tablerules.engine.table import Table
from tablerules.model.ir.secrecy import holds_cards
from tablerules.model.rules import Rules
from tablerules.model.sorts import packed, unpacked
from tablerules.model.types import CardType, Either, FaceOf, ListOf, MapOf, Maybe, Type


def zone_on(rules: Rules, index: int, host: int) -> int:
    """Return the same zone of another card."""
    zone = rules.zones[index]
    return index + (host - zone.owner) * len(zone.kind.keys)


def repointed(rules: Rules, type_: Type, value: Any, change: Callable[[int], int]) -> Any:
    """The value with each of its cards changed for another."""
    if value is None or not holds_cards(type_):
        return value
    match type_:
        case CardType():
            return change(value)
        case FaceOf():
            return change(value[0]), value[1]
        case Either():
            sort, plain = unpacked(type_, value)
            return packed(sort, repointed(rules, sort, plain, change))
        case Maybe(inner):
            return repointed(rules, inner, value, change)
        case ListOf(item):
            return tuple([repointed(rules, item, one, change) for one in value])
        case MapOf(key, item):
            return {
                repointed(rules, key, k, change): repointed(rules, item, v, change)
                for k, v in value.items()
            }
    host = rules.zones[value].host
    return value if host is None else zone_on(rules, value, change(host))


def cards_in(rules: Rules, type_: Type, value: Any) -> list[int]:
    found: list[int] = []

    def note(card: int) -> int:
        found.append(card)
        return card

    repointed(rules, type_, value, note)
    return found


def live_values(
    table: Table, program: Program, only_cards: bool = False
) -> Iterator[tuple[Type, Any]]:
    """Yield each variable, and each local or argument that may be read after a decision."""
    for variable in table.rules.variables.values():
        if not only_cards or holds_cards(variable.type):
            values = table.values[variable.first : variable.first + len(variable.owners)]
            yield ListOf(variable.type), tuple(values)
    if table.decision is None:
        return
    for slots, instruction in program.waiting_frames(table):
        yield from ((type_, slots[slot]) for slot, type_ in instruction.live)
    for arguments in table.asked.values():
        for action, given in zip(table.decision.actions, arguments, strict=True):
            yield from zip(action.argument_types, given[1:], strict=True)
