"""Gives each card its faces, labels and colours, and adds it to the rules."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cache, partial
from typing import Any

from tablerules.diagnostics.catalogue import (
    BAD_SETTING,
    BAD_VALUE,
    DUPLICATE_NAME,
    MISPLACED,
    TOO_BIG,
    UNKNOWN_NAME,
    UNUSED,
    WRONG_TYPE,
)
from tablerules.diagnostics.hints import (
    did_you_mean,
    suggest,
)
from tablerules.diagnostics.limits import CARDS, SIDES, SPARES
from tablerules.diagnostics.wording import closest, spoken
from tablerules.language.context import Context, NamedCard, NamedCards
from tablerules.language.declarations.card_lists import CardList, CardRow
from tablerules.language.declarations.fixed_values import Fixed, FixedWords, fixed
from tablerules.language.declarations.tables import with_scales
from tablerules.language.declarations.tile_edges import read_edges, with_turnings
from tablerules.language.expressions.conversions import a, common, wrong_type
from tablerules.model.rules import BACK, NO_FACE, Appearance, CardKind
from tablerules.model.types import (
    BOOLEAN,
    LABEL,
    MISTAKE,
    NONE,
    NUMBER,
    TEXT,
    CardType,
    Enum,
    ListOf,
    Type,
    certain,
)
from tablerules.model.value_words import SeenValue
from tablerules.model.vocabulary import fixed_phrase, fixed_value, fixed_word, normal
from tablerules.source.schema.steps_and_cells import SETTINGS
from tablerules.source.tree import Node, Scalar, without

COLOURS = (
    *("red", "orange", "yellow", "green", "cyan", "blue", "purple", "pink", "brown"),
    *("grey", "black", "white"),
)
# Each copy makes a state larger, so a kind's cards share their spares where many can be created.
_SHARED_SPARES, _FEWEST_SPARES = 120, 4
_HEX = re.compile(r"#[0-9a-fA-F]{6}|#[0-9a-fA-F]{3}")


@dataclass
class _DeclaredFace:
    name: str
    node: Node
    exists: Fixed | None
    fields: dict[str, Callable[..., Any]]
    label: FixedWords | None = None


def read_palette(context: Context, node: Node) -> dict[str, str]:
    palette = {colour: colour for colour in COLOURS}
    for key, value in node.pairs():
        colour = value.word().casefold()
        if _HEX.fullmatch(colour) and len(colour) == len("#c00"):
            colour = "#" + "".join(digit * 2 for digit in colour[1:])
        if colour in COLOURS or _HEX.fullmatch(colour):
            palette[normal(key.text)] = colour
        elif isinstance(value, Scalar):
            message = f'"{value.text}" is no colour that a terminal can show'
            context.report(BAD_VALUE, value.span, message, suggest(colour, COLOURS))
    return palette


def warn_of_stray_colours(context: Context, node: Node, used: set[str]) -> None:
    if context.has_errors():
        return
    known = [*context.enums_of, *sorted(used)]
    spellings = set(map(normal, known))
    for key in node.keys:
        if normal(key.text) not in spellings:
            message = f'no card\'s `colour` is "{key.text}"'
            context.report(UNUSED, key.span, message, suggest(key.text, known))


class CardMaker:
    def __init__(
        self, context: Context, card_type: CardType, node: Node, palette: dict[str, str]
    ) -> None:
        self.context, self.type, self.node, self.palette = context, card_type, node, palette
        self.colour_words: set[str] = set()
        self._numbers: dict[str, int] = {}  # the last that each shared label was given
        scaled = with_scales(context, node)
        self.cards = CardList(context, card_type, scaled, self._settings(scaled[SETTINGS]))
        self.cards.read()
        self._spares = self._read_spares()
        self.own_fields = list(card_type.fields)
        self.sides: Fixed | None = None
        self.faces = self._read_sides() if node["sides"] else self._read_faces()
        read_edges(context, self.cards, node)
        scope = self.cards.scope()
        self.label, self.colour, self.rule = (
            FixedWords(scope, node[key]) for key in ("label", "colour", "rule")
        )
        for face in self.faces:
            face.label = FixedWords(scope, face.node["label"]) if face.node["label"] else None

    def _settings(self, settings: Node) -> list[tuple[set[int], Node]]:
        # A setting names a card by its label, so the cards are first made without any.
        if not settings:
            return []
        context, scripts = self.context, dict(self.context.scripts)
        node = without(self.node, SETTINGS)
        unset = CardMaker(context, CardType(self.type.name), node, self.palette)
        context.scripts = scripts
        labels: set[str] = set()
        groups = unset.equal_rows()
        labelled = {unset.kind(rows[0], range(0), labels).label: rows for rows in groups}
        return _rows_set(context, settings, unset.cards, labelled) if unset.cards.sound else []

    def _read_spares(self) -> dict[int, int]:
        """Counts the spare copies of each card that the rules create, by its row."""
        cards, node = self.cards, self.node["spares"]
        created = {row for name, row in self.context.with_spares.cards if name == self.type.name}
        usual = max(_FEWEST_SPARES, min(SPARES, _SHARED_SPARES // max(1, len(created))))
        given = (
            cards.each(fixed(cards.scope(), node, NUMBER)) if node else [usual] * len(cards.rows)
        )
        counts = zip(cards.rows, given, strict=True)
        spares = {row.number: n for row, n in counts if row.number in created and (n or 0) > 0}
        before = sum(len(kind.copies) for kind in self.context.rules.kinds)
        if (
            spares
            and before + sum(row.copies or 0 for row in cards.rows) + sum(spares.values()) > CARDS
        ):
            message = f"with those that the rules can create, there are over {CARDS:,} cards"
            raise TOO_BIG.error((node or self.node).span, message, "give this kind fewer `spares`")
        return spares

    def _read_faces(self) -> list[_DeclaredFace]:
        context, scope = self.context, self.cards.scope()
        faces: list[_DeclaredFace] = []
        found: dict[str, tuple[Scalar, Type]] = {}
        for name, node in self.node["faces"].pairs():
            exists = fixed(scope, node["if"], BOOLEAN) if node["if"] else None
            faces.append(_DeclaredFace(name.text, node, exists, {}))
            for key, source in node.pairs():
                if key.text in ("if", "label"):
                    continue
                if "$" in source.word() and closest(key.text, ["label"]):
                    message = f'a face has no key "{key.text}" that holds words'
                    context.report(UNKNOWN_NAME, key.span, message, did_you_mean(key.text, "label"))
                    continue
                if key.text in self.own_fields:
                    context.report(DUPLICATE_NAME, key.span, f'the card has a "{key.text}" already')
                    continue
                formula = faces[-1].fields[key.text] = fixed(scope, source)
                first, before = found.get(key.text, (key, formula.type))
                type_ = common(before, formula.type)
                if type_ is None:
                    message = f"this is {a(formula.type)}, but on another face {a(before)}"
                    type_ = context.report(WRONG_TYPE, source.span, message).type
                found[key.text] = first, type_
        for name_, (key, type_) in found.items():
            everywhere = all(name_ in face.fields for face in faces)
            self.cards.add_field(key, type_ if everywhere else common(type_, NONE) or MISTAKE)
        self.type.faces = [face.name for face in faces]
        self.type.face_fields = list(found)
        self.type.back_fields = [n for face in faces if face.name == BACK for n in face.fields]
        return faces

    def equal_rows(self) -> list[list[CardRow]]:
        rows = [row for row in self.cards.rows if row.copies or row.number in self._spares]
        return _equal(rows) if self.cards.sound else []

    def _read_sides(self) -> list[_DeclaredFace]:
        """Gives a die a face for each different side. Dice of one kind may have other sides."""
        context, node = self.context, self.node
        self.type.is_die = True
        pairs = list(node["sides"].pairs())
        if node["faces"]:
            context.report(MISPLACED, node["faces"].head, "a die has `sides`, and so no `faces`")
        for key, _ in pairs[1:]:
            hint = "for several values on a side, list the rows of a table"
            context.report(MISPLACED, key.span, "a die's sides fill only one field", hint)
        if not pairs:
            return []
        key, source = pairs[0]
        if key.text in self.own_fields:
            context.report(DUPLICATE_NAME, key.span, f'the die has a "{key.text}" already')
            return []
        sides = self.sides = fixed(self.cards.scope(), source)
        listing = sides.type
        if not isinstance(listing, ListOf):
            hint = "write 1..6, or list(a, b, b)"
            listing = ListOf(wrong_type(context.scope(), sides.term, "a list", hint).type)
            sides.run = None
        sizes = [len(one) for one in self.cards.each(sides) if one is not None]
        if sizes and not 0 < min(sizes) <= max(sizes) <= SIDES:
            context.report(TOO_BIG, source.span, f"a die has from 1 to {SIDES} sides")
            sizes = []
        self.cards.add_field(key, listing.item)
        self.type.faces = [f"side {number + 1}" for number in range(max(sizes, default=0))]

        def side(number: int, *own: Any) -> Any:
            return sides(*own)[number]

        return [
            _DeclaredFace(name, node[""], None, {key.text: partial(side, number)})
            for number, name in enumerate(self.type.faces)
        ]

    def make(self) -> None:
        rules = self.context.rules
        first = token = sum(len(kind.copies) for kind in rules.kinds)
        labels: set[str] = set()
        made: dict[str, CardKind] = {}
        for rows in self.equal_rows():
            start = token
            for row in rows:
                if rules.ids.setdefault((self.type, row.id), token) != token:
                    self.context.report(DUPLICATE_NAME, row.span, f'two cards have id "{row.id}"')
                token += row.copies or 0
            spares = sum(self._spares.get(row.number, 0) for row in rows)
            token += spares
            kind = self.kind(rows[0], range(start, token), labels)
            rules.kinds.append(replace(kind, spares=spares) if spares else kind)
            made[repr(rows[0].values)] = rules.kinds[-1]
        self.type.tokens = range(first, token)
        listing = cache(partial(self._named_cards, made, labels))
        self.context.named_cards[self.type] = listing if self.cards.sound else None

    def _named_cards(self, made: dict[str, CardKind], labels: set[str]) -> NamedCards:
        self.cards.reported = self.context.reported  # Later mistakes are not in the cards.
        names = {row.number: normal(name) for name, row in _by_name(self.cards, only_name=True)}
        found = []
        for row, *_ in _equal(self.cards.rows):
            kind = made.get(repr(row.values)) or self.kind(row, range(0), labels)
            own = frozenset([normal(kind.label), names.get(row.number, normal(kind.label))])
            faces = tuple(kind.looks[face].record[LABEL] for face in kind.faces)
            found.append(NamedCard(row.number, (*row.values.values(),), own, kind.label, faces))
        return NamedCards(found)

    def kind(self, row: CardRow, copies: range, labels: set[str]) -> CardKind:
        own = list(row.values.values())
        face_fields = list(self.type.fields)[len(own) :]
        present = [i for i, face in enumerate(self.faces) if not face.exists or face.exists(*own)]
        if self.sides:
            shown = self.sides(*own) or ()  # none after a mistake in them
            present = [*map(shown.index, shown)]
        bare = [*own, *(None for _ in face_fields)]
        looks: list[Appearance] = []
        for index, face in enumerate(self.faces):
            if index in present:
                more = [face.fields[n](*own) if n in face.fields else None for n in face_fields]
                looks.append(self._look(face, index, [*own, *more]))
            else:
                name = spoken(self.type.name)
                looks.append(Appearance((name, index, *bare), None, "", name))
        fronts = [looks[index] for index in present if self.faces[index].name != BACK]
        fronts = fronts or [self._look(None, NO_FACE, bare)]
        label = name = fixed_phrase([look.record[0] for look in fronts], " / ")
        if self.type.is_die:  # as it is before its first roll
            label = name = fixed_phrase(
                [*self._plain(self._named(None), own), spoken(self.type.name)], " "
            )
        while normal(label) in labels:
            number = self._numbers[normal(name)] = self._numbers.get(normal(name), 1) + 1
            label = fixed_phrase([name, number], " ")
        labels.add(normal(label))
        if self.type.is_die:
            self._tell_sides_apart(looks, set(present), label, labels)
        rule = fronts[0].rule if len(fronts) == 1 else ""
        record = (label, NO_FACE, *fronts[0].record[2:])
        looks.append(Appearance(record, fronts[0].colour, rule, name))
        return with_turnings(CardKind(self.type, copies, tuple(present), tuple(looks)), labels)

    @staticmethod
    def _tell_sides_apart(
        looks: list[Appearance], sides: set[int], die: str, labels: set[str]
    ) -> None:
        # Dice with one label would give one move.
        for side in sorted(sides):
            label, *rest = looks[side].record
            if normal(label) in labels:
                more = f"{die}, side {side + 1}" if normal(f"{label} ({die})") in labels else die
                label = f"{label} ({more})"
                looks[side] = replace(looks[side], record=(label, *rest))
            labels.add(normal(label))

    def _named(self, face: _DeclaredFace | None) -> list[str]:
        """The fields of which a label is made, where the ruleset gives none."""
        unsaid = {*self.cards.scripts, *(key.text for key in self.node["computed"].keys)}
        own = [name for name in self.own_fields if name not in unsaid]
        if face is None:
            return own
        return [*own, *face.fields] if self.type.is_die else [*face.fields]

    def _plain(self, names: list[str], values: list[Any]) -> list[SeenValue]:
        fields = dict(zip(self.type.fields, values, strict=False))
        return [fixed_value(self.type.fields[n], fields[n]) for n in names if fields[n] is not None]

    def _look(self, face: _DeclaredFace | None, index: int, values: list[Any]) -> Appearance:
        def words(template: FixedWords | None) -> str:
            if template is None or not self.cards.sound:
                return ""
            used = (local.name for value in template.sentence.values for local in value.uses)
            if face and face.name == BACK and not set(used) <= set(face.fields):
                return ""  # it would give away the front
            return template(*values)

        label = words(face.label if face else None) or words(self.label)
        label = label or fixed_phrase(self._plain(self._named(face), values), " ")
        self.colour_words.add(colour_word := words(self.colour))
        colour = self.palette.get(normal(colour_word))
        label = label or spoken(self.type.name)
        return Appearance((label, index, *values), colour, words(self.rule), label)


def _equal(rows: list[CardRow]) -> list[list[CardRow]]:
    equal: dict[str, list[CardRow]] = {}
    for row in rows:
        equal.setdefault(repr(row.values), []).append(row)
    return list(equal.values())


def _rows_set(
    context: Context, settings: Node, unset: CardList, labelled: dict[str, list[CardRow]]
) -> list[tuple[set[int], Node]]:
    """The rows' numbers for each setting. Cards go by the names that they have without settings."""
    names: dict[str, set[int]] = {}
    by_label = ((label, row) for label, rows in labelled.items() for row in rows)
    # A label wins over an id, and that over a name.
    for pairs in (_by_name(unset), ((row.id, row) for row in unset.rows), by_label):
        meanings: dict[str, set[int]] = {}
        for name, row in pairs:
            meanings.setdefault(normal(name), set()).add(row.number)
        names |= meanings
    found = []
    for setting in settings.each():
        card = setting["card"]
        if numbers := names.get(normal(card.word())):
            found.append((numbers, setting["set"]))
        else:
            message = f'there is no {unset.type.name} called "{card.word()}"'
            context.report(BAD_SETTING, card.span, message, suggest(card.word(), labelled))
    return found


def _by_name(cards: CardList, only_name: bool = False) -> Iterator[tuple[str, CardRow]]:
    """Names each row, also one with no copies, by `name` or else its first field of words."""
    types = {name: certain(type_) for name, type_ in cards.type.fields.items()}
    worded = [name for name, type_ in types.items() if type_ is TEXT or type(type_) is Enum]
    if "name" in worded or only_name:
        worded = [name for name in worded if name == "name"]
    for field in worded[:1]:
        for row in cards.rows:
            if row.values.get(field) is not None:
                yield fixed_word(types[field], row.values[field]), row
