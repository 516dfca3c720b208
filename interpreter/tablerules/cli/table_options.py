"""Holds the flags that `play`, `resume` and `replay` share."""

from typing import Annotated

import typer

from tablerules.bots import BOT_NAMES
from tablerules.diagnostics.hints import (
    did_you_mean,
)
from tablerules.diagnostics.wording import closest, counted, inert
from tablerules.match.session.seats import HUMAN, clean_name

Seats = Annotated[
    str | None,
    typer.Option(
        "--seats",
        metavar="WHO,WHO,...",
        help="human, or a bot: easy, normal, hard, learned, random, greedy, mcts, or a "
        "strategy. Bots fill the rest.",
    ),
]
PlayerNames = Annotated[
    str | None,
    typer.Option("--names", metavar="NAME,NAME,...", help="What the seats are called, in order."),
]
Plain = Annotated[
    bool, typer.Option("--plain", help="Line by line, for screen readers and scripts.")
]
Assist = Annotated[
    bool, typer.Option("--assist", help="Show the hidden cards that you could remember.")
]


def seats_from(text: str | None) -> list[str]:
    names = [] if text is None else [name.strip() for name in text.split(",")]
    if "" in names:
        raise typer.BadParameter("a seat has no name", param_hint="--seats")
    for name in names:
        if name != HUMAN and ":" not in name and closest(name, [HUMAN, *BOT_NAMES]) == HUMAN:
            message = f'there is no bot called "{inert(name)}": {did_you_mean(name, HUMAN)}'
            raise typer.BadParameter(message, param_hint="--seats")
    return names


def names_from(text: str | None, players: int) -> list[str]:
    try:
        names = [] if text is None else [*map(clean_name, text.split(","))]
        if len(names) > players:
            raise ValueError(f"{len(names)} names for {counted(players, 'player')}")
        given = [name.casefold() for name in names if name]
        if len(set(given)) < len(given):
            raise ValueError("two seats have the same name")
    except ValueError as error:
        raise typer.BadParameter(str(error), param_hint="--names") from None
    return names
