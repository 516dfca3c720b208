"""What a seat was told of cards in ordered zones, and what such a card may thus be."""

from tablerules.bots.compiled import feature_schema as o
from tablerules.bots.compiled.feature_schema import ExpressionFeature, LookSchema
from tablerules.bots.compiled.network import hashed
from tablerules.bots.compiled.value_features import (
    add_flags,
    evaluate_for_feature,
    is_in_use,
)
from tablerules.bots.compiled.workspace import add_feature, add_flag, look_of, ruled_out, workspace
from tablerules.fast.runtime.base import Items, work
from tablerules.fast.runtime.rules import rules
from tablerules.fast.runtime.sight import spots
from tablerules.fast.runtime.table import (
    card_at,
    kind_of,
    known_by,
    record_at,
)

_GROUPS, _RANKS, _CHANCE = range(-24, -21)


def encode_row_card(key: int, pooled: int, card: int) -> None:
    """Of a card in an ordered hand: its hints, and how the ruleset's conditions stand for it.

    `pooled` is the key for the whole hand.
    """
    look = workspace.schema.looks[kind_of(card).first_look]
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
            if evaluate_for_feature(expression, card, 0, 0) == 1:
                add_flag(hashed(key, expression.key), is_hinted)
                add_flags(hashed(hashed(pooled, expression.key), is_hinted), look_of(card).sorts)
        elif impossible:
            fitting, total, holding = _truths(expression, number, card), 0, 0
            for kind in range(look.kinds):
                unseen = workspace.unseen[look.first_kind + kind] * (~impossible >> kind & 1)
                total, holding = total + unseen, holding + unseen * (fitting >> kind & 1)
            add_flag(
                hashed(hashed(key, expression.key), _CHANCE),
                4 * holding // max(1, total) + (holding > 0),
            )
            add_feature(hashed(hashed(key, expression.key), _GROUPS), holding / max(1, total))


def encode_hint(key: int, slot: int, value: int, hand: Items) -> None:
    """Of a hint that the seat could give: the cards that it would point out, the newest first."""
    count, news = 0, 0
    for place in range(len(hand) - 1, -1, -1):
        card = hand[place]
        look = look_of(card)
        is_known = spots(workspace.seat, card) and slot < look.slots
        if is_known and record_at(card_at(card).look)[slot] == value:
            hinted = _settled(look, ruled_out(workspace.seat)[card])
            for expression in look.expressions:
                if is_in_use(expression):
                    answer = hashed(
                        hashed(key, expression.key), evaluate_for_feature(expression, card, 0, 0)
                    )
                    add_flag(answer, hinted + 4 * (not count))
            count, news = count + 1, news + (hinted == 0)
            add_flag(hashed(key, _CHANCE), len(hand) - place)
    add_flag(hashed(key, _GROUPS), 8 * count + news)


def _settled(look: LookSchema, impossible: int) -> int:
    """A bit for whether hints settle a card's group, and one for its rank."""
    settled = 3 if impossible else 0
    for kind in range(look.kinds if impossible else 0):
        if not impossible >> kind & 1:
            other = workspace.schema.looks[rules.kinds[look.first_kind + kind].first_look]
            settled &= (other.group == look.group) + 2 * (other.rank == look.rank)
    return settled


def _encode_hints(key: int, first: int, count: int, impossible: int) -> int:
    """Returns a bit for whether they settle its group, and one for its rank."""
    groups, ranks = 0, 0
    for kind in range(count):
        if not impossible >> kind & 1:
            look = workspace.schema.looks[rules.kinds[first + kind].first_look]
            groups, ranks = groups | 1 << (look.group + 1) % o.RANKS, ranks | look.rank_bit
    one_group, one_rank = groups & (groups - 1) == 0, ranks & (ranks - 1) == 0
    add_flag(hashed(key, _GROUPS), groups if one_group else 0)
    add_flag(hashed(key, _RANKS), ranks if one_rank else 0)
    workspace.effort += 4 * count
    return one_group + 2 * one_rank


def _truths(expression: ExpressionFeature, number: int, token: int) -> int:
    """The kinds for which the probe holds. A hidden card stands in for each in turn."""
    card, look = card_at(token), look_of(token)
    if workspace.truths[2 * number] != look.first_kind + 1:
        kind, lying, known, found = card.kind, card.look, known_by()[token], 0
        known_by()[token] |= 1 << workspace.seat
        for other in range(look.kinds):
            card.kind, card.look = (
                look.first_kind + other,
                rules.kinds[look.first_kind + other].looks[0],
            )
            work.epoch += 1
            found |= (evaluate_for_feature(expression, token, 0, 0) == 1) << other
        card.kind, card.look, known_by()[token] = kind, lying, known
        work.epoch += 1
        workspace.truths[2 * number], workspace.truths[2 * number + 1] = look.first_kind + 1, found
    return workspace.truths[2 * number + 1]
