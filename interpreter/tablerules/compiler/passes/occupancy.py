"""Makes the rules read and keep up the variables of an `Occupancy`, in place of a board's zones."""

from collections.abc import Callable
from functools import cache
from typing import Any

from tablerules.diagnostics.span import Span
from tablerules.language.expressions.conversions import distinct, list_of_one
from tablerules.model.ir import terms as ir
from tablerules.model.ir.occupancy_checks import checked, footprint_of
from tablerules.model.ir.operations import Operation
from tablerules.model.ir.steps import For, If, Move, MoveFace, SetLocal, SetVariable, Step, Swap
from tablerules.model.ir.term_analysis import source_zone, taken_from, zone_kind
from tablerules.model.ir.terms import Local, Term, read_local
from tablerules.model.rules import Rules
from tablerules.model.types import BOOLEAN, NUMBER, CardType, ListOf, Type, ZoneOf, item_of


class OccupancyLowering:
    def __init__(self, rules: Rules) -> None:
        self._tables = cache(lambda card_type: _Tables(rules, card_type))
        self._rules = rules

    @property
    def _is_needed(self) -> bool:
        return any(card_type.occupancy for card_type in self._rules.card_types.values())

    def term(self, term: Term) -> Term:
        return self._term(term) if self._is_needed else term

    def steps(self, steps: list[Step]) -> list[Step]:
        if not self._is_needed:
            return steps
        return [one for step in steps for one in self._step(step.with_blocks(self.steps))]

    def _builder(self, type_: Type, span: Span) -> "_Builder | None":
        card = type_.card if isinstance(type_, ZoneOf) else type_
        has_one = isinstance(card, CardType) and card.occupancy
        return _Builder(self._tables(card), span) if has_one else None

    def _term(self, term: Term) -> Term:
        match term := term.rebuilt(self._term):
            case ir.Contents() if build := self._builder(term.zone.type, term.span):
                return build.contents(term)
            case ir.Whereabouts() | ir.Apply(operation=Operation(locates=True)) if (
                build := self._builder(term.parts[0].type, term.span)
            ):
                return build.location(term)
        return term

    def _step(self, step: Step) -> list[Step]:
        match step:
            case Move() | MoveFace() if build := self._builder(step.zone.type, step.span):
                return build.move(step)
            case Swap() if build := self._builder(step.one.type, step.span):
                return build.swap(step)
        return [step]


class _Tables:
    """Holds what is fixed about each zone, for one type of card."""

    def __init__(self, rules: Rules, card_type: CardType) -> None:
        assert card_type.occupancy is not None
        self.card_type, self.occupancy = card_type, card_type.occupancy
        homes, numbers = self.occupancy.homes, range(len(rules.zones))
        self.kinds = {rules.zones[place].kind for place in homes}
        self.homes = [homes.get(zone, zone) for zone in numbers]
        self.is_place = [zone in homes for zone in numbers]
        self.is_store = [zone.kind.store_of is not None for zone in rules.zones]
        self.is_home = [*map(max, self.is_place, self.is_store)]
        # Such a place keeps its cards in the order of its store, which is sorted.
        kinds = (zone.kind for zone in rules.zones)
        self.is_sorted = [bool(k.store) and not k.ordered and k.capacity != 1 for k in kinds]


