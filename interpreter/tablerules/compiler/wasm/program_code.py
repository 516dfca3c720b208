"""Writes a whole ruleset: each procedure and action once, the scoring and the endings."""

from collections.abc import Sequence
from functools import partial

from tablerules.compiler.wasm.action_code import write_action, write_refusal
from tablerules.compiler.wasm.flow_code import ProcedureWriter
from tablerules.compiler.wasm.module import SubsetModule
from tablerules.compiler.wasm.term_code import (
    function_of,
)
from tablerules.diagnostics.span import Span
from tablerules.fast.hand_over import FrameLayout, FrameMap
from tablerules.fast.runtime import rules as fixed
from tablerules.fast.runtime.base import NOTHING, Items
from tablerules.fast.subset import Array
from tablerules.model.ir import steps as ir
from tablerules.model.ir.flow import CheckedEnding, CheckedScore, Flow
from tablerules.model.ir.steps import CheckedAction, Procedure, Step
from tablerules.model.ir.terms import Function
from tablerules.model.rules import Result

_RESULTS = {
    Result.WIN: fixed.WIN,
    Result.LOSE: fixed.LOSE,
    Result.DRAW: fixed.DRAW,
    None: fixed.BY_SCORE,
}


class ProgramWriter:
    def __init__(self, module: SubsetModule, watched: Sequence[Span] | None = None) -> None:
        self.module = module
        # Counts of the turns begun, and then of how often a step at each watched place has run.
        size = 0 if watched is None else 1 + len(watched)
        room = module.cache_room(8 * size)
        self.counts = NOTHING if room is None else Items.at(room, size)
        self.counted = {span: n for n, span in enumerate(watched or (), 1) if self.counts}
        self.decisions: list[ir.Decide] = []  # by their numbers
        self.frames = FrameMap()
        self.actions = self.frames.actions
        self.frames.refusal = self.refusal = write_refusal(module)

    def write(self, flow: Flow) -> None:
        module, span = self.module, flow.play.span
        parts = (flow.setup, flow.play)
        steps: list[Step] = [ir.Call(one.span, one.name, (one,), None, ()) for one in parts]
        fixed.rules.game = self.procedure(Procedure("", span, [], [*steps, ir.EndGame(span)]))
        self.frames.beginnings = {flow.setup: steps[0], flow.play: steps[1]}
        fixed.rules.scoring = self._score_rules(flow.scoring)
        fixed.rules.tie_breaks = self._score_rules(flow.tie_breaks)
        fixed.rules.endings = module.image.array(
            Array[fixed.Ending], map(self._ending, flow.endings)
        )
        module.finish()
        # A choice of several may offer two groups, and a refusal is one more.
        module.image.add_table(max((2 * len(one.offers) + 1 for one in self.decisions), default=0))

    def _score_rules(self, scores: list[CheckedScore]) -> Array[fixed.ScoreRule]:
        lines = (function_of(self.module, Function("", [one.me], one.lines)) for one in scores)
        return self.module.image.array(Array[fixed.ScoreRule], ({"lines": one} for one in lines))

    def _ending(self, ending: CheckedEnding) -> dict[str, object]:
        holds = function_of(self.module, Function("", [ending.me], ending.holds))
        return {"holds": holds, "result": _RESULTS[ending.result]}

    def procedure(self, procedure: Procedure) -> fixed.Procedure:
        layouts = self.frames.layouts
        if procedure not in layouts:
            layouts[procedure] = FrameLayout(self.module.image.record(fixed.Procedure))
            self.module.write_later(
                partial(ProcedureWriter(self, layouts[procedure]).write, procedure)
            )
        return layouts[procedure].record

    def action(self, checked: CheckedAction) -> fixed.Action:
        if checked not in self.actions:
            steps = self.procedure(checked.procedure) if checked.procedure.body else None
            self.actions[checked] = write_action(self.module, checked, steps)
            self.actions[checked].index = len(self.actions) - 1
        return self.actions[checked]
