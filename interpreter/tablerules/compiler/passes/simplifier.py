"""Replaces terms by cheaper ones that give the same."""

from functools import cache

from tablerules.model.ir import terms as ir
from tablerules.model.ir.term_analysis import is_plain
from tablerules.model.ir.terms import Term
from tablerules.model.rules import BACK, NO_FACE, Rules
from tablerules.model.types import BOOLEAN, NUMBER, CardType, FaceOf, Type

_SHORT_TEST = 20  # So many parts are worth having twice.


class Simplifier:
    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._is_filled = cache(self._never_none)

    def term(self, term: Term) -> Term:
        return self._simpler(term.rebuilt(self.term)) if term.parts else term

    def _simpler(self, term: Term) -> Term:
        """Simplifies a term whose parts are as simple as they can be."""
        match term:
            case ir.Present(value=ir.Field() as field):
                is_filled = self._is_filled(field.owner.type, field.slot)
                return field.but(type=term.type) if is_filled else term
            case ir.Inlined() if is_plain(term.body):
                return term.body
            case ir.Not(test=ir.Not(test=test)):
                return test
            case ir.Contains(item=ir.Constant(value=wanted), items=ir.Column() as column):
                answers = [wanted in (cell or ()) for cell in column.cells]
                return ir.Column(BOOLEAN, term.span, column.row, answers)
            case ir.Contains(items=ir.Contents(zone=zone)) if isinstance(term.item.type, CardType):
                return _lies_in(term.item, zone)
            case ir.Query(source=ir.Conditional() as fork) if _is_worth_splitting(term, fork):
                then, otherwise = (term.but(source=one) for one in (fork.then, fork.otherwise))
                return ir.Conditional(term.type, term.span, fork.test, then, otherwise)
            case ir.Count() | ir.Exists() | ir.First():
                return self._measure(term)
        return term

    def _measure(self, term: ir.Count | ir.Exists | ir.First) -> Term:
        """Moves it in to where the list is made, which then need not be built."""

        def of(items: Term) -> Term:
            return self._measure(term.but(items=items))

        match term.items:
            case ir.Let() | ir.Inlined() as around:
                return around.but(type=term.type, body=of(around.body))
            case ir.Conditional() as fork:
                return fork.but(type=term.type, then=of(fork.then), otherwise=of(fork.otherwise))
            case ir.Listing(items=items) if isinstance(term, ir.Exists):
                is_known = all(map(is_plain, items))
                return ir.Constant(BOOLEAN, term.span, bool(items)) if is_known else term
            case ir.Without(items=ir.Contents() as cards, unwanted=ir.Listing(items=[card])) if (
                isinstance(term, ir.Count)
                and isinstance(card.type, CardType)
                and is_plain(cards)
                and is_plain(card)
            ):
                one, none = (ir.Constant(NUMBER, term.span, number) for number in (1, 0))
                gone = ir.Conditional(NUMBER, term.span, _lies_in(card, cards.zone), one, none)
                return ir.Arithmetic(NUMBER, term.span, "-", of(cards), gone)
        return term

    def _never_none(self, owner: Type, slot: int) -> bool:
        """Says whether every card of the type, and every face, has a value in that field."""
        card = owner.card if isinstance(owner, FaceOf) else owner
        assert isinstance(card, CardType)
        backs = [face for face, name in enumerate(card.faces) if name == BACK]
        return all(
            kind.looks[face].record[slot] is not None
            for kind in self._rules.kinds
            if kind.type is card
            for face in (NO_FACE, *kind.faces, *backs)
        )


def _lies_in(card: Term, zone: Term) -> Term:
    return ir.Compare(BOOLEAN, card.span, "==", ir.Whereabouts(zone.type, card.span, card), zone)


def _is_worth_splitting(query: ir.Query, fork: ir.Conditional) -> bool:
    is_short = query.size - fork.size <= _SHORT_TEST and not query.flat
    return is_short and (ir.streams(fork.then) or ir.streams(fork.otherwise))
