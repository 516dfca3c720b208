"""Encodes rows and the hints about them. A row is a short ordered hand, encoded place by place."""

from tablerules.bots.compiled import feature_schema as o
from tablerules.bots.compiled.feature_schema import ExpressionFeature, LookSchema
from tablerules.bots.compiled.features import keys
from tablerules.bots.compiled.features.expressions import evaluate_and_note, is_in_use
from tablerules.bots.compiled.features.values import add_flags, owner_of
from tablerules.bots.compiled.network import hashed
from tablerules.bots.compiled.workspace import (
    add_feature,
    add_flag,
    look_of,
    look_with,
    ruled_out,
    workspace,
)
from tablerules.fast.runtime.base import Items, work
from tablerules.fast.runtime.rules import NOBODY, OTHERS, OWNER, Zone, rules
from tablerules.fast.runtime.sight import spots
from tablerules.fast.runtime.table import card_at, known_by, piles, record_at
from tablerules.fast.subset import inline
from tablerules.model.rules import NO_FACE

_LONGEST_ROW = 6


@inline
def is_row(zone: Zone, cards: Items) -> bool:
    return zone.seen_by in (OWNER, OTHERS) and zone.ordered and len(cards) <= _LONGEST_ROW


def encode_rows() -> None:
    """Encodes the rows place by place. All cards must have been counted."""
    for number, cards in enumerate(piles()):
        zone = rules.zones[number]
        if cards and is_row(zone, cards) and zone.host == NOBODY:
            key = hashed(hashed(workspace.schema.zones[zone.kind].key, owner_of(zone)), zone.key)
            for height, card in enumerate(cards):
                if spots(workspace.seat, card):
                    add_flags(hashed(key, height), look_of(card).sorts)
                encode_row_card(hashed(key, height), key, card)


def encode_row_card(key: int, pooled: int, card: int) -> None:
    """Encodes a card's hints and conditions. `pooled` is the key for the whole of its row."""
    look = look_with(card, NO_FACE)
    impossible = ruled_out(workspace.seat)[card] if workspace.hints else 0
    is_hinted = _encode_hints(key, look.first_kind, look.kinds, impossible) if impossible else 0
    is_known = spots(workspace.seat, card)
    if is_hinted and not is_known:  # with the latest acts, this says how fresh the hint is
        for ago, act in enumerate(workspace.acts[: min(len(workspace.acts), rules.players - 1)]):
            if act.key and act.player == workspace.seat and not act.is_secret:
                add_flag(hashed(hashed(key, act.key), ago), is_hinted)
    for number, expression in enumerate(look.expressions):
        if not is_in_use(expression):
            continue
        if is_known:
            if evaluate_and_note(expression, card, 0, 0) == 1:
                add_flag(hashed(key, expression.key), is_hinted)
                add_flags(hashed(hashed(pooled, expression.key), is_hinted), look_of(card).sorts)
        elif impossible:
            fitting, total, holding = _truths(expression, number, card), 0, 0
            for kind in range(look.kinds):
                unseen = workspace.unseen[look.first_kind + kind] * (~impossible >> kind & 1)
                total, holding = total + unseen, holding + unseen * (fitting >> kind & 1)
            here, total = hashed(key, expression.key), max(1, total)
            add_flag(hashed(here, keys.CHANCE), 4 * holding // total + (holding > 0))
            add_feature(hashed(here, keys.GROUPS), holding / total)


def encode_hint_move(key: int, slot: int, value: int, hearer: int) -> None:
    """Encodes what a hint would say of each row, or only of the hearer's."""
    for number, cards in enumerate(piles()):
        zone = rules.zones[number]
        if cards and is_row(zone, cards) and hearer in (NOBODY, zone.seat):
            _encode_hint(hashed(key, owner_of(zone)), slot, value, cards)


def _encode_hint(key: int, slot: int, value: int, hand: Items) -> None:
    """Encodes the cards of a hand that a hint would point out, the newest first."""
    count, news = 0, 0
    for place in range(len(hand) - 1, -1, -1):
        card = hand[place]
        look = look_of(card)
        is_known = spots(workspace.seat, card) and slot < look.slots
        if is_known and record_at(card_at(card).look)[slot] == value:
            hinted = _settled(look, ruled_out(workspace.seat)[card])
            for expression in look.expressions:
                if is_in_use(expression):
                    answer = evaluate_and_note(expression, card, 0, 0)
                    add_flag(hashed(hashed(key, expression.key), answer), hinted + 4 * (not count))
            count, news = count + 1, news + (hinted == 0)
            add_flag(hashed(key, keys.CHANCE), len(hand) - place)
    add_flag(hashed(key, keys.GROUPS), 8 * count + news)


def _settled(look: LookSchema, impossible: int) -> int:
    """Gives a bit for whether hints settle a card's group, and one for its rank."""
    if not impossible:
        return 0
    settled = 3
    for kind in range(look.kinds):
        if not impossible >> kind & 1:
            other = workspace.schema.looks[rules.kinds[look.first_kind + kind].first_look]
            settled &= (other.group == look.group) + 2 * (other.rank == look.rank)
    return settled


def _encode_hints(key: int, first: int, count: int, impossible: int) -> int:
    """Encodes what hints say of a card. Returns a bit each for a settled group and rank."""
    groups, ranks = 0, 0
    for kind in range(count):
        if not impossible >> kind & 1:
            look = workspace.schema.looks[rules.kinds[first + kind].first_look]
            groups, ranks = groups | 1 << (look.group + 1) % o.RANKS, ranks | look.rank_bit
    one_group, one_rank = groups & (groups - 1) == 0, ranks & (ranks - 1) == 0
    add_flag(hashed(key, keys.GROUPS), groups if one_group else 0)
    add_flag(hashed(key, keys.RANKS), ranks if one_rank else 0)
    workspace.effort += 4 * count
    return one_group + 2 * one_rank


def _truths(expression: ExpressionFeature, number: int, token: int) -> int:
    """Gives the kinds for which the expression holds. A hidden card stands in for each in turn."""
    card, look = card_at(token), look_of(token)
    if workspace.truths[2 * number] != look.first_kind + 1:
        kind, lying, known, found = card.kind, card.look, known_by()[token], 0
        known_by()[token] |= 1 << workspace.seat
        for other in range(look.kinds):
            card.kind = look.first_kind + other
            card.look = rules.kinds[card.kind].looks[0]
            work.epoch += 1
            found |= (evaluate_and_note(expression, token, 0, 0) == 1) << other
        card.kind, card.look, known_by()[token] = kind, lying, known
        work.epoch += 1
        workspace.truths[2 * number], workspace.truths[2 * number + 1] = look.first_kind + 1, found
    return workspace.truths[2 * number + 1]
