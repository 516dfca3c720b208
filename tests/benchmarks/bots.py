"""Bots

The bot takes each seat in turn on the same deal, and its rival fills all other seats or the other
team. Each figure is the median of three trainings, with the 95% interval of that training's games.
"Behind it" has all three. The simple rivals are in `tests/benchmarks/rivals.py`. No setting of the
bots was chosen by looking at Euchre or Crazy Eights.
"""

import json
import statistics
import tempfile
from pathlib import Path
from typing import NamedTuple

from benchmarks.matches import IN_PYTHON, every_line, load, refereed, simulated
from benchmarks.outside_judges import against_the_simple_bot, exploitable_by
from benchmarks.page import Row
from benchmarks.rivals import STRATEGIES
from tablerules.measure.stats import estimates


class Match(NamedTuple):
    """One seat or team plays `bot`, and all others `rival`."""

    ruleset: str
    players: int
    bot: str
    rival: str
    games: int
    counts: str = "wins"  # or "points"


MATCHES = [
    Match("hanabi", 3, "learned", "learned", 2000, "points"),
    Match("hearts", 4, "learned", "simple", 400, "points"),
    Match("hearts", 4, "hard", "simple", 100, "points"),
    Match("gin-rummy", 2, "learned", "random", 2000),
    Match("pig", 2, "learned", "stop_at_20", 40_000),
    Match("euchre", 4, "learned", "random", 2000),
    Match("crazy-eights", 2, "learned", "random", 2000),
    Match("maulwurf", 2, "learned", "random", 2000),
    *(
        Match(ruleset, 2, bot, rival, 20)
        for ruleset in ("maulwurf", "limits", "forest-shuffle")
        for bot, rival in (("hard", "normal"), ("normal", "easy"))
    ),
]


def rows(brief):
    seeds = range(1 if brief else 3)
    for match in MATCHES:
        yield from match_rows(match._replace(games=match.players * 2) if brief else match, seeds)
    runs = [against_the_simple_bot(2 if brief else 20, seed).shares for seed in seeds]
    yield rate_row("`gin-rummy`: wins of `hard` against OpenSpiel's simple bot", runs)
    runs = [[*every_line(0, seed), *every_line(1, seed)] for seed in seeds]
    lost = f"{sum(map(sum, runs))} of {sum(map(len, runs)):,}"
    yield Row(
        "`tic-tac-toe`: games that `hard` loses, over every reply", lost, "All trainings together"
    )
    for name in ("kuhn-poker", "leduc-poker"):
        chips = sorted(exploitable_by(name, seed) for seed in seeds)
        yield Row(
            f"`{name}`: exploitability of `learned` by OpenSpiel, in chips a game",
            f"{statistics.median(chips):.3f}",
            ", ".join(f"{one:.3f}" for one in chips),
        )


def match_rows(match, seeds):
    with tempfile.TemporaryDirectory() as folder:
        ruleset = match.ruleset
        if plan := STRATEGIES.get(match.rival):
            text = f"extends: {json.dumps(ruleset)}\nstrategies:\n  add {match.rival}:{plan}"
            (ruleset := Path(folder, "rival.yaml")).write_text(text, encoding="utf-8")
        game = load(ruleset, match.players)
        if match.bot == "learned" and match.rival not in IN_PYTHON:
            runs = [simulated(ruleset, game, match.rival, match.games, seed) for seed in seeds]
        else:
            runs = [refereed(game, match.bot, match.rival, match.games, seed) for seed in seeds]
    company = "with" if match.bot == match.rival else "against"
    measure = f"`{match.ruleset}`, {match.players} players: "
    measure += f"{match.counts} of `{match.bot}` {company} `{match.rival}`"
    if match.counts == "wins":
        yield rate_row(measure, [one.shares for one in runs])
    else:
        yield score_row(
            measure + (", where low is good" if game.lowest_wins else ""),
            [one.scores for one in runs],
        )
    if match.bot == "hard":
        seconds = statistics.mean(one for run in runs for one in run.seconds)
        yield Row(f"`{match.ruleset}`: a whole move of `hard`", f"{seconds * 1000:.0f} ms")
    if match.bot == "hard" and (missed := [one for run in runs for one in run.missed]):
        measure = f"`{match.ruleset}`: searches of `hard` that miss a card seen before"
        yield Row(measure, f"{sum(missed)} of {len(missed):,}", "All trainings together")


def rate_row(measure, runs):
    shares, detail = median_run(runs, ".1%")
    low, high = estimates.rate(sum(shares), len(shares)).interval
    return Row(measure, f"{statistics.mean(shares):.1%} ({low:.1%} to {high:.1%})", detail)


def score_row(measure, runs):
    scores, detail = median_run(runs, ".2f")
    mean, error = statistics.mean(scores), 1.96 * statistics.stdev(scores) / len(scores) ** 0.5
    return Row(measure, f"{mean:.2f} ({mean - error:.2f} to {mean + error:.2f})", detail)


def median_run(runs, form):
    """Gives the run whose mean is the median, and the means of all in words."""
    runs = sorted(runs, key=statistics.mean)
    median = runs[(len(runs) - 1) // 2]
    means = ", ".join(format(statistics.mean(one), form) for one in runs)
    return median, f"{means}, in {len(median):,} games each"
