"""No seat learns what it cannot know, and a sample keeps all that it does know."""

import random
from itertools import islice
from operator import and_

import pytest

from playing import BUNDLED, all_cards, bundled, game_from, play, play_out, random_steps, zone
from tablerules import IllegalMove
from tablerules.game.internals import table_of
from tablerules.knowledge.masks import masks_for, union


def told(state, seat, wrong_moves=()):
    """Everything that reaches a seat."""
    refusals = []
    for move in wrong_moves:
        try:
            state.clone().apply(seat, move)
        except IllegalMove as refusal:
            refusals.append(str(refusal))
    seen = state.view(seat), state.view(seat, remember=True), state.events(seat)
    return *seen, state.moves(seat), state.choices(seat), refusals


def moments(name, seed, every):
    state = bundled(name).start(seed=seed)
    for number, _ in enumerate(islice(random_steps(state, seed), 150)):
        if number % every == 1:
            yield state


@pytest.mark.parametrize("name", BUNDLED)
def test_a_sample_looks_the_same_to_its_seat_and_owes_nothing_to_the_secrets(name):
    tried = []
    for number, state in enumerate(moments(name, 1, every=67)):
        seat = state.to_move[0] if number % 2 == 0 else number % state.game.players
        sample = state.sample(seat, seed=number)
        tried += state.moves(state.to_move[0])[:4]
        assert told(sample, seat, tried) == told(state, seat, tried)
        # The two differ in their secrets, so whatever comes of both cannot depend on those.
        assert sample.sample(seat, seed=9).view("all") == state.sample(seat, seed=9).view("all")
        assert play_out(sample, number).over
    assert tried


@pytest.mark.parametrize("name", BUNDLED)
def test_the_real_deal_always_fits_the_memory(name):
    for state in moments(name, 2, every=29):
        table = table_of(state)
        sets, (masks, tags) = masks_for(table.rules), state._information_set(0).masks()
        for index, cards in enumerate(table.zones):
            possible = [masks[tags[card]] for card in cards]
            if not table.rules.zones[index].kind.ordered:
                possible = [union(possible)] * len(cards)
            real = [sets.of_kind[table.kinds[card]] for card in cards]
            assert all(map(and_, real, possible))


def limits_with(hand, deck, secret):
    zones = {
        "limits": ["id 21"],
        "hand": [["red", "blue"], [*hand, "green"]],
        "secret": [["red"], [secret]],
        "deck": [*deck, "yellow"],
    }
    return bundled("limits", 2).start(position={"phase": "take_turns", "zones": zones})


def test_two_limits_positions_that_differ_in_secrets_tell_a_seat_the_same():
    one = limits_with(["red"] * 4, ["blue", "blue"], "red")
    other = limits_with(["purple", "blue", "yellow", "green"], ["green", "red"], "purple")
    wrong = ["play_one purple", "play_four red", "challenge seat 2", "challenge seat 1"]
    for move in ("play_one red", "play_one green", "play_one blue"):
        assert told(one, 0, wrong) == told(other, 0, wrong)
        assert told(one, 1) != told(other, 1)
        play(one, move), play(other, move)


def test_two_maulwurf_boxes_tell_the_same_until_a_different_card_is_pulled():
    def start(hills):
        zones = {"stack": ["owl", "bee"], "hills": hills}
        return bundled("maulwurf").start(position={"zones": zones})

    one, other = start(["fox", "owl", "bee"]), start(["fox", "bee", "owl"])
    play(one, "search hills 1"), play(other, "search hills 1")
    assert told(one, 1, ["search owl", "search hills 9"]) == told(
        other, 1, ["search owl", "search hills 9"]
    )
    play(one, "search hills 2"), play(other, "search hills 2")
    assert told(one, 1) != told(other, 1)


def test_a_shown_card_stays_put_through_swaps_and_half_turns_while_others_vary():
    state = bundled("maulwurf").start(seed=0, chance=["robin"])
    hills = zone(state.view("all"), "hills")

    def search(label):
        now = zone(state.view("all"), "hills")
        play(state, f"search hills {[one.split()[0] for one in now].index(label) + 1}")

    search("fox")
    search("mouse")
    play(state, "turn_box")
    search("hare")
    place = 16 - hills.index("fox")
    play(state, f"swap_hills hills {place}", f"pair hills {place % 16 + 1}")
    truth = zone(state.view("all"), "hills")
    assert truth.index("fox") == place % 16
    samples = [zone(state.sample(1, seed).view("all"), "hills") for seed in range(20)]
    fixed = [label for i, label in enumerate(truth) if all(one[i] == label for one in samples)]
    assert sorted(label.split()[0] for label in fixed) == ["fox", "hare", "mouse"]
    remembered = [c.label for c in all_cards(state.view(1, remember=True).zones) if c.remembered]
    assert remembered == fixed
    forgetful = {
        zone(state.sample(1, s, recall=4).view("all"), "hills").index("fox") for s in range(20)
    }
    assert len(forgetful) > 1


