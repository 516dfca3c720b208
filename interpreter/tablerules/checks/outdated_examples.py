"""Tells the inherited examples that a variant outdates from the variant's own failures.

An example is outdated if it passes in a ruleset that the variant extends, and here only what it
inherits is at odds with the rules. A fault in the rules, or in what the variant expects, is not.
"""

from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property

from tablerules.checks.examples import ExampleResult, Examples
from tablerules.diagnostics.catalogue import BAD_SETTING
from tablerules.diagnostics.diagnostic import Diagnostic, RulesetError
from tablerules.diagnostics.span import Span
from tablerules.source.ruleset_source import RulesetSource
from tablerules.source.tree import Mapping, Node, Sequence

# A result that was written with this comment is nobody's own claim, so it may be outdated again.
UPDATED = "# updated"


class OutdatedExamples:
    def __init__(self, examples: Examples) -> None:
        self._examples = examples

    @cached_property
    def _ancestors(self) -> list[Examples]:
        found: list[RulesetSource] = []
        with suppress(RulesetError):
            found.extend(self._examples.source.ancestors())
        return [*map(Examples, found)]

    def outdates(self, result: ExampleResult) -> bool:
        name = result.name
        if not result.failures or not self._examples.source.inherits_example(name):
            return False
        example = self._examples.nodes[name]
        written = {one.failure.span: one.written.span for one in result.differences}
        for failure in result.failures:
            if _refuses_its_settings(example, failure):
                continue
            is_in_it = any(_holds(part.span, failure.span) for part in _parts(example))
            if not is_in_it or self._is_own(example, written.get(failure.span, failure.span)):
                return False
        return any(name in one.nodes and not one.run(name).failures for one in self._ancestors)

    def _is_own(self, example: Node, span: Span) -> bool:
        if span.file is not self._examples.source.own_examples_file():
            return False
        lines = [span.line]
        moves = example["moves"]
        if isinstance(example, Mapping) and moves and _holds(moves.span, span):
            lines.append(example.entries["moves"][0].span.line)
        return not any(UPDATED in line for n in lines for line in span.file.lines[n - 1 : n])


def _refuses_its_settings(example: Node, failure: Diagnostic) -> bool:
    """Players or options that the variant does not allow are reported where they are declared."""
    return failure.code == BAD_SETTING.code and bool(example["players"] or example["options"])


def _holds(outer: Span, inner: Span) -> bool:
    return outer.file is inner.file and outer.start <= inner.start <= outer.end


def _parts(node: Node) -> Iterator[Node]:
    yield node
    pairs = [part for pair in node.pairs() for part in pair]
    for part in node.items if isinstance(node, Sequence) else pairs:
        yield from _parts(part)
