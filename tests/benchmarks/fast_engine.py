"""Measures the fast engine against yardsticks in one run: python tests/benchmarks/fast_engine.py

The method is that of speed.py.
"""

import argparse
import itertools
import json
import multiprocessing
import os
import platform
import random
import statistics
import subprocess
import sys
import tempfile
import time
from importlib.metadata import version
from pathlib import Path

import fast_jobs
from speed import (
    Effort,
    Row,
    at_least,
    at_most,
    generated_ruleset,
    in_turns,
    openspiel_playout,
    peak_megabytes,
    per_second,
    rates_in_turns,
)

import tablerules
from tablerules.compiler.wasm.build import Build
from tablerules.fast.runtime import machine, states
from tablerules.measure import studies
from tablerules.measure.run.batches import Batch, play_batch
from tablerules.measure.run.contenders import Seating
from tablerules.source.bundled import bundled_rulesets

ROOT = Path(__file__).parents[2]
FULL, BRIEF = Effort(7, 0.2, 1_000_000), Effort(3, 0.05, 20_000)
# Answers each line, a number of seconds, with its games per second.
REFEREE = f"""
import itertools, random, sys, time, tablerules
game = tablerules.load(sys.argv[1])
choice, seeds = random.Random(1).choice, itertools.count()
for line in sys.stdin:
    done, start = 0, time.process_time()
    while (spent := time.process_time() - start) < float(line):
        state, done = game.start(seed=next(seeds)), done + 1
        for _ in range({fast_jobs.MOST_MOVES}):
            if state.over:
                state.scores
                break
            seat = state.to_move[0]
            state.apply(seat, choice(state.moves(seat)))
    print(done / spent, flush=True)
"""


def environment(root, folder):
    """With compiled modules, as after an ordinary installation."""
    return os.environ | {
        "PYTHONPATH": str(root / "interpreter"),
        "PYTHONDONTWRITEBYTECODE": "",
        "PYTHONPYCACHEPREFIX": str(folder / "compiled"),
    }


def in_batches(play):
    """`play` takes a first seed and a count. This plays about a hundredth of a second's worth."""
    start = time.process_time()
    play(0, 20)
    count = max(20, int(0.2 / (time.process_time() - start)))
    seeds = itertools.count(0, count)

    def batch():
        play(next(seeds), count)
        return count

    return batch


def whole_games(name):
    engine = Build(tablerules.load(name)).link([fast_jobs.whole_games])
    return in_batches(lambda seed, count: engine.call(fast_jobs.whole_games, seed, count))


def games(effort, names, env):
    medians = []
    for name in names or bundled_rulesets():
        ours = whole_games(name)
        command = sys.executable, "-P", "-c", REFEREE, name
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        with subprocess.Popen(command, env=env, text=True, **pipes) as referee:
            ratios, fast, slow = against(ours, referee, effort)
        detail = f"{fast:,.0f} against {slow:,.0f} games/s in the referee"
        medians.append(statistics.median(ratios))
        yield at_least(15, f"games: {name}", ratios, detail)
    yield at_least(20, "games: the median ruleset", [statistics.median(medians)], "")


def against(ours, referee, effort):
    def theirs():
        print(effort.seconds, file=referee.stdin, flush=True)
        return float(referee.stdout.readline())

    return in_turns(lambda: per_second(ours, effort.seconds), theirs, effort)


