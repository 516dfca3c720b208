"""Describes what is on the table, from the declarations of the cards, zones and variables."""

from collections.abc import Iterator
from functools import partial

from tablerules.diagnostics.wording import capital, counted, joined, spoken
from tablerules.documents.document import Item
from tablerules.model.boards import Board, Shape
from tablerules.model.rules import NO_FACE, CardKind, Rules
from tablerules.model.types import NUMBER, CardType, Enum, Lifetime, SeenBy, ZoneKind, certain
from tablerules.model.vocabulary import fixed_word
from tablerules.rulebook.phrases import named

_CARDS_LISTED = 16  # More kinds of card than this are described by their fields.
_VALUES_LISTED = 20
_SIGHT = {
    SeenBy.EVERYONE: "Everyone sees these cards.",
    SeenBy.OWNER: "Only the owner sees these cards.",
    SeenBy.OTHERS: "Everyone but the owner sees these cards.",
    SeenBy.NOBODY: "Face down.",
    SeenBy.TOP_ONLY: "Only the top card shows.",
}
_SECRECY = {SeenBy.OWNER: " Only the owner knows it.", SeenBy.NOBODY: " Nobody knows it."}


def components(rules: Rules) -> list[Item]:
    return [*_cards(rules), *_zones(rules), *_variables(rules)]


def _cards(rules: Rules) -> Iterator[Item]:
    texts = rules.texts.get("cards", {})
    for name, card_type in rules.card_types.items():
        kinds = [kind for kind in rules.kinds if kind.type is card_type]
        if not kinds:
            continue
        if card_type.is_die:
            details = _sides(kinds)
        else:
            details = _fields(card_type, kinds) if len(kinds) > _CARDS_LISTED else _labels(kinds)
        yield named(
            name,
            f"{len(card_type.tokens):,} in all.",
            texts.get(name, ""),
            details,
            _spares(kinds),
            _edges(card_type),
        )


def _spares(kinds: list[CardKind]) -> str:
    spare = [f"{kind.label} ×{kind.spares}" for kind in kinds if kind.spares]
    if len(spare) > _CARDS_LISTED:
        count = sum(kind.spares for kind in kinds)
        return f"Keep {count:,} spare copies aside until they are created."
    return f"Keep these aside until they are created: {joined(spare)}." if spare else ""


def _edges(card_type: CardType) -> str:
    edges = card_type.edges
    if not edges or not edges.fields:
        return ""
    if edges.fitting is None:
        return "Edges fit if they are alike."
    word = partial(fixed_word, card_type.fields[edges.fields[0]])
    pairs = dict.fromkeys(" to ".join(sorted(map(word, pair))) for pair in edges.fitting)
    return f"These edges fit: {joined(pairs)}." if 0 < len(pairs) <= _VALUES_LISTED else ""


def _sides(kinds: list[CardKind]) -> str:
    def sides(kind: CardKind) -> str:
        type_ = [*kind.type.fields.values()][-1]
        return joined(fixed_word(type_, kind.looks[side].record[-1]) for side in kind.faces)

    if len(kinds) == 1:
        return f"The sides are {sides(kinds[0])}."
    return " ".join(
        capital(f"{kind.label} ×{len(kind.copies)}, with the sides {sides(kind)}.")
        for kind in kinds
    )


def _labels(kinds: list[CardKind]) -> str:
    if len(kinds) == 1:
        return ""
    sizes = {len(kind.copies) for kind in kinds}
    if len(sizes) == 1:
        return f"{sizes.pop()} each of {joined(kind.label for kind in kinds)}."
    return capital(f"{joined(f'{kind.label} ×{len(kind.copies)}' for kind in kinds)}.")


def _fields(card_type: CardType, kinds: list[CardKind]) -> str:
    """List each field's values, lowest first."""
    if card_type.faces:  # The card reference describes them face by face.
        return ""
    sentences = []
    for name, type_ in card_type.fields.items():
        if type(certain(type_)) is Enum or (
            certain(type_) is NUMBER and _is_in_labels(name, kinds)
        ):
            values = {kind.looks[NO_FACE].record[card_type.slot(name)] for kind in kinds} - {None}
            if 1 < len(values) <= _VALUES_LISTED:
                words = (fixed_word(type_, value) for value in sorted(values))
                sentences.append(f"The {spoken(name)} is {joined(words, 'or')}.")
    return " ".join(sentences)


def _is_in_labels(name: str, kinds: list[CardKind]) -> bool:
    """Say whether each label gives this number. Other numbers are given card by card."""
    slot = kinds[0].type.slot(name)
    return all(str(kind.looks[NO_FACE].record[slot]) in kind.label for kind in kinds)


def _zones(rules: Rules) -> Iterator[Item]:
    texts = rules.texts.get("zones", {})
    for kind in rules.zone_kinds.values():
        if (not kind.quiet or kind.name in texts) and not kind.store_of:
            yield named(kind.name, texts.get(kind.name, ""), *_about(kind))


def _variables(rules: Rules) -> Iterator[Item]:
    """Describe the variables with a text, and the numbers that players have to keep count of."""
    texts = rules.texts.get("variables", {})
    for name, variable in rules.variables.items():
        start = ""
        if variable.type is NUMBER and not variable.quiet:
            who = (
                f"Each {spoken(str(variable.per))} starts with" if variable.per else "It starts at"
            )
            start = f"{who} {variable.start}.{_SECRECY.get(variable.seen_by, '')}"
        until = joined(map(_lifetime, variable.until), "or")
        if start or until or name in texts:
            yield named(name, texts.get(name, ""), start, until and f"It lasts until {until}.")


def _lifetime(one: Lifetime) -> str:
    if one.zone:
        return f"the card {one.event} the {spoken(one.zone.name)}"
    ends = {"turn_started": "next turn starts", "turn_ended": "turn ends"}.get(one.event)
    if ends is None:
        return f"“{spoken(one.event)}”"
    return f"its owner's {ends}" if one.is_own else f"the {ends}"


def _about(kind: ZoneKind) -> Iterator[str]:
    if kind.grows:
        yield f"Each {spoken(str(kind.per))} has one." if kind.per else ""
    elif kind.per:
        number = len(kind.keys) if kind.key else "one"
        yield f"Each {spoken(str(kind.per))} has {number}."
    elif kind.key:
        yield f"There are {len(kind.keys)}."
    if kind.board:
        yield _board(kind, kind.board)
    yield _SIGHT[kind.seen_by]
    if kind.store:
        yield "Whoever cannot see its cards does not see which places are taken either."
    if kind.capacity is not None:
        yield f"At most {counted(kind.capacity, 'card')}{' on each place' * kind.grows}."


def _board(kind: ZoneKind, board: Board) -> str:
    if board.shape is Shape.MAP:
        assert kind.key is not None
        names = [fixed_word(kind.key, key) for key in kind.keys]
        links = (f"{names[one]}–{names[other]}" for one, other in board.links)
        return f"They are linked: {joined(links)}."
    if board.shape in (Shape.TRACK, Shape.RING):
        return f"They form a {board.shape}."
    corners = " Those that touch at a corner are neighbours too." if board.diagonals else ""
    if board.growth:
        sizes = zip(board.growth, ("row", "column"), strict=True)
        most = joined(counted(size, noun) for size, noun in sizes if size)
        return (
            f"It is a grid of {board.shape} that grows{most and f', to at most {most}'}.{corners}"
        )
    rows = counted(len({cell.row for cell in board.cells}), "row")
    first = ", with row 1 at the bottom" if board.upwards else ""
    return f"They are {board.shape} in {rows}{first}.{corners}"
