"""Checks the score lines, and makes of them what `score(player)` calls.

Within a score line, `score` adds up the other lines. Only one line may read it, as two would each
be a part of what the other reads.
"""

from collections.abc import Iterable, Iterator
from itertools import groupby

from tablerules.diagnostics.catalogue import READS_ITSELF
from tablerules.diagnostics.diagnostic import Diagnostic
from tablerules.diagnostics.span import Span
from tablerules.language.context import Context
from tablerules.language.expressions.conversions import list_of_one, mapped
from tablerules.language.expressions.live_fields import LiveRead
from tablerules.language.expressions.operands import expression
from tablerules.language.expressions.queries import bundle, loop_heading
from tablerules.model.ir import terms as ir
from tablerules.model.ir.flow import CheckedScore
from tablerules.model.ir.parts import terms_from, terms_of_action
from tablerules.model.ir.score_calls import Reached, Score, is_score, reached_from, reads_score
from tablerules.model.ir.steps import CheckedAction
from tablerules.model.ir.terms import Constant, Function, Local, Term, functions_called, read_local
from tablerules.model.literals import one_line
from tablerules.model.types import NONE, NUMBER, PLAYER, ListOf
from tablerules.source.tree import Mapping, Node, Scalar


def check_scoring(context: Context, node: Node) -> list[CheckedScore]:
    """Must come before all else that can read the score."""
    lines: dict[Scalar, CheckedScore] = {}
    readers: list[Scalar] = []
    context.score = _score(node.span, [])  # It only shows which lines read the score.
    for key, part in node.pairs():
        lines[key], is_reader = _line_apart(context, key, part)
        if is_reader:
            readers.append(key)
    context.score = _score(node.span, (lines[key] for key in lines if key not in readers))
    if circles := [*_circles(context, [lines[key] for key in readers])]:
        context.diagnostics += circles
        return list(lines.values())
    for key in readers:
        lines[key], _ = _line_apart(context, key, node[key.text])
    context.score = _score(node.span, lines.values()) if lines else None
    return list(lines.values())


def check_score_line(context: Context, key: Scalar, node: Node) -> CheckedScore:
    span, me = node.span, Local("me", PLAYER, node.span)
    scope = context.scope().bind(me)
    source = node["points"] if isinstance(node, Mapping) else node
    if not node["for"]:
        points = expression(scope, source, NUMBER)
        line = bundle(span, Constant(NONE, span, None), points)
        return CheckedScore(one_line(key.text), me, list_of_one(line), None)
    local, items = loop_heading(scope, node["for"])
    points = expression(scope.bind(local), source, NUMBER)
    line = bundle(span, read_local(local, span), points)
    return CheckedScore(one_line(key.text), me, mapped(span, line, local, items), local.type)


def _line_apart(context: Context, key: Scalar, node: Node) -> tuple[CheckedScore, bool]:
    """Checks a line, and says whether it reads the score.

    The functions that do are checked anew for other callers, to whom `score` means all lines.
    """
    forms, calls = len(context.forms), context.score_calls
    line = check_score_line(context, key, node)
    if context.score_calls == calls:
        return line, False
    for form, made in list(context.forms.items())[forms:]:
        if isinstance(made, Function) and made.body and reads_score(made.body):
            assert isinstance(form, tuple)
            context.forms[(*form, line)] = context.forms.pop(form)
    return line, True


def _score(span: Span, lines: Iterable[CheckedScore]) -> Score:
    player = Local("player", PLAYER, span)
    functions = (Function(line.name, [line.me], _points(line.lines)) for line in lines)
    points: list[Term] = [
        ir.FunctionCall(NUMBER, one.parameters[0].span, one, (read_local(player, span),))
        for one in functions
    ]
    total = ir.Sum(NUMBER, span, ir.Listing(ListOf(NUMBER), span, tuple(points)))
    return Score("score", [player], total)


def _points(lines: Term) -> Term:
    """The total of a list of bundles, each of an item and its points."""
    match lines:
        case ir.Listing(items=[ir.Bundle(items=[_, points])]):
            return points
        case ir.Query(element=ir.Bundle(items=[_, points])):
            return ir.Sum(NUMBER, lines.span, lines.but(type=ListOf(NUMBER), element=points))
    return Constant(NUMBER, lines.span, 0)  # The line has a mistake.


def _circles(context: Context, readers: list[CheckedScore]) -> Iterator[Diagnostic]:
    earlier: tuple[CheckedScore, Reached] | None = None
    for line in readers:
        calls = [one for one in reached_from(line.lines, line.me) if is_score(one.term)]
        if own := next((one for one in calls if _needs_the_line(context, one)), None):
            message = f'the score line "{line.name}" would read itself, as a part of this score'
            mend = (
                "give the other lines' points a name under `functions`, and read that here; "
                "or read the score in an ending or a tie-break"
            )
            yield READS_ITSELF.at(own.term.span, message, _chain(line, own), mend)
        elif calls and earlier:
            message = f'the score lines "{earlier[0].name}" and "{line.name}" would read each other'
            chains = _chain(line, calls[0], earlier[0]), _chain(*earlier, line)
            mend = "only one line can read the score: join the two, or let one read a function"
            yield READS_ITSELF.at(calls[0].term.span, message, *chains, mend)
        elif calls:
            earlier = line, calls[0]


def _needs_the_line(context: Context, call: Reached) -> bool:
    """Says whether it asks for the line's own player, or for a part that must have all lines.

    A live field and an action's condition are the same for everything that reads them.
    """
    actions = (one for one in context.forms.values() if isinstance(one, CheckedAction))
    asked = terms_from([term for action in actions for term in terms_of_action(action)])
    return (
        call.is_mine(call.term.parts[0])
        or any(isinstance(one, LiveRead) for one in call.calls)
        or any(is_score(term) and term.span == call.term.span for term in asked)
    )


def _chain(line: CheckedScore, call: Reached, part: CheckedScore | None = None) -> str:
    # A live field is two functions of one name.
    links = groupby((*call.calls, call.term), key=lambda one: functions_called(one)[0].name)
    read = ", which reads ".join(f"{name} at {next(calls).span}" for name, calls in links)
    return f'"{line.name}" reads {read}, which adds up "{(part or line).name}"'
