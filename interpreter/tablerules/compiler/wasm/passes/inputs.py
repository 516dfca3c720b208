"""Finds the few things on which a term's value depends, if there are only few."""

from collections.abc import Hashable
from enum import Enum, auto
from functools import cache
from typing import NamedTuple

from tablerules.compiler.wasm.passes.bounds import BoundsAnalysis
from tablerules.compiler.wasm.passes.nodes import Lookup, Operator, RunTimeCall
from tablerules.model.ir import terms as ir
from tablerules.model.ir.operations import Reads
from tablerules.model.ir.terms import Term
from tablerules.model.rules import Rules
from tablerules.model.types import CardType, FaceOf, ZoneKind, ZoneOf, card_of, certain


class Way(Enum):
    """Says what counts about an input."""

    VALUE = auto()
    LOOK = auto()  # Of a card or a face, it is the kind and the face in play.
    TOP = auto()  # Of a zone, it is the look of its top card, or that it has none.
    CARD_LIST = auto()  # The order of all cards is fixed, although their tokens are not.


class Input(NamedTuple):
    way: Way
    term: Term


Inputs = dict[Hashable, Input]
_OF_THE_TABLE = (ir.Contents, ir.VariableValue, ir.Whereabouts, ir.Seeking, ir.DryRun)


class InputAnalysis:
    def __init__(self, rules: Rules, bounds: BoundsAnalysis) -> None:
        self._rules, self._bounds = rules, bounds
        self._holds_one = cache(self._has_room_for_one)
        self._found: dict[Term, Inputs | None] = {}

    def forget(self) -> None:
        """Drops what was found, which may be too cautious once a local has got its bounds."""
        self._found.clear()

    def of(self, term: Term) -> Inputs | None:
        """Returns None if the term reads anything else."""
        if term not in self._found:
            self._found[term] = self._of(term)
        return self._found[term]

    def _of(self, term: Term) -> Inputs | None:
        match term:
            case ir.Constant():
                return {}
            case ir.LocalValue() | ir.VariableValue():
                return _one(Way.LOOK if card_of(certain(term.type)) else Way.VALUE, term)
            case ir.AllCards():
                return {Way.CARD_LIST: Input(Way.CARD_LIST, term)}
            case ir.Exists(items=ir.Contents(zone=zone)) | ir.Last(items=ir.Contents(zone=zone)):
                return _one(Way.TOP, zone)
            case ir.Contents(zone=ir.BaseTerm(type=ZoneOf(card)) as zone):
                low, high, _ = self._bounds.of(zone)
                return _one(Way.TOP, zone) if self._holds_one(card, low, high) else None
        if reads_more(term) or isinstance(term, (*_OF_THE_TABLE, Lookup, Operator, RunTimeCall)):
            return None
        found: Inputs = {}
        for part in term.parts:
            if (more := self.of(part)) is None:
                return None
            found |= more
        for key, one in [*found.items()] if isinstance(term, ir.Let | ir.Query) else ():
            if not one.term.uses <= term.uses:
                if one.way is Way.TOP or not isinstance(one.term, ir.LocalValue):
                    return None
                del found[key]
        return found

    def _has_room_for_one(self, card: CardType, low: int, high: int) -> bool:
        kinds = {zone.kind for zone in self._rules.zones[max(0, low) : high + 1]}
        return all(one.capacity == 1 for one in kinds if one.holds is card and one.in_play)


def reads_more(term: Term) -> bool:
    """Says whether the node itself depends on more than its parts and the looks of their cards."""
    match term:
        case ir.NamedZone():
            return isinstance(term.kind.per, CardType)
        case ir.Part():
            return isinstance(certain(term.whole.type), FaceOf) and not term.place
        case ir.Apply():
            return bool(term.operation.reads)
    return any(
        function.recursive
        or not function.body
        or not all(one is Reads.FIELDS or isinstance(one, ZoneKind) for one in function.body.reads)
        for function in ir.functions_called(term)
    )


def key_of(way: Way, term: Term) -> Hashable | None:
    """Returns what equal inputs have in common, or None if the term is no mere name."""
    match term:
        case ir.LocalValue():
            return way, term.local
        case ir.Constant(value=int(number)):
            return way, number
        case ir.Present(value=ir.LocalValue() as zone) if way is Way.TOP:
            return key_of(way, zone)
        case ir.VariableValue(variable=named) | ir.NamedZone(kind=named):
            owner = key_of(Way.VALUE, term.owner) if term.owner else ()
            return None if owner is None else (way, named, owner)
    return None


def _one(way: Way, term: Term) -> Inputs | None:
    key = key_of(way, term)
    return None if key is None else {key: Input(way, term)}
