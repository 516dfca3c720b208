"""Says where saved games lie, and keeps one from overwriting what is not its own."""

import errno
import hashlib
import os
import re
import time
from contextlib import suppress
from pathlib import Path

from platformdirs import user_data_path

from tablerules.diagnostics.wording import inert
from tablerules.system.whole_files import patiently, write_whole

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
    """Replaces a file whole, and only while it holds what we put or found there."""

    def __init__(self, path: Path, *, replace: bool = False, automatic: bool = False) -> None:
        self.path = path
        self.automatic = automatic  # Nobody asked for it, so it goes when the game is over.
        self._known: bytes | None = None
        if replace:
            with suppress(OSError):  # Writing will report it.
                self._known = patiently(self._digest)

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
        written = hashlib.sha256(data).digest()
        write_whole(self.path, data, self._check_unchanged)
        self._known = written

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


def why_not_saved(path: Path, error: OSError) -> str:
    return inert(f"The game cannot be saved to {path}: {error.strerror or error}.")
