"""Writes a scene as lines of text: whole, or only what differs from an earlier one."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from rich.cells import cell_len

from tablerules.diagnostics.wording import counted, joined
from tablerules.match.scenes.scene import (
    Area,
    Holding,
    Scene,
    ScenePiece,
    ScenePlace,
    ShownVariable,
)
from tablerules.rulebook.card_reference import panel_text
from tablerules.terminal.tile_text import inner_width, legend, tile_rows

_INDENT = "  "
_SHORT = 40  # A seat whose zones and variables each fit this width gets a single line.
Contents = Callable[[Sequence[ScenePiece]], str]
_WIDEST_NAMED = 6  # In a row with more cells, what lies on one takes the place of its name.


class _Entry(NamedTuple):
    name: str
    text: str = ""
    rows: Sequence[str] = ()
    whole: bool = True  # Its rows make sense only together.

    @property
    def head(self) -> str:
        return f"{self.name}: {self.text}".rstrip() if self.text or self.rows else self.name


def table_lines(scene: Scene, earlier: Scene | None = None) -> list[str]:
    """List what is shared, then each team's and each seat's. The viewer's own come last."""
    lines: list[str] = []
    before = _sections(earlier) if earlier else None
    for number, (title, entries) in enumerate(_sections(scene)):
        if before and before[number] == (title, entries):
            continue
        if title and all(len(entry.head) <= _SHORT and not entry.rows for entry in entries):
            short = "; ".join(f"{entry.name} {entry.text}".rstrip() for entry in entries)
            lines.append(f"{title}: {short}" if entries else title)
            continue
        told = _changes(entries, before[number][1] if before else [])
        lines += [f"{title}:" if told else title, *_indented(told)] if title else told
    return _indented(lines)


def card_rules(scene: Scene) -> list[str]:
    """List what each card in sight says."""
    panels = (panel for piece in scene.pieces().values() for panel in piece.look.panels)
    return _indented(sorted({f"{p.label}: {panel_text(p)}" for p in panels if panel_text(p)}))


def _changes(entries: list[_Entry], earlier: list[_Entry]) -> list[str]:
    old = {entry.name: entry for entry in earlier}
    lines = []
    for entry in entries:
        was = old.pop(entry.name, None)
        if entry != was:
            rows = [row for row in entry.rows if entry.whole or not was or row not in was.rows]
            shrunk = was and len(entry.rows) < len(was.rows) and not entry.text
            lines += [entry.head, *_indented(entry.rows if shrunk else rows)]
    return lines + [f"{name}: no longer" for name in old]


def _sections(scene: Scene) -> list[tuple[str, list[_Entry]]]:
    first = 0 if scene.viewer is None else scene.viewer + 1
    seats = (*scene.seats[first:], *scene.seats[:first])
    teams = [team for team in scene.teams if team.areas or team.values]
    return [(_title(one), _entries(one)) for one in (scene.shared, *teams, *seats)]


def _title(holding: Holding) -> str:
    team = "" if holding.team is None else f", team {holding.team + 1}"
    return holding.title + team + ("" if holding.score is None else f", score {holding.score}")


def _indented(lines: Iterable[str]) -> list[str]:
    return [_INDENT + line for line in lines]


def _entries(holding: Holding) -> list[_Entry]:
    entries: list[_Entry] = []
    for area in holding.areas:
        if area.is_board and (area.places[0].key or area.places[0].pieces):
            rows = [*board_lines(area, _contents), *_attached_on_board(area)]
            entries.append(_Entry(area.title, "", rows, whole=area.layout != "map"))
        else:
            entries += (_place(area, place) for place in area.places)
    return entries + [_Entry(one.name, one.text) for one in holding.values]


def _values(values: Iterable[ShownVariable]) -> list[str]:
    return [f"{one.name}: {one.text}" if one.text else one.name for one in values]


