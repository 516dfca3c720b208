"""The memory of a policy: `recall` inside the fast engine, and its twin for a real seat."""

import json
import random
from collections import Counter

import pytest

from fast.lockstep import FAULT, Lockstep
from playing import bundled, game_from
from small_rulesets import small_ruleset
from tablerules.bots import Seat
from tablerules.bots.impressions import Followed
from tablerules.bots.protocol import imagined
from tablerules.engine.names import zone_name
from tablerules.engine.sight import sees
from tablerules.fast.runtime import machine, recall
from tablerules.fast.runtime.watchers import Watcher
from tablerules.game.internals import table_of

TABLE = """
cards: {card: {one_per: {value: 1..3}, copies: 2}}
zones:
  open: {holds: card, seen_by: everyone}
  row: {holds: card, seen_by: nobody}
  slot: {holds: card, seen_by: nobody}
  hand: {holds: card, seen_by: owner, per: player}
variables: {code: {start: 0, seen_by: nobody}}
play: [{choose: rest, who: seat(1)}]
actions: {rest: {}}
"""


def hidden_places(table, seat, cards):
    def place(card):
        zone = table.where[card]
        number = table.zones[zone].index(card) if table.rules.zones[zone].kind.ordered else None
        return zone_name(table, zone), number, table.kinds[card]

    return Counter(place(card) for card in cards if not sees(table, seat, card))


def in_play(state, seat):
    _, record, [world] = imagined(Seat(state, seat), 1, 1, None)
    return hidden_places(world.table, seat, Followed(record).tokens(world))


def memories(game, seeds, most_moves):
    """At each decision of some random games: the state, the seat, and what `recall` holds."""
    lockstep = Lockstep(game, entries=[recall.start_recall, recall.knows])
    fast = lockstep.fast
    fast.call(recall.start_recall, fast.record(Watcher))
    for seed in seeds:
        state, _ = lockstep.both(lambda seed=seed: game.start(seed), machine.start, seed)
        rng = random.Random(seed)
        for _ in range(most_moves):
            if state is FAULT or state.over:
                break
            table, seat = table_of(state), state.to_move[0]
            known = (one for one in range(len(table.kinds)) if fast.call(recall.knows, seat, one))
            yield state, seat, hidden_places(table, seat, known)
            if lockstep.move(state, rng) is FAULT:
                break


@pytest.mark.parametrize(
    ("name", "most_moves"), [("limits", 75), ("hearts", 16), ("euchre", 14), ("drafting", 8)]
)
def test_both_engines_remember_the_same_cards(name, most_moves):
    remembered = 0
    for state, seat, inside in memories(bundled(name), [0], most_moves):
        assert inside == in_play(state, seat), len(state.history)
        remembered += len(inside)
    assert remembered


IN_HAND = "move open to seat(2).hand; let two = c in seat(2).hand where c.value == 1"


@pytest.mark.parametrize(
    ("steps", "cards"),
    [
        ("move open to row", 6),
        ("move open to row; pick one from row; move one to slot", 0),
        ("move open to row; pick one from row; move one to open", 0),
        ("pick code from 1..2; move sort(c in open by c.value * code % 3) to row", 0),
        ("move top(open) to row; shuffle row", 1),
        (f"{IN_HAND}; move seat(2).hand to row", 0),
        (f"{IN_HAND}; move two to row", 0),
        (f"{IN_HAND}; show two; move two to row", 6),
    ],
)
def test_a_card_is_remembered_just_while_it_can_be_followed(steps, cards):
    setup = json.dumps(["move card to open", "shuffle open", *steps.split("; ")])
    for state, seat, inside in memories(game_from(f"{TABLE}setup: {setup}\n"), [1], 1):
        assert inside == in_play(state, seat)
        assert inside.total() == cards


@pytest.mark.parametrize("seed", [1, 22])
def test_what_is_remembered_depends_only_on_what_the_seat_knows(seed):
    found = {}
    for state, seat, inside in memories(game_from(small_ruleset(seed)), range(40), 12):
        assert found.setdefault((seat, Seat(state, seat).knowledge()), inside) == inside
    assert found
