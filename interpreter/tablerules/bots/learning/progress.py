"""Shows how far a training has come."""

import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager

from tablerules.diagnostics.wording import inert

# Of the game's name. What it gives is told the share that is done, from 0 to 1.
Progress = Callable[[str], AbstractContextManager[Callable[[float], None]]]


@contextmanager
def unseen(name: str) -> Iterator[Callable[[float], None]]:
    yield lambda share: None


@contextmanager
def progress_bar(name: str) -> Iterator[Callable[[float], None]]:
    """Only on a terminal, and not under a screen that has taken it over."""
    if not (sys.stderr and sys.stderr.isatty()) or sys.stderr is not sys.__stderr__:
        yield lambda share: None
        return
    from rich import progress
    from rich.console import Console

    columns = (
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.TimeRemainingColumn(),
        progress.TextColumn("once for these rules", style="dim"),
    )
    with progress.Progress(*columns, console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task(f"The bots learn {inert(name)}", total=1.0)
        yield lambda share: bar.update(task, completed=share)
