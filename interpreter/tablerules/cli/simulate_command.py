"""`tablerules simulate`."""

from typing import Annotated

import typer

from tablerules.cli import measuring
from tablerules.cli.arguments import Format, GameArgument, Players, Settings, Training, options_from
from tablerules.cli.loading import Loader
from tablerules.diagnostics.wording import inert
from tablerules.measure import DEFAULT_BOT, DEFAULT_MAX_MOVES, Engine


def command(
    game: GameArgument,
    games: measuring.Games = measuring.DEFAULT_GAMES,
    seats: measuring.Seats = DEFAULT_BOT,
    players: Players = None,
    settings: Settings = None,
    sweep: Annotated[
        str | None,
        typer.Option(
            "--sweep",
            metavar="NAME=1..5",
            help="Compare values of an option, of a cell as for --set, or of players.",
        ),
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
    """Let bots play many games, and report who wins and how."""
    bots = measuring.bots_from(seats)
    measuring.spare_numpys_threads(bots)
    from tablerules.measure.arms import Seating, side_by_side
    from tablerules.measure.report.simulation_report import SimulationReport
    from tablerules.measure.simulation import Simulation, read_sweep, swept

    request = measuring.Request(games, jobs, cluster, output, csv, report)
    seating = Seating(bots, players, max_moves, engine, training)
    options = options_from(settings)
    try:
        name, values = (None, []) if sweep is None else read_sweep(sweep, options, seating)
    except ValueError as error:
        raise typer.BadParameter(inert(str(error)), param_hint="--sweep") from None

    def prepare() -> Simulation:
        if name is None:
            return Simulation(side_by_side([(game, options)], seating, Loader().load), seed, games)
        treatments = swept(game, options, name, values, seating, Loader().load)
        return Simulation(treatments, seed, games, values, name)

    measuring.measure(prepare, SimulationReport, request)
