"""Measures how well and how fast the bots play: python tests/benchmarks/strength.py [PART ...]

Every game has a fixed seed and every bot a fixed budget, so only the times vary between runs. A
figure is the median over the seeds of the training.
"""

import argparse
import json
import shutil
import statistics
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

sys.path.append(str(Path(__file__).parents[1]))

from matches import BY_HAND, every_line, inside, load, refereed, trained_bot
from rivals import STRATEGIES

from tablerules.measure.stats.intervals import rate_interval


class Match(NamedTuple):
    """One seat or team plays `bot`, and all others `rival`."""

    ruleset: str  # a bundled one, or a file in the folder of drafts
    players: int
    bot: str
    rival: str
    games: int
    wins: float | None = None  # the least share
    score: float | None = None  # the worst mean


def ladder(ruleset):
    return [Match(ruleset, 2, *pair, 200, 0.6) for pair in (("hard", "normal"), ("normal", "easy"))]


MATCHES = {
    "maulwurf": [
        Match("maulwurf", 2, "hard", "random", 80),
        Match("maulwurf", 2, "learned", "random", 2000, 0.95),
    ],
    "hearts": [
        Match("hearts", 4, "learned", "hearts-rival", 2000, score=5.8),
        Match("hearts", 4, "hard", "hearts-rival", 1000, score=5),
    ],
    "deckbuilder": [Match("deckbuilder.yaml", 2, "learned", "big_money", 2000, 0.9)],
    "hanabi": [Match("hanabi", 3, "learned", "learned", 2000, score=18)],
    "gin-rummy": [Match("gin-rummy", 2, "learned", "random", 2000, 0.9)],
    "pig": [Match("pig", 2, "learned", "stop_at_20", 40_000, 0.52)],
    **{f"{name}-ladder": ladder(name) for name in ("forest-shuffle", "limits", "maulwurf")},
    # No setting was chosen by looking at these two.
    "held-out": [
        Match("euchre", 4, "learned", "random", 2000),
        Match("crazy-eights", 2, "learned", "random", 2000),
    ],
}


def row(name, figure, target="", met=True):
    verdict = f"{target}: {'met' if met else 'MISSED'}" if target else ""
    print(f"{name:<56} {figure:<44} {verdict}".rstrip(), flush=True)
    return met


def median_of(runs):
    """The run whose mean is the median."""
    return sorted(runs, key=statistics.mean)[(len(runs) - 1) // 2]


def rate_row(name, runs, least=None, most=None):
    shares = median_of(runs)
    rate, (low, high) = statistics.mean(shares), rate_interval(sum(shares), len(shares))
    figure = f"{rate:.1%} of {len(shares):,} ({low:.1%} to {high:.1%})"
    if least is not None:
        return row(name, figure, f"at least {least:.0%}", rate >= least)
    return row(name, figure, *() if most is None else (f"at most {most:.0%}", rate <= most))


def score_row(name, runs, target=None, lowest_wins=False):
    scores = median_of(runs)
    mean, error = statistics.mean(scores), 1.96 * statistics.stdev(scores) / len(scores) ** 0.5
    figure = f"{mean:.2f} in {len(scores):,} ({mean - error:.2f} to {mean + error:.2f})"
    if target is None:
        return row(name, figure)
    if lowest_wins:
        return row(name, figure, f"at most {target}", mean <= target)
    return row(name, figure, f"at least {target}", mean >= target)


class Benchmark:
    def __init__(self, arguments, folder):
        self.seeds, self.share = range(arguments.seeds), arguments.share
        self.drafts, self.folder = arguments.drafts, folder

    def games(self, count, players=2):
        return players * max(1, round(count * self.share / players))

    def match_rows(self, match):
        ruleset, name = match.ruleset, f"{match.ruleset}: {match.bot} against {match.rival}"
        if ruleset.endswith(".yaml"):
            if not self.drafts:
                yield row(name, "not measured: it needs --drafts")
                return
            ruleset = str(shutil.copytree(self.drafts, self.folder, dirs_exist_ok=True) / ruleset)
        if plan := STRATEGIES.get(match.rival):
            variant = self.folder / f"{match.rival}.yaml"
            variant.write_text(
                f"extends: {json.dumps(ruleset)}\nstrategies:\n  add {match.rival}:{plan}"
            )
            ruleset = str(variant)
        game, games = load(ruleset, match.players), self.games(match.games, match.players)
        began = time.process_time()
        trained_bot(match.bot, game, 0, 0)
        if (seconds := time.process_time() - began) > 1:  # or it came from the cache
            yield row(f"{match.ruleset}: training {match.bot}", f"{seconds:.0f} s")
        if match.bot == "learned" and match.rival not in BY_HAND:  # too quick to need fewer
            runs = [inside(ruleset, game.players, match.rival, match.games, n) for n in self.seeds]
        else:
            runs = [refereed(game, match.bot, match.rival, games, seed) for seed in self.seeds]
        if match.score is None:
            yield rate_row(f"{name} wins", [one.shares for one in runs], match.wins)
        else:
            scores = [one.scores for one in runs]
            yield score_row(f"{name} scores", scores, match.score, game.lowest_wins)
        if match[:3] == ("maulwurf", 2, "hard") and match.rival == "random":
            yield rate_row("maulwurf: hard misses a seen card", [r.missed for r in runs], most=0.01)
        if match.bot == "hard":
            seconds = statistics.mean(runs[0].seconds["hard"])
            yield row(f"{match.ruleset}: hard's whole move", f"{seconds * 1000:.0f} ms")

    def tic_tac_toe(self):
        runs = [[*every_line(0, seed), *every_line(1, seed)] for seed in self.seeds]
        yield rate_row("tic-tac-toe: hard loses, over all replies", [max(runs, key=sum)], most=0)

    def poker(self):
        from outside_judges import exploitable_by

        for name in ("kuhn-poker", "leduc-poker"):
            chips = statistics.median(exploitable_by(name, seed) for seed in self.seeds)
            yield row(f"{name}: learned is exploitable by", f"{chips:.3f} chips a game")

    def simple_gin_bot(self):
        from outside_judges import against_the_simple_bot

        name = "gin-rummy: hard against OpenSpiel's simple bot"
        runs = [against_the_simple_bot(self.games(200), seed) for seed in self.seeds]
        yield rate_row(f"{name} wins", [one.shares for one in runs])
        yield score_row(f"{name} leads by", [one.scores for one in runs])

    def rows(self, part):
        if part not in MATCHES:
            yield from getattr(self, part.replace("-", "_"))()
        for match in MATCHES.get(part, ()):
            yield from self.match_rows(match)


def main():
    every_part = [*MATCHES, "tic-tac-toe", "poker", "simple-gin-bot"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(every_part))
    parser.add_argument("--seeds", type=int, default=3, help="how many trainings of each bot")
    parser.add_argument("--share", type=float, default=1, help="play this share of the slow games")
    parser.add_argument("--drafts", type=Path, help="the folder of deckbuilder.yaml")
    arguments = parser.parse_args()
    if unknown := [part for part in arguments.parts if part not in every_part]:
        parser.error(f"there is no part {unknown[0]}: choose from {', '.join(every_part)}")
    if not (arguments.seeds > 0 and arguments.share > 0):
        parser.error("--seeds and --share must be above 0")
    print(f"The median of {arguments.seeds} trainings. Intervals are 95%.", flush=True)
    with tempfile.TemporaryDirectory() as folder:
        benchmark = Benchmark(arguments, Path(folder))
        met = [one for part in arguments.parts or every_part for one in benchmark.rows(part)]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
