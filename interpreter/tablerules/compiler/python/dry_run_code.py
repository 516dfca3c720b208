"""Writes the steps of a dry run for the referee."""

from collections.abc import Sequence

from tablerules.compiler.dry_run_writer import TURN_EFFECTS, DryRunWriter
from tablerules.compiler.python import runtime
from tablerules.compiler.python.effect_code import write_effect
from tablerules.compiler.python.module import PythonCode, PythonModule
from tablerules.compiler.python.term_code import value
from tablerules.diagnostics.limits import CALL_DEPTH
from tablerules.model.ir.steps import Effect, Procedure
from tablerules.model.ir.terms import Term


def dry_run_function(module: PythonModule, procedure: Procedure) -> str:
    """Names a function of the table and the procedure's parameters."""
    if procedure not in module.names:
        names = {local: f"a{place}" for place, local in enumerate(procedure.parameters)}
        code = module.function(", ".join(names.values()), procedure.span)
        code.names.update(names)
        module.names[procedure] = code.name
        module.write_later(lambda: _Writer(code).body(procedure))
    return module.names[procedure]


class _Writer(DryRunWriter):
    code: PythonCode

    def __init__(self, code: PythonCode) -> None:
        self.code = code

    def value(self, term: Term) -> str:
        return value(self.code, term)

    listed = value

    def effect(self, effect: Effect) -> None:
        if isinstance(effect, TURN_EFFECTS):
            with self.code.block("if t.turns"):
                write_effect(self.code, effect)
        else:
            write_effect(self.code, effect)

    def call(self, procedure: Procedure, arguments: Sequence[str]) -> str:
        code = self.code
        code.line("t.depth += 1")
        code.line(f"if t.depth > {CALL_DEPTH}: raise {code.call(runtime.too_deep)}")
        callee = dry_run_function(code.module, procedure)
        has_ended = code.store(f"{callee}({', '.join(['t', *arguments])})")
        code.line("t.depth -= 1")
        return has_ended
