"""Chooses, from some random games, the expressions and previews that a policy is to use."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from tablerules.bots.compiled.feature_schema import key_of
from tablerules.bots.compiled.workspace import ExpressionStats

# What an expression is about, where that is no pick.
POSITION = 0
OUTCOME, RIVALS_OUTCOME, AFTER, PREVIEW = map(key_of, ("outcome", "for rivals", "after", "preview"))
# The effort that those about one thing may take together, for a position or for each move.
_FOR_A_PICK = 700
_BUDGETS = {
    POSITION: 2500,
    OUTCOME: 4000,
    RIVALS_OUTCOME: 400,
    AFTER: 400,
}
_FOR_A_PREVIEW = 5000  # each
_FEW_USES, _USUAL_COST = 20, 200


def chosen(
    expressions: Sequence[tuple[int, int]], stats: Sequence[ExpressionStats]
) -> Iterator[int]:
    """Gives the keys of those that say something new cheaply. Each has a key and a subject."""
    found = defaultdict(list)
    for (key, about), one in zip(expressions, stats, strict=False):
        # What random play hardly meets may yet come up often in good play.
        if one.changes or one.uses < _FEW_USES or about == OUTCOME:
            series = one.series if one.changes else key
            found[about].append((one.cost // max(1, one.uses) or _USUAL_COST, series, key))
    yield from (key for cost, _, key in found.pop(PREVIEW, ()) if cost < _FOR_A_PREVIEW)
    for about, each in found.items():
        left, seen = _BUDGETS.get(about, _FOR_A_PICK), set()
        for cost, series, key in sorted(each):
            if series not in seen and left > 0 and cost < 4 * left:
                seen.add(series)
                yield key
                left -= cost
