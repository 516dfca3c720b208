"""Commands as a person must type them into their shell."""

import re
import shlex
import sys


def quoted(word: str) -> str:
    """cmd.exe would keep single quotes. It and PowerShell both take double ones."""
    if sys.platform != "win32":
        return shlex.quote(word)
    if re.fullmatch(r"[\w+=:./\\-]+", word):
        return word
    # Backslashes count double before a quote.
    return '"' + re.sub(r'(\\*)("|\Z)', r"\1\1\2\2", word) + '"'


def as_argument(path: str) -> str:
    """The same for a ruleset's name or a path. A lone `-` stands for standard input."""
    return quoted(f"./{path}" if path.startswith("-") and path != "-" else path)
