"""Checks the flow: lists of steps, conditions, loops and turns."""

from tablerules.diagnostics.catalogue.rule_problems import MISPLACED
from tablerules.language.context import Scope
from tablerules.language.expressions.operators import expression, loop_heading
from tablerules.language.flow import actions, effects, procedures
from tablerules.language.lints import pitfalls
from tablerules.language.terms import For, If, Local, Step, Term, Turns, While, constant
from tablerules.model.rules import Asking
from tablerules.model.types import BOOLEAN, NUMBER, PLAYER, ListOf
from tablerules.source.tree import Node, Scalar


def check_steps(scope: Scope, node: Node) -> list[Step]:
    steps: list[Step] = []
    open_if: If | None = None  # the one that an `else if` would continue
    for item in node.each():
        if isinstance(item, Scalar):
            checked, scope = effects.check_effect(scope, item)
            steps += checked
        elif "if" in item or "else if" in item:
            step = _if(scope, item)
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
    scope.context.diagnostics += pitfalls.in_steps(scope.context, steps)
    return steps


def _if(scope: Scope, node: Node) -> If:
    condition = expression(scope, node["if"] or node["else if"], BOOLEAN)
    return If(
        node.head, condition, check_steps(scope, node["then"]), check_steps(scope, node["else"])
    )


def _block(scope: Scope, node: Node) -> list[Step]:
    span = node.head
    if "for" in node:
        local, items = loop_heading(scope, node["for"])
        return [For(span, local, items, check_steps(scope.bind(local), node["do"]))]
    if "while" in node:
        condition = expression(scope, node["while"], BOOLEAN)
        return [While(span, condition, check_steps(scope, node["do"]))]
    if "repeat" in node:
        times = expression(scope, node["repeat"], NUMBER)
        rounds = Term("range", ListOf(NUMBER), times.span, constant(1, NUMBER, span), times)
        return [For(span, Local("round", NUMBER, span), rounds, check_steps(scope, node["do"]))]
    if "turns" in node:
        return [_turns(scope, node)]
    for kind in Asking:
        if kind.value in node:
            return actions.check_decision(scope, node, kind)
    return []


def _turns(scope: Scope, node: Node) -> Turns:
    span = node.head
    first = expression(scope, node["from"], PLAYER) if node["from"] else constant(0, PLAYER, span)
    until = expression(scope, node["until"], BOOLEAN) if node["until"] else None
    me = Local("me", PLAYER, span)
    inner = scope.bind(me)
    body = procedures.turn_triggers(inner, "turn_started", span) + check_steps(inner, node["do"])
    direction = -1 if node["turns"].word() == "counterclockwise" else 1
    ending = procedures.turn_triggers(inner, "turn_ended", span)
    return Turns(span, me, first, direction, until, body, ending)
