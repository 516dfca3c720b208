"""Finds places in a text as its author saved it.

Spans count in the normal form, where a line end is one character, an accent is joined to its
letter and there is no byte-order mark. Whatever edits a file or talks to an editor must undo that.
"""

import re
from bisect import bisect_right
from itertools import accumulate

from tablerules.source.encodings import normalised

_LINE = re.compile(r"([^\r\n]*)(\r\n?|\n|\Z)")


class OriginalText:
    """A text as it was saved. An offset is a span's, an index is its own, and all count from 0."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.lines: list[str] = []
        self._indexes: list[int] = []
        for found in _LINE.finditer(text):
            self.lines.append(found[1])
            self._indexes.append(found.start())
            if not found[2]:
                break
        lengths = (self._length(number, len(line)) + 1 for number, line in enumerate(self.lines))
        self._offsets = list(accumulate(lengths, initial=0))[:-1]

    def _length(self, line: int, column: int) -> int:
        start = self.lines[line][:column]
        if start.isascii():
            return len(start)
        return len(normalised(f"\n{start}")) - 1 if line else len(normalised(start))

    def offset(self, line: int, column: int) -> int:
        return self._offsets[line] + self._length(line, column)

    def place(self, offset: int) -> tuple[int, int]:
        """The line and the column."""
        line = bisect_right(self._offsets, offset) - 1
        columns = range(len(self.lines[line]) + 1)
        return line, bisect_right(columns, offset, key=lambda one: self.offset(line, one)) - 1

    def index(self, offset: int) -> int:
        line, column = self.place(offset)
        return self._indexes[line] + column

    def edited(self, edits: list[tuple[int, int, str]]) -> str:
        """Puts new text between each pair of offsets, with the file's own line ends."""
        found = re.search(r"\r\n?|\n", self.text)
        pieces, done = [], 0
        for start, end, new in sorted(edits, key=lambda edit: edit[:2]):
            pieces.append(self.text[done : self.index(start)])
            pieces.append(new.replace("\n", found[0]) if found else new)
            done = self.index(end)
        return "".join(pieces) + self.text[done:]
