"""Finds where a term takes cards from a list by their place, and draws them at random instead."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from tablerules.language.builtins import BY_NAME
from tablerules.language.secrets.origins import card_type_of
from tablerules.model.ir import terms as ir
from tablerules.model.ir.parts import terms_from
from tablerules.model.ir.steps import For, If, Pick, SetLocal, Step
from tablerules.model.ir.terms import Local, Term, read_local
from tablerules.model.types import BOOLEAN, NUMBER, ListOf

_GUARDING = (ir.AllOf, ir.AnyOf, ir.Conditional, ir.Query, ir.Let)  # all parts but the first
_FAILING = (ir.Present, ir.KeyedZone, ir.Nth, ir.Entry, ir.Arithmetic)


def by_place(term: Term) -> Term | None:
    """The list from which the term takes items by their place."""
    if isinstance(term, ir.First | ir.Last | ir.Nth):
        return term.items
    return term.args[0] if isinstance(term, ir.Apply) and term.operation.takes_an_end else None


class PositionalDraw(NamedTuple):
    """A draw by place, such as `top(other.hand)`, or the call of a function that gives one."""

    key: object  # is equal for draws from a list that is written alike
    cards: Term
    take: Term  # the `top`, `first` or `[n]`
    reading: Callable[[Term], Term]  # the draw, from another list in place of `cards`


def draw_at(term: Term) -> PositionalDraw | None:
    if (cards := by_place(term)) and card_type_of(cards):
        return PositionalDraw(
            (cards.span.text, cards.uses), cards, term, partial(replaced, term, cards)
        )
    if not isinstance(term, ir.FunctionCall) or term.function.recursive:
        return None
    body, parameters, args = term.function.body, tuple(term.function.parameters), term.args
    inner = body and leading_draw(body)
    if not body or not inner:
        return None

    def called(part: Term) -> Term:
        return ir.Let(part.type, term.span, parameters, args, part) if args else part

    def reading(other: Term) -> Term:
        return called(redrawn(body, inner.key, other))

    return PositionalDraw((term.span.text, term.uses), called(inner.cards), inner.take, reading)


def leading_draw(term: Term) -> PositionalDraw | None:
    """The draw that gives the term its value, and so is sure to be worked out."""
    while True:
        if isinstance(term, ir.Let) and term.values:  # as `otherwise` makes one
            term = term.values[0]
        elif (
            isinstance(term, ir.Present | ir.Listing | ir.Field | ir.Column)
            and len(term.parts) == 1
        ):
            [term] = term.parts
        else:
            return draw_at(term)


def early_draws(term: Term, players: int) -> Iterator[PositionalDraw]:
    """The draws whose lists can be worked out before the term, with no new way to fail."""

    def is_safe(cards: Term) -> bool:
        parts = terms_from([cards])
        return cards.uses <= term.uses and not any(_may_fail(one, players) for one in parts)

    def within(part: Term, is_sure: bool) -> Iterator[PositionalDraw]:
        draw = draw_at(part)
        if draw and (is_sure or is_safe(draw.cards)):
            yield draw
        for place, inner in enumerate(part.parts):
            yield from within(inner, is_sure and not (place and isinstance(part, _GUARDING)))

    return within(term, True)


def _may_fail(term: Term, players: int) -> bool:
    """Says whether the term may fail by itself, whatever its parts do."""
    match term:
        case ir.Apply(args=[ir.Constant(value=n)]) if term.operation is BY_NAME["seat"][0].meaning:
            return not 1 <= n <= players
        case ir.Apply():
            return term.operation.can_fail
    return isinstance(term, _FAILING)


def replaced(term: Term, old: Term, new: Term) -> Term:
    return new if term is old else term.rebuilt(lambda part: replaced(part, old, new))


def redrawn(term: Term, key: object, cards: Term) -> Term:
    """Makes each draw of that key from these cards."""
    draw = draw_at(term)
    if draw and draw.key == key:
        return draw.reading(cards)
    return term.rebuilt(lambda part: redrawn(part, key, cards))


def at_random(cards: Term, picks: Term, from_the_top: bool = False) -> tuple[list[Step], Term]:
    """Steps that pick so many of the cards unseen, and the list with those at one of its ends."""
    span, type_, card_type = cards.span, cards.type, card_type_of(cards)
    assert card_type is not None
    card = Local("card", card_type, span)
    drawn, rest = Local("drawn", type_, span), Local("rest", type_, span)
    so_far, left = read_local(drawn, span), read_local(rest, span)
    picked, one = ir.Listing(type_, span, (read_local(card, span),)), ir.Constant(NUMBER, span, 1)

    def joined(outer: Term, inner: Term) -> Term:
        return ir.Join(type_, span, *((inner, outer) if from_the_top else (outer, inner)))

    picking: list[Step] = [
        Pick(span, card, left, public=False),
        SetLocal(span, drawn, joined(so_far, picked), is_new=False),
        SetLocal(span, rest, ir.Without(type_, span, left, picked), is_new=False),
    ]
    # The only card of a hand costs no chance.
    has_choice = ir.Compare(BOOLEAN, span, ">", ir.Count(NUMBER, span, left), one)
    times = ir.Range(ListOf(NUMBER), span, one, picks)
    return [
        SetLocal(span, drawn, ir.Constant(type_, span, ()), is_new=True),
        SetLocal(span, rest, cards, is_new=True),
        For(span, Local("round", NUMBER, span), times, [If(span, has_choice, picking, [])]),
    ], joined(so_far, left)
