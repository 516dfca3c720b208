"""The features of a move: its action, its pick, and how that stands to the position."""

from tablerules.bots.compiled import feature_schema as o
from tablerules.bots.compiled.feature_schema import Look, Pick
from tablerules.bots.compiled.hints import note_hint, note_inklings
from tablerules.bots.compiled.network import joined
from tablerules.bots.compiled.position_features import deed_of, is_a_row
from tablerules.bots.compiled.value_features import (
    is_in_use,
    look_of,
    note_probe,
    note_value,
    owner_of,
)
from tablerules.bots.compiled.workspace import mark, workspace
from tablerules.fast.runtime.base import NONE, card_of, index_of
from tablerules.fast.runtime.lists import appended, place_of
from tablerules.fast.runtime.rules import DONE, NO_ITEM, NOBODY, rules
from tablerules.fast.runtime.sight import spots
from tablerules.fast.runtime.table import Group, card_at, draft_of, kind_of, piles, zone_of
from tablerules.fast.subset import inline

_PLACE, _HEIGHT, _DEPTH, _GROUP, _ORDER, _RANK = range(-16, -10)


def note_move(group: Group, number: int) -> None:
    """After `note_position`."""
    stage, item = group.stage, group.items[number]
    deed = deed_of(stage.action)
    mark(joined(deed.key, stage.number), stage.picks)
    if stage.picks in (NO_ITEM, DONE):
        return
    pick = deed.picks[stage.number]
    note_value(pick.key, pick.reading, item, True)
    what = pick.reading.what
    if what == o.OPAQUE:
        mark(pick.key, number)
    elif what == o.CARD and item != NONE:
        _note_whereabouts(pick, item)
        if spots(workspace.seat, item):
            _note_company(pick.key, look_of(item))
        elif workspace.hints and zone_of(item).ordered:
            note_inklings(pick.key, pick.key, item)
    elif what == o.FACE and item != NONE and spots(workspace.seat, card_of(item)):
        first = kind_of(card_of(item)).first_look
        _note_company(pick.key, workspace.outline.looks[first + index_of(item) + 1])
    if deed.told_slot and stage.number >= deed.told_pick:
        is_named = stage.number == deed.told_pick
        value = item if is_named else group.bound[stage.action.given + deed.told_pick]
        _note_hint(pick.key, deed.told_slot, value, item if what == o.PLAYER else NOBODY)
    before = group.bound[len(group.bound) - 1]
    earlier = group.bound[max(0, len(group.bound) - 2)]
    if pick.is_several:
        earlier, before = before, appended(draft_of(workspace.seat).picked, item)
    for probe in pick.probes:
        if is_in_use(probe):
            note_probe(probe, item, before, earlier)


def _note_hint(key: int, slot: int, value: int, hearer: int) -> None:
    """For each ordered hand, or only for the hearer's."""
    for number, cards in enumerate(piles()):
        zone = rules.zones[number]
        if cards and is_a_row(zone, cards) and hearer in (NOBODY, zone.seat):
            note_hint(joined(key, owner_of(zone)), slot, value, cards)


def _note_whereabouts(pick: Pick, card: int) -> None:
    """The move's own text tells as much."""
    zone, cards = zone_of(card), piles()[card_at(card).zone]
    key = joined(joined(pick.key, workspace.outline.places[zone.kind].key), owner_of(zone))
    if zone.host == NOBODY and zone.kind:
        mark(joined(key, _PLACE), zone.key)
        if zone.ordered and len(cards) > 1:
            height = place_of(card, cards, None)
            mark(joined(key, _HEIGHT), min(height, 16))
            mark(joined(key, _DEPTH), min(len(cards) - height, 4))


def _note_company(key: int, look: Look) -> None:
    """How many cards in each heap are like it, above it or below it."""
    for number, heap in enumerate(workspace.heaps):
        if heap.cards:
            here = joined(key, number)
            if look.group != o.NO_GROUP and heap.groups[look.group]:
                mark(joined(here, _GROUP), min(heap.groups[look.group], 10))
                if look.rank_bit:
                    bits, bit = heap.rank_bits[look.group], look.rank_bit
                    order = _few(bits & -(bit << 1)) * 4 + _few(bits & (bit - 1))
                    near = (bits & bit << 1 != 0) + 2 * (bits & bit >> 1 != 0)
                    mark(joined(joined(here, _ORDER), order), near + 4 * (bits & bit != 0))
            if look.rank != o.NO_RANK and heap.ranks[look.rank]:
                mark(joined(here, _RANK), min(heap.ranks[look.rank], 6))


@inline
def _few(bits: int) -> int:
    """How many are set, up to three."""
    second = bits & (bits - 1)
    return (bits != 0) + (second != 0) + (second & (second - 1) != 0)
