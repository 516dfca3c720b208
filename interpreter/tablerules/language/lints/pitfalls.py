"""Finds steps that are sound, but never run, or could well mean something else than they do."""

from itertools import pairwise

from tablerules.diagnostics.catalogue import NEVER_RUNS, UNCLEAR
from tablerules.language.context import Context
from tablerules.model.ir import terms as ir
from tablerules.model.ir.parts import Parts, terms_from
from tablerules.model.ir.steps import (
    CheckedAction,
    EndGame,
    EndTurn,
    Move,
    Pick,
    SetLocal,
    SetVariable,
    Show,
    Shuffle,
    Step,
    TurnOver,
    walk,
)
from tablerules.model.ir.term_analysis import can_repeat
from tablerules.model.ir.terms import Local, Term
from tablerules.model.types import NUMBER, ListOf, Variable


def in_steps(context: Context, steps: list[Step]) -> None:
    """Finds steps after an end. A variant may put one before inherited steps on purpose."""
    for step, following in pairwise(steps):
        if isinstance(step, EndTurn | EndGame):
            if following.span.file.layer >= step.span.file.layer:
                message = f'this never runs, as it comes after "{step.span.text}"'
                hint = "move it before that step, or remove it"
                context.report(NEVER_RUNS, following.span, message, hint)
            return


def in_action(context: Context, action: CheckedAction) -> None:
    """Finds the name of a kind of card that reads like one card, but is the list of them all."""
    steps = list(walk(action.procedure.body))
    for place, step in enumerate(steps):
        if isinstance(step, Move | Show | TurnOver) and isinstance(step.cards, ir.AllCards):
            kind = step.cards.card_type
            terms = terms_from([term for one in steps for term in one.terms])
            used = {term.local for term in terms if isinstance(term, ir.LocalValue)}
            idle = any(one.local.type is kind and one.local not in used for one in action.choices)
            is_gathered = any(isinstance(later, Shuffle) for later in steps[place:])
            if (idle or not action.choices) and len(kind.tokens) > 1 and not is_gathered:
                context.refuse(
                    UNCLEAR,
                    step.cards.span,
                    f'"{kind}" is every {kind} in the game here, and not one that was chosen',
                    f"to let the player choose one, write `with: {{{kind}: me.hand}}`",
                    f"to mean them all, write `c for c in {kind}`",
                )


def in_name(context: Context, local: Local) -> None:
    """Finds a choice or a `let` that hides a variable, unless a later variant adds that."""
    variable = context.rules.variables.get(local.name)
    if variable and not variable.per and variable.span.file.layer <= local.span.file.layer:
        context.refuse(
            UNCLEAR,
            local.span,
            f'this hides the variable "{local.name}", which could not be read or set after it',
            "if it is something else, give it another name",
            f"to set the variable, write the step `{local.name} = ...`",
        )


def in_flow(context: Context, parts: Parts) -> None:
    """Finds `dice - list(2)` where the rules keep a list that may hold one value twice."""
    rolls = {step.local for step in parts.steps if isinstance(step, Pick)}
    settings = [
        (step.variable if isinstance(step, SetVariable) else step.local, step.value)
        for step in parts.steps
        if isinstance(step, SetVariable | SetLocal) and can_repeat(step.value)
    ]
    repeating = {
        target
        for target, value in settings
        if _has_repeats(value) or (isinstance(value, ir.Join | ir.Listing) and value.uses & rolls)
    }
    for variable in context.rules.variables.values():
        # A start that has a mistake is None.
        start = (variable.start or ()) if isinstance(variable.type, ListOf) else ()
        if len(set(map(repr, start))) < len(start):
            repeating.add(variable)
    # Numbers that are added may repeat too, but seldom do, so only setting the list itself counts.
    growing = {target for target, value in settings if _adds_numbers(value)}
    doubtful = [value for target, value in settings if target in growing]
    if repeating:
        doubtful += (one for one in parts.terms() if _minuend(one) in repeating)
    for term in doubtful:
        if isinstance(term, ir.Without) and can_repeat(term) and _minuend(term):
            items = term.items.span.text
            context.refuse(
                UNCLEAR,
                term.span,
                "this takes out every equal value: of three twos, none stays",
                f"to take out one, write `take_out(ITEM, {items})`, or the step `{items} -= ITEMS`",
                f"to take out all, write `x in {items} where x not in ITEMS`",
            )


def _minuend(term: Term) -> Variable | Local | None:
    items = term.items if isinstance(term, ir.Without) else None
    if isinstance(items, ir.VariableValue):
        return items.variable
    return items.local if isinstance(items, ir.LocalValue) else None


def _has_repeats(items: Term) -> bool:
    listed = items.items if isinstance(items, ir.Listing) else ()
    values = [item.value for item in listed if isinstance(item, ir.Constant)]
    return len(set(values)) < len(values)


def _adds_numbers(items: Term) -> bool:
    return isinstance(items, ir.Join) and items.type == ListOf(NUMBER)
