"""Finds the cards that the rules name by their label or their `name`."""

from collections.abc import Iterable

from tablerules.diagnostics.catalogue import WRONG_TYPE
from tablerules.diagnostics.span import Span
from tablerules.language.context import Context, NamedCard, NamedCards, OpenWord, Scope
from tablerules.language.expressions.conversions import a, present
from tablerules.language.syntax.parser import Syntax
from tablerules.model.ir import terms as ir
from tablerules.model.ir.terms import Term
from tablerules.model.types import FIRST_FIELD, MISTAKE, CardType, FaceOf, ListOf, Maybe
from tablerules.model.vocabulary import normal


def cards_of(context: Context, card_type: CardType) -> NamedCards:
    listing = context.named_cards.get(card_type)
    return listing() if listing else NamedCards([])


def cards_called(context: Context, card_type: CardType, name: str) -> list[NamedCard]:
    return cards_of(context, card_type).called.get(normal(name), [])


def names_a_card(context: Context, name: str) -> bool:
    return any(cards_called(context, card_type, name) for card_type in context.named_cards)


def may_name_a_card(context: Context, name: str) -> bool:
    """Gives any name the benefit of the doubt while a card list has a mistake."""
    return None in context.named_cards.values() or names_a_card(context, name)


def own_fields(card: Term, card_type: CardType) -> list[Term]:
    """Reads the fields that tell one card of the list from another, whichever face is in play."""
    span = card.span
    if card_type.faces and card.type is card_type:
        faces = ir.Faces(ListOf(FaceOf(card_type)), span, card)
        card = present(ir.First(Maybe(FaceOf(card_type)), span, faces))
    types = [*card_type.fields.values()][: len(card_type.fields) - len(card_type.face_fields)]
    types = types[:-1] if card_type.is_die else types
    return [ir.Field(type_, span, card, slot) for slot, type_ in enumerate(types, FIRST_FIELD)]


def written_name(scope: Scope, word: Syntax) -> str | None:
    """Returns the name that a word stands for, which a caller may have passed for it."""
    local = scope.locals.get(word.text) if word.kind == "name" else None
    if local is None:
        return word.text
    if isinstance(local, OpenWord):
        return local.text
    if local.type is not MISTAKE:
        message = f'expected the name of a card, but "{word.text}" is {a(local.type)}'
        hint = "pass a card's name without quotes, and with _ for a space"
        scope.report(WRONG_TYPE, scope.span(word), message, hint)
    return None


def report_no_card(
    scope: Scope, card_type: CardType, name: str, span: Span, others: Iterable[str] = ()
) -> None:
    context = scope.context
    if context.named_cards.get(card_type):
        known = [card.label for card in cards_of(context, card_type).all]
        known = [label if label.isidentifier() else label.replace(" ", "_") for label in known]
        context.report_unknown(
            name, span, f'there is no {card_type} called "{name}"', [*others, *known]
        )
