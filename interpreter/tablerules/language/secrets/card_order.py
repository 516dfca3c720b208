"""Keeps the order in which cards are stored from telling what the hidden ones are.

An unordered zone is stored sorted. Where that order would show, the cards are taken at random
instead: when they are laid into a hidden row, when one is drawn or read blind by its place, and
when a loop takes those that come first.
"""

from collections.abc import Callable, Iterator
from functools import cached_property, partial
from itertools import pairwise
from typing import TypeGuard

from tablerules.language.builtins import BY_NAME
from tablerules.language.context import Context
from tablerules.language.expressions.conversions import distinct, mapped
from tablerules.language.expressions.queries import bundle
from tablerules.language.expressions.sorts import sort_test
from tablerules.language.secrets import draws
from tablerules.language.secrets.draws import PositionalDraw
from tablerules.language.secrets.order_liveness import OrderLiveness, hidden_targets
from tablerules.language.secrets.origins import Kinds, Origins, card_type_of
from tablerules.model.ir import steps as step_ir
from tablerules.model.ir import terms as ir
from tablerules.model.ir.flow import Flow
from tablerules.model.ir.parts import Parts, reaches, steps_from
from tablerules.model.ir.secrecy import turns_face_down
from tablerules.model.ir.steps import Decide, For, If, Move, Pick, Shuffle, Step, Turns, While
from tablerules.model.ir.terms import Local, Term, read_local, subterms
from tablerules.model.rules import BACK, OUT_OF_PLAY
from tablerules.model.sorts import card_sorts
from tablerules.model.types import BOOLEAN, NUMBER, CardType, Either, SeenBy, Type, ZoneOf


def hide_sorted_order(context: Context, flow: Flow, parts: Parts, origins: Origins) -> None:
    sorting = _Sorting(context, flow, parts, origins)
    if not sorting.unordered:
        return
    blind = {step: found for step in parts.steps if (found := sorting.blind_draws(step))}
    laid = {step for step in parts.steps if step not in blind and sorting.lays_sorted(step)}
    if laid:
        laid.difference_update(*map(_just_shown, parts.blocks()))
    if not (blind or laid) or context.runs_as_version_1():
        return
    for block in parts.blocks():
        before: list[list[Step]] = [[] for _ in block]
        for place, step in enumerate(block):
            if step in laid:
                _mix(block, place, before)
            if blind:
                before[place] += _draw_blind(sorting, block[place:], blind)
        block[:] = [
            one for picks, step in zip(before, block, strict=True) for one in (*picks, step)
        ]


class _Sorting:
    """Finds the steps through which the sorting of an unordered zone would show."""

    def __init__(self, context: Context, flow: Flow, parts: Parts, origins: Origins) -> None:
        self._rules, self._flow, self._parts, self._origins = context.rules, flow, parts, origins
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
        results = (step.result for step in self._parts.steps if isinstance(step, Decide))
        choices = (choice.local for action in self._parts.actions for choice in action.choices)
        picks = (step.local for step in self._parts.steps if isinstance(step, Pick))
        return {*filter(None, results), *choices, *picks}

    def lays_sorted(self, step: Step) -> bool:
        if isinstance(step, Move) and self._is_sorted(step.cards):
            return self._liveness.matters(step)
        if isinstance(step, For) and self._is_sorted(step.items):
            moves = (one for one in steps_from(*step.body) if isinstance(one, Move))
            if any(one.cards.uses and self._lays_out(one) for one in moves):
                return True
            return _favours_early_cards(step) and self._hides_order(self._hands(step.items))
        return False

    def _hands(self, cards: Term) -> list[ir.NamedZone]:
        return [one for one in self._origins.ordering(cards) if one.kind in self.unordered]

    def _hides_order(self, hands: list[ir.NamedZone]) -> bool:
        """Says whether one of them is shuffled, or is hidden and not the acting player's own."""
        return any(
            one.kind in self._shuffled
            or not (one.kind.seen_by is SeenBy.EVERYONE or self._is_own(one))
            for one in hands
        )

    def _is_sorted(self, cards: Term) -> bool:
        return bool(card_type_of(cards) and self._origins.order(cards) & self.unordered)

    def _lays_out(self, move: Move) -> bool:
        """Says whether a card comes to lie unseen in a place that will tell when it came."""
        has_slots = any(zone.key for zone in hidden_targets(move, self._origins))
        return has_slots or self._liveness.matters(move)

    def blind_draws(self, step: Step) -> list[PositionalDraw]:
        if isinstance(step, While | Turns | Decide):
            return []
        return [one for one in self.early_draws(step) if self._is_blind(step, one)]

    def early_draws(self, step: Step) -> Iterator[PositionalDraw]:
        return (one for term in step.terms for one in draws.early_draws(term, self._rules.players))

    def _is_blind(self, step: Step, draw: PositionalDraw) -> bool:
        """Says whether the draw is blind.

        If not, `top(me.hand)` is last as its owner sees the hand.
        """
        hands = self._hands(draw.cards)
        # A loop that counts through the places must meet each card once.
        place = draw.take.place if isinstance(draw.take, ir.Nth) else None
        counts = place and place.uses and not place.uses & self._chosen
        if not hands or (counts and not _moves(step, draw)):
            return False
        if self._hides_order(hands):
            return True
        hands = [one for one in hands if one.kind.seen_by is not SeenBy.EVERYONE]
        if not hands or not _moves(step, draw):
            return False
        if _owner(step.zone) not in (None, *map(_owner, hands)):
            return True
        is_on_show = all(one.seen_by is SeenBy.TOP_ONLY for one in self._origins.zones(step.zone))
        return not is_on_show and self._lays_out(step)

    def _is_own(self, hand: ir.NamedZone) -> bool:
        is_seen = hand.kind.seen_by is SeenBy.OWNER
        return is_seen and hand.owner is not None and self._origins.is_acting(hand.owner)


