"""A scene as lines of text: whole, or only what differs from an earlier one."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from tablerules.diagnostics.wording import counted
from tablerules.match.card_texts import panel_text
from tablerules.match.scenes.scene import Area, Holding, Piece, Place, Scene, Value
from tablerules.terminal.plain.board_text import board_lines

_INDENT = "  "
_SHORT = 40  # a seat whose zones and variables each fit this width gets a single line


class _Thing(NamedTuple):
    head: str
    rows: Sequence[str] = ()
    whole: bool = True  # its rows make sense only together


def table_lines(scene: Scene, earlier: Scene | None = None) -> list[str]:
    """What is shared, then each team's, then each seat's. The viewer's own come last."""
    lines: list[str] = []
    before = _sections(earlier) if earlier else None
    for number, (title, things) in enumerate(_sections(scene)):
        if before and before[number] == (title, things):
            continue
        if title and all(len(thing.head) <= _SHORT and not thing.rows for thing in things):
            short = "; ".join(thing.head.replace(": ", " ", 1) for thing in things)
            lines.append(f"{title}: {short}" if things else title)
            continue
        told = _changes(things, before[number][1] if before else [])
        lines += [f"{title}{':' * bool(told)}", *_indented(told)] if title else told
    return _indented(lines)


def card_rules(scene: Scene) -> list[str]:
    """What each card in sight says."""
    panels = (panel for piece in scene.pieces().values() for panel in piece.look.panels)
    return _indented(sorted({f"{p.label}: {panel_text(p)}" for p in panels if panel_text(p)}))


def _changes(things: list[_Thing], earlier: list[_Thing]) -> list[str]:
    old = {thing.head.partition(":")[0]: thing for thing in earlier}
    lines = []
    for thing in things:
        was = old.pop(thing.head.partition(":")[0], None)
        if thing != was:
            rows = [row for row in thing.rows if thing.whole or not was or row not in was.rows]
            shrunk = was and len(thing.rows) < len(was.rows) and thing.head.endswith(":")
            lines += [thing.head, *_indented(thing.rows if shrunk else rows)]
    return lines + [f"{name}: no longer" for name in old]


def _sections(scene: Scene) -> list[tuple[str, list[_Thing]]]:
    first = 0 if scene.viewer is None else scene.viewer + 1
    seats = (*scene.seats[first:], *scene.seats[:first])
    teams = [team for team in scene.teams if team.areas or team.values]
    return [(_title(one), _things(one)) for one in (scene.shared, *teams, *seats)]


def _title(holding: Holding) -> str:
    team = "" if holding.team is None else f", team {holding.team + 1}"
    return holding.title + team + ("" if holding.score is None else f", score {holding.score}")


def _indented(lines: Iterable[str]) -> list[str]:
    return [_INDENT + line for line in lines]


def _things(holding: Holding) -> list[_Thing]:
    things: list[_Thing] = []
    for area in holding.areas:
        if area.is_board and (area.places[0].key or area.places[0].pieces):
            rows = [*board_lines(area, _contents), *_burdens(area)]
            things.append(_Thing(f"{area.title}:", rows, whole=area.layout != "map"))
        else:
            things += (_place(area, place) for place in area.places)
    return things + [_Thing(words) for words in _values(holding.values)]


def _values(values: Iterable[Value]) -> list[str]:
    return [f"{one.name}: {one.text}" if one.text else one.name for one in values]


def _place(area: Area, place: Place) -> _Thing:
    name, pieces = f"{area.title} {place.key}".rstrip(), place.pieces
    if not area.ordered:  # dice then lie by their sides
        pieces = tuple(sorted(pieces, key=lambda piece: piece.look.panels[0].pips or 0))
    if any(map(_burden, pieces)):
        rows = [f"{n}. {_with_burden(card)}" for n, card in enumerate(pieces, 1)]
        return _Thing(f"{name}:", rows, whole=False)
    panels = (one for card in pieces for one in card.look.panels if area.layout == "hand")
    rules = dict.fromkeys(f"{one.label}: {panel_text(one)}" for one in panels if panel_text(one))
    return _Thing(f"{name}: {_contents(pieces)}", list(rules), whole=False)


def _label(card: Piece) -> str | None:
    if card.faceless:
        return None
    return f"{card.look.label} (remembered)" if card.remembered else card.look.label


def _runs(cards: Sequence[Piece]) -> Iterator[str]:
    for label, run in groupby(map(_label, cards)):
        size = len(list(run))
        if label is None:
            yield counted(size, "hidden card")
        else:
            yield label if size == 1 else f"{label} ×{size}"


def _contents(cards: Sequence[Piece]) -> str:
    if not any(map(_label, cards)):
        return counted(len(cards), "card") if cards else "empty"
    if len(cards) > 1 and not any(map(_label, cards[:-1])):
        return f"{_label(cards[-1])}, on top of {len(cards) - 1} more"
    return ", ".join(_runs(cards))


def _burden(card: Piece) -> list[str]:
    """The card's own variables and zones."""
    parts = _values(card.values)
    for area in card.areas:
        for place in area.places:
            name = place.key if len(card.areas) == 1 and place.key else f"{area.title} {place.key}"
            deep = any(map(_bears, place.pieces))
            held = ", ".join(map(_bracketed, place.pieces)) if deep else _contents(place.pieces)
            parts.append(f"{name.strip()}: {held if place.pieces else '-'}")
    return parts


def _bears(card: Piece) -> bool:
    return bool(card.values) or any(one.pieces for area in card.areas for one in area.places)


def _bracketed(card: Piece) -> str:
    return f"[{_with_burden(card)}]" if _bears(card) else _label(card) or "a hidden card"


def _with_burden(card: Piece) -> str:
    return " | ".join([_label(card) or "a hidden card", *_burden(card)])


def _burdens(board: Area) -> list[str]:
    """Its cells have room only for a name."""
    return [
        f"{place.key or number}: {_with_burden(card)}"
        for place in board.places
        for number, card in enumerate(place.pieces, 1)
        if _bears(card)
    ]
