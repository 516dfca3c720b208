"""Prints a resolved ruleset, or the rules in which two differ."""

import sys
from typing import Annotated

import typer

from tablerules.authoring.ruleset_diff import changed_rules
from tablerules.cli.arguments import GameArgument, Out, fail, put_text
from tablerules.cli.loading import Loader
from tablerules.diagnostics.diagnostic import RulesetError, has_errors
from tablerules.diagnostics.limits import FILE_BYTES
from tablerules.source.yaml.writer import to_yaml


def command(
    game: GameArgument,
    other: Annotated[
        str | None,
        typer.Argument(metavar="[OTHER]", help="With --diff: the ruleset that GAME has become."),
    ] = None,
    diff: Annotated[
        bool,
        typer.Option("--diff", help="Print only the rules that a variant, or OTHER, changes."),
    ] = False,
    out: Out = None,
) -> None:
    """Print a ruleset as one file, with its variants and cards."""
    if other is not None and not diff:
        raise typer.BadParameter("to compare two rulesets, add --diff")
    loader = Loader()  # Unchecked, a part with a mistake would be left out without a word.
    source = loader.load(game).source
    if not diff:
        if has_errors(mistakes := source.examples()[1]):
            raise RulesetError(mistakes)
        put_text(text := to_yaml(source, examples=True), out)
        if len(text.encode()) > FILE_BYTES:
            note = f"This is over {FILE_BYTES:,} bytes, so it will not load as one file."
            print(note, file=sys.stderr)
        return
    old, new = (source.parent(), source) if other is None else (source, loader.load(other).source)
    if old is None:
        fail(f'"{game}" is no variant: it has no `extends`. Name a second ruleset to compare with')
    lines = list(changed_rules(old, new))
    if out:
        put_text("".join(f"{line}\n" for line in lines), out)
    else:
        for line in lines:
            typer.secho(line, fg={"-": "red", "+": "green"}.get(line[0]))
    if not lines:
        print("It changes no rule." if other is None else "No rule differs.", file=sys.stderr)
