"""Tells from the rules alone which zones a term may name, and whose order a list has."""

from collections.abc import Iterator
from functools import cache, cached_property

from tablerules.model.ir import terms as ir
from tablerules.model.ir.parts import Parts, handed_on
from tablerules.model.ir.steps import For, Pick, SetVariable
from tablerules.model.ir.terms import Local, Term, functions_called
from tablerules.model.rules import NO_FACE, Rules, Variable, ZoneKind
from tablerules.model.types import CardType, KeyedZones, ListOf, MapOf, TupleOf, ZoneOf, certain

Kinds = frozenset[ZoneKind]


def card_type_of(cards: Term) -> CardType | None:
    item = cards.type.item if isinstance(cards.type, ListOf) else None
    return item if isinstance(item, CardType) else None


class Origins:
    def __init__(self, rules: Rules, parts: Parts) -> None:
        self._rules, self._parts = rules, parts
        self.zones, self.order = cache(self._zones), cache(self._order)

    def _zones(self, zone: Term) -> Kinds:
        named = self._sources(zone, ZoneOf, KeyedZones)
        kinds = (term.kind for term in named if isinstance(term, ir.NamedZone))
        return frozenset(one for one in kinds if certain(zone.type) == ZoneOf(one.holds))

    def _order(self, cards: Term) -> Kinds:
        """The zones from which the list has its order. It has none if the rules sort it."""
        contents = (one for one in self._sources(cards) if isinstance(one, ir.Contents))
        return frozenset().union(*(self.zones(one.zone) for one in contents))

    def follows_card_list(self, cards: Term) -> bool:
        return any(isinstance(one, ir.AllCards) for one in self._sources(cards))

    def _sources(self, start: Term, *types: type) -> Iterator[Term]:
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
                return self._values.get(term.local, [])
            case ir.VariableValue():
                return self._values.get(term.variable, [])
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
        """Whether its `where` lets only copies of one card through, which have no order to tell."""
        tests = query.where.tests if isinstance(query.where, ir.AllOf) else (query.where,)
        slots = [
            side.slot
            for test in tests
            if isinstance(test, ir.Compare) and test.sign == "=="
            for side, other in (test.parts, test.parts[::-1])
            if isinstance(side, ir.Field) and ir.is_local(side.owner, query.local)
            if query.local not in other.uses
        ]
        kinds = [kind for kind in self._rules.kinds if kind.type is query.local.type]
        values = {repr([kind.looks[NO_FACE].record[slot] for slot in slots]) for kind in kinds}
        return bool(slots) and len(values) == len(kinds)

    @cached_property
    def _values(self) -> dict[Local | Variable, list[Term]]:
        found: dict[Local | Variable, list[Term]] = {}
        for name, value in self._bindings():
            found.setdefault(name, []).append(value)
        return found

    def _bindings(self) -> Iterator[tuple[Local | Variable, Term]]:
        """A name for one item goes with its whole list."""
        for step in self._parts.steps:
            yield from handed_on(step)
            if isinstance(step, For | Pick):
                yield step.local, step.items
            elif isinstance(step, SetVariable):
                yield step.variable, step.value
        for choice in (one for action in self._parts.actions for one in action.choices):
            # Several cards that a player picks are in the player's own order.
            type_ = choice.local.type
            if not (choice.size and isinstance(type_, ListOf) and isinstance(type_.item, CardType)):
                yield choice.local, choice.source
        for term in self._parts.terms():
            if isinstance(term, ir.Query):
                yield term.local, term.source
            elif isinstance(term, ir.Let):
                yield from zip(term.locals, term.values, strict=True)
            elif isinstance(term, ir.FunctionCall | ir.FormulaCall):
                for function in functions_called(term):
                    yield from zip(function.parameters, term.args, strict=False)
