"""A bot's choice depends on its seed and on what its seat knows, and on nothing else."""

import os
import subprocess
import sys
from itertools import islice

import pytest

from bots.odds import latest_odds, with_random_weights
from playing import OF_EACH_KIND, bundled, game_from, play, random_steps
from small_rulesets import small_ruleset
from tablerules.bots import BOT_NAMES, Seat, make_bot
from tablerules.bots.compiled_bot import _shown_scores
from tablerules.bots.protocol import plainly_right
from tablerules.game.internals import known_to, true_determinization

LEARNERS = ("easy", "learned:0.006")  # these share a training
TRAINED = ("limits", "maulwurf", "hanabi", "deduction")


def choice(name, state, seed=0, seat=None):
    seat = state.to_move[0] if seat is None else seat
    return make_bot(name, state.game, seed).choose(Seat(state, seat))


@pytest.mark.parametrize("ruleset", OF_EACH_KIND)
def test_dealing_the_secrets_anew_does_not_change_a_choice(ruleset):
    state = bundled(ruleset).start(seed=3)
    tried = 0
    for number, (seat, _) in enumerate(islice(random_steps(state, 3), 40)):
        if number % 19 == 1:
            twin = state.sample(seat, seed=1)
            for name in ("random", "greedy", "mcts:6", *LEARNERS * (ruleset in TRAINED)):
                move = choice(name, state, number, seat)
                assert move == choice(name, twin, number, seat)
                assert move.text in state.moves(seat)
            tried += 1
    assert tried


@pytest.mark.parametrize("name", BOT_NAMES)
def test_a_bot_cannot_tell_where_an_unseen_card_lies(name):
    def searched(hills):
        zones = {"stack": ["owl"], "hills": ["fox", *hills]}
        state = play(bundled("maulwurf").start(position={"zones": zones}), "search hills 1")
        return [choice(name, state, seed) for seed in range(4)]

    assert searched(["owl", "bee", "duck"]) == searched(["duck", "bee", "owl"])


# A variable holds a card that is remembered but hidden, a secret changes the turns to come, or the
# scores tell of a hidden card.
TELLTALES = """
players: 3
cards: {card: {one_per: {value: 1..4}}}
zones:
  open: {holds: card, seen_by: everyone}
  row: {holds: card, seen_by: nobody}
  hand: {holds: card, seen_by: others, per: player}
variables:
  case: {start: 0}
  target: {type: card or none}
  code: {start: 0, seen_by: nobody}
  hits: {start: 0}
setup: [pick case from 0..3, move card to open, move open to row]
play:
  - turns: clockwise
    do:
      - {if: case == 0, then: [pick one from row, target = one]}
      - {if: case == 1, then: [pick code from 0..1, {if: code == 1, then: extra turn}]}
      - {if: case == 2, then: [pick code from 0..1, {if: code == 1, then: reverse direction}]}
      - {if: case == 3, then: [shuffle row, move top(row) to me.hand]}
      - choose: guess
      - end game
actions:
  guess:
    with: {n: 1..4}
    do:
      - hits += 1 if target != none and target.value == n else 0
      - hits += 1 if next(me) == left(me) else 0
scoring: {held: sum(c.value for c in me.hand)}
show_scores: always
"""


@pytest.mark.parametrize("number", [1, 22])
def test_a_policy_gives_the_same_odds_in_the_mirrors_of_games_that_look_alike(number):
    game, found, compared = game_from(small_ruleset(number)), {}, 0
    agent, player = with_random_weights(game)
    for seed in range(30):
        state = game.start(seed)
        for seat, _ in islice(random_steps(state, seed), 6):
            if not state.race:
                moves, known = len(state.moves(seat)), (seat, state.knowledge(seat))
                assert agent.choose_in_mirror(state, seat, player, 0, 0, moves)
                compared += known in found
                odds = latest_odds(agent, moves)
                assert found.setdefault(known, odds) == odds
    assert compared


def test_a_policy_gives_the_same_odds_on_a_sample_as_on_the_real_table():
    game = game_from(TELLTALES)
    agent, player = with_random_weights(game)

    def odds(known, root, scores):
        assert agent.load(known, [root], 4, 0)
        agent.choose(player, 0, scores)
        return latest_odds(agent, 4)

    for seed in range(32):
        state = game.start(seed + 2**100)
        known = known_to(state, 0)
        [sample] = known.determinizations(seed, 1, None)
        real = odds(known, true_determinization(state, 0), [])
        assert odds(known, sample, _shown_scores(known.record())) == real, seed
        assert agent.choose_in_mirror(state, 0, player, 0, 0, 4)
        assert latest_odds(agent, 4) == real and len(set(real)) > 1


