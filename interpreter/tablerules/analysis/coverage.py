"""Which lines of the rules the examples reach.

A line counts if it starts a step, a condition of an action, a function, a formula or a score line.
It is reached once all of those that it starts have run.
"""

from collections.abc import Iterator
from contextlib import suppress

from tablerules.analysis.examples import ExampleResult, Examples
from tablerules.analysis.parts import Parts, functions_called
from tablerules.analysis.tracing import tracing
from tablerules.compiler.loading import Compiled
from tablerules.diagnostics.diagnostic import RulesetError
from tablerules.diagnostics.span import SourceFile, Span

Line = tuple[SourceFile, int]


class Coverage:
    def __init__(self, compiled: Compiled, examples: Examples) -> None:
        self._compiled = compiled
        self._examples = examples
        self._reached: set[Span] = set()

    def run(self, name: str) -> ExampleResult:
        # Compiled first, as loading is slow under a tracer. The run reports any mistake.
        with suppress(RulesetError):
            self._examples.compiled(name)
        with tracing(self._reached):
            return self._examples.run(name)

    def lines(self) -> dict[Line, bool]:
        """Whether each line has been reached, in the order of the files."""
        lines: dict[Line, bool] = {}
        for span in _places(Parts(self._compiled.checked)):
            line = span.file, span.line
            lines[line] = lines.get(line, True) and span in self._reached
        return dict(sorted(lines.items(), key=lambda item: (item[0][0].name, item[0][1])))


def _places(parts: Parts) -> Iterator[Span]:
    yield from (step.span for step in parts.steps)
    yield from (score.lines.span for score in parts.scores)
    yield from (one.that.span for action in parts.actions for one in action.conditions)
    for term in parts.terms():
        yield from (function.body.span for function in functions_called(term) if function.body)
