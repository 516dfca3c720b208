"""Evaluates the ruleset's own expressions on what a seat knows, and makes features of them."""

from tablerules.bots.compiled import feature_schema as o
from tablerules.bots.compiled.feature_schema import ExpressionFeature
from tablerules.bots.compiled.features.values import AS_SEEN, encode_card, seats_away
from tablerules.bots.compiled.network import NO_ROW, hashed, row_of
from tablerules.bots.compiled.workspace import FAULT_EFFORT, add_flag, add_number, workspace
from tablerules.diagnostics.limits import WORK_PER_MOVE
from tablerules.fast.runtime.base import NONE, refuel, work
from tablerules.fast.runtime.lists import release
from tablerules.fast.runtime.table import table
from tablerules.fast.subset import Stop, inline

UNKNOWN = NONE + 1  # in place of an expression's value
_CALL_EFFORT, _FUEL_EFFORT = 25, 4


def evaluate(expression: ExpressionFeature, pick: int, before: int, earlier: int) -> int:
    """Gives the expression's value, or `UNKNOWN` if that takes a secret or it goes wrong."""
    top, value = table.top, UNKNOWN
    refuel()
    work.viewer, work.notes_hidden_reads, work.has_read_hidden = workspace.seat, True, False
    try:
        value = expression.function(workspace.seat, pick, before, earlier)
    except Stop:
        workspace.effort += FAULT_EFFORT
    work.notes_hidden_reads = False
    if work.has_read_hidden:
        value = UNKNOWN
        work.epoch += 1  # a cached result may hold the secret
    release(top)
    workspace.effort += _CALL_EFFORT + expression.cost + _FUEL_EFFORT * (WORK_PER_MOVE - work.fuel)
    return value


@inline
def is_in_use(expression: ExpressionFeature) -> bool:
    """Says whether the training is still choosing, or chose the expression and gave it a row."""
    policy = workspace.policy
    was_growing, policy.is_growing = policy.is_growing, False
    row = row_of(policy, expression.key)
    policy.is_growing = was_growing
    return row != NO_ROW or len(workspace.stats) > 0


def evaluate_and_note(expression: ExpressionFeature, pick: int, before: int, earlier: int) -> int:
    """Evaluates an expression, and keeps its statistics while the training is choosing."""
    effort = workspace.effort
    value = evaluate(expression, pick, before, earlier)
    note_use(expression, value, workspace.effort - effort)
    return value


@inline
def note_use(expression: ExpressionFeature, value: int, effort: int) -> None:
    if workspace.stats:
        stats = workspace.stats[expression.number]
        stats.first = stats.first if stats.uses else value
        stats.uses += 1
        stats.cost += effort
        stats.changes += value != stats.first
        stats.series = hashed(stats.series, value)


def encode_expression(expression: ExpressionFeature, pick: int, before: int, earlier: int) -> None:
    value, what = evaluate_and_note(expression, pick, before, earlier), expression.what
    if value <= UNKNOWN or what == o.ENUM:
        add_flag(expression.key, value)
    elif what == o.NUMBER:
        add_number(expression.key, value)
    elif what == o.PLAYER:
        add_flag(expression.key, seats_away(value))
    else:
        encode_card(expression.key, value, AS_SEEN)
