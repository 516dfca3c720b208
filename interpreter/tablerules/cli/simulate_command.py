"""`tablerules simulate`."""

from typing import Annotated

import typer

from tablerules.cli import measurement_options as usual
from tablerules.cli.arguments import Format, GameArgument, Players, Settings, Training, options_from
from tablerules.cli.loading import Loader
from tablerules.diagnostics.wording import inert
from tablerules.measure import DEFAULT_BOT, DEFAULT_MAX_MOVES, Engine


def command(
    game: GameArgument,
    games: usual.Games = usual.DEFAULT_GAMES,
    seats: usual.Seats = DEFAULT_BOT,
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
    seed: usual.RunSeed = 0,
    max_moves: usual.MaxMoves = DEFAULT_MAX_MOVES,
    jobs: usual.Jobs = None,
    cluster: usual.ClusterAddress = None,
    output: usual.Output = Format.TEXT,
    csv: usual.CsvFile = None,
    report: usual.ReportFile = None,
    engine: usual.WhichEngine = Engine.FAST,
    training: Training = None,
) -> None:
    """Let bots play many games, and report who wins and how."""
    from tablerules.cli.measurement import measure
    from tablerules.measure import studies
    from tablerules.measure.run.contenders import Seating

    request = usual.Request(games, seed, jobs, cluster, output, csv, report)
    seating = Seating(usual.bots_from(seats), players, max_moves, engine, training)
    options = options_from(settings)
    if sweep is None:
        measure(lambda: studies.single(game, options, seating, Loader().load), request)
        return
    try:
        name, values = studies.read_sweep(sweep, options, seating)
    except ValueError as error:
        raise typer.BadParameter(inert(str(error)), param_hint="--sweep") from None
    measure(lambda: studies.sweep(game, options, name, values, seating, Loader().load), request)
