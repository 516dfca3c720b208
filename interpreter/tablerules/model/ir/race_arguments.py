"""Finds the reactions whose `right` may go by a secret that their caller hands them."""

from collections import defaultdict

from tablerules.model.ir.flow import Flow
from tablerules.model.ir.parts import Parts
from tablerules.model.ir.secrecy import may_read_secrets
from tablerules.model.ir.steps import Call, CheckedAction, Decide, SetLocal, Step, Turns
from tablerules.model.ir.terms import Local, Term
from tablerules.model.rules import Rules

_LONGEST_CHAIN = 20


def handed_secrets(flow: Flow, rules: Rules, actions: list[CheckedAction]) -> list[CheckedAction]:
    handed = {
        action: action.right.uses & {*action.procedure.parameters[1 : action.given]}
        for action in actions
        if action.right
    }
    if not any(handed.values()):
        return []
    steps = Parts(flow).steps
    seats, sources = (
        {step.me for step in steps if isinstance(step, Turns | Decide)},
        _sources(steps),
    )

    def is_open(local: Local, chain: int = 0) -> bool:
        """A secret may also decide which of several sources is used, so there must be just one."""
        terms = sources[local]
        return (local in seats and not terms) or (
            len(terms) == 1
            and chain < _LONGEST_CHAIN
            and not may_read_secrets(flow, rules, terms)
            and all(is_open(used, chain + 1) for used in terms[0].uses)
        )

    return [action for action, used in handed.items() if not all(map(is_open, used))]


def _sources(steps: list[Step]) -> dict[Local, list[Term]]:
    found: dict[Local, list[Term]] = defaultdict(list)
    for step in steps:
        if isinstance(step, SetLocal):
            found[step.local].append(step.value)
        calls = []
        if isinstance(step, Call):
            calls = [(procedure, step.args) for procedure in step.procedures if procedure]
        elif isinstance(step, Decide):
            calls = [(offer.action.procedure, offer.args) for offer in step.offers]
        for procedure, arguments in calls:
            for parameter, argument in zip(procedure.parameters, arguments, strict=False):
                found[parameter].append(argument)
    return found
