"""Checks the functions, procedures, actions and cells that nothing calls."""

from tablerules.language.context import Context, Definition
from tablerules.language.expressions.function_bodies import function_form
from tablerules.language.expressions.passed_values import Arguments
from tablerules.language.flow.actions import action_form
from tablerules.language.flow.procedures import procedure_form
from tablerules.model.ir.terms import Constant, Term, mistake
from tablerules.model.types import PLAYER, Type


def check_uncalled(context: Context) -> None:
    """Their arguments' types are unknown, but their names and syntax can still be wrong."""
    scope = context.scope()
    called = {form[0] for form in context.forms if isinstance(form, tuple)}

    def unknowns(definition: Definition) -> Arguments:
        span = definition.span
        implied: dict[str, Term] = {"me": Constant(PLAYER, span, 0)}
        if definition.kind == "cell":
            implied["this"] = mistake(span)
        return Arguments(implied, [mistake(span) for _ in definition.parameters], span)

    def check(definition: Definition | None, kind: str, wanted: Type | None = None) -> None:
        if definition is None or definition in called:
            return
        if kind in ("function", "formula"):
            function_form(scope, definition, unknowns(definition), wanted)
        elif kind == "action":
            action_form(scope, definition, unknowns(definition))
        else:
            procedure_form(scope, definition, unknowns(definition))

    triggers = [trigger.definition for trigger in context.triggers]
    for definition in (*context.callables.values(), *context.actions.values(), *triggers):
        check(definition, definition.kind)
    columns = [column for table in context.columns.values() for column in table.values()]
    for column in (*columns, *context.scripts.values()):
        for cell in column.cells if column.kind != "data" else ():
            check(cell, column.kind, column.type)
