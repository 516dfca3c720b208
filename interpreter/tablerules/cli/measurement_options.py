"""The options that `simulate` and `compare` share."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import typer

from tablerules.cli.arguments import Format
from tablerules.measure import Engine

DEFAULT_GAMES = 1_000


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
    Engine, typer.Option("--engine", help="Both give the same result, but python is much slower.")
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
    """How a run is played, and where its results go."""

    games: int
    seed: int
    jobs: int | None
    cluster: str | None
    output: Format
    csv: Path | None
    report: Path | None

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
