"""Starts the language server."""

import sys
from typing import Annotated

import typer


def command(
    stdio: Annotated[bool, typer.Option("--stdio", hidden=True)] = True,  # Some editors pass it.
) -> None:
    """Help an editor as you type. This is a language server on standard input and output."""
    from tablerules.editor.language_server import serve  # At the top, it would slow down --help.

    if sys.stdin.isatty():
        print(
            "This waits for an editor, which starts it by itself. Ctrl-D ends it.", file=sys.stderr
        )
    serve()
