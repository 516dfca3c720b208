"""Playtest

A script plants one fault that a seed picks, and tells the playtest nothing. A strong card gives
three usual cards more, or mildly one and a half. A useless one gives nothing, and blatantly also
costs more. No card is picked that ranks there already. The method was settled on seeds below 200,
and these are later ones. The duel and canals are the drafts, and the levee is a co-operative game.
Those three get a fifth of the usual training and 12,000 games. Six starters get a fortieth and
6,000 games. Forest Shuffle gets the usual amounts, and the small games the usual games.
"""

import shutil
import tempfile
from concurrent.futures import ProcessPoolExecutor
from contextlib import chdir
from functools import partial
from itertools import chain
from multiprocessing import get_context
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from benchmarks.page import Row
from benchmarks.plants import FILES, RULESETS, path_of, plant, planted_pair, planted_pump
from tablerules.cli.measuring import spare_numpys_threads
from tablerules.measure.arms import Seating, Treatment
from tablerules.measure.playtest import Playtest
from tablerules.measure.report.finding import weightiest
from tablerules.measure.report.findings import findings
from tablerules.measure.schedule import Playtests
from tablerules.measure.verdict.changes import Changes
from tablerules.measure.verdict.verdict import Verdict
from tablerules.source.ruleset_source import read_ruleset
from tablerules.system.workers import ThisProcess

ABOUT_A_CARD_SEAT_OR_ROLE = {"strong", "weak", "pair", "seat", "role", "skill_gap", "seldom_taken"}
STARTERS = ("deck-builder", "drafting", "routes", "dice", "tiles", "duel")
FIRST_SEED = 200


class Effort(NamedTuple):
    training: float  # times the usual
    games: int | None


QUICK, SMALL, MIDDLING, USUAL = (
    Effort(0.025, 6000),
    Effort(0.025, None),
    Effort(0.2, 12000),
    Effort(1, None),
)


def effort_for(game):
    return USUAL if game == "forest-shuffle" else QUICK if game in STARTERS else MIDDLING


def rows(brief):
    if brief:
        yield from card_rows([planted_cards("drafting", 1)])
        return
    spare_numpys_threads()
    seeds = range(FIRST_SEED, FIRST_SEED + 20)
    cards = [("forest-shuffle", 4), ("the duel", 8), ("canals", 8), ("the levee", 8)]
    pumps = [(game, seed) for game in ("canals", "the bazaar") for seed in seeds[:5]]
    pairs = ("the duel", "canals", "the levee", "deck-builder", "drafting")
    with ProcessPoolExecutor(2, get_context("spawn")) as pool:

        def each(job, cases):
            return pool.map(job, *zip(*cases, strict=True))

        runs = [
            (card_rows, each(planted_cards, [*cards, *((game, 4) for game in STARTERS)])),
            (partial(tally, "Pumps that are the first finding"), each(pump_is_first, pumps)),
            (
                partial(tally, "Pairs that a finding names"),
                each(pair_is_named, [(game, seed) for game in pairs for seed in seeds[:2]]),
            ),
            (advantage_rows, pool.map(advantage, seeds[:12])),
            (partial(tally, "Runaway leaders that are found"), pool.map(runs_away, seeds[:3])),
            (even_rows, pool.map(false_findings, seeds)),
            (faction_rows, pool.map(faction_share, seeds[:10])),
        ]
        for summed_up, results in runs:
            yield from summed_up([*results])


def verdict_on(ruleset, seed, effort, settings=None, players=None):
    treatment = Treatment(read_ruleset(str(ruleset)), settings or {}, Seating(players=players))
    run = Playtests([Playtest(treatment, seed, *effort)])
    run.play(ThisProcess())
    assert not run.failure and not run.interrupted, run.failure
    return Verdict(run.playtests[0])


def told_of_variant(game, changes, seed):
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        base = game
        if file := FILES.get(game):
            for one in Path(file).parent.glob(f"{Path(file).stem}.*"):
                shutil.copy(one, folder)
            base = Path(file).name
        Path("planted.yaml").write_text(f"extends: {base}\nname: Planted\n{changes}")
        return weightiest(findings(verdict_on("planted.yaml", seed, effort_for(game))))


def tally(measure, results):
    """Each result says whether it is a hit, and what it is."""
    missed = "; ".join(case for is_hit, case in results if not is_hit)
    hits = sum(is_hit for is_hit, _ in results)
    return [Row(measure, f"{hits} of {len(results)}", missed and f"Not {missed}")]


def names(ranked):
    return [one.subject.name for one in ranked]


