"""Tries steps on the table, tests a condition there, and puts everything back."""

from collections.abc import Callable
from typing import Any

from tablerules.engine.table import Table, Turns


def tried(
    table: Table, steps: Callable[..., bool], test: Callable[..., bool], *arguments: Any
) -> bool:
    """Works on the table itself, and not on a clone, so that a cover on it sees every read."""
    lists = table.zones[:], table.where[:], table.cards[:], table.values[:]
    others = table.turned, table.turned_in_hand, table.known, table.turns, table.log, table.depth
    table.turned, table.known, table.log = table.turned.copy(), {}, []
    table.turns = [*map(Turns.copy, table.turns[-1:])]
    try:
        steps(table, *arguments)
        return test(table, *arguments)
    finally:
        table.zones[:], table.where[:], table.cards[:], table.values[:] = lists
        table.turned, table.turned_in_hand, table.known, table.turns, table.log = others[:-1]
        table.depth = others[-1]
