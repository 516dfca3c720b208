"""The features of a move: its action, its pick, and how that stands to the position."""

from tablerules.bots.compiled import feature_schema as o
from tablerules.bots.compiled.feature_schema import LookSchema, StageSchema
from tablerules.bots.compiled.hint_features import encode_hint, encode_row_card
from tablerules.bots.compiled.network import hashed
from tablerules.bots.compiled.position_features import is_a_row
from tablerules.bots.compiled.value_features import (
    encode_expression,
    encode_value,
    is_in_use,
    owner_of,
)
from tablerules.bots.compiled.workspace import add_flag, look_of, schema_of, workspace
from tablerules.fast.runtime.base import NONE, card_of, index_of
from tablerules.fast.runtime.lists import appended, place_of
from tablerules.fast.runtime.rules import DONE, NO_ITEM, NOBODY, rules
from tablerules.fast.runtime.sight import spots
from tablerules.fast.runtime.table import Group, card_at, draft_of, kind_of, piles, zone_of
from tablerules.fast.subset import inline

_PLACE, _HEIGHT, _DEPTH, _GROUP, _ORDER, _RANK = range(-16, -10)


def encode_move(group: Group, number: int) -> None:
    """After `encode_position`."""
    stage, item = group.stage, group.items[number]
    schema = schema_of(stage.action)
    add_flag(hashed(schema.key, stage.number), stage.picks)
    if stage.picks in (NO_ITEM, DONE):
        return
    pick = schema.picks[stage.number]
    encode_value(pick.key, pick.encoding, item, True)
    what = pick.encoding.what
    if what == o.OPAQUE:
        add_flag(pick.key, number)
    elif what == o.CARD and item != NONE:
        _encode_location(pick, item)
        if spots(workspace.seat, item):
            _compare_with_tallies(pick.key, look_of(item))
        elif workspace.hints and zone_of(item).ordered:
            encode_row_card(pick.key, pick.key, item)
    elif what == o.FACE and item != NONE and spots(workspace.seat, card_of(item)):
        first = kind_of(card_of(item)).first_look
        _compare_with_tallies(pick.key, workspace.schema.looks[first + index_of(item) + 1])
    if schema.told_slot and stage.number >= schema.told_pick:
        is_named = stage.number == schema.told_pick
        value = item if is_named else group.bound[stage.action.given + schema.told_pick]
        _encode_hint_move(pick.key, schema.told_slot, value, item if what == o.PLAYER else NOBODY)
    before = group.bound[len(group.bound) - 1]
    earlier = group.bound[max(0, len(group.bound) - 2)]
    if pick.is_several:
        earlier, before = before, appended(draft_of(workspace.seat).picked, item)
    for expression in pick.expressions:
        if is_in_use(expression):
            encode_expression(expression, item, before, earlier)


def _encode_hint_move(key: int, slot: int, value: int, hearer: int) -> None:
    """For each ordered hand, or only for the hearer's."""
    for number, cards in enumerate(piles()):
        zone = rules.zones[number]
        if cards and is_a_row(zone, cards) and hearer in (NOBODY, zone.seat):
            encode_hint(hashed(key, owner_of(zone)), slot, value, cards)


def _encode_location(pick: StageSchema, card: int) -> None:
    """The move's own text tells as much."""
    zone, cards = zone_of(card), piles()[card_at(card).zone]
    key = hashed(hashed(pick.key, workspace.schema.zones[zone.kind].key), owner_of(zone))
    if zone.host == NOBODY and zone.kind:
        add_flag(hashed(key, _PLACE), zone.key)
        if zone.ordered and len(cards) > 1:
            height = place_of(card, cards, None)
            add_flag(hashed(key, _HEIGHT), min(height, 16))
            add_flag(hashed(key, _DEPTH), min(len(cards) - height, 4))


def _compare_with_tallies(key: int, look: LookSchema) -> None:
    """How many cards in each heap are like it, above it or below it."""
    for number, tally in enumerate(workspace.tallies):
        if tally.cards:
            here = hashed(key, number)
            if look.group != o.NO_GROUP and tally.groups[look.group]:
                add_flag(hashed(here, _GROUP), min(tally.groups[look.group], 10))
                if look.rank_bit:
                    bits, bit = tally.rank_bits[look.group], look.rank_bit
                    order = _few(bits & -(bit << 1)) * 4 + _few(bits & (bit - 1))
                    near = (bits & bit << 1 != 0) + 2 * (bits & bit >> 1 != 0)
                    add_flag(hashed(hashed(here, _ORDER), order), near + 4 * (bits & bit != 0))
            if look.rank != o.NO_RANK and tally.ranks[look.rank]:
                add_flag(hashed(here, _RANK), min(tally.ranks[look.rank], 6))


@inline
def _few(bits: int) -> int:
    """How many are set, up to three."""
    second = bits & (bits - 1)
    return (bits != 0) + (second != 0) + (second & (second - 1) != 0)
