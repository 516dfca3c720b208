"""How much work a part of the rules usually is, in items looked at.

Bots share out their thinking by it. It depends on the checked IR alone, so no pass changes a move.
"""

from tablerules.diagnostics.limits import WORK_PER_MOVE
from tablerules.model.ir import terms as ir
from tablerules.model.ir.estimates import most_items
from tablerules.model.ir.parts import terms_of_action
from tablerules.model.ir.steps import CheckedAction
from tablerules.model.ir.terms import Function, Term

_USUAL_ITEMS = 3  # in a list of which only play will tell
_USUAL_SUBSETS = 50


class Effort:
    def __init__(self) -> None:
        self._of_body: dict[Function, float] = {}

    def of_term(self, term: Term) -> float:
        bodies = [*map(self._of_function, ir.functions_called(term))]
        work = sum(bodies) / len(bodies) if bodies else 0
        if isinstance(term, ir.Query):
            each = 1 + sum(map(self.of_term, term.parts[1:]))
            work += self.of_term(term.source) + _usual_items(term.source) * each
        else:
            work += sum(map(self.of_term, term.parts))
        return min(work, WORK_PER_MOVE)

    def of_offer(self, action: CheckedAction) -> float:
        """Of listing its first picks."""
        items = _usual_items(action.choices[0].source) if action.choices else 1
        return items * sum(map(self.of_term, terms_of_action(action)))

    def _of_function(self, function: Function) -> float:
        if function not in self._of_body:
            self._of_body[function] = 0  # for its calls of itself
            rounds = _USUAL_ITEMS if function.recursive else 1
            self._of_body[function] = rounds * self.of_term(function.body) if function.body else 0
        return self._of_body[function]


def _usual_items(items: Term) -> int:
    match items:
        case ir.Constant():
            return most_items(items)
        case ir.Subsets():
            return _USUAL_SUBSETS
        case ir.Range(low=ir.Constant(value=int(low)), high=ir.Constant(value=int(high))):
            return max(0, high - low + 1)
    return min(most_items(items), _USUAL_ITEMS)
