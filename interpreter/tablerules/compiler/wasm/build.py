"""Builds a fast engine from a ruleset's IR and the jobs that are to run on it."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from tablerules.compiler.loader import without_collecting
from tablerules.compiler.passes.pipeline import Passes
from tablerules.compiler.wasm.dry_run_code import dry_run_function
from tablerules.compiler.wasm.flow_code import ProgramWriter, Watch
from tablerules.compiler.wasm.module import SubsetModule
from tablerules.compiler.wasm.passes.nodes import settled
from tablerules.compiler.wasm.term_code import function_of
from tablerules.compiler.wasm.translator.linker import translate
from tablerules.compiler.wasm.translator.parsed_functions import Generated
from tablerules.engine.program import Program
from tablerules.fast.engine import Engine
from tablerules.fast.hand_over import ENTRIES, TableCopier
from tablerules.fast.instance import Instance, Unavailable, require_fast_engine
from tablerules.fast.runtime.base import FIXED
from tablerules.game.game import Game
from tablerules.game.internals import program_of, rules_of
from tablerules.model.ir.terms import Function, Local, Term


class Build:
    """Writes a game's code. A job may add terms, and data to `image`, before it calls `link`."""

    def __init__(
        self, game: Game, program: Program | None = None, watch: Watch | None = None
    ) -> None:
        """Takes the game's own program, unless a position that starts in a phase has another.

        With a `watch`, the code keeps up `self.program.counts`.
        """
        self._source = program or program_of(game)
        self.module = module = SubsetModule(rules_of(game), dry_run_function)
        self.image = module.image
        self._passes = Passes(rules_of(game))
        with _building(), self.image.memory.in_use():
            self.image.add_rules()
            self.program = ProgramWriter(module, self._source, watch)
            self.program.write()

    def function(
        self, term: Term, parameters: list[Local], checks_sight: bool = False
    ) -> Generated:
        """Writes a checked term as a function of a word for each of these locals.

        With `checks_sight`, it raises Stop at a look at anything that `work.viewer` does not see.
        """
        body = settled(self._passes.term(term))
        return function_of(self.module, Function("", parameters, body), checks_sight)

    def link(self, entries: Iterable[Callable[..., Any]], interpreted: bool = False) -> Engine:
        """Makes the engine, once. CPython runs it if `interpreted`. May raise Unavailable."""
        image, memory = self.image, self.image.memory
        named = {str(number): entry for number, entry in enumerate([*entries, *ENTRIES])}
        with _building(), memory.in_use():
            self.module.finish()
            if interpreted:
                instance = Instance(named, memory, None)
            else:
                require_fast_engine()
                text = translate(named, memory, range(FIXED, image.end), image.end)
                written = memory.data[FIXED : image.end]
                instance = Instance(named, memory, text)
                memory.data[FIXED : image.end] = written
        instance.reserved = image.end
        return Engine(instance, TableCopier(instance, image, self._source))


@contextmanager
def _building() -> Iterator[None]:
    """Reports Python's own limits on nesting, which are nearer here than for the referee."""
    try:
        with without_collecting():
            yield
    except (RecursionError, SyntaxError):
        raise Unavailable("the rules are nested too deeply for the fast engine") from None
