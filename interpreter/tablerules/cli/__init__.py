"""Runs the `tablerules` command. Each subcommand has a thin module, imported when it is used."""

import gc
import io
import os
import sys

# Anything slow is imported only once `main` can catch a Ctrl-C. That includes `typing`.
# These four are built into Python, so no file in the working folder can stand in for them.
TYPE_CHECKING = False
if TYPE_CHECKING:
    import typer

INTERRUPTED = 130  # Shells report Ctrl-C with this status.
GROUPS = {
    "Write a game": ("new", "validate", "test", "show", "list"),
    "Play it": ("play", "serve", "resume", "replay"),
    "Learn whether it is good": ("playtest", "balance", "simulate", "compare"),
    "Put it on paper": ("print", "rules"),
    "For editors and programs": ("lsp", "schema"),
}
COMMANDS = tuple(name for names in GROUPS.values() for name in names)


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"tablerules {version('tablerules')}")
        sys.exit(0)


def build_app(commands: tuple[str, ...] = COMMANDS) -> "typer.Typer":
    from importlib import import_module
    from typing import Annotated

    import typer

    from tablerules.cli.help_page import grouped
    from tablerules.cli.plain_values import QuickCommand

    flag = typer.Option(
        "--version", callback=_print_version, is_eager=True, help="Print the version."
    )
    app = typer.Typer(
        cls=grouped(GROUPS),
        add_completion=False,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
    )

    @app.callback()
    def tablerules(version: Annotated[bool, flag] = False) -> None:
        """Write down a card or tabletop game in YAML, then check, play, playtest and print it."""

    for name in commands:
        app.command(name, cls=QuickCommand)(import_module(f"{__name__}.{name}_command").command)
    return app


def main() -> None:
    try:
        _run(_start())
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)


def _start() -> "typer.Typer":
    """Import the command. Ctrl-C exits at once, as an import may swallow or wrap an exception."""
    import signal

    is_usual = signal.getsignal(signal.SIGINT) is signal.default_int_handler
    if is_usual:
        signal.signal(signal.SIGINT, lambda *_: os._exit(INTERRUPTED))
    try:
        # Searching all imported modules for garbage, now and at exit, takes a fifth of a short run.
        gc.set_threshold(250_000)
        # Importing only the command that is asked for keeps the start quick.
        app = build_app(tuple(name for name in sys.argv[1:2] if name in COMMANDS) or COMMANDS)
        gc.freeze()
        return app
    finally:
        if is_usual:
            signal.signal(signal.SIGINT, signal.default_int_handler)


def _run(app: "typer.Typer") -> None:
    from tablerules.diagnostics.diagnostic import RulesetError
    from tablerules.diagnostics.wording import inert
    from tablerules.system import UserFacingError

    if sys.stdout is None:
        sys.exit("error: standard output is closed")
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace" if stream is sys.stdin else "backslashreplace")
    try:
        app(prog_name="tablerules")
    except RulesetError as error:
        print(error, file=sys.stderr)
        sys.exit(1)
    except UserFacingError as error:
        print(f"error: {inert(str(error))}", file=sys.stderr)
        sys.exit(1)
    except OSError as error:  # The disk behind standard output may be full.
        _give_up_output(error)
    finally:
        _flush()
        gc.freeze()


def _flush() -> None:
    try:
        sys.stdout.flush()
    except OSError as error:
        _give_up_output(error)


def _give_up_output(error: OSError) -> None:
    """Drop the output that Python would try to write at exit. A reader like `head` may leave."""
    from tablerules.diagnostics.wording import inert

    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    if not isinstance(error, BrokenPipeError):
        sys.exit(inert(f"error: {error.filename or 'the output'}: {error.strerror or error}"))
