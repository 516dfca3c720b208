"""Where saved games lie, and how one is written without ever being half there."""

import errno
import os
import re
import time
from contextlib import suppress
from pathlib import Path

from platformdirs import user_data_path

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
        self._known = self._identity() if replace else None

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
        draft = target.with_name(f".tablerules-{os.urandom(6).hex()}.tmp")
        try:
            with draft.open("xb") as file:
                file.write(content.encode() if isinstance(content, str) else content)
                file.flush()
                os.fsync(file.fileno())
            if (present := self._identity()) is not None:
                if present != self._known:
                    raise OSError(errno.EEXIST, "Something else has written that file")
                draft.chmod(target.stat().st_mode)
            written = _identity(draft.stat())
            os.replace(draft, target)
            self._known = written
        except BaseException:
            with suppress(OSError):
                draft.unlink()
            raise
        sync_folder(target.parent)

    def remove(self) -> None:
        if self._known is not None and self._identity() == self._known:
            with suppress(OSError):
                self.path.unlink()

    def _identity(self) -> tuple[int, int] | None:
        try:
            return _identity(self.path.stat())
        except OSError:
            return None


def sync_folder(folder: Path) -> None:
    """Makes a file's new name outlast a power cut. Windows and some drives cannot, and need not."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def _identity(status: os.stat_result) -> tuple[int, int]:
    return status.st_mtime_ns, status.st_size
