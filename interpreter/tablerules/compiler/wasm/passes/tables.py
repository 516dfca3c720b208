"""Works out a term for each value of its inputs, by running the referee's code for it."""

from collections.abc import Callable, Hashable, Sequence
from itertools import product
from math import prod
from typing import Any, NamedTuple

from tablerules.compiler.passes.pipeline import Passes
from tablerules.compiler.python.dry_run_code import dry_run_function
from tablerules.compiler.python.module import PythonModule
from tablerules.compiler.python.term_code import write_function
from tablerules.compiler.wasm.passes.bounds import BoundsAnalysis
from tablerules.compiler.wasm.passes.copies import kept_in, outline
from tablerules.compiler.wasm.passes.inputs import Input, InputAnalysis, Way, key_of, reads_more
from tablerules.compiler.wasm.passes.nodes import FAULTY, Axis, call, lookup, operator, spared
from tablerules.engine.table import Table
from tablerules.fast.image import part_types
from tablerules.fast.runtime import looks
from tablerules.model.faults import Fault
from tablerules.model.ir import terms as ir
from tablerules.model.ir.operations import Reads
from tablerules.model.ir.parts import terms_from
from tablerules.model.ir.terms import Function, Local, Term, read_local
from tablerules.model.rules import BACK, NO_FACE, Rules
from tablerules.model.sorts import card_sorts
from tablerules.model.types import (
    BOOLEAN,
    NUMBER,
    CardType,
    FaceOf,
    ListOf,
    Maybe,
    Record,
    Type,
    ZoneOf,
    card_of,
    certain,
    item_of,
)

_MOST_CELLS, _MOST_LISTS = 5_000, 1_200
_CELLS_PER_PART = 60  # A table may have so many for each part of a term that it saves.
_PARTS_PER_INPUT, _PARTS_PER_LOOP = 3, 8
_CELLS_IN_ALL = 60_000  # This keeps compiling short, however large the ruleset is.
_CELLS_PER_TABLE, _WORK_PER_CELL = 150, 8  # Writing a term's code and its work count as cells too.
_LOOPS = (ir.Query, ir.Contains, ir.Sum, ir.Best, ir.Range, ir.Join, ir.Without, ir.Entry)
_ANYTHING = object()  # A cell holds this while it is known never to be read.


class _Case(NamedTuple):
    """Is one value of an input, as the referee takes it."""

    argument: Any
    look: tuple[int, Record] | None = None  # This token has this record.
    is_unnamed: bool = False  # No author can name this zone, so nothing fails on it in play.


_Cases = Sequence[_Case | None]  # None stands where a number has no meaning.


class _Cells(NamedTuple):
    values: list[Any]
    work: int  # The referee pays at most so much for one.


