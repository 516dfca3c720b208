"""Works out at load what is fixed before play: sizes, starting values, fields and texts."""

from collections.abc import Callable
from typing import Any

from tablerules.diagnostics.catalogue import BAD_SETTING, NOT_FIXED
from tablerules.language.context import Context, Scope
from tablerules.language.expressions.conversions import has_mistake
from tablerules.language.expressions.operands import expression
from tablerules.language.expressions.queries import bundle
from tablerules.language.expressions.sentences import sentence
from tablerules.model.faults import Fault
from tablerules.model.ir.terms import Constant, Local, Sentence, Term
from tablerules.model.literals import Unreadable, read_value
from tablerules.model.types import MISTAKE, NUMBER, Type
from tablerules.model.vocabulary import fixed_phrase, fixed_value
from tablerules.source.tree import Node


class Fixed:
    """A term that reads no state, as a function of some locals. It gives None if it is wrong."""

    def __init__(self, scope: Scope, term: Term, sound: bool) -> None:
        context = self.context = scope.context
        self.term = term
        self.run: Callable[..., Any] | None = None
        if term.reads:
            message = "this must be fixed before play, but it looks at the table"
            context.report(NOT_FIXED, term.span, message)
        elif isinstance(term, Constant) and term.type is not MISTAKE:
            self.run = lambda *_: term.value
        elif sound and not has_mistake(term):
            parameters = [one for one in scope.locals.values() if isinstance(one, Local)]
            self.run = context.evaluator(term, parameters)

    @property
    def type(self) -> Type:
        return self.term.type if self.run else MISTAKE

    def __call__(self, *values: Any) -> Any:
        try:
            return self.run(*values) if self.run else None
        except Fault as fault:
            self.context.diagnostics.append(fault.located(self.term.span))
            self.run = None
            return None


def fixed(scope: Scope, node: Node, wanted: Type | None = None) -> Fixed:
    """Checks an expression, and prepares it as a function of the scope's locals."""
    before = scope.context.reported
    term = expression(scope, node, wanted)
    return Fixed(scope, term, scope.context.reported == before)


def fixed_number(context: Context, node: Node, least: int | None = None) -> int | None:
    number: int | None = fixed(context.scope(), node, NUMBER)() if node else None
    if number is not None and least is not None and number < least:
        context.report(BAD_SETTING, node.span, f"this must be at least {least}, but is {number}")
        return None
    return number


class FixedWords:
    """A sentence as a function of the scope's locals. A none fills in as nothing."""

    def __init__(self, scope: Scope, node: Node) -> None:
        before = scope.context.reported
        self.sentence: Sentence = sentence(scope, node)
        self.values = None
        if self.sentence.values:
            term = bundle(node.span, *self.sentence.values)
            self.values = Fixed(scope, term, scope.context.reported == before)

    def __call__(self, *arguments: Any) -> str:
        if not self.sentence.parts:
            return ""
        values = iter((self.values and self.values(*arguments)) or ())
        words = []
        for part in self.sentence.parts:
            value = part if isinstance(part, str) else next(values, None)
            if value is not None:
                words.append(part if isinstance(part, str) else fixed_value(part, value))
        return fixed_phrase(words)


def note_text(context: Context, section: str, name: str, node: Node) -> None:
    """Fills in a part's `text`, and keeps it for the rulebook."""
    if text := FixedWords(context.scope(), node)():
        context.rules.texts.setdefault(section, {})[name] = text


def data(context: Context, node: Node, type_: Type) -> Any:
    """Reads a value that is written as data. A wrong one is reported, and gives None."""
    context.stop_if_flooded()
    if context.watcher:
        context.watcher.read(node, type_)
    try:
        value = read_value(node, type_, context.rules)
        for item in node.each():
            context.use(item.word(), "value")
        return value
    except Unreadable as mistake:
        if mistake.unknown:
            context.unknown += [(mistake.unknown, found) for found in mistake.diagnostics]
        else:
            context.diagnostics += mistake.diagnostics
        return None
