"""Whichever engine plays, a run gives the same bytes."""

import sys
from pathlib import Path

import pytest

from fast.generated_rulesets import generated_ruleset
from tablerules.fast import instance
from tablerules.measure.run import batches
from tablerules.measure.run.referee import RefereedGame


@pytest.mark.parametrize(
    "command",
    [
        "simulate forest-shuffle-small --games 6",
        "simulate muecke-mit-tuecke --games 4",
        "simulate shop.yaml --games 40",
        "simulate memory-race.yaml --games 20",
        "compare memory-race.yaml --set-b chance=6 --games 20",
        "simulate fates.yaml --games 20 --sweep stake=1,5000000000",
        "compare shop.yaml --set-b rounds=2 --games 40",
        "simulate hearts --games 40 --seed -5",
        "simulate generated.yaml --games 30 --max-moves 60",
        "compare market.yaml markup.yaml --games 60",
        "simulate limits --games 10 --sweep players=2..3",
        "compare trouble.yaml --set-a endless_on=1 --set-b broken_on=2 --max-moves 9 --games 80",
        "simulate fates.yaml --games 50 --sweep stake=1,-40000000,1000000000000000000",
        "simulate fates.yaml --games 9 --seed 99999999999999999999",
    ],
)
def test_the_same_bytes(run, command):
    Path("generated.yaml").write_text(generated_ruleset(11))

    def result(engine):
        ran = run(f"{command} --engine {engine} --format json --csv out.csv")
        assert ran.out
        return ran, Path("out.csv").read_bytes()

    assert result("fast") == result("python")


def test_the_referee_plays_only_the_games_that_are_given_up(run, monkeypatch):
    games, finish = [], RefereedGame.finish
    monkeypatch.setattr(RefereedGame, "finish", lambda *call: games.append(1) or finish(*call))
    ran = run("simulate trouble.yaml --set broken_on=2 --games 40")
    # The first of them is played once more, for its message.
    assert f"{len(games) - 1} games stopped at a fault" in ran.out and "divides by 0" in ran.err


def test_without_wasmtime_a_run_says_so_once_and_goes_on(run, monkeypatch):
    command = "simulate tic-tac-toe --games 200 --max-moves 77"
    expected = run(f"{command} --engine python")
    monkeypatch.setitem(sys.modules, "wasmtime", None)
    monkeypatch.setattr(instance, "_wasmtime", instance._wasmtime.__wrapped__)
    ran = run(command)
    batches._engines.cache_clear()
    assert (ran.status, ran.out) == (0, expected.out)
    assert ran.err.count("wasmtime cannot be loaded") == ran.err.count("\n") == 1
