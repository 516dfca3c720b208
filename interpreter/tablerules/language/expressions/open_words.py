"""Tells the words whose meaning depends on where they stand, such as a value of two enums."""

from tablerules.language.context import Scope, Word
from tablerules.language.syntax.parser import Syntax
from tablerules.model.ir.terms import Local
from tablerules.model.types import Variable, ZoneKind

WORD_KINDS = ("name", "number", "quoted")


def as_word(scope: Scope, syntax: Syntax) -> Word:
    local = scope.locals.get(syntax.text) if syntax.kind == "name" else None
    return local if isinstance(local, Word) else Word(syntax.kind, syntax.text)


def needs_hint(scope: Scope, syntax: Syntax) -> bool:
    """Whether the other side of an operator should be checked first, to say what is meant."""
    if syntax.kind not in WORD_KINDS:
        return False
    word = as_word(scope, syntax)
    return word.kind != "name" or not is_declared(scope, word.text)


def is_open(scope: Scope, syntax: Syntax) -> bool:
    """Whether only its use can say what type this word has."""
    if not needs_hint(scope, syntax):
        return False
    word = as_word(scope, syntax)
    return len(scope.context.enums_of.get(word.text, ())) > (word.kind == "name")


def is_declared(scope: Scope, name: str) -> bool:
    context = scope.context
    found = context.globals.get(name)
    if isinstance(found, ZoneKind | Variable) and found.per:
        found = None
    return isinstance(scope.locals.get(name), Local) or bool(found) or name in context.callables
