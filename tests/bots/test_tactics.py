"""A search takes a win in one and blocks a loss in one, whatever its policy says."""

from itertools import islice

import pytest

from playing import DRAFTS, game_from, random_steps
from tablerules import load
from tablerules.bots import Seat, make_bot

SEARCHERS = ["hard", "normal", "mcts:3"]


def after(state, move):
    (twin := state.clone()).apply(state.to_move[0], move)
    return twin


def wins(state):
    seat = state.to_move[0]
    return [move for move in state.moves(seat) if after(state, move).winners == [seat]]


def test_in_havannah():
    game, taken, blocked = load(DRAFTS["havannah"]), 0, 0
    for seed in range(10):
        state = game.start(seed)
        for seat, _ in islice(random_steps(state, seed), 20, None, 3):
            best = wins(state)
            following = {move: after(state, move) for move in state.moves(seat) if not best}
            safe = [move for move, one in following.items() if one.over or not wins(one)]
            if best or 0 < len(safe) < len(following):
                taken, blocked = taken + bool(best), blocked + (not best)
                for name in SEARCHERS:
                    assert make_bot(name, game, seed).choose(Seat(state, seat)).text in best + safe
    assert taken > 2 and blocked > 2


# The hands are hidden, and have nothing to do with the one right pick among many.
HIDDEN = """
cards: {card: {one_per: {value: 1..4}}}
zones: {deck: {holds: card, seen_by: nobody}, hand: {holds: card, seen_by: owner, per: player}}
variables: {gate: {start: 0}, shut: {start: 0}, winner: {type: player or none}}
setup:
  - move card to deck
  - shuffle deck
  - {for: p in players, do: move top(deck) to p.hand}
  - pick gate from 1..30
play: [{choose: FIRST, who: seat(1)}, {choose: storm, who: seat(2)}]
actions:
  close: {with: {n: 1..30}, do: shut = n}
  storm:
    with: {n: 1..30}
    do: {if: n == gate and n != shut and winner == none, then: [winner = me, end game]}
endings: {taken: {if: winner == me, result: win, tested: at the end}, held: {result: draw}}
"""


@pytest.mark.parametrize("name", ["hard", "mcts:3"])
@pytest.mark.parametrize("first", ["storm", "close"])
def test_beside_hidden_cards(name, first):
    game = game_from(HIDDEN.replace("FIRST", first))
    for seed in range(5):
        state = game.start(seed)
        [gate] = [one.value for one in state.view(0).variables if one.name == "gate"]
        assert make_bot(name, game, seed).choose(Seat(state, 0)).text == f"{first} {gate}"
