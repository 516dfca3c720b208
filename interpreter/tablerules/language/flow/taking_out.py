"""`LIST -= ITEMS` undoes `+=`: of three twos, it takes out as many as are named."""

from tablerules.language.builtins import BY_NAME
from tablerules.language.context import Context
from tablerules.model.ir import terms as ir
from tablerules.model.ir.terms import Local, Term, read_local
from tablerules.model.types import BOOLEAN, NUMBER, TEXT, Enum, ListOf, certain


def taking_out(context: Context, without: ir.Without) -> Term:
    if _can_repeat(without) and not context.runs_as_version_1():
        return _without_one_each(without)
    return without


def _can_repeat(items: Term) -> bool:
    """A card, a zone or a player is one thing, however often a list names it."""
    item = certain(items.type.item) if isinstance(items.type, ListOf) else None
    return item in (NUMBER, BOOLEAN, TEXT) or isinstance(item, Enum)


def _without_one_each(without: ir.Without) -> Term:
    """An item stays once more of its like have come by than are unwanted."""
    span, type_ = without.span, without.type
    assert isinstance(type_, ListOf)
    named = [Local(name, part.type, span) for name, part in zip("ab", without.parts, strict=True)]
    items, unwanted = (read_local(local, span) for local in named)
    place = Local("place", NUMBER, span)
    item = ir.Nth(type_.item, span, items, read_local(place, span))

    def equal_ones(listed: Term) -> Term:
        other = Local("other", type_.item, span)
        is_equal = ir.Compare(BOOLEAN, span, "==", read_local(other, span), item)
        return ir.Count(NUMBER, span, ir.Query(type_, span, other, listed, is_equal, item))

    so_far = BY_NAME["first"][1].applied(type_, span, items, read_local(place, span))
    is_wanted = ir.Not(BOOLEAN, span, ir.Contains(BOOLEAN, span, item, unwanted))
    is_spare = ir.Compare(BOOLEAN, span, ">", equal_ones(so_far), equal_ones(unwanted))
    stays = ir.AnyOf(BOOLEAN, span, (is_wanted, is_spare))
    one, count = ir.Constant(NUMBER, span, 1), ir.Count(NUMBER, span, items)
    left = ir.Query(type_, span, place, ir.Range(ListOf(NUMBER), span, one, count), stays, item)
    return ir.Let(type_, span, tuple(named), without.parts, left)
