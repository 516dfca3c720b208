"""Tells how closely each change of a variant bears on an error in the inherited rules.

It goes by the words alone, as there may be no checked ruleset to ask.
"""

import re
from collections.abc import Iterable, Iterator
from functools import reduce
from math import inf
from operator import getitem

from tablerules.diagnostics.diagnostic import Diagnostic
from tablerules.diagnostics.span import Span
from tablerules.source.tree import Absent, Node, Scalar, bare
from tablerules.source.variants.changes import Change

_WORD, _QUOTED = re.compile(r"\w+"), re.compile(r'"(\w+)"')
_ONLY_FOR_PEOPLE = ("name", "text", "look", "sentence", "remarks", "reason", "rule", "quiet")
_CHANGE_NO_PLAY = ("scoring", "tie_breaks", "measures", "strategies", "rulings", "icons", "colours")
_DECLARING = ("options", "cards", "zones", "variables", "functions", "actions")
_CHANGED_IN_PLAY = ("zones", "variables")
_NOT_READ = (*_ONLY_FOR_PEOPLE, "do", "list")  # by whatever names the part
_FARTHEST = 3


class Relevance:
    """Gives each name a distance: 0 if the error has it, and 1 more for each step from there."""

    def __init__(self, tree: Node, error: Diagnostic) -> None:
        self._state = {name for section in _CHANGED_IN_PLAY for name in tree[section].names}
        path = path_to(tree, error.span)
        line = error.span.file.lines[error.line - 1]
        rule = reduce(getitem, path[:2], tree) if path else Absent(error.span)
        rings: list[Iterable[str]] = [
            [*_WORD.findall(error.span.text), *_QUOTED.findall(error.message)],
            _WORD.findall(" ".join([line, *path, *(one.text for one in error.callers)])),
            _words(rule),
        ]
        declared = [(bare(key.text), node) for one in _DECLARING for key, node in tree[one].pairs()]
        self._distances: dict[str, int] = {}
        reached: set[str] = set()
        for distance in range(_FARTHEST + 1):
            further = (_words(node, _NOT_READ) for name, node in declared if name in reached)
            reached = set().union(*rings[distance : distance + 1], *further) - {*self._distances}
            self._distances |= dict.fromkeys(reached, distance)

    def distance(self, change: Change) -> float:
        """Is infinite for a change on which the error does not seem to depend."""
        found = (self._distances.get(name, inf) + more for name, more in self._names(change))
        return min((one for one in found if one <= _FARTHEST), default=inf)

    def _names(self, change: Change) -> Iterator[tuple[str, int]]:
        """Yields the names that the change bears on, each with how indirectly."""
        section, *below = change.path
        is_for_people = section != "enums" and not {*below[1:]}.isdisjoint(_ONLY_FOR_PEOPLE)
        if section in _CHANGE_NO_PLAY or section in _ONLY_FOR_PEOPLE or is_for_people:
            return
        words = _words(change.node)
        if section == "enums":
            yield from ((name, 0) for name in (*below, *words))
        elif section in ("tables", "cards"):
            # Much of a game names a table, and little of it the row or the column.
            yield from ((name, int(section == "tables")) for name in below[:1])
            yield from ((name, 0) for name in below[1:])
        elif section in ("setup", "play", "teams") or not below:
            yield from ((name, 1) for name in (section, section.removesuffix("s")))
        else:
            yield below[0], 0
        if section not in ("zones", "variables", "functions"):  # Steps may change what they name.
            yield from ((name, 1) for name in words & self._state)


def _words(node: Node, skipped: tuple[str, ...] = _ONLY_FOR_PEOPLE) -> set[str]:
    inner = [value for key, value in node.pairs() if key.text not in skipped]
    below = (_words(one, skipped) for one in (inner if node.keys else node.children))
    return set(_WORD.findall(node.word())).union(*below)


def path_to(node: Node, span: Span) -> tuple[str, ...]:
    """Finds the keys that lead to the span, as far as the first list."""
    for key, value in node.pairs():
        if _has(key, span) or _has(value, span):
            return key.text, *path_to(value, span)
    return ()


def _has(node: Node, span: Span) -> bool:
    own = node.span
    if isinstance(node, Scalar):
        return own.file is span.file and own.start <= span.start <= own.end
    # A merged part keeps the place that it had before, so only its scalars tell what is in it.
    return own == span or any(_has(one, span) for one in (*node.keys, *node.children))
