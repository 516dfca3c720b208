"""Builds the term for a position's fingerprint, in which equal cards count as equal."""

from collections.abc import Callable, Sequence

from tablerules.diagnostics.span import Span
from tablerules.engine.repetitions import REPETITIONS
from tablerules.language.builtins import BY_NAME
from tablerules.language.expressions.conversions import list_of_one, mapped
from tablerules.language.expressions.queries import bundle
from tablerules.model.ir import terms as ir
from tablerules.model.ir.terms import Function, Local, Term, read_local
from tablerules.model.rules import Rules
from tablerules.model.sorts import card_sorts
from tablerules.model.types import (
    BOOLEAN,
    NONE,
    NUMBER,
    TEXT,
    CardType,
    Either,
    FaceOf,
    KeyedZones,
    ListOf,
    MapOf,
    Maybe,
    Simple,
    Type,
    Variable,
    ZoneKind,
    ZoneOf,
    certain,
    item_of,
)

Part = ZoneKind | Variable
FINGERPRINT = Simple("fingerprint")  # It is no number, so that no bot reckons with it.


def operation(usage: str, type_: Type, span: Span, *args: Term) -> Term:
    return ir.Apply(type_, span, usage, REPETITIONS[usage], args)


def fingerprint(span: Span, *values: Term) -> Term:
    return operation("fingerprint", FINGERPRINT, span, list_of_one(bundle(span, *values)))


def has_fingerprint(type_: Type, in_map: bool = False) -> bool:
    """Says whether both engines can tell alike when two values of the type are equal."""
    match inner := certain(type_):
        case ListOf(item):
            return has_fingerprint(item, in_map)
        case MapOf(key, value):
            return has_fingerprint(key, True) and has_fingerprint(value, True)
        case CardType():
            return not in_map
        case Either():
            return not card_sorts(inner)
    return inner is not TEXT and not isinstance(inner, FaceOf)


class Fingerprints:
    def __init__(self, rules: Rules, parts: Sequence[Part], span: Span) -> None:
        self._rules, self._parts, self._span = rules, parts, span
        self._of_cards: dict[CardType, Function] = {}

    def position(self) -> Term:
        parts = (part for part in self._parts if not isinstance(part.per, CardType))
        body = fingerprint(self._span, *map(self._for_each_owner, parts))
        return ir.FunctionCall(FINGERPRINT, self._span, Function("", [], body), ())

    def _for_each_owner(self, part: Part) -> Term:
        if part.per is None:
            return self._part(part, None)
        owners = ir.Constant(ListOf(part.per), self._span, tuple(part.owners))
        return self._each(owners, lambda owner: self._part(part, owner))

    def _each(self, items: Term, element: Callable[[Term], Term]) -> Term:
        local = Local("item", item_of(items.type), self._span)
        return mapped(self._span, element(read_local(local, self._span)), local, items)

    def _part(self, part: Part, owner: Term | None) -> Term:
        span = self._span
        if isinstance(part, Variable):
            return self._value(ir.VariableValue(part.type, span, part, owner))
        first = ir.NamedZone(part.type, span, part, owner)
        if not isinstance(part.type, KeyedZones):
            return self._cards(part, first, ir.Constant(NUMBER, span, 0))
        # The zones of equal cards have other numbers, but the same keys.
        local, key = Local("zone", ZoneOf(part.holds), span), BY_NAME["key"][0]
        zone, zones = read_local(local, span), ir.EachZone(ListOf(local.type), span, first)
        cards = self._cards(part, zone, key.applied(NUMBER, span, zone) if part.per else zone)
        return ir.Query(cards.type, span, local, zones, None, cards, flat=True)

    def _cards(self, kind: ZoneKind, zone: Term, place: Term) -> Term:
        span, cards = self._span, ir.Contents(ListOf(kind.holds), self._span, zone)
        found = self._each(cards, lambda card: self._card(card, kind.holds, place))
        if kind.ordered or kind.capacity == 1:
            return found
        pairs = self._each(found, lambda one: bundle(span, one, one))
        return BY_NAME["sort"][0].applied(found.type, span, pairs)

    def _card(self, card: Term, type_: CardType, place: Term) -> Term:
        """Takes in the card's own zones and variables, as far as they are parts of the position."""
        span, own = self._span, [part for part in self._parts if part.per is type_]
        appearance = operation("appearance", FINGERPRINT, span, card, place)
        if not own:
            return appearance
        if type_ in self._of_cards:
            self._of_cards[type_].recursive |= self._of_cards[type_].body is None
        else:
            function = self._of_cards[type_] = Function("", [Local("card", type_, span)])
            owner = read_local(function.parameters[0], span)
            function.body = fingerprint(span, *(self._part(part, owner) for part in own))
        rest = ir.FunctionCall(FINGERPRINT, span, self._of_cards[type_], (card,))
        return fingerprint(span, appearance, rest)

    def _value(self, value: Term) -> Term:
        """Puts in place of each card what it is and where it lies."""
        span, type_ = self._span, value.type
        if not _has_cards(type_):
            return value
        if isinstance(type_, ListOf):
            return self._each(value, self._value)
        if isinstance(type_, Maybe):
            nothing = ir.Constant(NONE, span, None)
            there = self._value(ir.Present(type_.inner, span, value))
            is_none = ir.Compare(BOOLEAN, span, "==", value, nothing)
            return ir.Conditional(Maybe(there.type), span, is_none, nothing, there)
        assert isinstance(type_, CardType)
        zone = ir.Whereabouts(ZoneOf(type_), span, value)
        ordered = ir.Column(BOOLEAN, span, zone, [one.kind.ordered for one in self._rules.zones])
        cards = ir.Contents(ListOf(type_), span, zone)
        height = BY_NAME["position"][0].applied(NUMBER, span, value, cards)
        place = ir.Conditional(NUMBER, span, ordered, height, ir.Constant(NUMBER, span, 0))
        return fingerprint(span, operation("appearance", FINGERPRINT, span, value, zone), place)


def _has_cards(type_: Type) -> bool:
    inner = certain(type_)
    return _has_cards(inner.item) if isinstance(inner, ListOf) else isinstance(inner, CardType)
