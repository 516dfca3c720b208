"""Measures how well `tablerules playtest` finds faults, and how seldom it invents one.

    python tests/benchmarks/verdicts.py [PART...] [--seconds N] [--games N] [--plants N]

The parts are plants, unchanged, equal and speed. The method was settled on seeds below 104, and
`--seed` is 104 unless it is given. With the usual budget, all parts take several CPU hours.
"""

import argparse
import os
import resource
import subprocess
import sys
import tempfile
import time
from functools import cache
from pathlib import Path

from plants import BEDS, plant

from tablerules.bots.presets import FULL_TRAINING
from tablerules.measure.report.findings import findings
from tablerules.measure.run.contenders import Contender, Seating
from tablerules.measure.trials.campaign import Campaign, Playtest
from tablerules.measure.verdict.changes import Changes
from tablerules.measure.verdict.verdict import Verdict
from tablerules.source.ruleset_source import read_ruleset
from tablerules.system.workers import local_workers

EQUALS = str(Path(__file__).parents[1] / "measure" / "rulesets" / "equals.yaml")
ABOUT_A_CARD_OR_SEAT = {"strong", "weak", "seat", "seldom_taken"}
RUNS = 10


def verdict_on(game, seed, settings=None, players=None):
    contender = Contender(read_ruleset(game), settings or {}, Seating(players=players))
    campaign = Campaign([Playtest(contender, seed, asked.training, asked.games)])
    campaign.run(local_workers(asked.jobs, 2**31))
    if campaign.failure or campaign.interrupted:
        sys.exit(campaign.failure or 130)
    return Verdict(campaign.playtests[0])


@cache
def original(game):
    """No other run has its seed, for training or for games."""
    return verdict_on(game, asked.seed + 1_000)


def rank(name, listed):
    names = [one.subject.name for one in listed]
    return names.index(name) + 1 if name in names else None


def show(what, hits, target):
    print(f"{what}: {sum(hits)} of {len(hits)} (target: {target})", flush=True)


def plants():
    found = []
    for seed in range(asked.seed, asked.seed + asked.plants):
        for game in asked.on:
            one = plant(game, seed)
            verdict = verdict_on(game, seed, one.settings)
            ranking = verdict.strengths.strongest if one.is_strong else verdict.strengths.weakest
            ranks = rank(one.card, ranking), rank(one.card, Changes(verdict, original(game)).cards)
            print(f"  {one}: rank {ranks[0]}, and {ranks[1]} among the changes", flush=True)
            found.append((one.is_blatant, ranks[0] in (1, 2, 3), ranks[1] == 1))
    show("Blatant plants in the top three", [hit for blatant, hit, _ in found if blatant], "75%")
    show("All plants in the top three", [hit for _, hit, _ in found], "60%")
    show("Plants that --against ranks first", [first for _, _, first in found], "75%")


def unchanged():
    alarms = []
    for run in range(RUNS):
        game = asked.on[run % len(asked.on)]
        changes = Changes(verdict_on(game, asked.seed + 2_000 + run), original(game))
        told = [one.subject.name for one in changes.cards if one.stands_out]
        told += [one.measure for one in changes.shifts if one.changed] + changes.takes
        print(f"  {game}: {told or 'no change'}", flush=True)
        alarms.append(changes.changed)
    show("Unchanged games that report a change", alarms, "at most 1")


def equal():
    alarms = []
    for run in range(RUNS):
        settings = {"designs": str(4 + 2 * run), "rounds": str(6 + run % 4)}
        verdict = verdict_on(EQUALS, asked.seed + run, settings, 2 + run % 3)
        told = [one.text for one in findings(verdict) if one.kind in ABOUT_A_CARD_OR_SEAT]
        print(f"  {settings}: {told or 'nothing'}", flush=True)
        alarms.append(bool(told))
    show("Equal games with a finding about a card or a seat", alarms, "0")
    # In 15 rounds luck parts two seats by 15.7 points, so 2 points win five more games in 100.
    for kind, settings in (
        ("seat", {"head_start": "2", "rounds": "15"}),
        ("runaway", {"interest": "2"}),
    ):
        told = [
            x.text for x in findings(verdict_on(EQUALS, asked.seed, settings)) if x.kind == kind
        ]
        print(f"Planted {kind}: {told[0] if told else 'NOT FOUND'}", flush=True)


def timed(*command):
    """Seconds by the clock and of CPU, with nothing trained before."""
    with tempfile.TemporaryDirectory() as empty:
        began, used = time.monotonic(), sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        environment = os.environ | {"XDG_CACHE_HOME": empty}
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL, env=environment)
        return time.monotonic() - began, sum(
            resource.getrusage(resource.RUSAGE_CHILDREN)[:2]
        ) - used


def speed():
    jobs = asked.jobs or 2
    command = f"-m tablerules.cli playtest forest-shuffle --jobs {jobs}"
    ours = timed(sys.executable, *command.split())
    print(f"Forest Shuffle, --jobs {jobs}: {ours[0]:.0f} s by the clock, {ours[1]:.0f} s of CPU")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (plants, unchanged, equal, speed)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", default=list(parts))
    parser.add_argument("--on", nargs="+", choices=BEDS, default=list(BEDS), help="these games")
    parser.add_argument("--plants", type=int, default=8, help="for each game")
    parser.add_argument("--seed", type=int, default=104)
    parser.add_argument(
        "--seconds",
        dest="training",
        help="of training, for each bot",
        type=float,
        default=FULL_TRAINING,
    )
    parser.add_argument("--games", type=int)
    parser.add_argument("--jobs", type=int)
    asked = parser.parse_args()
    if strangers := set(asked.parts) - set(parts):
        parser.error(f"no such part: {', '.join(sorted(strangers))}")
    for name in asked.parts:
        parts[name]()