GUESSING = """
enums: {colour: [red, blue]}
cards: {card: {one_per: {colour: colour}}}
zones:
  deck: {holds: card, seen_by: nobody}
play:
  - race: call
    tie: 0
    limit: 3000
    do: say Called
actions:
  call: {with: {colour: colour}, right: top(deck).colour == colour}
"""


def reactions(name, game, position):
    state = game.start(position=position)
    return [choice(name, state, seed) for seed in range(20)], Seat(state, 0).right_reactions()


@pytest.mark.parametrize("name", BOT_NAMES)
def test_a_race_does_not_give_away_a_hidden_card(name):
    game = game_from(GUESSING)
    one, other = (
        reactions(name, game, {"zones": {"deck": deck}})
        for deck in (["red", "blue"], ["blue", "red"])
    )
    assert one == other
    assert {"call red", "call blue"} <= {move.text for move in one[0]}


def test_a_race_on_a_card_that_was_shown_is_won_by_memory():
    game = game_from(GUESSING.replace("play:", "play:\n  - show top(deck)"))
    _, right = reactions("hard", game, {"zones": {"deck": ["red", "blue"]}})
    assert right == ["call blue"]


SECRET = GUESSING.replace("top(deck).colour", "wanted") + (
    "variables: {wanted: {type: colour, start: red, seen_by: nobody}}\nsetup: wanted = blue"
)


@pytest.mark.parametrize("name", BOT_NAMES)
def test_a_race_does_not_give_away_a_secret_variable(name):
    game = game_from(SECRET)
    one, other = (
        reactions(name, game, {"variables": {"wanted": colour}}) for colour in ("red", "blue")
    )
    assert one == other


def test_a_race_does_not_give_away_whether_a_secret_variable_has_a_value():
    rules = SECRET.replace("wanted == colour", "(wanted == none) == (colour == red)")
    game = game_from(rules.replace("type: colour, start: red", "type: colour or none"))
    one, other = (
        reactions("random", game, {"variables": {"wanted": value}}) for value in ("red", None)
    )
    assert one == other


HANDED = GUESSING.replace("top(deck).colour ==", "wanted ==").replace("  call:", "  call(wanted):")


@pytest.mark.parametrize(
    "race",
    [
        "race: call(top(deck).colour)",
        "let seen = top(deck).colour\n  - race: call(seen)",
        "let c = red\n  - {if: top(deck).colour == blue, then: c = blue}\n  - race: call(c)",
    ],
)
def test_a_race_does_not_give_away_a_secret_that_it_is_handed(race):
    game = game_from(HANDED.replace("race: call", race))
    one, other = (
        reactions("random", game, {"zones": {"deck": deck}})
        for deck in (["red", "blue"], ["blue", "red"])
    )
    assert one == other
    assert {"call red", "call blue"} <= {move.text for move in one[0]}


def test_a_race_that_is_handed_whose_turn_it_is_needs_no_sample():
    state = bundled("muecke-mit-tuecke").start(seed=1)
    state.apply(state.to_move[0], "flip")
    assert plainly_right(state, 0) == state.right_reactions(0)


def test_a_bot_that_joins_in_mid_game_chooses_as_one_that_played_from_the_start():
    state = bundled("limits", 2).start(seed=5)
    seats = [(make_bot("easy", state.game, n), Seat(state, n)) for n in range(2)]
    for _ in range(30):
        number = state.to_move[0]
        bot, seat = seats[number]
        move = bot.choose(seat)
        assert move == choice("easy", state, number)
        state.apply(number, *move)


@pytest.mark.parametrize("name", ["learned:0.006", "easy"])
def test_a_clone_that_goes_its_own_way_does_not_change_a_choice(name):
    game = bundled("liars-dice")
    state, alone, bot = game.start(seed=2), game.start(seed=2), make_bot(name, game, 1)
    for _ in range(3):
        seat = state.to_move[0]
        assert bot.choose(Seat(state, seat)) == bot.choose(Seat(alone, seat))
        twin = state.clone()
        twin.apply(seat, twin.moves(seat)[1])
        for other in twin.to_move:
            bot.choose(Seat(twin, other))
        assert Seat(twin, seat).moves_made == Seat(state, seat).moves_made + 1
        for one in (state, alone):
            one.apply(seat, one.moves(seat)[0])


def test_the_hash_seed_does_not_change_a_game():
    script = """
import tablerules
from tablerules.bots import Seat, make_bot
state = tablerules.load("limits", 3).start(seed=1)
for _ in range(25):
    seat = state.to_move[0]
    bot = make_bot(["greedy", "easy", "mcts:20"][seat], state.game, 1)
    state.apply(seat, *bot.choose(Seat(state, seat)))
print(state.history)
"""
    games = {
        subprocess.check_output(
            [sys.executable, "-c", script], env={**os.environ, "PYTHONHASHSEED": seed}
        )
        for seed in ("1", "2")
    }
    assert len(games) == 1