def _moves(step: Step, draw: PositionalDraw) -> TypeGuard[Move]:
    """Says whether the step moves the cards that are drawn, rather than just reading them."""
    moved = isinstance(step, Move) and draws.leading_draw(step.cards)
    return bool(moved and moved.key == draw.key)


def _favours_early_cards(loop: For) -> bool:
    """Says whether it handles a card only under a condition that its own steps change."""
    body = [*steps_from(*loop.body)]
    changed = {one.local for one in body if isinstance(one, step_ir.SetLocal) and not one.is_new}
    assigned = {one.variable for one in body if isinstance(one, step_ir.SetVariable)}
    moves = any(isinstance(one, Move) for one in body)

    def changes(test: Term) -> bool:
        return bool(
            test.uses & changed or test.reads & assigned or (moves and reaches(test, ir.Contents))
        )

    tests = (one for one in body if isinstance(one, If) and changes(one.condition))
    guarded = (one for test in tests for one in step_ir.walk(test.then + test.otherwise))
    return any(
        loop.local in term.uses and (term.type is loop.local.type or card_type_of(term))
        for one in guarded
        for term in one.terms
    )


def _just_shown(block: list[Step]) -> Iterator[Step]:
    """The moves of cards that everyone is still looking at, and whose order is no secret."""
    for show, move in pairwise(one for one in block if not isinstance(one, step_ir.SetLocal)):
        is_open = isinstance(show, step_ir.Show) and show.audience is None
        if is_open and isinstance(move, Move) and move.cards.span.text == show.terms[0].span.text:
            yield move


def _owner(zone: Term) -> str | None:
    """The zone's owner, as it is written."""
    return zone.owner.span.text if isinstance(zone, ir.NamedZone) and zone.owner else None


def _change(step: Step, change: Callable[[Term], Term]) -> None:
    """Changes a step's terms in place, as steps are known by their identity."""
    vars(step).update(vars(step.with_terms(change)))


def _mix(block: list[Step], last: int, before: list[list[Step]]) -> None:
    step = block[last]
    cards = step.terms[0]
    # The step that notes the cards for a zone's triggers must get the same order.
    is_noted = last > 0 and any(cards in subterms(one) for one in block[last - 1].terms)
    once = distinct(cards)
    picks, mixed = draws.at_random(once, ir.Count(NUMBER, cards.span, once))
    before[last - is_noted] += picks
    for one in block[last - is_noted : last + 1]:
        _change(one, partial(draws.replaced, old=cards, new=mixed))
    if isinstance(step, Move):
        step.landing = step.landing._replace(sorted_unseen=True)


