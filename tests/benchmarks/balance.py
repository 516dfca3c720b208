"""Balance

Each proposal is judged by a run of its own, with other seeds. The duel is the draft, and gets a
fifth of the usual training and 12,000 games. The other games get a fortieth and 6,000 games, and
`easy` its whole training. A plant moves one card's cost by 3, or gives it three usual cards' points
more, and `balance` is told nothing. The method was settled on seeds below 200, and these are later
ones. CMA-ES varies the same costs for as much CPU time, with no limit on its changes. It is given a
trained bot and the playtest's figures, so that it need not train for each setting. A distance is
the sum of all misses of the aims, in wins in 100.
"""

import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from random import Random
from statistics import fmean, median

import cma

from benchmarks.page import Row
from benchmarks.plants import BEDS, RULESETS, cards_of, path_of
from benchmarks.playtest import FIRST_SEED, MIDDLING, QUICK, Effort, tally
from tablerules.cli.measuring import spare_numpys_threads
from tablerules.measure.arms import Seating, Treatment
from tablerules.measure.balance.aims import wishes
from tablerules.measure.balance.figures import ROLES, Figures
from tablerules.measure.balance.numbers import Numbers, with_changes
from tablerules.measure.balance.probes import Probe
from tablerules.measure.balance.search import Search
from tablerules.measure.balance.varied import varied
from tablerules.measure.playtest import Playtest
from tablerules.measure.report.balance_report import BalanceReport
from tablerules.measure.rows.measures import NOBODY_WINS
from tablerules.measure.schedule import Playtests, train
from tablerules.measure.simulation import Simulation
from tablerules.source.ruleset_source import read_ruleset
from tablerules.system.workers import ThisProcess

PLANTED = ("deck-builder", "duel", "the levee", "canals")
EVEN = ("fair-prices", "clans", "fair-gamble", "equals", "hide")
COOP = RULESETS.parents[1] / "benchmarks" / "games" / "maulwurf-coop.yaml"
ELSEWHERE = 500_000  # from a run's seed
GAMES_OF_A_SETTING = 1000


def rows(brief):
    if brief:
        yield from tally("Even games that get no change", [even_game(EVEN[0], Effort(0.003, 600))])
        return
    spare_numpys_threads()
    seeds = range(FIRST_SEED, FIRST_SEED + 5)
    with ProcessPoolExecutor(2, get_context("spawn")) as pool:
        duels, coops = pool.map(duel, seeds[:3]), pool.map(cooperative, seeds[:2])
        plants = [pool.submit(planted, game, seed) for game in PLANTED for seed in seeds]
        evens = pool.map(even_game, EVEN)
        yield from duel_rows(duels := [*duels])
        wins, values = zip(*coops, strict=True)
        yield Row(
            "Co-operative Maulwurf, to be won half the time: wins of `easy`",
            ", ".join(f"{one:.0%}" for one in wins),
            f"In 4,000 games, with {' and '.join(values)}",
        )
        plants = [one.result() for one in plants]
        yield from tally("Plants to whose card the first change is", [x[:2] for x in plants])
        yield from tally("Even games that get no change", [*evens])
        for label, times in (
            ("duels", [x[-1] for x in duels]),
            ("plants", [x[-1] for x in plants]),
        ):
            figure = f"{median(times):.1f} ({min(times):.1f} to {max(times):.1f})"
            yield Row(f"CPU time in the {label}, against a playtest of the same game", figure)


class TimedSearch(Search):
    """Its first playtest is the very one that `playtest` would play."""

    def _note(self, check):
        if not check.changes:
            self.first_ended = time.process_time()
        super()._note(check)


def balanced(ruleset, seed, effort, settings=None, vary=(), aims=()):
    """Gives the search, its changes, its CPU time, and that in playtests."""
    began = time.process_time()
    treatment = Treatment(read_ruleset(str(ruleset)), settings or {}, Seating())
    numbers, wished = Numbers(treatment), wishes(treatment.compiled, aims)
    search = TimedSearch(Playtest(treatment, seed, *effort), numbers, varied(numbers, vary), wished)
    search.play(ThisProcess())
    assert not search.failure and not search.interrupted, search.failure
    changes = BalanceReport(search).changes
    took = time.process_time() - began
    return search, changes, took, took / (search.first_ended - began)


