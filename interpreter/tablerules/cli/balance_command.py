"""`tablerules balance`."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from tablerules.cli import measuring
from tablerules.cli.arguments import Format, GameArgument, Players, Settings, Training, options_from
from tablerules.cli.loading import Loader, seen_from
from tablerules.diagnostics.wording import inert
from tablerules.measure import DEFAULT_MAX_MOVES


def command(
    game: GameArgument,
    vary: Annotated[
        list[str] | None,
        typer.Option(
            "--vary",
            metavar="NAME",
            help="Numbers that it may change in place of the costs: an option, card.*.points, "
            "or card.*.attack=1..8.",
        ),
    ] = None,
    aim: Annotated[
        list[str] | None,
        typer.Option(
            "--aim",
            metavar="NAME=VALUE",
            help="An aim in place of even seats, roles and cards: turns=20, wins=50%, "
            "easy.wins=40..60%, or one of the ruleset's measures.",
        ),
    ] = None,
    out: Annotated[
        Path | None,
        typer.Option("--out", metavar="FILE.yaml", help="Write the changes as a new variant."),
    ] = None,
    players: Players = None,
    settings: Settings = None,
    seed: measuring.RunSeed = 0,
    games: Annotated[
        int | None,
        typer.Option(
            "--games", metavar="N", min=1, help="For each playtest. The search scales with it."
        ),
    ] = None,
    training: Training = None,
    max_moves: measuring.MaxMoves = DEFAULT_MAX_MOVES,
    jobs: measuring.Jobs = None,
    cluster: measuring.ClusterAddress = None,
    output: measuring.Output = Format.TEXT,
    report: measuring.ReportFile = None,
) -> None:
    """Propose the few changes of numbers that mend a game."""
    measuring.spare_numpys_threads()
    from tablerules.authoring.balanced_variant import BalancedVariant
    from tablerules.measure.arms import Seating, side_by_side
    from tablerules.measure.balance.aims import wishes
    from tablerules.measure.balance.numbers import Numbers
    from tablerules.measure.balance.search import Search
    from tablerules.measure.balance.varied import varied
    from tablerules.measure.playtest import Playtest
    from tablerules.measure.report.balance_report import BalanceReport

    request = measuring.Request(games, jobs, cluster, output, None, report, out)
    if out and out.suffix.lower() not in (".yaml", ".yml"):
        raise typer.BadParameter("a variant's name ends in .yaml", param_hint="--out")
    seating = Seating(players=players, max_moves=max_moves)
    [treatment] = side_by_side([(game, options_from(settings))], seating, Loader().load)
    numbers = Numbers(treatment)
    with _blaming("--aim"):
        wished = wishes(treatment.compiled, aim or ())
    with _blaming("--vary"):
        chosen = varied(numbers, vary or ())
    with _blaming("--set with --out"):
        variant = BalancedVariant(numbers, seen_from(out, game)) if out else None

    def prepare() -> Search:
        return Search(Playtest(treatment, seed, training, games), numbers, chosen, wished)

    def written(found: BalanceReport) -> str:
        assert variant
        return variant.text(found.summary, found.changes)

    measuring.measure(prepare, BalanceReport, request, written)
    if out:
        print(f"Wrote {inert(str(out))}.", file=sys.stderr)


@contextmanager
def _blaming(option: str) -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise typer.BadParameter(inert(str(error)), param_hint=option) from None
