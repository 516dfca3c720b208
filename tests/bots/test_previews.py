"""A bot sees what a move would do, and no more of it than its seat can know."""

from itertools import islice

import pytest

from bots.odds import latest_odds, with_random_weights
from playing import DRAFTS, bundled, game_from, random_steps
from tablerules import load
from tablerules.bots import Seat, make_bot
from tablerules.game.internals import known_to, true_determinization

# Each action does something that would tell of a secret, if it were tried on the real table.
PRYING = """
cards: {card: {one_per: {value: 1..6}}}
zones:
  deck: {holds: card, seen_by: nobody}
  pile: {holds: card, seen_by: top only}
  open: {holds: card, seen_by: everyone}
  hand: {holds: card, seen_by: owner, per: player}
variables:
  points: {per: player, start: 0}
  code: {start: 0, seen_by: nobody}
  marked: {type: card or none}
  mark: {per: card, start: 0, seen_by: owner}
setup:
  - move card to deck
  - shuffle deck
  - pick code from 0..2
  - move top(deck, 2) to pile
  - for: p in players
    do: [move top(deck) to p.hand, top(p.hand).mark = code]
  - pick one from deck
  - marked = one
play: [{choose: [ACTION, rest], who: seat(1)}]
actions:
  rest: {do: say Resting}
  draw: {do: [let c = top(deck), move c to open, me.points += c.value]}
  turn_up: {do: [turn top(deck) face up, me.points += top(deck).value]}
  dig: {do: [move top(pile) to open, me.points += top(pile).value]}
  flip: {do: [reverse pile, me.points += top(pile).value]}
  trade: {do: [swap top(me.hand) with top(deck), me.points += top(me.hand).value]}
  rob: {do: [move left(me).hand to me.hand, me.points += sum(c.mark for c in me.hand)]}
  crack: {do: {if: code == 1, then: me.points += 5}}
  reset: {do: code = 1}
  fail: {do: [me.points += 6 / code, me.points += 1]}
  point: {do: marked = top(deck)}
  fetch: {do: [move marked to open, me.points += count(c in deck where c == top(deck))]}
  roll: {do: [pick n from 1..6, me.points += n]}
  handed(n): {do: me.points += n}
  slip:
    do: [let c = top(me.hand), move c to left(me).hand, me.points += count(left(me).hand)]
  later: {with: {n: 1..2, m: 0..code}, do: me.points += n + m}
scoring: {points: me.points + sum(c.value for c in me.hand + open)}
endings: {rich: {if: me.points + code > 6, result: win, tested: at the end}}
"""
ACTIONS = "draw turn_up dig flip trade rob crack reset fail point fetch roll slip later"


@pytest.mark.parametrize("action", [*ACTIONS.split(), "handed(code)"])
def test_a_preview_is_the_same_in_games_that_look_alike(action):
    game, found, compared = game_from(PRYING.replace("ACTION", action)), {}, 0
    agent, player = with_random_weights(game)
    for seed in range(150):
        state = game.start(seed)
        moves, known = len(state.moves(0)), state.knowledge(0)
        assert agent.choose_in_mirror(state, 0, player, 0, 0, moves)
        compared += known in found
        odds = latest_odds(agent, moves)
        assert found.setdefault(known, odds) == odds
    assert compared > 40


@pytest.mark.parametrize("name", ["limits", "forest-shuffle", DRAFTS["duel"], DRAFTS["battleship"]])
def test_the_odds_are_the_same_on_a_sample_as_on_the_real_table(name):
    game = load(name) if name in DRAFTS.values() else bundled(name)
    agent, player = with_random_weights(game)
    state = game.start(1)
    for seat, _ in islice(random_steps(state, 1), 0, 60, 4):
        known, moves, odds = known_to(state, seat), len(state.moves(seat)), []
        scores = state.scores if name != DRAFTS["duel"] else []
        for root in (true_determinization(state, seat), known.determinizations(0, 1, None)[0]):
            assert agent.load(known, [root], moves, 0)
            agent.choose(player, 0, scores)
            odds.append(latest_odds(agent, moves))
        assert odds[0] == odds[1]


# Which offer is the best is worked out in the steps, where no feature of a pick can see it.
OFFERS = """
players: 1
variables: {points: {start: 0}, key: {start: 0}}
play: [{repeat: 5, do: [pick key from 0..1008, {choose: take, who: seat(1)}]}]
actions: {take: {with: {n: 1..8}, do: [key += n, key = key * key % 1009, points += key % 7]}}
scoring: {points: points}
"""


def test_a_bot_takes_the_move_that_does_most():
    game, missed = game_from(OFFERS), 0
    for seed in range(30):
        state = game.start(seed)
        gains = {}
        for move in state.moves(0):
            (twin := state.clone()).apply(0, move)
            gains[move] = twin.scores[0]
        chosen = make_bot("learned:0.3", game, seed).choose(Seat(state, 0)).text
        missed += max(gains.values()) - gains[chosen]
    assert missed < 8  # Random moves would miss about 80 points.
