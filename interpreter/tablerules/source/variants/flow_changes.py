"""Keeps the inherited flow in step with the actions and procedures that a variant adds or removes.

Otherwise a variant would have to repeat every list of steps that offers or calls one of them.
"""

import re
from collections.abc import Callable, Iterator

from tablerules.diagnostics.catalogue import file_problems
from tablerules.diagnostics.diagnostic import Diagnostic
from tablerules.diagnostics.span import SourceFile
from tablerules.diagnostics.wording import suggest
from tablerules.source.edits import (
    bare,
    standing_for,
    with_changed,
    with_each_changed,
    with_value,
    without,
)
from tablerules.source.schema.table_shapes import column_type
from tablerules.source.tree import Mapping, Node, Scalar, Sequence

_DECISIONS = ("choose", "may", "may_repeat", "sealed", "race")
_CALL = re.compile(r"\s*(\w+)\s*(\(.*\))?\s*", re.DOTALL)


def with_flow_changed(
    inherited: Node, tree: Mapping, file: SourceFile, found: list[Diagnostic]
) -> Mapping:
    """`tree` is what the variant in `file` has made of `inherited`."""
    change = _FlowChange(inherited, tree, file)
    if not change.newcomers and not any(change.gone.values()):
        return tree
    changed: Node = tree
    for key in ("setup", "play"):
        changed = with_changed(changed, key, change.steps)
    for key, each in (
        *((key, change.steps) for key in ("procedures", "triggers")),
        ("actions", lambda action: change.steps(_without_beside(action))),
        ("tables", change.table),
    ):
        changed = with_changed(changed, key, _for_each(each))
    found += change.unplaced()
    assert isinstance(changed, Mapping)
    return changed


def _for_each(change: Callable[[Node], Node]) -> Callable[[Node], Node]:
    return lambda parts: with_each_changed(parts, change)


def _without_beside(action: Node) -> Node:
    return without(action, "beside") if "beside" in action else action


def _names(parts: Node) -> set[str]:
    return {bare(key.text) for key, _ in parts.pairs()}


class _FlowChange:
    def __init__(self, inherited: Node, tree: Mapping, file: SourceFile) -> None:
        self.file = file
        self.gone = {
            key: _names(inherited[key]) - _names(tree[key]) for key in ("actions", "procedures")
        }
        self.newcomers = [
            (key, action["beside"])
            for key, action in tree["actions"].pairs()
            if isinstance(action["beside"], Scalar)
        ]
        self._offered: dict[str, None] = {}

    def unplaced(self) -> Iterator[Diagnostic]:
        for _, beside in self.newcomers:
            if beside.word() not in self._offered:
                message = f'no step offers an action called "{beside.word()}"'
                hint = suggest(beside.word(), self._offered)
                yield file_problems.UNKNOWN_PART.at(beside.span, message, hint)

    def table(self, table: Node) -> Node:
        columns = table["columns"].pairs()
        with_steps = {bare(key.text) for key, column in columns if column_type(column) == "steps"}

        def column(node: Node) -> Node:
            is_steps = column_type(node) == "steps"
            return with_changed(node, "default", self.steps) if is_steps else node

        def row(node: Node) -> Node:
            for key in [key.text for key, _ in node.pairs() if bare(key.text) in with_steps]:
                node = with_changed(node, key, self.steps)
            return node

        return with_changed(
            with_changed(table, "columns", _for_each(column)), "rows", _for_each(row)
        )

    def steps(self, node: Node) -> Node:
        """For steps, and for any part that has them under `do`."""
        kept = [changed for step in node.each() if (changed := self._step(step))]
        return kept[0] if kept and not isinstance(node, Sequence) else Sequence(node.span, kept)

    def _step(self, step: Node) -> Node | None:
        if self._is_gone(step, "procedures"):
            return None
        for key in ("do", "then", "else"):
            step = with_changed(step, key, self.steps)
        for key in _DECISIONS:
            if key in step:
                offers = [one for old in step[key].each() for one in self._offers(old)]
                if not offers:
                    return None
                if offers != step[key].each():
                    step = with_value(step, key, Sequence(step[key].span, offers))
        return step

    def _offers(self, offer: Node) -> Iterator[Node]:
        if not self._is_gone(offer, "actions"):
            yield offer
        if call := _CALL.fullmatch(offer.word()):
            self._offered[call[1]] = None
            for key, beside in self.newcomers:
                if beside.word() == call[1]:
                    arguments = (call[2] or "") if "(" in key.text else ""
                    yield standing_for(beside.span, bare(key.text) + arguments)

    def _is_gone(self, node: Node, kind: str) -> bool:
        """The variant's own steps stay, and are then reported: there it must be a mistake."""
        call = _CALL.fullmatch(node.word())
        return bool(call and call[1] in self.gone[kind] and node.span.file is not self.file)
