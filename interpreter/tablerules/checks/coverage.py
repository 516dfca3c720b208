"""Finds which places of the rules run, and so which lines the examples reach.

A line counts if it starts a step, a condition of an action, a function, a formula or a score line.
It is reached once all of those that it starts have run.
"""

from collections.abc import Callable, Mapping
from dataclasses import replace

from tablerules.checks.examples import Examples
from tablerules.compiler.loader import Compiled
from tablerules.diagnostics.span import SourceFile, Span
from tablerules.model.ir.flow import Flow
from tablerules.model.ir.operations import Operation, Reads
from tablerules.model.ir.parts import Parts
from tablerules.model.ir.steps import If
from tablerules.model.ir.terms import Apply, Bundle, Part, Term, functions_called
from tablerules.model.types import BOOLEAN, TupleOf
from tablerules.source.ruleset_source import RulesetSource

Line = tuple[SourceFile, int]


class Instrumented(Compiled):
    """Calls `reached` before each step, condition, function, formula and score line.

    The probes go into the checked IR, so they do not depend on how the compiler lays out its code.
    """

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

    def _adapt(self, checked: Flow) -> None:
        parts = Parts(checked)
        for function in {one for term in parts.terms() for one in functions_called(term)}:
            function.body = function.body and self._probed(function.body)
        for action in parts.actions:
            action.conditions = [
                replace(one, that=self._probed(one.that)) for one in action.conditions
            ]
        for scores in (checked.scoring, checked.tie_breaks):
            scores[:] = [replace(one, lines=self._probed(one.lines)) for one in scores]
        for ending in checked.endings:
            ending.holds = self._probed(ending.holds)
        for block in parts.blocks():
            block[:] = [
                one
                for step in block
                for one in (If(step.span, self._probe(step.span), [], []), step)
            ]

    def _probe(self, span: Span) -> Term:
        self.places.append(span)
        # Were it known to read nothing that changes, a pass could leave out some of its runs.
        probe = Operation(lambda _: self._reached(span), (Reads.TURNS,))
        return Apply(BOOLEAN, span, "probe()", probe, ())

    def _probed(self, term: Term) -> Term:
        both = Bundle(TupleOf((BOOLEAN, term.type)), term.span, (self._probe(term.span), term))
        return Part(term.type, term.span, both, 1)


class CoveredExamples(Examples):
    def __init__(self, source: RulesetSource) -> None:
        super().__init__(source)
        self._reached: set[Span] = set()

    def _compile(self, players: int | None, options: Mapping[str, str]) -> Instrumented:
        return Instrumented(self.source, players, options, self._reached.add)

    def lines(self) -> dict[Line, bool]:
        """Say of each line whether the examples have reached it, in the order of the files."""
        lines: dict[Line, bool] = {}
        for span in self._compile(None, {}).places:
            line = span.file, span.line
            lines[line] = lines.get(line, True) and span in self._reached
        return dict(sorted(lines.items(), key=lambda item: (item[0][0].name, item[0][1])))