class _Builder:
    def __init__(self, tables: _Tables, span: Span) -> None:
        self._tables, self._span, self._occupancy = tables, span, tables.occupancy
        self._card, self._place = tables.card_type, ZoneOf(tables.card_type)
        self._steps: list[Step] = []

    def contents(self, term: ir.Contents) -> Term:
        if kind := zone_kind(term.zone):
            return self._cards_on(term.zone) if kind in self._tables.kinds else term

        def either(zone: Term) -> Term:
            is_place = self._look_up(BOOLEAN, zone, self._tables.is_place)
            return self._either(is_place, self._cards_on(zone), term.but(zone=zone))

        return self._let(term.zone, either)

    def location(self, term: ir.Whereabouts | ir.Apply) -> Term:
        """Lowers a look at a card's zone, or at all of its places."""

        def either(card: Term) -> Term:
            places, cells = self._places_of(card), self._tables.is_home
            if not isinstance(term.type, ListOf):
                places, cells = ir.First(term.type, self._span, places), self._tables.is_store
            is_laid = self._look_up(BOOLEAN, ir.Whereabouts(self._place, self._span, card), cells)
            return self._either(is_laid, places, term.rebuilt(lambda _: card))

        return self._let(term.parts[0], either)

    def move(self, step: Move | MoveFace) -> list[Step]:
        span, tables = self._span, self._tables
        source = zone_kind(source_zone(taken_from(step.cards))) if isinstance(step, Move) else None
        target = zone_kind(step.zone)
        if source and target and tables.kinds.isdisjoint((source, target)):
            return [step]
        cards: Term
        if isinstance(step, MoveFace):
            step = step.but(face=self._named(step.face))
            cards = list_of_one(ir.Part(self._card, span, step.face, 0))
        elif isinstance(step.cards, ir.Listing) and len(step.cards.items) == 1:
            step = step.but(cards=(cards := list_of_one(self._named(step.cards.items[0]))))
        else:
            step = step.but(cards=(cards := self._named(distinct(step.cards))))
        if footprint := footprint_of(step.zone):
            places = self._named(footprint)
            zone: Term = ir.Nth(self._place, span, places, ir.Constant(NUMBER, span, 1))
        else:
            zone, nowhere = self._named(step.zone), ir.Constant(ListOf(self._place), span, ())
            is_place = self._look_up(BOOLEAN, zone, tables.is_place)
            places = self._named(self._either(is_place, list_of_one(zone), nowhere))

        def with_them(place: Term) -> list[Step]:
            both = self._cards_on(place), cards
            joined = ir.Join(cards.type, span, *both[:: -1 if step.landing.bottom else 1])
            return [self._lay(place, checked("within capacity", place, joined))]

        return [
            *self._steps,
            self._each(cards, lambda card: self._lift(card, places)),
            step.but(zone=self._home(zone)),
            self._each(places, with_them),
        ]

    def swap(self, step: Swap) -> list[Step]:
        span, one, other = self._span, self._named(step.one), self._named(step.other)
        here, there = (self._named(self._places_of(card)) for card in (one, other))

        def exchanged(place: Term) -> list[Step]:
            local = Local("card", self._card, span)
            element = card = read_local(local, span)
            for old, new in ((one, other), (other, one)):
                element = self._either(ir.Compare(BOOLEAN, span, "==", card, old), new, element)
            cards = self._cards_on(place)
            return [self._lay(place, ir.Query(cards.type, span, local, cards, None, element))]

        return [
            *self._steps,
            SetVariable(span, self._occupancy.places, there, one),
            SetVariable(span, self._occupancy.places, here, other),
            step.but(one=one, other=other),
            self._each(distinct(ir.Join(here.type, span, here, there)), exchanged),
        ]

    def _lift(self, card: Term, new_places: Term) -> list[Step]:
        span, places = self._span, self._places_of(card)

        def without_it(place: Term) -> list[Step]:
            left = ir.Without(ListOf(self._card), span, self._cards_on(place), list_of_one(card))
            return [SetVariable(span, self._occupancy.cards, left, place)]

        differ = ir.Compare(BOOLEAN, span, "!=", places, new_places)
        noted = SetVariable(span, self._occupancy.places, new_places, card)
        return [self._each(places, without_it), If(span, differ, [noted], [])]

    def _lay(self, place: Term, cards: Term) -> Step:
        span, local = self._span, Local("card", self._card, self._span)

        def arranged(lying: Term) -> Term:
            card, stored = read_local(local, span), ir.Contents(lying.type, span, self._home(place))
            is_here = ir.Contains(BOOLEAN, span, card, lying)
            in_order = ir.Query(lying.type, span, local, stored, is_here, card)
            is_sorted = self._look_up(BOOLEAN, place, self._tables.is_sorted)
            return self._either(is_sorted, in_order, lying)

        value = self._let(cards, arranged) if any(self._tables.is_sorted) else cards
        return SetVariable(span, self._occupancy.cards, value, place)

    def _cards_on(self, place: Term) -> Term:
        return ir.VariableValue(ListOf(self._card), self._span, self._occupancy.cards, place)

    def _places_of(self, card: Term) -> Term:
        return ir.VariableValue(ListOf(self._place), self._span, self._occupancy.places, card)

    def _home(self, zone: Term) -> Term:
        return self._look_up(self._place, zone, self._tables.homes)

    def _look_up(self, type_: Type, zone: Term, cells: list[Any]) -> Term:
        return ir.Column(type_, self._span, zone, cells)

    def _either(self, test: Term, then: Term, otherwise: Term) -> Term:
        return ir.Conditional(otherwise.type, self._span, test, then, otherwise)

    def _let(self, value: Term, body: Callable[[Term], Term]) -> Term:
        if isinstance(value, ir.LocalValue):
            return body(value)
        local = Local("value", value.type, self._span)
        inner = body(read_local(local, self._span))
        return ir.Let(inner.type, self._span, (local,), (value,), inner)

    def _named(self, value: Term) -> Term:
        """Works the value out before anything is moved."""
        local = Local("value", value.type, self._span)
        self._steps.append(SetLocal(self._span, local, value, is_new=True))
        return read_local(local, self._span)

    def _each(self, items: Term, body: Callable[[Term], list[Step]]) -> Step:
        local = Local("item", item_of(items.type), self._span)
        return For(self._span, local, items, body(read_local(local, self._span)))
