"""Checks one ruleset as `validate` does, and keeps all that the checker found out on the way."""

import logging
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from tablerules.checks.setups import Setups
from tablerules.checks.validation import warnings, without_trials
from tablerules.compiler.loader import without_collecting
from tablerules.diagnostics.diagnostic import Diagnostic, RulesetError, in_order
from tablerules.diagnostics.span import whole
from tablerules.language.context import Context, Scope
from tablerules.language.syntax.parser import Syntax
from tablerules.model.ir.terms import Term
from tablerules.model.types import Type
from tablerules.source.files import Files
from tablerules.source.ruleset_source import RulesetSource, read_ruleset
from tablerules.source.tree import Node, Scalar


class Parsed(NamedTuple):
    scope: Scope
    text: str
    start: str
    offset: int


class CheckLog:
    """A watcher that only writes down, since most checks are outdated by the next key press."""

    def __init__(self) -> None:
        self.starting_again()

    def starting_again(self) -> None:
        self.context: Context | None = None
        self.declarations: list[tuple[str, Scalar, Type | None]] = []
        self.uses: set[tuple[Scalar | None, str, str]] = set()  # in which text, the name, its kind
        self.texts: list[Parsed] = []
        self.terms: list[tuple[Scope, Syntax, Term]] = []
        self.data: list[tuple[Node, Type]] = []
        self._in_hand: Scalar | None = None

    def declared(self, context: Context, kind: str, key: Scalar, type_: Type | None) -> None:
        self.context = self.context or context
        self.declarations.append((kind, key, type_))

    def used(self, name: str, kind: str) -> None:
        self.uses.add((self._in_hand, name, kind))

    def unknown(self, word: str, known: Iterable[str]) -> None:
        pass

    def parsing(self, scope: Scope, text: str, start: str, offset: int) -> None:
        self.context, self._in_hand = self.context or scope.context, scope.scalar
        self.texts.append(Parsed(scope, text, start, offset))

    def checked(self, scope: Scope, syntax: Syntax, hint: Type | None, term: Term) -> None:
        self._in_hand = scope.scalar
        self.terms.append((scope, syntax, term))

    def read(self, node: Node, type_: Type) -> None:
        self.data.append((node, type_))


class Analysis:
    """The check of a ruleset. It holds what one load finds, until `deepen` adds the rest."""

    def __init__(self, path: Path, unsaved: Mapping[Path, bytes]) -> None:
        self.path = path
        self.files = Files(unsaved)
        self.log = CheckLog()
        self.source: RulesetSource | None = None
        self.is_deep = False
        self._setups: Setups | None = None
        self.diagnostics: list[Diagnostic] = []
        with without_collecting(), self._reporting():
            self.source = source = read_ruleset(path, self.files)
            named = source.layers[-1].examples
            is_in_view = not named.word() or path.parent / named.word() in unsaved
            if named and is_in_view:
                self.diagnostics += source.examples()[1]
            self._setups = Setups(source, None, {}, self.log)
            self.diagnostics += warnings(self._setups)

    def deepen(self) -> None:
        """Reads the examples, and sets the game up at every player count."""
        if self.is_deep:
            return
        self.is_deep = True
        setups, self._setups = self._setups, None
        with self._reporting():
            if setups:
                self.diagnostics = without_trials(setups)
            elif self.source:
                self.diagnostics += self.source.examples()[1]

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except RulesetError as error:
            self.diagnostics += error.diagnostics
        except Exception as error:  # or the same text would be tried again and again
            logging.exception("The check of %s failed", self.path)
            message = f"tablerules itself failed on this text: {error!r}"
            self.diagnostics.append(Diagnostic(whole(str(self.path)), "error", "defect", message))
        self.diagnostics = in_order(self.diagnostics)