def planted_cards(game, count):
    """The unchanged game has seeds of its own, for training and for games."""
    path, effort, found = path_of(game), effort_for(game), []
    original = verdict_on(path, FIRST_SEED + 1_000, effort)
    ends = names(original.strengths.strongest[:3]), names(original.strengths.weakest[:3])
    for seed in range(FIRST_SEED, FIRST_SEED + count):
        one = plant(game, seed, *ends)
        verdict = verdict_on(path, seed, effort, one.settings)
        ranked = names(verdict.strengths.strongest if one.is_strong else verdict.strengths.weakest)
        place = ranked.index(one.card) + 1 if one.card in ranked else None
        found.append((one, place, names(Changes(verdict, original).cards[:1]) == [one.card]))
    again = effort != USUAL and verdict_on(path, FIRST_SEED + 2_000, effort)
    return found, again and [(not Changes(again, original).changed, game)]


def card_rows(results):
    plants = [*chain.from_iterable(found for found, _ in results)]
    for label, is_blatant in (("Blatant", True), ("Mild", False)):
        own = [(x, place) for x, place, _ in plants if x.is_blatant == is_blatant]
        hits = [(place in (1, 2, 3), f"{one} (number {place})") for one, place in own]
        yield from tally(f"{label} plants among the three strongest or weakest", hits)
    firsts = sum(is_first for _, _, is_first in plants)
    yield Row("Plants that `--against` ranks first", f"{firsts} of {len(plants)}")
    steady = [one for _, own in results for one in own or ()]
    yield from tally("Unchanged games in which `--against` reports no change", steady)


def pump_is_first(game, seed):
    action, changes = planted_pump(game, seed)
    first = told_of_variant(game, changes, seed)[0]
    return first.kind == "loop" and f'"{action}' in first.text, f"{game}, seed {seed}"


def pair_is_named(game, seed):
    two, changes = planted_pair(game, seed)
    told = [one.text for one in told_of_variant(game, changes, seed) if one.kind == "pair"]
    is_named = any(all(f'"{name}"' in text for name in two) for text in told)
    return is_named, f"{game}: {' and '.join(two)}"


def advantage(seed):
    """In 15 rounds luck parts two seats by 15.7 points, so 2 points win five more games in 100."""
    option, name = [
        ("clan_bonus", "heron"),
        ("totem_bonus", "totem 2"),
        ("pack_bonus", "moor"),
        ("head_start", "Seat 1"),
    ][seed % 4]
    verdict = verdict_on(RULESETS / "clans.yaml", seed, SMALL, {option: "2", "rounds": "15"})
    shares = (*verdict.seats, *(one for roles in verdict.roles for one in roles.shares))
    told = (one for one in weightiest(findings(verdict)) if one.kind in ("role", "seat"))
    is_found = any(one.text.lstrip('"').startswith(name) for one in told)
    return is_found, name, next(one.wins.value for one in shares if one.name == name)


def advantage_rows(results):
    wins = fmean(share for _, _, share in results)
    [row] = tally("Roles and seats with five wins in 100 too many", [x[:2] for x in results])
    detail = f"Held in a variable, on a card or as a deck. They win {100 * wins:.1f}%. {row.detail}"
    return [row._replace(detail=detail.strip())]


def runs_away(seed):
    verdict = verdict_on(RULESETS / "equals.yaml", seed, QUICK, {"interest": "2"})
    return any(one.kind == "runaway" for one in findings(verdict)), f"seed {seed}"


def false_findings(seed):
    game, players = ("clans", "fair-gamble", "equals", "hide")[seed % 4], 2 + seed % 3
    settings = {"designs": str(4 + seed % 20)} if game in ("clans", "equals") else None
    verdict = verdict_on(RULESETS / f"{game}.yaml", seed, SMALL, settings, settings and players)
    return [f"{game}: {x.text}" for x in findings(verdict) if x.kind in ABOUT_A_CARD_SEAT_OR_ROLE]


def even_rows(results):
    false = [*chain.from_iterable(results)]
    games = "Equal cards for 2 to 4, also with even roles; a swingy card; hidden placing."
    measure = f"Findings about a card, a seat or a role in {len(results)} runs of even games"
    return [Row(measure, str(len(false)), " ".join([games, *false]))]


def faction_share(seed):
    [roles] = verdict_on(path_of("the duel"), seed + 3_000, MIDDLING).roles
    return roles.shares[0].wins


def faction_rows(shares):
    mean = fmean(one.value for one in shares)
    held = sum(one.interval[0] <= mean <= one.interval[1] for one in shares)
    reach = fmean(one.interval[1] - one.interval[0] for one in shares) / 2
    detail = f"The mean is {100 * mean:.1f}%, and an interval reaches {100 * reach:.1f} either way"
    measure = "Intervals of a faction's share in the duel that hold the mean of all"
    return [Row(measure, f"{held} of {len(shares)}", detail)]
