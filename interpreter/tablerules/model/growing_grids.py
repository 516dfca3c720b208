"""What lies on a grid that grows, and how far it may grow."""

from collections.abc import Collection
from typing import Any, Protocol

from tablerules.diagnostics.catalogue import TOO_BIG, ZONE_REFUSES
from tablerules.diagnostics.wording import counted
from tablerules.model.boards import Places
from tablerules.model.faults import Fault
from tablerules.model.rules import Rules
from tablerules.model.types import ZoneKind


class Lying(Protocol):
    """Is the part of a table that says where cards lie."""

    rules: Rules
    where: list[int]
    values: list[Any]


def _filled(table: Lying, kind: ZoneKind, owner: int, more: Places = ()) -> set[int]:
    """Finds the grid's places that hold a card, counting from 0, and adds these zones."""
    zones, occupancy = kind.zones_of(owner), kind.holds.occupancy
    first, end = zones.start, zones.stop
    found = {zone - first for zone in (*table.where, *more) if first <= zone < end}
    if kind.is_spanned and occupancy:
        cards = (card for card, zone in enumerate(table.where) if first <= zone < end)
        found.update(z - first for card in cards for z in table.values[occupancy.places.slot(card)])
    return found


def zones_in_use(table: Lying, kind: ZoneKind, owner: int) -> Places:
    assert kind.board is not None
    in_use = kind.board.in_use(_filled(table, kind, owner))
    return tuple(map(kind.zones_of(owner).__getitem__, in_use))


def may_cover(table: Lying, zones: Places) -> bool:
    """Says whether a grid would keep within its span with cards on these places too."""
    zone = table.rules.zones[zones[0]]
    return not _excess(zone.kind, _filled(table, zone.kind, zone.owner, zones))


def check_growth(table: Lying, kind: ZoneKind, owner: int) -> None:
    if most := _excess(kind, _filled(table, kind, owner)):
        raise Fault(ZONE_REFUSES, f'the cards of "{kind.name}" may span at most {most}')


def _excess(kind: ZoneKind, places: Collection[int]) -> str | None:
    """Names the span that the places exceed. Within it, they fail if they reach the grid's rim."""
    board = kind.board
    assert board is not None and board.growth is not None
    nouns, spanned = ("row", "column"), board.spanned(places)
    for noun, used, most in zip(nouns, spanned, board.growth, strict=True):
        if most and len(used) > most:
            return counted(most, noun)
    for noun, used, rim in zip(nouns, spanned, board.cells[-1], strict=False):
        if rim in used or -rim in used:
            message = f'"{kind.name}" can grow at most {counted(rim - 1, noun)} from its middle'
            raise Fault(TOO_BIG, message)
    return None
