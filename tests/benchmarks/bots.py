"""Bots

The bot takes each side in turn on the same deal, and its rival fills all other seats. A match's
figure is the worst of three trainings, with the 95% interval of that training's games. "Behind it"
has all three. The rivals in Python are in `tests/benchmarks/rivals.py`, and `sensible` is the
ruleset's own strategy. `mcts` is OpenSpiel's, with as much CPU time for a move. Hex is played on
7 by 7, and `maulwurf-coop` with 70 misses. A model wrote `skirmish`, `lighthouse` and `harvest`
from the manual, and no setting of the bots was chosen by looking at them.
"""

import statistics
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from typing import NamedTuple

from benchmarks.matches import IN_PYTHON, load, mean_and_error, refereed, sides_of, simulated
from benchmarks.outside_judges import against_mcts, exploitable_by
from benchmarks.page import Row
from playing import DRAFTS, NO_VARIANTS
from tablerules.bots.presets import preset_of
from tablerules.measure.stats import estimates


class Match(NamedTuple):
    ruleset: str
    players: int
    bot: str
    rival: str
    games: int
    counts: str = "wins"  # or "points"


MATCHES = [
    Match("duel", 2, "learned", "sensible", 4000),
    Match("spades", 4, "learned", "simple", 2000),
    Match("battleship", 2, "learned", "hunter", 1000),
    Match("battleship", 2, "hard", "hunter", 140),
    Match("limits", 4, "learned", "counting", 200),
    Match("limits", 4, "hard", "counting", 32),
    Match("hearts", 4, "learned", "simple", 3000, "points"),
    Match("hearts", 4, "hard", "simple", 200, "points"),
    Match("havannah", 2, "hard", "mcts", 360),
    Match("hex", 2, "hard", "mcts", 40),
    Match("never-won-by-chance", 2, "learned", "learned", 1000),
    Match("hanabi", 3, "learned", "learned", 2000, "points"),
    Match("skirmish", 2, "learned", "sensible", 2000),
    Match("lighthouse", 2, "learned", "learned", 2000),
    Match("harvest", 3, "learned", "sensible", 3000),
]
EVERY_GAME = [*("starter duel" if one == "duel" else one for one in NO_VARIANTS), *DRAFTS]
TEAM_GAMES = ["maulwurf-coop", "never-won-by-chance", "lighthouse"]
WITH_HARD = ["maulwurf", "maulwurf-coop", "duel", "havannah", "hearts"]
SURELY = 2.5  # standard errors


