"""What a job can do inside: keep states, take over the referee's, remember cards, and sample."""

import random
from collections import Counter

import pytest

from fast.generated_rulesets import generated_ruleset
from fast.lockstep import FAULT, Lockstep
from fast.unknown_cards import find_unknown
from tablerules import load
from tablerules.compiler.loader import Compiled
from tablerules.engine.seen_values import zone_name
from tablerules.engine.sight import sees
from tablerules.fast.runtime import machine, recall, samples, scores, states
from tablerules.fast.runtime.chance import below, quick_bits, use_quick_chance
from tablerules.fast.runtime.table import UNTIMED, card_at, draft_of, piles, record_at, table
from tablerules.fast.runtime.watchers import Hint, Watcher, audience
from tablerules.game.internals import table_of
from tablerules.source.ruleset_source import read_resolved, read_ruleset


def play_out(seed: int) -> int:
    use_quick_chance(seed)
    while not table.over:
        seat = table.to_move
        machine.apply(seat, below(quick_bits(), machine.move_count(seat)), UNTIMED)
    return scores.score(0) * 1000 + scores.score(1)


JOBS = (
    *(play_out, states.size_to_save, states.save, states.restore),
    *(recall.start_recall, recall.knows, find_unknown, samples.sample),
)


def lockstep_of(name):
    return Lockstep(load(name), entries=JOBS)


@pytest.fixture(scope="module")
def hearts():
    return lockstep_of("hearts")


def saved(fast):
    return states.Saved(fast.call(states.save, fast.reserve(fast.call(states.size_to_save))))


def test_a_restored_state_goes_on_as_the_referee_does():
    lockstep = lockstep_of("forest-shuffle-small")
    game, fast = lockstep.play(1, most_moves=45), lockstep.fast
    kept, results = saved(fast), []
    for seed in (1, 2, 1):
        fast.call(states.restore, kept)
        results.append(fast.call(play_out, seed))
    assert results[0] == results[2] != results[1]
    fast.call(states.restore, kept)
    assert lockstep.play_on(game, random.Random(0), 2_000).over


def remembered(game, seat):
    """For each zone, the labels that the referee says the seat knows to be there."""
    found = {}

    def note(zones):
        for zone in zones:
            found[zone.place] = Counter(card.label for card in zone.cards)
            for card in zone.cards:
                note(card.zones)

    note(game.view(seat, remember=True).zones)
    return found


@pytest.mark.parametrize("name", ["maulwurf", "hearts", "limits", "crazy-eights", 3, 4, 5])
def test_recall_knows_no_more_than_the_referee(name):

    is_bundled = isinstance(name, str)
    source = read_ruleset(name) if is_bundled else read_resolved(generated_ruleset(name), "g")
    lockstep, hidden_but_known = Lockstep(Compiled(source).game, entries=JOBS), 0
    fast, rng = lockstep.fast, random.Random(0)
    fast.call(recall.start_recall, fast.record(Watcher))
    game, _ = lockstep.both(lambda: lockstep.game.start(1), machine.start, 1)
    for number in range(60):
        if game.over or lockstep.move(game, rng) is FAULT:
            break
        real, seat = table_of(game), number % game.game.players
        views = remembered(game, seat)
        for zone, cards in enumerate(real.zones):
            known = [card for card in cards if not sees(real, seat, card)]
            known = [card for card in known if fast.call(recall.knows, seat, card)]
            hidden_but_known += len(known)
            if (place := zone_name(real, zone)) in views:
                plain = [real.cards[card][0] for card in known if real.cards[card][1] < 0]
                assert Counter(plain) <= views[place], (number, place)
    assert hidden_but_known or not is_bundled


def kinds_by_zone(fast):
    with fast.memory.in_use():
        return [[card_at(token).kind for token in cards] for cards in piles()]


