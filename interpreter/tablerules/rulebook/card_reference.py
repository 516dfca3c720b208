"""Lists what the cards say: as a table for print, and summed up or one by one for a screen."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from tablerules.compiler.presentation import Presentation
from tablerules.diagnostics.wording import capital, joined, spoken
from tablerules.documents.document import Item, Section, Table
from tablerules.language.presentation.reminders import with_reminders
from tablerules.model.looks import Panel, as_text
from tablerules.model.rules import NO_FACE
from tablerules.model.tiles import COMPASS
from tablerules.model.types import CardType
from tablerules.rulebook.card_numbers import card_fronts
from tablerules.rulebook.phrases import named

_MOST_COLUMNS = 4  # More numbers than this share one column.
_ASIDE = re.compile(r" \([^()]*\)$")


class _Row(NamedTuple):
    """A row is a card, or one of its faces."""

    label: str
    own_label: str
    numbers: tuple[tuple[str, int], ...]
    printed: str  # its type line and its text, as on the card
    rule: str  # the same in one sentence, for where the card is not seen


def card_tables(presentation: Presentation) -> list[Table]:
    return [_table(card_type, rows) for card_type, rows in _rows(presentation).items()]


def card_summaries(presentation: Presentation) -> list[Section]:
    numbers, texts = list[Item](), list[Item]()
    for card_type, rows in _rows(presentation).items():
        numbers += _grouped(card_type, _unsaid_numbers(rows))
        items = _grouped(card_type, _texts(rows))
        texts += sorted(items, key=lambda item: item.name) if card_type.faces else items
    return [Section("The cards' numbers", numbers), Section("What the cards say", texts)]


def _rows(presentation: Presentation) -> dict[CardType, Counter[_Row]]:
    """Count the copies of each different card or face, for each type of card that has any."""
    rules = presentation.rules
    rows = {card_type: Counter[_Row]() for card_type in rules.card_types.values()}
    for kind, looks in zip(rules.kinds, presentation.looks.kinds, strict=True):
        numbers = {front.face: front.numbers for front in card_fronts(kind)}
        # A back or a die's side is listed only for a rule of its own.
        others = [face for face in kind.faces if kind.looks[face].rule or kind.looks[face].keywords]
        for face in dict.fromkeys([*numbers, *([] if kind.type.edges else others)]):
            panel, look = looks.get(face, looks[NO_FACE]).panels[0], kind.looks[face]
            rule = look.rule and with_reminders(look.rule, look.keywords, panel.title)
            text = as_text(panel.text)
            printed = ". ".join(filter(None, [as_text(panel.type_line), text or rule]))
            figures = tuple(numbers.get(face, {}).items())
            row = _Row(panel.label, panel.own_label, figures, printed, rule or text)
            if edges := _edge_text(panel):
                row = row._replace(
                    printed=f"{printed.removesuffix('.')}. {edges}" if printed else edges,
                    rule=f"{row.rule} {edges}".strip(),
                )
            rows[kind.type][row] += len(kind.copies)
    return {card_type: counts for card_type, counts in rows.items() if counts}


def _table(card_type: CardType, copies: Counter[_Row]) -> Table:
    rows = sorted(copies) if card_type.faces else [*copies]
    columns = [
        ("Name", [capital(row.label) for row in rows]),
        ("Copies", [str(copies[row]) for row in rows]),
    ]
    names = dict.fromkeys(name for row in rows for name, _ in row.numbers)
    if len(names) > _MOST_COLUMNS:
        not_zero = ([pair for pair in row.numbers if pair[1]] for row in rows)
        columns.append(("Numbers", [*map(_figures, not_zero)]))
    else:
        for name in names:
            columns.append((capital(name), [str(dict(row.numbers).get(name, "")) for row in rows]))
    texts = [capital(row.printed) for row in rows]
    if any(texts):
        columns.append(("Text", texts))
    header, cells = zip(*columns, strict=True)
    return Table(header, [*zip(*cells, strict=True)], len(header), capital(spoken(card_type.name)))


def _figures(numbers: Iterable[tuple[str, int]]) -> str:
    return ", ".join(f"{name} {value}" for name, value in numbers)


def _unsaid_numbers(rows: Counter[_Row]) -> Iterator[tuple[str, str]]:
    """Pair each label with the numbers that the labels do not give."""
    unsaid = {
        name
        for row in rows
        for name, value in row.numbers
        if str(value) not in re.findall(r"-?\d+", row.own_label)
    }
    for row in rows:
        figures = _figures(pair for pair in row.numbers if pair[0] in unsaid)
        yield row.label, figures and f"{figures}."


def _texts(rows: Counter[_Row]) -> Iterator[tuple[str, str]]:
    """Pair each label with its text, without a remark in brackets that the text does not need."""
    stems = {row: _ASIDE.sub("", row.own_label) for row in rows}
    texts_of = Counter(stem for stem, _ in {(stem, row.rule) for row, stem in stems.items()})
    for row, stem in stems.items():
        yield stem if texts_of[stem] == 1 else row.label, row.rule


def _grouped(card_type: CardType, pairs: Iterable[tuple[str, str]]) -> list[Item]:
    """Make one item for each text, named after the cards that bear it."""
    bearers: dict[str, dict[str, None]] = {}
    for label, text in pairs:
        bearers.setdefault(text, {})[label] = None
    return [
        named(card_type.name if len(bearers) == 1 else joined(labels), text)
        for text, labels in bearers.items()
        if text
    ]


def panel_text(panel: Panel) -> str:
    """Write a panel as one line: `Cost 2, bird. Draw 1.` No number is said twice."""
    text = as_text(panel.text)
    numbers = [f"{one.name} {one.text}" for one in panel.corners_beyond(panel.own_label, text)]
    facts = capital(", ".join(filter(None, [*numbers, as_text(panel.type_line)])))
    return " ".join(filter(None, [facts and f"{facts}.", text, _edge_text(panel)]))


def _edge_text(panel: Panel) -> str:
    pairs = zip(COMPASS.get(len(panel.edges), ()), panel.edges, strict=True)
    words = ", ".join(f"{point} {edge.name}" for point, edge in pairs)
    return words and f"Edges: {words}."
