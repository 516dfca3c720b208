"""Text that goes to standard output, or with `--out` to a file."""

import io
import sys
from pathlib import Path
from typing import Annotated

import typer

from tablerules.cli.arguments import fail
from tablerules.records.storage import SaveFile

Out = Annotated[
    Path | None, typer.Option("--out", metavar="FILE", help="Write it to this file, as UTF-8.")
]


def put_text(text: str, out: Path | None, opening: str | None = None) -> None:
    """A file is replaced only if nothing is lost: it is empty, the same, or has that `opening`."""
    if out is None:
        # It is a file, so it must not lose characters to the encoding of a console.
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8")
        print(text, end="")
        return
    try:
        file = SaveFile(out, replace=True)
        there = out.read_bytes() if out.is_file() else b""
        if there not in (b"", text.encode()) and not (
            opening and there.startswith(opening.encode())
        ):
            fail(f'"{out}" exists already, and is left alone: choose another name, or remove it')
        file.write(text)
    except OSError as error:
        fail(f'cannot write "{out}": {error.strerror}')
