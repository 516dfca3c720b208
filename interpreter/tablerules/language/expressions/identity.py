"""Checks `c is a Pup`, which asks what a card is by its name, and `target is a player`."""

from collections.abc import Callable, Iterable

from tablerules.language.context import Scope
from tablerules.language.expressions import card_names
from tablerules.language.expressions.conversions import present, wrong_type
from tablerules.language.expressions.operands import as_word
from tablerules.language.expressions.sorts import converted, sort_test
from tablerules.language.syntax.parser import Syntax
from tablerules.model.ir import terms as ir
from tablerules.model.ir.terms import Constant, Local, Term, mistake, read_local
from tablerules.model.sorts import card_sorts, sorts_of
from tablerules.model.types import (
    BOOLEAN,
    LABEL,
    MISTAKE,
    PLAYER,
    TEAM,
    TEXT,
    CardType,
    Either,
    Enum,
    ListOf,
    Maybe,
    Type,
    ZoneOf,
    card_of,
    certain,
)
from tablerules.model.vocabulary import normal


def check_is_a(scope: Scope, syntax: Syntax, hint: Type | None) -> Term:
    span, (subject, verb, word) = scope.span(syntax), syntax.parts
    value, name = scope.check(subject), as_word(scope, word).text
    kinds = [
        one for one in card_sorts(value.type) if card_names.cards_called(scope.context, one, name)
    ]
    sorts = _sorts_called(scope, name) if word.kind == "name" else ()
    if sorts and (not kinds or sorts[0] in sorts_of(value.type)):
        # A name is tested as it was bound, so that one test can follow from another.
        local = scope.locals.get(subject.text) if subject.kind == "name" else None
        value = read_local(local, value.span) if isinstance(local, Local) else value
        test = mistake(span) if value.type is MISTAKE else sort_test(value, sorts, span)
    elif isinstance(certain(value.type), Either) and card_sorts(value.type):
        test = _is_a_card_called(scope, value, kinds or card_sorts(value.type)[:1], word)
    else:
        test = _unless_none(value, lambda card: _is_the_card(scope, card, word))
    test = test.but(span=span)
    return ir.Not(BOOLEAN, span, test) if "not" in verb.text.split() else test


def _unless_none(value: Term, test: Callable[[Term], Term]) -> Term:
    if not isinstance(value.type, Maybe):
        return test(value)
    span, local = value.span, Local("value", value.type, value.span)
    named = read_local(local, span)
    both = ir.AllOf(BOOLEAN, span, (ir.not_none(named, span), test(present(named))))
    return ir.Let(BOOLEAN, span, (local,), (value,), both)


def _sorts_called(scope: Scope, name: str) -> tuple[Type, ...]:
    context = scope.context
    if isinstance(declared := context.globals.get(name), CardType | Enum):
        context.use(name, "type")
        return (declared,)
    zones = tuple(map(ZoneOf, context.rules.card_types.values()))
    built_in: dict[str, tuple[Type, ...]] = {"player": (PLAYER,), "team": (TEAM,), "zone": zones}
    return built_in.get(name, ())


def _is_a_card_called(scope: Scope, value: Term, kinds: list[CardType], word: Syntax) -> Term:
    """Asks a mixed value, which is none of these cards if it is of another sort."""
    span, local = value.span, Local("value", value.type, value.span)
    named, tests = read_local(local, span), list[Term]()
    sorts = [str(sort).partition(" ")[0] for sort in sorts_of(value.type)]
    for kind in kinds:
        is_called = _is_the_card(scope, present(converted(named, kind)), word, sorts)
        tests.append(ir.AllOf(BOOLEAN, span, (sort_test(named, (kind,), span), is_called)))
    return ir.Let(BOOLEAN, span, (local,), (value,), ir.AnyOf(BOOLEAN, span, tuple(tests)))


def _is_the_card(scope: Scope, card: Term, word: Syntax, sorts: Iterable[str] = ()) -> Term:
    span, card_type = scope.span(word), card_of(card.type)
    if card_type is None:
        return wrong_type(scope, card, "a card", "to compare two values, write ==")
    name = card_names.written_name(scope, word)
    if name is None:
        return mistake(span)
    called = card_names.cards_called(scope.context, card_type, name)
    faces = card_names.cards_of(scope.context, card_type).faces_called.get(normal(name), [])
    labels = tuple(dict.fromkeys([*(one.label for one in called), *faces]))
    if not labels:
        card_names.report_no_card(scope, card_type, name, span, sorts)
        return mistake(span)
    local = Local("card", card.type, span)
    named, known = read_local(local, span), Constant(ListOf(TEXT), span, labels)
    tests: list[Term] = [ir.Contains(BOOLEAN, span, ir.Field(TEXT, span, named, LABEL), known)]
    if card_type.faces:  # With a face in play, the label is that face's.
        tests += (_has_the_fields(named, card_type, one.values) for one in called)
    return ir.Let(BOOLEAN, span, (local,), (card,), ir.AnyOf(BOOLEAN, span, tuple(tests)))


def _has_the_fields(card: Term, card_type: CardType, values: tuple[object, ...]) -> Term:
    span, pairs = card.span, zip(card_names.own_fields(card, card_type), values, strict=True)
    tests = (ir.Compare(BOOLEAN, span, "==", one, Constant(one.type, span, v)) for one, v in pairs)
    return ir.AllOf(BOOLEAN, span, (Constant(BOOLEAN, span, True), *tests))
