"""The fast engine

The fast engine plays the games between bots. Here it plays random games with limits enforced, the
referee's own chance, and scoring. The drafts are the games in `tests/drafts/`.
"""

import itertools
import statistics
import tempfile
import time
from pathlib import Path

import tablerules
from benchmarks import fast_jobs
from benchmarks.page import Row
from benchmarks.referee import MAIN_GAMES, generated_ruleset, openspiel_playout, our_playout
from benchmarks.timing import in_turns, rates_in_turns, seconds_of, short
from playing import BUNDLED, DRAFTS
from tablerules.compiler.wasm.build import Build


def rows(brief):
    yield from against_the_referee(brief)
    they_play = openspiel_playout()
    ratio = rates_in_turns(whole_games(tablerules.load("hearts")), lambda: they_play() > 0, brief)
    detail = f"{ratio.ours:,.0f} against {ratio.theirs:,.0f} games a second"
    yield Row("Games of Hearts, against OpenSpiel driven from Python", str(ratio), detail)
    yield from compiling(rounds=1 if brief else 5)


def against_the_referee(brief):
    rulesets = {name: name for name in (MAIN_GAMES[:1] if brief else BUNDLED)}
    ratios = {}
    for name, ruleset in (rulesets if brief else rulesets | DRAFTS).items():
        play = our_playout(game := tablerules.load(ruleset))
        ratios[name] = rates_in_turns(whole_games(game), lambda play=play: play() > 0, brief)
        if name in MAIN_GAMES or name in DRAFTS:
            detail = f"{ratios[name].ours:,.0f} games a second"
            yield Row(f"Games of `{name}`, against the referee", str(ratios[name]), detail)
    medians = {name: ratio.median for name, ratio in ratios.items()}
    least, most = min(medians, key=medians.get), max(medians, key=medians.get)
    yield Row(
        f"The same, in the median of {len(medians)} bundled games and drafts",
        short(statistics.median(medians.values())),
        f"From {short(medians[least])} (`{least}`) to {short(medians[most])} (`{most}`)",
    )


def whole_games(game):
    """A function that plays about a hundredth of a second's worth, and returns how many games."""
    engine = Build(game).link([fast_jobs.whole_games])
    start = time.process_time()
    engine.call(fast_jobs.whole_games, 0, 20)
    count = max(1, int(0.2 / (time.process_time() - start)))
    seeds = itertools.count(0, count)

    def batch():
        engine.call(fast_jobs.whole_games, next(seeds), count)
        return count

    return batch


def compiling(rounds):
    def seconds(ruleset):
        game = tablerules.load(ruleset)
        return seconds_of(lambda: Build(game).link([fast_jobs.whole_games]))

    ratio = in_turns(
        lambda: seconds("forest-shuffle"),
        lambda: seconds_of(lambda: tablerules.load("forest-shuffle")),
        rounds,
    )
    detail = f"{ratio.ours * 1000:.0f} against {ratio.theirs * 1000:.0f} ms"
    yield Row("Compiling Forest Shuffle, against loading it", str(ratio), detail)

    with tempfile.TemporaryDirectory() as folder:
        large, small = Path(folder, "large.yaml"), Path(folder, "small.yaml")
        large.write_text(generated_ruleset(2000, 800, 0), encoding="utf-8")
        small.write_text(generated_ruleset(200, 80, 0), encoding="utf-8")
        ratio = in_turns(lambda: seconds(large), lambda: seconds(small), rounds)
    detail = f"{ratio.ours:.1f} s for 2,000 cards and 800 actions"
    yield Row("Compiling ten times the cards and actions", str(ratio), detail)