class Tables:
    def __init__(self, rules: Rules, bounds: BoundsAnalysis) -> None:
        self.inputs = InputAnalysis(rules, bounds)
        self._rules, self._bounds = rules, bounds
        self._module = PythonModule(rules, Passes(rules), dry_run_function)
        self._table, self._cells_left = Table(rules), _CELLS_IN_ALL
        self._known: dict[Hashable, _Cells | None] = {}

    def of(self, term: Term, at_any_gain: bool = True) -> Term | None:
        """Returns the term as a constant or a lookup, with what the referee would pay for it."""
        if (inputs := self.inputs.of(term)) is None:
            return None
        card_list = inputs.get(Way.CARD_LIST)
        given = {key: one for key, one in inputs.items() if one is not card_list}
        size = prod(map(self._size, given.values()))
        if not (
            0 < size <= (_MOST_LISTS if part_types(term.type) else _MOST_CELLS)
            and size + _CELLS_PER_TABLE <= self._cells_left
            and _fit_together([*given.values()], card_list, term.type)
            and (at_any_gain or not given or size <= _CELLS_PER_PART * _gain(term, len(given)))
            and not any(map(reads_more, terms_from([term])))
        ):
            return None
        axes = [*map(self._axis, given.values())]
        if not (cells := self._cells(term, given, axes)):
            return None
        if ir.streams(term) and FAULTY in cells.values:
            # A search that ends at an earlier item would never come to the fault.
            begun = self._cells(ir.Exists(BOOLEAN, term.span, term), given, axes)
            if not begun or begun.values.count(FAULTY) < cells.values.count(FAULTY):
                return None
        found = lookup(term.type, term.span, [axis for axis, _ in axes], cells.values)
        return spared(cells.work, _as_listed(found) if card_list else found)

    # ---- Inputs

    def look_numbers(self, card: CardType) -> range:
        kinds = self._table.kinds
        first, last = (kinds[card.tokens[0]], kinds[card.tokens[-1]]) if card.tokens else (0, -1)
        return range(first * (len(card.faces) + 1), (last + 1) * (len(card.faces) + 1))

    def _size(self, one: Input) -> int:
        """Returns about how many values the input has, or 0 if it cannot be an axis."""
        low, high, may_be_none = self._bounds.of(one.term)
        if one.way is Way.VALUE:
            return 0 if part_types(one.term.type) else max(0, high - low + 1 + may_be_none)
        is_there = one.way is Way.TOP or isinstance(one.term.type, FaceOf) or not may_be_none
        return len(self.look_numbers(_card_type(one))) if is_there else 0

    def _axis(self, one: Input) -> tuple[Axis, _Cases]:
        if one.way is Way.VALUE:
            return self._values(one.term)
        card, term, span = _card_type(one), one.term, one.term.span
        numbers, faces, is_face = (
            self.look_numbers(card),
            len(card.faces),
            isinstance(term.type, FaceOf),
        )
        cases: list[_Case | None] = []
        for number, face in (divmod(number, faces + 1) for number in numbers):
            kind, face = self._rules.kinds[number], face - 1
            can_lie = (
                not is_face if face == NO_FACE else face in kind.faces or card.faces[face] == BACK
            )
            token = kind.copies.start
            argument = (token,) if one.way is Way.TOP else (token, face) if is_face else token
            cases.append(
                _Case(argument, (token, kind.looks[face].record))
                if can_lie and kind.copies
                else None
            )
        if one.way is Way.LOOK:
            look_of = looks.look_of_face if is_face else looks.look_of_card
            look = call(look_of, NUMBER, span, term, faces, reads=(Reads.FIELDS,), is_plain=True)
            return Axis(look, numbers), cases
        zone = term.value if isinstance(term, ir.Present) else term
        may_be_none, reads = self._bounds.of(zone).may_be_none, (Reads.PLACES, Reads.FIELDS)
        cases += [_Case(()), _Case(None)] if may_be_none else [_Case(())]
        top = looks.top_look_or_none if may_be_none else looks.top_look
        look = call(top, NUMBER, span, zone, faces, numbers.stop, reads=reads, is_plain=True)
        return Axis(look, range(numbers.start, numbers.start + len(cases))), cases

    def _values(self, term: Term) -> tuple[Axis, _Cases]:
        (low, high, may_be_none), type_ = self._bounds.of(term), certain(term.type)

        def case(value: int) -> _Case:
            if not isinstance(type_, ZoneOf):
                return _Case(bool(value) if type_ is BOOLEAN else value)
            kind = self._rules.zones[value].kind
            return _Case(value, is_unnamed=not (kind.in_play and kind.holds is type_.card))

        cases = [*map(case, range(low, high + 1))]
        if not may_be_none:
            return Axis(term, range(low, high + 1)), cases
        number = operator(f"max({{}}, {low - 1})", NUMBER, term)
        return Axis(number, range(low - 1, high + 1)), [_Case(None), *cases]

    # ---- Values

    def _cells(
        self, term: Term, inputs: dict[Hashable, Input], axes: list[tuple[Axis, _Cases]]
    ) -> _Cells | None:
        function = _as_function(term, inputs)
        key = outline(function), *((axis.values, cases[0] == _Case(None)) for axis, cases in axes)
        if key not in self._known:
            name = write_function(self._module, function)
            self._module.finish()
            self._cells_left -= _CELLS_PER_TABLE
            self._known[key] = self._run(self._module.namespace[name], [cases for _, cases in axes])
        return self._known[key]

    def _run(self, function: Callable[..., Any], axes: list[_Cases]) -> _Cells | None:
        table, values, works = self._table, list[Any](), [0]
        for row in product(*axes):
            if len(cases := [*filter(None, row)]) < len(row):
                values.append(_ANYTHING)
                continue
            for token, record in (case.look for case in cases if case.look):
                table.cards[token] = record
            table.known, table.fuel = {}, (fuel := self._cells_left * _WORK_PER_CELL)
            try:
                values.append(function(table, *[case.argument for case in cases]))
            except (Fault, LookupError, TypeError):  # Bounds also let through what cannot come up.
                values.append(_ANYTHING if any(case.is_unnamed for case in cases) else FAULTY)
            works.append(fuel - table.fuel)
            self._cells_left -= 1 + works[-1] // _WORK_PER_CELL
            if self._cells_left < 0:
                return None
        some = next((one for one in values if one is not _ANYTHING and one is not FAULTY), FAULTY)
        # Each cell is counted as the dearest, which must not be far from the usual.
        if some is FAULTY or max(works) > 64 + 4 * sum(works) // len(works):
            return None
        return _Cells([some if one is _ANYTHING else one for one in values], max(works))


