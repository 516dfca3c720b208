"""Arguments that several commands take."""

import sys
from enum import StrEnum
from typing import Annotated, NoReturn

import typer

from tablerules.diagnostics.wording import inert

GameArgument = Annotated[
    str, typer.Argument(metavar="GAME", help="A bundled ruleset's name, or a file.")
]
Players = Annotated[int | None, typer.Option("--players", metavar="N", help="How many play.")]
Seed = Annotated[
    int | None, typer.Option("--seed", metavar="N", help="The same seed gives the same chance.")
]
Settings = Annotated[
    list[str] | None,
    typer.Option(
        "--set",
        metavar="NAME=VALUE",
        help="Set an option, a table.row.column or a kind.card.field.",
    ),
]


def _checked_training(times: float | None) -> float | None:
    if times is not None:
        from tablerules.bots.presets import MOST_TRAINING

        if not 0 < times <= MOST_TRAINING:
            raise typer.BadParameter(f"expected a number above 0 and up to {MOST_TRAINING:,}")
    return times


Training = Annotated[
    float | None,
    typer.Option(
        "--training",
        metavar="TIMES",
        callback=_checked_training,
        help="Let the bots learn the game so many times as long as usual.",
    ),
]


class Format(StrEnum):
    TEXT = "text"
    JSON = "json"


def options_from(settings: list[str] | None) -> dict[str, str]:
    options: dict[str, str] = {}
    for setting in settings or ():
        name, equals, value = (part.strip() for part in setting.partition("="))
        if not equals or not name:
            message = f'expected NAME=VALUE, not "{inert(setting)}"'
            raise typer.BadParameter(message, param_hint="--set")
        if options.setdefault(name, value) != value:
            raise typer.BadParameter(f'"{inert(name)}" is set twice', param_hint="--set")
    return options


def fail(message: str) -> NoReturn:
    """Leave because the input is at fault."""
    print(f"error: {inert(message)}", file=sys.stderr)
    raise typer.Exit(1)
