"""Draws a document's charts with matplotlib, as SVG to stand inside a page."""

import io
import re
import warnings
from collections.abc import Sequence
from math import ceil, nan
from typing import Any

from matplotlib import style
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from tablerules.diagnostics.wording import inert
from tablerules.documents.document import Chart, Histogram, Point

_INK = "#30363d"
# Okabe and Ito's colours, which colour-blind readers can tell apart.
_COLOURS = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#000000")
_MARKERS = "osD^v"
_WIDTH, _HEIGHT, _BAR = 7.5, 2.8, 0.2  # inches
_BINS, _TICKS, _LEGEND_COLUMNS, _LONGEST_LABEL = 40, 12, 6, 36
_METADATA = ("Creator", "Date", "Format", "Type")
_STYLE: dict[Any, Any] = {
    "text.parse_math": False,  # A dollar sign in a name is a dollar sign.
    "svg.fonttype": "none",  # The browser draws the letters, so any alphabet shows.
    "font.size": 9.5,
    "axes.prop_cycle": f"cycler(color={_COLOURS})",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "axes.titlelocation": "left",
    "axes.titlesize": 10.5,
    "grid.color": "#e3e6ea",
    "legend.frameon": False,
}


def svg(chart: Chart | Histogram, number: int) -> str:
    """`number` tells the charts of one page apart."""
    settings: list[Any] = ["default", _STYLE | {"svg.hashsalt": str(number)}]
    # Its warnings are about letters that its own font lacks, which it does not draw.
    with style.context(settings), warnings.catch_warnings(action="ignore"):
        figure = Figure((_WIDTH, _HEIGHT), layout="constrained")
        axes = figure.add_subplot()
        if isinstance(chart, Histogram):
            marks = _histogram(axes, chart)
        elif chart.along is None:
            figure.set_figheight(0.9 + _BAR * len(chart.labels) * (len(chart.series) + 0.3))
            marks = _bars(axes, chart)
        else:
            marks = _lines(axes, chart, chart.along)
        axes.set_title(inert(chart.measure))
        if len(marks) > 1:
            columns = min(len(marks), _LEGEND_COLUMNS)
            figure.legend(marks, list(chart.series), loc="outside lower center", ncols=columns)
        text = io.StringIO()
        figure.savefig(text, format="svg", metadata=dict.fromkeys(_METADATA))
    drawing = text.getvalue()
    # Groups are numbered anew in each chart, and a page's ids must be unique.
    return re.sub(r'<g id="[^"]*"', "<g", drawing[drawing.index("<svg") :])


def _label(text: str) -> str:
    text = inert(text)
    return text if len(text) <= _LONGEST_LABEL else text[: _LONGEST_LABEL - 1] + "…"


def _values(points: Sequence[Point]) -> tuple[list[float], list[list[float]]]:
    """Return the values, and how far their intervals reach down and up."""
    values = [nan if point.value is None else point.value for point in points]
    reaches = [
        [
            abs(point.interval[end] - value) if point.interval else nan
            for point, value in zip(points, values, strict=True)
        ]
        for end in (0, 1)
    ]
    return values, reaches


def _bars(axes: Axes, chart: Chart) -> list[Any]:
    places, thickness = range(len(chart.labels)), 0.76 / len(chart.series)
    marks = []
    for order, points in enumerate(chart.series.values()):
        values, reaches = _values(points)
        shifted = [place - 0.38 + thickness * (order + 0.5) for place in places]
        marks.append(axes.barh(shifted, values, thickness, alpha=0.75))
        if any(point.interval for point in points):
            axes.errorbar(values, shifted, xerr=reaches, fmt="none", ecolor=_INK, capsize=2.5)
    axes.set_yticks(places, map(_label, chart.labels))
    axes.set_ylim(len(places) - 0.5, -0.5)
    axes.grid(axis="x")
    if chart.is_rate:
        axes.xaxis.set_major_formatter(PercentFormatter(1))
    if chart.even_share:
        axes.axvline(chart.even_share, color=_INK, linestyle="--", linewidth=1)
        axes.set_xlabel("The dashed line is an even share.")
    return marks


def _lines(axes: Axes, chart: Chart, along: str) -> list[Any]:
    places = range(len(chart.labels))
    marks = []
    for order, points in enumerate(chart.series.values()):
        values, reaches = _values(points)
        errors = reaches if any(point.interval for point in points) else None
        marker = _MARKERS[order % len(_MARKERS)]
        marks.append(axes.errorbar(places, values, errors, marker=marker, ms=4, capsize=2.5))
    step = ceil(len(places) / _TICKS)
    axes.set_xticks(places[::step], map(_label, chart.labels[::step]))
    axes.set_xlabel(inert(along))
    axes.grid(axis="y")
    if chart.is_rate:
        axes.yaxis.set_major_formatter(PercentFormatter(1))
    return marks


def _histogram(axes: Axes, chart: Histogram) -> list[Any]:
    seen = [value for counts in chart.series.values() for value in counts]
    low, high = min(seen), max(seen)
    step = ceil((high - low + 1) / _BINS)
    edges = [edge - 0.5 for edge in range(low, high + step + 1, step)]
    marks = []
    for counts in chart.series.values():
        values, games = zip(*sorted(counts.items()), strict=True)
        alpha = 0.75 if len(chart.series) == 1 else 0.55
        marks.append(axes.hist(values, edges, weights=games, alpha=alpha, rwidth=0.92)[2])
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    axes.yaxis.set_major_locator(MaxNLocator(6, integer=True))
    axes.set_ylabel(chart.counted)
    axes.grid(axis="y")
    return marks
