"""Puts values and an author's sentences into words, on a table whose secrets are covered."""

from collections.abc import Callable, Collection
from functools import partial
from itertools import groupby
from typing import Any, NamedTuple

from tablerules.diagnostics.wording import counted, joined, spoken
from tablerules.engine.names import describe, zone_name
from tablerules.engine.sight import ALL_SEEING
from tablerules.engine.table import Table
from tablerules.knowledge.events import capital, in_a_sentence
from tablerules.knowledge.secret_reads import Blank, Unknown, if_known
from tablerules.model.ir.terms import Term
from tablerules.model.ir.trace_probes import Clause, Telling
from tablerules.model.types import BOOLEAN, LABEL, CardType, FaceOf, ListOf, Type, ZoneOf, certain
from tablerules.model.vocabulary import fixed_word

A_CARD = "a card"


class Phrases(NamedTuple):
    table: Table  # covered
    forgotten: Collection[int] = ()  # cards that were shown for a moment, and are not to be named

    def sentence(self, telling: Telling, value: Callable[[Term], Any]) -> str | None:
        """None if it takes something that the viewer does not know."""
        clauses = []
        for clause in telling:
            words = if_known(partial(self._clause, clause, value))
            if words is None and not clause.optional:
                return None
            clauses.append(words or "")
        return " ".join("".join(clauses).split())

    def _clause(self, clause: Clause, value: Callable[[Term], Any]) -> str:
        words = []
        for part in clause.parts:
            if isinstance(part, str):
                words.append(part)
                continue
            found = value(part)
            if clause.optional and certain(part.type) is BOOLEAN and found:
                continue
            is_missing = found is None or found is False or (isinstance(found, tuple) and not found)
            if clause.optional and (is_missing or not self._can_name(part.type, found)):
                return ""
            words.append("" if found is None else self.words(part.type, found))
        return "".join(words)

    def _can_name(self, type_: Type, value: Any) -> bool:
        type_ = certain(type_)
        if isinstance(type_, ListOf):
            return all(self._can_name(type_.item, item) for item in value)
        return not isinstance(type_, CardType | FaceOf) or self._label(type_, value) is not None

    def words(self, type_: Type, value: Any) -> str:
        """Raises Unknown."""
        type_ = certain(type_)
        if value is None:
            return "none"
        if isinstance(type_, CardType | FaceOf):
            return self._label(type_, value) or A_CARD
        if isinstance(value, Blank):
            raise Unknown
        if isinstance(type_, ListOf) and isinstance(certain(type_.item), CardType):
            return card_words([self._label(type_.item, card) for card in value]) or "nothing"
        if isinstance(type_, ListOf):
            return joined(self.words(type_.item, item) for item in value) or "nothing"
        if isinstance(type_, ZoneOf):
            return self.zone(value)
        return describe(self.table, ALL_SEEING, type_, value)

    def _label(self, type_: Type, value: Any) -> str | None:
        def label() -> str | None:
            table, is_face = self.table, isinstance(type_, FaceOf)
            card = value[0] if is_face else value
            if self.forgotten and card in self.forgotten:
                return None
            if is_face:
                return str(table.rules.kinds[table.kinds[card]].looks[value[1]].record[LABEL])
            return str(table.cards[card][LABEL])

        return value.label if isinstance(value, Blank) else if_known(label)

    def zone(self, index: int) -> str:
        """`the deck`, `seat 2's hand`, `the left of oak 3`."""
        table, zone = self.table, self.table.rules.zones[index]
        if zone.host is None or zone.kind.per is None:
            return in_a_sentence(zone_name(table, index), zone.kind.key is not None)
        kind, below = zone.kind, table.where[zone.host]
        name = [spoken(kind.name)] * (
            not kind.key or len(table.rules.card_types[str(kind.per)].zones) > 1
        )
        name += [fixed_word(kind.key, zone.key)] if kind.key else []
        host = self._label(zone.kind.per, zone.host) or "card"
        place = table.rules.zones[below].kind
        if place.ordered and place.capacity != 1:
            host += f" {table.zones[below].index(zone.host) + 1}"
        return f"the {' '.join(name)} of {host}"


def card_words(labels: list[str | None]) -> str:
    """`red, blue ×2 and 3 cards`. None stands for a card that cannot be named."""
    parts = []
    for label, run in groupby(labels):
        size = len(list(run))
        if label is None:
            parts.append(A_CARD if size == 1 else counted(size, "card"))
        else:
            parts.append(label if size == 1 else f"{label} ×{size}")
    return joined(parts)


def as_sentence(text: str) -> str:
    return capital(text if not text or text.rstrip('"”)').endswith((".", "!", "?")) else f"{text}.")
