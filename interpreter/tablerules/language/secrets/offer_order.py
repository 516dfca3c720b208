"""Offers cards that may be hidden in the order of their places, and not of the card list.

Otherwise the moves `row 3`, `row 1`, `row 2` would say which of the three is the lowest.
"""

from tablerules.language.builtins import BY_NAME
from tablerules.language.context import Context
from tablerules.language.expressions.queries import bundle
from tablerules.language.secrets.origins import Origins, card_type_of
from tablerules.model.ir import terms as ir
from tablerules.model.ir.parts import Parts
from tablerules.model.ir.secrecy import turns_face_down
from tablerules.model.ir.terms import Local, Term, read_local
from tablerules.model.rules import BACK, OUT_OF_PLAY
from tablerules.model.types import BOOLEAN, NUMBER, CardType, ListOf, SeenBy, ZoneOf


def offer_by_place(context: Context, parts: Parts, origins: Origins) -> None:
    for action in parts.actions:
        for place, choice in enumerate(action.choices):
            card_type = card_type_of(choice.source)
            if card_type and origins.follows_card_list(choice.source):
                ranks = _zone_ranks(context, parts, card_type)
                if any(ranks) and not context.runs_as_version_1():
                    source = _by_place(choice.source, card_type, ranks)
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


def _by_place(cards: Term, card_type: CardType, ranks: list[int]) -> Term:
    span, local = cards.span, Local("card", card_type, cards.span)
    card, zero = read_local(local, span), ir.Constant(NUMBER, span, 0)
    zone = ir.Whereabouts(ZoneOf(card_type), span, card)
    rank = ir.Column(NUMBER, span, zone, ranks)
    place = BY_NAME["position"][0].applied(NUMBER, span, card, ir.Contents(cards.type, span, zone))
    is_open = ir.Compare(BOOLEAN, span, "==", rank, zero)
    key = bundle(span, rank, ir.Conditional(NUMBER, span, is_open, zero, place))
    pair = bundle(span, key, card)
    keyed = ir.Query(ListOf(pair.type), span, local, cards, None, pair)
    return BY_NAME["sort"][0].applied(cards.type, span, keyed)
