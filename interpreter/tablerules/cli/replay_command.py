"""Steps through a saved game, or checks its moves under other rules."""

import json
import sys
from pathlib import Path
from typing import Annotated

import typer

from tablerules.cli.arguments import Format, Settings, options_from
from tablerules.cli.front_ends import full_screen, restored_whole, saved_names
from tablerules.cli.loading import Loader
from tablerules.cli.table_options import Plain
from tablerules.diagnostics.wording import capital, counted, inert, joined
from tablerules.game.game import Viewer
from tablerules.match.presenter import presenter_for
from tablerules.match.session.replay import Replay
from tablerules.match.session.seats import usual_viewer, viewer_named
from tablerules.records.reading import SavedGame, read_saved_game
from tablerules.records.restoration import Restored, own_rules, restore, restore_under
from tablerules.source.ruleset_source import read_ruleset
from tablerules.system.interrupts import stopping_tidily
from tablerules.terminal.plain.console import in_terminal, say, say_all
from tablerules.terminal.plain.line_replay import print_replay, step_through
from tablerules.terminal.plain.score_text import result_lines
from tablerules.terminal.plain.table_text import table_lines


def command(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A saved game.")],
    seat: Annotated[
        str | None,
        typer.Option(
            "--seat", metavar="N|all|spectator", help="Whose eyes to use. `all` opens every card."
        ),
    ] = None,
    rules: Annotated[
        str | None,
        typer.Option("--rules", metavar="GAME", help="Try the same moves under these rules."),
    ] = None,
    settings: Settings = None,
    output: Annotated[
        Format, typer.Option("--format", help="`json` prints only the result.")
    ] = Format.TEXT,
    plain: Plain = False,
) -> None:
    """Step through a saved game, or try its moves under other rules."""
    saved, options = read_saved_game(file), options_from(settings)
    viewer = usual_viewer(saved.seats) if seat is None else viewer_named(seat, len(saved.seats))
    if viewer is None:
        message = f"expected 1 to {len(saved.seats)}, all or spectator"
        raise typer.BadParameter(message, param_hint="--seat")
    changed = rules is not None or bool(options)
    if changed:
        source = own_rules(saved) if rules is None else read_ruleset(rules)
        restored = restore_under(saved, source, options)
        Loader().warn(restored.recording.start.game.warnings)
    elif output is Format.JSON:
        restored = restore(saved)
    else:
        restored = restored_whole(saved, viewer)
    for note in restored.notes:
        print(inert(note), file=sys.stderr)
    if output is Format.JSON:
        _print_json(restored, "all" if seat is None else viewer)
    elif changed:
        _print_verdict(saved, restored, viewer)
    else:
        _step(Replay(restored.recording, saved_names(saved)), viewer, plain)
    raise typer.Exit(1 if restored.stop else 0)


def _print_json(restored: Restored, viewer: Viewer) -> None:
    state, stop = restored.recording.state, restored.stop
    scored = viewer == "all" or state.view(viewer).score_lines is not None
    result = {
        "over": state.over,
        "moves": len(restored.recording.steps),
        "scores": state.scores if scored else None,
        "winners": state.winners,
        "results": state.results,
        "ending": state.ending,
        "stopped": stop
        and {
            "number": stop.number,
            "seat": stop.move.seat,
            "move": stop.shown(viewer),
            "message": stop.told(viewer),
        },
    }
    notes = [note._asdict() for note in restored.recording.notes]
    print(json.dumps(result | ({"notes": notes} if notes else {}), indent=2))


def _print_verdict(saved: SavedGame, restored: Restored, viewer: Viewer) -> None:
    state, names = restored.recording.state, saved_names(saved)
    presenter = presenter_for(restored.recording.start)
    table = table_lines(presenter.scene(state.view(viewer), names))
    say(f"Under the rules of {state.game.name}:", "", *table, "")
    if state.over:
        say_all(result_lines(state, viewer, presenter, names))
    if state.over and saved.scores is not None and any(view.over for view in saved.views.values()):
        say(f"The saved game has the scores {joined(map(str, saved.scores))}.")
    legal = f"All {counted(len(saved.moves), 'move')} are still legal."
    say(capital(restored.stop.told(viewer)) if restored.stop else legal)


@stopping_tidily()
def _step(replay: Replay, viewer: Viewer, plain: bool) -> None:
    if full_screen(plain):
        from tablerules.terminal.screen import replay_screen  # Textual is slow to import.

        replay_screen.step_through(replay, viewer)
    elif plain or in_terminal():
        step_through(replay, viewer)
    else:
        print_replay(replay, viewer)
