"""Within an information set of a small ruleset nothing differs, and samples stay within it.

For more rulesets: PYTHONPATH=tests python -m knowledge.test_information_sets 1000
"""

import sys
from collections import Counter
from itertools import count, islice
from random import Random
from typing import get_args

import pytest

from enumeration import TooLargeError, screen, walk, world
from playing import game_from
from small_boards import small_board
from small_rulesets import small_ruleset
from tablerules import IllegalMove
from tablerules.bots import Seat, make_bot
from tablerules.game.internals import program_of
from tablerules.model.ir import steps
from tablerules.model.ir.parts import Parts
from tablerules.model.rules import Asking

MOST_STATES = 400
SETS, STATES, SAMPLES = 5, 2, 4  # that are looked at: of a ruleset, of a set, of a state
BOTS = ("random", "greedy", "easy", "mcts:4")


def small_games(first=0):
    for seed in count(first):
        game = game_from(small_ruleset(seed))
        try:
            yield seed, game, walk(game, MOST_STATES)
        except TooLargeError:
            continue


def refusals(state, seat, moves):
    for move in moves:
        if move not in state.moves(seat):
            with pytest.raises(IllegalMove) as refusal:
                state.clone().apply(seat, move)
            yield str(refusal.value)


def what_reaches(state, seat, moves, bot):
    """Beyond the views, events and moves by which the states were grouped."""
    return {
        "knowledge": state.knowledge(seat),
        "assist": state.view(seat, remember=True),
        "choices": state.choices(seat),
        "refusals": list(refusals(state, seat, moves)),
        "sample": world(state.sample(seat, 1)),
        "sample with recall": world(state.sample(seat, 2, recall=2)),
        "bot": seat in state.to_move and make_bot(bot, state.game, 0).choose(Seat(state, seat)),
    }


def examine(seed, found):
    """Counts what was compared, and what went wrong."""
    random, counts = Random(seed), Counter(rulesets=1, states=len(found.states))
    moves = sorted({move for one in found.states for s in one.to_move for move in one.moves(s)})
    sets = sorted(found.sets.items(), key=lambda one: (len(one[1]) < 2, random.random()))[:SETS]
    for number, ((seat, *_), states) in enumerate(sets):
        some = random.sample(states, min(STATES, len(states)))
        bot = BOTS[(seed + number) % len(BOTS)]
        first, *others = (what_reaches(state, seat, moves, bot) for state in some)
        counts.update(f"differs: {key}" for one in others for key in one if one[key] != first[key])
        possible = set(map(world, states))
        for sample in (some[0].sample(seat, random.randrange(2**32)) for _ in range(SAMPLES)):
            fits = world(sample) in possible and screen(sample, seat) == screen(some[0], seat)
            counts["samples"] += 1
            counts["possible" if fits else "wrongly exact" if sample.exact else "inexact"] += 1
    for seat in {key[0] for key, _ in sets}:
        known = [states[0].knowledge(seat) for key, states in sets if key[0] == seat]
        counts["differs: sets with one knowledge"] += len(known) - len(set(known))
    counts["sets"] += len(sets)
    return +counts


def test_nothing_differs_within_an_information_set_and_samples_lie_in_it():
    total = Counter()
    for seed, _, found in islice(small_games(), 12):
        counts = examine(seed, found)
        assert not [key for key in counts if key.startswith("differs")], small_ruleset(seed)
        total += counts
    assert total["possible"] >= 0.99 * total["samples"] > 200


@pytest.mark.parametrize("first", [940, 1227], ids=["dice rolled twice", "a kept card is shuffled"])
def test_rare_rulesets_from_a_long_run(first):
    seed, _, found = next(small_games(first))
    counts = examine(seed, found)
    assert counts.keys() == {"rulesets", "states", "sets", "samples", "possible"}


@pytest.mark.parametrize("seed", [26, 49])
def test_boards_with_secret_places_and_large_pieces(seed):
    counts = examine(seed, walk(game_from(small_board(seed)), MOST_STATES))
    assert counts.keys() == {"rulesets", "states", "sets", "samples", "possible"}


def test_the_rulesets_use_every_step_and_effect():
    texts = [small_ruleset(seed) for seed in range(400)]
    rare = (
        "end game",
        "end turn",
        "extra turn",
        "skip ",
        "give turn",
        "reverse dir",
        "swap",
        "roll",
    )
    rare += (
        "move f ",
        "choose x",
        "reverse pile",
        "race",
        "may_repeat",
        "announce",
        "tell",
        "turn c",
    )
    games = map(game_from, {*texts[:10], *(next(t for t in texts if word in t) for word in rare)})
    used = [step for game in games for step in Parts(program_of(game).checked).steps]
    # The last two are made by passes alone.
    assert set(get_args(steps.Step)) - set(map(type, used)) == {steps.InlinedCall, steps.Arrive}
    assert {step.kind for step in used if isinstance(step, steps.Decide)} == set(Asking)


if __name__ == "__main__":
    wanted, *start = map(int, sys.argv[1:])
    everything = Counter()
    for seed, _, found in islice(small_games(*start), wanted):
        counts = examine(seed, found)
        everything += counts
        if odd := {key: n for key, n in counts.items() if "exact" in key or "differs" in key}:
            print(f"ruleset {seed}: {odd}", flush=True)
        if everything["rulesets"] % 50 == 0 or everything["rulesets"] == wanted:
            print(f"up to seed {seed}: {dict(everything)}", flush=True)
