"""What is one key away: the cards' rules, the game's rules, the score lines and the keys."""

from collections.abc import Mapping, Sequence

from tablerules.diagnostics.wording import joined, spoken
from tablerules.engine.game import Game
from tablerules.engine.knowledge.events import capital
from tablerules.engine.knowledge.views import CardView, ScoreLine, View, ZoneView
from tablerules.match.rules_sheet import rules_sheet
from tablerules.terminal.screen.blocks import (
    PLAIN,
    Block,
    Part,
    Spot,
    above,
    beside,
    blank,
    line,
    padded,
    paragraph,
    sentences,
)
from tablerules.terminal.screen.card_painter import faceless, faces_of
from tablerules.terminal.screen.moments import all_zones
from tablerules.terminal.screen.palette import ACCENT, MUTED, STRONG


def card_rules(card: CardView, width: int, bare_too: bool = False) -> Block:
    """Each face with its rule. Nothing for a card without one, unless `bare_too`."""
    faces = faces_of(card)
    if faceless(card) or not (bare_too or any(face.rule for _, face in faces)):
        return Block()
    return above(
        sentences(
            [(f"{sign} {face.label}{':' * bool(face.rule)}", STRONG), (face.rule, PLAIN)], width, 2
        )
        for sign, face in faces
    )


def card_under(view: View, parts: Sequence[Part]) -> CardView | None:
    zones = {zone.place: zone for zone in all_zones(view.zones)}
    for part in parts:
        if isinstance(part, Spot) and part.number and part.place in zones:
            return next(iter(zones[part.place].cards[part.number - 1 :]), None)
    return None


def cards_in_sight(view: View, width: int) -> Block:
    """The viewer's hand comes first, then what is shared, then the rest."""

    def nearness(zone: ZoneView) -> tuple[bool, ...]:
        own = zone.seat is not None and zone.seat == view.seat
        return not (own and zone.seen_by == "owner"), zone.seat is not None, not own

    sections = []
    for zone in sorted(view.zones, key=nearness):
        cards = [card for one in all_zones([zone]) if not one.quiet for card in one.cards]
        different = {card.label: card for card in cards if not faceless(card)}
        entries = [card_rules(card, width, bare_too=True) for card in different.values()]
        if entries:
            halves = any(len(card.faces) > 1 for card in different.values())
            heading = paragraph(capital(zone.place), width, ACCENT)
            sections.append(above([heading, above(entries, gap=halves)]))
    return above(sections or [paragraph("No card is in sight.", width)], gap=1)


def rules(game: Game, width: int) -> Block:
    paragraphs = []
    for text in rules_sheet(game, width=None).split("\n"):
        name, colon, rest = text.partition(": ")
        if text.startswith(" "):
            parts = [(name + colon, STRONG if colon else PLAIN), (rest, PLAIN)]
            paragraphs.append(sentences(parts, width, hanging=2))
        else:
            paragraphs.append(paragraph(text, width, ACCENT if text.isupper() else PLAIN))
    return above(paragraphs)


def verdict(view: View, names: Sequence[str]) -> str:
    winners = joined(names[seat] for seat in view.winners)
    if len(view.winners) == 1:
        return f"{winners} wins."
    if len(view.winners) == view.players:
        return "All share the win."
    return f"{winners} win." if view.winners else "Nobody wins."


def scores(
    view: View, names: Sequence[str], tie_breaks: Sequence[Sequence[ScoreLine]], width: int
) -> Block:
    if view.score_lines is None:
        return paragraph("This game shows its scores at the end. The rules say what counts.", width)
    rows = _score_rows(view.score_lines)
    totals = [str(sum(one.points for one in lines)) for lines in view.score_lines]
    ties = {f"in a tie, {name}": row for name, row in _score_rows(tie_breaks).items()}
    table = [
        ("", [f"Seat {seat + 1}" for seat in range(view.players)], ACCENT),
        ("Total", totals, STRONG),
        *((name, row, PLAIN) for name, row in rows.items()),
        *((name, row, MUTED) for name, row in ties.items()),
    ]
    columns = [above(line((name, style)) for name, _, style in table)]
    for seat in range(view.players):
        room = max(len(cells[seat]) for _, cells, _ in table)
        columns.append(above(line((cells[seat].rjust(room), style)) for _, cells, style in table))
    heading = paragraph(verdict(view, names), width, ACCENT) if view.over else Block()
    return above([heading, beside(columns, gap=2)], gap=1)


def _score_rows(seats: Sequence[Sequence[ScoreLine]]) -> dict[str, list[str]]:
    rows: dict[str, dict[str, list[str]]] = {}
    for seat, lines in enumerate(seats):
        for one in lines:
            name = spoken(one.name) + ("" if one.item is None else f": {one.item}")
            cells = rows.setdefault(one.name, {}).setdefault(name, ["·"] * len(seats))
            earlier = 0 if cells[seat] == "·" else int(cells[seat])
            cells[seat] = str(earlier + one.points)
    return {name: cells for group in rows.values() for name, cells in group.items()}


def key_list(keys: Mapping[str, str], width: int) -> Block:
    room = max(map(len, keys)) + 2
    return above(
        beside([padded(line((key, ACCENT)), room, 1), paragraph(words, width - room)], gap=0)
        if words
        else blank()
        for key, words in keys.items()
    )
