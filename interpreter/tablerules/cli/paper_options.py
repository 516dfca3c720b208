"""Holds the flags and the messages that `print` and `rules` share."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from tablerules.cli.arguments import fail
from tablerules.compiler.loader import Compiled
from tablerules.compiler.presentation import Presentation
from tablerules.diagnostics.wording import inert
from tablerules.documents import FontError
from tablerules.paper import PaperError
from tablerules.source.ruleset_source import RulesetSource


class Paper(StrEnum):
    A4 = "a4"
    LETTER = "letter"


PaperOption = Annotated[
    Paper, typer.Option("--paper", case_sensitive=False, help="The paper's size.")
]
FontFiles = Annotated[
    list[Path] | None,
    typer.Option("--font", metavar="FILE.ttf", help="A font to use first. It may be repeated."),
]


def earlier(source: RulesetSource, players: int) -> Presentation:
    """Load another ruleset, for as many players if it allows them."""
    compiled = Compiled(source)
    if players != compiled.game.players and players in compiled.game.player_range:
        compiled = Compiled(source, players)
    return Presentation(compiled)


def warn(warnings: Iterable[str]) -> None:
    for warning in dict.fromkeys(warnings):
        print(f"warning: {inert(warning)}", file=sys.stderr)


@contextmanager
def explained() -> Iterator[None]:
    try:
        yield
    except (PaperError, FontError) as error:
        fail(str(error))
