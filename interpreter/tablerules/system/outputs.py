"""Opens the files of a long run before it starts, and puts them in place at its end."""

import os
import sys
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from tablerules.system import UserFacingError
from tablerules.system.whole_files import PartialFile, write_all

BYTE_ORDER_MARK = "\ufeff"


class FileKind(NamedTuple):
    what: str
    opening: str | None  # A file of this kind is known again by it. Without one, none is replaced.
    mark: str = ""


class OutputFile:
    """Replaces only its own kind, as any other file may be a ruleset or one's list of cards."""

    def __init__(self, path: Path, kind: FileKind) -> None:
        self._path, self._kind, self._mark = path, kind, kind.mark
        self._partial: PartialFile | None = None
        self._failed = False
        with self._explained():
            if path.exists() and not path.is_file():
                self._stream = path.open("wb", buffering=0)  # It is a pipe or a device.
            else:
                self._check_target()
                self._partial = PartialFile(path)
                self._stream = self._partial.stream

    def write(self, text: str) -> None:
        data, self._mark = (self._mark + text).encode(errors="replace"), ""
        with self._explained():
            write_all(self._stream, data)

    def keep(self) -> None:
        """Put the file in place, unless writing it has failed or never began."""
        if self._failed or not self._partial or not self._stream.tell():
            return
        partial, self._partial = self._partial, None
        try:
            with self._explained():
                partial.put_in_place(self._check_target)
        except UserFacingError as error:
            raise UserFacingError(f'{error}. The result is in "{partial.path}"') from None

    def close(self) -> None:
        with suppress(OSError):
            self._stream.close()
        if self._partial:
            self._partial.discard()

    def _check_target(self) -> None:
        try:
            stream = self._path.open("r+b")  # This changes nothing, but shows that we may write.
        except FileNotFoundError:
            return
        with stream:
            start = stream.read(200).decode(errors="replace").removeprefix(BYTE_ORDER_MARK)
            if _is_standard_output(stream.fileno()):
                raise UserFacingError(f'standard output already goes to "{self._path}"')
        what, opening, _ = self._kind
        if start and not (opening and start.startswith(opening)):
            why = f"and is not an earlier {what}" if opening else "already"
            hint = "choose another name, or remove it"
            raise UserFacingError(f'"{self._path}" exists {why}, so it is left alone: {hint}')

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            self._failed = True
            raise UserFacingError(f'cannot write "{self._path}": {error.strerror}') from None


def _is_standard_output(descriptor: int) -> bool:
    try:
        return os.path.sameopenfile(descriptor, sys.stdout.fileno())
    except OSError:
        return False


@contextmanager
def open_outputs(paths: Mapping[FileKind, Path | None]) -> Iterator[dict[FileKind, OutputFile]]:
    """Open a file for each path that is given. One that is not kept by the end leaves no trace."""
    files, targets = dict[FileKind, OutputFile](), set[str]()
    with ExitStack() as cleanup:
        for kind, path in paths.items():
            if path is not None:
                if (target := os.path.realpath(path)) in targets:
                    raise UserFacingError(f'"{path}" is named for two different files')
                targets.add(target)
                files[kind] = OutputFile(path, kind)
                cleanup.callback(files[kind].close)
        yield files
