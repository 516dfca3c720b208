"""Says where work is paid for, so that every back end stops the same runaway.

A loop pays one unit for each item, unless its list is known to be so short that the step or the
item that led to it has paid enough. `rounds` is how often a term may run for one step or one unit.
"""

from collections.abc import Callable

from tablerules.model.ir import terms as ir
from tablerules.model.ir.steps import Procedure
from tablerules.model.ir.term_analysis import most_items
from tablerules.model.ir.terms import Function, Local, Term
from tablerules.model.types import ListOf

ROUNDS_PER_UNIT = 16  # So a paid item covers 16 free ones.
_FREE_ROUNDS = 256
_SCANNED_PER_ROUND = 4  # Looking for a value is quicker than a round of a loop.
_PARTS_PER_UNIT = 30  # A call pays for the size of its function.
_OF_KNOWN_SIZE = (ir.Constant, ir.Column, ir.Field, ir.Listing)


class Meter:
    """Adds the payments, and as the last pass points each call at its `finished` function."""

    def __init__(
        self, finished: Callable[[Function], Function], tried: Callable[[Procedure], Procedure]
    ) -> None:
        self._finished, self._tried = finished, tried
        self._kept_for: dict[Local, int] = {}  # Each has the rounds of its `Keeping`.

    def term(self, term: Term, rounds: int) -> Term:
        match term:
            case ir.Constant() | ir.LocalValue():
                return term
            case ir.Query():
                return self._through(term, rounds)[0]
            case ir.Count() | ir.Exists() | ir.First() if ir.streams(term.items):
                scans = isinstance(term, ir.Count)
                return term.but(items=self._through(term.items, rounds, scans)[0])
            case ir.Sum() | ir.Best():
                return term.but(items=self._through(term.items, rounds)[0])
            case ir.Compare() if isinstance(term.left.type, ListOf):
                left = self._paid(term.left, rounds)[0]
                return term.but(left=left, right=self.term(term.right, rounds))
            case ir.Contains() if not isinstance(term.items, _OF_KNOWN_SIZE):
                items = self._paid(term.items, rounds, scans=True)[0]
                return term.but(item=self.term(term.item, rounds), items=items)
            case ir.Apply():
                return term.rebuilt(lambda arg: self._argument(arg, rounds))
            case ir.Keeping():
                self._kept_for |= dict.fromkeys(term.locals, rounds)
            case ir.Once():
                rounds = self._kept_for[term.local]
            case ir.FunctionCall():
                term = term.but(function=self._finished(term.function))
            case ir.FormulaCall():
                term = term.but(functions=tuple(map(self._finished, term.functions)))
            case ir.DryRun():
                term = term.but(
                    procedure=self._tried(term.procedure), test=self._finished(term.test)
                )
        term = term.rebuilt(lambda part: self.term(part, rounds))
        work = _work_of_call(term)
        return ir.Charged(term.type, term.span, work, term) if work else term

    def _argument(self, arg: Term, rounds: int) -> Term:
        if isinstance(arg.type, ListOf) and not (ir.streams(arg) or isinstance(arg, ir.Listing)):
            return self._paid(arg, rounds)[0]
        return self.term(arg, rounds)

    def _paid(self, items: Term, rounds: int, scans: bool = False) -> tuple[Term, int]:
        """Meters a pass over a list that is built. Returns the list, and the rounds within."""
        most, metered = most_items(items), self.term(items, rounds)
        within = rounds * (max(1, most // _SCANNED_PER_ROUND) if scans else most)
        if within <= _FREE_ROUNDS:
            return metered, within
        return ir.Paid(items.type, items.span, metered), ROUNDS_PER_UNIT

    def _through(self, items: Term, rounds: int, scans: bool = False) -> tuple[Term, int]:
        """Does what `_paid` does, for a list that may stream."""
        match items:
            case ir.Query():
                scans = scans and _only_compares(items)
                source, rounds = self._through(items.source, rounds, scans)
                where = items.where and self.term(items.where, rounds)
                if items.flat:
                    element, rounds = self._through(items.element, rounds)
                else:
                    element = self.term(items.element, rounds)
                return items.but(source=source, where=where, element=element), rounds
            case ir.Subsets():
                return self.term(items, rounds), ROUNDS_PER_UNIT
            case ir.Let() | ir.Inlined() | ir.Keeping() if ir.streams(items):
                if isinstance(items, ir.Keeping):
                    self._kept_for |= dict.fromkeys(items.locals, rounds)
                body, within = self._through(items.body, rounds, scans)
                if isinstance(items, ir.Let):
                    values = tuple(self.term(value, rounds) for value in items.values)
                    return items.but(values=values, body=body), within
                return items.but(body=body), within
        return self._paid(items, rounds, scans)


def _work_of_call(term: Term) -> int:
    called = ir.functions_called(term)
    if not called:
        return 0
    if not called[0].name:
        return 1  # It is a stage of a move, whose later stages pay for themselves.
    if bodies := [one.body for one in called if one.recursive and one.body]:
        return 1 + max(term.size, *(body.size for body in bodies)) // _PARTS_PER_UNIT
    return term.size // _PARTS_PER_UNIT if term.size > _PARTS_PER_UNIT else 0


def _only_compares(query: ir.Query) -> bool:
    where = query.where
    return isinstance(where, ir.Compare) and not query.flat and where.size <= _PARTS_PER_UNIT // 3