def rows(brief):
    """Two processes share the work. One training's matches go together, as they share it."""
    seeds, games = range(1 if brief else 3), EVERY_GAME[:2] if brief else EVERY_GAME
    matches = [one._replace(games=one.games // 20 + 4) for one in MATCHES] if brief else MATCHES
    with ProcessPoolExecutor(2, get_context("spawn")) as pool:
        short = [pool.submit(short_trainings, name) for name in games]
        ladders = [pool.submit(ladder, name) for name in (*games, *TEAM_GAMES)]
        played = {
            name: [pool.submit(matches_of, matches, name, seed) for seed in seeds]
            for name in dict.fromkeys(one.ruleset for one in matches)
        }
        chips = [pool.submit(exploitable_by, "leduc-poker", seed) for seed in seeds]
        tops = [pool.submit(top_of_the_ladder, name, 4 if brief else 60) for name in WITH_HARD]
        leads = {name: one.result() for name, one in zip(games, short, strict=True)}
        yield comparison_row("Five trainings of 3 s for each game, against `random`", leads)
        steps = dict(zip((*games, *TEAM_GAMES), (one.result() for one in ladders), strict=True))
        for place, measure in enumerate(("`easy` against `random`", "`normal` against `easy`")):
            yield comparison_row(measure, {name: [one[place]] for name, one in steps.items()})
        for match in matches:
            yield match_row(match, [one.result()[match] for one in played[match.ruleset]])
        found = sorted(one.result() for one in chips)
        measure = "`leduc-poker`: exploitability of `learned` by OpenSpiel, in chips a game"
        yield Row(measure, f"{found[-1]:.2f}", ", ".join(f"{one:.2f}" for one in found))
        yield from (one.result() for one in tops)


def matches_of(matches, name, seed):
    return {one: play(one, seed) for one in matches if one.ruleset == name}


def play(match, seed):
    name, players, bot, rival, games, _ = match
    if rival == "mcts":
        return against_mcts(name, games, seed)
    if bot == "hard" or (name, rival) in IN_PYTHON:
        return refereed(name, players, bot, rival, games, seed)
    bot = f"learned:{preset_of('learned', load(name, players)).training:f}:{seed}"
    return simulated(name, players, bot, bot if rival == "learned" else rival, games)


def match_row(match, runs):
    is_low_good = match.counts == "points" and load(match.ruleset, match.players).lowest_wins
    company = "with" if match.bot == match.rival else "against"
    measure = f"`{match.ruleset}`, {match.players} players: {match.counts} of `{match.bot}` "
    measure += f"{company} `{match.rival}`" + ", where low is good" * is_low_good
    results = sorted((getattr(one, match.counts) for one in runs), key=statistics.mean)
    form = ".1%" if match.counts == "wins" else ".2f"
    detail = ", ".join(format(statistics.mean(one), form) for one in results)
    detail += f", in {len(results[0]):,} games each"
    if match.counts == "points" and runs[0].others:
        others, wins = ([x for one in runs for x in getattr(one, of)] for of in ("others", "wins"))
        detail += f". A rival gets {statistics.mean(others):.2f}"
        detail += f", and the bot wins {statistics.mean(wins):.0%}"
    if match.bot == "hard":
        detail += f", at {1000 * statistics.mean(runs[0].seconds):.0f} ms a choice"
    return Row(measure, with_interval(results[-1 if is_low_good else 0], match.counts), detail)


def with_interval(values, counts="wins"):
    mean, error = mean_and_error(values)
    if counts == "points":
        return f"{mean:.2f} ({mean - 1.96 * error:.2f} to {mean + 1.96 * error:.2f})"
    low, high = estimates.rate(sum(values), len(values)).interval
    return f"{mean:.1%} ({low:.1%} to {high:.1%})"


def results(name, bot, rival, games=400):
    """One team is judged by its points, if it scores any, and rivals by their wins."""
    played, game = simulated(name, None, bot, rival, games), load(name)
    by_points = len(set(sides_of(game))) == 1 and any(played.points)
    sign = -1 if game.lowest_wins else 1
    return mean_and_error([sign * one for one in played.points] if by_points else played.wins)


def lead(one, other):
    """Gives the difference of two results in standard errors."""
    return (one[0] - other[0]) / max(1e-9, (one[1] ** 2 + other[1] ** 2) ** 0.5)


def short_trainings(name):
    usual = results(name, "random", "random")
    return [lead(results(name, f"learned:3:{seed}", "random"), usual) for seed in range(5)]


def ladder(name):
    """A step that a few games leave in doubt is judged again by many."""
    leads = []
    for high, low in (("easy", "random"), ("normal", "easy")):
        for games in (240, 4000):
            found = lead(results(name, high, low, games), results(name, low, low, games))
            if abs(found) > 2 * SURELY:
                break
        leads.append(found)
    return leads


def comparison_row(measure, leads):
    every = [one for own in leads.values() for one in own]
    better, worse = sum(one > SURELY for one in every), sum(one < -SURELY for one in every)
    unsure = ", ".join(f"`{name}`" for name, own in leads.items() if min(own) <= SURELY)
    detail = f"By {SURELY} standard errors, in {len(leads)} games"
    detail += f". Not always better in {unsure}" if unsure else ""
    return Row(measure, f"{better} of {len(every)} better, {worse} worse", detail)


def top_of_the_ladder(name, games):
    game = load(name)
    hard = with_interval(refereed(name, None, "hard", "normal", games, 0).wins)
    if len(set(sides_of(game))) > 1:
        detail = f"One training, {games} games, {game.players} players"
        return Row(f"`{name}`: wins of `hard` against `normal`", hard, detail)
    rates = (
        f"`{bot}` {statistics.mean(simulated(name, None, bot, bot, 2000).wins):.1%}"
        for bot in ("normal", "easy", "random")
    )
    return Row(f"`{name}`: wins of `hard`", hard, ", ".join(rates))
