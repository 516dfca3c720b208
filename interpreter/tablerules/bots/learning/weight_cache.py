"""Keeps trained weights in the user's cache folder. Any failure is just a miss."""

import os
import tempfile
from contextlib import suppress
from pathlib import Path

from platformdirs import user_cache_path

from tablerules.bots.learning.weights import Weights, unpacked

CACHE_BYTES = 200 * 2**20
_LARGEST_FILE = 16 * 2**20


def _folder() -> Path:
    return user_cache_path("tablerules", appauthor=False) / "bots"


def fetch(name: str) -> Weights | None:
    try:
        path = _folder() / f"{name}.weights"
        with path.open("rb") as file:
            found = unpacked(file.read(_LARGEST_FILE), name)
    except (OSError, RuntimeError):  # there is no such file, or no home
        return None
    with suppress(OSError):
        path.touch()  # the longest unused go first
    return found


def keep(name: str, weights: Weights) -> None:
    """A file gets its name only once it is whole, and two trainings write the same bytes."""
    with suppress(OSError, RuntimeError):
        folder = _folder()
        folder.mkdir(parents=True, exist_ok=True)
        handle, unfinished = tempfile.mkstemp(".part", dir=folder)
        try:
            with open(handle, "wb") as file:
                file.write(weights.packed(name))
            os.replace(unfinished, folder / f"{name}.weights")
        finally:
            Path(unfinished).unlink(missing_ok=True)
        _trim(folder)


def _trim(folder: Path) -> None:
    files = []
    for path in (*folder.glob("*.weights"), *folder.glob("*.part")):
        with suppress(OSError):  # another process may be trimming too
            status = path.stat()
            files.append((status.st_mtime_ns, status.st_size, path))
    total = 0
    for _, size, path in sorted(files, reverse=True):
        total += size
        if total > CACHE_BYTES:
            with suppress(OSError):
                path.unlink()
