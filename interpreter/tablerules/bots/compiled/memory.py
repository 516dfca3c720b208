"""A bot's memory: watchers that keep the latest acts, each seat's record, the hints, and the cards.

They watch every game inside the fast engine, and for a seat of the referee's game they watch
`observation_replay`. The part that follows cards is the run time's `recall`.
"""

from tablerules.bots.compiled import feature_schema as o
from tablerules.bots.compiled.feature_schema import ActionSchema
from tablerules.bots.compiled.network import hashed
from tablerules.bots.compiled.workspace import (
    ACTS,
    TRIES,
    Act,
    look_of,
    ruled_out,
    schema_of,
    workspace,
)
from tablerules.fast.runtime.base import NONE, Items
from tablerules.fast.runtime.lists import place_of
from tablerules.fast.runtime.recall import remembers, start_recall
from tablerules.fast.runtime.rules import EVERYONE, NOBODY, Action, rules
from tablerules.fast.runtime.sight import SPECTATOR, looks_into, sees
from tablerules.fast.runtime.table import card_at, piles, record_at, table, zone_of
from tablerules.fast.runtime.watchers import (
    MOVED_SORTED,
    PICKED,
    SHOWN,
    SHUFFLED,
    SWAPPED,
    TURNED,
    Hint,
    audience,
)
from tablerules.fast.subset import address_of, copy_bytes, fill_bytes, inline, size_of


def attach_memory() -> None:
    """Adds the memory to the watchers. Call it once after each time that they are set."""
    watcher = workspace.watcher
    watcher.acted, watcher.following, audience.first = _acted, audience.first, watcher
    watcher.handled = _handled
    if workspace.hints:
        watcher.told = _told
    start_recall(workspace.recall)


def clear_memory() -> None:
    """Forgets all of an earlier game."""
    workspace.is_scored = False
    fill_bytes(address_of(workspace.memory), 0, 8 * len(workspace.memory))


def _acted(_: int, action: Action, bound: Items, time: int) -> None:
    acts, schema, history = workspace.acts, schema_of(action), workspace.history
    copy_bytes(address_of(acts[1:]), address_of(acts), (ACTS - 1) * size_of(Act))
    act, picks, workspace.is_scored = acts[0], bound[action.given :], False
    act.seat, act.key, act.is_secret = bound[0], schema.key, schema.is_secret
    act.player, act.words = picked_player(schema, picks), 0
    for number, pick in enumerate(schema.picks):
        value, what = picks[number], pick.encoding.what
        if value != NONE and not pick.is_several:
            if what == o.ENUM:
                act.words ^= pick.encoding.values[value].key
            elif what == o.NUMBER:
                act.words ^= hashed(1, value)
    if not schema.is_secret:
        history.moves += 1
        if rules.has_secrets and workspace.tries:
            workspace.tries[history.moves % TRIES] = whole_move_key(schema, picks)
        if act.player not in (NOBODY, act.seat):
            words, asker = word_bits(schema, picks), workspace.seats[act.seat]
            asker.named, asker.refused = asker.named | words, asker.refused & ~words
            asker.once_refused &= ~words
            workspace.seats[act.player].refused |= words
            history.asked, history.asked_for = act.player, words
        elif act.seat != history.asked:
            history.asked_for = 0


def picked_player(schema: ActionSchema, picks: Items) -> int:
    """Gives the player among a move's picks so far, or NOBODY."""
    player = NOBODY
    for number, pick in enumerate(schema.picks[: len(picks)]):
        if pick.encoding.what == o.PLAYER and picks[number] != NONE and not pick.is_several:
            player = picks[number]
    return player


def word_bits(schema: ActionSchema, picks: Items) -> int:
    """Gives a bit for each word or number among a move's picks so far."""
    bits, offset = 0, 0
    for number, pick in enumerate(schema.picks[: len(picks)]):
        if pick.encoding.what in (o.ENUM, o.NUMBER) and not pick.is_several:
            if picks[number] != NONE:
                bits |= 1 << (picks[number] + offset) % o.RANKS
            offset += 16
    return bits


def whole_move_key(schema: ActionSchema, picks: Items) -> int:
    """Gives a key for a move as all see it, or 0 if one of its picks may mean another thing."""
    key = schema.key
    for number, pick in enumerate(schema.picks):
        value, what = picks[number], pick.encoding.what
        if value == NONE or pick.is_several or (what > o.CARD and what != o.ZONE):
            return 0
        if what == o.CARD:
            if (
                not (zone_of(value).ordered and zone_of(value).kind)
                or zone_of(value).host != NOBODY
            ):
                return 0
            zone = card_at(value).zone
            value = hashed(zone, place_of(value, piles()[zone], None))
        elif what == o.OPAQUE or (what == o.ZONE and rules.zones[value].host != NOBODY):
            return 0
        key = hashed(key, value)
    return key


