"""Completes `after`, `can` and `repeated`, which need the whole flow."""

from functools import partial

from tablerules.language.ahead.dry_run_plans import DryRunPlanner, dry_runs_of
from tablerules.language.ahead.flow_origins import FlowOrigins
from tablerules.language.ahead.repetitions import keep_records
from tablerules.language.context import Context
from tablerules.language.flow.actions import check_action_steps
from tablerules.model.ir.flow import Flow
from tablerules.model.ir.parts import Parts
from tablerules.model.ir.steps import CheckedAction
from tablerules.model.types import MISTAKE


def complete_looks_ahead(context: Context, flow: Flow) -> None:
    actions = _sound_actions(context)
    if not context.has_errors() and (context.positions or any(map(dry_runs_of, actions))):
        if context.positions:
            parts = Parts(flow)
            keep_records(context, parts, actions, FlowOrigins(context.rules, parts))
        _plan_dry_runs(context, flow, planned := set[CheckedAction]())
    else:
        planned = {*actions}
    # A sentence or an example may yet ask about an action with arguments of other types.
    context.plan_dry_runs = partial(_plan_dry_runs, context, flow, planned)


def _plan_dry_runs(context: Context, flow: Flow, planned: set[CheckedAction]) -> None:
    actions = [one for one in _sound_actions(context) if one not in planned and dry_runs_of(one)]
    planned.update(actions)
    if actions and not context.has_errors():
        planner = DryRunPlanner(context, FlowOrigins(context.rules, Parts(flow)), actions)
        for dry_run in (one for action in actions for one in dry_runs_of(action)):
            planner.plan(dry_run)


def _sound_actions(context: Context) -> list[CheckedAction]:
    """Lists the actions whose arguments have types, with their steps even if none offers them."""
    while True:
        actions = [one for one in context.forms.values() if isinstance(one, CheckedAction)]
        if not sum(check_action_steps(context, action) for action in actions):
            break
    return [
        action
        for action in actions
        if all(local.type is not MISTAKE for local in action.procedure.parameters)
    ]
