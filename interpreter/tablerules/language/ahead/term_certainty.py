"""Works out from the rules alone whether the mover can foresee a term's value."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import islice
from typing import Protocol

from tablerules.diagnostics.span import Span
from tablerules.language.ahead.certainty import (
    Cause,
    Doubts,
    Location,
    Place,
    Value,
    card_types,
    either,
    first_of,
    held_by,
    narrowed,
)
from tablerules.language.builtins import BY_NAME
from tablerules.model.ir import terms as ir
from tablerules.model.ir.operations import Reads
from tablerules.model.ir.secrecy import is_behind_a_back, is_secret
from tablerules.model.ir.terms import Function, Local, Term
from tablerules.model.rules import BACK, OUT_OF_PLAY, Rules
from tablerules.model.types import (
    PLAYER,
    TEAM,
    CardType,
    SeenBy,
    Type,
    Variable,
    ZoneKind,
    ZoneOf,
)

Names = Mapping[Local, Value]
READ_WHAT_IS_SEEN = "read only what the player sees, or judge the move in its steps"
# These pass cards on without looking at them.
_CARRYING = (
    *(ir.Present, ir.Listing, ir.Bundle, ir.Part, ir.Join),
    *(ir.Count, ir.Exists, ir.First, ir.Last, ir.Nth),
)
_REORDERING = [BY_NAME[name][0].meaning for name in ("distinct", "reversed")]


class Origin(Protocol):
    """Knows what reaches a move from the rest of the game."""

    rules: Rules
    face_down: set[ZoneKind]

    def stored(self, variable: Variable) -> Value: ...

    def reach(self, variable: Variable) -> set[ZoneKind]: ...


class TermCertainty:
    def __init__(self, origin: Origin, tried: Callable[[ir.DryRun, list[Value]], Value]) -> None:
        self.doubts = Doubts()
        self.reads: set[Location] = set()  # The terms have read these since it was last emptied.
        self._origin, self._rules, self._tried = origin, origin.rules, tried
        self._results: dict[object, tuple[Value, set[Location]]] = {}
        self._met_again: set[object] = set()
        supplies = (origin.rules.zones[one.waiting].kind for one in origin.rules.supplies.values())
        self._kinds = [*origin.rules.zone_kinds.values(), *supplies]

    def of(self, term: Term, names: Names) -> Value:
        return narrowed(self._of(term, names), term.type)

    def _of(self, term: Term, names: Names) -> Value:
        match term:
            case ir.LocalValue():
                return names[term.local]
            case ir.Let():
                named = {**names}
                for local, value in zip(term.locals, term.values, strict=True):
                    named[local] = self.of(value, named)
                body = self.of(term.body, named)
                return body.doubted(*(one.unknown for one in map(named.__getitem__, term.locals)))
            case ir.Query():
                source = self.of(term.source, names)
                inner = {**names, term.local: source}
                test = self.of(term.where, inner) if term.where else source
                return self.of(term.element, inner).doubted(source.unknown, test.unknown)
        parts = [self.of(part, names) for part in term.parts]
        whole = replace(either(*parts), is_me=False)
        match term:
            case ir.Present() | ir.Column() if term.type in (PLAYER, TEAM):
                is_same = isinstance(term, ir.Present) or term.type is TEAM
                return parts[0] if is_same else whole
            case ir.Constant() if not term.value or not card_types(term.type):
                zones = _numbers_in(term.value) if held_by(term.type) else ()
                return Value(frozenset(Place(self._rules.zones[one].kind) for one in zones))
            case ir.Conditional():
                return either(*parts[1:]).doubted(parts[0].unknown)
            case ir.NamedZone():
                place = Place(term.kind, bool(parts) and parts[0].is_me)
                return Value(frozenset([place])).doubted(whole.unknown, whole.unseen)
            case ir.Contents():
                return self.contents(whole, term.span)
            case ir.Last(items=ir.Contents()) if self._has_top_on_show(whole):
                return replace(whole, unseen=None)
            case ir.AllCards():
                return self.anywhere(Value(), term.type, term.span)
            case ir.VariableValue():
                return self._variable(term, parts[0] if parts else Value())
            case ir.Field() | ir.Faces():
                return self._field(term, whole)
            case ir.Whereabouts():
                return self._located(whole)
            case ir.Compare(right=ir.Constant(value=None)):
                return whole
            case ir.FunctionCall() | ir.FormulaCall():
                args = parts[len(parts) - len(term.args) :]
                called = dict.fromkeys(ir.functions_called(term))
                return either(*(self.result(one, args) for one in called)).doubted(whole.unknown)
            case ir.DryRun():
                return self._tried(term, parts).doubted(whole.unknown)
            case ir.Apply():
                whole = self._applied(term, parts, whole)
            case _ if not isinstance(term, _CARRYING):
                whole = whole.doubted(whole.unseen)
        if not isinstance(term, ir.Listing) and not any(held_by(one.type) for one in term.parts):
            return self.anywhere(whole, term.type, term.span)
        return whole

    def result(self, function: Function, args: Sequence[Value]) -> Value:
        """Gives a function's value. One that calls itself is gone through until that stays."""
        key = function, *args, len(self.doubts)
        self._met_again.add(key)
        if key not in self._results:
            assert function.body is not None
            outer, names = self.reads, dict(zip(function.parameters, args, strict=True))
            guess = self._results[key] = Value(is_me=True), set[Location]()
            known = len(self._results)
            while True:
                self._met_again.discard(key)
                self.reads = {*guess[1]}
                self._results[key] = either(guess[0], self.of(function.body, names)), self.reads
                if key not in self._met_again or guess == (guess := self._results[key]):
                    break
                self._results = dict(islice(self._results.items(), known))
            self.reads = outer
        value, reads = self._results[key]
        self.reads |= reads
        return value

    def read(self, *locations: Location, is_own: bool = False) -> Cause | None:
        self.reads.update(locations)
        doubts = self.doubts.unknown, *([] if is_own else [self.doubts.of_others])
        return first_of(one.get(location) for one in doubts for location in locations)

    def read_places(self, places: Iterable[Place]) -> Cause | None:
        return first_of([self.read(place.kind, is_own=place.is_own) for place in places])

    def read_holders(self) -> Cause | None:
        """Reads whose the cards are that have zones or variables."""
        return self.read(*(one for one in self._kinds if one.holds.zones or one.holds.variables))

    def hiding(self, place: Place, span: Span) -> Cause | None:
        """Says why the mover may not know the cards that lie there."""
        kind = place.kind
        if not kind.in_play and kind.first != OUT_OF_PLAY:
            return None  # `create` says which spare it takes.
        if kind in self.doubts.unseen:
            return self.doubts.unseen[kind]
        if place.is_hidden:
            return Cause(span, f'a hidden card in "{kind.name}"', READ_WHAT_IS_SEEN)
        if kind in self._origin.face_down:
            what = f'a card that lies face down in "{kind.name}"'
            return Cause(span, what, READ_WHAT_IS_SEEN, shows_back=True)
        return None

    def contents(self, zone: Value, span: Span) -> Value:
        places = _in_play(zone)
        unseen = first_of(self.hiding(place, span) for place in places)
        cards = Value(frozenset(places), unknown=zone.unknown, unseen=unseen)
        return cards.doubted(self.count_of(places, span))

    def count_of(self, places: Sequence[Place], span: Span) -> Cause | None:
        """Says why the mover may not know how many cards lie there."""
        for place in places:
            if place.kind.store and place.is_hidden:
                what = f'which places of "{place.kind.name}" are taken'
                return self.read_places(places) or Cause(span, what, READ_WHAT_IS_SEEN)
        return self.read_places(places)

    def anywhere(
        self, value: Value, type_: Type, span: Span, reach: set[ZoneKind] | None = None
    ) -> Value:
        """Lets the value's cards lie anywhere, or where they lay or within `reach`.

        Zones that it does not name may be any.
        """
        cards, kinds = card_types(type_), self._kinds
        if reach is not None and all(one in cards for one in held_by(type_)):
            lay = {place.kind for place in value.places}
            kinds = [one for one in kinds if one in reach or one in lay or not one.in_play]
        zones = () if value.places and not cards else held_by(type_)
        places = [Place(one) for one in kinds if one.holds in cards or ZoneOf(one.holds) in zones]
        if not cards:
            return replace(value, places=value.places.union(places))
        unplaced = first_of([value.unplaced, *(self.hiding(one, span) for one in places)])
        outside = Place(self._rules.zones[OUT_OF_PLAY].kind)
        return replace(value, places=frozenset([outside, *places]), unplaced=unplaced)

    def _has_top_on_show(self, cards: Value) -> bool:
        covered = {*self.doubts.unseen, *self._origin.face_down}
        return all(
            place.kind not in covered
            and (place.kind.seen_by is SeenBy.TOP_ONLY or not place.is_hidden)
            for place in cards.places
        )

    def _located(self, card: Value) -> Value:
        return card.doubted(card.unplaced, self.read_places(_in_play(card)))

    def _variable(self, term: ir.VariableValue, owner: Value) -> Value:
        variable, value = term.variable, Value()
        if held_by(variable.type):
            stored, reach = self._origin.stored(variable), self._origin.reach(variable)
            value = self.anywhere(stored, variable.type, term.span, reach)
        if is_secret(variable) and not (variable.seen_by is SeenBy.OWNER and owner.is_me):
            what = f'the secret variable "{variable.name}"'
            value = value.doubted(Cause(term.span, what, READ_WHAT_IS_SEEN))
        # A card's variables show only while the card does.
        changed = self.read(variable, is_own=owner.is_me)
        return value.doubted(changed, owner.unknown, owner.unseen, owner.unplaced)

    def _field(self, term: ir.Field | ir.Faces, card: Value) -> Value:
        unseen, type_ = card.unseen, term.parts[0].type
        if isinstance(term, ir.Faces) or not isinstance(type_, CardType):
            return card.doubted(unseen)
        if unseen and unseen.shows_back:
            is_on_back = BACK in type_.faces and not is_behind_a_back(self._rules, term)
            unseen = None if is_on_back else unseen
        if type_.faces:  # The face in play may have changed.
            turned = first_of(self.doubts.unseen.get(place.kind) for place in _in_play(card))
            card = self._located(card).doubted(turned)
        return card.doubted(unseen)

    def _applied(self, term: ir.Apply, parts: list[Value], whole: Value) -> Value:
        operation = term.operation
        if operation.takes_an_end or operation in _REORDERING:
            return whole
        if operation is BY_NAME["owner"][0].meaning:
            return self._owner(whole)
        if Reads.TURNS in operation.reads:
            out = next(iter(self._rules.variables.values()))
            whole = whole.doubted(self.read(Reads.TURNS, out))
        if operation.locates:
            return self._located(whole)
        if operation is BY_NAME["host"][0].meaning:
            host = self.anywhere(Value(unknown=self._located(whole).unknown), term.type, term.span)
            return replace(host, unseen=host.unplaced)
        if {Reads.PLACES, Reads.FIELDS}.intersection(operation.reads):
            for arg, part in zip(term.args, parts, strict=True):
                is_cards = bool(card_types(arg.type))
                cards = self._located(part) if is_cards else self.contents(part, term.span)
                whole = whole.doubted(cards.unknown, cards.unseen)
            if not card_types(term.type):  # Any zone that it gives comes of those that it is given.
                zones = (p for a, p in zip(term.args, parts, strict=True) if not card_types(a.type))
                whole = replace(whole, places=either(*zones).places)
        return whole.doubted(whole.unseen)

    def _owner(self, zone: Value) -> Value:
        if any(isinstance(place.kind.per, CardType) for place in zone.places):
            return Value(unknown=zone.unknown).doubted(self.read_holders())
        owned = [place.is_own for place in zone.places if place.kind.per is PLAYER]
        return Value(is_me=bool(owned) and all(owned)).doubted(zone.unknown)


def _numbers_in(value: object) -> set[int]:
    if isinstance(value, tuple):
        return set[int]().union(*map(_numbers_in, value))
    return {value} if isinstance(value, int) and value >= 0 else set()  # A mixed one is below 0.


def _in_play(value: Value) -> list[Place]:
    """Lists the places in the order of the ruleset, so that a message is always the same."""
    places = (one for one in value.places if one.kind.first != OUT_OF_PLAY)
    return sorted(places, key=lambda one: (one.kind.first, one.is_own))
