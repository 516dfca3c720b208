"""Files that a run writes. They are opened before it starts, and put in place when it is over."""

import os
import sys
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from tablerules.measure import SimulationError
from tablerules.records.storage import put_in_place, sync_file, sync_folder

_BYTE_ORDER_MARK = "\ufeff"


class Kind(NamedTuple):
    what: str
    opening: str  # by which a file of this kind is known again
    mark: str = ""


# Without the mark, Excel would not read the file as UTF-8.
CSV = Kind("list of games", "game,seed,ending,", _BYTE_ORDER_MARK)
PAGE = Kind("report", "<!doctype html><!-- a tablerules report -->")


class OutputFile:
    """Replaces only its own kind, as any other file may be a ruleset or one's list of cards."""

    def __init__(self, path: Path, kind: Kind) -> None:
        self._path, self._kind = path, kind
        self._draft: Path | None = None
        self._failed = False
        self.target = Path(os.path.realpath(path))
        with self._explained():
            if path.exists() and not path.is_file():
                self._stream = path.open("wb", buffering=0)  # a pipe or a device
            else:
                self._check_target()
                name = f"{self.target.name[:40]}.{os.urandom(3).hex()}.part"
                self._draft = self.target.with_name(name)
                self._stream = self._draft.open("xb", buffering=0)
        self._mark = kind.mark

    def write(self, text: str) -> None:
        data, self._mark = (self._mark + text).encode(errors="replace"), ""
        with self._explained():
            while data:
                data = data[self._stream.write(data) :]

    def keep(self) -> None:
        """Put the file in place, unless writing it has failed or never began."""
        if self._failed or not self._draft or not self._stream.tell():
            return
        draft, self._draft = self._draft, None
        try:
            with self._explained():
                sync_file(self._stream.fileno())
                self._stream.close()
                if self._check_target():
                    draft.chmod(self.target.stat().st_mode)
                put_in_place(draft, self.target)
                sync_folder(self.target.parent)
        except SimulationError as error:
            raise SimulationError(f'{error}. The result is in "{draft}"') from None

    def close(self) -> None:
        with suppress(OSError):
            self._stream.close()
            if self._draft:
                self._draft.unlink()

    def _check_target(self) -> bool:
        """Whether it exists. Opening it for writing, which changes nothing, shows that we may."""
        try:
            stream = self.target.open("r+b")
        except FileNotFoundError:
            return False
        with stream:
            start = stream.read(200).decode(errors="replace").removeprefix(_BYTE_ORDER_MARK)
            if _is_standard_output(stream.fileno()):
                raise SimulationError(f'standard output already goes to "{self._path}"')
        if start and not start.startswith(self._kind.opening):
            raise SimulationError(
                f'"{self._path}" exists and is not an earlier {self._kind.what}, so it is left '
                "alone: choose another name, or remove it"
            )
        return True

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            self._failed = True
            raise SimulationError(f'cannot write "{self._path}": {error.strerror}') from None


def _is_standard_output(descriptor: int) -> bool:
    try:
        return os.path.sameopenfile(descriptor, sys.stdout.fileno())
    except OSError:
        return False


@contextmanager
def open_outputs(paths: Mapping[Kind, Path | None]) -> Iterator[dict[Kind, OutputFile]]:
    """A file that is not kept by the end leaves no trace."""
    files: dict[Kind, OutputFile] = {}
    with ExitStack() as cleanup:
        for kind, path in paths.items():
            if path is not None:
                file = OutputFile(path, kind)
                cleanup.callback(file.close)
                if any(file.target == other.target for other in files.values()):
                    raise SimulationError(f'"{path}" is named for two different files')
                files[kind] = file
        yield files