def hearts(effort, *_):
    import pyspiel

    they_play = openspiel_playout()
    ratios, ours, theirs = rates_in_turns(whole_games("hearts"), lambda: they_play() > 0, effort)
    detail = f"{ours:,.0f} against {theirs:,.0f} games/s"
    yield at_least(7, "hearts: against OpenSpiel from Python", ratios, detail)

    # One deal for each direction of the pass. A search of one simulation is just its rollouts.
    their_game, rollouts, our_deals, their_deals = pyspiel.load_game("hearts"), 500, [], []
    game = tablerules.load("hearts")
    engine = Build(game).link([fast_jobs.rollouts, machine.start, states.save, states.size_to_save])
    seeds = {game.start(seed).chance_history[0]: seed for seed in range(40)}
    for direction, seed in enumerate(seeds.values()):
        engine.call(machine.start, seed)
        our_deals.append(engine.call(states.save, engine.reserve(engine.call(states.size_to_save))))
        their_deals.append(state := their_game.new_initial_state())
        state.apply_action(direction)
        while state.is_chance_node():
            state.apply_action(random.Random(len(state.history())).choice(state.legal_actions()))
    evaluator, firsts = pyspiel.RandomRolloutEvaluator(rollouts, 1), itertools.count(0, rollouts)
    bot = pyspiel.MCTSBot(their_game, evaluator, 2.0, 1, 100, False, 1, False)

    def we_roll_out():
        for deal in our_deals:
            engine.call(fast_jobs.rollouts, deal, next(firsts), rollouts)
        return rollouts * len(our_deals)

    def they_roll_out():
        for deal in their_deals:
            bot.mcts_search(deal)
        return rollouts * len(their_deals)

    ratios, ours, theirs = rates_in_turns(we_roll_out, they_roll_out, effort)
    detail = f"{ours:,.0f} against {theirs:,.0f} rollouts/s"
    yield at_least(1, "hearts: against OpenSpiel in C++", ratios, detail)


def timed(work):
    start = time.process_time()
    work()
    return time.process_time() - start


def compiling(effort, _names, env):
    script = """
import json, time, tablerules, tablerules.compiler.loader
start = time.process_time()
game = tablerules.load("forest-shuffle")
loaded = time.process_time()
from tablerules.compiler.wasm.build import Build
from tablerules.fast.runtime import machine, scores
Build(game).link([machine.start, machine.apply, scores.scores, scores.verdict])
print(json.dumps([time.process_time() - loaded, loaded - start]))
"""
    runs = [
        json.loads(subprocess.check_output([sys.executable, "-c", script], env=env))
        for _ in range(effort.rounds + 1)
    ][1:]
    compiled, loaded = map(statistics.median, zip(*runs, strict=True))
    detail = f"{compiled * 1000:.0f} against {loaded * 1000:.0f} ms, in a fresh process"
    yield at_most(4, "compiling: against loading", [a / b for a, b in runs], detail)

    def seconds(cards, actions):
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "generated.yaml")
            path.write_text(generated_ruleset(cards, actions, 0), encoding="utf-8")
            game = tablerules.load(path)
        return timed(lambda: Build(game).link([fast_jobs.whole_games]))

    ratios, large, small = in_turns(lambda: seconds(2000, 800), lambda: seconds(200, 80), effort)
    detail = f"{large * 1000:.0f} ms for 2,000 cards and 800 actions against {small * 1000:.0f} ms"
    yield at_most(12, "compiling: ten times as much", ratios, detail)


def peaks_by_tenth(count):
    setups, peaks = (studies.single("hearts", {}, Seating()).contenders[0].setup,), []
    for tenth in range(10):
        first = tenth * count // 10
        for start in range(first, first + count // 10, 2_000):
            play_batch(Batch(setups, 0, range(start, start + 2_000), True))
        peaks.append(peak_megabytes())
    return peaks


def memory(effort, *_):
    with multiprocessing.get_context("spawn").Pool(1) as fresh_process:
        early, *_, late = fresh_process.apply(peaks_by_tenth, [effort.memory_games])
    detail = f"{late:.0f} MB after {effort.memory_games:,} games of hearts"
    yield Row("memory: ten times the games", [late / early], "flat", late < early * 1.02, detail)


MEASURES = {one.__name__: one for one in (games, hearts, compiling, memory)}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rows", nargs="*", help=f"some of {', '.join(MEASURES)}; by default all")
    parser.add_argument("--brief", action="store_true", help="short rounds, for rough figures")
    parser.add_argument("--game", action="append", help="for games; may be repeated")
    given = parser.parse_args()
    for name in given.rows:
        if name not in MEASURES:
            parser.error(f'there is no row "{name}": choose from {", ".join(MEASURES)}')
    tools = ", ".join(f"{name} {version(name)}" for name in ("wasmtime", "open_spiel"))
    print(f"Python {platform.python_version()}, {tools}, {platform.system()} {platform.machine()}")
    with tempfile.TemporaryDirectory() as name:
        env = environment(ROOT, Path(name))
        for row in given.rows or MEASURES:
            for line in MEASURES[row](BRIEF if given.brief else FULL, given.game, env):
                print(line, flush=True)


if __name__ == "__main__":
    main()
