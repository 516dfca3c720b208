"""Places in an author's files."""

from bisect import bisect_left, bisect_right
from functools import cached_property
from itertools import accumulate

from tablerules.diagnostics.frozen import frozen


class SourceFile:
    """A file's name, as shown to the user, and its text with `\\n` line ends."""

    def __init__(self, name: str, text: str) -> None:
        self.name = name
        self.text = text
        self.layer = 0  # its place in a chain of variants; a card list has that of its ruleset
        self.is_made_up = False  # It stands for something that is in no file.
        self.guessed_encoding: str | None = None

    @cached_property
    def lines(self) -> list[str]:
        return self.text.split("\n")

    @cached_property
    def line_starts(self) -> list[int]:
        return list(accumulate((len(line) + 1 for line in self.lines[:-1]), initial=0))

    def place(self, span: "Span") -> str:
        return f"{self.name}:{span.line}:{span.column}"


class SheetFile(SourceFile):
    """One sheet of a workbook, as a text with a line for each row."""

    def __init__(self, name: str, text: str, sheet: str) -> None:
        super().__init__(name, text)
        self.sheet = sheet
        self.cell_starts: list[int] = []
        self.hidden_lines: set[int] = set()
        self.struck: dict[int, bool] = {}  # by a cell's start: whether all of it is struck out

    def cell(self, span: "Span") -> str:
        """Names the cell in which the span starts, as in `B3`."""
        first = bisect_left(self.cell_starts, self.line_starts[span.line - 1])
        column = bisect_right(self.cell_starts, span.start) - 1 - first
        return f"{column_letters(max(0, column))}{span.line}"

    def place(self, span: "Span") -> str:
        return f"{self.name}:{self.sheet}!{self.cell(span)}"


@frozen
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
    def ending(self) -> "Span":
        """The place just after its last character."""
        end = min(max(self.start, self.end), len(self.file.text))
        return Span(self.file, end, end)

    @property
    def text(self) -> str:
        return self.file.text[self.start : self.end]

    def __str__(self) -> str:
        return self.file.place(self)


def whole(name: str, text: str = "") -> Span:
    """The place of something that stands in no file, such as an argument."""
    file = SourceFile(name, text)
    file.is_made_up = True
    return Span(file, 0, len(text))


def column_letters(number: int) -> str:
    """Names a column as a spreadsheet does, with `A` for 0."""
    higher, last = divmod(number, 26)
    return (column_letters(higher - 1) if higher else "") + chr(ord("A") + last)


def column_number(letters: str) -> int:
    number = 0
    for letter in letters.upper():
        number = number * 26 + ord(letter) - ord("A") + 1
    return number - 1
