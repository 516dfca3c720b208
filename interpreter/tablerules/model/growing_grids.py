"""What lies on a grid that grows, given the zone in which each card lies."""

from collections.abc import Iterable

from tablerules.diagnostics.catalogue import TOO_BIG, ZONE_REFUSES
from tablerules.diagnostics.wording import counted
from tablerules.model.faults import Fault
from tablerules.model.types import ZoneKind


def _filled(zones: range, where: Iterable[int]) -> set[int]:
    first, end = zones.start, zones.stop
    return {zone - first for zone in where if first <= zone < end}


def zones_in_use(kind: ZoneKind, owner: int, where: Iterable[int]) -> tuple[int, ...]:
    assert kind.board is not None
    zones = kind.zones_of(owner)
    return tuple(map(zones.__getitem__, kind.board.in_use(_filled(zones, where))))


def check_growth(kind: ZoneKind, owner: int, where: Iterable[int]) -> None:
    board = kind.board
    assert board is not None and board.growth is not None
    spanned = board.spanned(_filled(kind.zones_of(owner), where))
    for axis, noun in enumerate(("row", "column")):
        used, most, rim = spanned[axis], board.growth[axis], board.cells[-1][axis]
        if most and len(used) > most:
            message = f'the cards of "{kind.name}" may span at most {counted(most, noun)}'
            raise Fault(ZONE_REFUSES, message)
        if rim in used or -rim in used:
            message = f'"{kind.name}" can grow at most {counted(rim - 1, noun)} from its middle'
            raise Fault(TOO_BIG, message)
