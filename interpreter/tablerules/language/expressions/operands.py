"""Checks expressions against what their place wants, or against each other.

Some words are open: their meaning depends on where they stand, as with a value of two enums.
"""

from collections.abc import Sequence

from tablerules.diagnostics.catalogue import NEVER_EQUAL
from tablerules.language.context import OpenWord, Scope
from tablerules.language.expressions.card_names import may_name_a_card
from tablerules.language.expressions.conversions import a, as_list, common, fit, listed, wrong_type
from tablerules.language.expressions.sorts import comparable, converted, mixed
from tablerules.language.syntax.parser import Syntax
from tablerules.model.ir.terms import Local, Term, mistake
from tablerules.model.types import CardType, ListOf, Type, certain
from tablerules.source.tree import Node

WORD_KINDS = ("name", "number", "quoted")
_BUILT_IN_WORDS = ("true", "false", "none", "players", "teams", "me")


def expression(scope: Scope, node: Node, wanted: Type | None = None) -> Term:
    """Checks the expression that a scalar holds."""
    scope, syntax = scope.parse(node, "expression")
    if syntax is None:
        return mistake(node.span)
    return expect(scope, syntax, wanted) if wanted else scope.check(syntax)


def expect(scope: Scope, syntax: Syntax, wanted: Type) -> Term:
    return fit(scope, scope.check(syntax, wanted), wanted)


def check_alike(
    scope: Scope, parts: tuple[Syntax, ...], hint: Type | None = None, scopes: Sequence[Scope] = ()
) -> list[Term]:
    """Checks values that should have one type, and first those that can give the type.

    Each part may have a scope of its own.
    """
    terms: dict[int, Term] = {}
    for place in sorted(range(len(parts)), key=lambda place: _openness(scope, parts[place])):
        terms[place] = (scopes[place] if scopes else scope).check(parts[place], hint)
        if hint is None or common(hint, terms[place].type):
            hint = common(hint or terms[place].type, terms[place].type)
    return [terms[place] for place in range(len(parts))]


def _openness(scope: Scope, syntax: Syntax) -> tuple[bool, bool, bool]:
    overloaded = syntax.kind == "name" and syntax.text in scope.context.enums_of
    return is_open(scope, syntax), needs_hint(scope, syntax), overloaded


def unified(scope: Scope, terms: list[Term]) -> tuple[list[Term], Type]:
    if any(isinstance(certain(term.type), ListOf) for term in terms):
        terms = [term if isinstance(certain(term.type), ListOf) else listed(term) for term in terms]
    type_ = terms[0].type
    for term in terms[1:]:
        both = common(type_, term.type) or mixed(type_, term.type)
        type_ = both or wrong_type(scope, term, a(type_)).type
    return [converted(term, type_) for term in terms], type_


def item_and_list(scope: Scope, one: Syntax, many: Syntax) -> tuple[Term, Term]:
    if _openness(scope, one)[1:] != (False, False):
        items, type_ = as_list(scope, scope.check(many))
        item = scope.check(one, type_)
    else:
        item = scope.check(one)
        items, type_ = as_list(scope, scope.check(many, ListOf(item.type)))
    if both := comparable(item.type, type_):
        return converted(item, both), converted(items, ListOf(both))
    if common(item.type, type_) is None:
        field = field_of(type_, item.type)
        hint = field and f"compare each card's field: any(c.{field} == ... for c in ...)"
        scope.report(NEVER_EQUAL, item.span, f"{a(item.type)} is never in {a(items.type)}", hint)
    return item, items


def field_of(card: Type, wanted: Type) -> str | None:
    fields = card.fields.items() if isinstance(card, CardType) else ()
    return next((name for name, type_ in fields if certain(type_) is wanted), None)


def as_word(scope: Scope, syntax: Syntax) -> OpenWord:
    local = scope.locals.get(syntax.text) if syntax.kind == "name" else None
    if isinstance(local, OpenWord):
        return local
    return OpenWord(syntax.kind, syntax.text, scope.span(syntax))


def needs_hint(scope: Scope, syntax: Syntax) -> bool:
    """Says whether the other side of an operator should be checked first, to say what is meant."""
    if syntax.kind not in WORD_KINDS:
        return False
    word = as_word(scope, syntax)
    return word.kind != "name" or not is_declared(scope, word.text)


def is_open(scope: Scope, syntax: Syntax) -> bool:
    """Says whether only its use can say what type this word has."""
    if not needs_hint(scope, syntax):
        return False
    word = as_word(scope, syntax)
    enums = scope.context.enums_of.get(word.text, ())
    if word.kind == "name" and not enums and word.text not in _BUILT_IN_WORDS:
        return word.text not in scope.context.globals and may_name_a_card(scope.context, word.text)
    return len(enums) > (word.kind == "name")


def is_declared(scope: Scope, name: str) -> bool:
    context = scope.context
    is_global = name in context.globals and not context.owned(name)
    return isinstance(scope.locals.get(name), Local) or is_global or name in context.callables
