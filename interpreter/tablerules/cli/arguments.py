"""Holds the arguments that several commands take, and writes what `--out` asks for."""

import io
import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated, NoReturn

import typer

from tablerules.diagnostics.wording import inert
from tablerules.system.whole_files import write_whole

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
Out = Annotated[
    Path | None, typer.Option("--out", metavar="FILE", help="Write it to this file, as UTF-8.")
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


def put_text(text: str, out: Path | None, opening: str | None = None) -> None:
    """Print a text, or write it to a file that is new, empty, the same, or has that `opening`."""
    if out is None:
        # It is a file, so it must not lose characters to the encoding of a console.
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8")
        print(text, end="")
        return

    def check() -> None:
        there = out.read_bytes()
        if (
            there
            and there != text.encode()
            and not (opening and there.startswith(opening.encode()))
        ):
            fail(f'"{out}" exists already, and is left alone: choose another name, or remove it')

    try:
        write_whole(out, text, check)
    except OSError as error:
        fail(f'cannot write "{out}": {error.strerror}')
