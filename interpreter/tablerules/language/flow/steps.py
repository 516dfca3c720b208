"""Checks the flow: lists of steps, conditions, loops and turns."""

from tablerules.diagnostics.catalogue import MISPLACED
from tablerules.language.context import Scope
from tablerules.language.expressions.operands import expression
from tablerules.language.expressions.queries import loop_heading
from tablerules.language.expressions.sorts import is_ruled_out, supposing
from tablerules.language.flow import actions, effects, procedures
from tablerules.language.lints import pitfalls
from tablerules.model.ir import terms as ir
from tablerules.model.ir.steps import Decide, For, If, Step, Turns, While
from tablerules.model.ir.terms import Constant, Local
from tablerules.model.rules import Asking
from tablerules.model.types import BOOLEAN, NUMBER, PLAYER, ListOf
from tablerules.source.tree import Node, Scalar


def check_steps(scope: Scope, node: Node) -> list[Step]:
    whole = steps = list[Step]()
    open_if: If | None = None  # the one that an `else if` would continue
    unless = scope  # holds where none of its conditions has
    for item in node.each():
        if isinstance(item, Scalar):
            checked, scope = effects.check_effect(scope, item)
            steps += checked
            if checked and isinstance(last := checked[-1], If) and _chooses(last):
                steps = last.then  # with nothing to choose, the rest is left out
        elif "if" in item or "else if" in item:
            step, unless = _if(unless if open_if and "else if" in item else scope, item)
            if "if" in item:
                steps.append(step)
            elif open_if:
                open_if.otherwise.append(step)
            else:
                message = "`else if` must follow an `if` that has no `else`"
                scope.context.report(MISPLACED, item.head, message)
            open_if = None if "else" in item else step
            continue
        else:
            steps += _block(scope, item)
        open_if = None
    pitfalls.in_steps(scope.context, steps)
    return whole


def _chooses(step: If) -> bool:
    return any(isinstance(inner, Decide) for inner in step.then)


def _if(scope: Scope, node: Node) -> tuple[If, Scope]:
    """Returns the step, and the scope of its `else`."""
    condition = expression(scope, node["if"] or node["else if"], BOOLEAN)
    given, unless = supposing(scope, condition), supposing(scope, condition, holds=False)
    then, otherwise = given.steps(node["then"]), unless.steps(node["else"])
    if is_ruled_out(scope):
        condition = Constant(BOOLEAN, condition.span, False)
    then, otherwise = [] if is_ruled_out(given) else then, [] if is_ruled_out(unless) else otherwise
    return If(node.head, condition, then, otherwise), unless


def _block(scope: Scope, node: Node) -> list[Step]:
    span = node.head
    if "for" in node:
        local, items = loop_heading(scope, node["for"])
        return [For(span, local, items, scope.bind(local).steps(node["do"]))]
    if "while" in node:
        condition = expression(scope, node["while"], BOOLEAN)
        return [While(span, condition, scope.steps(node["do"]))]
    if "repeat" in node:
        times = expression(scope, node["repeat"], NUMBER)
        rounds = ir.Range(ListOf(NUMBER), times.span, Constant(NUMBER, span, 1), times)
        return [For(span, Local("round", NUMBER, span), rounds, scope.steps(node["do"]))]
    if "turns" in node:
        return [_turns(scope, node)]
    for kind in Asking:
        if kind.value in node:
            return actions.check_decision(scope, node, kind)
    return []


def _turns(scope: Scope, node: Node) -> Turns:
    span = node.head
    first = expression(scope, node["from"], PLAYER) if node["from"] else Constant(PLAYER, span, 0)
    until = expression(scope, node["until"], BOOLEAN) if node["until"] else None
    me = Local("me", PLAYER, span)
    inner = scope.bind(me)
    body = procedures.turn_triggers(inner, "turn_started", span) + inner.steps(node["do"])
    direction = -1 if node["turns"].word() == "counterclockwise" else 1
    ending = procedures.turn_triggers(inner, "turn_ended", span)
    return Turns(span, me, first, direction, until, body, ending)
