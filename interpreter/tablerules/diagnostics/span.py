"""Places in an author's files."""

from bisect import bisect_right
from dataclasses import dataclass
from functools import cached_property


class SourceFile:
    """A file's name, as shown to the user, and its text with `\\n` line ends."""

    def __init__(self, name: str, text: str) -> None:
        self.name = name
        self.text = text
        self.layer = 0  # its place in a chain of variants; a card list has that of its ruleset

    @cached_property
    def lines(self) -> list[str]:
        return self.text.split("\n")

    @cached_property
    def line_starts(self) -> list[int]:
        starts = [0]
        for line in self.lines[:-1]:
            starts.append(starts[-1] + len(line) + 1)
        return starts


@dataclass(frozen=True, slots=True)
class Span:
    """A stretch of a file, by character offsets. Lines and columns count from 1."""

    file: SourceFile
    start: int
    end: int

    @property
    def line(self) -> int:
        return bisect_right(self.file.line_starts, self.start)

    @property
    def column(self) -> int:
        return self.start - self.file.line_starts[self.line - 1] + 1

    @property
    def text(self) -> str:
        return self.file.text[self.start : self.end]

    def __str__(self) -> str:
        return f"{self.file.name}:{self.line}:{self.column}"


def whole(name: str, text: str = "") -> Span:
    """The place of something that stands in no file, such as an argument."""
    return Span(SourceFile(name, text), 0, len(text))
