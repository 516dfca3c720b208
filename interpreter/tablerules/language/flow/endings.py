"""Checks the named endings, and puts the steps into `play` by which they end a game."""

from tablerules.diagnostics.catalogue.rule_problems import NEVER_RUNS
from tablerules.language.context import Context
from tablerules.language.expressions.operands import expression
from tablerules.model.ir import terms as ir
from tablerules.model.ir.flow import CheckedEnding, Flow
from tablerules.model.ir.parts import Parts
from tablerules.model.ir.steps import Decide, EndGame, If, Procedure, Turns
from tablerules.model.ir.terms import Local, Term
from tablerules.model.literals import one_line
from tablerules.model.rules import Result
from tablerules.model.types import BOOLEAN, PLAYER, ListOf
from tablerules.source.tree import Node


def check_endings(context: Context, node: Node, play: Procedure) -> list[CheckedEnding]:
    endings, tests, always = [], [], None
    for key, part in node.pairs():
        if always:
            message = f'this never gives a result, as "{always}" has no `if` and always holds'
            context.report(
                NEVER_RUNS, key.span, message, f'give "{always}" an `if`, or put it last'
            )
        always = always or (None if "if" in part else one_line(key.text))
        me = Local("me", PLAYER, key.span)
        holds: Term = ir.Constant(BOOLEAN, key.span, True)
        if part["if"]:
            holds = expression(context.scope().bind(me), part["if"], BOOLEAN)
        result = next((one for one in Result if one == part["result"].word()), None)
        endings.append(CheckedEnding(one_line(key.text), me, holds, result))
        if part["if"] and part["tested"].word() != "at the end":
            tests.append(_for_anyone(context, endings[-1]))
    if tests:
        span = node.head
        _put_in(play, If(span, ir.AnyOf(BOOLEAN, span, tuple(tests)), [EndGame(span)], []))
    return endings


def _for_anyone(context: Context, ending: CheckedEnding) -> Term:
    me, span = ending.me, ending.holds.span
    if me not in ending.holds.uses:
        return ending.holds
    seats = ir.Constant(ListOf(PLAYER), span, tuple(range(context.rules.players)))
    found = ir.Query(seats.type, span, me, seats, ending.holds, ir.read_local(me, span))
    return ir.Exists(BOOLEAN, span, found)


def _put_in(play: Procedure, test: If) -> None:
    """After each turn or, in a game without turns, before each decision."""
    parts = Parts(Flow(Procedure("", play.span, []), play, [], []))
    turns = [step for step in parts.steps if isinstance(step, Turns)]
    for step in turns:
        step.ending.append(test.but(then=[*test.then], otherwise=[]))
    for block in parts.blocks() if not turns else ():
        for place in reversed(range(len(block))):
            if isinstance(block[place], Decide):
                block.insert(place, test.but(then=[*test.then], otherwise=[]))
