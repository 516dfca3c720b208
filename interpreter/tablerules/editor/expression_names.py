"""Finds what each name in an expression stands for, from what the checker made of it."""

from collections import defaultdict
from collections.abc import Iterator

from tablerules.editor.analysis import CheckLog, Parsed
from tablerules.editor.key_paths import parts
from tablerules.editor.symbol_table import BUILT_IN, Symbol, SymbolTable
from tablerules.language.builtins import BY_NAME, Accepts
from tablerules.language.context import Context, Definition, OpenWord, Scope
from tablerules.language.expressions.names import sorts_with
from tablerules.language.expressions.operands import WORD_KINDS
from tablerules.language.syntax.parser import Syntax, parse
from tablerules.language.syntax.syntax_errors import ParseError
from tablerules.model.ir.terms import Constant, Local, Term
from tablerules.model.types import MISTAKE, Enum, Type, card_of, certain
from tablerules.source.tree import Node, Scalar

_VALUES = ("option", "zone", "variable", "type")
_CALLED = ("function", "procedure", "action", "event")


def with_open_words(context: Context) -> Iterator[Definition]:
    """The definitions that were given a word of several enums, for which there is no local."""
    for form in context.forms:
        if isinstance(form, tuple) and any(isinstance(given, OpenWord) for given in form):
            yield form[0]


