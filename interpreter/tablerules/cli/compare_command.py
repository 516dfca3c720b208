"""`tablerules compare`."""

from typing import Annotated

import typer

from tablerules.cli import measuring
from tablerules.cli.arguments import Format, Players, Settings, Training, options_from
from tablerules.cli.loading import Loader
from tablerules.measure import DEFAULT_BOT, DEFAULT_MAX_MOVES, Engine


def command(
    a: Annotated[str, typer.Argument(metavar="A", help="A bundled ruleset's name, or a file.")],
    b: Annotated[
        str | None, typer.Argument(metavar="B", help="The other one. By default, A again.")
    ] = None,
    games: measuring.Games = measuring.DEFAULT_GAMES,
    seats: measuring.Seats = DEFAULT_BOT,
    players: Players = None,
    settings: Settings = None,
    settings_a: Annotated[
        list[str] | None,
        typer.Option("--set-a", metavar="NAME=VALUE", help="As --set, but only for A."),
    ] = None,
    settings_b: Annotated[
        list[str] | None,
        typer.Option("--set-b", metavar="NAME=VALUE", help="As --set, but only for B."),
    ] = None,
    seed: measuring.RunSeed = 0,
    max_moves: measuring.MaxMoves = DEFAULT_MAX_MOVES,
    jobs: measuring.Jobs = None,
    cluster: measuring.ClusterAddress = None,
    output: measuring.Output = Format.TEXT,
    csv: measuring.CsvFile = None,
    report: measuring.ReportFile = None,
    engine: measuring.WhichEngine = Engine.FAST,
    training: Training = None,
) -> None:
    """Say what changes between two rulesets or two settings."""
    bots = measuring.bots_from(seats)
    measuring.spare_numpys_threads(bots)
    from tablerules.measure.arms import Seating, side_by_side
    from tablerules.measure.report.simulation_report import SimulationReport
    from tablerules.measure.simulation import Simulation

    if b is None and not (settings_a or settings_b):
        raise typer.BadParameter("name a second ruleset, or give --set-b", param_hint="B")
    request = measuring.Request(games, jobs, cluster, output, csv, report)
    seating = Seating(bots, players, max_moves, engine, training)
    both = options_from(settings)
    sides = [
        (a, both | options_from(settings_a)),
        (a if b is None else b, both | options_from(settings_b)),
    ]

    def prepare() -> Simulation:
        return Simulation(side_by_side(sides, seating, Loader().load), seed, games, ("A", "B"))

    measuring.measure(prepare, SimulationReport, request)
