"""The `tablerules` command: one thin module for each subcommand."""

import gc
import io
import os
import sys
from importlib import import_module

import typer

from tablerules.diagnostics.diagnostic import RulesetError

COMMANDS = (
    *("list", "play", "resume", "replay", "rules"),
    *("new", "validate", "test", "show", "schema"),
    *("simulate", "compare"),
)


def build_app(commands: tuple[str, ...] = COMMANDS) -> typer.Typer:
    app = typer.Typer(
        add_completion=False,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
    )

    @app.callback()
    def tablerules() -> None:
        """Write down a card or tabletop game in YAML, then check it, play it and measure it."""

    for name in commands:
        app.command(name)(import_module(f"{__name__}.{name}_command").command)
    return app


def main() -> None:
    # Searching all imported modules for garbage, now and at exit, takes a fifth of a short run.
    gc.freeze()
    gc.set_threshold(250_000)
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace" if stream is sys.stdin else "backslashreplace")
    # Importing only the command that is asked for keeps the start quick.
    asked = tuple(name for name in sys.argv[1:2] if name in COMMANDS)
    try:
        build_app(asked or COMMANDS)(prog_name="tablerules")
    except RulesetError as error:
        print(error, file=sys.stderr)
        sys.exit(1)
    finally:
        _flush()
        gc.freeze()


def _flush() -> None:
    """A reader such as `head` may have left. Python would complain about that as it exits."""
    try:
        sys.stdout.flush()
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
