"""Turns an action's choices and conditions into terms for what may be picked at each stage.

A pick is legal if its own conditions hold and the later stages can be completed.
"""

from dataclasses import replace

from tablerules.model.ir import terms as ir
from tablerules.model.ir.steps import CheckedAction, CheckedChoice, CheckedCondition, LegalPicks
from tablerules.model.ir.term_analysis import ignores_order, most_items
from tablerules.model.ir.terms import Function, Local, Term, read_local
from tablerules.model.types import BOOLEAN, NUMBER, ListOf, Type


def with_legal_picks(action: CheckedAction) -> CheckedAction:
    first, stages = _stages(action)
    return replace(action, possible=first, stages=[stage.picks() for stage in stages])


def has_a_move(action: CheckedAction, args: tuple[Term, ...]) -> Term:
    """Returns a test of whether the action could be taken with these arguments."""
    span = action.procedure.span
    first, stages = _stages(action)
    test = _all_of(first, *(stage.can_be_completed() for stage in stages[:1]))
    given = action.procedure.parameters[: action.given]
    function = Function("", given, test or ir.Constant(BOOLEAN, span, True))
    return ir.FunctionCall(BOOLEAN, span, function, args)


def as_offered(choice: CheckedChoice) -> CheckedChoice:
    """Folds the choice's `if` into its list and its size, which then leave nothing to decide."""
    when, span = choice.when, choice.source.span
    if when is None:
        return choice

    def unless_left_out(term: Term, type_: Type, otherwise: object) -> Term:
        return ir.Conditional(type_, span, when, term, ir.Constant(type_, span, otherwise))

    if choice.size is None:
        source = unless_left_out(choice.source, ListOf(choice.local.type), (None,))
        return choice._replace(source=source)
    fewest, most = (unless_left_out(end, NUMBER, 0) for end in choice.size)
    source = unless_left_out(choice.source, choice.source.type, ())
    return choice._replace(source=source, size=(fewest, most))


def _stages(action: CheckedAction) -> tuple[Term | None, list["_StageTerms"]]:
    """Returns the conditions that need no choice, and the stages."""
    first, *by_choice = action.conditions_at()
    stages: list[_StageTerms] = []
    used_later: set[Local] = set()
    choices = [*map(as_offered, action.choices)]
    for choice, conditions in zip(choices[::-1], by_choice[::-1], strict=True):
        goes_on = _as_call(action, stages[-1].can_be_completed()) if stages else None
        stages.append(_StageTerms(choice, conditions, goes_on, choice.local in used_later))
        for part in (choice.source, *(choice.size or ()), *conditions):
            used_later |= part.uses
    return _all_of(*map(holds, first)), stages[::-1]


def holds(condition: CheckedCondition) -> Term:
    if condition.when is None:
        return condition.that
    exempt = ir.Not(BOOLEAN, condition.span, condition.when)
    return ir.AnyOf(BOOLEAN, condition.span, (exempt, condition.that))


def _all_of(*tests: Term | None) -> Term | None:
    given = tuple(test for test in tests if test)
    return ir.AllOf(BOOLEAN, given[0].span, given) if len(given) > 1 else next(iter(given), None)


def _as_call(action: CheckedAction, test: Term) -> Term:
    """Makes the test a function that the inliner may copy, as each earlier stage needs it."""
    parameters = [local for local in action.procedure.parameters if local in test.uses]
    args = tuple(read_local(local, test.span) for local in parameters)
    return ir.FunctionCall(BOOLEAN, test.span, Function("", parameters, test), args)


class _StageTerms:
    def __init__(
        self,
        choice: CheckedChoice,
        conditions: list[CheckedCondition],
        goes_on: Term | None,
        matters_later: bool,
    ) -> None:
        self.choice, self.conditions, self.span = choice, conditions, choice.source.span
        # Where later stages ignore the pick, one look at them serves for all items.
        self.each_goes_on = goes_on if matters_later else None
        self.all_go_on = None if matters_later else goes_on
        self.test = _all_of(*map(holds, conditions), self.each_goes_on)
        self.named: dict[Local, Term] = {}

    def picks(self) -> LegalPicks:
        if size := self.choice.size:
            accepts = _all_of(self.test, self.all_go_on)
            orderless = not self.test or ignores_order(self.test, self.choice.local)
            return LegalPicks(self.choice.source, size, accepts, not self.test, orderless)
        return LegalPicks(self._allowed(), None, None, not self.test)

    def can_be_completed(self) -> Term:
        items, size = self.choice.source, self.choice.size
        if size and not self.test:
            found = self._has_enough(*size)
        else:
            items = ir.Subsets(ListOf(items.type), self.span, items, *size) if size else items
            found = ir.Exists(BOOLEAN, self.span, self._passing(items, self.test))
        return _all_of(found, self.all_go_on) or found

    def _has_enough(self, fewest: Term, most: Term) -> Term:
        span = self.span
        low, high = Local("fewest", NUMBER, span), Local("most", NUMBER, span)
        least, greatest = read_local(low, span), read_local(high, span)
        pairs = (
            (least, ir.Count(NUMBER, span, self.choice.source)),
            (least, greatest),
            (ir.Constant(NUMBER, span, 0), greatest),
        )
        tests = tuple(ir.Compare(BOOLEAN, span, "<=", *pair) for pair in pairs)
        values = fewest, least if most is fewest else most
        return ir.Let(BOOLEAN, span, (low, high), values, ir.AllOf(BOOLEAN, span, tests))

    def _allowed(self) -> Term:
        """Lists the legal items. A condition whose `if` ignores the pick gets a pass of its own."""
        items, local = self.choice.source, self.choice.local
        tests: list[Term] = []
        for condition in self.conditions:
            when = condition.when
            if not when or local in when.uses or self.choice.sets:
                tests.append(holds(condition))
            else:
                items, tests = self._name(self._passing(items, _all_of(*tests))), []
                items = self._fork(items, when, self._passing(items, condition.that), items)
        items = self._passing(items, _all_of(*tests, self.each_goes_on))
        if self.all_go_on:
            items = self._name(items)
            items = self._fork(items, self.all_go_on, items, ir.Constant(items.type, self.span, ()))
        if not self.named:
            return items
        return ir.Let(items.type, self.span, tuple(self.named), tuple(self.named.values()), items)

    def _passing(self, items: Term, test: Term | None) -> Term:
        local = self.choice.local
        item = read_local(local, self.span)
        return ir.Query(items.type, self.span, local, items, test, item) if test else items

    def _name(self, items: Term) -> Term:
        local = Local("items", items.type, self.span, longest=most_items(self.choice.source))
        self.named[local] = items
        return read_local(local, self.span)

    def _fork(self, items: Term, test: Term, then: Term, otherwise: Term) -> Term:
        """Chooses between two lists, and skips the test if no item is left, as it may then fail."""
        tests = test.tests if isinstance(test, ir.AllOf) else (test,)
        test = ir.AllOf(BOOLEAN, self.span, (ir.Exists(BOOLEAN, self.span, items), *tests))
        return ir.Conditional(items.type, self.span, test, then, otherwise)
