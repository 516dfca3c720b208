"""Compiles what the features call: the ruleset's expressions, its previews and its distances."""

from collections.abc import Mapping
from typing import Any

from tablerules.bots.compiled import feature_schema as o
from tablerules.bots.compiled.feature_schema import key_of
from tablerules.bots.learning.distances import distance, least
from tablerules.bots.learning.expressions import (
    Expression,
    ExpressionFinder,
    expression_of,
    replaced,
)
from tablerules.bots.learning.preview_writer import Previews
from tablerules.bots.learning.survey import AFTER, OUTCOME, PREVIEW, RIVALS_OUTCOME
from tablerules.compiler.wasm.build import Build
from tablerules.compiler.wasm.term_code import function_of_list
from tablerules.compiler.wasm.translator.parsed_functions import Generated
from tablerules.fast.subset import Array
from tablerules.model.ir.flow import CheckedScore, Flow
from tablerules.model.ir.operations import Reads
from tablerules.model.ir.parts import Parts
from tablerules.model.ir.secrecy import has_secrets, open_locals
from tablerules.model.ir.steps import CheckedAction, ReverseDirection, Turns
from tablerules.model.ir.terms import Listing, Local, Part, Query, Sum, Term, read_local
from tablerules.model.rules import Result
from tablerules.model.types import (
    NUMBER,
    PLAYER,
    CardType,
    ListOf,
    Type,
    Variable,
    certain,
)

_MOST_EXPRESSIONS = 200  # different ones, as each takes time to compile


class ExpressionWriter:
    """Works while the image's memory is in use. Its code checks sight if there are any secrets."""

    def __init__(
        self, build: Build, checked: Flow, variables: Mapping[Variable, o.VariableSchema]
    ) -> None:
        self._build, self._image, self._checked = build, build.image, checked
        self._has_secrets = has_secrets(checked, build.module.rules)
        unknown = self._unknown() if self._has_secrets else set()
        self.previews = Previews(build.module, variables, unknown, self._has_secrets)
        self._functions: dict[int, Generated] = {}
        # Each feature's key, with that of the pick that it is about, or a subject of the survey.
        self.expressions: list[tuple[int, int]] = []

    def _unknown(self) -> set[Local | Reads]:
        """Finds the secrets that sight cannot catch: arguments, and the direction of play."""
        parts, is_open = Parts(self._checked), open_locals(self._checked, self._build.module.rules)
        given = (one for each in parts.actions for one in each.procedure.parameters[1 : each.given])
        unknown: set[Local | Reads] = {one for one in given if not is_open(one)}
        ways = {step.direction for step in parts.steps if isinstance(step, Turns)}
        if len(ways) > 1 or any(isinstance(step, ReverseDirection) for step in parts.steps):
            unknown.add(Reads.TURNS)
        return unknown

    def afters(self, finder: ExpressionFinder) -> Array[o.ExpressionFeature]:
        """Compiles the score lines, the endings, and what else a move may change."""
        flow, found = self._checked, list[dict[str, Any]]()
        lines = [expression_of(("score", one.name), _points(one), one.me) for one in flow.scoring]
        endings = [expression_of(("ending", one.name), one.holds, one.me) for one in flow.endings]
        for expression in (*lines, *endings):
            if expression.term.reads and not self.previews.is_unknown(expression.term):
                is_score = {"is_score": expression in lines}
                found += (one | is_score for one in self._compiled(OUTCOME, [expression]))
                if expression.parameters[1] in expression.term.uses:
                    rivals = self._compiled(RIVALS_OUTCOME, [expression])
                    found += (one | {"is_for_rivals": True} for one in rivals)
        found += self._compiled(AFTER, finder.after_a_move())
        return self._image.array(Array[o.ExpressionFeature], found)

    def distance(self, result: Result) -> Generated | None:
        me = Local("me", PLAYER, self._checked.play.span)
        parts = tuple(
            distance(replaced(one.holds, {one.me: read_local(me, me.span)}))
            for one in self._checked.endings
            if one.result is result and one.holds.reads
        )
        nearest = least(Listing(ListOf(NUMBER), me.span, parts))
        return self._build.function(nearest, [me]) if parts else None

    def preview(self, about: int) -> o.ExpressionFeature:
        key, number = key_of(about, "preview"), len(self.expressions)
        self.expressions.append((key, PREVIEW))
        return self._image.record(o.ExpressionFeature, key=key, number=number)

    def later_stage(self, action: CheckedAction, number: int) -> dict[str, Generated]:
        picks, module, given = (
            action.stages[number],
            self._build.module,
            action.procedure.parameters,
        )
        terms = {"items": picks.items, **({"fewest": picks.size[0]} if picks.size else {})}
        if any(map(self.previews.is_unknown, terms.values())):
            return {}
        return {
            name: function_of_list(module, term, given, self._has_secrets)
            for name, term in terms.items()
        }

    def compile(self, about: int, found: list[Expression]) -> Array[o.ExpressionFeature]:
        return self._image.array(Array[o.ExpressionFeature], self._compiled(about, found))

    def _compiled(self, about: int, found: list[Expression]) -> list[dict[str, Any]]:
        expressions = []
        for key, term, parameters in found:
            if key not in self._functions and len(self._functions) < _MOST_EXPRESSIONS:
                self._functions[key] = self._build.function(term, parameters, self._has_secrets)
            if key in self._functions:
                expressions.append(
                    {
                        "key": key_of(about, key),
                        "number": len(self.expressions),
                        "function": self._functions[key],
                        "what": _what(certain(term.type)),
                        "cost": term.size if self._has_secrets else min(term.size, 40),
                    }
                )
                self.expressions.append((key_of(about, key), about))
        return expressions


def _points(score: CheckedScore) -> Term:
    lines, span = score.lines, score.lines.span
    assert isinstance(lines.type, ListOf)
    line = Local("", lines.type.item, span)
    points = Part(NUMBER, span, read_local(line, span), 1)
    return Sum(NUMBER, span, Query(ListOf(NUMBER), span, line, lines, None, points))


def _what(type_: Type) -> int:
    if isinstance(type_, CardType):
        return o.CARD
    return o.NUMBER if type_ is NUMBER else o.PLAYER if type_ is PLAYER else o.ENUM
