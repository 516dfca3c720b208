"""Runs the passes in their order, over all that a game can come to. The checked IR stays as it is.

Three passes always run: `legal_picks` turns an action's conditions into lists of what may be
picked, `occupancy` keeps track of secret places and large pieces, and `meter` says where work is
paid for. The others only make a game quicker. After all of them, `cutter` makes instructions of the
flow.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial

from tablerules.compiler.passes.inliner import Inliner
from tablerules.compiler.passes.invariants import with_invariants_hoisted
from tablerules.compiler.passes.meter import ROUNDS_PER_UNIT, Meter
from tablerules.compiler.passes.occupancy import OccupancyLowering
from tablerules.compiler.passes.simplifier import Simplifier
from tablerules.model.ir.flow import CheckedScore, Flow
from tablerules.model.ir.legal_picks import with_legal_picks
from tablerules.model.ir.secrecy import handed_secrets
from tablerules.model.ir.steps import (
    Call,
    CheckedAction,
    Decide,
    For,
    LegalPicks,
    Offer,
    Procedure,
    Step,
    pauses,
)
from tablerules.model.ir.term_analysis import is_worth_caching
from tablerules.model.ir.terms import Function, Paid, Term
from tablerules.model.rules import Rules


class Passes:
    def __init__(self, rules: Rules, optimise: bool = True) -> None:
        self.optimise, self._rules = optimise, rules
        self._is_cached = cache(is_worth_caching)
        self._inliner = Inliner(self._is_cached)
        self._occupancy = OccupancyLowering(rules)
        self._simplifier = Simplifier(rules)
        self._meter = Meter(self._function, self._procedure)
        self._functions: dict[Function, Function] = {}
        self._procedures: dict[Procedure, Procedure] = {}
        self._actions: dict[CheckedAction, CheckedAction] = {}
        self._waiting: list[Callable[[], None]] = []  # Call chains are too long for recursion.

    def flow(self, flow: Flow) -> Flow:
        scoring, tie_breaks = ([*map(self._score, one)] for one in (flow.scoring, flow.tie_breaks))
        endings = [replace(one, holds=self._term(one.holds)) for one in flow.endings]
        setup, play = self._procedure(flow.setup), self._procedure(flow.play)
        done = Flow(setup, play, scoring, tie_breaks, endings)
        self._finish()
        for action in handed_secrets(flow, self._rules, [*self._actions]):
            self._actions[action].is_handed_secret = True
        return done

    def term(self, term: Term) -> Term:
        """Prepares a term that stands apart from the flow, such as a fixed value or a reason."""
        done = self._term(term)
        self._finish()
        return done

    def _finish(self) -> None:
        while self._waiting:
            self._waiting.pop()()

    def _term(self, term: Term, rounds: int = ROUNDS_PER_UNIT) -> Term:
        optimises = self.optimise and bool(term.parts)
        term = self._occupancy.term(self._inliner.term(term) if optimises else term)
        if optimises:
            term = with_invariants_hoisted(self._simplifier.term(term))
        return self._meter.term(term, rounds)

    def _score(self, score: CheckedScore) -> CheckedScore:
        return replace(score, lines=self._term(score.lines))

    def _function(self, function: Function) -> Function:
        """Returns a copy. Until its turn it has the checked body, which reads and weighs alike."""
        if function not in self._functions:
            cached = self.optimise and self._is_cached(function)
            copy = self._functions[function] = replace(function, cached=cached)

            def fill() -> None:
                copy.body = function.body and self._term(function.body)

            self._waiting.append(fill)
        return self._functions[function]

    def _procedure(self, procedure: Procedure) -> Procedure:
        if procedure not in self._procedures:
            copy = self._procedures[procedure] = replace(procedure, body=[])

            def fill() -> None:
                body = self._inliner.steps(procedure.body) if self.optimise else procedure.body
                copy.body = self._steps(self._occupancy.steps(body), 1)

            self._waiting.append(fill)
        return self._procedures[procedure]

    def _steps(self, steps: list[Step], rounds: int) -> list[Step]:
        return [self._step(step, rounds) for step in steps]

    def _step(self, step: Step, rounds: int) -> Step:
        step = step.with_terms(partial(self._term, rounds=rounds))
        match step:
            case For() if not pauses(step.body):
                # Even a short list is paid for, as effects take time and fill the log.
                step = step.but(items=Paid(step.items.type, step.items.span, step.items))
                rounds = ROUNDS_PER_UNIT
            case Call():
                called = tuple(one and self._procedure(one) for one in step.procedures)
                step = step.but(procedures=called)
            case Decide():
                offers = [Offer(self._action(one.action), one.args) for one in step.offers]
                step = step.but(offers=offers)
        return step.with_blocks(partial(self._steps, rounds=rounds))

    def _action(self, action: CheckedAction) -> CheckedAction:
        if action not in self._actions:
            copy = self._actions[action] = with_legal_picks(action)
            copy.procedure = self._procedure(action.procedure)
            copy.possible = copy.possible and self._term(copy.possible, 1)
            copy.stages = [*map(self._picks, copy.stages)]
            copy.right = copy.right and self._term(copy.right, 1)
            copy.inline = self.optimise and self._inliner.is_small(action.procedure)
        return self._actions[action]

    def _picks(self, picks: LegalPicks) -> LegalPicks:
        size = picks.size and (self._term(picks.size[0], 1), self._term(picks.size[1], 1))
        accepts = picks.accepts and self._term(picks.accepts)
        return picks._replace(items=self._term(picks.items, 1), size=size, accepts=accepts)
