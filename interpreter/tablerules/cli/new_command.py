"""`tablerules new`."""

import os
from contextlib import ExitStack
from pathlib import Path
from typing import Annotated

import typer

from tablerules.authoring.starters import TEMPLATE, new_game, new_variant
from tablerules.checks.setups import as_argument
from tablerules.cli.arguments import fail
from tablerules.compiler.loader import Compiled, load
from tablerules.diagnostics.diagnostic import RulesetError
from tablerules.diagnostics.wording import joined, suggest
from tablerules.source.bundled import bundled_rulesets, starters
from tablerules.source.ruleset_source import read_ruleset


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
) -> None:
    """Write a small game or a variant to start from. Nothing is overwritten."""
    if not name.isprintable():
        fail(f'"{name}" has a character that cannot stand in a name')
    path = Path(name if name.lower().endswith((".yaml", ".yml")) else f"{name}.yaml")
    title = path.name.rpartition(".")[0].strip()
    if not title:
        fail("the new ruleset needs a name")
    if extends is not None and like is not None:
        raise typer.BadParameter("give only one of --extends and --like")
    if extends is not None:
        parent = Compiled(read_ruleset(extends))
        texts = {path.name: new_variant(title, path.name, _seen_from(path, extends), parent)}
    else:
        texts = new_game(title, path.name, TEMPLATE if like is None else _starter(like))
    files = {path.with_name(file): text.encode() for file, text in texts.items()}
    _create(files)
    print(f"Wrote {joined(map(str, files))}. Open {path} in an editor, and try:")
    for verb in ("play", "validate", "test"):
        print(f"  tablerules {verb} {as_argument(str(path))}")


def _starter(kind: str) -> Path:
    known = starters()
    if kind not in known:
        hint = suggest(kind, known) or "`tablerules list` shows them"
        fail(f'there is no starter called "{kind}"; {hint}')
    return known[kind]


def _seen_from(path: Path, extends: str) -> str:
    """`extends` starts at the variant's own folder."""
    if extends in bundled_rulesets():
        return extends
    relative = Path(os.path.relpath(Path(extends).resolve(), path.parent.resolve())).as_posix()
    if not relative.isprintable():
        fail(f'"{relative}" has a character that cannot stand in a ruleset')
    return f"./{relative}" if relative in bundled_rulesets() else relative


def _create(files: dict[Path, bytes]) -> None:
    """Writes all the files or none. The first is the ruleset."""
    with ExitStack() as undo:
        for path, content in files.items():
            try:
                with path.open("xb") as stream:
                    undo.callback(path.unlink)
                    stream.write(content)
            except FileExistsError:
                fail(f'"{path}" exists already. Choose another name')
            except FileNotFoundError:
                fail(f'there is no folder called "{path.parent}"')
            except OSError as error:
                fail(f'"{path}" cannot be written: {error.strerror}')
        try:
            load(next(iter(files)))
        except RulesetError as error:  # such as a parent that lies where the variant may not read
            found = next(one for one in error.diagnostics if one.severity == "error")
            fail("; ".join([f"nothing was written: {found.message}", *found.hints]))
        undo.pop_all()
