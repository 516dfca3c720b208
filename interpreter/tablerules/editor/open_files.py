"""The texts that an editor has open, and places in them as the editor counts."""

from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from lsprotocol import types
from pygls.uris import from_fs_path, to_fs_path
from pygls.workspace import PositionCodec

from tablerules.diagnostics.limits import FILE_BYTES
from tablerules.diagnostics.span import SheetFile, SourceFile, Span
from tablerules.source.encodings import encoding_of, normalised
from tablerules.source.original_text import OriginalText


def path_of(file: SourceFile) -> Path:
    return _real(file.name, Path.cwd())


@lru_cache(maxsize=256)
def _real(name: str, folder: Path) -> Path:
    return (folder / name).resolve()


class OpenFiles:
    def __init__(self) -> None:
        self.codec = PositionCodec()
        self.open: dict[Path, OriginalText] = {}
        self._uris: dict[Path, str] = {}  # as the editor spells them, which may be through a link

    def path(self, uri: str) -> Path | None:
        # A text that has never been saved counts as a file in the working directory.
        scheme, _, rest = uri.partition(":")
        name = to_fs_path(uri) if scheme == "file" else rest if scheme == "untitled" else None
        with suppress(OSError, ValueError, RuntimeError):
            return Path(name).resolve() if name else None
        return None

    def uri(self, path: Path) -> str:
        return self._uris.get(path) or from_fs_path(str(path)) or ""

    def put(self, path: Path, uri: str, text: str) -> None:
        self.open[path], self._uris[path] = OriginalText(text), uri

    def close(self, path: Path) -> None:
        self.open.pop(path, None)
        self._uris.pop(path, None)

    def unsaved(self) -> dict[Path, bytes]:
        return {path: encoded(one.text) for path, one in self.open.items()}

    def original(self, path: Path) -> OriginalText:
        return self.open.get(path) or _original(self._saved(path))

    def text(self, path: Path) -> str:
        """The file's text in the form that spans count in. It is empty if it cannot be read."""
        return normalised(self.open[path].text if path in self.open else self._saved(path))

    def _saved(self, path: Path) -> str:
        with suppress(OSError):
            if path.is_file() and path.stat().st_size <= FILE_BYTES:
                data = path.read_bytes()
                return data.decode(encoding_of(data), "replace").removeprefix("\ufeff")
        return ""

    def offset(self, path: Path, position: types.Position) -> int:
        original = self.original(path)
        number = min(position.line, len(original.lines) - 1)
        line, units, column = original.lines[number], 0, 0
        while column < len(line) and (units < position.character or number < position.line):
            units += self.codec.client_num_units(line[column])
            column += 1
        return original.offset(number, column)

    def between(self, original: OriginalText, start: int, end: int) -> types.Range:
        def position(offset: int) -> types.Position:
            line, column = original.place(offset)
            return types.Position(line, self.codec.client_num_units(original.lines[line][:column]))

        return types.Range(position(start), position(max(start, end)))

    def range(self, span: Span) -> types.Range:
        if isinstance(span.file, SheetFile):
            return types.Range(types.Position(0, 0), types.Position(0, 0))
        return self.between(self.original(path_of(span.file)), span.start, span.end)

    def location(self, span: Span) -> types.Location:
        return types.Location(self.uri(path_of(span.file)), self.range(span))


def encoded(text: str) -> bytes:
    """Encodes a text with a byte-order mark, so that no other encoding is guessed."""
    return text.encode("utf-8-sig", "replace")


@lru_cache(maxsize=8)
def _original(text: str) -> OriginalText:
    return OriginalText(text)
