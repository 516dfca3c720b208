"""Measures two sides in turns, so that a busy machine slows both alike."""

import gc
import os
import resource
import statistics
import subprocess
import time
from typing import NamedTuple


class Ratio(NamedTuple):
    rounds: list[float]
    ours: float  # the median of each side
    theirs: float

    @property
    def median(self):
        return statistics.median(self.rounds)

    def __str__(self):
        low, high = min(self.rounds), max(self.rounds)
        return f"{short(self.median)} ({short(low)} to {short(high)})"


def short(number):
    """Gives two digits, or all that stand before the point."""
    return f"{number:,.0f}" if number >= 9.95 else f"{number:#.2g}"


def in_turns(ours, theirs, rounds):
    """A first round warms up, and is dropped."""
    pairs = [(ours(), theirs()) for _ in range(rounds + 1)][1:]
    return Ratio([a / b for a, b in pairs], *map(statistics.median, zip(*pairs, strict=True)))


def rates_in_turns(ours, theirs, brief):
    """Each side is a function that does some work, and returns how much."""
    rounds, seconds = (1, 0.03) if brief else (7, 0.2)
    return in_turns(
        lambda: _per_second(ours, seconds), lambda: _per_second(theirs, seconds), rounds
    )


def _per_second(work, seconds):
    done, start = 0, time.process_time()
    while (spent := time.process_time() - start) < seconds:
        done += work()
    return done / spent


def seconds_of(work):
    gc.collect()  # Earlier work's garbage would otherwise count here.
    start = time.process_time()
    work()
    return time.process_time() - start


def command_seconds(command, environment):
    """Counts the command's own processes too."""
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL, env=environment)
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


def with_compiled_modules(folder):
    """An environment in which Python keeps its bytecode, as after an ordinary installation."""
    return os.environ | {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(folder)}
