"""Puts small functions and procedures in the place of their calls."""

from collections.abc import Callable
from dataclasses import replace

from tablerules.model.ir import terms as ir
from tablerules.model.ir.parts import entered
from tablerules.model.ir.steps import Call, Decide, InlinedCall, Procedure, Step
from tablerules.model.ir.term_analysis import is_plain
from tablerules.model.ir.terms import Function, Local, Term, subterms

_PARTS_COPIED = 30_000  # This keeps a ruleset's code in proportion to its text.
_SMALL_FUNCTION = 120  # Its parts are counted with those of the functions that it calls.
_SMALL_PROCEDURE = 300  # Its parts are counted with all that it may call or offer.
_PARTS_PER_STEP = 3
_DEEPEST_STEPS = 6
_DEEPEST_CALLS = 10
_MOST_LOOPS = 8  # This holds for one term, as Python allows only 20 within each other.

Names = dict[Local, Term]  # It says what stands for each local of the function being copied.


class Inliner:
    def __init__(self, is_cached: Callable[[Function], bool]) -> None:
        self._is_cached = is_cached
        self._copies_left = _PARTS_COPIED
        self._loops = 0

    def term(self, term: Term) -> Term:
        self._loops = _loops(term)
        return self._copied(term, {}, 0)

    def _may_copy(self, parts: int) -> bool:
        self._copies_left -= parts
        return self._copies_left >= 0

    def _copied(self, term: Term, names: Names, depth: int) -> Term:
        match term:
            case ir.LocalValue() if term.local in names:
                return names[term.local].but(span=term.span)
            case ir.Query() if depth:
                source, local = self._copied(term.source, names, depth), _renamed(term.local, names)
                where = term.where and self._copied(term.where, names, depth)
                element = self._copied(term.element, names, depth)
                return ir.Query(term.type, term.span, local, source, where, element, term.flat)
            case ir.Let() if depth:
                term = term.but(locals=tuple(_renamed(local, names) for local in term.locals))
        term = term.rebuilt(lambda part: self._copied(part, names, depth))
        if isinstance(term, ir.FunctionCall) and self._is_worth_it(term.function, depth):
            return self._written_out(term, depth)
        return term

    def _is_worth_it(self, function: Function, depth: int) -> bool:
        body = function.body
        if not body or function.recursive or body.size > _SMALL_FUNCTION or depth >= _DEEPEST_CALLS:
            return False
        loops = _loops(body)
        if (loops and self._loops + loops > _MOST_LOOPS) or self._is_cached(function):
            return False
        self._loops += loops
        return self._may_copy(body.size)

    def _written_out(self, call: ir.FunctionCall, depth: int) -> Term:
        body = call.function.body
        assert body is not None
        names: Names = {}
        named: dict[Local, Term] = {}
        for parameter, arg in zip(call.function.parameters, call.args, strict=True):
            if isinstance(arg, ir.LocalValue | ir.Constant):
                names[parameter] = arg
            elif parameter in body.uses or not is_plain(arg):
                named[_renamed(parameter, names)] = arg
        inlined = ir.Inlined(call.type, call.span, self._copied(body, names, depth + 1))
        if not named:
            return inlined
        return ir.Let(call.type, call.span, tuple(named), tuple(named.values()), inlined)

    def steps(self, steps: list[Step], depth: int = 0) -> list[Step]:
        return steps if depth > _DEEPEST_STEPS else [self._step(step, depth) for step in steps]

    def _step(self, step: Step, depth: int) -> Step:
        match step:
            case Call(row=None, procedures=[Procedure() as called]) if self.is_small(called):
                body = self.steps(called.body, depth)
                return InlinedCall(step.span, step.name, called.parameters, step.args, body)
        return step.with_blocks(lambda block: self.steps(block, depth + 1))

    def is_small(self, procedure: Procedure) -> bool:
        """Says whether to inline it. One that can reach itself has no end to its size."""
        size, waiting = 0, [(step, 0) for step in procedure.body]
        while waiting:
            step, depth = waiting.pop()
            size += _PARTS_PER_STEP + sum(1 for term in step.terms for _ in subterms(term))
            if size > _SMALL_PROCEDURE or depth > _DEEPEST_STEPS:
                return False
            waiting += [(inner, depth + 1) for block in step.blocks for inner in block]
            if isinstance(step, Call) and not step.row:
                waiting += [(inner, depth) for one in step.procedures if one for inner in one.body]
            elif isinstance(step, Decide):
                size += _PARTS_PER_STEP * len(step.offers)
                waiting += [(inner, depth) for one in entered(step) for inner in one.body]
        return self._may_copy(size)


def _renamed(local: Local, names: Names) -> Local:
    """Gives a copy a local of its own, as one copy may run within a loop over another."""
    new = replace(local)
    names[local] = ir.read_local(new, local.span)
    return new


def _loops(term: Term) -> int:
    return sum(isinstance(part, ir.Query) for part in subterms(term))
