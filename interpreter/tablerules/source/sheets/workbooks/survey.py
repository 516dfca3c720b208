"""Looks through a workbook's XML for what the library that reads it does not tell.

The library gives no cell's format, and cannot tell a formula that was never worked out. It takes
the words of a drawing for a cell's, and it lays a sheet out in full, so that one far cell in a
tiny file would take all memory.
"""

from dataclasses import dataclass, field
from xml.parsers import expat

from tablerules.diagnostics.limits import WORKBOOK_BYTES, WORKBOOK_CELLS
from tablerules.diagnostics.span import column_letters

Place = tuple[int, int]  # row and column, from 0
Attributes = dict[str, str]
_LEFT_OUT = ("draw:", "dr3d:", "office:annotation")


class TooLarge(Exception):
    pass


@dataclass
class Survey:
    """What the XML tells about one sheet."""

    failed: dict[Place, str] = field(default_factory=dict)  # the error, or "" for no stored value
    zeros: list[Place] = field(default_factory=list)  # formulas whose value may be a placeholder
    formats: dict[Place, str] = field(default_factory=dict)  # in .xlsx
    shown: dict[Place, str] = field(default_factory=dict)  # the numbers' texts, in .ods
    merged: list[tuple[Place, int]] = field(default_factory=list)  # a cell, and the rows it covers
    hidden: set[int] = field(default_factory=set)  # rows
    struck: dict[Place, bool] = field(default_factory=dict)  # whether all its text is struck out
    height: int = 0
    width: int = 0


class XmlWalker:
    """Hears of each element, by its tag without the prefix. Drawings and comments are left out."""

    def start(self, tag: str, attributes: Attributes) -> None:
        pass

    def text(self, text: str) -> None:
        pass

    def end(self, tag: str) -> str | None:
        """What is to stand in the element's place, if anything else."""
        return None

    def walk(self, xml: bytes) -> bytes:
        """Gives the XML as the library is to read it. Raises ValueError."""
        starts: list[int] = []
        edits: list[tuple[int, int, str]] = []
        left_out = 0  # the depth within such an element

        def opened(tag: str, attributes: Attributes) -> None:
            nonlocal left_out
            starts.append(parser.CurrentByteIndex)
            if left_out or tag.startswith(_LEFT_OUT):
                left_out += 1
            else:
                self.start(tag.rpartition(":")[2], attributes)

        def closed(tag: str) -> None:
            nonlocal left_out
            start, end = starts.pop(), parser.CurrentByteIndex
            instead = (None if left_out > 1 else "") if left_out else self.end(tag.split(":")[-1])
            left_out -= bool(left_out)
            if instead is not None:
                # An element such as <c/> has been passed already, and an end tag has not.
                end = xml.index(b">", end) + 1 if xml.startswith(f"</{tag}".encode(), end) else end
                while edits and edits[-1][0] > start:
                    edits.pop()
                edits.append((start, end, instead))

        def refuse(*_: object) -> None:
            raise ValueError("a workbook declares no entities")

        parser = expat.ParserCreate()
        parser.StartElementHandler, parser.EndElementHandler = opened, closed
        parser.CharacterDataHandler = lambda text: None if left_out else self.text(text)
        parser.StartDoctypeDeclHandler = refuse
        try:
            parser.Parse(xml, True)
        except expat.ExpatError as error:
            raise ValueError(str(error)) from None
        pieces, done = [], 0
        for start, end, instead in edits:
            pieces += [xml[done:start], instead.encode()]
            done = end
        return b"".join([*pieces, xml[done:]])


class Surveyor(XmlWalker):
    """Surveys a workbook, and cleans its `parts`. It raises TooLarge, ValueError or their like."""

    def __init__(self) -> None:
        self.sheets: dict[str, Survey] = {}
        self.sheet = Survey()
        self.row = self.column = 0
        self.has_results = False  # whether a formula has any other value than 0
        self._cells = self._characters = 0

    def begin(self, name: str) -> None:
        self.sheet = self.sheets[name] = Survey()
        self.row = self.column = 0

    def count(self, row: int, column: int, characters: int) -> None:
        sheet = self.sheet
        self._cells -= sheet.height * sheet.width
        sheet.height, sheet.width = max(sheet.height, row + 1), max(sheet.width, column + 1)
        self._cells += sheet.height * sheet.width
        self._characters += characters
        if self._cells > WORKBOOK_CELLS:
            cell = f"{next(reversed(self.sheets))}!{column_letters(column)}{row + 1}"
            raise TooLarge(f"spreads over more than {WORKBOOK_CELLS:,} cells, as {cell} is filled")
        if self._characters > WORKBOOK_BYTES:
            raise TooLarge(f"unpacks to more than {WORKBOOK_BYTES:,} bytes")

    def distrust_zeros(self) -> None:
        # A program that writes formulas without working them out stores 0 for each.
        for sheet in self.sheets.values():
            sheet.failed |= dict.fromkeys(sheet.zeros, "")
