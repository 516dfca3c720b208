"""Writes a file whole or not at all, and replaces only one that we wrote."""

from pathlib import Path

from tablerules.documents import MAKER
from tablerules.paper import PaperError
from tablerules.system.whole_files import write_whole

PAGE_OPENING = f"<!doctype html><!-- a {MAKER} rulebook -->"
_SIGNS = {
    ".pdf": (b"%PDF", f"/Creator ({MAKER})".encode()),
    ".png": (b"\x89PNG", f"Software\0{MAKER}".encode()),
    ".html": (PAGE_OPENING.encode(), b""),
}


def check_target(path: Path) -> None:
    """Refuse a file that is not ours. A command does so before its work, too."""
    opening, sign = _SIGNS[path.suffix.casefold()]
    try:
        if path.exists() and not path.is_file():
            raise PaperError(f'"{path}" is not a file')
        there = path.read_bytes() if path.exists() else b""
    except OSError as error:
        raise PaperError(f'cannot write "{path}": {error.strerror}') from None
    if there and not (there.startswith(opening) and sign in there):
        raise PaperError(
            f'"{path}" exists and was not made by {MAKER}, so it is left alone: choose another '
            "name, or remove it"
        )


def put(path: Path, content: bytes) -> None:
    check_target(path)
    try:
        write_whole(path, content, check=lambda: check_target(path))
    except OSError as error:
        raise PaperError(f'cannot write "{path}": {error.strerror}') from None
