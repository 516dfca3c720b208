"""Checks words with `$values` to fill in."""

import re
from dataclasses import replace

from tablerules.diagnostics.catalogue import SYNTAX
from tablerules.diagnostics.wording import inert
from tablerules.language.context import Scope
from tablerules.model.ir.terms import Sentence, Term
from tablerules.model.types import Type
from tablerules.source.tree import Node, Scalar

_NAME = r"[^\W\d]\w*"
VALUE = re.compile(rf"\$(?:(\$)|({_NAME}(?:\.{_NAME})*)|(\())")


def sentence(scope: Scope, node: Node, start: int = 0) -> Sentence:
    """The words of a scalar from `start` on."""
    if not isinstance(node, Scalar):
        return Sentence((), ())
    scope, text = replace(scope, scalar=node), node.text.rstrip()
    parts: list[str | Type] = []
    values: list[Term] = []
    while found := VALUE.search(text, start):
        parts.append(_words(text[start : found.start()]))
        start = found.end()
        if found[1]:
            parts.append("$")
            continue
        if found[3]:
            start = closing(text, found.start(3))
            if not start:
                scope.report(SYNTAX, node.locate(*found.span()), "this bracket is never closed")
                return Sentence((), ())
        syntax = scope.parse_part(text[found.start() + 1 : start], "expression", found.start() + 1)
        if syntax:
            values.append(scope.check(syntax))
            parts.append(values[-1].type)
    parts.append(_words(text[start:]))
    return Sentence(tuple(part for part in parts if part != ""), tuple(values))


def _words(text: str) -> str:
    return inert(re.sub(r"\s+", " ", text))


def closing(text: str, opening: int) -> int:
    """The offset just past the bracket that closes this one, or 0."""
    depth = 0
    for found in re.compile(r"""'[^']*'|"[^"]*"|[()]""").finditer(text, opening):
        depth += {"(": 1, ")": -1}.get(found[0], 0)
        if depth == 0:
            return found.end()
    return 0
