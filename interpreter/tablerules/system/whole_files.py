"""Writes a file whole, so that it is never found half there."""

import errno
import os
import stat
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from io import FileIO
from pathlib import Path
from typing import TypeVar

Result = TypeVar("Result")
_WAIT_SECONDS = (0.01, 0.03, 0.1, 0.3, 0.6, 1)
_NEW_FILE_MODE = 0o666  # The umask takes its share off.


def write_whole(path: Path, content: str | bytes, check: Callable[[], None] = lambda: None) -> None:
    """Write a file, or raise OSError and leave it as it was.

    `check` runs just before an existing file is replaced, and may raise an error to prevent that.
    """
    partial = PartialFile(path)
    try:
        write_all(partial.stream, content.encode() if isinstance(content, str) else content)
        partial.put_in_place(check)
    finally:
        partial.discard()


class PartialFile:
    """Grows beside its target, and takes the target's name when it is whole.

    A symbolic link is followed and stays a link. A file that is replaced keeps its permissions.
    """

    def __init__(self, path: Path) -> None:
        try:
            status = path.stat()  # Unlike `exists`, this reports a circle of links.
        except FileNotFoundError:
            mode = _NEW_FILE_MODE
        else:
            if not (stat.S_ISREG(status.st_mode) and os.access(path, os.W_OK)):
                raise OSError(errno.EACCES, "It is not a file that may be written")
            mode = stat.S_IMODE(status.st_mode)
        self.target = target = Path(os.path.realpath(path))
        self.path = target.with_name(f"{target.name[:40]}.{os.urandom(3).hex()}.part")
        # A private file's contents stay private while they are written, and if we are killed.
        self.stream = FileIO(self.path, "xb", opener=lambda name, flags: os.open(name, flags, mode))

    def put_in_place(self, check: Callable[[], None]) -> None:
        sync_to_disk(self.stream.fileno())
        self.stream.close()
        if self.target.exists():
            check()
            self.path.chmod(self.target.stat().st_mode)
        patiently(lambda: os.replace(self.path, self.target))
        _sync_folder(self.target.parent)

    def discard(self) -> None:
        """Remove the file, unless it has been put in place."""
        with suppress(OSError):
            self.stream.close()
        with suppress(OSError):
            self.path.unlink()


def write_all(stream: FileIO, data: bytes) -> None:
    """Write to an unbuffered stream, which may take only a part at a time."""
    while data:
        data = data[stream.write(data) :]


def patiently(work: Callable[[], Result]) -> Result:
    """Try again for a while: Windows refuses a file as long as a virus scanner has it open."""
    for seconds in _WAIT_SECONDS:
        with suppress(PermissionError):
            return work()
        time.sleep(seconds)
    return work()


def sync_to_disk(descriptor: int) -> None:
    # On macOS, `fsync` leaves the data in the drive's cache, but network drives take nothing else.
    if sys.platform == "darwin":
        import fcntl

        with suppress(OSError):
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
    os.fsync(descriptor)


def _sync_folder(folder: Path) -> None:
    """Make a file's new name outlast a power cut. Windows and some drives cannot, and need not."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            sync_to_disk(descriptor)
        finally:
            os.close(descriptor)
