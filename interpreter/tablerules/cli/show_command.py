"""`tablerules show`."""

import io
import sys
from typing import Annotated

import typer

from tablerules.authoring.changes import changed_lines
from tablerules.cli.arguments import GameArgument, fail
from tablerules.compiler.loader import Compiled
from tablerules.diagnostics.diagnostic import RulesetError, has_errors
from tablerules.diagnostics.limits import FILE_BYTES
from tablerules.source.ruleset_source import read_ruleset
from tablerules.source.yaml.yaml_writer import to_yaml


def command(
    game: GameArgument,
    diff: Annotated[
        bool, typer.Option("--diff", help="Print only the rules that a variant changes.")
    ] = False,
) -> None:
    """Print a ruleset as one file, with its variants and cards."""
    source = read_ruleset(game)
    Compiled(source)  # a part with a mistake would be left out without a word
    if not diff:
        if has_errors(mistakes := source.examples()[1]):
            raise RulesetError(mistakes)
        # It is a file, so it must not lose characters to the encoding of a console.
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8")
        print(text := to_yaml(source, examples=True), end="")
        if len(text.encode()) > FILE_BYTES:
            note = f"This is over {FILE_BYTES:,} bytes, so it will not load as one file."
            print(note, file=sys.stderr)
        return
    parent = source.parent()
    if parent is None:
        fail(f'"{game}" is no variant: it has no `extends`')
    lines = list(changed_lines(to_yaml(parent, examples=False), to_yaml(source, examples=False)))
    for line in lines:
        typer.secho(line, fg={"-": "red", "+": "green"}.get(line[0]))
    if not lines:
        print("It changes no rule.", file=sys.stderr)
