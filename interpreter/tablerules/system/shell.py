"""Quotes commands as a person must type them into their shell."""

import re
import shlex
import sys


def quoted(word: str) -> str:
    """Quote a word. cmd.exe would keep single quotes, but it and PowerShell take double ones."""
    if sys.platform != "win32":
        return shlex.quote(word)
    if re.fullmatch(r"[\w+=:./\\-]+", word):
        return word
    # Backslashes count double before a quote.
    return '"' + re.sub(r'(\\*)("|\Z)', r"\1\1\2\2", word) + '"'


def as_argument(path: str) -> str:
    """Quote a ruleset's name or a path. A lone `-` stands for standard input."""
    return quoted(f"./{path}" if path.startswith("-") and path != "-" else path)
