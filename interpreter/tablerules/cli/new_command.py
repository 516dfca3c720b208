"""`tablerules new`."""

import os
from pathlib import Path
from typing import Annotated

import typer

from tablerules.authoring.starters import new_game, new_variant
from tablerules.checks.setups import as_argument
from tablerules.cli.arguments import fail
from tablerules.compiler.loader import Compiled, load
from tablerules.diagnostics.diagnostic import RulesetError
from tablerules.source.bundled import bundled_rulesets
from tablerules.source.ruleset_source import read_ruleset


def command(
    name: Annotated[str, typer.Argument(metavar="NAME", help="The file is called NAME.yaml.")],
    extends: Annotated[
        str | None,
        typer.Option("--extends", metavar="GAME", help="Write a variant of this game or file."),
    ] = None,
) -> None:
    """Write a small game or a variant to start from. Nothing is overwritten."""
    if not name.isprintable():
        fail(f'"{name}" has a character that cannot stand in a name')
    path = Path(name if name.lower().endswith((".yaml", ".yml")) else f"{name}.yaml")
    title = path.name.rpartition(".")[0].strip()
    if not title:
        fail("the new ruleset needs a name")
    if extends is None:
        text = new_game(title, str(path))
    else:
        parent = Compiled(read_ruleset(extends))
        text = new_variant(title, str(path), _seen_from(path, extends), parent)
    _create(path, text)
    print(f"Wrote {path}. Open it in an editor, and try:")
    for verb in ("play", "validate", "test"):
        print(f"  tablerules {verb} {as_argument(str(path))}")


def _seen_from(path: Path, extends: str) -> str:
    """`extends` starts at the variant's own folder."""
    if extends in bundled_rulesets():
        return extends
    relative = Path(os.path.relpath(Path(extends).resolve(), path.parent.resolve())).as_posix()
    if not relative.isprintable():
        fail(f'"{relative}" has a character that cannot stand in a ruleset')
    return f"./{relative}" if relative in bundled_rulesets() else relative


def _create(path: Path, text: str) -> None:
    try:
        file = path.open("x", encoding="utf-8")
    except FileExistsError:
        fail(f'"{path}" exists already. Choose another name')
    except FileNotFoundError:
        fail(f'there is no folder called "{path.parent}"')
    except OSError as error:
        fail(f'"{path}" cannot be written: {error.strerror}')
    try:
        with file:
            file.write(text)
        load(path)
    except OSError as error:
        path.unlink()
        fail(f'"{path}" cannot be written: {error.strerror}')
    except RulesetError as error:  # such as a parent that lies where the variant may not read
        path.unlink()
        found = error.diagnostics[0]
        fail("; ".join([f"nothing was written: {found.message}", *found.hints]))
