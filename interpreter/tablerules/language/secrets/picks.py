"""Hides what goes into a secret variable, and what a secret action chooses or creates."""

from collections.abc import Iterable, Iterator
from typing import TypeGuard

from tablerules.diagnostics.catalogue import ASSUMED
from tablerules.language.context import Context
from tablerules.model.ir.parts import Parts, entered, handed_on, steps_from
from tablerules.model.ir.secrecy import is_secret
from tablerules.model.ir.steps import (
    NO_ACTION,
    Call,
    Decide,
    For,
    If,
    Pick,
    Procedure,
    Say,
    SetVariable,
    Show,
    Step,
    While,
    walk,
)
from tablerules.model.ir.terms import Constant, Local, Term, is_local
from tablerules.model.types import Variable


def hide_secret_picks(context: Context, parts: Parts) -> None:
    picks = [one for one in parts.steps if isinstance(one, Pick) and one.public and not one.openly]
    if not picks or not any(map(is_secret, context.rules.variables.values())):
        return
    secrets = _secrets_set_from(parts, [pick.local for pick in picks])
    told = [term for step in parts.steps for term in _told(step)]
    for pick in picks:
        variable = secrets.get(pick.local)
        if variable is None or context.runs_as_version_1():
            continue
        pick.public = False
        # Where the rules tell it themselves, sooner or later, nobody misses the pick.
        if not any(is_local(term, pick.local) for term in told):
            context.report(
                ASSUMED,
                pick.span,
                f'nobody is told this pick, as it goes into the secret variable "{variable.name}"',
                "to say so, `pick` straight into a secret variable",
                "to tell everyone, write `openly pick`",
            )


def hide_secret_choices(parts: Parts) -> None:
    """A `choose NAME from` cannot say `secret`, so it is so wherever telling it would leak."""
    choices = {step.result: step for step in parts.steps if _is_a_choice(step) and step.result}
    if not choices:
        return
    hidden = [choices[local] for local in _secrets_set_from(parts, [*choices])]
    for action in parts.actions:
        if action.secret:
            hidden += filter(_is_a_choice, _own_steps(action.procedure))
    for step in hidden:
        step.offers[0].action.secret = True


def hide_secret_creations(context: Context, parts: Parts) -> None:
    """Keeps the card that a secret action creates out of sight from telling which move it was."""
    secret = (action for action in parts.actions if action.secret and context.created.tellings)
    for step in (step for action in secret for step in _own_steps(action.procedure)):
        if isinstance(step, Show) and (card_type := context.created.tellings.get(step)):
            step.cards = Constant(step.cards.type, step.span, ())
            context.created.unseen.add(card_type.name)


def _is_a_choice(step: Step) -> TypeGuard[Decide]:
    return isinstance(step, Decide) and any(one.action.number == NO_ACTION for one in step.offers)


def _own_steps(start: Procedure) -> Iterator[Step]:
    """Yields its steps and those that it calls, but not those of further actions."""
    found = [start]
    for procedure in found:
        for step in walk(procedure.body):
            yield step
            if isinstance(step, Call):
                found += [one for one in dict.fromkeys(entered(step)) if one not in found]


def _secrets_set_from(parts: Parts, locals_: list[Local]) -> dict[Local, Variable]:
    derived: dict[Local, list[Local]] = {}
    for local, term in (pair for step in parts.steps for pair in handed_on(step)):
        for used in term.uses:
            derived.setdefault(used, []).append(local)
    reached = {local: _reached(local, derived) for local in locals_}
    picked = {local for found in reached.values() for local in found}
    using = (step for step in parts.steps if any(term.uses & picked for term in step.terms))
    secrets = {used: variable for variable, term in _deciding(using) for used in term.uses}
    found = {local: [secrets[one] for one in reached[local] if one in secrets] for local in locals_}
    return {local: variables[0] for local, variables in found.items() if variables}


def _deciding(steps: Iterable[Step]) -> Iterator[tuple[Variable, Term]]:
    """Each secret variable with a term that decides its value, its owner or whether it is set."""
    for step in steps:
        within = [*steps_from(step)] if isinstance(step, If | For | While) else [step]
        # Everyone sees whether a decision comes, so what leads to one is no secret.
        if not any(isinstance(one, Decide) for one in within):
            settings = (one.variable for one in within if isinstance(one, SetVariable))
            if variable := next(filter(is_secret, settings), None):
                yield from ((variable, term) for term in step.terms)


def _told(step: Step) -> tuple[Term, ...]:
    if isinstance(step, SetVariable) and not is_secret(step.variable):
        return (step.value,)
    return step.values if isinstance(step, Say) else ()


def _reached(start: Local, derived: dict[Local, list[Local]]) -> list[Local]:
    found = [start]
    for local in found:
        found += [one for one in dict.fromkeys(derived.get(local, ())) if one not in found]
    return found
