"""A sheet for players, made of a ruleset's own sentences with the options' values filled in."""

import re
import textwrap
from collections import Counter
from collections.abc import Iterable, Iterator

from tablerules.diagnostics.wording import counted, inert, joined, spoken
from tablerules.game.game import Game
from tablerules.game.internals import program_of, rules_of
from tablerules.knowledge.events import capital
from tablerules.model.boards import Board, Shape
from tablerules.model.rules import NO_FACE, CardKind, Option, Result, Rules
from tablerules.model.types import LABEL, NUMBER, CardType, Enum, SeenBy, ZoneKind, certain
from tablerules.model.vocabulary import fixed_word
from tablerules.rulebook.card_numbers import card_fronts

_CARDS_LISTED = 16  # more kinds of card than this are described by their fields
_VALUES_LISTED = 20
_ASIDE = re.compile(r" \([^()]*\)$")
_RESULTS = {
    Result.WIN: "That is a win.",
    Result.LOSE: "That is a loss.",
    Result.DRAW: "That is a draw.",
    None: "That ends the game.",
}
_SIGHT = {
    SeenBy.EVERYONE: "Everyone sees these cards.",
    SeenBy.OWNER: "Only the owner sees these cards.",
    SeenBy.OTHERS: "Everyone but the owner sees these cards.",
    SeenBy.NOBODY: "Face down.",
    SeenBy.TOP_ONLY: "Only the top card shows.",
}
_SECRECY = {SeenBy.OWNER: " Only the owner knows it.", SeenBy.NOBODY: " Nobody knows it."}


def rules_sheet(game: Game, width: int | None = 80) -> str:
    """Plain text. Without a `width`, each paragraph is one line, for a screen to wrap."""
    (_, opening), *sections = rule_sections(game)
    blocks = [game.name, *(wrapped(text, width) for text in opening)]
    for heading, paragraphs in sections:
        lines = (wrapped(text, width, 2, hanging=2) for text in paragraphs)
        blocks.append("\n".join([heading.upper(), *lines]))
    return "\n\n".join(blocks)


def rule_sections(game: Game) -> list[tuple[str, list[str]]]:
    """Headings with their paragraphs. The first is the game's name."""
    rules, texts = rules_of(game), game.texts
    flow = texts.get("flow", {})

    def named(*sections: str) -> list[str]:
        return [_entry(*pair) for section in sections for pair in texts.get(section, {}).items()]

    sections: dict[str, Iterable[str]] = {
        "Cards": [*(_contents(rules, kind) for kind in rules.card_types.values())],
        "The table": [*_zones(rules), *_variables(rules)],
        "Setup": [flow.get("setup", "")],
        "Play": [flow.get("play", ""), *named("procedures", "triggers")],
        "Moves": named("actions"),
        "Terms": named("functions", "tables", "columns"),
        "Winning": _winning(game),
        "The cards' numbers": _card_numbers(rules),
        "What the cards say": _card_rules(rules),
        "Rulings": [_entry(*pair) for pair in game.rulings.items()],
        "Options": map(_option, game.options.values()),
    }
    whole = [(game.name, [game.text, _seating(game)]), *sections.items()]
    filled = ((heading, [*filter(None, paragraphs)]) for heading, paragraphs in whole)
    return [(heading, paragraphs) for heading, paragraphs in filled if paragraphs]


def wrapped(text: str, width: int | None, margin: int = 0, hanging: int = 0) -> str:
    if width is None:
        return " " * margin + inert(text)
    return textwrap.fill(
        inert(text),
        width,
        initial_indent=" " * margin,
        subsequent_indent=" " * (margin + hanging),
        break_on_hyphens=False,
    )


def player_counts(counts: range) -> str:
    most = counted(counts[-1], "player")
    return most if len(counts) == 1 else f"{counts[0]} to {most}"


