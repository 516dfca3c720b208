"""Runs the checker until it meets the mark, and tells what it expected there."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from tablerules.checks.setups import Setups
from tablerules.checks.validation import warnings
from tablerules.compiler.loader import without_collecting
from tablerules.diagnostics.diagnostic import RulesetError
from tablerules.editor.completion.cursor import MARK
from tablerules.editor.key_paths import parts
from tablerules.language.context import Context, Scope
from tablerules.language.syntax.parser import Syntax
from tablerules.model.ir.terms import Term
from tablerules.model.types import Type, certain
from tablerules.source.files import Files
from tablerules.source.ruleset_source import read_ruleset, read_without_cards
from tablerules.source.tree import Node, Scalar


class Reached(Exception):
    """Stops the checker at the mark, as the rest of the ruleset need not be checked."""


class CursorProbe:
    def __init__(self) -> None:
        self.context: Context | None = None
        self.scope: Scope | None = None  # of the text with the mark
        self.is_operand = False  # any value can stand there
        self.wanted: Type | None = None
        self.known: list[str] | None = None  # the names that the checker would have taken
        self.owner: Type | None = None  # of what was checked just before
        self.data: Type | None = None

    @property
    def has_answer(self) -> bool:
        return bool(self.is_operand or self.known is not None or self.data)

    def run(self, path: Path, unsaved: Mapping[Path, bytes], *, with_cards: bool) -> None:
        read = read_ruleset if with_cards else read_without_cards
        with without_collecting(), suppress(Reached, RulesetError):
            warnings(Setups(read(str(path), Files(unsaved)), None, {}, self))

    def declared(self, context: Context, kind: str, key: Scalar, type_: Type | None) -> None:
        self.context = context
        if key.text == MARK:  # the author is making up a name
            self.known = []
            raise Reached

    def starting_again(self) -> None:
        pass

    def used(self, name: str, kind: str) -> None:
        self.unknown(name, ())

    def unknown(self, word: str, known: Iterable[str]) -> None:
        if word == MARK and not self.known:
            self.known = list(known)

    def parsing(self, scope: Scope, text: str, start: str, offset: int) -> None:
        self.context = scope.context
        if self.has_answer:
            raise Reached
        if MARK in text:
            self.scope = scope

    def checked(self, scope: Scope, syntax: Syntax, hint: Type | None, term: Term) -> None:
        if syntax.text == MARK:
            self.scope, self.is_operand, self.wanted = scope, True, hint and certain(hint)
        if self.has_answer:
            raise Reached
        self.owner = certain(term.type)

    def read(self, node: Node, type_: Type) -> None:
        if MARK in (node.word(), *(part.node.word() for part in parts(node))):
            self.data = type_
            raise Reached
