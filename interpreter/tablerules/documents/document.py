"""A report's content, which the terminal and the page each lay out in their own way."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from tablerules.measure.stats.intervals import Interval

MISSING = "-"


class Point(NamedTuple):
    value: float | None
    interval: Interval | None = None


@dataclass(frozen=True)
class Chart:
    """Bars beside the labels, or, if `along` names their axis, lines across them."""

    measure: str
    labels: Sequence[str]
    series: Mapping[str, Sequence[Point]]
    is_rate: bool = False
    even_share: float | None = None
    along: str | None = None


@dataclass(frozen=True)
class Histogram:
    measure: str
    series: Mapping[str, Mapping[int, int]]  # how many games had each value
    counted: str = "Games"


@dataclass(frozen=True)
class Table:
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    words: int = 1  # how many of the first columns hold words, and not numbers


@dataclass(frozen=True)
class Section:
    title: str
    table: Table | None = None
    notes: Sequence[str] = ()
    charts: Sequence[Chart | Histogram] = ()
    commands: Sequence[str] = ()


@dataclass(frozen=True)
class Document:
    title: str
    facts: list[str]  # what was played
    findings: list[str]  # what came of it, in plain words
    sections: list[Section] = field(default_factory=list)
    is_ranked: bool = False  # the findings are numbered, and lead: in the page, so do the charts


def percent(rate: float | None) -> str:
    return MISSING if rate is None else f"{rate * 100:,.{_decimals(rate * 100, 1)}f}%"


def number(value: float | None) -> str:
    return MISSING if value is None else f"{value:,.{_decimals(value, 2)}f}"


def between(interval: Interval | None, is_rate: bool = False) -> str:
    return " to ".join(map(percent if is_rate else number, interval)) if interval else MISSING


def _decimals(value: float, usual: int) -> int:
    """What is rare must not look as if it never happened."""
    return next((count for count in range(usual, 7) if round(value, count)), usual)


def figure(value: float) -> str:
    """For a sentence: two or three digits, and no zeros after the point."""
    decimals = 0 if abs(value) >= 20 else 1 if abs(value) >= 1 else _decimals(value, 2)
    text = f"{value:,.{decimals}f}"
    return text.rstrip("0").rstrip(".") if decimals else text


def share(rate: float) -> str:
    """For a sentence. What sometimes fails must not look certain."""
    return f"{figure(100 * rate) if rate < 0.99 else f'{int(1000 * rate) / 10:g}'}%"
