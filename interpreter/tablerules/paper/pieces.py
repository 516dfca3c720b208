"""Lists all that goes into a game's box, each piece with a mark of its version.

The PDF keeps the box's inventory, as an author seldom keeps the ruleset that it came from.
"""

import json
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import astuple, dataclass, replace
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from tablerules.compiler.presentation import Presentation
from tablerules.model.looks import CardLook, Looks, Panel, as_text
from tablerules.model.rules import BACK, NO_FACE, CardKind
from tablerules.model.types import CardType, Enum, ScriptType, ZoneKind
from tablerules.model.vocabulary import fixed_word
from tablerules.paper import PaperError
from tablerules.rulebook.card_numbers import card_fronts, numbers_for_mark

_OPENING = "tablerules box 1 "
_MARK_DIGITS = 8  # No two of 2,000 cards are likely to share a mark.
Inventory = dict[str, tuple[str, int]]  # by mark: the name, and how many there are


class Cell(NamedTuple):
    """A board's cell has this name in marks."""

    row: int
    column: int
    across: int


@dataclass(frozen=True)
class Piece:
    """A piece is a card, a tile, a token, or one side of a die."""

    kind: str
    name: str
    front: CardLook
    back: CardLook | None
    copies: int
    small_print: tuple[str, ...]  # for each panel: the numbers that a derived look leaves out
    mark: str


@dataclass(frozen=True)
class BoardPiece:
    zones: ZoneKind
    name: str
    copies: int
    mark: str


@dataclass(frozen=True)
class BoxContents:
    title: str
    looks: Looks
    pieces: list[Piece]
    boards: list[BoardPiece]

    @property
    def inventory(self) -> Inventory:
        counts: Counter[str] = Counter()
        everything: list[Piece | BoardPiece] = [*self.pieces, *self.boards]
        for one in everything:
            counts[one.mark] += one.copies
        return {one.mark: (one.name, counts[one.mark]) for one in everything}

    def beyond(self, old: Inventory) -> "BoxContents":
        """Keep only what a box with that inventory lacks."""
        there = Counter({mark: count for mark, (_, count) in old.items()})

        def lacking(one: Piece | BoardPiece) -> int:
            had = min(there[one.mark], one.copies)
            there[one.mark] -= had
            return one.copies - had

        pieces = [replace(one, copies=n) for one in self.pieces if (n := lacking(one))]
        boards = [replace(one, copies=n) for one in self.boards if (n := lacking(one))]
        return replace(self, pieces=pieces, boards=boards)

    def outdated(self, old: Inventory) -> list[str]:
        """List what to take out of a box with that inventory."""
        new = self.inventory
        surplus = {mark: count - new.get(mark, ("", 0))[1] for mark, (_, count) in old.items()}
        return [
            f"{count} × {old[mark][0]} [{mark}]" for mark, count in surplus.items() if count > 0
        ]


def contents(presentation: Presentation) -> BoxContents:
    rules, looks = presentation.rules, presentation.looks
    pieces = [
        piece
        for kind, by_face in zip(rules.kinds, looks.kinds, strict=True)
        for piece in _pieces(presentation, kind, by_face)
    ]
    boards = [
        BoardPiece(kind, looks.zones[name].title, len(kind.owners), _board_mark(kind, looks))
        for name, kind in rules.zone_kinds.items()
        if kind.board and not kind.grows and not kind.quiet and not isinstance(kind.per, CardType)
    ]
    return BoxContents(rules.name, looks, pieces, boards)


def _pieces(
    presentation: Presentation, kind: CardKind, by_face: dict[int, CardLook]
) -> Iterator[Piece]:
    card_type, copies = kind.type, len(kind.copies)
    if card_type.is_die:
        for face, times in Counter(kind.faces).items():
            look = by_face[face]
            name = f"{kind.label}, side {look.label}"
            yield Piece(card_type.name, name, look, None, times * copies, (), _mark(name, look))
        return
    front, back = by_face[NO_FACE], presentation.looks.backs[card_type.name]
    back = next((by_face[face] for face in kind.faces if card_type.faces[face] == BACK), back)
    listed = card_fronts(kind)
    is_derived = not presentation.compiled.source.tree["cards"][card_type.name]["look"]
    small = tuple(
        _left_out(entry.numbers, panel) if is_derived else ""
        for entry, panel in zip(listed, front.panels, strict=False)
    )
    # It changes with whatever the rules can read of the card, printed or not.
    values = [
        (name, fixed_word(type_, kind.looks[entry.face].record[card_type.slot(name)]))
        for entry in listed
        for name, type_ in card_type.fields.items()
        if not isinstance(type_, ScriptType)
    ]
    numbers = [numbers_for_mark(kind, entry.face) for entry in listed]
    mark = _mark(card_type.name, front, back, values, numbers)
    yield Piece(card_type.name, kind.label, front, back, copies, small, mark)


def _left_out(numbers: dict[str, int], panel: Panel) -> str:
    named = {corner.name for corner in panel.corners}
    listed = {(one.name, one.text) for one in panel.listed}
    printed = re.findall(r"-?\d+", f"{panel.own_title} {as_text(panel.text)}")
    return " · ".join(
        f"{name} {value}"
        for name, value in numbers.items()
        if value and name not in named and str(value) not in printed
        if (name, str(value)) not in listed
    )


def _board_mark(kind: ZoneKind, looks: Looks) -> str:
    assert kind.board is not None
    names = kind.key.values if isinstance(kind.key, Enum) else kind.keys
    board = kind.board
    sign = -1 if board.upwards else 1
    cells = tuple(Cell(sign * row, column, across) for row, column, across in board.cells)
    return _mark(astuple(looks.zones[kind.name]), board.shape, cells, board.links, names)


def _mark(*parts: object) -> str:
    """Hash the parts' `repr`. Printed boxes hold marks, so no name of a class or field may vary."""

    def lasting(part: object) -> object:
        """Leave out what depends on the other cards."""
        if not isinstance(part, CardLook):
            return part
        return part.shape, [replace(panel, short="") for panel in part.panels]

    return sha256(repr([*map(lasting, parts)]).encode()).hexdigest()[:_MARK_DIGITS]


def packed(inventory: Inventory) -> str:
    return _OPENING + json.dumps(inventory)


def inventory_in(path: Path) -> Inventory:
    import pypdfium2  # It is slow to import.

    try:
        with pypdfium2.PdfDocument(path.read_bytes()) as document:
            written = document.get_metadata_value("Keywords")
        if not written.startswith(_OPENING):
            raise ValueError
        found = json.loads(written.removeprefix(_OPENING))
        return {str(mark): (str(name), int(count)) for mark, (name, count) in found.items()}
    except OSError as error:
        raise PaperError(f'cannot read "{path}": {error.strerror}') from None
    except (pypdfium2.PdfiumError, ValueError, TypeError, AttributeError, RecursionError):
        raise PaperError(f'"{path}" is no PDF that `tablerules print` has made') from None
