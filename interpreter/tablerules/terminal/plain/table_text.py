"""A view as lines of text."""

from collections.abc import Callable, Iterable, Iterator
from itertools import groupby

from tablerules.diagnostics.wording import counted, spoken, width
from tablerules.engine.knowledge.views import CardView, VariableView, View, ZoneView

SeatName = Callable[[int], str]
_INDENT = "  "
_SHORT = 40  # a seat whose zones and variables each fit this width gets a single line
_OUT = "out"


def table_lines(view: View, seat_name: SeatName) -> list[str]:
    """What is shared, then each team's, then each seat's. The viewer's own come last."""
    lines = _things(view, None, None)
    owners = [(one.seat, one.team) for one in view.zones]
    owners += [(one.seat, one.team) for one in view.variables]
    for team in sorted({team for _, team in owners if team is not None}):
        lines += _headed(f"Team {team + 1}", _things(view, None, team))
    first = 0 if view.seat is None else view.seat + 1
    for seat in (*range(first, view.players), *range(first)):
        lines += _headed(_title(view, seat, seat_name), _things(view, seat, None))
    return _indented(lines)


def card_rules(view: View) -> list[str]:
    """What each card in sight says."""
    rules = dict.fromkeys(
        f"{face.label}: {face.rule}"
        for card in _cards_in(view.zones)
        for face in card.faces or [card]
        if face.rule
    )
    return _indented(sorted(rules))


def _cards_in(zones: Iterable[ZoneView]) -> Iterator[CardView]:
    for zone in zones:
        for card in zone.cards if not zone.quiet else ():
            yield card
            yield from _cards_in(card.zones)


def _title(view: View, seat: int, seat_name: SeatName) -> str:
    parts = [seat_name(seat)]
    if view.teams:
        parts.append(f"team {view.teams[seat] + 1}")
    if view.score_lines and seat < len(view.score_lines):
        parts.append(f"score {sum(line.points for line in view.score_lines[seat])}")
    if any((one.name, one.seat, one.text) == (_OUT, seat, "true") for one in view.variables):
        parts.append(_OUT)
    return ", ".join(parts)


def _headed(title: str, things: list[str]) -> list[str]:
    if all(len(thing) <= _SHORT and not thing.startswith(_INDENT) for thing in things):
        short = "; ".join(thing.replace(": ", " ", 1) for thing in things)
        return [f"{title}: {short}" if things else title]
    return [f"{title}:", *_indented(things)]


def _indented(lines: Iterable[str]) -> list[str]:
    return [_INDENT + line for line in lines]


def _things(view: View, seat: int | None, team: int | None) -> list[str]:
    zones = [z for z in view.zones if (z.seat, z.team) == (seat, team) and not z.quiet]
    lines: list[str] = []
    for name, named in groupby(zones, key=lambda zone: spoken(zone.name)):
        alike = list(named)
        if alike[0].key is not None and alike[0].columns:
            cells = [(f"{zone.key}", _contents(zone) if zone.cards else "-") for zone in alike]
            lines += [f"{name}:", *_grid(cells, alike[0].columns)]
            lines += _indented(line for zone in alike for line in _burdens(zone))
        else:
            lines += (line for zone in alike for line in _zone(zone, view.seat))
    own = (one for one in view.variables if (one.seat, one.team) == (seat, team))
    return lines + _variables(one for one in own if one.name != _OUT)


def _variables(variables: Iterable[VariableView]) -> list[str]:
    return [f"{spoken(one.name)}: {one.text}" for one in variables if not one.quiet]


def _zone(zone: ZoneView, viewer: int | None) -> list[str]:
    name = spoken(zone.name) + (f" {zone.key}" if zone.key is not None else "")
    if zone.cards and zone.columns:
        cells = [(str(number), _label(card) or "?") for number, card in enumerate(zone.cards, 1)]
        return [f"{name}:", *_grid(cells, zone.columns), *_indented(_burdens(zone))]
    own = zone.seen_by == "owner" and viewer is not None and zone.seat in (None, viewer)
    if own and any(face.rule for card in zone.cards for face in (card, *card.faces)):
        return [f"{name}:", *_indented(line for card in zone.cards for line in _in_full(card))]
    if any(map(_burden, zone.cards)):
        rows = (f"{n}. {_with_burden(card)}" for n, card in enumerate(zone.cards, 1))
        return [f"{name}:", *_indented(rows)]
    if any(len(card.faces) > 1 for card in zone.cards):  # their names are long
        return [f"{name}:", *_indented(_runs(zone.cards))]
    return [f"{name}: {_contents(zone)}"]


def _grid(cells: list[tuple[str, str]], columns: int) -> list[str]:
    key_width = max(width(key) for key, _ in cells)
    texts = [f"{' ' * (key_width - width(key))}{key}: {content}" for key, content in cells]
    widest = max(map(width, texts))
    padded = [text + " " * (widest - width(text)) for text in texts]
    rows = (padded[first : first + columns] for first in range(0, len(padded), columns))
    return _indented("   ".join(row).rstrip() for row in rows)


def _label(card: CardView) -> str | None:
    if card.hidden and card.face is None:
        return None
    return f"{card.label} (remembered)" if card.remembered else card.label


def _runs(cards: list[CardView]) -> Iterator[str]:
    for label, run in groupby(map(_label, cards)):
        size = len(list(run))
        if label is None:
            yield counted(size, "hidden card")
        else:
            yield label if size == 1 else f"{label} ×{size}"


def _contents(zone: ZoneView) -> str:
    cards = zone.cards
    if not any(map(_label, cards)):
        return counted(len(cards), "card") if cards else "empty"
    if len(cards) > 1 and not any(map(_label, cards[:-1])):
        return f"{_label(cards[-1])}, on top of {len(cards) - 1} more"
    return ", ".join(_runs(cards))


def _in_full(card: CardView) -> list[str]:
    if len(card.faces) < 2:
        return [f"{_with_burden(card)}: {card.rule}".removesuffix(": ")]
    faces = (f"{spoken(face.face or '')} {face.label}: {face.rule}" for face in card.faces)
    return [_label(card) or "", *_indented(faces)]


def _burden(card: CardView) -> list[str]:
    """The card's own variables and zones. Empty zones show once it is in play or bears cards."""
    zones = [zone for zone in card.zones if not zone.quiet]
    parts = _variables(card.variables)
    if card.face or any(zone.cards for zone in zones):
        one_kind = len({zone.name for zone in zones}) == 1
        for zone in zones:
            name = zone.key if one_kind and zone.key else f"{spoken(zone.name)} {zone.key or ''}"
            deep = any(map(_bears, zone.cards))
            held = ", ".join(map(_bracketed, zone.cards)) if deep else _contents(zone)
            parts.append(f"{name.strip()}: {held if zone.cards else '-'}")
    return parts


def _bears(card: CardView) -> bool:
    return bool(_variables(card.variables)) or any(zone.cards for zone in card.zones)


def _bracketed(card: CardView) -> str:
    return f"[{_with_burden(card)}]" if _bears(card) else _label(card) or "a hidden card"


def _with_burden(card: CardView) -> str:
    return " | ".join([_label(card) or "a hidden card", *_burden(card)])


def _burdens(zone: ZoneView) -> list[str]:
    """For a grid, whose cells have room only for a name."""
    return [
        f"{zone.key or number}: {_with_burden(card)}"
        for number, card in enumerate(zone.cards, 1)
        if _bears(card)
    ]
