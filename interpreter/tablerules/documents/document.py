"""A document says what it holds, and each writer lays that out in its own way.

Every string is plain text. No writer reads one as markup.
"""

from collections.abc import Mapping, Sequence
from dataclasses import field
from typing import NamedTuple

from tablerules.diagnostics.frozen import frozen


class Point(NamedTuple):
    value: float | None
    interval: tuple[float, float] | None = None


@frozen
class Chart:
    """A chart has bars beside its labels or, if `along` names their axis, lines across them."""

    measure: str
    labels: Sequence[str]
    series: Mapping[str, Sequence[Point]]
    is_rate: bool = False
    even_share: float | None = None
    along: str | None = None


@frozen
class Histogram:
    measure: str
    series: Mapping[str, Mapping[int, int]]  # how many games had each value
    counted: str = "Games"


@frozen
class Table:
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    words: int = 1  # how many of the first columns hold words, and not numbers
    caption: str = ""


@frozen
class Command:
    """A command is a line to paste into a shell, so it is never wrapped."""

    text: str


@frozen
class Code:
    """These lines are to be pasted into a ruleset."""

    lines: Sequence[str]


Outline = tuple[tuple[int, str], ...]  # steps, each after its depth


@frozen
class Item:
    """An item is one of a list, such as a rule. Each of its parts may be empty."""

    name: str = ""
    text: str = ""
    outline: Outline = ()


# A string is a paragraph. Only a page shows charts.
Block = str | Item | Table | Chart | Histogram | Command | Code


@frozen
class Section:
    title: str
    blocks: Sequence[Block]
    is_cut_out: bool = False  # It gets a dashed frame, and is kept on one page.


@frozen
class Document:
    """The findings sum a report up. They stand first, but last in a terminal unless ranked."""

    title: str
    opening: list[str]
    sections: list[Section]
    findings: list[str] = field(default_factory=list)
    is_ranked: bool = False
    # A ranked finding may have a command that shows it, and the words that lead to that.
    examples: Mapping[int, tuple[str, Command]] = field(default_factory=dict)
