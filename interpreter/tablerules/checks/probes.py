"""Loads a game that tells which places of its rules run.

The probes go into the checked tree, so they do not depend on how the compiler lays out its code.
"""

from collections.abc import Callable, Mapping
from dataclasses import replace

from tablerules.checks.parts import Parts, functions_called
from tablerules.compiler.loader import Compiled
from tablerules.compiler.writing import Module
from tablerules.diagnostics.span import Span
from tablerules.engine.program import Program
from tablerules.language.builtins import Builtin
from tablerules.language.checker import CheckedRuleset
from tablerules.language.terms import TABLE, If, Procedure, Term, constant
from tablerules.model.types import ANYTHING, BOOLEAN, NUMBER
from tablerules.source.ruleset_source import RulesetSource


class Probed(Compiled):
    """Calls `reached` before each step, condition, function, formula and score line."""

    def __init__(
        self,
        source: RulesetSource,
        players: int | None,
        options: Mapping[str, object],
        reached: Callable[[Span], None],
    ) -> None:
        self.places: list[Span] = []
        self._reached = reached
        super().__init__(source, players, options)

    def _program(self, checked: CheckedRuleset, play: Procedure) -> Program:
        if play is checked.play:  # not again for a position that starts in a phase
            self.module = Module()  # the old one may hold functions without their probes
            self._put_probes(checked)
        return super()._program(checked, play)

    def _put_probes(self, checked: CheckedRuleset) -> None:
        parts = Parts(checked)
        for function in {one for term in parts.terms() for one in functions_called(term)}:
            function.body = function.body and self._probed(function.body)
        for action in parts.actions:
            action.conditions = [
                replace(one, that=self._probed(one.that)) for one in action.conditions
            ]
        for scores in (checked.scoring, checked.tie_breaks):
            scores[:] = [replace(one, lines=self._probed(one.lines)) for one in scores]
        for block in parts.blocks():
            block[:] = [
                one
                for step in block
                for one in (If(step.span, self._probe(step.span), [], []), step)
            ]

    def _probe(self, span: Span) -> Term:
        self.places.append(span)
        probe = Builtin("probe()", (NUMBER,), BOOLEAN, lambda *_: self._reached(span), "")
        return Term("builtin", BOOLEAN, span, constant(0, NUMBER, span), data=probe, reads=[TABLE])

    def _probed(self, term: Term) -> Term:
        both = Term("tuple", ANYTHING, term.span, self._probe(term.span), term)
        return Term("part", term.type, term.span, both, data=1)
