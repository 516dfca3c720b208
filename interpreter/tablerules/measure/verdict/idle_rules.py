"""Finds the rules that never came into play, in any arm."""

import os
from typing import NamedTuple

from tablerules.compiler.loader import Compiled
from tablerules.diagnostics.span import Span
from tablerules.measure.job.driver import blocks_of
from tablerules.measure.rows import measures as m
from tablerules.measure.stats.tally import Tally
from tablerules.model.ir import steps as ir
from tablerules.model.ir.parts import Parts, entered, steps_from
from tablerules.model.ir.terms import Constant
from tablerules.model.literals import one_line
from tablerules.model.types import ScriptType, certain

_QUOTED = 48  # characters


class IdleRule(NamedTuple):
    """The fields are keys of the JSON output."""

    what: str
    place: str

    @property
    def short_place(self) -> str:
        """A report is sent to others, so it does not tell where the author's files lie."""
        return os.path.basename(self.place) if os.path.isabs(self.place) else self.place


def idle_rules(compiled: Compiled, tally: Tally) -> list[IdleRule]:
    """Name only the outermost steps that never ran, and none that an option turns off."""
    if not tally.finished:
        return []
    parts = Parts(compiled.checked)
    blocks, not_run = blocks_of(parts), tally.blocks_not_run or set()
    # A procedure is checked anew for other types, and one run of any of its forms will do.
    ran = {block[0].span for place, block in enumerate(blocks) if place not in not_run}
    actions = {one.procedure for one in parts.actions if one.number != ir.NO_ACTION}
    found: dict[Span, IdleRule] = {}
    for step in (step for block in blocks if block[0].span in ran for step in block):
        is_fixed = isinstance(step, ir.If) and isinstance(step.condition, Constant)
        inner = [(None, block) for block in step.blocks if not is_fixed]
        for procedure, block in inner + [(one, one.body) for one in _callable(step, compiled)]:
            if not block or block[0].span in ran or _is_made_up(step, block):
                continue
            if procedure and procedure in actions:
                span, what = procedure.span, f'the action "{procedure.name}"'
            else:
                span, what = block[0].span, f'the step "{_quoted(block[0].span)}"'
            found.setdefault(span, IdleRule(what, str(span)))
    endings = [
        IdleRule(f'the ending "{one.name}"', str(one.me.span))
        for one in compiled.checked.endings
        if not tally.sums[m.ENDING, one.name]
    ]
    return endings + [found[span] for span in sorted(found, key=lambda x: (x.file.name, x.start))]


def _callable(step: ir.Step, compiled: Compiled) -> list[ir.Procedure]:
    """Leave out the cells that no card has any more, as when a variant has replaced them."""
    if not (isinstance(step, ir.Call) and step.row):
        return entered(step)
    script = certain(step.row.type)
    if not isinstance(script, ScriptType):
        return entered(step)
    cells = {
        look.record[kind.type.slot(name)]
        for kind in compiled.rules.kinds
        for name, type_ in kind.type.fields.items()
        if certain(type_) is script
        for look in kind.looks
    }
    return [one for cell, one in enumerate(step.procedures) if one and cell in cells]


def _is_made_up(step: ir.Step, block: list[ir.Step]) -> bool:
    """Say whether the checker put the block there, as it does the test of the endings."""
    return block[0].span == step.span and all(one.span == step.span for one in steps_from(*block))


def _quoted(span: Span) -> str:
    """Some steps' places cover only their first word, so a line of YAML is quoted to its end."""
    line = span.file.lines[span.line - 1][span.column - 1 :]
    is_item = span.file.lines[span.line - 1][: span.column - 1].endswith(("- ", ": "))
    text = one_line(line if is_item and "{" not in line else span.text.partition("\n")[0])
    return text if len(text) <= _QUOTED else text[: _QUOTED - 1] + "…"
