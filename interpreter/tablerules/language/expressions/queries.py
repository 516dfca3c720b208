"""Checks `element for x in list where condition by keys`, and the heading of a `for`."""

from typing import NamedTuple

from tablerules.diagnostics.catalogue import MISPLACED, SYNTAX
from tablerules.diagnostics.span import Span
from tablerules.language.builtins import BY_NAME
from tablerules.language.context import Scope
from tablerules.language.expressions.conversions import (
    as_list,
    is_ordered,
    list_of,
    present,
    wrong_type,
)
from tablerules.language.expressions.operands import expect
from tablerules.language.syntax.parser import Syntax
from tablerules.model.ir import terms as ir
from tablerules.model.ir.terms import Local, Term, mistake, read_local
from tablerules.model.types import ANYTHING, BOOLEAN, MISTAKE, ListOf, TupleOf, Type
from tablerules.source.tree import Node

QUERY_KINDS = ("query", "filter", "ordering")


class Loop(NamedTuple):
    local: Local
    source: Term
    where: Term | None = None


class Clauses:
    """A query's parts, from which several terms can be made."""

    def __init__(self, scope: Scope, syntax: Syntax, hint: Type | None = None) -> None:
        self.span = scope.span(syntax)
        self.loops: list[Loop] = []
        self.scope, self.keys = scope, list[Term]()
        head, *clauses = syntax.parts if syntax.kind in QUERY_KINDS else (syntax,)
        has_loops = any(clause.kind == "loop" for clause in clauses)
        self.names_items = not has_loops and head.kind == "within" and head.parts[0].kind == "name"
        if self.names_items:
            self._open(*head.parts)
        elif not has_loops:
            message, mend = "expected `name in list` here", "as in: c in me.hand where c.cost > 0"
            self.element = scope.report(SYNTAX, scope.span(head), message, mend)
            return
        for clause in clauses:
            if clause.kind == "loop":
                self._open(*clause.parts)
            elif clause.kind == "where":
                where = expect(self.scope, clause.parts[0], BOOLEAN)
                self.loops[-1] = self.loops[-1]._replace(where=where)
            elif clause.kind == "order":
                self.keys = [self.scope.check(key) for key in clause.parts]
        if self.names_items:
            self.element = read_local(self.loops[0].local, self.span)
        else:
            self.element = self.scope.check(head, hint.item if isinstance(hint, ListOf) else None)

    def _open(self, name: Syntax, source: Syntax) -> None:
        scope = self.scope
        items, item = as_list(scope, scope.check(source))
        self.loops.append(Loop(scope.new_local(scope.key(name), item), items))
        self.scope = scope.bind(self.loops[-1].local)

    def of(self, element: Term) -> Term:
        if not self.loops:
            return mistake(self.span)
        type_ = list_of(self.scope, element.type, self.span)
        for depth, loop in enumerate(reversed(self.loops)):
            element = ir.Query(type_, self.span, *loop, element, flat=depth > 0)
        return element

    def paired(self, first: Term, second: Term) -> Term:
        if list_of(self.scope, second.type, self.span) is MISTAKE:
            return mistake(self.span)
        return self.of(bundle(self.span, first, second))

    def keyed(self, ordered: bool) -> Term:
        """Pairs of the key after `by`, and the element."""
        keys = [as_key(self.scope, key) if ordered else key for key in self.keys or [self.element]]
        return self.paired(keys[0] if len(keys) == 1 else bundle(self.span, *keys), self.element)


def bundle(span: Span, *items: Term) -> Term:
    return ir.Bundle(TupleOf(tuple(item.type for item in items)), span, items)


def as_key(scope: Scope, term: Term) -> Term:
    term = present(term)
    if is_ordered(term.type) or term.type is ANYTHING:
        return term
    return wrong_type(scope, term, "a number or an enum value", "say what to compare with `by`")


def check_query(scope: Scope, syntax: Syntax, hint: Type | None) -> Term:
    found = Clauses(scope, syntax, hint)
    if found.keys:
        message = "`by` needs sort, group, min or max around it"
        return scope.report(MISPLACED, found.keys[0].span, message)
    return found.of(found.element)


def loop_heading(scope: Scope, node: Node) -> tuple[Local, Term]:
    """The name and the list of `for: x in list where condition by keys`."""
    scope, syntax = scope.parse(node, "expression")
    found = Clauses(scope, syntax) if syntax else None
    if found and found.loops and not found.names_items:
        scope.report(SYNTAX, node.span, "expected `name in list` here")
    if not found or not found.loops:
        name = node.word().partition(" ")[0]
        return Local(name, MISTAKE, node.span), mistake(node.span)
    local, source, where = found.loops[0]
    if found.keys:
        [sort] = BY_NAME["sort"]
        pairs = found.keyed(ordered=True)
        type_ = MISTAKE if pairs.type is MISTAKE else ListOf(found.element.type)
        source = sort.applied(type_, found.span, pairs)
    elif where:
        source = found.of(found.element)
    return Local(local.name, local.type, local.span), source
