"""Playtest

A script plants one fault on a card that a seed picks, and tells the playtest nothing. A strong card
scores three usual cards more, or mildly one and a half. A useless one gives nothing, and blatantly
also costs more. The method was settled on seeds below 104, and the plants are from later ones. The
four starters (`deck-builder`, `drafting`, `routes` and `dice`) get 0.5 s of training and 3,000
games, and so does a small game whose cards are all equal. Forest Shuffle gets the usual amounts.
"""

from functools import cache
from pathlib import Path
from typing import NamedTuple

from benchmarks.page import Row
from benchmarks.plants import plant
from tablerules.bots.presets import FULL_TRAINING
from tablerules.measure.arms import Seating, Treatment
from tablerules.measure.playtest import Playtest, Playtests
from tablerules.measure.report.findings import findings
from tablerules.measure.verdict.changes import Changes
from tablerules.measure.verdict.verdict import Verdict
from tablerules.source.ruleset_source import read_ruleset
from tablerules.system.workers import local_workers

EQUALS = str(Path(__file__).parents[1] / "measure" / "rulesets" / "equals.yaml")
ABOUT_A_CARD_OR_SEAT = {"strong", "weak", "seat", "seldom_taken"}
STARTERS = ("deck-builder", "drafting", "routes", "dice")
FIRST_SEED = 104


class Effort(NamedTuple):
    training: float  # seconds for each bot
    games: int | None


QUICK, USUAL = Effort(0.5, 3000), Effort(FULL_TRAINING, None)


def rows(brief):
    starters, runs = (STARTERS[:1], 1) if brief else (STARTERS, 10)
    yield from planted_cards("Starters", starters, QUICK)
    yield unchanged_games(starters, runs)
    yield equal_games(runs)
    yield from planted_advantages(runs=min(runs, 5))
    if not brief:
        yield from planted_cards("Forest Shuffle", ["forest-shuffle"], USUAL)


def verdict_on(game, seed, effort, settings=None, players=None):
    treatment = Treatment(read_ruleset(game), settings or {}, Seating(players=players))
    run = Playtests([Playtest(treatment, seed, effort.training / FULL_TRAINING, effort.games)])
    run.play(local_workers(1, 2**31))
    assert not run.failure and not run.interrupted, run.failure
    return Verdict(run.playtests[0])


@cache
def original(game, effort):
    """No other run has its seed, for training or for games."""
    return verdict_on(game, FIRST_SEED + 1_000, effort)


def rank(name, listed):
    names = [one.subject.name for one in listed]
    return names.index(name) + 1 if name in names else None


def counted(measure, hits, detail=""):
    return Row(measure, f"{sum(hits)} of {len(hits)}", detail)


def planted_cards(label, games, effort):
    ranks, firsts = {}, []
    for seed in range(FIRST_SEED, FIRST_SEED + 4):
        for game in games:
            one = plant(game, seed)
            verdict = verdict_on(game, seed, effort, one.settings)
            ranking = verdict.strengths.strongest if one.is_strong else verdict.strengths.weakest
            ranks[str(one)] = rank(one.card, ranking)
            firsts.append(rank(one.card, Changes(verdict, original(game, effort)).cards) == 1)
    hits = [place in (1, 2, 3) for place in ranks.values()]
    others = "; ".join(f"{one} is number {n}" for one, n in ranks.items() if n not in (1, 2, 3))
    yield counted(f"{label}: plants among the three strongest or weakest", hits, others)
    yield counted(f"{label}: plants that `--against` ranks first", firsts)


def unchanged_games(games, runs):
    alarms = []
    for run in range(runs):
        game = games[run % len(games)]
        verdict = verdict_on(game, FIRST_SEED + 2_000 + run, QUICK)
        alarms.append(Changes(verdict, original(game, QUICK)).changed)
    detail = "With other seeds for training and games"
    return counted("Starters: unchanged games that report a change", alarms, detail)


def kinds_found(seed, settings, players=None):
    return {one.kind for one in findings(verdict_on(EQUALS, seed, QUICK, settings, players))}


def equal_games(runs):
    alarms = []
    for run in range(runs):
        settings = {"designs": str(4 + 2 * run), "rounds": str(6 + run % 4)}
        alarms.append(
            bool(kinds_found(FIRST_SEED + run, settings, 2 + run % 3) & ABOUT_A_CARD_OR_SEAT)
        )
    detail = "4 to 22 designs, and 2 to 4 players"
    return counted("Equal cards: runs with a finding about a card or a seat", alarms, detail)


def planted_advantages(runs):
    # In 15 rounds luck parts two seats by 15.7 points, so 2 points win five more games in 100.
    for kind, what, settings in (
        ("seat", "a head start worth five games in 100", {"head_start": "2", "rounds": "15"}),
        ("runaway", "a runaway leader", {"interest": "2"}),
    ):
        hits = [kind in kinds_found(FIRST_SEED + run, settings) for run in range(runs)]
        yield counted(f"Equal cards: runs that find {what}", hits)
