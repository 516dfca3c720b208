"""Measures how `simulate` scales with cores and with games: python tests/benchmarks/scale.py

Each figure is of the whole command, with its start. The speed-up needs two idle cores.
"""

import os
import statistics
import subprocess
import sys
import time

SIMULATE = [sys.executable, "-m", "tablerules.cli", "simulate"]
ROUNDS, SPEED_GAME, SPEED_GAMES = 3, "limits", 200_000
MEMORY_GAME, FEW_GAMES, MANY_GAMES = "kuhn-poker", 100_000, 2_000_000
# A process counts the memory of the one that started it as its own, so a small one starts it.
PEAK_MEMORY = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, capture_output=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def output_of(words):
    return subprocess.run(list(map(str, words)), check=True, capture_output=True).stdout


def timed(jobs):
    """Games per second, and the result."""
    began = time.perf_counter()
    result = output_of(
        [*SIMULATE, SPEED_GAME, "--games", SPEED_GAMES, "--jobs", jobs, "--format", "json"]
    )
    return SPEED_GAMES / (time.perf_counter() - began), result


def speed_up():
    runs = [timed(jobs) for _ in range(ROUNDS) for jobs in (1, 2)]
    rates, results = zip(*runs, strict=True)
    assert len(set(results)) == 1, "the result depends on the number of jobs"
    one, two = rates[::2], rates[1::2]
    ratios = [fast / slow for slow, fast in zip(one, two, strict=True)]
    detail = (
        f"{min(ratios):.2f} to {max(ratios):.2f}; {statistics.median(two):,.0f} against "
        f"{statistics.median(one):,.0f} games a second, {SPEED_GAMES:,} of {SPEED_GAME}"
    )
    ratio = statistics.median(ratios)
    return "Two jobs against one", ratio, "at least 1.7", ratio >= 1.7, detail


def megabytes(games):
    """The peak of the largest process."""
    command = [*SIMULATE, MEMORY_GAME, "--games", games, "--jobs", 2, "--csv", os.devnull]
    peak = int(output_of([sys.executable, "-c", PEAK_MEMORY, *command]))
    return peak / 1e6 * (1 if sys.platform == "darwin" else 1024)


def memory_growth():
    few, many = megabytes(FEW_GAMES), megabytes(MANY_GAMES)
    name = f"Memory for {MANY_GAMES // FEW_GAMES} times the games"
    detail = f"{many:.1f} MB for {MANY_GAMES:,} games of {MEMORY_GAME}, {few:.1f} for {FEW_GAMES:,}"
    return name, many / few, "at most 1.1", many / few <= 1.1, detail


def main():
    """Prints the rows, and returns whether their targets are met."""
    verdicts = []
    for measure in (speed_up, memory_growth):
        name, figure, target, met, detail = measure()
        verdict = "met" if met else "MISSED"
        print(f"{name:<32}{figure:>6.2f}  {target:<14}{verdict:<8}{detail}", flush=True)
        verdicts.append(met)
    return all(verdicts)


if __name__ == "__main__":
    sys.exit(not main())
