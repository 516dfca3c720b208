"""Opens the files that a ruleset names, and no others."""

import os
import stat
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import NamedTuple

from tablerules.diagnostics import limits
from tablerules.diagnostics.catalogue import FORBIDDEN_FILE, INPUT_TOO_LARGE, UNREADABLE_FILE
from tablerules.diagnostics.hints import (
    did_you_mean,
)
from tablerules.diagnostics.span import SourceFile, Span, whole
from tablerules.diagnostics.wording import closest
from tablerules.source import bundled
from tablerules.source.encodings import decode
from tablerules.source.tree import Node

_SUFFIXES = (".yaml", ".yml", ".csv", ".tsv", ".txt", ".xlsx", ".ods")
_ARCHIVE = b"PK\x03\x04"
STANDARD_INPUT, STANDARD_INPUT_NAME = "-", "<stdin>"


class SheetSource(NamedTuple):
    """A file of cards or rows, before it is known how to read it."""

    name: str
    data: bytes

    @property
    def is_workbook(self) -> bool:
        return self.data.startswith(_ARCHIVE)


def open_sheet(path: str) -> SheetSource:
    """Opens a sheet that the user named, which may lie anywhere."""
    at = whole(path)
    return SheetSource(path, _read(_real(Path(path), at), path, at, (), may_be_workbook=True))


class Files:
    """The files of one ruleset. Until `open_first`, it lets nothing be read.

    `unsaved` has what to read in place of some files, by their real paths.
    """

    def __init__(self, unsaved: Mapping[Path, bytes] | None = None) -> None:
        self._unsaved = unsaved or {}
        self.asked: dict[Path, None] = {}  # every file, whether or not it could be read
        self._folders: list[Path] = []
        self._paths: dict[SourceFile, Path] = {}
        self._opened: dict[Path, SourceFile] = {}
        self.sheets: list[Path] = []  # those that have been asked for

    def open_first(self, reference: str | os.PathLike[str]) -> SourceFile:
        """Opens the ruleset that the user named, which may lie anywhere."""
        name = os.fspath(reference)
        games = bundled.bundled_rulesets()
        is_bundled = isinstance(reference, str) and name in games
        path = _real(games[name] if is_bundled else Path(name), whole(name))
        self._folders = [path.parent, (bundled.DATA / "rulesets").resolve(), Path.cwd().resolve()]
        is_piped = name == STANDARD_INPUT and path in self._unsaved
        shown = STANDARD_INPUT_NAME if is_piped else name
        return self._open(path, _shown(path) if is_bundled else shown, name, whole(name), games)

    def reopen(self, file: SourceFile) -> tuple["Files", SourceFile]:
        """Opens one of the files as a ruleset of its own, which may read what this one may."""
        files, path = Files(self._unsaved), self._paths[file]
        files._folders = self._folders
        return files, files._open(path, file.name, file.name, whole(file.name), ())

    def path_of(self, file: SourceFile) -> Path:
        return self._paths[file]

    def open_ruleset(self, name: Node) -> SourceFile:
        """Opens a bundled ruleset, or else a file beside the one that holds `name`."""
        games = bundled.bundled_rulesets()
        if self._folders and name.word() in games:
            path = games[name.word()].resolve()
            return self._open(path, _shown(path), name.word(), name.span, games)
        return self.open_beside(name, games)

    def sheet_beside(self, name: Node) -> SheetSource:
        path = self.path_beside(name)
        self.sheets.append(path)
        data = self._read(path, name.word(), name.span, (), may_be_workbook=True)
        return SheetSource(_shown(path), data)

    def open_beside(self, name: Node, games: Collection[str] = ()) -> SourceFile:
        path = self.path_beside(name)
        return self._open(path, _shown(path), name.word(), name.span, games)

    @property
    def stands_alone(self) -> bool:
        return not self._folders

    def path_beside(self, name: Node) -> Path:
        """Where the named file lies, if the ruleset may read there."""
        written = name.word()
        if not self._folders:
            message = f'this ruleset must stand alone, so it cannot read "{written}"'
            hint = "`tablerules show` prints a ruleset with everything that it needs in one file"
            raise FORBIDDEN_FILE.error(name.span, message, hint)
        folder = self._paths[name.span.file].parent
        path = _real(folder / written.replace("\\", "/"), name.span)
        # This comes before any look at the file, so that a ruleset cannot probe for files.
        if not any(path.is_relative_to(allowed) for allowed in self._folders):
            message = f'"{written}" lies outside the ruleset\'s folder and the working directory'
            hint = "copy it beside the ruleset, or run the command from a folder that holds both"
            raise FORBIDDEN_FILE.error(name.span, message, hint)
        return path

    def _open(
        self, path: Path, shown: str, written: str, at: Span, games: Collection[str]
    ) -> SourceFile:
        if path not in self._opened:
            file = decode(self._read(path, written, at, games, may_be_workbook=False), shown)
            self._opened[path], self._paths[file] = file, path
        return self._opened[path]

    def _read(
        self, path: Path, written: str, at: Span, games: Collection[str], may_be_workbook: bool
    ) -> bytes:
        self.asked[path] = None
        if path in self._unsaved:
            return _within(limits.FILE_BYTES, self._unsaved[path], written, at)
        return _read(path, written, at, games, may_be_workbook=may_be_workbook)


def _real(path: Path, at: Span) -> Path:
    try:
        # Twice, because at a loop of links the first pass leaves the rest of the path unfollowed.
        real = os.path.realpath(path)
        if real == os.path.realpath(real):
            return Path(real)
    except (OSError, ValueError):
        pass
    raise UNREADABLE_FILE.error(at, "this is not a name that a file can have")


def _shown(path: Path) -> str:
    here = Path.cwd().resolve()
    return str(path.relative_to(here) if path.is_relative_to(here) else path)


def _read(
    path: Path, written: str, at: Span, games: Collection[str], *, may_be_workbook: bool = False
) -> bytes:
    most = limits.FILE_BYTES
    try:
        mode = path.stat().st_mode
        if not stat.S_ISREG(mode):
            kind = "a folder, not a file" if stat.S_ISDIR(mode) else "not an ordinary file"
            raise UNREADABLE_FILE.error(at, f'"{written}" is {kind}')
        with path.open("rb") as stream:
            data = stream.read(most + 1)
            if may_be_workbook and data.startswith(_ARCHIVE):
                most = limits.WORKBOOK_BYTES
                data += stream.read(most)
    except (FileNotFoundError, NotADirectoryError):
        kind = "bundled ruleset or file" if games else "file"
        message = f'there is no {kind} called "{written}"'
        raise UNREADABLE_FILE.error(at, message, _instead(path, written, games)) from None
    except OSError as error:
        raise UNREADABLE_FILE.error(at, f'"{written}" cannot be read: {error.strerror}') from None
    return _within(most, data, written, at)


def _within(most: int, data: bytes, written: str, at: Span) -> bytes:
    if len(data) > most:
        message = f'"{written}" is larger than {most:,} bytes'
        raise INPUT_TOO_LARGE.error(at, message)
    return data


def _instead(path: Path, written: str, games: Collection[str]) -> str | None:
    try:
        beside = sorted(name for name in os.listdir(path.parent) if name.endswith(_SUFFIXES))
    except OSError:
        beside = []
    match = closest(path.name, [*games, *beside])
    if match in beside:
        match = written.removesuffix(path.name) + str(match)
    if match:
        return did_you_mean(written, match)
    return "`tablerules list` shows the bundled rulesets" if games else None
