"""Whole commands

These are figures of `simulate` and `playtest`, with their start. Two jobs are timed by the clock,
so they need two idle cores. Memory is the peak of the largest process, with two jobs and `--csv`.
"""

import os
import subprocess
import sys
import tempfile
import time

from benchmarks.page import Row
from benchmarks.timing import command_seconds, in_turns
from commands import COMMAND

# A process counts the memory of the one that started it as its own, so a small one starts it.
PEAK_MEMORY = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, capture_output=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def rows(brief):
    games, results = 2_000 if brief else 200_000, set()

    def rate(jobs):
        began = time.perf_counter()
        results.add(
            output_of(
                *COMMAND, "simulate", "limits", "--games", games, "--jobs", jobs, "--format", "json"
            )
        )
        return games / (time.perf_counter() - began)

    ratio = in_turns(lambda: rate(2), lambda: rate(1), 1 if brief else 3)
    assert len(results) == 1, "the result depends on the number of jobs"
    detail = f"{ratio.ours:,.0f} against {ratio.theirs:,.0f} games a second"
    yield Row(f"`simulate` of {games:,} games of Limits, two jobs against one", str(ratio), detail)

    few, many = megabytes(games // 2), megabytes(games * 10)
    measure = f"Memory for {games * 10:,} games of Kuhn poker, against {games // 2:,}"
    yield Row(measure, f"{many / few:.2f}", f"{many:.0f} against {few:.0f} MB")
    if not brief:
        yield playtest()


def output_of(*words):
    return subprocess.run(list(map(str, words)), check=True, capture_output=True).stdout


def megabytes(games):
    command = *COMMAND, "simulate", "kuhn-poker", "--games", games, "--jobs", 2, "--csv", os.devnull
    return int(output_of(sys.executable, "-c", PEAK_MEMORY, *command)) * 1024 / 1e6


def playtest():
    with tempfile.TemporaryDirectory() as empty_cache:
        began, command = time.monotonic(), [*COMMAND, "playtest", "forest-shuffle", "--jobs", "2"]
        seconds = command_seconds(command, os.environ | {"XDG_CACHE_HOME": empty_cache})
    took = f"{time.monotonic() - began:.0f} s by the clock"
    detail = f"{seconds:.0f} s of CPU time"
    return Row("`playtest forest-shuffle`, training included, with two jobs", took, detail)
