"""`tablerules playtest`."""

from typing import Annotated

import typer

from tablerules.cli import measuring
from tablerules.cli.arguments import (
    Format,
    GameArgument,
    Players,
    Settings,
    Training,
    options_from,
)
from tablerules.cli.loading import Loader
from tablerules.measure import DEFAULT_MAX_MOVES


def command(
    game: GameArgument,
    against: Annotated[
        str | None,
        typer.Option(
            "--against", metavar="OLD", help="Say what has changed since OLD. --set is not for OLD."
        ),
    ] = None,
    players: Players = None,
    settings: Settings = None,
    seed: measuring.RunSeed = 0,
    games: Annotated[
        int | None,
        typer.Option(
            "--games",
            metavar="N",
            min=1,
            help="For each ruleset. By default, as its length allows.",
        ),
    ] = None,
    training: Training = None,
    max_moves: measuring.MaxMoves = DEFAULT_MAX_MOVES,
    jobs: measuring.Jobs = None,
    cluster: measuring.ClusterAddress = None,
    output: measuring.Output = Format.TEXT,
    report: measuring.ReportFile = None,
) -> None:
    """Train bots, let them play, and say what stands out in a game."""
    measuring.spare_numpys_threads()
    from tablerules.measure.arms import Seating, side_by_side
    from tablerules.measure.playtest import Playtest
    from tablerules.measure.report.playtest_report import PlaytestReport
    from tablerules.measure.schedule import Playtests

    request = measuring.Request(games, jobs, cluster, output, None, report)
    seating = Seating(players=players, max_moves=max_moves)
    sides = [(game, options_from(settings))]
    if against is not None:
        sides.append((against, {}))

    def prepare() -> Playtests:
        treatments = side_by_side(sides, seating, Loader().load)
        return Playtests([Playtest(one, seed, training, games) for one in treatments])

    measuring.measure(prepare, PlaytestReport, request)