def test_a_sample_in_self_play_deals_only_what_the_seat_does_not_know(hearts):
    fast = hearts.fast
    fast.call(recall.start_recall, fast.record(Watcher))
    game = hearts.play(3, most_moves=0)
    while len(game.history) < 30:
        hearts.move(game, random.Random(0))
    seat, before, kept = game.to_move[0], kinds_by_zone(fast), saved(fast)
    known = [token for token in range(52) if fast.call(recall.knows, seat, token)]
    unknown = fast.call(find_unknown, seat, *fast.unknown_room(table_of(game)))
    deals = set()
    for seed in range(20):
        fast.call(states.restore, kept)
        fast.call(samples.sample, seat, unknown, seed)
        dealt = kinds_by_zone(fast)
        deals.add(str(dealt))
        assert [*map(len, dealt)] == [*map(len, before)]
        assert sorted(sum(dealt, [])) == [*range(52)]
        with fast.memory.in_use():
            assert all(card_at(token).kind == token for token in known)
            assert draft_of(seat).count == len(game.moves(seat))
        fast.call(play_out, seed)
    assert 13 < len(known) < 52 and len(deals) == 20


def test_a_sample_keeps_to_the_masks_and_asks_the_others_anew(hearts):
    fast, game = hearts.fast, hearts.game.start(chance=["left"], seed=1)
    for seat in (1, 1, 1, 0):  # one has passed, and our seat has begun to
        game.apply(seat, game.moves(seat)[0])
    real = table_of(game)
    hands = [zone for zone in real.zones if len(zone) == 13]
    # Two seats hold the cards of those two, which leaves the last seat its own.
    allowed = [None, hands[1] + hands[2], hands[1] + hands[2], hands[1] + hands[2] + hands[3]]
    masks = [0] * 52
    for hand, cards in zip(hands, allowed, strict=True):
        for token in hand:
            masks[token] = sum(1 << card for card in cards or [token])
    fast.take_over(real)
    unknown, kept = fast.take_knowledge(real, 0, masks, fast.unknown_room(real)), saved(fast)
    seen = set()
    for seed in range(30):
        fast.call(states.restore, kept)
        fast.call(samples.sample, 0, unknown, seed)
        with fast.memory.in_use():
            assert all(masks[token] >> card_at(token).kind & 1 for token in range(52))
            assert [draft_of(seat).count for seat in range(4)] == [12, 13, 13, 13]
            seen |= {card_at(token).kind for token in hands[1]}
        assert all(hand == sorted(hand) for hand in kinds_by_zone(fast)[1:])
        fast.call(play_out, seed)
    assert seen == {*allowed[1]}


def test_a_deal_is_found_where_the_first_cards_leave_none_that_fits(hearts):
    fast, real = hearts.fast, table_of(hearts.game.start(chance=["keep"], seed=1))
    [seat] = real.drafts
    hidden = [card for card in range(52) if real.rules.zones[real.where[card]].owner != seat]
    masks = [1 << card for card in range(52)]
    for card, following in zip(hidden, hidden[1:] + hidden[:1], strict=True):
        masks[card] |= 1 << following  # a ring, which has just two deals
    deals = set()
    for seed in range(20):
        fast.take_over(real)
        unknown = fast.take_knowledge(real, seat, masks, fast.unknown_room(real))
        fast.call(samples.sample, seat, unknown, seed)
        with fast.memory.in_use():
            deals.add(tuple(card_at(card).kind for card in hidden))
    assert deals <= {tuple(hidden), tuple(hidden[1:] + hidden[:1])}


class _Listener(Watcher):
    hints: int
    fitting: int


def _count(watcher: int, hint: Hint) -> None:
    _Listener(watcher).hints += hint.is_whether and hint.seats == 0b11
    for card in hint.cards:
        _Listener(watcher).fitting += record_at(card_at(card).look)[hint.slot] == hint.value


def _listen(listener: _Listener) -> None:
    listener.told, audience.first = _count, listener


def test_a_watcher_hears_each_hint():
    lockstep = Lockstep(load("hanabi", 2), entries=[_listen])
    lockstep.fast.call(_listen, listener := lockstep.fast.record(_Listener))
    hints = sum(event.kind == "tell" for event in lockstep.play(2).events("all"))
    with lockstep.fast.memory.in_use():
        assert 0 < hints == listener.hints <= listener.fitting < 5 * hints