def test_no_sample_puts_a_winter_into_a_hand_or_above_the_bottom_third():
    third = (158 - 30) // 3 + 3
    places = set()
    for number, state in enumerate(moments("forest-shuffle", 4, every=50)):
        for seed in range(5):
            view = state.sample(number % 2, seed).view("all")
            deck = [place for place, label in enumerate(zone(view, "deck")) if label == "winter"]
            assert len(deck) + len(zone(view, "winters")) == 3
            assert max(deck) < third
            places.update(deck)
    assert len(places) > 10


HANDS = """
enums: {colour: [red, blue, green, grey, pink]}
cards: {card: {one_per: {colour: colour}}}
zones:
  market: {holds: card, seen_by: everyone}
  deck: {holds: card, seen_by: nobody}
  hand: {holds: card, seen_by: owner, per: player}
  bid: {holds: card, seen_by: owner, per: player}
play:
  - move market to seat(2).hand
  - sealed: bid
  - sealed: bid
actions:
  bid:
    with: {card: me.hand}
    do: move card to me.bid
"""


def after_taking_red(bid):
    zones = {"market": ["red"], "deck": ["grey"], "hand": [["pink", "blue"], ["green"]]}
    state = game_from(HANDS).start(position={"zones": zones})
    state.apply(1, f"bid {bid}")
    return state


def test_a_sealed_choice_shows_nothing_and_a_sample_reopens_it():
    one, other = after_taking_red("red"), after_taking_red("green")
    assert told(one, 0) == told(other, 0)
    assert one.knowledge(1) != other.knowledge(1)
    assert (one.to_move, one.sample(0, 1).to_move, one.sample(1, 1).to_move) == ([0], [0, 1], [0])


def test_a_secret_pick_hides_a_known_card_but_keeps_it_among_those_picked_from():
    one, other = (play(after_taking_red(bid), "bid pink") for bid in ("red", "green"))
    assert told(one, 0) == told(other, 0)
    views = [one.sample(0, seed).view("all") for seed in range(30)]
    assert views == [other.sample(0, seed).view("all") for seed in range(30)]
    where = {
        place
        for view in views
        for place in ("deck", "seat 2 hand", "seat 2 bid")
        if "red" in zone(view, place)
    }
    assert where == {"seat 2 hand", "seat 2 bid"}


def test_a_pile_is_followed_under_an_unshuffled_deck():
    state = play(limits_with(["red"], ["blue"], "red"), "play_one blue", "challenge seat 1")
    assert {zone(state.sample(1, seed).view("all"), "deck")[0] for seed in range(10)} == {"blue"}


def test_gathering_all_cards_does_not_tell_which_lay_where():
    text = HANDS.replace("  - move market to seat(2).hand", "  - move card to deck\n  - end game")
    rng, events = random.Random(0), []
    for _ in range(5):
        cards = rng.sample(["red", "blue", "green", "grey", "pink"], 5)
        zones = {"deck": cards[:2], "hand": [[], cards[2:4]], "bid": [[], cards[4:]]}
        events.append(told(game_from(text).start(position={"zones": zones}), 0))
    assert all(one == events[0] for one in events)


@pytest.mark.parametrize(
    "step",
    [
        "move me.hand to deck",
        "held = me.hand",
        "move deck to first(c in me.hand where c.n % 2 == 0).upon",
    ],
)
def test_nothing_shows_how_a_hidden_hand_is_sorted(step):
    text = f"""
    cards: {{card: {{one_per: {{n: 1..9}}}}}}
    zones:
      pool: {{holds: card, seen_by: everyone}}
      deck: {{holds: card, seen_by: nobody}}
      hand: {{holds: card, seen_by: owner, per: player}}
      upon: {{holds: card, seen_by: everyone, per: card}}
    variables: {{held: {{type: list of card}}}}
    play: [{{choose: go, who: seat(1)}}, {{choose: rest, who: seat(2)}}]
    actions:
      go: {{do: [move pool to me.hand face up, {step}]}}
      rest: {{}}
    """
    zones = {"pool": ["5"], "deck": ["7"]}
    one, other = (
        play(game_from(text).start(position={"zones": {**zones, "hand": [hand, []]}}), "go")
        for hand in (["1", "2"], ["8", "9"])
    )
    assert told(one, 1) == told(other, 1)
    assert one.sample(1, 0).view("all").zones == other.sample(1, 0).view("all").zones
