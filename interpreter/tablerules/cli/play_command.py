"""Starts a game in the terminal."""

import os
from pathlib import Path
from typing import Annotated

import typer

from tablerules.checks.examples import Examples
from tablerules.cli.arguments import (
    GameArgument,
    Players,
    Seed,
    Settings,
    Training,
    fail,
    options_from,
)
from tablerules.cli.front_ends import full_screen, play_match
from tablerules.cli.loading import Loader
from tablerules.cli.table_options import Assist, Plain, PlayerNames, Seats, names_from, seats_from
from tablerules.diagnostics.diagnostic import RulesetError, has_errors
from tablerules.diagnostics.hints import suggest
from tablerules.diagnostics.wording import counted, inert
from tablerules.match.session.match import Match
from tablerules.match.session.seats import filled_seats
from tablerules.match.session.starts import example_start, new_start, players_for
from tablerules.records import SavedGameError
from tablerules.records.reading import read_saved_game
from tablerules.records.recording import Recording, Start
from tablerules.records.storage import SaveFile
from tablerules.source.ruleset_source import RulesetSource, read_ruleset
from tablerules.terminal.plain.console import confirm, in_terminal


def command(
    game: GameArgument,
    seats: Seats = None,
    players: Players = None,
    seed: Seed = None,
    settings: Settings = None,
    save: Annotated[
        Path | None, typer.Option("--save", metavar="FILE", help="Save here after every move.")
    ] = None,
    example: Annotated[
        str | None,
        typer.Option("--from", metavar="EXAMPLE", help="Start where this example starts."),
    ] = None,
    assist: Assist = False,
    plain: Plain = False,
    names: PlayerNames = None,
    training: Training = None,
) -> None:
    """Play a game, or watch bots play it. By default, you play against bots."""
    if game.lower().endswith(".json") and _is_saved_game(Path(game)):
        fail(f'"{game}" is a saved game. Go on with it by `tablerules resume`')
    named, options, source = seats_from(seats), options_from(settings), read_ruleset(game)
    if example is None:
        count = players_for(source, named) if players is None else players
        start = new_start(source, count, options, seed)
    else:
        start = _from_example(source, example, options, seed)
    Loader().warn(start.game.warnings)
    playing = counted(start.game.players, "player")
    if players not in (None, start.game.players):
        raise typer.BadParameter(f"this example is for {playing}", param_hint="--players")
    if len(named) > start.game.players:
        raise typer.BadParameter(f"{len(named)} seats for {playing}", param_hint="--seats")
    named = filled_seats(start.game, named)
    called = names_from(names, start.game.players)
    file = _chosen_file(save) if save else SaveFile.in_games_folder(start.game.name)
    recording = Recording(start)
    try:
        match = Match(recording, named, file, assist, trusted=True, names=called, training=training)
    except ValueError as error:
        raise typer.BadParameter(str(error), param_hint="--seats") from None
    if full_screen(plain):  # It covers the warnings that have been printed.
        match.notes += (inert(f"{one.span}: {one.message}.") for one in start.game.warnings)
    for warning in match.presenter.warnings:
        match.notes.append(
            inert(f"{warning.span}: {warning.message}. The game goes on without it.")
        )
    play_match(match, plain)


def _is_saved_game(path: Path) -> bool:
    try:
        return bool(read_saved_game(path))
    except SavedGameError:
        return False


def _from_example(
    source: RulesetSource, name: str, options: dict[str, str], seed: int | None
) -> Start:
    examples = Examples(source)
    if has_errors(examples.diagnostics):
        raise RulesetError(examples.diagnostics)
    if name not in examples.nodes:
        hint = suggest(name, examples.nodes) or "`tablerules test` lists them"
        fail(f'there is no example called "{name}": {hint}')
    return example_start(examples, name, options, seed)


def _chosen_file(path: Path) -> SaveFile:
    if os.path.isdir(path):
        fail(f'"{path}" is a folder. Name a file to save in')
    taken = os.path.isfile(path) and os.path.getsize(path) > 0
    if taken and not (in_terminal() and _may_replace(path)):
        fail(f'"{path}" exists already. Choose another name, or go on with `tablerules resume`')
    return SaveFile(path, replace=True)


def _may_replace(path: Path) -> bool:
    try:
        return confirm(f'"{path}" exists already. Overwrite it?')
    except EOFError:
        return False
