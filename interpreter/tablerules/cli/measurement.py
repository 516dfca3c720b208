"""Carries out `simulate` and `compare`: plays the games, prints the result, writes the files."""

import json
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

import typer
from rich import progress
from rich.console import Console

from tablerules.cli import INTERRUPTED
from tablerules.cli.arguments import Format, fail
from tablerules.cli.measurement_options import Request
from tablerules.documents.document import Document
from tablerules.documents.text_writer import print_document
from tablerules.measure import BadSeats
from tablerules.measure.report import CSV, PAGE
from tablerules.measure.report.results import Results
from tablerules.measure.report.spreadsheet import Spreadsheet
from tablerules.measure.run.batches import Done
from tablerules.measure.run.scheduler import Run, run_games
from tablerules.measure.studies import Study
from tablerules.system import UserFacingError, interrupts
from tablerules.system.cluster import Cluster
from tablerules.system.interrupts import stopping_tidily
from tablerules.system.outputs import open_outputs
from tablerules.system.workers import Workers, local_workers

LOG_SECONDS = 10


@stopping_tidily()
def measure(prepare: Callable[[], Study], request: Request) -> None:
    try:
        run = _measure(prepare(), request)
    except BadSeats as error:
        raise typer.BadParameter(str(error), param_hint="--seats") from None
    except UserFacingError as error:
        fail(str(error))
    if run.failure:
        fail(run.failure)
    if run.interrupted:
        print(f"Stopped after {run.games:,} of {run.wanted:,} games.", file=sys.stderr)
        raise typer.Exit(INTERRUPTED)
    if fault := run.first_fault():
        raise fault


def _measure(study: Study, request: Request) -> Run:
    with open_outputs({CSV: request.csv, PAGE: request.report}) as files:
        sheet = Spreadsheet(study, files[CSV].write) if CSV in files else None
        workers = workers_for(request)
        excuses: list[str] = []
        with _progress(request.games) as show:

            def on_batch(done: Done) -> None:
                if done.slow_because and not excuses:
                    excuses.append(done.slow_because)
                    print(f"Going on with the Python engine, as {excuses[0]}", file=sys.stderr)
                if sheet:
                    sheet.add(done)
                show(done.games.stop)

            run = run_games(
                study.contenders, request.seed, request.games, workers, on_batch, bool(sheet)
            )
        if not run.games:
            return run
        results = Results(study, run)
        # Each of these happens even if another fails, as when `head` has closed the pipe.
        with interrupts.ignored(), ExitStack() as steps:
            for file in files.values():
                steps.callback(file.keep)
            if PAGE in files:
                steps.callback(lambda: files[PAGE].write(page_of(results.report())))
            if request.output is Format.JSON:
                print(json.dumps(results.to_dict(), indent=2), flush=True)
            else:
                print_document(results.report())
    return run


def workers_for(request: Request) -> Workers:
    if request.cluster is None:
        return local_workers(request.jobs, request.games)
    workers = Cluster(request.cluster)
    if not workers.count():
        print("Waiting for a worker to join the cluster.", file=sys.stderr, flush=True)
    return workers


def page_of(report: Document) -> str:
    from tablerules.documents.html_writer import as_html

    return as_html(report, "report")


@contextmanager
def _progress(games: int) -> Iterator[Callable[[int], None]]:
    """A bar in a terminal, and a line now and then in a log."""
    console = Console(stderr=True)
    if console.is_interactive:
        columns = (
            progress.BarColumn(bar_width=20),
            progress.TextColumn("{task.completed:,} of {task.total:,} games"),
            progress.TimeRemainingColumn(),
            progress.TextColumn("Ctrl-C reports so far", style="dim"),
        )
        with progress.Progress(*columns, console=console, transient=True) as bar:
            task = bar.add_task("", total=games)
            yield lambda done: bar.update(task, completed=done)
        return
    logged_at = time.monotonic()

    def log(done: int) -> None:
        nonlocal logged_at
        if time.monotonic() - logged_at > LOG_SECONDS:
            logged_at = time.monotonic()
            print(f"{done:,} of {games:,} games", file=sys.stderr, flush=True)

    yield log
