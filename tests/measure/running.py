"""Runs a simulation from Python."""

from tablerules.measure.arms import Seating, side_by_side
from tablerules.measure.simulation import Simulation
from tablerules.system.workers import ThisProcess


def treatments(ruleset, settings=None, **seating):
    return side_by_side([(ruleset, settings or {})], Seating(**seating))


def simulated(treatments, seed, games, workers=None, on_change=lambda run: None):
    run = Simulation(treatments, seed, games)
    run.play(workers or ThisProcess(), lambda: on_change(run))
    return run
