"""Says where saved games lie, and keeps one from overwriting what is not its own."""

import errno
import hashlib
import os
import re
import time
from collections.abc import Sequence
from contextlib import suppress
from io import FileIO
from pathlib import Path

from platformdirs import user_data_path

from tablerules.diagnostics.wording import inert
from tablerules.system.whole_files import patiently, sync_to_disk, write_all, write_whole

Patch = tuple[int, bytes]  # These bytes are written over those at that place.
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
    """Replaces or patches a file, and only while it holds what we put or found there."""

    def __init__(self, path: Path, *, replace: bool = False, automatic: bool = False) -> None:
        self.path = path
        self.automatic = automatic  # Nobody asked for it, so it goes when the game is over.
        self._found: bytes | None = None  # This is the digest of what was there before.
        self._content: bytearray | None = None
        self._stamp: object = None
        if replace:
            with suppress(OSError):  # Writing will report it.
                self._found = patiently(self._digest)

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
        """Write the file, or raise OSError and leave it as it was."""
        if self.automatic:
            self.path.parent.mkdir(parents=True, exist_ok=True)
        data = content.encode() if isinstance(content, str) else content
        write_whole(self.path, data, self._check_unchanged)
        self._content, self._stamp = bytearray(data), None
        with suppress(OSError):
            self._stamp = _stamp(self.path.stat())

    def patch(self, rounds: Sequence[Sequence[Patch]]) -> bool:
        """Write over parts of the file, with each round on the disk before the next begins.

        Return False if the file may not be as we left it. On an error, the old bytes are put back.
        """
        try:
            stream = FileIO(self.path, "r+")
        except OSError:
            return False
        with stream:
            content, undone = self._content, list[Patch]()
            if content is None or _stamp(os.fstat(stream.fileno())) != self._stamp:
                return False
            try:
                for patches in rounds:
                    for place, data in patches:
                        undone.append((place, bytes(content[place : place + len(data)])))
                        _put(stream, content, place, data)
                    sync_to_disk(stream.fileno())
            except BaseException:
                for place, data in reversed(undone):
                    with suppress(OSError):
                        _put(stream, content, place, data)
                raise
            self._stamp = _stamp(os.fstat(stream.fileno()))
        return True

    @property
    def _known(self) -> bytes | None:
        return self._found if self._content is None else hashlib.sha256(self._content).digest()

    def _check_unchanged(self) -> None:
        if patiently(self._digest) not in (None, self._known):
            raise OSError(errno.EEXIST, "Something else has written that file")

    def remove(self) -> None:
        with suppress(OSError):
            if self._known is not None and patiently(self._digest) == self._known:
                patiently(self.path.unlink)

    def _digest(self) -> bytes | None:
        """Hash the contents alone, since backups and shared drives change a file's times."""
        if not self.path.is_file():
            return None
        with self.path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").digest()


def _put(stream: FileIO, content: bytearray, place: int, data: bytes) -> None:
    stream.seek(place)
    write_all(stream, data)
    content[place : place + len(data)] = data


def _stamp(status: os.stat_result) -> object:
    return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns


def why_not_saved(path: Path, error: OSError) -> str:
    return inert(f"The game cannot be saved to {path}: {error.strerror or error}.")
