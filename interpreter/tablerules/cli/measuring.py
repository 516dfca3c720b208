"""Has the options that the commands for measuring share, and carries their runs out."""

import json
import os
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, nullcontext
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Protocol, TypeVar

import typer

from tablerules.cli import INTERRUPTED
from tablerules.cli.arguments import Format, fail
from tablerules.measure import BadSeats, Engine
from tablerules.system import UserFacingError, interrupts
from tablerules.system.outputs import BYTE_ORDER_MARK, FileKind, open_outputs

# A list of all commands imports this file, so it leaves what is slow to load for later.
if TYPE_CHECKING:
    from tablerules.documents.document import Document
    from tablerules.measure.run.runner import Run
    from tablerules.system.workers import Workers

DEFAULT_GAMES = 1_000
_LOG_SECONDS = 10
# Without the mark, Excel would not read the file as UTF-8.
CSV = FileKind("list of games", "game,seed,ending,", BYTE_ORDER_MARK)
PAGE = FileKind("report", "<!doctype html><!-- a tablerules report -->")
VARIANT = FileKind("variant", None)  # Its author may have edited an earlier one.

Games = Annotated[int, typer.Option("--games", metavar="N", min=1, help="How many games to play.")]
Seats = Annotated[
    str,
    typer.Option(
        "--seats",
        metavar="BOT,...",
        help="A bot or a strategy for each seat, or one for all: random, learned, easy, normal, "
        "hard, greedy, mcts.",
    ),
]
RunSeed = Annotated[
    int, typer.Option("--seed", metavar="N", help="The same seed gives the same result.")
]
MaxMoves = Annotated[
    int,
    typer.Option("--max-moves", metavar="N", min=1, help="Give a game up after this many moves."),
]
Jobs = Annotated[
    int | None,
    typer.Option("--jobs", metavar="N", min=1, help="Games at once. By default, one per core."),
]
ClusterAddress = Annotated[
    str | None,
    typer.Option("--cluster", metavar="ADDRESS", help="Play on the Dask scheduler's workers."),
]
WhichEngine = Annotated[
    Engine, typer.Option("--engine", help="python plays the same rules, much more slowly.")
]
Output = Annotated[Format, typer.Option("--format", help="Tables for people, or JSON.")]
CsvFile = Annotated[
    Path | None, typer.Option("--csv", metavar="FILE", help="Also write a row for each game.")
]
ReportFile = Annotated[
    Path | None,
    typer.Option("--report", metavar="FILE.html", help="Also write a page with charts."),
]


@dataclass(frozen=True)
class Request:
    """Says how a run is played, and where its results go."""

    games: int | None
    jobs: int | None
    cluster: str | None
    output: Format
    csv: Path | None
    report: Path | None
    variant: Path | None = None

    def __post_init__(self) -> None:
        if self.cluster is not None and self.jobs is not None:
            message = "a cluster's own workers decide how many games are played at once"
            raise typer.BadParameter(message, param_hint="--jobs with --cluster")
        if self.cluster is not None and not self.cluster.strip():
            raise typer.BadParameter("expected an address", param_hint="--cluster")
        if Path("-") in (self.csv, self.report):
            raise typer.BadParameter("expected a file's name", param_hint="--csv or --report")


def bots_from(seats: str) -> list[str]:
    bots = [bot.strip() for bot in seats.split(",")]
    if not all(bots):
        raise typer.BadParameter("expected names such as hard,random", param_hint="--seats")
    return bots


def spare_numpys_threads(bots: Sequence[str] = ()) -> None:
    """Start numpy more quickly, without threads. This must come before numpy is imported.

    A user's own bot may need them, and so may any program that the bot starts.
    """
    from tablerules.bots.presets import is_own_bot

    if not any(map(is_own_bot, bots)):
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


SomeRun = TypeVar("SomeRun", bound="Run")


