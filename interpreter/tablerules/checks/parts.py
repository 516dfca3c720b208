"""Walks the parts of a checked ruleset that a game can come to."""

from collections.abc import Iterator

from tablerules.language.checker import CheckedRuleset
from tablerules.language.terms import (
    Call,
    CheckedAction,
    Decide,
    Function,
    Procedure,
    Step,
    Term,
    inner_steps,
    terms_of,
)


def steps_from(*steps: Step) -> Iterator[Step]:
    """These steps, and all that they hold, call or offer, each once."""
    seen: set[Procedure] = set()
    waiting = list(reversed(steps))
    while waiting:
        step = waiting.pop()
        yield step
        following = [inner for block in inner_steps(step) for inner in block]
        for procedure in _entered(step):
            if procedure not in seen:
                seen.add(procedure)
                following += procedure.body
        waiting += reversed(following)


def _entered(step: Step) -> list[Procedure]:
    if isinstance(step, Call):
        return [procedure for procedure in step.procedures if procedure]
    return [action.procedure for action, _ in step.actions] if isinstance(step, Decide) else []


def functions_called(term: Term) -> tuple[Function, ...]:
    return tuple(term.data) if term.op in ("call", "formula") else ()


def subterms(term: Term) -> Iterator[Term]:
    """The term and its parts, without the functions that it calls."""
    waiting = [term]
    while waiting:
        yield (term := waiting.pop())
        waiting += term.args


class Parts:
    def __init__(self, checked: CheckedRuleset) -> None:
        self.scores = [*checked.scoring, *checked.tie_breaks]
        self._flow = checked.setup.body, checked.play.body
        self.steps = list(steps_from(*checked.setup.body, *checked.play.body))
        decisions = (step for step in self.steps if isinstance(step, Decide))
        self.actions = list(dict.fromkeys(one for step in decisions for one, _ in step.actions))

    def blocks(self) -> list[list[Step]]:
        """Every list of steps, each once."""
        entered = dict.fromkeys(one for step in self.steps for one in _entered(step))
        inner = (block for step in self.steps for block in inner_steps(step))
        return [*self._flow, *(procedure.body for procedure in entered), *inner]

    def terms(self) -> Iterator[Term]:
        """Every term and each of its parts, also within functions and formulas."""
        waiting = [score.lines for score in self.scores]
        waiting += (term for step in self.steps for term in terms_of(step))
        waiting += (term for action in self.actions for term in _terms_of_action(action))
        seen: set[Function] = set()
        while waiting:
            for term in subterms(waiting.pop()):
                yield term
                for function in functions_called(term):
                    if function not in seen and function.body:
                        seen.add(function)
                        waiting.append(function.body)


def _terms_of_action(action: CheckedAction) -> Iterator[Term]:
    for choice in action.choices:
        yield from (choice.source, *(choice.size or ()))
    for condition in action.conditions:
        yield from filter(None, (condition.when, condition.that, *condition.reason.values))
    if action.right:
        yield action.right
