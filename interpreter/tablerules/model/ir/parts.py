"""Walks the parts of a ruleset that a game can come to."""

from collections.abc import Iterator
from functools import cached_property

from tablerules.model.ir import terms as ir
from tablerules.model.ir.flow import Flow
from tablerules.model.ir.steps import (
    Call,
    CheckedAction,
    Decide,
    For,
    Pick,
    Procedure,
    SetLocal,
    SetVariable,
    Step,
)
from tablerules.model.ir.terms import Function, Local, Term, functions_called, subterms
from tablerules.model.sorts import card_sorts
from tablerules.model.types import ListOf, Variable


def steps_from(*steps: Step) -> Iterator[Step]:
    """Yields these steps, and all that they hold, call or offer, each once."""
    seen: set[Procedure] = set()
    waiting = list(reversed(steps))
    while waiting:
        step = waiting.pop()
        yield step
        following = [inner for block in step.blocks for inner in block]
        for procedure in entered(step):
            if procedure not in seen:
                seen.add(procedure)
                following += procedure.body
        waiting += reversed(following)


def entered(step: Step) -> list[Procedure]:
    if isinstance(step, Call):
        return [procedure for procedure in step.procedures if procedure]
    return [offer.action.procedure for offer in step.offers] if isinstance(step, Decide) else []


def handed_on(step: Step) -> Iterator[tuple[Local, Term]]:
    """Yields the locals that the step sets and the parameters that it fills, with their values."""
    if isinstance(step, SetLocal):
        yield step.local, step.value
    elif isinstance(step, Call):
        for procedure in entered(step):
            yield from zip(procedure.parameters, step.args, strict=False)
    elif isinstance(step, Decide):
        for offer in step.offers:
            yield from zip(offer.action.procedure.parameters, offer.args, strict=False)


class Parts:
    def __init__(self, flow: Flow) -> None:
        self.scores = [*flow.scoring, *flow.tie_breaks]
        self.endings = flow.endings
        self._flow = flow.setup.body, flow.play.body
        self.steps = list(steps_from(*flow.setup.body, *flow.play.body))
        decisions = (step for step in self.steps if isinstance(step, Decide))
        self.actions = list(dict.fromkeys(one.action for step in decisions for one in step.offers))

    @property
    def offered_with_others(self) -> set[str]:
        """Names the actions that some decision offers beside another."""
        decisions = (one for one in self.steps if isinstance(one, Decide) and len(one.offers) > 1)
        return {offer.action.procedure.name for one in decisions for offer in one.offers}

    def blocks(self) -> list[list[Step]]:
        """Returns every list of steps, each once."""
        procedures = dict.fromkeys(one for step in self.steps for one in entered(step))
        inner = (block for step in self.steps for block in step.blocks)
        return [*self._flow, *(procedure.body for procedure in procedures), *inner]

    def terms(self) -> Iterator[Term]:
        """Yields every term and each of its parts, also within functions and formulas."""
        waiting = [score.lines for score in self.scores] + [one.holds for one in self.endings]
        waiting += (term for step in self.steps for term in step.terms)
        waiting += (term for action in self.actions for term in terms_of_action(action))
        return terms_from(waiting)

    @cached_property
    def bindings(self) -> dict[Local | Variable, list[Term]]:
        """Lists the terms that each name may be given. A name for an item has the whole list."""
        found: dict[Local | Variable, list[Term]] = {}
        for name, value in self._bindings():
            found.setdefault(name, []).append(value)
        return found

    def _bindings(self) -> Iterator[tuple[Local | Variable, Term]]:
        for step in self.steps:
            yield from handed_on(step)
            if isinstance(step, For | Pick):
                yield step.local, step.items
            elif isinstance(step, SetVariable):
                yield step.variable, step.value
            elif isinstance(step, Decide) and step.result:
                for offer in step.offers:
                    yield from (
                        (step.result, one.source) for one in offer.action.choices if not one.size
                    )
        for choice in (one for action in self.actions for one in action.choices):
            # Several cards that a player picks are in the player's own order.
            type_ = choice.local.type
            if not (choice.size and isinstance(type_, ListOf) and card_sorts(type_.item)):
                yield choice.local, choice.source
        for term in self.terms():
            if isinstance(term, ir.Query):
                yield term.local, term.source
            elif isinstance(term, ir.Let):
                yield from zip(term.locals, term.values, strict=True)
            elif isinstance(term, ir.FunctionCall | ir.FormulaCall):
                for function in functions_called(term):
                    yield from zip(function.parameters, term.args, strict=False)


def terms_from(terms: list[Term]) -> Iterator[Term]:
    """Yields these terms and each of their parts, also within what they call."""
    waiting, seen = [*terms], set[Function]()
    while waiting:
        for term in subterms(waiting.pop()):
            yield term
            for function in functions_called(term):
                if function not in seen and function.body:
                    seen.add(function)
                    waiting.append(function.body)


def reaches(term: Term, kind: type) -> bool:
    return any(isinstance(part, kind) for part in terms_from([term]))


def terms_of_action(action: CheckedAction) -> Iterator[Term]:
    for choice in action.choices:
        yield from filter(None, (choice.when, choice.source, *(choice.size or ())))
    for condition in action.conditions:
        yield from filter(None, (condition.when, condition.that, *condition.reason.values))
    if action.right:
        yield action.right
