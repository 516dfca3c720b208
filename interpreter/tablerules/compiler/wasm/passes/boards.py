"""Lays out the boards whose places are kept as sets, and makes the terms that work on those."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from tablerules.compiler.wasm.passes.bounds import zones_of
from tablerules.compiler.wasm.passes.nodes import arguments, call, spared, work_spared
from tablerules.diagnostics.span import Span
from tablerules.fast.image import Image, filled
from tablerules.fast.runtime import place_sets as sets
from tablerules.fast.runtime.base import Items
from tablerules.fast.runtime.rules import CHANGES_KEPT, Change, rules
from tablerules.fast.subset import Array, signed, size_of
from tablerules.model.ir import terms as ir
from tablerules.model.ir.operations import Reads
from tablerules.model.ir.term_analysis import is_plain
from tablerules.model.ir.terms import Bounds, Term
from tablerules.model.types import BOOLEAN, NUMBER, ListOf, Maybe, Type, ZoneKind, ZoneOf

MOST_PLACES = 1_024
_FEWEST_PLACES = 16  # On a smaller board, it is quicker to look at all than to keep track.
_MOST_TESTS = 63
_MOST_SHIFTS = 256
SEARCHES_WITH_AN_ANSWER = (sets.are_connected, sets.has_room_for)
_FREE = (
    *(sets.both, sets.either, sets.but_not, sets.around, sets.only),
    *(sets.size, sets.has, sets.has_any, sets.first),
    *(sets.passing, sets.set_of),
)


def is_free(term: Term) -> bool:
    """Says whether it is a plain term, or one on sets that neither fails nor counts any work."""
    is_on_sets = any(arguments(term, function) for function in _FREE)
    return is_plain(term) or (is_on_sets and all(map(is_free, term.parts)))


class BoardLayout:
    def __init__(self, image: Image, kind: ZoneKind, looks: range) -> None:
        self.zones, self._image = zones_of(kind), image
        self._words = -(-len(self.zones) // 64)
        self.set_type: Type = NUMBER if self._words == 1 else ListOf(NUMBER)
        self._place, self._tests = ZoneOf(kind.holds), dict[tuple[bool, ...], int]()
        self.record = image.record(
            sets.Board,
            first=self.zones.start,
            size=len(self.zones),
            words=self._words,
            faces=len(kind.holds.faces),
            first_look=looks.start,
            if_empty=looks.stop,
            passed_by=image.array(Items, [0] * (len(looks) + 1)),
        )
        self._neighbours = [
            {kind.zones_of(owner)[place] for place in near}
            for owner in kind.owners
            for near in (kind.board.neighbours if kind.board else ())
        ]
        self._add_shifts()

    def _words_of(self, zones: Iterable[Any]) -> tuple[int, ...]:
        bits = sum(1 << zone - self.zones.start for zone in {*zones} if zone in self.zones)
        return tuple(signed(bits >> 64 * number) for number in range(self._words))

    def bits(self, zones: Iterable[Any]) -> Any:
        """Returns a set as the value of a constant. It leaves out what is no place."""
        words = self._words_of(zones)
        return words if words[1:] else words[0]

    def fixed(self, zones: Iterable[Any], span: Span) -> Term:
        return ir.Constant(self.set_type, span, self.bits(zones))

    def every(self, span: Span) -> Term:
        return self.fixed(self.zones, span)

    def _is_every(self, places: Term) -> bool:
        return isinstance(places, ir.Constant) and places.value == self.bits(self.zones)

    def others(self, places: Term) -> Term:
        given = arguments(places, sets.but_not)
        if given and self._is_every(given[1]):
            return given[2]
        return self.call(sets.but_not, self.every(places.span), places)

    def both(self, one: Term, other: Term) -> Term:
        work, inner = work_spared(one)
        if self._is_every(inner):
            return spared(work, other)
        return self.call(sets.both, one, other)

    def either(self, one: Term, other: Term) -> Term:
        return self.call(sets.either, one, other)

    def counted(self, places: Term, work_each: Term) -> Term:
        """Counts what the referee pays for each place of the set."""
        (work, inner), earlier = work_spared(places), arguments(places, sets.counted)
        if isinstance(work_each, ir.Constant) and self._is_every(inner):
            return spared(work + work_each.value * len(self.zones), inner)
        if earlier and isinstance(work_each, ir.Constant) and isinstance(earlier[2], ir.Constant):
            places, work_each = earlier[1], work_each.but(value=work_each.value + earlier[2].value)
        return self.call(sets.counted, places, work_each)

    def zones_in(self, bits: Any) -> list[int]:
        words = bits if self._words > 1 else (bits,)
        return [z for n, z in enumerate(self.zones) if words[n // 64] >> n % 64 & 1]

    def shapes(self, fixed: Sequence[list[int]], span: Span) -> Term | None:
        """Groups sets that are the same but for a shift, if that leaves far fewer."""
        starts: dict[tuple[int, ...], list[int]] = defaultdict(list)
        for zones in fixed:
            starts[tuple(zone - zones[0] for zone in zones)] += zones[:1]
        if () in starts or sum(map(len, starts)) > len(fixed):
            return None
        items = self._image.items
        rows = (
            {"starts": items(self._words_of(zones)), "offsets": items(offsets)}
            for offsets, zones in starts.items()
        )
        return ir.Constant(NUMBER, span, self._image.array(Array[sets.Shape], rows))

    def has_neighbours(self, table: Sequence[Any], as_sets: bool = False) -> bool:
        """Says whether the table has this board's neighbours, and few shifts lead to them."""
        own = [*table[self.zones.start : self.zones.stop]]
        own = own if as_sets else [self.bits(zones or ()) for zones in own]
        return bool(self.record.shifts) and own == [*map(self.bits, self._neighbours)]

    @property
    def most_neighbours(self) -> int:
        return max(map(len, self._neighbours))

    def _add_shifts(self) -> None:
        masks: list[dict[tuple[int, int], int]] = [defaultdict(int) for _ in range(self._words)]
        for place, zones in enumerate(self._neighbours):
            for other in (zone - self.zones.start for zone in zones):
                masks[other // 64][place // 64, (other - place) % 64] |= 1 << place % 64
        if 0 < sum(map(len, masks)) <= _MOST_SHIFTS:
            rows = (
                [
                    {"word": word, "distance": by, "bits": signed(bits)}
                    for (word, by), bits in one.items()
                ]
                for one in masks
            )
            shifts = [self._image.array(Array[sets.Shift], row) for row in rows]
            self.record.shifts = self._image.array(Array[Array[sets.Shift]], shifts)

    def test_number(self, passes: tuple[bool, ...]) -> int | None:
        """Numbers a test of top cards, by its answer for each look and then for no card."""
        if passes not in self._tests:
            is_worth_it = len(self._tests) < _MOST_TESTS and len(self._neighbours) >= _FEWEST_PLACES
            if not is_worth_it or not (self._tests or self._make_room()):
                return None
            number = self._tests[passes] = len(self._tests)
            for look, is_passed in enumerate(passes):
                self.record.passed_by[look] |= is_passed << number
        return self._tests[passes]

    def _make_room(self) -> bool:
        sizes = {"epoch": 1, "surveys": 1, "versions": _MOST_TESTS, "passed_at": len(self.zones)}
        sizes["passing"] = _MOST_TESTS * self._words
        log = 0 if rules.changes else CHANGES_KEPT * size_of(Change)
        if (address := self._image.cache_room(8 * sum(sizes.values()) + log)) is None:
            return False
        for name, count in sizes.items():
            filled(self.record, **{name: Items.at(address, count)})
            address += 8 * count
        rules.changes = rules.changes or Array[Change].at(address, CHANGES_KEPT)
        return True

    def call(self, function: Callable[..., Any], *args: Term) -> Term:
        """Makes a call of one of `place_sets`."""
        places, count = ListOf(self._place), len(self.zones)
        tests = sets.has, sets.has_any, *SEARCHES_WITH_AN_ANSWER
        types: dict[object, Type] = {
            **dict.fromkeys(tests, BOOLEAN),
            sets.size: NUMBER,
            sets.first: Maybe(self._place),
            sets.distance: Maybe(NUMBER),
            sets.regions: ListOf(self.set_type),
            sets.members: places,
            sets.members_of_each: ListOf(places),
        }
        type_, is_read = types.get(function, self.set_type), function is sets.passing
        bounds = None
        if function in (sets.members, sets.members_of_each):
            bounds = Bounds(self.zones[0], self.zones[-1])
        elif function is sets.first:
            bounds = Bounds(self.zones[0], self.zones[-1], may_be_none=True)
        elif function in (sets.size, sets.distance):
            bounds = Bounds(0, count, may_be_none=True)
        return call(
            function,
            type_,
            args[0].span,
            self.record,
            *args,
            reads=(Reads.PLACES, Reads.FIELDS) if is_read else (),
            is_plain=self._words == 1 and function in _FREE and function is not sets.set_of,
            bounds=bounds,
            longest=count if isinstance(type_, ListOf) else None,
        )
