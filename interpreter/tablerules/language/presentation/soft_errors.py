"""Turns a mistake in a look or a sentence into a warning, so that the game goes on without it."""

from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from tablerules.diagnostics.diagnostic import Diagnostic, RulesetError
from tablerules.diagnostics.span import SourceFile
from tablerules.language.context import Context
from tablerules.source.tree import Node

Made = TypeVar("Made")
_MOST_WARNINGS = 20


class SoftErrors:
    def __init__(self, context: Context, own_file: SourceFile) -> None:
        """The rules of the context have been checked, and have no error."""
        self.context = replace(context, diagnostics=[], unknown=[], forms=dict(context.forms))
        self.warnings: list[Diagnostic] = []
        self._own_file = own_file

    def warn(self, node: Node, mistake: Diagnostic) -> None:
        self.attempt(node, lambda: self.context.diagnostics.append(mistake))

    def attempt(self, node: Node, make: Callable[[], Made]) -> Made | None:
        """Return what is made, or None if it is wrong.

        A variant is not blamed for the inherited words that it outdates.
        """
        context, made = self.context, None
        try:
            made = make()
        except RulesetError as error:
            context.diagnostics += error.diagnostics
        found = [*context.diagnostics, *(one for _, one in context.unknown)]
        context.diagnostics.clear()
        context.unknown.clear()
        if node.span.file is self._own_file:
            room = _MOST_WARNINGS - len(self.warnings)
            new = dict.fromkeys(replace(one, severity="warning") for one in found)
            self.warnings += [one for one in new if one not in self.warnings][:room]
        return None if any(one.severity == "error" for one in found) else made
