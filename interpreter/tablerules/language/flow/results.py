"""Checks how a game ends and is judged: its endings, its results and its measures."""

from tablerules.diagnostics.catalogue import NEVER_RUNS
from tablerules.language.context import Context
from tablerules.language.expressions.conversions import all_players, fit
from tablerules.language.expressions.operands import expression
from tablerules.model.ir import terms as ir
from tablerules.model.ir.flow import CheckedEnding, CheckedMeasure, Flow
from tablerules.model.ir.parts import Parts
from tablerules.model.ir.steps import Decide, EndGame, If, Procedure, Turns
from tablerules.model.ir.terms import Conditional, Constant, Local, Term
from tablerules.model.literals import one_line
from tablerules.model.rules import Result
from tablerules.model.types import BOOLEAN, NUMBER, PLAYER, TEAM, certain
from tablerules.source.tree import Mapping, Node, Scalar


def check_endings(context: Context, node: Node, play: Procedure) -> list[CheckedEnding]:
    """Checks the named endings, and puts the steps into `play` by which they end a game."""
    endings, tests = [], []
    for key, part in _in_order(context, node):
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


def _in_order(context: Context, node: Node) -> list[tuple[Scalar, Node]]:
    # An ending without `if` always holds, so it is judged after those that have one.
    written = list(node.pairs())
    fallbacks = [pair for pair in written if "if" not in pair[1]]
    for key, _ in fallbacks[1:]:
        message = f'this never gives a result, as "{fallbacks[0][0].text}" has no `if` either'
        context.report(NEVER_RUNS, key.span, message, "give one of them an `if`, or remove one")
    ordered = [pair for pair in written if pair not in fallbacks] + fallbacks
    return written if ordered == written or context.runs_as_version_1() else ordered


def settle_results(context: Context, flow: Flow) -> None:
    """Works out how the seats are judged for which no ending holds."""
    rules, lines = context.rules, [*flow.scoring, *flow.tie_breaks]
    scores_differ = any(line.me in line.lines.uses for line in lines)
    if any(ending.result is Result.WIN for ending in flow.endings):
        is_shared = not scores_differ and all(one.me not in one.holds.uses for one in flow.endings)
        rules.needs_goal = rules.has_one_side or (is_shared and not context.runs_as_version_1())
    if 0 < rules.teams < rules.players and not rules.needs_goal:
        partners_differ = any(_tells_partners_apart(line.lines, line.me) for line in lines)
        rules.ranks_teams = partners_differ and not context.runs_as_version_1()


def _tells_partners_apart(term: Term, me: Local) -> bool:
    """Says whether it reads the player, other than as `me.team`."""
    is_team = isinstance(term, ir.Column) and term.type is TEAM and ir.is_local(term.row, me)
    if is_team or me not in term.uses:
        return False
    return ir.is_local(term, me) or any(_tells_partners_apart(part, me) for part in term.parts)


def _for_anyone(context: Context, ending: CheckedEnding) -> Term:
    me, span = ending.me, ending.holds.span
    if me not in ending.holds.uses:
        return ending.holds
    seats = all_players(context, span)
    found = ir.Query(seats.type, span, me, seats, ending.holds, ir.read_local(me, span))
    return ir.Exists(BOOLEAN, span, found)


def _put_in(play: Procedure, test: If) -> None:
    """Puts the test after each turn or, in a game without turns, before each decision."""
    parts = Parts(Flow(Procedure("", play.span, []), play, [], []))
    turns = [step for step in parts.steps if isinstance(step, Turns)]
    for step in turns:
        step.ending.append(test.but(then=[*test.then], otherwise=[]))
    if turns:
        return
    for block in parts.blocks():
        for place in reversed(range(len(block))):
            if isinstance(block[place], Decide):
                block.insert(place, test.but(then=[*test.then], otherwise=[]))


def check_measures(context: Context, node: Node) -> list[CheckedMeasure]:
    measures = []
    for key, part in node.pairs():
        span, me = part.span, Local("me", PLAYER, part.span)
        scope = context.scope().bind(me)
        value = expression(scope, part["is"] if isinstance(part, Mapping) else part)
        if is_share := certain(value.type) is BOOLEAN:
            one, zero = (Constant(NUMBER, span, number) for number in (1, 0))
            value = Conditional(NUMBER, span, fit(scope, value, BOOLEAN), one, zero)
        measures.append(CheckedMeasure(one_line(key.text), me, fit(scope, value, NUMBER), is_share))
    return measures
