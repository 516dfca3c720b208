"""Checks the author's measures: figures about a finished game that change nothing in it."""

from tablerules.language.context import Context
from tablerules.language.expressions.conversions import fit
from tablerules.language.expressions.operands import expression
from tablerules.model.ir.flow import CheckedMeasure
from tablerules.model.ir.terms import Conditional, Constant, Local
from tablerules.model.literals import one_line
from tablerules.model.types import BOOLEAN, NUMBER, PLAYER, certain
from tablerules.source.tree import Mapping, Node


def check_measures(context: Context, node: Node) -> list[CheckedMeasure]:
    measures = []
    for key, part in node.pairs():
        span, me = part.span, Local("me", PLAYER, part.span)
        scope = context.scope().bind(me)
        value = expression(scope, part["is"] if isinstance(part, Mapping) else part)
        if certain(value.type) is BOOLEAN:
            one, zero = (Constant(NUMBER, span, number) for number in (1, 0))
            value = Conditional(NUMBER, span, fit(scope, value, BOOLEAN), one, zero)
        measures.append(CheckedMeasure(one_line(key.text), me, fit(scope, value, NUMBER)))
    return measures
