"""Tells from the rules alone which zones a term may name, and whose order a list has."""

from collections.abc import Iterator
from functools import cache, cached_property

from tablerules.model.ir import terms as ir
from tablerules.model.ir.parts import Parts
from tablerules.model.ir.steps import For
from tablerules.model.ir.terms import Local, Term, functions_called
from tablerules.model.rules import NO_FACE, Rules
from tablerules.model.sorts import card_sorts
from tablerules.model.types import (
    KeyedZones,
    ListOf,
    MapOf,
    Maybe,
    TupleOf,
    Type,
    ZoneKind,
    ZoneOf,
    certain,
    item_of,
)

Kinds = frozenset[ZoneKind]


def card_type_of(cards: Term) -> Type | None:
    """Returns the type of a list's items, if some of them may be cards."""
    item = item_of(cards.type)
    return item if card_sorts(item) and not isinstance(item, Maybe) else None


class Origins:
    def __init__(self, rules: Rules, parts: Parts) -> None:
        self._rules, self._parts = rules, parts
        self._named_in = cache(self._named)
        self._tell_apart = cache(self._differ_in)

    def zones(self, zone: Term) -> Kinds:
        return frozenset(one.kind for one in self._named_in(zone))

    def order(self, cards: Term) -> Kinds:
        return frozenset(one.kind for one in self.ordering(cards))

    def ordering(self, cards: Term) -> list[ir.NamedZone]:
        """The zones from which the list has its order. It has none if the rules sort it."""
        contents = (one for one in self.sources(cards) if isinstance(one, ir.Contents))
        return [zone for one in contents for zone in self._named_in(one.zone)]

    def _named(self, zone: Term) -> list[ir.NamedZone]:
        terms, type_ = self.sources(zone, ZoneOf, KeyedZones), certain(zone.type)
        named = (term for term in terms if isinstance(term, ir.NamedZone))
        return [one for one in named if type_ == ZoneOf(one.kind.holds)]

    def is_acting(self, owner: Term) -> bool:
        """Says whether it is always `me`, each player of a loop in turn, or the team of one of
        these."""
        waiting, seen = [owner], set[Local]()
        while waiting:
            match waiting.pop():
                case ir.Present(value=inner) | ir.Column(row=inner):
                    waiting.append(inner)
                case ir.LocalValue(local=local):
                    if local.name != "me" and local not in self._loops and local not in seen:
                        seen.add(local)
                        waiting += self._parts.bindings.get(local, [])
                case _:
                    return False
        return True

    @cached_property
    def _loops(self) -> set[Local]:
        return {step.local for step in self._parts.steps if isinstance(step, For)}

    def follows_card_list(self, cards: Term) -> bool:
        return any(isinstance(one, ir.AllCards) for one in self.sources(cards))

    def sources(self, start: Term, *types: type) -> Iterator[Term]:
        """The term, and those behind it that are collections or of these types."""
        waiting, seen = [start], {start}
        while waiting:
            yield (term := waiting.pop())
            for part in self._behind(term, keeps_order=not types):
                is_wanted = isinstance(certain(part.type), (ListOf, MapOf, TupleOf, *types))
                if is_wanted and part not in seen:
                    seen.add(part)
                    waiting.append(part)

    def _behind(self, term: Term, keeps_order: bool) -> list[Term]:
        match term:
            case ir.LocalValue():
                return self._parts.bindings.get(term.local, [])
            case ir.VariableValue():
                return self._parts.bindings.get(term.variable, [])
            case ir.FunctionCall() | ir.FormulaCall():
                return [one.body for one in functions_called(term) if one.body]
            case ir.Without():
                return [term.items]
            case ir.Let():
                return [term.body]
            case ir.Contents():
                return []
            case ir.Apply() if term.operation.sorts and keeps_order:
                return []
            case ir.Query() if keeps_order and self._are_alike(term):
                return []
        return [*term.parts]

    def _are_alike(self, query: ir.Query) -> bool:
        """Says whether its `where` lets only copies of one card through, which have no order to
        tell."""
        tests = query.where.tests if isinstance(query.where, ir.AllOf) else (query.where,)
        slots = [
            side.slot
            for test in tests
            if isinstance(test, ir.Compare) and test.sign == "=="
            for side, other in (test.parts, test.parts[::-1])
            if isinstance(side, ir.Field) and ir.is_local(side.owner, query.local)
            if query.local not in other.uses
        ]
        return bool(slots) and self._tell_apart(query.local.type, tuple(slots))

    def _differ_in(self, card_type: Type, slots: tuple[int, ...]) -> bool:
        kinds = [kind for kind in self._rules.kinds if kind.type is card_type]
        values = {repr([kind.looks[NO_FACE].record[slot] for slot in slots]) for kind in kinds}
        return len(values) == len(kinds)
