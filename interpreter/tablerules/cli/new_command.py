"""Writes a new ruleset from a starter, as a variant, or from a list of cards."""

import os
import sys
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from tablerules.authoring.from_sheet.draft import new_from_sheet
from tablerules.authoring.starters import TEMPLATE, new_game, new_variant
from tablerules.cli.arguments import fail
from tablerules.cli.loading import Loader, seen_from
from tablerules.compiler.loader import load
from tablerules.diagnostics.diagnostic import RulesetError
from tablerules.diagnostics.hints import suggest
from tablerules.diagnostics.wording import inert, joined
from tablerules.game.game import Game
from tablerules.rulebook.phrases import card_counts
from tablerules.source.bundled import starters
from tablerules.source.files import open_sheet
from tablerules.system.shell import as_argument
from tablerules.system.text import wrapped
from tablerules.system.whole_files import write_whole


def command(
    name: Annotated[str, typer.Argument(metavar="NAME", help="The file is called NAME.yaml.")],
    extends: Annotated[
        str | None,
        typer.Option("--extends", metavar="GAME", help="Write a variant of this game or file."),
    ] = None,
    like: Annotated[
        str | None,
        typer.Option("--like", metavar="KIND", help="Copy this starter. `list` shows them."),
    ] = None,
    cards: Annotated[
        str | None,
        typer.Option("--from", metavar="SHEET", help="Start from a CSV, .xlsx or .ods card list."),
    ] = None,
    sheet: Annotated[
        str | None, typer.Option("--sheet", metavar="NAME", help="Which sheet of that workbook.")
    ] = None,
) -> None:
    """Write a small game or a variant to start from. Nothing is overwritten."""
    if not name.isprintable():
        fail(f'"{name}" has a character that cannot stand in a name')
    path = Path(name if name.lower().endswith((".yaml", ".yml")) else f"{name}.yaml")
    title = path.name.rpartition(".")[0].strip()
    if not title:
        fail("the new ruleset needs a name")
    if [extends, like, cards].count(None) < 2:
        raise typer.BadParameter("give only one of --extends, --like and --from")
    if sheet is not None and cards is None:
        raise typer.BadParameter("--sheet goes with --from")
    if cards is not None:
        files = _from_sheet(title, path, cards, sheet)
    else:
        if extends is not None:
            parent = Loader().load(extends)
            texts = {path.name: new_variant(title, path.name, seen_from(path, extends), parent)}
        else:
            texts = new_game(title, path.name, TEMPLATE if like is None else _starter(like))
        files = {path.with_name(file): text.encode() for file, text in texts.items()}
        _create(files)
    print(f"Wrote {joined(map(str, files))}. Open {path} in an editor, and try:")
    for verb in ("play", "validate", "test"):
        print(f"  tablerules {verb} {as_argument(str(path))}")


def _from_sheet(title: str, path: Path, cards: str, sheet: str | None) -> dict[Path, bytes]:
    document, place = open_sheet(cards), Path(cards).resolve()
    is_in_reach = any(map(place.is_relative_to, (path.parent.resolve(), Path.cwd().resolve())))
    copy = {} if is_in_reach else {path.with_name(title + place.suffix): document.data}
    named = seen_from(path, str(next(iter(copy), place)))
    draft = new_from_sheet(title, path.name, document, named, sheet)
    files = {path: draft.text.encode(), **copy}
    game = _create(files, explain=True)
    print(f"Read {joined(card_counts(game)) or 'no cards'} from {inert(cards)}, and assumed:")
    for line in draft.assumed:
        print(wrapped(line, 100, 2, hanging=2))
    for file in copy:
        print(f"A ruleset reads no file outside its folder, so the sheet is now a copy: {file}.")
    for warning in game.warnings:
        print(warning)
    return files


def _starter(kind: str) -> Path:
    known = starters()
    if kind not in known:
        hint = suggest(kind, known) or "`tablerules list` shows them"
        fail(f'there is no starter called "{kind}"; {hint}')
    return known[kind]


def _create(files: dict[Path, bytes], *, explain: bool = False) -> Game:
    """Write all the files or none. The first is the ruleset, whose mistakes `explain` prints."""
    with ExitStack() as undo:
        for path, content in files.items():
            refuse = partial(fail, f'"{path}" exists already. Choose another name')
            if os.path.lexists(path):
                refuse()
            try:
                write_whole(path, content, check=refuse)
                undo.callback(path.unlink)
            except FileNotFoundError:
                fail(f'there is no folder called "{path.parent}"')
            except OSError as error:
                fail(f'"{path}" cannot be written: {error.strerror}')
        try:
            game = load(next(iter(files)))
        except RulesetError as error:  # A parent may lie where the variant may not read.
            if explain:
                print(error, file=sys.stderr)
                fail("nothing was written")
            found = next(one for one in error.diagnostics if one.severity == "error")
            fail("; ".join([f"nothing was written: {found.message}", *found.hints]))
        undo.pop_all()
    return game
