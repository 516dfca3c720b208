"""Writes a tile as three rows of text, with a sign for each edge in its frame."""

from collections.abc import Iterable
from typing import NamedTuple

from rich.cells import cell_len, set_cell_size

from tablerules.diagnostics.wording import inert
from tablerules.model.looks import Icon, Panel

PLAIN_FRAME = "╭╮╯╰─│"
_NARROWEST, _WIDEST = 5, 12  # for a title
# Each row's edges, by their numbers.
_ROWS = {4: ((0,), (3, 1), (2,)), 6: ((5, 0), (4, 1), (3, 2))}


class Run(NamedTuple):
    text: str
    edge: Icon | None = None  # that it stands for


def inner_width(panels: Iterable[Panel]) -> int:
    """Find a width between the corners at which all these tiles can be drawn."""
    widths = [_NARROWEST]
    for panel in panels:
        sign = max((cell_len(_sign(edge)) for edge in panel.edges), default=1)
        widths += [min(cell_len(panel.title), _WIDEST) + 2 * sign, 2 * sign + 3]
    return max(widths) | 1


def tile_rows(panel: Panel, inner: int, frame: str = PLAIN_FRAME) -> list[list[Run]]:
    top, (west, east), bottom = ([panel.edges[n] for n in row] for row in _ROWS[len(panel.edges)])
    title, left, right = inert(panel.title), Run(_sign(west), west), Run(_sign(east), east)
    room = inner + 2 - cell_len(left.text + right.text)
    if cell_len(title) > room - 2:
        title = set_cell_size(title, room - 3) + "…"
    return [
        [Run(frame[0]), *_along(top, inner, frame[4]), Run(frame[1])],
        [left, *_spread([Run(title)], room, " "), right],
        [Run(frame[3]), *_along(bottom, inner, frame[4]), Run(frame[2])],
    ]


def legend(panels: Iterable[Panel]) -> list[Icon]:
    """List the edges whose signs need explaining."""
    edges = {edge.name: edge for panel in panels for edge in panel.edges if edge.sign != edge.name}
    return [edges[name] for name in sorted(edges)]


def _sign(edge: Icon) -> str:
    return inert(str(edge))


def _along(edges: list[Icon], room: int, line: str) -> list[Run]:
    return _spread([Run(_sign(edge), edge) for edge in edges], room, line)


def _spread(runs: list[Run], room: int, filler: str) -> list[Run]:
    spare = room - sum(cell_len(run.text) for run in runs)
    outer = spare // (len(runs) + 1)
    rest = [Run(filler * (spare - 2 * outer)), runs[1]] if len(runs) > 1 else []
    return [Run(filler * outer), runs[0], *rest, Run(filler * (outer if rest else spare - outer))]
