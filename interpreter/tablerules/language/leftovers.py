"""Checks what nothing calls, and tells a misspelt declaration from a misspelt use."""

from tablerules.diagnostics.catalogue.checking import UNKNOWN_NAME, UNUSED
from tablerules.diagnostics.diagnostic import Diagnostic
from tablerules.diagnostics.span import SourceFile
from tablerules.diagnostics.wording import closest, counted
from tablerules.engine.types import PLAYER, Type
from tablerules.language.calls import Arguments, function_form
from tablerules.language.context import Context, Declared, Definition
from tablerules.language.decisions import action_form
from tablerules.language.definitions import TURN_EVENTS
from tablerules.language.procedures import procedure_form
from tablerules.language.terms import constant, mistake

_WORTH_A_WARNING = ("option", "zone", "variable", "function", "procedure", "action", "event")


def check_uncalled(context: Context) -> None:
    """Their arguments' types are unknown, but their names and syntax can still be wrong."""
    scope = context.scope()
    called = {form[0] for form in context.forms if isinstance(form, tuple)}

    def unknowns(definition: Definition) -> Arguments:
        span = definition.span
        implied = {"me": constant(0, PLAYER, span)}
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
    for column in (column for table in context.columns.values() for column in table.values()):
        for cell in column.cells if column.kind != "data" else ():
            check(cell, column.kind, column.type)


def settle_names(context: Context, own_file: SourceFile) -> None:
    """Report unknown names, and unused ones in the ruleset's own file."""
    unused = {
        name: one for name, found in context.declared.items() for one in found if not one.used
    }
    uses: dict[str, dict[tuple[str, int], Diagnostic]] = {}
    for word, diagnostic in context.unknown:
        uses.setdefault(word, {}).setdefault((diagnostic.file, diagnostic.span.start), diagnostic)
    for key, events in context.announced:
        # An event that nothing waits for is a hook for variants, unless it looks like a slip.
        if match := closest(key.text, [*filter(unused.__contains__, events), *TURN_EVENTS]):
            message = f'no trigger is on "{key.text}"'
            found = UNKNOWN_NAME.at(key.span, message, f'did you mean "{match}"?')
            uses.setdefault(key.text, {})[found.file, key.span.start] = found
    flawless = not context.has_errors() and not uses
    context.unknown.clear()
    for word, places in uses.items():
        context.diagnostics += _blame(word, list(places.values()), unused)
    for name, one in unused.items() if flawless else ():
        if one.kind in _WORTH_A_WARNING and one.span.file is own_file:
            hint = closest(name, TURN_EVENTS) if one.kind == "event" else None
            message = f'the {one.kind} "{name}" is never used'
            context.report(UNUSED, one.span, message, hint and f'did you mean "{hint}"?')


def _blame(word: str, uses: list[Diagnostic], unused: dict[str, Declared]) -> list[Diagnostic]:
    """An unknown word next to an unused name that is much like it: one of the two is a slip."""
    match = closest(word, unused)
    if match is None or f'"{match}"' not in " ".join(uses[0].hints):
        return uses
    declared, hint = unused[match], f'did you mean "{word}"?'
    if len(uses) > 1:
        message = f'"{match}" is declared here, but {counted(len(uses), "place")} say "{word}"'
        return [UNKNOWN_NAME.at(declared.span, message, hint, f"the first is {uses[0].span}")]
    if declared.kind == "value":
        return uses  # enum values are often never named
    return [*uses, UNUSED.at(declared.span, f'"{match}" is never used', hint)]
