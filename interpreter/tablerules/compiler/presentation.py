"""Prepares what is only for people to read. `load` never looks at it, so it changes no game."""

from collections.abc import Callable, Mapping
from functools import cached_property
from threading import Lock
from typing import Any

from tablerules.compiler.loader import Compiled, within_depth
from tablerules.compiler.passes.tracer import Tracer
from tablerules.diagnostics.diagnostic import Diagnostic
from tablerules.diagnostics.limits import WORK_PER_MOVE
from tablerules.engine.table import Table
from tablerules.language.presentation.look_reader import read_looks
from tablerules.language.presentation.soft_errors import SoftErrors
from tablerules.language.presentation.step_sentences import StepSentences
from tablerules.model.ir.flow import Flow
from tablerules.model.ir.steps import NO_ACTION
from tablerules.model.ir.terms import Local, Term
from tablerules.model.ir.trace_probes import SentenceTemplate
from tablerules.model.looks import Looks
from tablerules.source.ruleset_source import RulesetSource


class Presentation:
    """A ruleset's looks and sentences, and the flow with the probes that they need."""

    def __init__(self, compiled: Compiled) -> None:
        self.compiled = compiled
        self.rules = compiled.rules
        self._tree = tree = compiled.source.tree
        self._soft_errors = SoftErrors(compiled.context, tree.span.file)
        self._functions: dict[Term, tuple[Callable[..., Any], list[Local]]] = {}
        self._lock = Lock()  # tables in several threads may share it
        # By the names of the action and of its choice.
        self.remarks: dict[tuple[str, str], tuple[list[Local], SentenceTemplate]] = {}
        with within_depth(tree.span):
            sentences, flow = StepSentences(self._soft_errors, tree), compiled.checked
            tracer = Tracer(sentences.at)
            self.traced = tracer.procedures(flow.setup, flow.play)
            for action in (one for one in tracer.actions if one.number != NO_ACTION):
                for choice, remark in sentences.remarks(action).items():
                    self.remarks[action.procedure.name, choice] = remark

    @cached_property
    def looks(self) -> Looks:
        with within_depth(self._tree.span):
            return read_looks(self._soft_errors, self._tree, self.compiled.source.picture)

    @property
    def warnings(self) -> list[Diagnostic]:
        """The mistakes in the looks and sentences, which are left out."""
        _ = self.looks
        return self._soft_errors.warnings

    def value(self, term: Term, table: Table, local: Callable[[Local], Any]) -> Any:
        """Work out a term on a table of these rules (see `adopted`). Raises Fault."""
        with self._lock:
            if term not in self._functions:
                parameters = list(term.uses)
                self._functions[term] = self.compiled.function(term, parameters), parameters
        function, parameters = self._functions[term]
        return function(table, *map(local, parameters))

    def adopted(self, table: Table) -> Table:
        """A copy of a table from another load of the same ruleset, on which terms can be read."""
        twin, types = table.clone(), self.rules.card_types
        twin.rules, twin.fuel = self.rules, WORK_PER_MOVE
        twin.by_type = {types[kind.name]: cards for kind, cards in table.by_type.items()}
        return twin


class Traced(Compiled):
    """The same game with probes in its flow. It runs only while a `LISTENER` is set."""

    def __init__(self, source: RulesetSource, players: int, options: Mapping[str, object]) -> None:
        super().__init__(source, players, options, optimise=False)

    def _adapt(self, checked: Flow) -> None:
        self.presentation = Presentation(self)
        checked.setup, checked.play = self.presentation.traced
