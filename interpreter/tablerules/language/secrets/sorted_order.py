"""Keeps the sorting of an unordered zone from telling what its hidden cards are.

Such a zone is stored sorted. Where that order would show, the cards are taken at random instead:
when they are laid into a hidden row, and when one is drawn blind by its place.
"""

from functools import cached_property, partial

from tablerules.diagnostics.catalogue.file_problems import ASSUMED
from tablerules.language.builtins import BY_NAME
from tablerules.language.context import Context
from tablerules.language.secrets.order_liveness import OrderLiveness, by_place
from tablerules.language.secrets.origins import Kinds, Origins, card_type_of
from tablerules.model.ir import terms as ir
from tablerules.model.ir.flow import Flow
from tablerules.model.ir.parts import Parts, steps_from
from tablerules.model.ir.steps import (
    For,
    If,
    Move,
    Pick,
    SetLocal,
    SetVariable,
    Show,
    Shuffle,
    Step,
    Swap,
    TurnOver,
)
from tablerules.model.ir.terms import Local, Term, read_local, subterms
from tablerules.model.rules import SeenBy
from tablerules.model.types import BOOLEAN, NUMBER, ListOf, maybe

_TAKING = Move | Show | Swap | TurnOver | SetLocal | SetVariable


def hide_sorted_order(context: Context, flow: Flow, parts: Parts, origins: Origins) -> None:
    sorting = _Sorting(context, flow, parts, origins)
    if not sorting.unordered:
        return
    changes = [
        (block, step, found)
        for block in parts.blocks()
        for step in block
        if (found := sorting.blind_draws(step) or sorting.laid_lists(step))
    ]
    for block, step, found in changes if changes and not context.runs_as_version_1() else ():
        _take_at_random(context, block, step, found)


class _Sorting:
    """Finds the terms through which it would show."""

    def __init__(self, context: Context, flow: Flow, parts: Parts, origins: Origins) -> None:
        self._rules, self._flow, self._parts = context.rules, flow, parts
        self._origins = origins
        types = [kind.type for kind in context.rules.kinds]
        self.unordered = frozenset(
            zone
            for zone in context.rules.zone_kinds.values()
            if not zone.ordered and types.count(zone.holds) > 1
        )

    @cached_property
    def _liveness(self) -> OrderLiveness:
        return OrderLiveness(self._rules, self._flow, self._parts, self._origins)

    @cached_property
    def _shuffled(self) -> Kinds:
        shuffles = (step for step in self._parts.steps if isinstance(step, Shuffle))
        return frozenset().union(*(self._origins.zones(step.zone) for step in shuffles))

    @cached_property
    def _chosen(self) -> set[Local]:
        decisions = (getattr(step, "result", None) for step in self._parts.steps)
        choices = (choice.local for action in self._parts.actions for choice in action.choices)
        return {*filter(None, decisions), *choices}

    def laid_lists(self, step: Step) -> list[Term]:
        if isinstance(step, Move) and self._is_sorted(step.cards):
            return [step.cards] if self._liveness.matters(step) else []
        if isinstance(step, For) and self._is_sorted(step.items):
            moves = (one for one in steps_from(*step.body) if isinstance(one, Move))
            if any(one.cards.uses and self._liveness.matters(one) for one in moves):
                return [step.items]
        return []

    def _is_sorted(self, cards: Term) -> bool:
        return card_type_of(cards) is not None and bool(self._origins.order(cards) & self.unordered)

    def blind_draws(self, step: Step) -> list[Term]:
        terms = map(_bare, step.terms) if isinstance(step, _TAKING) else ()
        return [term for term in terms if self._is_blind_draw(step, term)]

    def _is_blind_draw(self, step: Step, term: Term) -> bool:
        """Otherwise `top(me.hand)` is the last card of the hand as its owner sees it."""
        hand = by_place(term)
        if not isinstance(hand, ir.Contents):
            return False
        zones = self._origins.zones(hand.zone)
        if not zones or not zones <= self.unordered:
            return False
        if zones & self._shuffled:
            return True
        if all(zone.seen_by is SeenBy.EVERYONE for zone in zones):
            return False
        owner = _owner(hand.zone)
        if isinstance(term, ir.Nth) and term.place.uses & self._chosen and owner != "me":
            return True
        if not isinstance(step, Move):
            return False
        if owner and _owner(step.zone) not in (None, owner):
            return True
        liveness = self._liveness
        rows = liveness.hidden_targets(step) & liveness.offered(self._parts.actions)
        return bool(rows) and liveness.matters(step)