def judged(search, changes, seed):
    """Gives the first role's wins and the distance from the aims, in a playtest of its own."""
    playtest = Playtest(search.numbers.treatment(changes), seed + ELSEWHERE, *MIDDLING)
    Playtests([playtest]).play(ThisProcess())
    readings = Figures(
        playtest, {}, search.checks.holders, search.checks.figures.gauge.outcome
    ).readings
    wins = next(readings[one].estimate.value for one in readings if one.kind == ROLES)
    return wins, distance(search, readings)


def distance(search, readings):
    return sum(one.distance(readings.get(one.figure)) for one in search.aims if one.is_asked)


def duel(seed):
    search, _, took, times = balanced(path_of("the duel"), seed, MIDDLING)
    others = by_evolution(search, seed, took)
    ours, theirs = ((len(x), *judged(search, x, seed)) for x in (search.changes, others))
    return ours, theirs, distance(search, search.seen[0].readings), times


def by_evolution(search, seed, seconds):
    end, numbers = time.process_time() + seconds, search.varied.numbers
    setup, gauge = search.first.treatment.setup, search.checks.figures.gauge
    weights = {"": train([setup], search.first.training, seed + ELSEWHERE)}
    whole = [*range(len(numbers))]
    bounds = [[one.least - 0.49 for one in numbers], [one.most + 0.49 for one in numbers]]
    options = {"seed": seed, "bounds": bounds, "integer_variables": whole, "verbose": -9}
    strategy = cma.CMAEvolutionStrategy([one.value for one in numbers], 0.7, options)

    def changes(point):
        values = ((one, one.nearest(x)) for one, x in zip(numbers, point, strict=True))
        return {one: value for one, value in values if value != one.value}

    def loss(point):
        changed, own_seed = with_changes(setup, changes(point)), random.randrange(2**30)
        probe = Probe(changed, weights, own_seed, GAMES_OF_A_SETTING, search.checks.holders, gauge)
        return distance(search, probe())

    random = Random(seed)
    while time.process_time() < end:
        points = strategy.ask()
        strategy.tell(points, [*map(loss, points)])
    return changes(strategy.result.xfavorite)


def duel_rows(results):
    ours, theirs, before, _ = zip(*results, strict=True)

    def listed(runs, place, form):
        return ", ".join(format(one[place], form) for one in runs)

    wins, counts = listed(ours, 1, ".1%"), listed(ours, 0, "d")
    yield Row("The duel: wins of the Wild afterwards", wins, f"With {counts} changes")
    ratio = fmean(one[2] for one in ours) / fmean(one[2] for one in theirs)
    detail = f"From {fmean(before):.0f} to {listed(ours, 2, '.0f')}, against "
    detail += f"{listed(theirs, 2, '.0f')} with {listed(theirs, 0, 'd')} changes"
    yield Row("Its distance from the aims, against that of CMA-ES", f"{ratio:.2f}", detail)


def cooperative(seed):
    _, changes, *_ = balanced(COOP, seed, QUICK, {"daylight": "24"}, aims=["easy.wins=50%"])
    settings = {one.number.name: str(one.value) for one in changes}
    treatment = Treatment(read_ruleset(str(COOP)), settings, Seating(bots=["easy"]))
    run = Simulation([treatment], seed + ELSEWHERE, 4000)
    run.play(ThisProcess())
    wins = 1 - run.tallies[0].estimate(NOBODY_WINS).value
    return wins, ", ".join(f"`{name}={value}`" for name, value in settings.items())


def planted(game, seed):
    bed, cards, random = BEDS[game], cards_of(game), Random(f"balance {game} {seed}")
    plain = [name for name, (points, _) in cards.items() if str(points[0]).isdecimal()]
    card = random.choice([name for name in plain if name not in bed.spared])
    points, cost = cards[card]
    field, value = bed.cost, cost - 3 if cost >= 3 else cost + 3
    if seed % 2:
        field, value = bed.points[0], int(points[0]) + round(3 * bed.usual)
    settings = {f"{bed.group}.{card}.{field}": str(value)}
    _, changes, _, times = balanced(path_of(game), seed, QUICK, settings)
    first = changes[0].number.holder.label if changes else "none"
    return first == card, f"{game}: {card} with {field} {value} ({first})", times


def even_game(game, effort=QUICK):
    return not balanced(RULESETS / f"{game}.yaml", FIRST_SEED, effort)[1], game
