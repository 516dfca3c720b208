"""Warns of steps that are sound, but almost surely not what their author meant."""

from collections.abc import Iterator

from tablerules.diagnostics.catalogue.rule_problems import NEVER_RUNS, SUSPICIOUS
from tablerules.diagnostics.diagnostic import Diagnostic
from tablerules.language.context import Context
from tablerules.model.ir import terms as ir
from tablerules.model.ir.flow import Flow
from tablerules.model.ir.parts import Parts
from tablerules.model.ir.steps import (
    EndGame,
    EndTurn,
    Move,
    Pick,
    SetLocal,
    SetVariable,
    Show,
    Step,
    TurnOver,
    walk,
)
from tablerules.model.ir.terms import Local, Term
from tablerules.model.rules import OUT, SeenBy
from tablerules.model.types import NUMBER, Enum, ListOf


def in_steps(context: Context, steps: list[Step]) -> Iterator[Diagnostic]:
    """For one list of steps. The lists within it have been looked at already."""
    for step, following in zip(steps, steps[1:], strict=False):
        if isinstance(step, EndTurn | EndGame):
            message = f'this never runs, as it comes after "{step.span.text}"'
            yield NEVER_RUNS.at(following.span, message)
            break
    rolls = {s.local for s in steps if isinstance(s, Pick) and s.public and s.local.assignable}
    for step in walk(steps) if rolls else ():
        if isinstance(step, SetVariable) and _is_secret(context, step):
            yield from map(_told_roll, rolls & step.value.uses)


def _is_secret(context: Context, setting: SetVariable) -> bool:
    out = context.rules.variables[OUT]
    return setting.variable.seen_by is not SeenBy.EVERYONE and setting.variable is not out


def _told_roll(roll: Local) -> Diagnostic:
    message = f'everyone is told what "{roll.name}" is, but it goes into a secret variable'
    hint = "to hide it, `pick` straight into a secret variable; to show it, into a public one"
    return SUSPICIOUS.at(roll.span, message, hint)


def in_action(steps: list[Step]) -> Iterator[Diagnostic]:
    """For the steps of an action without `with`."""
    for step in walk(steps):
        if isinstance(step, Move | Show | TurnOver) and isinstance(step.cards, ir.AllCards):
            name = step.cards.card_type.name
            message = f'"{name}" is every {name} in the game here, as the player chooses none'
            hint = f"add `with: {{{name}: me.hand}}`; to mean them all, do it in a procedure"
            yield SUSPICIOUS.at(step.cards.span, message, hint)


def in_name(context: Context, local: Local) -> Iterator[Diagnostic]:
    """For a choice or a `let`."""
    variable = context.rules.variables.get(local.name)
    if variable and not variable.per:
        message = f'this hides the variable "{local.name}", which cannot be read or set after it'
        yield SUSPICIOUS.at(local.span, message, "give one of the two another name")


def in_flow(flow: Flow) -> Iterator[Diagnostic]:
    """`-` on a list that may hold one value twice, such as dice kept as numbers."""
    steps = Parts(flow).steps
    rolls = {step.local for step in steps if isinstance(step, Pick)}
    settings = [
        (step.variable if isinstance(step, SetVariable) else step.local, step.value)
        for step in steps
        if isinstance(step, SetVariable | SetLocal) and _holds_plain_values(step.value)
    ]
    repeating = {
        target
        for target, value in settings
        if not isinstance(value, ir.Without)
        and (value.uses & rolls or _has_repeats(value) or _adds_numbers(value))
    }
    for target, value in settings:
        start = getattr(target, "start", None) or ()
        if isinstance(value, ir.Without) and (target in repeating or len(set(start)) < len(start)):
            message = "this takes out every equal value: of three twos, none stays"
            hint = "make them dice or cards, each of which is its own; `roll` rolls just some dice"
            yield SUSPICIOUS.at(value.span, message, hint, "if it is meant, write it with `where`")


def _holds_plain_values(items: Term) -> bool:
    item = items.type.item if isinstance(items.type, ListOf) else None
    return item is NUMBER or isinstance(item, Enum)


def _has_repeats(items: Term) -> bool:
    listed = items.items if isinstance(items, ir.Listing) else ()
    values = [item.value for item in listed if isinstance(item, ir.Constant)]
    return len(set(values)) < len(values)


def _adds_numbers(items: Term) -> bool:
    return isinstance(items, ir.Join) and items.type == ListOf(NUMBER)
