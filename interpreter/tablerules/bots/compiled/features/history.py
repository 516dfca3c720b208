"""Encodes what has gone by: the latest acts, suits that were not followed, and refused asks."""

from tablerules.bots.compiled import feature_schema as o
from tablerules.bots.compiled.feature_schema import ActionSchema
from tablerules.bots.compiled.features import keys
from tablerules.bots.compiled.features.expressions import encode_expression, is_in_use
from tablerules.bots.compiled.features.previews import later_items
from tablerules.bots.compiled.features.values import add_flags, seats_away
from tablerules.bots.compiled.memory import picked_player, word_bits
from tablerules.bots.compiled.network import hashed
from tablerules.bots.compiled.workspace import SeatRecord, add_flag, look_of, workspace
from tablerules.fast.runtime.base import NONE, Items
from tablerules.fast.runtime.lists import appended
from tablerules.fast.runtime.rules import NOBODY
from tablerules.fast.runtime.sight import spots
from tablerules.fast.runtime.table import piles
from tablerules.fast.subset import bit_count, inline, trailing_zeros


def encode_history() -> None:
    for ago, act in enumerate(workspace.acts):
        if act.key:
            key = hashed(hashed(keys.ACT, ago), seats_away(act.seat))
            if act.is_secret and act.seat != workspace.seat:
                add_flag(key, 0)
            else:
                key = hashed(key, act.key)
                add_flag(key, NOBODY if act.player == NOBODY else seats_away(act.player))
                if act.words:
                    add_flag(hashed(key, act.player == workspace.seat), act.words)
    for seat, record in enumerate(workspace.seats):
        groups = record.unfollowed if seat != workspace.seat else 0
        if groups and workspace.history.led_in:
            add_flag(hashed(keys.UNFOLLOWED, groups & workspace.history.led != 0), seats_away(seat))
        while groups:
            add_flag(hashed(hashed(keys.UNFOLLOWED, 2), trailing_zeros(groups)), seats_away(seat))
            groups &= groups - 1


def encode_followers(key: int, group: int) -> None:
    """Encodes which of the others have not followed this suit."""
    seats = 0
    for seat, record in enumerate(workspace.seats):
        seats |= (record.unfollowed >> group % o.RANKS & 1) << seats_away(seat)
    if seats >> 1:
        add_flag(hashed(hashed(key, keys.UNFOLLOWED), workspace.history.led_in != 0), seats >> 1)


def encode_laid_card(key: int, seat: int) -> None:
    """Encodes the card that a picked player last laid down, while it is known to lie there."""
    record = workspace.seats[seat]
    cards = piles()[record.laid_in]
    for height in range(len(cards) - 1 if record.laid_in else -1, -1, -1):
        card = cards[height]
        if spots(workspace.seat, card) and look_of(card) == record.laid:
            add_flags(hashed(key, keys.LAID), look_of(card).names)
            for expression in look_of(card).when_laid:
                if is_in_use(expression):
                    encode_expression(expression, card, 0, 0)
            return


def encode_ask(schema: ActionSchema, bound: Items, given: int) -> None:
    """Encodes what is known of the player and the word that a move has picked so far."""
    picks = bound[given:]
    player, words = picked_player(schema, picks), word_bits(schema, picks)
    key = hashed(hashed(schema.key, keys.ASKED), len(picks))
    if not words and player != NOBODY and len(picks) < len(schema.picks):
        pick = schema.picks[len(picks)]
        if pick.encoding.what in (o.ENUM, o.NUMBER) and not pick.is_several:
            for item in later_items(pick, bound):
                words |= 0 if item == NONE else word_bits(schema, appended(picks, item))
    for seat, record in enumerate(workspace.seats):
        if words and seat != workspace.seat and player in (NOBODY, seat):
            add_flag(key, _answers(record, words))


@inline
def _answers(record: SeatRecord, words: int) -> int:
    named = min(3, bit_count(words & record.named & ~record.refused & ~record.once_refused))
    open_now = min(3, bit_count(words & ~record.refused))
    return 16 * named + 4 * open_now + min(3, bit_count(words & record.once_refused))
