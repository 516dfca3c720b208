"""Checks `roll DICE`: a pick of a side for each die, and then all of them come into play."""

from tablerules.diagnostics.catalogue import WRONG_TYPE
from tablerules.diagnostics.span import Span
from tablerules.language.builtins import BY_NAME
from tablerules.language.context import Scope
from tablerules.language.expressions.conversions import a, as_cards
from tablerules.language.syntax.parser import Syntax
from tablerules.model.ir import terms as ir
from tablerules.model.ir.steps import For, Pick, SetLocal, SetSides, Step
from tablerules.model.ir.terms import Local, read_local
from tablerules.model.types import CardType, FaceOf, ListOf

_HOW = "give its kind `sides`, as in `sides: {pips: 1..6}`; for a mere number, `pick n from 1..6`"


def check_roll(scope: Scope, what: Syntax, span: Span) -> list[Step]:
    dice, type_ = as_cards(scope, scope.check(what), "a die, a list of dice or a zone", _HOW)
    if not isinstance(type_, CardType):
        return []
    if not type_.is_die:
        scope.report(WRONG_TYPE, dice.span, f"{a(type_)} is no die", _HOW)
        return []
    listing = ListOf(FaceOf(type_))
    die, side = Local("die", type_, span), Local("side", listing.item, span)
    sides = Local("sides", listing, span)
    so_far = read_local(sides, span)
    more = ir.Join(listing, span, so_far, ir.Listing(listing, span, (read_local(side, span),)))
    each: list[Step] = [
        Pick(span, side, ir.Faces(listing, span, read_local(die, span)), public=False),
        SetLocal(span, sides, more, is_new=False),
    ]
    return [
        SetLocal(span, sides, ir.Constant(listing, span, ()), is_new=True),
        For(span, die, BY_NAME["distinct"][0].applied(dice.type, span, dice), each),
        SetSides(span, so_far),
    ]