def _draw_blind(
    sorting: _Sorting, steps: list[Step], blind: dict[Step, list[PositionalDraw]]
) -> list[Step]:
    """The picks to put before the first of the steps.

    `top(other.hand)` stays one card until cards move, so the picks come before its first mention.
    """
    picks: list[Step] = []
    for key, draw in {one.key: one for one in sorting.early_draws(steps[0])}.items():
        run = list(_until_it_changes(draw.cards, steps))
        takers = [step for step in run if any(one.key == key for one in blind.get(step, ()))]
        if not takers:
            continue
        takes = [one.take for step in run for one in _draws_in(step) if one.key == key]
        more, cards = draws.at_random(draw.cards, *_needed(draw, takes))
        picks += more
        for step in takers:
            blind[step] = [one for one in blind[step] if one.key != key]
            if _moves(step, draw) and isinstance(draw.take, ir.Apply):
                step.landing = step.landing._replace(sorted_unseen=True)
        for step in run:
            _change(step, partial(draws.redrawn, key=key, cards=cards))
    return picks


def _draws_in(step: Step) -> Iterator[PositionalDraw]:
    return filter(None, (draws.draw_at(part) for term in step.terms for part in subterms(term)))


def _until_it_changes(cards: Term, steps: list[Step]) -> Iterator[Step]:
    """Yields steps up to the first that may change the list, along each way through an `if`."""
    for step in steps:
        if isinstance(step, While | Turns):
            return
        yield step
        if isinstance(step, If):
            for block in step.blocks:
                yield from _until_it_changes(cards, block)
        if any(_may_change(one, cards) for one in step_ir.walk([step])):
            return


def _may_change(step: Step, cards: Term) -> bool:
    if isinstance(step, step_ir.SetLocal):
        return step.local in cards.uses
    if isinstance(step, step_ir.SetVariable):
        return step.variable in cards.reads
    return not isinstance(step, If | step_ir.Show | step_ir.Tell | step_ir.Say | step_ir.TurnOver)


def _needed(draw: PositionalDraw, takes: list[Term]) -> tuple[Term, bool]:
    """How many cards must be picked, and whether they are taken from the top."""
    take, span = draw.take, draw.cards.span
    if len({one.span.text for one in takes}) == 1:
        if isinstance(take, ir.First | ir.Last):
            return ir.Constant(NUMBER, span, 1), isinstance(take, ir.Last)
        if isinstance(take, ir.Apply) and isinstance(take.args[1], ir.Constant):
            return take.args[1], take.operation is BY_NAME["top"][1].meaning
    return ir.Count(NUMBER, span, draw.cards), False


def offer_by_place(context: Context, parts: Parts, origins: Origins) -> None:
    """Offers cards that may be hidden in the order of their places, and not of the card list.

    Otherwise the moves `row 3`, `row 1`, `row 2` would say which of the three is the lowest.
    """
    for action in parts.actions:
        for place, choice in enumerate(action.choices):
            card_type = card_type_of(choice.source)
            if card_type and origins.follows_card_list(choice.source):
                each = (_zone_ranks(context, parts, one) for one in card_sorts(card_type))
                ranks = [max(ranks) for ranks in zip(*each, strict=True)]
                if any(ranks) and not context.runs_as_version_1():
                    source = _sorted_by_place(choice.source, card_type, ranks)
                    action.choices[place] = choice._replace(source=source)


def _zone_ranks(context: Context, parts: Parts, card_type: CardType) -> list[int]:
    """Each zone's number if it may hide such a card, and otherwise 0."""
    anywhere = BACK in card_type.faces or turns_face_down(parts)
    return [
        index
        if zone.kind.holds is card_type and (anywhere or zone.kind.seen_by is not SeenBy.EVERYONE)
        else OUT_OF_PLAY
        for index, zone in enumerate(context.rules.zones)
    ]


def _sorted_by_place(cards: Term, card_type: Type, ranks: list[int]) -> Term:
    span, local = cards.span, Local("card", card_type, cards.span)
    card, zero = read_local(local, span), ir.Constant(NUMBER, span, 0)
    kinds = tuple(card_sorts(card_type))
    zone: Term = ir.Whereabouts(ZoneOf(kinds[0]), span, card)
    if isinstance(card_type, Either):
        nowhere = ir.Constant(zone.type, span, OUT_OF_PLAY)
        zone = ir.Conditional(zone.type, span, sort_test(card, kinds, span), zone, nowhere)
    rank = ir.Column(NUMBER, span, zone, ranks)
    place = BY_NAME["position"][0].applied(NUMBER, span, card, ir.Contents(cards.type, span, zone))
    is_open = ir.Compare(BOOLEAN, span, "==", rank, zero)
    key = bundle(span, rank, ir.Conditional(NUMBER, span, is_open, zero, place))
    keyed = mapped(span, bundle(span, key, card), local, cards)
    return BY_NAME["sort"][0].applied(cards.type, span, keyed)
