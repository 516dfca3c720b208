"""Works out between which numbers a value lies, and whether it may be none."""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any

from tablerules.compiler.wasm.passes.nodes import FAULTY, Lookup, RunTimeCall
from tablerules.diagnostics.limits import INTEGER
from tablerules.model.ir import terms as ir
from tablerules.model.ir.term_analysis import magnitude
from tablerules.model.ir.terms import Bounds, Local, Term
from tablerules.model.rules import OUT_OF_PLAY, Rules
from tablerules.model.types import (
    BOOLEAN,
    NUMBER,
    PLAYER,
    TEAM,
    CardType,
    Enum,
    KeyedZones,
    ListOf,
    Maybe,
    Type,
    ZoneKind,
    ZoneOf,
    card_of,
)

_ANY_NUMBER = Bounds(-INTEGER, INTEGER)
_UNKNOWN = Bounds(-INTEGER, INTEGER, may_be_none=True)
_NO_VALUE = Bounds(INTEGER, -INTEGER)


def joined(*several: Bounds) -> Bounds:
    lows, highs, nones = zip(_NO_VALUE, *several, strict=True)
    return Bounds(min(lows), max(highs), any(nones))


def zones_of(kind: ZoneKind) -> range:
    return range(kind.first, kind.first + len(kind.owners) * len(kind.keys))


class BoundsAnalysis:
    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._of_type, self._of_field = cache(self._by_type), cache(self._by_field)
        self._of_cells: dict[int, tuple[object, Bounds]] = {}  # The cells keep their id alive.

    def bind(self, local: Local, term: Term) -> None:
        """Notes that the local is the term's value, or one of its items."""
        local.bounds = self.of(term)

    def of(self, term: Term) -> Bounds:
        allowed = self._of_type(term.type)
        if allowed is _UNKNOWN:
            return allowed
        found = self._found(term)
        low, high = max(found.low, allowed.low), min(found.high, allowed.high)
        return Bounds(low, high, found.may_be_none and allowed.may_be_none)

    def of_arithmetic(self, term: ir.Arithmetic) -> Bounds:
        """Returns bounds that lie beyond `INTEGER` if the result may."""
        (a, b, _), (c, d, _) = map(self.of, term.parts)
        if term.sign in "+-":
            return Bounds(a + c, b + d) if term.sign == "+" else Bounds(a - d, b - c)
        if term.sign == "*":
            return Bounds(min(ends := (a * c, a * d, b * c, b * d)), max(ends))
        if c <= 0 or d < c:
            return _ANY_NUMBER
        return Bounds(0, d - 1) if term.sign == "%" else Bounds(min(a, 0), max(b, 0))

    def _found(self, term: Term) -> Bounds:
        match term:
            case ir.LocalValue():
                return term.local.bounds or _UNKNOWN
            case ir.Constant():
                return self._in_cells(term.value)
            case ir.Column() | Lookup():
                return self._in_cells(term.cells)
            case ir.Field() if card := card_of(term.owner.type):
                return self._of_field(card, term.slot)
            case RunTimeCall():
                return term.bounds or _UNKNOWN
            case ir.Arithmetic():
                return self.of_arithmetic(term)
            case ir.Count():
                return Bounds(0, magnitude(term))
            case ir.Apply(operation=operation) if operation.size and _is_number(term.type):
                return Bounds(-magnitude(term), magnitude(term), may_be_none=True)
            case ir.NamedZone():
                return Bounds(zones_of(term.kind)[0], zones_of(term.kind)[-1])
            case ir.KeyedZone(zones=zones) | ir.EachZone(zones=zones):
                return self.of(zones) if isinstance(zones, ir.NamedZone) else _UNKNOWN
            case ir.Present() if not isinstance(term.type, ListOf):
                return self.of(term.value)._replace(may_be_none=False)
            case ir.First() | ir.Last():
                return self.of(term.items)._replace(may_be_none=True)
            case ir.Range():
                return Bounds(self.of(term.low).low, self.of(term.high).high)
            case ir.Conditional():
                return joined(self.of(term.then), self.of(term.otherwise))
            case ir.Listing() | ir.Join():
                return joined(*map(self.of, term.parts))
            case ir.Query(flat=False) if ir.is_local(term.element, term.local):
                return self.of(term.source)
            case ir.Let(body=inner) | ir.Keeping(body=inner) | ir.Query(element=inner):
                return self.of(inner)
            case ir.Once(value=inner) | ir.Charged(value=inner) | ir.Paid(items=inner):
                return self.of(inner)
            case ir.Without() | ir.Nth() | ir.Subsets():
                return self.of(term.items)
        return _UNKNOWN

    def _by_type(self, type_: Type) -> Bounds:
        rules = self._rules
        match type_:
            case Maybe(inner) if (found := self._of_type(inner)) is not _UNKNOWN:
                return found._replace(may_be_none=True)
            case ListOf(item):
                return self._of_type(item)
            case Enum():
                return Bounds(0, len(type_.values) - 1)
            case CardType():
                return Bounds(type_.tokens.start, type_.tokens.stop - 1)
            case ZoneOf(card) | KeyedZones(card):
                holding = (n for n, zone in enumerate(rules.zones) if zone.kind.holds is card)
                return Bounds(OUT_OF_PLAY, max(holding, default=OUT_OF_PLAY))
        counts = {BOOLEAN: 2, PLAYER: rules.players, TEAM: max(rules.teams, rules.players)}
        if type_ in counts:
            return Bounds(0, counts[type_] - 1)
        return _ANY_NUMBER if type_ is NUMBER else _UNKNOWN

    def _by_field(self, card: CardType, slot: int) -> Bounds:
        kinds = (kind for kind in self._rules.kinds if kind.type is card)
        return self._in_cells([look.record[slot] for kind in kinds for look in kind.looks])

    def _in_cells(self, cells: Any) -> Bounds:
        if not isinstance(cells, tuple | list):
            return _spanning([cells])
        if id(cells) not in self._of_cells:
            self._of_cells[id(cells)] = cells, _spanning(_flattened(cells))
        return self._of_cells[id(cells)][1]


def _is_number(type_: Type) -> bool:
    return type_ in (NUMBER, Maybe(NUMBER))


def _flattened(cells: Iterable[Any]) -> Iterator[Any]:
    for cell in cells:
        if isinstance(cell, tuple | list):
            yield from _flattened(cell)
        else:
            yield cell


def _spanning(values: Iterable[Any]) -> Bounds:
    given = [value for value in values if value is not FAULTY]
    numbers = [int(value) for value in given if isinstance(value, int)]
    if len(numbers) + given.count(None) < len(given):
        return _UNKNOWN
    return Bounds(min(numbers, default=INTEGER), max(numbers, default=-INTEGER), None in given)
