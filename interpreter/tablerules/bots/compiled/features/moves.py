"""Encodes a move: its action, its pick, and how that stands to the position."""

from tablerules.bots.compiled import feature_schema as o
from tablerules.bots.compiled.feature_schema import LookSchema, StageSchema
from tablerules.bots.compiled.features import keys
from tablerules.bots.compiled.features.expressions import encode_expression, is_in_use
from tablerules.bots.compiled.features.history import encode_ask, encode_followers, encode_laid_card
from tablerules.bots.compiled.features.previews import encode_preview
from tablerules.bots.compiled.features.rows import encode_hint_move, encode_row_card
from tablerules.bots.compiled.features.values import IN_FULL, encode_value, owner_of
from tablerules.bots.compiled.network import hashed
from tablerules.bots.compiled.workspace import add_flag, look_of, look_with, schema_of, workspace
from tablerules.fast.runtime.base import NONE, card_of, index_of
from tablerules.fast.runtime.lists import appended, place_of
from tablerules.fast.runtime.rules import DONE, NO_ITEM, NOBODY
from tablerules.fast.runtime.sight import spots
from tablerules.fast.runtime.table import Group, card_at, draft_of, piles, zone_of
from tablerules.fast.subset import inline


def encode_move(group: Group, number: int) -> None:
    """Encodes a move in the position that was just encoded."""
    _encode_pick(group, number)
    encode_preview(group, group.items[number])


def _encode_pick(group: Group, number: int) -> None:
    stage, item = group.stage, group.items[number]
    schema = schema_of(stage.action)
    add_flag(hashed(schema.key, stage.number), stage.picks)
    if stage.picks in (NO_ITEM, DONE):
        return
    pick = schema.picks[stage.number]
    encode_value(pick.key, pick.encoding, item, IN_FULL)
    what = pick.encoding.what
    if what == o.OPAQUE:
        add_flag(pick.key, number)
    elif what in (o.CARD, o.MIXED) and item >= 0:
        _encode_location(pick, item)
        if spots(workspace.seat, item):
            _compare_with_histograms(pick.key, look_of(item))
        elif workspace.hints and zone_of(item).ordered:
            encode_row_card(pick.key, pick.key, item)
    elif what == o.FACE and item != NONE and spots(workspace.seat, card_of(item)):
        _compare_with_histograms(pick.key, look_with(card_of(item), index_of(item)))
    elif what == o.PLAYER and item != NONE:
        encode_laid_card(pick.key, item)
    if schema.is_ask and not pick.is_several:
        encode_ask(schema, appended(group.bound, item), stage.action.given)
    if schema.told_slot and stage.number >= schema.told_pick:
        is_named = stage.number == schema.told_pick
        value = item if is_named else group.bound[stage.action.given + schema.told_pick]
        encode_hint_move(pick.key, schema.told_slot, value, item if what == o.PLAYER else NOBODY)
    before = group.bound[len(group.bound) - 1]
    earlier = group.bound[max(0, len(group.bound) - 2)]
    if pick.is_several:
        earlier, before = before, appended(draft_of(workspace.seat).picked, item)
    for expression in pick.expressions:
        if is_in_use(expression):
            encode_expression(expression, item, before, earlier)


def _encode_location(pick: StageSchema, card: int) -> None:
    """Encodes where a picked card lies, which the move's own text tells too."""
    zone, cards = zone_of(card), piles()[card_at(card).zone]
    key = hashed(hashed(pick.key, workspace.schema.zones[zone.kind].key), owner_of(zone))
    if zone.host == NOBODY and zone.kind:
        add_flag(hashed(key, keys.PLACE), zone.key)
        if zone.ordered and len(cards) > 1:
            height = place_of(card, cards, None)
            add_flag(hashed(key, keys.HEIGHT), min(height, 16))
            add_flag(hashed(key, keys.DEPTH), min(len(cards) - height, 4))


def _compare_with_histograms(key: int, look: LookSchema) -> None:
    """Encodes how many cards in each histogram are like this one, above it or below it."""
    if look.group != o.NO_GROUP:
        encode_followers(key, look.group)
    for number, histogram in enumerate(workspace.histograms):
        if histogram.cards:
            here = hashed(key, number)
            if look.group != o.NO_GROUP and histogram.groups[look.group]:
                add_flag(hashed(here, keys.GROUP), min(histogram.groups[look.group], 10))
                if look.rank_bit:
                    bits, bit = histogram.rank_bits[look.group], look.rank_bit
                    order = _few(bits & -(bit << 1)) * 4 + _few(bits & (bit - 1))
                    near = (bits & bit << 1 != 0) + 2 * (bits & bit >> 1 != 0)
                    add_flag(hashed(hashed(here, keys.ORDER), order), near + 4 * (bits & bit != 0))
            if look.rank != o.NO_RANK and histogram.ranks[look.rank]:
                add_flag(hashed(here, keys.RANK), min(histogram.ranks[look.rank], 6))


@inline
def _few(bits: int) -> int:
    """Counts the set bits, up to three."""
    second = bits & (bits - 1)
    return (bits != 0) + (second != 0) + (second & (second - 1) != 0)
