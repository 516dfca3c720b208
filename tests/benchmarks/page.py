"""Writes docs/figures.md. Each benchmark's docstring gives its section's heading and method."""

import os
import platform
import re
from datetime import date
from importlib import import_module
from importlib.metadata import version
from pathlib import Path
from typing import NamedTuple

PAGE = Path(__file__).parents[2] / "docs" / "figures.md"
SECTIONS = [
    *(
        "bots",
        "bot_costs",
        "playtest",
        "balance",
        "rollouts",
        "fast_engine",
        "referee",
        "whole_commands",
        "samples",
        "classics",
    ),
    *("misspellings", "sheets", "editors", "printing", "server", "growth", "breadth"),
]
INTRODUCTION = """# Figures

The benchmarks in `tests/benchmarks/` write this page. They need Linux, and a checkout with the
`test` extra installed:

```sh
PYTHONPATH=tests python -m benchmarks                   # measure everything, and write this page
PYTHONPATH=tests python -m benchmarks referee samples   # only these sections
PYTHONPATH=tests python -m benchmarks referee --brief   # print rough figures, and write nothing
```

Times are CPU times unless a section says otherwise. The two sides of a ratio are measured in
turns in one run. Its figure is the median of the rounds, with the lowest and the highest in
brackets. So a busy machine changes the ratios much less than the times.
"""
_TABLE_HEAD = "| Measure | Figure | Behind it |\n|---|---|---|\n"


class Row(NamedTuple):
    measure: str
    figure: str
    detail: str = ""


def benchmark(name):
    """Its module, whose `rows(brief)` measures."""
    return import_module(f"benchmarks.{name}")


def table(name, rows, seconds):
    lines = "".join(f"| {' | '.join(row)} |\n" for row in rows)
    processor = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    tools = ", ".join(f"{one} {version(one)}" for one in ("wasmtime", "open_spiel"))
    took = f"{seconds / 60:.0f} minutes" if seconds > 90 else f"{seconds:.0f} s"
    return (
        f"{_TABLE_HEAD}{lines}\n`{name}` took {took} on {date.today()}: {os.cpu_count()} cores of "
        f"{processor[1] if processor else platform.machine()}, "
        f"Python {platform.python_version()}, {tools}.\n"
    )


def stored_tables():
    """What the page holds after each section's method, by the benchmark's name."""
    pattern = rf"(?m)^{re.escape(_TABLE_HEAD)}(?:\|.*\n)+\n`(\w+)` took .*\n"
    return {found[1]: found[0] for found in re.finditer(pattern, PAGE.read_text(encoding="utf-8"))}


def page_with(tables):
    sections = (
        f"## {benchmark(name).__doc__.strip()}\n\n{tables[name]}"
        for name in SECTIONS
        if name in tables
    )
    return "\n".join([INTRODUCTION, *sections])


def store(name, text):
    for one in SECTIONS:  # Importing takes seconds, in which another run may write its section.
        benchmark(one)
    PAGE.write_text(page_with(stored_tables() | {name: text}), encoding="utf-8")
