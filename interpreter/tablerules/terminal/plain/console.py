"""Prints and reads lines. Everything that is printed passes through here and stays text."""

import os
import shutil
import sys
from collections.abc import Iterable

from rich.cells import cell_len

from tablerules.diagnostics.wording import inert
from tablerules.system.text import wrapped

_CLEAR = "\x1b[H\x1b[2J\x1b[3J"  # The last code also empties the scrollback.
_NARROWEST = 30


def in_terminal() -> bool:
    return all(stream is not None and stream.isatty() for stream in (sys.stdin, sys.stdout))


def say(*lines: str) -> None:
    say_all(lines)


def say_all(lines: Iterable[str]) -> None:
    """Print the lines in one write, so that a race's card and its keys appear together."""
    if text := "".join(f"{_fitted(inert(line))}\n" for line in lines):
        sys.stdout.write(text)
        sys.stdout.flush()


def _fitted(line: str) -> str:
    """Wrap a line that a terminal would break in mid-word. A script gets it whole."""
    width = max(_NARROWEST, shutil.get_terminal_size().columns)
    if cell_len(line) <= width or not sys.stdout.isatty():
        return line
    return wrapped(line.lstrip(), width, margin=len(line) - len(line.lstrip()), hanging=4)


def ask(prompt: str) -> str:
    """Read a line, or raise EOFError at the end of the input."""
    print(inert(prompt), end="", flush=True)
    line = sys.stdin.readline() if sys.stdin else ""
    if not line:
        raise EOFError
    typed = line.lstrip("\ufeff").strip()
    if not in_terminal():
        say(typed)  # A transcript then reads like a screen.
    return typed


def confirm(question: str) -> bool:
    return ask(f"{question} [y/N] ").casefold() in ("y", "yes")


def clear() -> None:
    if sys.platform == "win32":  # Its older console would print the codes, and hide nothing.
        sys.stdout.flush()
        os.system("cls")
    else:
        print(_CLEAR, end="", flush=True)
