"""Classics

OpenSpiel plays each [classic](classics.md) at random, and tablerules must agree at every step. In
every other game the players favour some moves strongly, which reaches endings that even play almost
never does. In Hanabi and Gin Rummy, three games in five are played with skill. A disagreement stops
the benchmark.
"""

from benchmarks.page import Row
from classics.lockstep import compare
from classics.translations import TRANSLATIONS


def rows(brief):
    games = 2 if brief else 1000
    for name in TRANSLATIONS:
        detail = f"{compare(name, games):,} decisions"
        yield Row(f"Games of `{name}` that agree", f"All {games:,}", detail)
