"""Fills in a ruleset's own sentences, on a table whose secrets are covered."""

from collections.abc import Callable, Collection
from functools import partial
from typing import Any, NamedTuple

from tablerules.diagnostics.wording import capital, spoken
from tablerules.engine.seen_values import card_place, seen_value, zone_name
from tablerules.engine.sight import ALL_SEEING
from tablerules.engine.table import Table
from tablerules.knowledge.events import A_CARD, card_words
from tablerules.knowledge.secret_reads import Blank, Unknown, if_known
from tablerules.model.ir.terms import Term
from tablerules.model.ir.trace_probes import Clause, SentenceTemplate
from tablerules.model.sorts import unpacked
from tablerules.model.types import BOOLEAN, LABEL, CardType, FaceOf, ListOf, Type, ZoneOf, certain
from tablerules.model.value_words import Phrase, SeenValue, TidyPhrase, Wording


class SentenceFiller(NamedTuple):
    table: Table  # covered
    names: Wording
    forgotten: Collection[int] = ()  # cards that were shown for a moment, and are not to be named

    def sentence(self, template: SentenceTemplate, value: Callable[[Term], Any]) -> Phrase | None:
        """The sentence, unless it takes something that the viewer does not know."""
        parts: list[SeenValue] = []
        for clause in template:
            filled = if_known(partial(self._clause, clause, value))
            if filled is None and not clause.optional:
                return None
            parts += filled or ()
        return TidyPhrase.of(*parts)

    def _clause(self, clause: Clause, value: Callable[[Term], Any]) -> list[SeenValue]:
        parts: list[SeenValue] = []
        for part in clause.parts:
            if isinstance(part, str):
                parts.append(part)
                continue
            found = value(part)
            if clause.optional and certain(part.type) is BOOLEAN and found:
                continue
            is_missing = found is None or found is False or (isinstance(found, tuple) and not found)
            if clause.optional and (is_missing or not self._can_name(part.type, found)):
                return []
            parts.append("" if found is None else self.known(part.type, found))
        return parts

    def _can_name(self, type_: Type, value: Any) -> bool:
        type_, value = unpacked(certain(type_), value)
        if isinstance(type_, ListOf):
            return all(self._can_name(type_.item, item) for item in value)
        return not isinstance(type_, CardType | FaceOf) or self._label(type_, value) is not None

    def known(self, type_: Type, value: Any) -> SeenValue:
        """The value as a sentence has it. Raises Unknown."""
        type_, value = unpacked(certain(type_), value)
        if value is None:
            return None
        if isinstance(type_, CardType | FaceOf):
            return self._label(type_, value) or A_CARD
        if isinstance(value, Blank):
            raise Unknown
        if isinstance(type_, ListOf) and isinstance(certain(type_.item), CardType) and value:
            return card_words([self._label(type_.item, card) for card in value], self.names)
        if isinstance(type_, ListOf):
            return [self.known(type_.item, item) for item in value]
        if isinstance(type_, ZoneOf):
            return self._zone(value)
        return seen_value(self.table, ALL_SEEING, type_, value)

    def _label(self, type_: Type, value: Any) -> str | None:
        def label() -> str | None:
            table, is_face = self.table, isinstance(type_, FaceOf)
            card = value[0] if is_face else value
            if self.forgotten and card in self.forgotten:
                return None
            looks = table.rules.kinds[table.kinds[card]].looks if is_face else None
            found: str = (looks[value[1]].record if looks else table.cards[card])[LABEL]
            return found

        return value.label if isinstance(value, Blank) else if_known(label)

    def _zone(self, index: int) -> str:
        """Name a zone as `the deck`, `seat 2's hand` or `the left of oak 3`."""
        table, zone = self.table, self.table.rules.zones[index]
        kind = zone.kind
        if zone.host is None or not isinstance(kind.per, CardType):
            return zone_name(table, index).in_a_sentence
        parts: list[SeenValue] = ["the "]
        if not kind.key or len(kind.per.zones) > 1:
            parts += [spoken(kind.name), " "]
        if kind.key:
            parts += [seen_value(table, ALL_SEEING, kind.key, zone.key), " "]
        host, (_, number) = self._label(kind.per, zone.host) or "card", card_place(table, zone.host)
        return Phrase.of(*parts, "of ", host, f" {number}" if number else "")


def as_sentence(phrase: Phrase | None, names: Wording) -> str:
    text = names.words(phrase or "")
    if text and not text.rstrip('"”)').endswith((".", "!", "?")):
        text += "."
    return text if names.opens_with_name(phrase) else capital(text)
