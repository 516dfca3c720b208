"""Says who can see what."""

from tablerules.fast.runtime.base import BEYOND, NONE, Items, stop, work
from tablerules.fast.runtime.rules import (
    EVERYONE,
    NO_ONE,
    NOBODY,
    OWNER,
    TOP_ONLY,
    ListShape,
    Zone,
    rules,
)
from tablerules.fast.runtime.table import (
    FACE_DOWN,
    FACE_UP,
    card_at,
    kind_of,
    known_by,
    piles,
    record_at,
    zone_of,
)
from tablerules.fast.subset import inline
from tablerules.model.rules import NO_FACE
from tablerules.model.types import FACE, LABEL

SPECTATOR = -1
HIDDEN = -1  # This stands in place of a label.
PER_SEAT, PER_TEAM, PER_CARD = range(3)


@inline
def holding_zone(zone: Zone) -> Zone:
    """Returns the zone on the table that this one belongs to, through any cards under it."""
    while zone.host != NOBODY:
        zone = zone_of(zone.host)
    return zone


@inline
def team_of(seat: int) -> int:
    """Returns the seat's team. Without teams, each seat is its own."""
    return seat % rules.teams if rules.teams else seat


@inline
def _owns(seat: int, zone: Zone) -> bool:
    zone = holding_zone(zone)
    return zone.seat == seat or (rules.teams > 0 and zone.team == team_of(seat))


@inline
def looks_into(viewer: int, zone: Zone) -> bool:
    """Says whether the viewer sees all of the zone's cards that are not turned."""
    seen_by = zone.seen_by
    if seen_by == EVERYONE:
        return True
    if seen_by >= NO_ONE or viewer == SPECTATOR:
        return False
    return _owns(viewer, zone) == (seen_by == OWNER)


@inline
def sees(viewer: int, token: int) -> bool:
    is_plain = (card_at(token).facing != FACE_DOWN) & (zone_of(token).seen_by == EVERYONE)
    return is_plain or _sees_closer(viewer, token)


def _sees_closer(viewer: int, token: int) -> bool:
    card = card_at(token)
    if card.facing >= FACE_UP:
        return card.facing != FACE_DOWN
    zone = rules.zones[card.zone]
    if zone.seen_by == TOP_ONLY:
        cards = piles()[card.zone]
        return cards[len(cards) - 1] == token
    return looks_into(viewer, zone)


def sees_card_variable(seat: int, seen_by: int, token: int) -> bool:
    if not sees(seat, token):
        return False
    return _owns(seat, zone_of(token)) if seen_by == OWNER else seen_by == EVERYONE


def label(viewer: int, token: int) -> int:
    record = record_at(card_at(token).look)
    shows_back = record[FACE] != NO_FACE and record[FACE] == kind_of(token).type.back
    return record[LABEL] if shows_back or sees(viewer, token) else HIDDEN


@inline
def spots(seat: int, token: int) -> bool:
    """Says whether the seat sees the card, or remembers both the card and its very place."""
    return (known_by()[token] >> seat & 1 != 0 and zone_of(token).ordered) or sees(seat, token)


@inline
def in_sight(token: int) -> int:
    if (card_at(token).facing == FACE_DOWN) | (zone_of(token).seen_by != EVERYONE):
        _look_closer(token)
    return token


def _look_closer(token: int) -> None:
    is_followed = work.notes_hidden_reads and known_by()[token] >> work.viewer & 1 != 0
    if not (is_followed and zone_of(token).ordered) and not sees(work.viewer, token):
        read_hidden()


def read_hidden() -> None:
    if not work.notes_hidden_reads:
        stop(BEYOND)
    work.has_read_hidden = True


def follow_pointers(value: int, shape: ListShape | None) -> None:
    """Checks a variable's card, or list of cards, which would tell where hidden ones lie."""
    if work.notes_hidden_reads and value != NONE:
        if shape is None:
            # To remember a hidden card is not to know that the variable holds it. A value
            # below 0 is of another sort.
            work.has_read_hidden |= value >= 0 and not sees(work.viewer, value)
        else:
            for item in Items(value):
                follow_pointers(item, None)


def note_hidden_read() -> None:
    """Notes the read of a value whose cards are not looked at one by one."""
    work.has_read_hidden = True


def require_sight(seen_by: int, owner: int, per: int) -> None:
    """Checks that the viewer sees a variable."""
    seat = work.viewer
    if per == PER_CARD:
        is_seen = sees_card_variable(seat, seen_by, owner)
    else:
        is_own = owner == (team_of(seat) if per == PER_TEAM else seat)
        is_seen = seen_by == EVERYONE or (seen_by == OWNER and is_own)
    if not is_seen:
        read_hidden()
