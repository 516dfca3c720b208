"""Checks `c is a Pup`, which asks what a card is by its name."""

from tablerules.language.context import Scope
from tablerules.language.expressions import card_names
from tablerules.language.expressions.conversions import present, wrong_type
from tablerules.language.syntax.parser import Syntax
from tablerules.model.ir import terms as ir
from tablerules.model.ir.terms import Constant, Term, mistake
from tablerules.model.types import BOOLEAN, LABEL, TEXT, CardType, ListOf, Type, card_of
from tablerules.model.vocabulary import normal


def check_is_a(scope: Scope, syntax: Syntax, hint: Type | None) -> Term:
    span, (subject, verb, word) = scope.span(syntax), syntax.parts
    test = _is_the_card(scope, present(scope.check(subject)), word).but(span=span)
    return ir.Not(BOOLEAN, span, test) if "not" in verb.text.split() else test


def _is_the_card(scope: Scope, card: Term, word: Syntax) -> Term:
    span, card_type = scope.span(word), card_of(card.type)
    if card_type is None:
        return wrong_type(scope, card, "a card", "to compare two values, write ==")
    name = card_names.written_name(scope, word)
    if name is None:
        return mistake(span)
    labels = _labels(scope, card_type, name)
    if not labels:
        card_names.report_no_card(scope, card_type, name, span)
        return mistake(span)
    label = ir.Field(TEXT, span, card, LABEL)
    return ir.Contains(BOOLEAN, span, label, Constant(ListOf(TEXT), span, labels))


def _labels(scope: Scope, card_type: CardType, name: str) -> tuple[str, ...]:
    """Lists the labels under which a card goes by this name, with or without a face in play."""
    called = card_names.cards_called(scope.context, card_type, name)
    every = card_names.cards_of(scope.context, card_type)
    shared = {label for card in every if card not in called for label in card.face_labels}
    labels = [card.label for card in called]
    labels += (label for card in called for label in card.face_labels if label not in shared)
    labels += (label for label in sorted(shared) if normal(label) == normal(name))
    return tuple(dict.fromkeys(labels))