def _gain(term: Term, inputs: int) -> int:
    loops = sum(isinstance(one, _LOOPS) for one in ir.subterms(term))
    return term.size + _PARTS_PER_LOOP * loops - _PARTS_PER_INPUT * inputs - 1


def _as_function(term: Term, inputs: dict[Hashable, Input]) -> Function:
    parameters = {key: Local("", one.term.type, term.span) for key, one in inputs.items()}

    def with_parameters(part: Term) -> Term:
        if isinstance(part, ir.Contents):
            local = parameters[key_of(Way.TOP, part.zone)]
            return ir.Present(part.type, part.span, ir.LocalValue(part.type, part.span, local))
        if isinstance(part, ir.LocalValue | ir.VariableValue):
            found = parameters.get(
                key_of(Way.LOOK if card_of(certain(part.type)) else Way.VALUE, part)
            )
            return ir.LocalValue(part.type, part.span, found) if found else part
        return part.rebuilt(with_parameters)

    body = ir.Keeping(term.type, term.span, kept_in(term), with_parameters(term))
    return Function("", [*parameters.values()], body)


def _card_type(one: Input) -> CardType:
    type_ = certain(one.term.type)
    card = type_.card if isinstance(type_, ZoneOf) else card_of(type_)
    assert card is not None
    return card


def _holds_cards(type_: Type) -> bool:
    is_card = card_sorts(certain(type_)) or isinstance(certain(type_), FaceOf)
    return bool(is_card) or any(map(_holds_cards, part_types(type_)))


def _fit_together(inputs: list[Input], card_list: Input | None, result: Type) -> bool:
    """Says whether the term cannot tell equal cards apart, and a zone is not two inputs."""
    of_cards = [one for one in inputs if one.way is not Way.VALUE]
    if card_list:
        card = item_of(card_list.term.type)
        is_listed = result in (card, Maybe(card), ListOf(card)) or not _holds_cards(result)
        return is_listed and not of_cards and isinstance(card, CardType) and not card.faces
    values = {key_of(Way.TOP, one.term) for one in inputs if one.way is Way.VALUE}
    is_twice = any(key_of(Way.TOP, one.term) in values for one in of_cards)
    return len(of_cards) <= 1 and not is_twice and not _holds_cards(result)


def _as_listed(places: Term) -> Term:
    """Turns places in the card list into the tokens that stand there, which a sample changes."""
    if not _holds_cards(places.type):
        return places
    span, reads = places.span, (Reads.PLACES, Reads.ORDER)
    if not isinstance(places.type, ListOf):
        return call(looks.listed_at, places.type, span, places.but(type=Maybe(NUMBER)), reads=reads)
    place = Local("", NUMBER, span)
    card = call(looks.listed_at, places.type.item, span, read_local(place, span), reads=reads)
    return ir.Query(places.type, span, place, places.but(type=ListOf(NUMBER)), None, card)