def card_counts(game: Game) -> list[str]:
    """How many cards there are of each kind."""
    rules, counts = rules_of(game), []
    for name, card_type in rules.card_types.items():
        total, different = len(card_type.tokens), len(_kinds(rules, card_type))
        kind = "" if name == "card" else f' of the kind "{name}"'
        equal = f" ({different:,} different)" if different < total else ""
        counts.append(counted(total, "card") + kind + equal)
    return counts


def setting(option: Option) -> str:
    """As `--set` takes it."""
    return f"{option.name}={written(option.value)}"


def written(value: int | bool | str) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)


def _entry(name: str, *sentences: str) -> str:
    said = " ".join(filter(None, sentences))
    return capital(spoken(name)) + (f": {said}" if said else "")


def _seating(game: Game) -> str:
    words = f"For {player_counts(game.player_range)}."
    if len(game.player_range) > 1:
        words += f" The numbers here are for {game.players}."
    if teams := rules_of(game).teams:
        words += f" The seats join {counted(teams, 'team')} in turn."
    return words


def _kinds(rules: Rules, card_type: CardType) -> list[CardKind]:
    return [kind for kind in rules.kinds if kind.type is card_type]


def _contents(rules: Rules, card_type: CardType) -> str:
    kinds = _kinds(rules, card_type)
    if not kinds:
        return ""
    details = _sides(kinds) if card_type.is_die else ""
    details = details or (
        _fields(card_type, kinds) if len(kinds) > _CARDS_LISTED else _labels(kinds)
    )
    text = rules.texts.get("cards", {}).get(card_type.name, "")
    return _entry(card_type.name, f"{len(card_type.tokens):,} in all.", text, details)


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
    """Each field's values, lowest first. Cards with faces are described face by face instead."""
    sentences = []
    for name, type_ in card_type.fields.items() if not card_type.faces else ():
        if type(certain(type_)) is Enum or (
            certain(type_) is NUMBER and _is_in_labels(name, kinds)
        ):
            values = {kind.looks[NO_FACE].record[card_type.slot(name)] for kind in kinds} - {None}
            if 1 < len(values) <= _VALUES_LISTED:
                words = (fixed_word(type_, value) for value in sorted(values))
                sentences.append(f"The {spoken(name)} is {joined(words, 'or')}.")
    return " ".join(sentences)


def _is_in_labels(name: str, kinds: list[CardKind]) -> bool:
    """Other numbers are given card by card."""
    slot = kinds[0].type.slot(name)
    return all(str(kind.looks[NO_FACE].record[slot]) in kind.label for kind in kinds)


def _zones(rules: Rules) -> Iterator[str]:
    texts = rules.texts.get("zones", {})
    for kind in rules.zone_kinds.values():
        if not kind.quiet or kind.name in texts:
            yield _entry(kind.name, texts.get(kind.name, ""), *_about(kind))


def _variables(rules: Rules) -> Iterator[str]:
    """Those with a text, and the numbers that players have to keep count of."""
    texts = rules.texts.get("variables", {})
    for name, variable in rules.variables.items():
        start = ""
        if variable.type is NUMBER and not variable.quiet:
            who = (
                f"Each {spoken(str(variable.per))} starts with" if variable.per else "It starts at"
            )
            start = f"{who} {variable.start}.{_SECRECY.get(variable.seen_by, '')}"
        if start or name in texts:
            yield _entry(name, texts.get(name, ""), start)


def _about(kind: ZoneKind) -> Iterator[str]:
    if kind.per:
        number = len(kind.keys) if kind.key else "one"
        yield f"Each {spoken(str(kind.per))} has {number}."
    elif kind.key:
        yield f"There are {len(kind.keys)}."
    if kind.board:
        yield _board(kind, kind.board)
    yield _SIGHT[kind.seen_by]
    if kind.capacity is not None:
        yield f"At most {counted(kind.capacity, 'card')}."


