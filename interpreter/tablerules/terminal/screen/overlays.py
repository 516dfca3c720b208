"""Draws what is one key away: the cards' rules, the game's rules, the score lines and the keys."""

from collections.abc import Mapping, Sequence

from rich.cells import cell_len
from rich.console import Console

from tablerules.diagnostics.wording import capital, spoken
from tablerules.documents.document import Document
from tablerules.documents.text_writer import laid_out
from tablerules.match.presenter import Score
from tablerules.match.scenes.scene import Area, Scene, ScenePiece, Spot, all_places
from tablerules.match.session.seats import SeatNames
from tablerules.model.looks import CardLook
from tablerules.rulebook.card_reference import panel_text
from tablerules.terminal.screen.blocks import (
    PLAIN,
    Block,
    Part,
    above,
    beside,
    blank,
    line,
    padded,
    paragraph,
    sentences,
)
from tablerules.terminal.screen.card_painter import ARROWS
from tablerules.terminal.screen.palette import ACCENT, MUTED, STRONG


def card_rules(look: CardLook, width: int, bare_too: bool = False) -> Block:
    """Draw each panel with its words. A card without any is left out, unless `bare_too`."""
    texts = [(panel, panel_text(panel)) for panel in look.panels]
    if not look.label or not (bare_too or any(text for _, text in texts)):
        return Block()
    rows = []
    for panel, text in texts:
        arrow = ARROWS.get(panel.side, "") if len(texts) > 1 else ""
        name = f"{arrow} {panel.label}:" if text else f"{arrow} {panel.label}"
        rows.append(sentences([(name, STRONG), (text, PLAIN)], width, 2))
    return above(rows)


def card_under(scene: Scene, parts: Sequence[Part]) -> ScenePiece | None:
    pieces = scene.pieces()
    return next((pieces[part] for part in parts if isinstance(part, Spot) and part in pieces), None)


def cards_in_sight(scene: Scene, names: SeatNames, width: int) -> Block:
    """List the viewer's hand first, then what is shared, then the rest."""
    own = () if scene.viewer is None else scene.seats[scene.viewer].areas

    def nearness(area: Area) -> tuple[bool, ...]:
        return (
            not (area in own and area.layout == "hand"),
            area not in scene.shared.areas,
            area not in own,
        )

    sections = []
    for area in sorted(scene.areas, key=nearness):
        looks = dict.fromkeys(one.look for _, place in all_places([area]) for one in place.pieces)
        if entries := [card_rules(look, width, bare_too=True) for look in looks if look.label]:
            owner, name = area.places[0].id.owner, spoken(area.name)
            place = name if owner is None else f"{names.words(owner)} {name}"
            heading = paragraph(capital(place), width, ACCENT)
            halves = any(len(look.panels) > 1 for look in looks)
            sections.append(above([heading, above(entries, gap=halves)]))
    return above(sections or [paragraph("No card is in sight.", width)], gap=1)


def rules(rulebook: Document, width: int) -> Block:
    return Block(Console(width=width).render_lines(laid_out(rulebook, ACCENT), style=PLAIN), width)


def scores(
    scene: Scene, names: SeatNames, seats: Sequence[Sequence[Score]] | None, width: int
) -> Block:
    if seats is None:
        return paragraph("This game shows its scores at the end. The rules say what counts.", width)
    if scene.seats[0].score is None:
        return paragraph(scene.verdict or "This game has no score.", width, ACCENT)
    rows: dict[tuple[bool, str], dict[str, list[str]]] = {}
    for seat, lines in enumerate(seats):
        for one in lines:
            group = rows.setdefault((one.breaks_ties, one.name), {})
            cells = group.setdefault(_name(one), ["·"] * len(seats))
            cells[seat] = str(one.points + (0 if cells[seat] == "·" else int(cells[seat])))
    table = [
        ("", [capital(names.name(seat)) for seat in range(len(seats))], ACCENT),
        ("Total", [str(seat.score) for seat in scene.seats], STRONG),
    ]
    for (ties, _), group in sorted(rows.items(), key=lambda pair: pair[0][0]):
        table += ((name, cells, MUTED if ties else PLAIN) for name, cells in group.items())
    columns = [above(line((name, style)) for name, _, style in table)]
    for seat in range(len(seats)):
        room = max(cell_len(cells[seat]) for _, cells, _ in table)
        cells_of_seat = (line((cells[seat], style)) for _, cells, style in table)
        columns.append(above(padded(one, room, 1, room - one.width) for one in cells_of_seat))
    heading = paragraph(scene.verdict, width, ACCENT) if scene.verdict else Block()
    workings = (_workings(names, seat, lines, width) for seat, lines in enumerate(seats))
    return above([heading, beside(columns, gap=2), *workings], gap=1)


def _name(score: Score) -> str:
    name = f"{score.name}: {score.item}" if score.item else score.name
    return f"in a tie, {name}" if score.breaks_ties else name


def _workings(names: SeatNames, seat: int, lines: Sequence[Score], width: int) -> Block:
    texts = [(f"{one.item or one.name}: {one.points}", one.working) for one in lines if one.working]
    rows = [sentences([(name, PLAIN), (f"= {how}", MUTED)], width, 2) for name, how in texts]
    return above([paragraph(names.title(seat), width, ACCENT), *rows]) if rows else Block()


def key_list(keys: Mapping[str, str], width: int) -> Block:
    room = max(map(len, keys)) + 2
    return above(
        beside([padded(line((key, ACCENT)), room, 1), paragraph(words, width - room)], gap=0)
        if words
        else blank()
        for key, words in keys.items()
    )