class ExpressionNames:
    def __init__(self, log: CheckLog, context: Context, table: SymbolTable, tree: Node) -> None:
        self._table = table
        self._cards = {part.node: part.path[0] for part in parts(tree["cards"])}
        self._log = log
        self._terms: dict[object, list[tuple[Scope, Term]]] = defaultdict(list)
        for scope, syntax, term in log.terms:
            self._terms[scope.scalar, syntax.start, syntax.end].append((scope, term))
        self._uses: dict[object, list[str]] = defaultdict(list)
        for scalar, name, kind in log.uses:
            self._uses[scalar, name].append(kind)
        self._within: dict[Node, Definition] = {
            node: one
            for one in with_open_words(context)
            for node in (one.body, *(part.node for part in parts(one.body)))
        }
        # What such a word turned out to be: by the word, and by the word and who was given it.
        self._enums: dict[object, set[Type]] = defaultdict(set)
        self._arguments: list[tuple[Scope, Syntax, str]] = []

    def find(self) -> None:
        for parsed in self._log.texts:
            self._walk(parsed)
        for scope, word, callee in self._arguments:
            enums = self._enums[word.text, callee] or self._enums[word.text]
            if len(enums) == 1:
                value = self._table.named(word.text, "value", owner=next(iter(enums)))
                self._table.mention(scope.span(word), value)

    def _walk(self, parsed: Parsed) -> None:
        try:
            pending: list[tuple[Syntax, Syntax | None]] = [(parse(*parsed[1:]), None)]
        except ParseError:
            return
        while pending:
            syntax, parent = pending.pop()
            pending += [(part, syntax) for part in syntax.parts]
            if syntax.kind in WORD_KINDS:
                self._word(parsed.scope, syntax, parent)

    def _checked(self, scope: Scope, syntax: Syntax) -> list[tuple[Scope, Term]]:
        return self._terms.get((scope.scalar, syntax.start, syntax.end), [])

    def _word(self, scope: Scope, word: Syntax, parent: Syntax | None) -> None:
        table, span, name = self._table, scope.span(word), word.text
        if (span.file, span.start, name) in table.declared_at:
            return
        if parent and (enum := self._qualifier(scope, parent)):
            value = table.named(name, "value", owner=enum)
            table.mention(span, table.named(name, "type") if word is parent.parts[0] else value)
        elif parent and parent.kind == "member" and word is parent.parts[1]:
            self._member(scope, parent)
        elif checked := self._checked(scope, word):
            for inner, term in checked:
                symbol = self._meant(inner, word, term)
                table.mention(span, symbol, term.type)
                if symbol is None and word.kind == "name" and term.type is not MISTAKE:
                    table.add(span, name, None, term.type)
        elif parent and parent.kind in ("create", "is_a") and name in scope.locals:
            table.mention(span, self._local(scope, name))  # It stands for a card's name.
        elif parent and parent.kind == "call" and _is_a_value(scope, word, parent):
            table.mention(span, self._local(scope, name))
            self._arguments.append((scope, word, _callee(parent)))
        elif word.kind == "name":
            is_called = bool(parent and parent.kind == "call" and word is parent.parts[0])
            kinds = self._uses.get((scope.scalar, name), [])
            symbol = table.named(name, *(one for one in kinds if one in _CALLED or not is_called))
            results = [term.type for _, term in self._checked(scope, parent)] if parent else []
            for type_ in _or_none(results if is_called else []):
                table.mention(span, symbol, type_)
                if symbol is None and is_called and name in BY_NAME:
                    table.add(span, name, (BUILT_IN, name), type_)

    def _qualifier(self, scope: Scope, syntax: Syntax) -> Enum | None:
        """The enum in `suit.hearts`. No field or column gives a constant."""
        terms = self._checked(scope, syntax) if syntax.kind == "member" else []
        types = (term.type for _, term in terms if isinstance(term, Constant))
        return next((type_ for type_ in types if isinstance(type_, Enum)), None)

    def _meant(self, scope: Scope, word: Syntax, term: Term) -> Symbol | None:
        name, table = word.text, self._table
        local = scope.locals.get(name) if word.kind == "name" else None
        if isinstance(local, OpenWord):
            if isinstance(term.type, Enum) and scope.scalar in self._within:
                self._enums[local.text].add(term.type)
                self._enums[local.text, self._within[scope.scalar].name].add(term.type)
            return self._local(scope, name)
        option = scope.context.globals.get(name)
        is_option = isinstance(option, Constant) and option.type is term.type
        if isinstance(term, Constant) and isinstance(term.type, Enum) and not is_option:
            return table.named(name, "value", owner=term.type)
        if word.kind != "name":
            return None
        if local:
            return self._local(scope, name)
        if name not in scope.context.globals or scope.context.owned(name):
            return table.named(name, "function", "procedure") or table.named(name, *_VALUES)
        return table.named(name, *_VALUES)

    def _local(self, scope: Scope, name: str) -> Symbol | None:
        local = scope.locals.get(name)
        declared: Local | Scalar | None = local if isinstance(local, Local) else None
        if isinstance(local, OpenWord) and scope.scalar in self._within:
            parameters = self._within[scope.scalar].parameters
            declared = next((key for key in parameters if key.text == name), None)
        if declared is None:
            return None
        symbol = self._table.declared_at.get((declared.span.file, declared.span.start, name))
        if symbol is None and scope.scalar in self._cards:  # a look has the fields as its locals
            return self._table.named(name, "field", owner=self._cards[scope.scalar])
        return symbol

    def _member(self, scope: Scope, syntax: Syntax) -> None:
        table, word = self._table, syntax.parts[1]
        span, name = scope.span(word), word.text
        results = [term.type for _, term in self._checked(scope, syntax)]
        owners = {certain(term.type) for _, term in self._checked(scope, syntax.parts[0])}
        for owner in {one for type_ in owners for one in sorts_with(scope, type_, name) or [type_]}:
            if owner is MISTAKE:  # in a part that nothing calls
                symbol = table.named(name, "field", "column", "zone", "variable")
            elif scope.context.owner_of(name) == owner:
                symbol = table.named(name, "zone", "variable")
            else:
                symbol = table.named(name, "field", "column", owner=card_of(owner) or owner)
            for type_ in _or_none(results):
                table.mention(span, symbol, type_)
                if symbol is None and type_ not in (None, MISTAKE):
                    table.add(span, name, None, type_)


def _is_a_value(scope: Scope, word: Syntax, call: Syntax) -> bool:
    """Says whether it is an argument, other than one that only names a part of the rules."""
    name = call.parts[0].text
    forms = [] if name in scope.context.callables else BY_NAME.get(name, [])
    takes_names = any(one.parameters[0] in (Accepts.ACTION, Accepts.PARTS) for one in forms)
    return word is not call.parts[0] and not takes_names


def _or_none(types: list[Type]) -> list[Type | None]:
    return [*types] or [None]


def _callee(call: Syntax) -> str:
    target = call.parts[0]
    return target.parts[-1].text if target.parts else target.text
