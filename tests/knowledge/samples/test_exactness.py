"""Rules that no handful of trials can see through. Every deal is walked, to know the truth."""

from itertools import islice

import pytest

from enumeration import walk, world
from playing import bundled, game_from, play, random_steps, zone
from tablerules.knowledge.samples.history_search import HistorySearch

TABLE = """
cards: {card: {one_per: {n: 1..5}}}
zones:
  deck: {holds: card, seen_by: nobody}
  pile: {holds: card, seen_by: everyone}
  box: {holds: card, seen_by: nobody}
  hand: {holds: card, seen_by: owner, per: player}
variables: {told: {start: 0}}
setup: [move card to deck, shuffle deck, BEFORE]
play: [{choose: go, who: seat(1)}, {choose: rest, who: seat(2)}]
actions: {go: {do: [STEPS]}, rest: {}}
"""
DRAW = '"move top(deck, 3) to seat(1).hand"'
CASES = {
    "the middle of a hand is put away": (DRAW, '"move me.hand[2] to box"'),
    "the middle of a hand is played": (DRAW, '"move me.hand[2] to pile"'),
    "the middle of a hand is shown": (DRAW, '"show me.hand[2]"'),
    "the middle of a hand is read": (DRAW, '"told = me.hand[2].n % 2"'),
    "a new hand is put away in part": ("told = 0", f'{DRAW}, "move me.hand[1] to box"'),
    "a new hand is laid in a row": ("told = 0", f'{DRAW}, "move me.hand to box"'),
    "a card joins two that are known": (
        '"move top(deck, 2) to pile", "move pile to seat(1).hand"',
        '"move top(deck) to me.hand", "told = me.hand[2].n % 2"',
    ),
    "a card lies among two that are known": (
        '"move top(deck, 2) to pile", "move pile + top(deck, 1) to seat(1).hand"',
        '"told = me.hand[2].n % 2"',
    ),
    "the first of a sort is put away": (
        "told = 0",
        f'{DRAW}, "move first(c in me.hand where c.n > 0) to box"',
    ),
    "a new hand is read": ("told = 0", f'{DRAW}, "told = me.hand[1].n % 2"'),
}


@pytest.mark.parametrize("case", CASES)
def test_no_impossible_sample_is_exact_where_the_order_of_a_hand_counts(case):
    before, steps = CASES[case]
    found = walk(game_from(TABLE.replace("BEFORE", before).replace("STEPS", steps)), 1000)
    exact = 0
    for (seat, *_), states in found.sets.items():
        possible = set(map(world, states))
        for seed in range(8 * (seat == 1 and states[0].to_move == [1])):
            sample = states[0].sample(seat, seed)
            assert world(sample) in possible or not sample.exact
            exact += sample.exact
    assert exact


def test_no_sample_has_a_rare_mixture_that_the_rules_have_ruled_out():
    text = """
    enums: {colour: [red, blue, gold]}
    cards: {card: {one_per: {colour: colour}, copies: 2}}
    zones: {row: {holds: card, seen_by: nobody}}
    variables: {is_flag: {start: false}}
    setup: [move card to row, shuffle row]
    play: [{choose: look, who: seat(1)}, {choose: rest, who: seat(2)}]
    actions:
      look:
        do: is_flag = count(n in 1..4 where row[n].colour == list(gold, red, blue, red)[n]) == 4
      rest: {}
    """
    state = play(game_from(text).start(seed=1), "look")
    assert state.view(1).variables[-1].value is False
    samples = [state.sample(1, seed) for seed in range(300)]
    rows = {tuple(zone(one.view("all"), "row")[:4]) for one in samples if one.exact}
    assert len(rows) > 40 and ("gold", "red", "blue", "red") not in rows


@pytest.mark.parametrize("name", ["limits", "forest-shuffle", "routes"])
def test_rules_that_do_not_go_by_a_hidden_order_need_no_search(name, monkeypatch):
    state = bundled(name).start(0)
    monkeypatch.delattr(HistorySearch, "run")
    for _ in islice(random_steps(state, 0), 60):
        pass
    assert state.sample(0, 0).exact
