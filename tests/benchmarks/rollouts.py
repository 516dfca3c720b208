"""Against OpenSpiel's C++

Both sides play random games from the first decision of the same number of deals, and score them.
OpenSpiel's are those of its `RandomRolloutEvaluator`, which never returns to Python. Ours are the
fast engine's, with limits enforced and quick chance. The games are the classics, and the drafts
`chess`, `havannah` and `spades`. OpenSpiel plays Goofspiel through its wrapper for taking turns.

The games below those are in `tests/benchmarks/games/`, and are not in the mean. They are
model-written from the manual, with no thought of speed. They were compared with OpenSpiel's by
their lengths, and not move for move. The compiler was not tuned on those that are marked as unseen.
"""

import itertools
import random
import statistics
import time
from pathlib import Path

import pyspiel

import tablerules
from benchmarks import fast_jobs
from benchmarks.page import Row
from benchmarks.timing import rates_in_turns, short
from classics.translations import TRANSLATIONS
from playing import DRAFTS
from tablerules.compiler.wasm.build import Build
from tablerules.fast.runtime import machine, states

DEALS = 8
GAMES = {name: (name, translation.game) for name, translation in TRANSLATIONS.items()} | {
    "chess": (DRAFTS["chess"], "chess"),
    "havannah": (DRAFTS["havannah"], "havannah(board_size=4)"),
    "spades": (DRAFTS["spades"], "spades"),
}
WRITTEN_LATER = {
    "breakthrough": "breakthrough",
    "connect_four": "connect_four",
    "go": "go(board_size=9)",
    "mancala": "mancala",
    "othello": "othello",
}
UNSEEN = {"amazons": "amazons", "oh_hell": "oh_hell(players=4,num_tricks_fixed=10)"}


def rows(brief):
    games = dict(itertools.islice(GAMES.items(), 2 if brief else None))
    ratios = {name: compared(*both, brief) for name, both in games.items()}
    mean = statistics.geometric_mean(ratio.median for ratio in ratios.values())
    yield Row(f"The geometric mean of {len(ratios)} games", short(mean))
    for name, ratio in sorted(ratios.items(), key=lambda pair: pair[1].median):
        yield _row(f"`{name}`", ratio)
    for name, theirs in {} if brief else (WRITTEN_LATER | UNSEEN).items():
        ratio = compared(Path(__file__).with_name("games") / f"{name}.yaml", theirs)
        yield _row(f"Apart: `{name}`{', unseen' * (name in UNSEEN)}", ratio)


def _row(measure, ratio):
    detail = f"{ratio.ours:,.0f} against {ratio.theirs:,.0f} games a second"
    return Row(measure, str(ratio), detail)


def compared(ruleset, their_name, brief=False):
    return rates_in_turns(our_rollouts(tablerules.load(ruleset)), their_rollouts(their_name), brief)


def our_rollouts(game):
    engine = Build(game).link([fast_jobs.rollouts, machine.start, states.save, states.size_to_save])
    deals, seeds = [], itertools.count(0, 10**6)
    for seed in range(DEALS):
        engine.call(machine.start, seed)
        deals.append(engine.call(states.save, engine.reserve(engine.call(states.size_to_save))))
    return _batch(
        lambda count: lambda n: engine.call(fast_jobs.rollouts, deals[n], next(seeds), count)
    )


def their_rollouts(name):
    game = pyspiel.load_game_as_turn_based(name)
    deals = [game.new_initial_state() for _ in range(DEALS)]
    for seed, state in enumerate(deals):
        rng = random.Random(seed)
        while state.is_chance_node():
            state.apply_action(rng.choices(*zip(*state.chance_outcomes(), strict=True))[0])

    def with_count(count):
        # A search of one simulation is just its rollouts. It would refuse Hanabi for its rewards,
        # but asks nothing else of the game that it is made for.
        evaluator = pyspiel.RandomRolloutEvaluator(count, 1)
        bot = pyspiel.MCTSBot(pyspiel.load_game("pig"), evaluator, 2.0, 1, 100, False, 1, False)
        return lambda number: bot.mcts_search(deals[number])

    return _batch(with_count)


def _batch(with_count):
    """A function that plays from each deal for so long that the calls from Python do not count."""
    count = 1
    while True:
        play, start = with_count(count), time.process_time()
        play(0)
        if time.process_time() - start > 0.004:
            break
        count *= 2

    def batch():
        for number in range(DEALS):
            play(number)
        return count * DEALS

    return batch