def _board(kind: ZoneKind, board: Board) -> str:
    if board.shape is Shape.MAP:
        assert kind.key is not None
        names = [fixed_word(kind.key, key) for key in kind.keys]
        links = (f"{names[one]}–{names[other]}" for one, other in board.links)
        return f"They are linked: {joined(links)}."
    if board.shape in (Shape.TRACK, Shape.RING):
        return f"They form a {board.shape}."
    rows = counted(len({cell.row for cell in board.cells}), "row")
    corners = " Those that touch at a corner are neighbours too." * board.diagonals
    return f"They are {board.shape} in {rows}.{corners}"


def _winning(game: Game) -> Iterator[str]:
    program, texts = program_of(game), game.texts
    for ending in program.endings:
        said = texts.get("endings", {}).get(ending.name, "")
        yield _entry(ending.name, said, _RESULTS[ending.result])
    rules = rules_of(game)
    if rules.needs_goal:
        yield "Any other end is a loss."
    elif program.scoring:
        best = f"the {'lowest' if game.lowest_wins else 'highest'} score wins."
        yield f"Where no ending decides, {best}" if program.endings else capital(best)
        if rules.ranks_teams and not rules.has_one_side:
            yield "Partners win together: a team's score is the average of its players' scores."
    for line in program.scoring:
        yield _entry(line.name, texts.get("scoring", {}).get(line.name, ""))
    for line in program.tie_breaks:
        usual = f"The {'lowest' if game.lowest_wins else 'highest'} wins."
        said = texts.get("tie_breaks", {}).get(line.name) or usual
        yield _entry(f"in a tie, {line.name}", said)


def _card_numbers(rules: Rules) -> Iterator[str]:
    """Those that a card's label does not give. Cards with the same numbers share a paragraph."""
    for card_type in rules.card_types.values():
        bearers: dict[str, dict[str, None]] = {}
        every = [entry for kind in _kinds(rules, card_type) for entry in card_fronts(kind)]
        unsaid = {
            name
            for entry in every
            for name, value in entry.numbers.items()
            if str(value) not in re.findall(r"-?\d+", entry.label)
        }
        for entry in every:
            numbers = {name: value for name, value in entry.numbers.items() if name in unsaid}
            bearers.setdefault(entry._replace(numbers=numbers).figures, {})[entry.label] = None
        for figures, labels in bearers.items():
            if figures:
                yield _entry(card_type.name if len(bearers) == 1 else joined(labels), f"{figures}.")


def _card_rules(rules: Rules) -> Iterator[str]:
    """One paragraph for each sentence, headed by the cards that bear it."""
    for card_type in rules.card_types.values():
        looks = dict.fromkeys(
            (str(kind.looks[face].record[LABEL]), kind.looks[face].rule)
            for kind in _kinds(rules, card_type)
            for face in kind.faces or [NO_FACE]
        )
        # A remark in brackets is left off a label where the rule does not depend on it.
        short = dict.fromkeys((_ASIDE.sub("", label), rule) for label, rule in looks)
        meanings = Counter(stem for stem, _ in short)
        bearers: dict[str, dict[str, None]] = {}
        for label, rule in looks:
            stem = _ASIDE.sub("", label)
            bearers.setdefault(rule, {})[stem if meanings[stem] == 1 else label] = None
        paragraphs = [
            _entry(card_type.name if len(bearers) == 1 else joined(labels), rule)
            for rule, labels in bearers.items()
            if rule
        ]
        yield from sorted(paragraphs) if card_type.faces else paragraphs


def allowed_values(option: Option) -> str:
    if option.minimum is not None and option.maximum is not None:
        return f"{option.minimum} to {option.maximum}"
    if option.minimum is not None:
        return f"at least {option.minimum}"
    return joined(option.choices, "or") if option.maximum is None else f"at most {option.maximum}"


def _option(option: Option) -> str:
    allowed = allowed_values(option)
    return (
        setting(option) + f" ({allowed})" * bool(allowed) + f": {option.text}" * bool(option.text)
    )