def _handled(_: int, how: int, cards: Items, detail: int) -> None:
    if how == PICKED or not cards:
        return
    if how < SWAPPED and rules.has_secrets:
        _note_move(cards)
    if how != SHOWN and (how != TURNED or not sees(SPECTATOR, cards[0])):
        workspace.history.changed_at = workspace.history.moves
    if workspace.hints:
        _lose_hints(how, cards)
    if rules.has_secrets and workspace.sightings:
        _note_sightings(how, cards, detail)


def _note_move(cards: Items) -> None:
    history, target = workspace.history, zone_of(cards[0])
    if target.seat != NOBODY and target.seen_by != EVERYONE:
        gainer = workspace.seats[target.seat]
        gainer.once_refused |= gainer.refused
        gainer.refused, gainer.unfollowed = 0, 0
    for card in cards:
        left = card_at(card).came_from
        source = rules.zones[left]
        if left == history.led_in:
            history.led_in = 0
        if source.seat != NOBODY and source.seen_by != EVERYONE:
            giver = workspace.seats[source.seat]
            if source.seat == history.asked:
                giver.named &= ~history.asked_for
            if sees(SPECTATOR, card) and (len(cards) == 1 or target.ordered):
                _note_laid(source.seat, card)


def _note_laid(seat: int, card: int) -> None:
    """Notes a card that has come out of a seat's hand, and whether it follows the one that led."""
    history, record, look = workspace.history, workspace.seats[seat], look_of(card)
    record.laid, record.laid_in = look, card_at(card).zone
    if look.group != o.NO_GROUP:
        bit = 1 << look.group % o.RANKS
        if not history.led_in:
            history.led_in, history.led = card_at(card).zone, bit
        record.unfollowed = (record.unfollowed | history.led) & ~bit


@inline
def sightings_of(seat: int) -> Items:
    """Gives for each token, and then for each kind, after how many moves the seat last saw it."""
    size = rules.card_count + len(rules.kinds)
    return workspace.sightings[seat * size : (seat + 1) * size]


@inline
def has_faded(seat: int, card: int, span: int) -> bool:
    """Says whether more moves than the span have gone by since then. A span of 0 has no end."""
    # In a hidden hand, no seat can tell equal cards apart.
    place = card if zone_of(card).ordered else rules.card_count + card_at(card).kind
    age = workspace.history.moves - sightings_of(seat)[place]
    return span > 0 and age >= span and not sees(seat, card)


def _note_sightings(how: int, cards: Items, detail: int) -> None:
    for seat in range(rules.players):
        is_shown = how == SHOWN and detail >> seat & 1 != 0
        for card in cards:
            lay_in = card_at(card).came_from if how < SWAPPED else card_at(card).zone
            is_seen, moves = is_shown or sees(seat, card), workspace.history.moves
            if is_seen or (remembers(seat, card) and looks_into(seat, rules.zones[lay_in])):
                sightings_of(seat)[card] = moves
                sightings_of(seat)[rules.card_count + card_at(card).kind] = moves


def _told(_: int, hint: Hint) -> None:
    for card in hint.cards:
        look, own, kinds = look_of(card), record_at(card_at(card).look)[hint.slot], 0
        for number in range(look.kinds):
            other = record_at(rules.kinds[look.first_kind + number].looks[0])[hint.slot]
            if hint.is_whether:
                kinds |= ((other == hint.value) != (own == hint.value)) << number
            else:
                kinds |= (other != own) << number
        rule_out(hint.seats, card, kinds)


def rule_out(seats: int, card: int, kinds: int) -> None:
    """These seats learn that the card is of none of these kinds. Both are sets of bits."""
    for seat in range(rules.players):
        if seats >> seat & 1 and zone_of(card).ordered:
            ruled_out(seat)[card] |= kinds


def _lose_hints(how: int, cards: Items) -> None:
    """Drops the hints of which a seat can no longer say which card they were about."""
    for card in cards:
        if how in (SHUFFLED, MOVED_SORTED) or not zone_of(card).ordered:
            for seat in range(rules.players):
                ruled_out(seat)[card] = 0
    for seat in range(rules.players):
        if table.blind >> seat & 1:
            ruled_out(seat)[cards[0]] = 0
            for card in piles()[card_at(cards[0]).came_from]:
                ruled_out(seat)[card] = 0
