"""Goes on with a saved game, under its own rules or under mended ones."""

from pathlib import Path
from typing import Annotated

import typer

from tablerules.cli.arguments import Training, fail
from tablerules.cli.front_ends import play_match, restored_whole, saved_names
from tablerules.cli.loading import Loader
from tablerules.cli.table_options import Assist, Plain, PlayerNames, Seats, names_from, seats_from
from tablerules.game.game import Viewer
from tablerules.match.session.match import Match
from tablerules.match.session.seats import usual_viewer
from tablerules.records.reading import SavedGame, read_saved_game
from tablerules.records.restoration import Restored, restore_under
from tablerules.records.storage import SaveFile, games_folder, latest_kept_game
from tablerules.source.ruleset_source import read_ruleset


def command(
    file: Annotated[
        Path | None,
        typer.Argument(
            metavar="[FILE]", help="By default, the game that you last left without --save."
        ),
    ] = None,
    seats: Seats = None,
    rules: Annotated[
        str | None,
        typer.Option("--rules", metavar="GAME", help="Go on under these rules from now on."),
    ] = None,
    assist: Assist = False,
    plain: Plain = False,
    names: PlayerNames = None,
    training: Training = None,
) -> None:
    """Go on with a saved game."""
    path = file or latest_kept_game() or fail(f'there is no unfinished game in "{games_folder()}"')
    save_file = SaveFile.resumed(path)  # Made first, it notices any change after the reading.
    saved, named = read_saved_game(path), seats_from(seats)
    if named and len(named) != len(saved.seats):
        raise typer.BadParameter(f"this game has {len(saved.seats)} seats", param_hint="--seats")
    called = names_from(names, len(saved.seats)) or saved_names(saved).given
    viewer = usual_viewer(saved.seats)
    restored = restored_whole(saved, viewer) if rules is None else _under(saved, rules, viewer)
    try:
        match = Match(
            restored.recording,
            named or saved.seats,
            None if restored.recording.state.over else save_file,
            assist or saved.assist,
            restored.notes,
            trusted=bool(named),
            names=called,
            training=training,
        )
    except ValueError as error:
        if named:
            raise typer.BadParameter(str(error), param_hint="--seats") from None
        fail(f'"{path}": {error}. Name the seats with --seats')
    play_match(match, plain)


def _under(saved: SavedGame, rules: str, viewer: Viewer) -> Restored:
    restored = restore_under(saved, read_ruleset(rules), {})
    if restored.stop or restored.notes:
        cause = restored.stop.told(viewer) if restored.stop else " ".join(restored.notes)
        fail(f'"{saved.path}" cannot go on under these rules: {cause} The file is left as it is.')
    Loader().warn(restored.recording.start.game.warnings)
    return restored
