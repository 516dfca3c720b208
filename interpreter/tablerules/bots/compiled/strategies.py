"""Follows a ruleset's strategy: narrows a seat's moves to those that its rules leave."""

from tablerules.bots.compiled.feature_schema import ExpressionFeature
from tablerules.bots.compiled.features.expressions import UNKNOWN, evaluate
from tablerules.bots.compiled.workspace import workspace
from tablerules.fast.runtime.base import NONE, Items
from tablerules.fast.runtime.lists import new_list
from tablerules.fast.runtime.rules import DONE, Action
from tablerules.fast.runtime.table import Group, draft_of, table
from tablerules.fast.subset import Array, Record


class Case(Record):
    """A rule as it applies to one compiled action."""

    action: Action
    stage: int
    decisions: Array[bool]  # for a refusal: those in which it has the rule's word
    is_done: bool  # it is about ending a choice of several
    merit: ExpressionFeature  # gives none where the rule does not hold


Rule = Array[Case]


class Strategy(Record):
    prefer: Array[Rule]
    avoid: Array[Rule]


def allowed_moves(strategy: Strategy, seat: int) -> Items:
    """Says of each move whether the strategy leaves it. At least one is left."""
    workspace.seat = seat
    count = draft_of(seat).count
    allowed, merits, left = new_list(count), new_list(count), count
    for rule in strategy.prefer:
        best = _rate(rule, seat, merits)
        if best != NONE:
            for move, merit in enumerate(merits):
                allowed[move] = merit == best
            return allowed
    for move in range(count):
        allowed[move] = True
    for rule in strategy.avoid:
        best, barred = _rate(rule, seat, merits), 0
        for move, merit in enumerate(merits):
            barred += allowed[move] and merit == best
        if best != NONE and barred < left:
            left -= barred
            for move, merit in enumerate(merits):
                allowed[move] &= merit != best
    return allowed


def _rate(rule: Rule, seat: int, merits: Items) -> int:
    """Fills in each move's merit, or none. Returns the greatest."""
    move, best = 0, NONE
    for group in draft_of(seat).groups:
        for item in group.items:
            merits[move] = NONE
            for case in rule:
                if _concerns(case, group):
                    last = len(group.bound) - 1
                    merit = evaluate(
                        case.merit, item, group.bound[last], group.bound[max(0, last - 1)]
                    )
                    merits[move] = NONE if merit == UNKNOWN else merit
                    workspace.has_skipped |= merit == UNKNOWN
            best = max(best, merits[move])
            move += 1
    return best


def _concerns(case: Case, group: Group) -> bool:
    stage, decision = group.stage, table.decision
    if case.is_done or stage.picks == DONE:
        return case.is_done and stage.picks == DONE
    if case.action != stage.action or decision is None:
        return False
    return case.decisions[decision.number] if case.action.is_refusal else case.stage == stage.number