class Report(Protocol):
    def to_dict(self) -> dict[str, Any]: ...

    def document(self, is_brief: bool) -> "Document":
        """A terminal gets the brief one, and a page the whole."""


SomeReport = TypeVar("SomeReport", bound=Report)


@interrupts.stopping_tidily()
def measure(
    prepare: Callable[[], SomeRun],
    report: Callable[[SomeRun], SomeReport],
    request: Request,
    variant: Callable[[SomeReport], str] | None = None,
) -> None:
    """Play a run, print its report, write its files, and leave with the fitting status."""
    try:
        run = prepare()
        _play_and_report(run, report, request, variant)
    except BadSeats as error:
        raise typer.BadParameter(str(error), param_hint="--seats") from None
    except UserFacingError as error:
        fail(str(error))
    if run.failure:
        fail(run.failure)
    if run.interrupted:
        wanted = f" of {run.wanted:,}" if run.wanted else ""
        print(f"Stopped after {run.games:,}{wanted} games.", file=sys.stderr)
        raise typer.Exit(INTERRUPTED)
    if fault := run.first_fault():
        raise fault


def _play_and_report(
    run: SomeRun,
    make: Callable[[SomeRun], SomeReport],
    request: Request,
    variant: Callable[[SomeReport], str] | None,
) -> None:
    from tablerules.documents.text_writer import print_document
    from tablerules.measure.report.spreadsheet import Spreadsheet
    from tablerules.measure.simulation import Simulation

    with open_outputs({CSV: request.csv, PAGE: request.report, VARIANT: request.variant}) as files:
        if CSV in files:
            assert isinstance(run, Simulation)
            run.take_rows = Spreadsheet(run, files[CSV].write).add
        workers = _workers(request)
        with _progress(run) as show:
            run.play(workers, show)
        if not run.has_results:
            return
        # Each of these happens even if another fails, as when `head` has closed the pipe.
        with interrupts.ignored(), ExitStack() as steps:
            report = make(run)
            for file in files.values():
                steps.callback(file.keep)
            if PAGE in files:
                steps.callback(lambda: files[PAGE].write(_page(report)))
            if variant and VARIANT in files:
                steps.callback(lambda: files[VARIANT].write(variant(report)))
            if request.output is Format.JSON:
                print(json.dumps(report.to_dict(), indent=2), flush=True)
            else:
                print_document(report.document(is_brief=True))


def _page(report: Report) -> str:
    from tablerules.documents.html_writer import as_html

    return as_html(report.document(is_brief=False), "report")


def _workers(request: Request) -> "Workers":
    from tablerules.system.cluster import Cluster
    from tablerules.system.workers import local_workers

    if request.cluster is None:
        return local_workers(request.jobs, request.games or sys.maxsize)
    workers = Cluster(request.cluster)
    if not workers.count():
        print("Waiting for a worker to join the cluster.", file=sys.stderr, flush=True)
    return workers


@contextmanager
def _progress(run: "Run") -> Iterator[Callable[[], None]]:
    """Show a bar in a terminal, and a line now and then in a log."""
    from rich import progress
    from rich.console import Console

    console, logged_at = Console(stderr=True), time.monotonic()
    columns = (
        progress.BarColumn(bar_width=16),
        progress.TextColumn("{task.description}"),
        progress.TimeRemainingColumn(),
        progress.TextColumn("Ctrl-C reports so far", style="dim"),
    )
    bar = progress.Progress(*columns, console=console, transient=True)
    task = bar.add_task(run.progress(), total=run.wanted)

    def show() -> None:
        nonlocal logged_at
        while run.notices:
            print(run.notices.pop(0), file=sys.stderr)
        if console.is_interactive:
            bar.update(task, description=run.progress(), completed=run.games, total=run.wanted)
        elif time.monotonic() - logged_at > _LOG_SECONDS:
            logged_at = time.monotonic()
            print(run.progress(), file=sys.stderr, flush=True)

    with bar if console.is_interactive else nullcontext():
        yield show
