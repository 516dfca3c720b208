"""Loads a ruleset's files as a game that is ready to play."""

import gc
import os
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import Any

from tablerules.compiler.passes.cutter import cut
from tablerules.compiler.passes.phase_start import PhaseStart
from tablerules.compiler.passes.pipeline import Passes
from tablerules.compiler.python.dry_run_code import dry_run_function
from tablerules.compiler.python.flow_code import FlowWatcher, write_program
from tablerules.compiler.python.module import PythonModule
from tablerules.compiler.python.term_code import write_function
from tablerules.diagnostics.catalogue import BAD_POSITION, TOO_BIG
from tablerules.diagnostics.diagnostic import Diagnostic, RulesetError, has_errors, in_order
from tablerules.diagnostics.hints import suggest
from tablerules.diagnostics.limits import WORK_PER_MOVE
from tablerules.diagnostics.span import Span
from tablerules.engine.program import Program
from tablerules.engine.table import Table
from tablerules.game.game import Game
from tablerules.language.checker import check_ruleset, new_context
from tablerules.language.context import CheckWatcher, Context, Created
from tablerules.language.spares import fill_the_supplies
from tablerules.model.ir.flow import Flow
from tablerules.model.ir.terms import Function, Local, Term
from tablerules.model.rules import Rules
from tablerules.source.ruleset_source import RulesetSource, read_ruleset
from tablerules.source.tree import Node
from tablerules.source.variants.blame import blamed_at_load
from tablerules.source.variants.cell_settings import is_cell, with_cells


def load(
    ruleset: str | os.PathLike[str],
    players: int | None = None,
    options: Mapping[str, object] | None = None,
) -> Game:
    """Reads, checks and prepares a bundled ruleset or a file. Raises RulesetError."""
    with without_collecting():
        return _game(read_ruleset(ruleset), players, options)


def _game(source: RulesetSource, players: int | None, options: Mapping[str, object] | None) -> Game:
    return Compiled(source, players, options).game


class Compiled:
    """Holds a game together with the stages that led to it, for the tools that look inside.

    Without `optimise`, only the passes that play needs run, and the back end takes no short cuts.
    """

    def __init__(
        self,
        source: RulesetSource,
        players: int | None = None,
        options: Mapping[str, object] | None = None,
        *,
        optimise: bool = True,
        watcher: CheckWatcher | None = None,
    ) -> None:
        settings = options or {}
        self.source = source = with_cells(source, settings)
        options = {name: value for name, value in settings.items() if not is_cell(name)}
        cells = {name: str(value) for name, value in settings.items() if is_cell(name)}
        self._optimise = optimise
        self._from_phases: dict[str, Program] = {}

        def check(with_spares: Created) -> Context:
            self.rules = Rules(cells=cells)
            self._module = self._new_module()  # It holds terms that stand apart from the flow.
            # Fixed values read no cards, and share one budget for the whole check.
            self._no_table = Table.__new__(Table)
            self._no_table.rules, self._no_table.fuel = self.rules, WORK_PER_MOVE
            self._no_table.depth = 0
            context = new_context(self.rules, self._evaluator, list(source.diagnostics))
            context.watcher, context.is_of_version_1 = watcher, source.is_of_version_1
            context.with_spares, self.context = with_spares, context
            try:
                self.checked = check_ruleset(context, source.tree, players, options)
                if has_errors(context.diagnostics):
                    raise RulesetError(context.diagnostics)
            except RulesetError as error:
                raise self._explained(error, players, settings) from None
            return context

        with without_collecting(), within_depth(source.tree.span):
            context = check(Created())
            if context.created.cards:  # Cards are numbered before any step is checked.
                if watcher:
                    watcher.starting_again()
                context = check(context.created)
            self._adapt(self.checked)
            fill_the_supplies(self.rules, self.checked.setup)  # No tool should meet these steps.
            self.program = self._compile(self.checked)
            self.program.live = {
                card_type: {name: self._of_a_card(one) for name, one in fields.items()}
                for card_type, fields in self.checked.live.items()
            }
        warnings = in_order(context.diagnostics)
        self._recipe = partial(_game, source, players, options)
        self.game = Game(self.rules, self.program, self._from_phase, warnings, self._recipe)

    def watched_game(self, watcher: FlowWatcher) -> Game:
        """Compiles the game once more, so that only this copy pays for being watched."""
        with without_collecting(), within_depth(self.source.tree.span):
            program = self._compile(self.checked, watcher)
        program.live = self.program.live
        return Game(self.rules, program, self._from_phase, self.game.warnings, self._recipe)

    def function(self, term: Term, parameters: list[Local]) -> Callable[..., Any]:
        """Compiles a term as a function of a table and these locals."""
        module = self._module
        name = write_function(module, Function("", parameters, module.passes.term(term)))
        module.finish()
        function: Callable[..., Any] = module.namespace[name]
        return function

    def _of_a_card(self, live: Function) -> Callable[[Table, int], Any]:
        assert live.body is not None
        return self.function(live.body, live.parameters)

    def _evaluator(self, term: Term, parameters: list[Local]) -> Callable[..., Any]:
        return partial(self.function(term, parameters), self._no_table)

    def _new_module(self) -> PythonModule:
        return PythonModule(self.rules, Passes(self.rules, self._optimise), dry_run_function)

    def _explained(
        self, error: RulesetError, players: int | None, settings: Mapping[str, object]
    ) -> RulesetError:
        def check(source: RulesetSource) -> list[Diagnostic]:
            try:
                _Trial(source, players, settings, optimise=False)
            except RulesetError as other:
                return other.diagnostics
            return []

        return RulesetError(blamed_at_load(self.source, error.diagnostics, check))

    def _adapt(self, checked: Flow) -> None:
        """A tool may change the checked IR here."""

    def _compile(self, checked: Flow, watcher: FlowWatcher | None = None) -> Program:
        module = self._new_module()
        prepared = module.passes.flow(checked)
        program = Program(checked.play.span, self.rules, checked, prepared, cut(prepared))
        program.source = self.source
        write_program(module, program, watcher)
        return program

    def _from_phase(self, phase: Node) -> Program:
        name = phase.word()
        if name not in self._from_phases:
            start = PhaseStart(name)
            with within_depth(phase.span):
                play = start.procedure(self.checked.play)
                if play is None:
                    hint = suggest(name, [procedure.name for procedure in start.passed][1:])
                    message = f'`play` calls no procedure "{name}"'
                    raise RulesetError([BAD_POSITION.at(phase.span, message, hint)])
                self._from_phases[name] = self._compile(replace(self.checked, play=play))
        return self._from_phases[name]


class _Trial(Compiled):
    """Only shows which errors a ruleset has, each where it is found."""

    def _explained(self, error: RulesetError, *_: object) -> RulesetError:
        return error


@contextmanager
def without_collecting() -> Iterator[None]:
    """Stops Python's garbage collector, as a load keeps nearly all that it makes."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


@contextmanager
def within_depth(span: Span) -> Iterator[None]:
    """Turns Python's own limits on nesting into an error of the ruleset."""
    try:
        yield
    except (RecursionError, SyntaxError, MemoryError):
        message = "the rules are nested too deeply"
        hint = "use fewer loops within loops, and shorter chains of calls"
        raise RulesetError([TOO_BIG.at(span, message, hint)]) from None
