"""Writes a ruleset's strategies among the fast engine's fixed data."""

from collections.abc import Iterator, Mapping
from typing import Any

from tablerules.bots.compiled.feature_schema import ExpressionFeature
from tablerules.bots.compiled.strategies import Case, Rule, Strategy
from tablerules.compiler.wasm.build import Build
from tablerules.fast.runtime.rules import Action
from tablerules.fast.subset import Array
from tablerules.model.ir.steps import CheckedAction
from tablerules.model.ir.strategies import CheckedRule, CheckedStrategy
from tablerules.model.rules import REFUSALS, Asking


def write_strategy(
    build: Build, strategy: CheckedStrategy, actions: Mapping[CheckedAction, Action]
) -> Strategy:
    """The image's memory must be in use."""
    image = build.image

    def rules(checked: list[CheckedRule]) -> Array[Rule]:
        each = (image.array(Array[Case], _cases(build, one, actions)) for one in checked)
        return image.array(Array[Rule], ({"cases": cases} for cases in each))

    return image.record(Strategy, prefer=rules(strategy.prefer), avoid=rules(strategy.avoid))


def _cases(
    build: Build, rule: CheckedRule, actions: Mapping[CheckedAction, Action]
) -> Iterator[dict[str, Any]]:
    for case in rule.cases:
        function = build.function(case.merit, case.parameters, blindfold=True)
        merit = build.image.record(ExpressionFeature, function=function)
        if case.action is None:
            fits = (REFUSALS.get(one.kind) == rule.name for one in build.program.decisions)
            decisions = build.image.array(Array[bool], fits)
            yield {"action": build.program.refusal, "decisions": decisions, "merit": merit}
            if rule.name == REFUSALS[Asking.MAY_REPEAT]:
                yield {"is_done": True, "merit": merit}
        elif case.action in actions:
            yield {"action": actions[case.action], "stage": case.stage, "merit": merit}
