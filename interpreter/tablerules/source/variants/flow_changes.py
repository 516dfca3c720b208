"""Keeps the inherited flow in step with the actions and procedures that a variant adds or removes.

Otherwise a variant would have to repeat every list of steps that offers or calls one of them.
"""

import re
from collections.abc import Iterator
from functools import partial

from tablerules.diagnostics.catalogue import UNKNOWN_PART
from tablerules.diagnostics.diagnostic import Diagnostic
from tablerules.diagnostics.hints import suggest
from tablerules.diagnostics.span import SourceFile
from tablerules.source.schema.shapes import Shape, shape
from tablerules.source.schema.steps_and_cells import with_rule_cells
from tablerules.source.tree import (
    Mapping,
    Node,
    Scalar,
    Sequence,
    bare,
    made_up,
    standing_for,
    with_changed,
    with_each_changed,
    with_each_part,
    with_value,
    without,
)

_DECISIONS = ("choose", "may", "may_repeat", "sealed", "race")
_CALL = re.compile(r"\s*(\w+)\s*(\(.*\))?\s*", re.DOTALL)


class FlowChanges:
    def __init__(self) -> None:
        self._changes: list[_FlowChange] = []

    def applied(self, inherited: Node, tree: Mapping, file: SourceFile) -> Mapping:
        """Mends the flow of `tree`, which the variant in `file` has made of `inherited`."""
        change = _FlowChange(inherited, tree, file)
        if not change.newcomers and not any(change.gone.values()):
            return tree
        self._changes.append(change)
        tree = with_each_part(tree, "actions", lambda _, action: without(action, "beside"))
        for key in ("setup", "play"):
            tree = with_changed(tree, key, change.steps)
        for key in ("procedures", "triggers", "actions"):
            tree = with_changed(tree, key, partial(with_each_changed, change=change.steps))
        return with_rule_cells(tree, "tables", change.cell)

    def applied_to_cards(self, tree: Mapping, found: list[Diagnostic]) -> Mapping:
        """Mends the cards' own steps. It comes last, since only then are their sheets read."""
        for change in self._changes:
            for key, names in change.gone.items():
                names -= _names(tree[key])  # a later variant has brought these back
            tree = with_rule_cells(tree, "cards", change.cell)
            found += change.unplaced()
        return tree


def _names(parts: Node) -> set[str]:
    return set(map(bare, parts.names))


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
                yield UNKNOWN_PART.at(beside.span, message, hint)

    def cell(self, key: Scalar, cell: Node, wanted: Shape) -> Node:
        return self.steps(cell) if wanted is shape("steps") else cell

    def steps(self, node: Node) -> Node:
        """Mends a list of steps, or any part that has them under `do`."""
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
                    # A decision that has lost all of its actions leaves only its `else`.
                    always = {"if": standing_for(step.span, "true"), "then": step["else"]}
                    return made_up(step.span, always) if "else" in step else None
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
