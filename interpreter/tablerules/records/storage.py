"""Where saved games lie, and how one is written without ever being half there."""

import errno
import hashlib
import os
import re
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from platformdirs import user_data_path

Result = TypeVar("Result")
_WAITS = (0.01, 0.03, 0.1, 0.3, 0.6, 1)  # seconds, for a file that another program has open
_LONGEST_STEM = 40
_OWN_NAME = re.compile(r".+-\d{8}-\d{6}-[0-9a-f]{4}\.json")


def games_folder() -> Path:
    return user_data_path("tablerules", appauthor=False) / "games"


def latest_kept_game() -> Path | None:
    try:
        return max(games_folder().glob("*.json"), key=lambda path: path.stat().st_mtime_ns)
    except (OSError, ValueError):
        return None


class SaveFile:
    """A file that is replaced whole, and only while it holds what we put or found there."""

    def __init__(self, path: Path, *, replace: bool = False, automatic: bool = False) -> None:
        self.path = path
        self.automatic = automatic  # nobody asked for it, so it goes when the game is over
        self._known: bytes | None = None
        if replace:
            with suppress(OSError):  # Writing will report it.
                self._known = _patiently(self._digest)

    @classmethod
    def in_games_folder(cls, title: str) -> "SaveFile":
        stem = "-".join(re.findall(r"\w+", title.casefold()))[:_LONGEST_STEM] or "game"
        name = f"{stem}-{time.strftime('%Y%m%d-%H%M%S')}-{os.urandom(2).hex()}.json"
        return cls(games_folder() / name, automatic=True)

    @classmethod
    def resumed(cls, path: Path) -> "SaveFile":
        automatic = path.absolute().parent == games_folder() and _OWN_NAME.fullmatch(path.name)
        return cls(path, replace=True, automatic=bool(automatic))

    def write(self, content: str | bytes) -> None:
        """Raises OSError, and then leaves the file as it was."""
        target = Path(os.path.realpath(self.path))
        if self.automatic:
            target.parent.mkdir(parents=True, exist_ok=True)
        if target.exists() and not (target.is_file() and os.access(target, os.W_OK)):
            raise OSError(errno.EACCES, "It is not a file that may be written")
        data = content.encode() if isinstance(content, str) else content
        draft = target.with_name(f".tablerules-{os.urandom(6).hex()}.tmp")
        try:
            with draft.open("xb") as file:
                file.write(data)
                file.flush()
                sync_file(file.fileno())
            if (present := _patiently(self._digest)) is not None:
                if present != self._known:
                    raise OSError(errno.EEXIST, "Something else has written that file")
                draft.chmod(target.stat().st_mode)
            written = hashlib.sha256(data).digest()
            put_in_place(draft, target)
            self._known = written
        except BaseException:
            with suppress(OSError):
                draft.unlink()
            raise
        sync_folder(target.parent)

    def remove(self) -> None:
        with suppress(OSError):
            if self._known is not None and _patiently(self._digest) == self._known:
                _patiently(self.path.unlink)

    def _digest(self) -> bytes | None:
        """Of the contents alone, since backups and shared drives change a file's times."""
        if not self.path.is_file():
            return None
        with self.path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").digest()


def put_in_place(draft: Path, target: Path) -> None:
    _patiently(lambda: os.replace(draft, target))


def _patiently(work: Callable[[], Result]) -> Result:
    """Windows refuses a file for as long as a virus scanner or an indexer has it open."""
    for seconds in _WAITS:
        with suppress(PermissionError):
            return work()
        time.sleep(seconds)
    return work()


def sync_file(descriptor: int) -> None:
    """On macOS, `fsync` leaves the data in the drive's cache. Network drives take nothing else."""
    if sys.platform == "darwin":
        import fcntl

        with suppress(OSError):
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
    os.fsync(descriptor)


def sync_folder(folder: Path) -> None:
    """Makes a file's new name outlast a power cut. Windows and some drives cannot, and need not."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            sync_file(descriptor)
        finally:
            os.close(descriptor)
