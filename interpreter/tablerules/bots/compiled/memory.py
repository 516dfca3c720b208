"""A bot's memory: watchers that keep the latest acts, the hints, and which cards each seat knows.

They watch every game inside the fast engine, and for a seat of the referee's game they watch
`observation_replay`. The part that follows cards is the run time's `recall`.
"""

from tablerules.bots.compiled import feature_schema as o
from tablerules.bots.compiled.network import hashed
from tablerules.bots.compiled.workspace import ACTS, Act, look_of, ruled_out, schema_of, workspace
from tablerules.fast.runtime.base import NONE, Items
from tablerules.fast.runtime.recall import start_recall
from tablerules.fast.runtime.rules import NOBODY, Action, rules
from tablerules.fast.runtime.table import card_at, piles, record_at, table, zone_of
from tablerules.fast.runtime.watchers import MOVED_SORTED, SHUFFLED, Hint, audience
from tablerules.fast.subset import address_of, copy_bytes, fill_bytes, size_of


def attach_memory() -> None:
    """Adds the memory to the watchers. Call it once after each time that they are set."""
    watcher = workspace.watcher
    watcher.acted, watcher.following, audience.first = _acted, audience.first, watcher
    if workspace.hints:
        watcher.told, watcher.handled = _told, _lose_hints
    start_recall(workspace.recall)


def clear_memory() -> None:
    """Forgets the acts and hints of an earlier game."""
    workspace.is_scored = False
    for act in workspace.acts:
        act.key = 0
    fill_bytes(address_of(workspace.hints), 0, 8 * len(workspace.hints))


def _acted(_: int, action: Action, bound: Items, time: int) -> None:
    acts, schema = workspace.acts, schema_of(action)
    copy_bytes(address_of(acts[1:]), address_of(acts), (ACTS - 1) * size_of(Act))
    act, workspace.is_scored = acts[0], False
    act.seat, act.key, act.is_secret = bound[0], schema.key, schema.is_secret
    act.player, act.words = NOBODY, 0
    for number, pick in enumerate(schema.picks):
        value, what = bound[action.given + number], pick.encoding.what
        if value != NONE and not pick.is_several:
            if what == o.PLAYER:
                act.player = value
            elif what == o.ENUM:
                act.words ^= pick.encoding.values[value].key
            elif what == o.NUMBER:
                act.words ^= hashed(1, value)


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


def _lose_hints(_: int, how: int, cards: Items, detail: int) -> None:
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
