"""Which lines of the rules the examples reach.

A line counts if it starts a step, a condition of an action, a function, a formula or a score line.
It is reached once all of those that it starts have run.
"""

from collections.abc import Mapping

from tablerules.checks.examples import Examples
from tablerules.checks.instrumentation import Instrumented
from tablerules.diagnostics.span import SourceFile, Span
from tablerules.source.ruleset_source import RulesetSource

Line = tuple[SourceFile, int]


class CoveredExamples(Examples):
    def __init__(self, source: RulesetSource) -> None:
        super().__init__(source)
        self._reached: set[Span] = set()

    def _compile(self, players: int | None, options: Mapping[str, str]) -> Instrumented:
        return Instrumented(self.source, players, options, self._reached.add)

    def lines(self) -> dict[Line, bool]:
        """Whether the examples run so far have reached each line, in the order of the files."""
        lines: dict[Line, bool] = {}
        for span in self._compile(None, {}).places:
            line = span.file, span.line
            lines[line] = lines.get(line, True) and span in self._reached
        return dict(sorted(lines.items(), key=lambda item: (item[0][0].name, item[0][1])))
