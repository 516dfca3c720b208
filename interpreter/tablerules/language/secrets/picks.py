"""Hides the result of a `pick` from which a secret variable is set."""

from collections.abc import Iterable, Iterator

from tablerules.diagnostics.catalogue import ASSUMED
from tablerules.language.context import Context
from tablerules.model.ir.parts import Parts, handed_on, steps_from
from tablerules.model.ir.secrecy import is_secret
from tablerules.model.ir.steps import Decide, For, If, Pick, Say, SetVariable, Step, While
from tablerules.model.ir.terms import Local, Term, is_local
from tablerules.model.types import Variable


def hide_secret_picks(context: Context, parts: Parts) -> None:
    picks = [one for one in parts.steps if isinstance(one, Pick) and one.public and not one.openly]
    if not picks or not any(map(is_secret, context.rules.variables.values())):
        return
    derived: dict[Local, list[Local]] = {}
    for local, term in (pair for step in parts.steps for pair in handed_on(step)):
        for used in term.uses:
            derived.setdefault(used, []).append(local)
    reached = {pick: _reached(pick.local, derived) for pick in picks}
    picked = {local for found in reached.values() for local in found}
    using = (step for step in parts.steps if any(term.uses & picked for term in step.terms))
    secrets = {used: variable for variable, term in _deciding(using) for used in term.uses}
    told = [term for step in parts.steps for term in _told(step)]
    for pick in picks:
        variable = next(filter(None, map(secrets.get, reached[pick])), None)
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
