"""`tablerules compare`."""

from typing import Annotated

import typer

from tablerules.cli import measurement_options as usual
from tablerules.cli.arguments import Format, Players, Settings, Training, options_from
from tablerules.cli.loading import Loader
from tablerules.measure import DEFAULT_BOT, DEFAULT_MAX_MOVES, Engine


def command(
    a: Annotated[str, typer.Argument(metavar="A", help="A bundled ruleset's name, or a file.")],
    b: Annotated[
        str | None, typer.Argument(metavar="B", help="The other one. By default, A again.")
    ] = None,
    games: usual.Games = usual.DEFAULT_GAMES,
    seats: usual.Seats = DEFAULT_BOT,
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
    """Say what changes between two rulesets or two settings."""
    from tablerules.cli.measurement import measure
    from tablerules.measure import studies
    from tablerules.measure.run.contenders import Seating

    if b is None and not (settings_a or settings_b):
        raise typer.BadParameter("name a second ruleset, or give --set-b", param_hint="B")
    request = usual.Request(games, seed, jobs, cluster, output, csv, report)
    seating = Seating(usual.bots_from(seats), players, max_moves, engine, training)
    both = options_from(settings)
    sides = [
        (a, both | options_from(settings_a)),
        (a if b is None else b, both | options_from(settings_b)),
    ]
    measure(lambda: studies.pair(sides, seating, Loader().load), request)