def _bare(term: Term) -> Term:
    while isinstance(term, ir.Present | ir.Listing) and len(term.parts) == 1:
        [term] = term.parts
    return term


def _owner(zone: Term) -> str | None:
    """As it is written."""
    return zone.owner.span.text if isinstance(zone, ir.NamedZone) and zone.owner else None


def _take_at_random(context: Context, block: list[Step], step: Step, terms: list[Term]) -> None:
    first = last = block.index(step)
    # The step that notes the cards for a zone's triggers must get the same ones.
    if first and any(terms[0] in subterms(one) for one in block[first - 1].terms):
        first -= 1
    if isinstance(step, Move):
        step.landing = step.landing._replace(sorted_unseen=True)
    picks: list[Step] = []
    for term in terms:
        steps, drawn = _instead(context, term)
        picks += steps
        for place in range(first, last + 1):
            block[place] = block[place].with_terms(partial(_replaced, old=term, new=drawn))
    block[first:first] = picks


def _replaced(term: Term, old: Term, new: Term) -> Term:
    return new if term is old else term.rebuilt(partial(_replaced, old=old, new=new))


def _instead(context: Context, term: Term) -> tuple[list[Step], Term]:
    span, hand = term.span, by_place(term)
    if not isinstance(hand, ir.Contents):
        once = BY_NAME["distinct"][0].applied(term.type, span, term)
        return _drawn(once, ir.Count(NUMBER, span, once))
    context.report(
        ASSUMED,
        span,
        f'"{hand.span.text}" has no order, so this takes from it at random',
        f"to say so, write `pick c from {hand.span.text}`",
        "to take by place, give the zone `ordered: true`; for its highest card, use `max`",
    )
    if isinstance(term, ir.Apply):
        steps, drawn = _drawn(hand, term.args[1])
        return steps, _replaced(term, hand, drawn)
    steps, drawn = _drawn(hand, ir.Constant(NUMBER, span, 1))
    if isinstance(term, ir.Nth):
        return steps, ir.Present(term.type, span, ir.First(maybe(term.type), span, drawn), True)
    return steps, _replaced(term, hand, drawn)


def _drawn(cards: Term, most: Term) -> tuple[list[Step], Term]:
    """Steps that pick so many of the cards, unseen, and the list of those."""
    span, type_, card_type = cards.span, cards.type, card_type_of(cards)
    assert card_type is not None
    card = Local("card", card_type, span)
    drawn, rest = Local("drawn", type_, span), Local("rest", type_, span)
    so_far, left = read_local(drawn, span), read_local(rest, span)
    picked = ir.Listing(type_, span, (read_local(card, span),))
    one: list[Step] = [
        Pick(span, card, left, public=False),
        SetLocal(span, drawn, ir.Join(type_, span, so_far, picked), is_new=False),
        SetLocal(span, rest, ir.Without(type_, span, left, picked), is_new=False),
    ]
    each: list[Step] = [If(span, ir.Exists(BOOLEAN, span, left), one, [])]
    times = ir.Range(ListOf(NUMBER), span, ir.Constant(NUMBER, span, 1), most)
    return [
        SetLocal(span, drawn, ir.Constant(type_, span, ()), is_new=True),
        SetLocal(span, rest, cards, is_new=True),
        For(span, Local("round", NUMBER, span), times, each),
    ], so_far
