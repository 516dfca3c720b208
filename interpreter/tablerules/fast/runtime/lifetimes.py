"""Sets variables back to their start when their lifetime ends."""

from tablerules.fast.runtime.base import Items
from tablerules.fast.runtime.rules import NOBODY
from tablerules.fast.runtime.sight import PER_CARD, PER_TEAM, holding_zone, team_of
from tablerules.fast.runtime.table import values, zone_of


def expire_all(first: int, first_owner: int, count: int, start: int, per: int, seat: int) -> None:
    """Ends a variable for all that the seat has, or for every owner if that is NOBODY."""
    held: Items = values()[first : first + count]
    for place in range(count):
        if held[place] != start and (seat == NOBODY or _is_own(seat, per, first_owner + place)):
            held[place] = start


def _is_own(seat: int, per: int, owner: int) -> bool:
    if per == PER_CARD:
        zone = holding_zone(zone_of(owner))
        return zone.seat == seat or (zone.team != NOBODY and zone.team == team_of(seat))
    return owner == (team_of(seat) if per == PER_TEAM else seat)
