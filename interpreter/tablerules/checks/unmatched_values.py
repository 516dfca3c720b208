"""Finds comparisons with an enum value that no card has."""

from collections.abc import Iterator
from functools import cache
from typing import Any

from tablerules.compiler.loader import Compiled
from tablerules.diagnostics.catalogue import NEVER_MATCHES
from tablerules.diagnostics.diagnostic import Diagnostic
from tablerules.diagnostics.span import Span
from tablerules.diagnostics.wording import joined
from tablerules.model.ir import terms as ir
from tablerules.model.ir.parts import Parts
from tablerules.model.ir.terms import Constant, Function, Local, Term, subterms
from tablerules.model.rules import NO_FACE
from tablerules.model.types import CardType, Enum, FaceOf, ListOf, certain

_VALUES_LISTED = 12
Values = frozenset[Any]


def unmatched_values(compiled: Compiled) -> dict[Span, Diagnostic]:
    """Search only the ruleset's own file: a variant may remove cards that inherited rules name."""
    finder, own_file = _Finder(compiled), compiled.source.tree.span.file
    found: dict[Span, Diagnostic] = {}
    matched: set[Span] = set()  # A function is checked once for each kind of card it is given.
    for term in Parts(compiled.checked).terms():
        for side, others in finder.comparisons(term):
            enum = certain(side.type)
            if not isinstance(side, Constant) or not isinstance(enum, Enum) or side.value is None:
                continue
            # An option's value is a constant too, but stands there under the option's name.
            is_spelt_out = side.span.text.strip("'\"") == enum.values[side.value]
            if others is None or side.value in others:
                matched.add(side.span)
            elif is_spelt_out and side.span.file is own_file:
                found[side.span] = _finding(side, enum, others)
    return {span: finding for span, finding in found.items() if span not in matched}


def _finding(side: Constant, enum: Enum, others: Values) -> Diagnostic:
    words = [enum.values[value] for value in sorted(others - {None})]
    hint = f"here it can be {joined(words, 'or')}" if 0 < len(words) <= _VALUES_LISTED else None
    message = f'this can never match: no card has the {enum} "{enum.values[side.value]}" here'
    return NEVER_MATCHES.at(side.span, message, hint)


class _Finder:
    def __init__(self, compiled: Compiled) -> None:
        self.kinds = compiled.rules.kinds
        self.on_cards = cache(self._on_cards)
        self.met_by = cache(self._met_by)

    def comparisons(self, term: Term) -> Iterator[tuple[Term, Values | None]]:
        """Yield each operand of a test for equality, with what it can meet, or None for any."""
        if isinstance(term, ir.Compare) and term.sign in ("==", "!="):
            left, right = term.parts
            yield left, self.values(right)
            yield right, self.values(left)
        elif isinstance(term, ir.Contains):
            item, items = term.parts
            yield item, self.values(items)
            if isinstance(items, ir.Listing):
                yield from ((listed, self.values(item)) for listed in items.items)
        elif isinstance(term, ir.FunctionCall):
            function = term.function
            for parameter, argument in zip(function.parameters, term.args, strict=True):
                if isinstance(certain(argument.type), Enum):
                    yield argument, self.met_by(function, parameter)

    def _met_by(self, function: Function, parameter: Local) -> Values | None:
        """Find what a parameter is compared with, if the function does nothing else with it."""
        terms = list(subterms(function.body)) if function.body and not function.recursive else []
        uses = {term for term in terms if ir.is_local(term, parameter)}
        compared = {side: met for term in terms for side, met in self.comparisons(term)}
        met = [compared.get(use) for use in uses]
        if not met or None in met:
            return None
        return frozenset(value for values in met for value in values or ())

    def values(self, term: Term) -> Values | None:
        """Find what a term, or an item of it, can be, where the cards decide that."""
        type_ = certain(term.type)
        if not isinstance(certain(type_.item) if isinstance(type_, ListOf) else type_, Enum):
            return None
        match term:
            case ir.Present(value=inner) | ir.Query(element=inner):
                return self.values(inner)
            case ir.Field():
                owner = term.owner.type
                return self.on_cards(owner.card if isinstance(owner, FaceOf) else owner, term.slot)
            case ir.Column() if (rows := self.values(term.row)) is not None:
                return _flattened(term.cells[row] for row in rows if row is not None)
        return None

    def _on_cards(self, card_type: CardType, slot: int) -> Values:
        return _flattened(
            kind.looks[face].record[slot]
            for kind in self.kinds
            if kind.type is card_type
            for face in (*kind.faces, NO_FACE)
        )


def _flattened(values: Iterator[Any]) -> Values:
    return frozenset(
        one for value in values for one in (value if type(value) is tuple else [value])
    )
