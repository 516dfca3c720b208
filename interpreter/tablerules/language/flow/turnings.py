"""Checks `turn CARDS clockwise`, and its like."""

from tablerules.diagnostics.catalogue import WRONG_TYPE
from tablerules.language.context import Scope
from tablerules.language.expressions.conversions import a, as_cards, distinct, mapped
from tablerules.language.syntax.parser import Syntax
from tablerules.language.tile_terms import turns_of
from tablerules.model.ir import terms as ir
from tablerules.model.ir.steps import SetSides, Step
from tablerules.model.ir.terms import Local, Term, read_local
from tablerules.model.types import NUMBER, CardType, FaceOf, ListOf

_STEPS = {"clockwise": 1, "counterclockwise": -1}


def check_turning(scope: Scope, syntax: Syntax) -> list[Step]:
    """A tile's faces are the turnings up to the first that looks upright, so they wrap round."""
    span, (cards, type_) = scope.span(syntax), as_cards(scope, scope.check(syntax.parts[0]))
    if not isinstance(type_, CardType):
        return []
    if not type_.edges:
        hint = "give its kind `edges`; `edges: 4` will do for a card that only turns"
        scope.report(WRONG_TYPE, cards.span, f"{a(type_)} cannot be turned that way", hint)
        return []
    local = Local("card", type_, span)
    card = read_local(local, span)
    faces = ir.Faces(ListOf(FaceOf(type_)), span, card)
    number: Term = ir.Constant(NUMBER, span, 1)
    if steps := _STEPS.get(syntax.parts[1].text):
        more = ir.Arithmetic(NUMBER, span, "+", turns_of(card), ir.Constant(NUMBER, span, steps))
        wrapped = ir.Arithmetic(NUMBER, span, "%", more, ir.Count(NUMBER, span, faces))
        number = ir.Arithmetic(NUMBER, span, "+", wrapped, number)
    face = ir.Nth(FaceOf(type_), span, faces, number)
    return [SetSides(span, mapped(span, face, local, distinct(cards)))]
