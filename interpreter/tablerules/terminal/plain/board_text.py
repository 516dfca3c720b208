"""A board as lines of text."""

from collections.abc import Callable, Sequence

from rich.cells import cell_len

from tablerules.diagnostics.wording import joined
from tablerules.match.scenes.scene import Area, Piece

Contents = Callable[[Sequence[Piece]], str]
_WIDEST_NAMED = (
    6  # cells in a row. In a wider one, what lies on a cell takes the place of its name.
)


def board_lines(area: Area, contents: Contents) -> list[str]:
    first = area.places[0]
    if not first.key:
        labels = ["?" if card.faceless else contents([card]) for card in first.pieces]
        spots = (divmod(n, area.columns or 1) for n in range(len(labels)))
        digits = len(str(len(labels)))
        texts = [f"{n:>{digits}}: {label}" for n, label in enumerate(labels, 1)]
        return _rows(texts, [(x, y) for y, x in spots], 3)
    held = [contents(one.pieces) if one.pieces else "" for one in area.places]
    if area.layout == "map":
        return [
            f"{place.key}: {words or '-'}{f' (to {joined(near)})' if near else ''}"
            for place, words, near in zip(area.places, held, area.neighbours, strict=True)
        ]
    points = [place.at or (0, 0) for place in area.places]
    if area.layout == "track":
        points = [(n % _WIDEST_NAMED, n // _WIDEST_NAMED) for n in range(len(points))]
    elif area.layout == "hexagons" or max(x for x, _ in points) >= _WIDEST_NAMED:
        pairs = zip(area.places, held, strict=True)
        return _rows([f"[{words}]" if words else place.key for place, words in pairs], points, 1)
    room = max(cell_len(place.key) for place in area.places)
    keys = (" " * (room - cell_len(place.key)) + place.key for place in area.places)
    return _rows(
        [f"{key}: {words or '-'}" for key, words in zip(keys, held, strict=True)], points, 3
    )


def _rows(texts: Sequence[str], points: Sequence[tuple[float, float]], gap: int) -> list[str]:
    step = max(map(cell_len, texts)) + gap
    step += step % 2 * any(x % 1 for x, _ in points)
    rows: dict[float, str] = {}
    for (x, y), text in sorted(zip(points, texts, strict=True), key=lambda pair: pair[0][::-1]):
        row = rows.get(y, "")
        rows[y] = row + " " * (int(x * step) - cell_len(row)) + text
    return list(rows.values())