def _place(area: Area, place: ScenePlace) -> _Entry:
    name, pieces = f"{area.title} {place.key}".rstrip(), place.pieces
    if not area.ordered:  # Dice then lie by their sides.
        pieces = tuple(sorted(pieces, key=lambda piece: piece.look.panels[0].pips or 0))
    if any(map(_attached, pieces)):
        rows = [f"{n}. {_with_attached(card)}" for n, card in enumerate(pieces, 1)]
        return _Entry(name, "", rows, whole=False)
    panels = (
        one for card in pieces for one in card.look.panels if area.layout == "hand" or one.edges
    )
    rules = dict.fromkeys(f"{one.label}: {panel_text(one)}" for one in panels if panel_text(one))
    return _Entry(name, _contents(pieces), list(rules), whole=False)


def _label(card: ScenePiece) -> str | None:
    if card.faceless:
        return None
    return f"{card.look.label} (remembered)" if card.remembered else card.look.label


def _runs(cards: Sequence[ScenePiece]) -> Iterator[str]:
    for label, run in groupby(map(_label, cards)):
        size = len(list(run))
        if label is None:
            yield counted(size, "hidden card")
        else:
            yield label if size == 1 else f"{label} ×{size}"


def _contents(cards: Sequence[ScenePiece]) -> str:
    if not any(map(_label, cards)):
        return counted(len(cards), "card") if cards else "empty"
    if len(cards) > 1 and not any(map(_label, cards[:-1])):
        return f"{_label(cards[-1])}, on top of {len(cards) - 1} more"
    return ", ".join(_runs(cards))


def _attached(card: ScenePiece) -> list[str]:
    """Describe the card's own variables and zones."""
    parts = _values(card.values)
    for area in card.areas:
        for place in area.places:
            name = place.key if len(card.areas) == 1 and place.key else f"{area.title} {place.key}"
            deep = any(map(_has_attached, place.pieces))
            held = ", ".join(map(_bracketed, place.pieces)) if deep else _contents(place.pieces)
            parts.append(f"{name.strip()}: {held if place.pieces else '-'}")
    return parts


def _has_attached(card: ScenePiece) -> bool:
    return bool(card.values) or any(one.pieces for area in card.areas for one in area.places)


def _bracketed(card: ScenePiece) -> str:
    return f"[{_with_attached(card)}]" if _has_attached(card) else _label(card) or "a hidden card"


def _with_attached(card: ScenePiece) -> str:
    return " | ".join([_label(card) or "a hidden card", *_attached(card)])


def _attached_on_board(board: Area) -> list[str]:
    """List what is attached to a board's cards, as its cells have room only for a name."""
    return [
        f"{place.key or number}: {_with_attached(card)}"
        for place in board.places
        for number, card in enumerate(place.pieces, 1)
        if _has_attached(card)
    ]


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
    if area.tiles and area.layout != "track":
        return _tiled(area, held, points)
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


def _tiled(area: Area, held: list[str], points: Sequence[tuple[float, float]]) -> list[str]:
    """Draw a board with four lines for each row, so that tiles show their edges and places."""
    inner = max(inner_width(area.tiles), *(cell_len(place.key) for place in area.places))
    texts, spots = list[str](), list[tuple[float, float]]()
    for place, words, (x, y) in zip(area.places, held, points, strict=True):
        name = place.key.center(inner)
        rows = ["", f"[{words}]".center(inner + 2) if words else "", f" {name} ", ""]
        if place.pieces and (top := place.pieces[-1].look.panels[0]).edges:
            rows = ["".join(run.text for run in row) for row in tile_rows(top, inner)]
            rows.insert(2, f"│{name}│")
        texts += rows
        spots += ((x, len(rows) * y + number) for number in range(len(rows)))
    lines = [line.rstrip() for line in _rows(texts, spots, 0)]
    signs = ", ".join(f"{edge} {edge.name}" for edge in legend(area.tiles))
    return [*"\n".join(lines).strip("\n").split("\n"), *filter(None, [signs])]


def _rows(texts: Sequence[str], points: Sequence[tuple[float, float]], gap: int) -> list[str]:
    step = max(map(cell_len, texts)) + gap
    if any(x % 1 for x, _ in points):  # Rows are set off by half a step.
        step += step % 2
    rows: dict[float, str] = {}
    for (x, y), text in sorted(zip(points, texts, strict=True), key=lambda pair: pair[0][::-1]):
        row = rows.get(y, "")
        rows[y] = row + " " * (int(x * step) - cell_len(row)) + text
    return list(rows.values())
