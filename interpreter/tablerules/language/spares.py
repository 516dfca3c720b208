"""Says where spare copies wait, which of them are cards of the game, and where destroyed ones go.

A table's tokens are fixed, so a card that the rules create has spare copies in its kind's `Supply`.
The first check of a ruleset finds out which cards need them, and a second one has them.
"""

from collections.abc import Sequence

from tablerules.diagnostics.span import Span
from tablerules.engine.sight import SPECTATOR, sees
from tablerules.engine.table import Table
from tablerules.model.ir import terms as ir
from tablerules.model.ir.operations import Operation, Reads
from tablerules.model.ir.steps import Move, Procedure
from tablerules.model.ir.terms import Constant, Local, Term, read_local
from tablerules.model.rules import ON_TOP, OUT_OF_PLAY, Rules
from tablerules.model.types import BOOLEAN, NUMBER, CardType, ListOf, SeenBy, Type, ZoneOf


def fill_the_supplies(rules: Rules, setup: Procedure) -> None:
    """Begins the setup with the steps that put the spare copies there."""
    for card_type, supply in rules.supplies.items():
        spares = Constant(ListOf(card_type), setup.span, rules.spares_of(card_type))
        zone = Constant(ZoneOf(card_type), setup.span, supply.waiting)
        setup.body.insert(0, Move(setup.span, spares, zone, ON_TOP))


def all_cards(rules: Rules, card_type: CardType, span: Span) -> Term:
    """Lists a kind's cards. A spare copy is one only from its creation until it is destroyed."""
    cards = ir.AllCards(ListOf(card_type), span, card_type)
    if card_type not in rules.supplies:
        return cards
    local = Local("card", card_type, span)
    card = read_local(local, span)
    exists = _applied("is a card of the game", BOOLEAN, rules, card)
    return ir.Query(cards.type, span, local, cards, exists, card)


def resting_place(rules: Rules, card: Term) -> Term:
    """Gives the zone to which a card goes when it is destroyed."""
    assert isinstance(card.type, CardType)
    type_, supply = ZoneOf(card.type), rules.supplies.get(card.type)
    if supply is None:
        return Constant(type_, card.span, OUT_OF_PLAY)
    if rules.zones[supply.waiting].kind.seen_by is not SeenBy.EVERYONE:
        return Constant(type_, card.span, supply.destroyed)
    return _applied("resting place", type_, rules, card)


def _applied(usage: str, type_: Type, rules: Rules, card: Term) -> Term:
    assert isinstance(card.type, CardType)
    span = card.span
    zones = (Constant(ZoneOf(card.type), span, zone) for zone in rules.supplies[card.type])
    spares = Constant(ListOf(NUMBER), span, tuple(kind.spares for kind in rules.kinds))
    return ir.Apply(type_, span, usage, ON_SPARES[usage], (card, *zones, spares))


def _copies_among(table: Table, card: int, cards: Sequence[int]) -> int:
    return sum([table.kinds[other] == table.kinds[card] for other in cards])


def _resting_place(
    table: Table, card: int, waiting: int, destroyed: int, spares: tuple[int, ...]
) -> int:
    """A card goes back to the open supply if that lacks one, unless that would show it."""
    if table.where[card] in (waiting, destroyed):
        return table.where[card]
    if not sees(table, SPECTATOR, card):
        return destroyed
    is_lacking = _copies_among(table, card, table.zones[waiting]) < spares[table.kinds[card]]
    return waiting if is_lacking else OUT_OF_PLAY


def _is_a_card_of_the_game(
    table: Table, card: int, waiting: int, destroyed: int, spares: tuple[int, ...]
) -> bool:
    """Copies are alike, so the first destroyed ones stand for the spares that are lacking."""
    if table.where[card] != destroyed:
        return table.where[card] != waiting
    before = table.zones[destroyed][: table.zones[destroyed].index(card)]
    return _copies_among(table, card, table.zones[waiting] + before) >= spares[table.kinds[card]]


ON_SPARES = {
    "resting place": Operation(_resting_place, (Reads.PLACES,), can_fail=False),
    "is a card of the game": Operation(_is_a_card_of_the_game, (Reads.PLACES,), can_fail=False),
}
