"""`tablerules playtest`."""

from typing import Annotated

import typer

from tablerules.cli import measurement_options as usual
from tablerules.cli.arguments import (
    Format,
    GameArgument,
    Players,
    Settings,
    Training,
    fail,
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
    seed: usual.RunSeed = 0,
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
    max_moves: usual.MaxMoves = DEFAULT_MAX_MOVES,
    jobs: usual.Jobs = None,
    cluster: usual.ClusterAddress = None,
    output: usual.Output = Format.TEXT,
    report: usual.ReportFile = None,
) -> None:
    """Train bots, let them play, and say what stands out in a game."""
    from tablerules.bots.presets import preset_of
    from tablerules.cli.playtest_run import judge
    from tablerules.measure import studies
    from tablerules.measure.run.contenders import Seating
    from tablerules.measure.trials.campaign import Playtest

    request = usual.Request(games or 2**31, seed, jobs, cluster, output, None, report)
    seating, options = Seating(players=players, max_moves=max_moves), options_from(settings)
    if against is None:
        study = studies.single(game, options, seating, Loader().load)
    else:
        study = studies.pair([(game, options), (against, {})], seating, Loader().load)
    try:
        effort = preset_of("learned", study.contenders[0].game, training).training
    except ValueError as error:
        fail(str(error))
    judge([Playtest(one, seed, effort, games) for one in study.contenders], request)
